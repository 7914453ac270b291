use strum::{EnumString, IntoStaticStr};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum BlendMode {
    #[default]
    Normal,
    Add,
    Multiply,
    Screen,
    Overlay,
    Darken,
    Lighten,
    ColorDodge,
    ColorBurn,
    HardLight,
    SoftLight,
    Difference,
    Exclusion,
}

impl BlendMode {
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The W3C's separable blend functions, on straight colours.
    #[inline]
    pub fn mix(self, below: f32, top: f32) -> f32 {
        match self {
            Self::Normal | Self::Add => top,
            Self::Multiply => below * top,
            Self::Screen => below + top - below * top,
            Self::Overlay => Self::HardLight.mix(top, below),
            Self::Darken => below.min(top),
            Self::Lighten => below.max(top),
            Self::ColorDodge if below == 0.0 => 0.0,
            Self::ColorDodge => (below / (1.0 - top)).min(1.0),
            Self::ColorBurn if below >= 1.0 => 1.0,
            Self::ColorBurn => 1.0 - ((1.0 - below) / top).min(1.0),
            Self::HardLight if top <= 0.5 => 2.0 * below * top,
            Self::HardLight => Self::Screen.mix(below, 2.0 * top - 1.0),
            Self::SoftLight if top <= 0.5 => below - (1.0 - 2.0 * top) * below * (1.0 - below),
            Self::SoftLight => {
                let lifted = if below <= 0.25 { ((16.0 * below - 12.0) * below + 4.0) * below } else { below.sqrt() };
                below + (2.0 * top - 1.0) * (lifted - below)
            }
            Self::Difference => (below - top).abs(),
            Self::Exclusion => below + top - 2.0 * below * top,
        }
    }
}
