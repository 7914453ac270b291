//! A rule's values: constants, or readings of each thing that the rule matches.

use fancy_regex::Regex;

use crate::map::Value;
use crate::rules::{Matcher, Subject};

#[derive(Debug, Clone, PartialEq)]
pub enum Given {
    Constant(Value),
    Read(Box<Reading>),
    List(Vec<Given>),
}

#[derive(Debug, Clone, PartialEq)]
pub struct Reading {
    pub source: TextSource,
    /// Only a text that holds this counts, and its first group is the value.
    pub pattern: Option<Pattern>,
    pub times: Option<f64>,
    pub default: Option<Value>,
}

#[derive(Debug, Clone, PartialEq, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum TextSource {
    Name,
    Class,
    Id,
    /// The name may hold `*`.
    Property(String),
}

#[derive(Debug, Clone)]
pub struct Pattern(pub Regex);

impl PartialEq for Pattern {
    fn eq(&self, other: &Self) -> bool {
        self.0.as_str() == other.0.as_str()
    }
}

impl TextSource {
    /// What `from` can say.
    pub const WORDS: [&str; 3] = ["name", "class", "id"];
}

impl Given {
    /// None if the thing lacks what is to be read, and for a list.
    pub fn value(&self, subject: &Subject, matcher: Matcher) -> Option<Value> {
        match self {
            Self::Constant(value) => Some(value.clone()),
            Self::Read(reading) => reading.read(subject, matcher).or_else(|| reading.default.clone()),
            Self::List(_) => None,
        }
    }

    pub fn entries(&self) -> &[Self] {
        match self {
            Self::List(entries) => entries,
            single => std::slice::from_ref(single),
        }
    }
}

impl Reading {
    fn read(&self, subject: &Subject, matcher: Matcher) -> Option<Value> {
        let label = |text: &str| if text.is_empty() { None } else { self.refine(&Value::String(text.to_owned())) };
        match &self.source {
            TextSource::Name => label(subject.name()),
            TextSource::Class => label(subject.class),
            TextSource::Id => self.refine(&Value::Object(subject.object?.id)),
            TextSource::Property(name) => {
                matcher.properties_named(name, subject.properties).find_map(|property| self.refine(&property.value))
            }
        }
    }

    fn refine(&self, whole: &Value) -> Option<Value> {
        let value = match &self.pattern {
            Some(Pattern(regex)) => {
                let text = whole.to_string();
                let groups = regex.captures(&text).ok()??;
                Value::String(groups.get(1).or(groups.get(0))?.as_str().to_owned())
            }
            None => whole.clone(),
        };
        match self.times {
            Some(times) => Some(Value::Float(value.as_number()? * times)),
            None => Some(value),
        }
    }
}

impl From<TextSource> for Given {
    fn from(source: TextSource) -> Self {
        Self::Read(Box::new(Reading { source, pattern: None, times: None, default: None }))
    }
}

impl From<&str> for Given {
    fn from(text: &str) -> Self {
        Self::Constant(Value::String(text.to_owned()))
    }
}

impl From<bool> for Given {
    fn from(flag: bool) -> Self {
        Self::Constant(Value::Bool(flag))
    }
}

impl From<f64> for Given {
    fn from(number: f64) -> Self {
        Self::Constant(Value::Float(number))
    }
}

impl From<[f64; 2]> for Given {
    fn from(pair: [f64; 2]) -> Self {
        Self::List(pair.map(Self::from).into())
    }
}
