use crate::map::{Inherited, Origin, Property};

/// The spellings of one meaning.
///
/// A name may start or end with `*`. A property may be given as `name=value`, or as `name=*` if
/// any value counts.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Names(pub Vec<String>);

fn same(a: &str, b: &str, any_case: bool) -> bool {
    if any_case { a.eq_ignore_ascii_case(b) } else { a == b }
}

fn fits(pattern: &str, name: &str, any_case: bool) -> bool {
    let (open_start, open_end, core) = (pattern.starts_with('*'), pattern.ends_with('*'), pattern.trim_matches('*'));
    let Some(slack) = name.len().checked_sub(core.len()) else { return false };
    let mut starts = if open_end { 0 } else { slack }..=if open_start { slack } else { 0 };
    starts.any(|start| name.get(start..start + core.len()).is_some_and(|part| same(part, core, any_case)))
}

impl Names {
    pub fn matches(&self, name: &str, any_case: bool) -> bool {
        self.0.iter().any(|pattern| fits(pattern, name, any_case))
    }

    /// The property names, without their values.
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|entry| entry.split_once('=').map_or(&**entry, |(key, _)| key))
    }

    /// The strongest property under any of these names.
    pub fn find<'a>(&self, properties: Inherited<'a>, any_case: bool) -> Option<(Origin, &'a Property)> {
        properties.all().find(|(_, property)| self.keys().any(|key| same(key, &property.name, any_case)))
    }

    /// Whether the properties turn this meaning on or off, and the one that does.
    pub fn switch<'a>(&self, properties: Inherited<'a>, any_case: bool) -> Option<(bool, &'a Property)> {
        let verdicts = self.0.iter().filter_map(|entry| {
            let (key, wanted) = entry.split_once('=').map_or((&**entry, None), |(key, wanted)| (key, Some(wanted)));
            let (_, property) = properties.all().find(|(_, property)| same(key, &property.name, any_case))?;
            let on =
                wanted.map_or(property.value.is_true(), |wanted| fits(wanted, &property.value.to_string(), any_case));
            Some((on, property))
        });
        verdicts.min_by_key(|(on, _)| !on)
    }

    /// The property that turns this meaning on.
    pub fn on<'a>(&self, properties: Inherited<'a>, any_case: bool) -> Option<&'a Property> {
        self.switch(properties, any_case).filter(|(on, _)| *on).map(|(_, property)| property)
    }
}
