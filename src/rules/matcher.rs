//! Comparing names. Nothing else knows whether letter case matters.

use std::borrow::Cow;

use crate::map::{Inherited, Origin, Property};

/// The spellings of one meaning. In each, `*` stands for any run of characters.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Names(pub Vec<String>);

impl Names {
    pub fn one(name: impl Into<String>) -> Self {
        Self(vec![name.into()])
    }

    pub fn matches(&self, name: &str, any_case: bool) -> bool {
        if any_case { Matcher::AnyCase } else { Matcher::ExactCase }.is_among(name, self)
    }

    /// The names of properties, without the `=value` that may follow them.
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|entry| entry.split_once('=').map_or(&**entry, |(key, _)| key))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Matcher {
    ExactCase,
    AnyCase,
}

impl Matcher {
    pub fn fits(self, pattern: &str, text: &str) -> bool {
        match self {
            Self::ExactCase => glob(pattern.as_bytes(), text.as_bytes(), u8::eq),
            Self::AnyCase => glob(folded(pattern).as_bytes(), folded(text).as_bytes(), u8::eq_ignore_ascii_case),
        }
    }

    pub fn is_among(self, text: &str, names: &Names) -> bool {
        names.0.iter().any(|pattern| self.fits(pattern, text))
    }

    /// The strongest property under any of some names.
    pub fn property<'a>(self, names: &Names, properties: Inherited<'a>) -> Option<(Origin, &'a Property)> {
        properties.all().find(|(_, property)| names.keys().any(|key| self.fits(key, &property.name)))
    }

    /// The properties whose names fit, without those that are overridden.
    pub fn properties_named<'a>(self, pattern: &str, all: Inherited<'a>) -> impl Iterator<Item = &'a Property> {
        let most = if pattern.contains('*') { usize::MAX } else { 1 };
        let named = all.all().map(|(_, property)| property).filter(move |property| self.fits(pattern, &property.name));
        let counts = move |property: &&Property| {
            most == 1 || all.get(&property.name).is_some_and(|(_, strongest)| std::ptr::eq(strongest, *property))
        };
        named.filter(counts).take(most)
    }

    /// The same for any two texts that some matcher takes for one.
    pub fn fingerprint(text: &str) -> u64 {
        /// A property may hold a page of JSON.
        const MOST_BYTES: usize = 24;
        let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte.to_ascii_lowercase())).wrapping_mul(0x0100_0000_01b3);
        let text = folded(text);
        text.bytes().rev().take(MOST_BYTES).fold(0xcbf2_9ce4_8422_2325 ^ text.len() as u64, mix)
    }
}

/// ASCII is left as it is, to be folded a byte at a time.
fn folded(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { text.into() } else { text.to_lowercase().into() }
}

fn glob(pattern: &[u8], text: &[u8], same: impl Fn(&u8, &u8) -> bool) -> bool {
    let mut in_pattern = 0;
    let mut in_text = 0;
    // Where to go on from if the last star has to take one more byte.
    let mut retry = None;
    while in_text < text.len() {
        match pattern.get(in_pattern) {
            Some(b'*') => {
                in_pattern += 1;
                retry = Some((in_pattern, in_text + 1));
            }
            Some(wanted) if same(wanted, &text[in_text]) => {
                in_pattern += 1;
                in_text += 1;
            }
            _ => {
                let Some((after_star, next)) = retry else { return false };
                in_pattern = after_star;
                in_text = next;
                retry = Some((after_star, next + 1));
            }
        }
    }
    pattern[in_pattern..].iter().all(|byte| *byte == b'*')
}
