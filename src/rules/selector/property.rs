use std::fmt;

use crate::map::{Inherited, Property, Value};
use crate::rules::{Matcher, Names};

/// `name`, which must be true, or `name=value`. Either part may hold `*`.
#[derive(Debug, Clone, PartialEq)]
pub struct PropertyTest {
    pub name: String,
    pub value: Option<String>,
}

impl PropertyTest {
    pub fn new(written: &str) -> Self {
        match written.split_once('=') {
            Some((name, value)) => Self { name: name.trim().to_owned(), value: Some(value.trim().to_owned()) },
            None => Self { name: written.to_owned(), value: None },
        }
    }

    pub fn each_of(names: &Names) -> Vec<Self> {
        names.0.iter().map(|written| Self::new(written)).collect()
    }

    pub fn first_passing<'a>(tests: &[Self], properties: Inherited<'a>, matcher: Matcher) -> Option<&'a Property> {
        tests.iter().find_map(|test| {
            matcher.properties_named(&test.name, properties).find(|property| test.accepts(&property.value, matcher))
        })
    }

    fn accepts(&self, value: &Value, matcher: Matcher) -> bool {
        match (self.value.as_deref(), value.as_str()) {
            (None | Some("true"), _) => value.is_true(),
            (Some("false"), _) => is_false(value),
            (Some("*"), _) => true,
            (Some(pattern), Some(text)) => matcher.fits(pattern, text),
            (Some(pattern), None) => matcher.fits(pattern, &value.to_string()),
        }
    }

    /// The one text that a value must have to pass, if there is one.
    pub(in crate::rules) fn literal_value(&self) -> Option<&str> {
        self.value.as_deref().filter(|value| !value.contains('*') && !["true", "false"].contains(value))
    }
}

fn is_false(value: &Value) -> bool {
    let says_no = |text: &str| ["", "false", "no"].iter().any(|word| text.trim().eq_ignore_ascii_case(word));
    *value == Value::Bool(false) || value.as_number() == Some(0.0) || value.as_str().is_some_and(says_no)
}

impl fmt::Display for PropertyTest {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match &self.value {
            Some(value) => write!(formatter, "{}={value}", self.name),
            None => self.name.fmt(formatter),
        }
    }
}
