//! The kinds of problem. `docs/command-line.md` says what each means.

#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    serde::Serialize,
    strum::Display,
    strum::IntoStaticStr,
    strum::EnumString,
    strum::VariantNames,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Code {
    BadFile,
    BadRules,
    InternalError,
    MissingFile,
    UnknownGid,
    StaleImageSize,
    DuplicateId,
    DanglingReference,
    EmptyObject,
    OutsideMap,
    MissingLevel,
    MissingSound,
    IncompleteThing,
    BadSlope,
    FrameOutsideImage,
    MissingClip,
    UnevenSheet,
    MissingBehaviour,
    MisspeltProperty,
    MisplacedProperty,
    InsideSolid,
    BadAnimation,
    BadSound,
    NoRoute,
    CostsHealth,
    EngineFlip,
    EngineShape,
    EngineGroup,
    EngineFormat,
    EngineSpacing,
    EngineTileSize,
    ConflictingKinds,
    EngineBareTile,
    EngineOverride,
    EngineCollider,
    EngineScaledCollider,
    EngineRotation,
    GravityWithoutCollider,
    ItemWithoutAnimation,
    NoMainLayer,
    NoPlayer,
    EnginePlayerHealth,
    EngineWinTag,
    EngineHiddenObject,
    EngineLayerOffset,
    PropertyType,
}

impl Code {
    /// As `check` prints it, and as `tilescope.toml` names it.
    pub fn name(self) -> &'static str {
        self.into()
    }
}
