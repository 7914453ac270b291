use glam::{DMat2, DVec2};
use rustc_hash::FxHashMap;

/// A global tile id as the file stores it, flip bits included.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Gid(pub u32);

impl Gid {
    pub const HORIZONTAL: u32 = 0x8000_0000;
    pub const VERTICAL: u32 = 0x4000_0000;
    pub const DIAGONAL: u32 = 0x2000_0000;
    pub const HEX_120: u32 = 0x1000_0000;
    pub const MAX_ID: u32 = 0x0fff_ffff;

    /// Languages without unsigned numbers write a gid with its top bit set as a negative one.
    pub fn from_number(number: f64) -> Option<Self> {
        // -1 and its like stand for no tile or a bad one, not for one of the highest ids with every flip.
        const HIGHEST_SIGNED: f64 = -65_536.0;
        match number {
            _ if number.fract() != 0.0 => None,
            0.0..=4_294_967_295.0 => Some(Self(number as u32)),
            -2_147_483_648.0..=HIGHEST_SIGNED => Some(Self((number as i32).cast_unsigned())),
            _ => None,
        }
    }

    #[inline]
    pub fn id(self) -> u32 {
        self.0 & Self::MAX_ID
    }

    #[inline]
    pub fn flips(self) -> u32 {
        self.0 & !Self::MAX_ID
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.id() == 0
    }

    #[inline]
    pub fn has(self, flip: u32) -> bool {
        self.0 & flip != 0
    }

    pub fn with_id(self, id: u32) -> Self {
        Self(self.flips() | id & Self::MAX_ID)
    }

    /// What the flip bits do to an image about its centre.
    pub fn turn(self, hexagonal: bool) -> DMat2 {
        let sign = |flip: u32| if self.has(flip) { -1.0 } else { 1.0 };
        let mirror = DMat2::from_diagonal(DVec2::new(sign(Self::HORIZONTAL), sign(Self::VERTICAL)));
        match (hexagonal, self.has(Self::DIAGONAL)) {
            (true, _) => super::object::rotation(self.hex_degrees().into()) * mirror,
            (false, true) => mirror * DMat2::from_cols(DVec2::Y, DVec2::X),
            (false, false) => mirror,
        }
    }

    fn hex_degrees(self) -> u32 {
        60 * u32::from(self.has(Self::DIAGONAL)) + 120 * u32::from(self.has(Self::HEX_120))
    }

    /// The flip bits in words.
    pub fn flip_names(self, hexagonal: bool) -> Vec<&'static str> {
        let names = [
            (Self::HORIZONTAL, "horizontal"),
            (Self::VERTICAL, "vertical"),
            (Self::DIAGONAL, if hexagonal { "turned 60°" } else { "diagonal" }),
            (if hexagonal { Self::HEX_120 } else { 0 }, "turned 120°"),
        ];
        names.into_iter().filter(|&(flip, _)| self.has(flip)).map(|(_, name)| name).collect()
    }
}

/// A value per tile, flips ignored. Low gids, which is nearly all, cost one array read.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct GidTable<T> {
    low: Vec<T>,
    high: FxHashMap<u32, T>,
}

impl<T: Copy + Default> GidTable<T> {
    const LOW_IDS: usize = 1 << 18;

    #[inline]
    pub fn get(&self, gid: Gid) -> T {
        match self.low.get(gid.id() as usize) {
            Some(value) => *value,
            None if self.high.is_empty() => T::default(),
            None => self.high.get(&gid.id()).copied().unwrap_or_default(),
        }
    }

    pub fn set(&mut self, gid: Gid, value: T) {
        let id = gid.id() as usize;
        if id >= Self::LOW_IDS {
            self.high.insert(gid.id(), value);
            return;
        }
        if id >= self.low.len() {
            self.low.resize(id + 1, T::default());
        }
        self.low[id] = value;
    }

    pub fn is_empty(&self) -> bool {
        self.low.is_empty() && self.high.is_empty()
    }
}
