use std::fmt;

/// An sRGB colour with straight alpha: red, green, blue, alpha.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Color(pub [u8; 4]);

impl Color {
    pub const WHITE: Self = Self([255; 4]);

    pub const fn rgb(hex: u32) -> Self {
        Self([(hex >> 16) as u8, (hex >> 8) as u8, hex as u8, 255])
    }

    /// Reads `RGB`, `RRGGBB` or `AARRGGBB`, with or without `#`, or a name.
    pub fn parse(text: &str) -> Option<Self> {
        Self::from_digits(text).or_else(|| Self::named(text))
    }

    /// By its name in SVG, such as `red`.
    pub fn named(name: &str) -> Option<Self> {
        if name.is_empty() || !name.bytes().all(|byte| byte.is_ascii_alphabetic()) {
            return None;
        }
        let color: svgtypes::Color = name.parse().ok()?;
        Some(Self([color.red, color.green, color.blue, color.alpha]))
    }

    fn from_digits(text: &str) -> Option<Self> {
        let digits = text.trim().trim_start_matches('#');
        let value = u32::from_str_radix(digits, 16).ok()?;
        match digits.len() {
            3 => Some(Self::rgb(((value & 0xf00) << 8 | (value & 0xf0) << 4 | value & 0xf) * 0x11)),
            6 => Some(Self::rgb(value)),
            8 => Some(Self::rgb(value).with_alpha((value >> 24) as u8)),
            _ => None,
        }
    }

    pub const fn with_alpha(self, alpha: u8) -> Self {
        Self([self.0[0], self.0[1], self.0[2], alpha])
    }

    pub fn times(self, other: Self) -> Self {
        Self(std::array::from_fn(|channel| scale(self.0[channel], other.0[channel])))
    }

    /// Laid over an opaque colour.
    pub fn over(self, below: Self) -> Self {
        let mixed =
            |channel: usize| scale(self.0[channel], self.0[3]).saturating_add(scale(below.0[channel], 255 - self.0[3]));
        Self([mixed(0), mixed(1), mixed(2), 255])
    }

    /// As a pixel of a [`Bitmap`](super::Bitmap).
    #[inline]
    pub fn premultiplied(self) -> u32 {
        faded(u32::from_le_bytes(self.with_alpha(255).0), self.0[3].into())
    }

    #[inline]
    pub fn from_premultiplied(pixel: u32) -> Self {
        let [red, green, blue, alpha] = pixel.to_le_bytes();
        if alpha == 0 || alpha == 255 {
            return Self([red, green, blue, alpha]);
        }
        let factor = 255.0 / f32::from(alpha);
        let straight = |channel: u8| (f32::from(channel) * factor + 0.5) as u8;
        Self([straight(red), straight(green), straight(blue), alpha])
    }
}

/// All four channels times `factor / 255`, rounded, two at a time.
#[inline(always)]
pub fn faded(pixel: u32, factor: u32) -> u32 {
    let pair = |channels: u32| {
        let product = (channels & 0xff_00ff) * factor + 0x80_0080;
        (product + (product >> 8 & 0xff_00ff)) & 0xff00_ff00
    };
    pair(pixel) >> 8 | pair(pixel >> 8)
}

#[inline]
fn scale(value: u8, by: u8) -> u8 {
    ((u16::from(value) * u16::from(by) + 127) / 255) as u8
}

impl fmt::Display for Color {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let [red, green, blue, alpha] = self.0;
        write!(formatter, "#{alpha:02x}{red:02x}{green:02x}{blue:02x}")
    }
}
