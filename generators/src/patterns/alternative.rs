//! A part of a format, and the things that a recipe may say about it.

use casewright_validators::Int;

/// How a part takes its turns among the worst cases.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// Two columns, or one of indices. Their shapes hide those of the lists, so they come apart.
    Rows,
    /// A graph, a grid, a word or a list. All of them change side by side.
    Data,
    /// A single value, or the mix of queries. An extreme often makes a task trivial, so these stay
    /// plain while the data changes.
    Setting,
    Sizes,
}

/// How much an alternative is worth a test.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rank {
    /// What the part is when nothing else is wanted.
    Plain,
    /// Those that push an answer up go together, and so do those that push it down.
    High,
    Low,
    Zero,
    /// Few different values, so that ties and matches abound.
    Few,
    /// It should meet each alternative of this rank or above in the other parts.
    Core,
    /// It should occur once.
    Classic,
    /// It is for a search to find.
    Rare,
}

pub(super) struct Part {
    pub(super) kind: Kind,
    /// The first is the plain one.
    pub(super) alternatives: Vec<Alternative>,
}

impl Part {
    /// How often, in percent, a random pattern departs from the plain alternative.
    pub(super) fn share_of_changes(&self) -> usize {
        match self.kind {
            Kind::Data | Kind::Setting => 80,
            Kind::Rows => 50,
            Kind::Sizes => 20,
        }
    }

    /// The indices of the alternatives whose rank is `wanted`.
    pub(super) fn ranked(&self, wanted: impl Fn(Rank) -> bool) -> Vec<usize> {
        let is_wanted = |&index: &usize| wanted(self.alternatives[index].rank);
        (0..self.alternatives.len()).filter(is_wanted).collect()
    }
}

#[derive(Clone)]
pub(super) struct Alternative {
    pub(super) rank: Rank,
    /// Empty for one that is not worth naming a test after.
    pub(super) name: &'static str,
    pub(super) about: String,
    pub(super) arguments: Vec<Argument>,
}

impl Alternative {
    pub(super) fn new(rank: Rank, name: &'static str, about: impl Into<String>) -> Self {
        Self {
            rank,
            name,
            about: about.into(),
            arguments: Vec::new(),
        }
    }

    pub(super) fn plain() -> Self {
        Self::new(Rank::Plain, "", "")
    }

    pub(super) fn with(self, key: impl Into<String>, value: impl Into<String>) -> Self {
        self.with_value(key, Value::Text(value.into()))
    }

    pub(super) fn with_value(mut self, key: impl Into<String>, value: Value) -> Self {
        let key = key.into();
        self.arguments.retain(|argument| argument.key != key);
        self.arguments.push(Argument { key, value });
        self
    }
}

#[derive(Clone)]
pub(super) struct Argument {
    key: String,
    value: Value,
}

#[derive(Clone)]
pub(super) enum Value {
    Text(String),
    /// The greatest of a size that has this many values above its least, or else half of it.
    Size {
        span: Int,
        is_halved: bool,
    },
    /// No argument, and none from a later part either.
    Open,
}

impl Argument {
    /// The variable or the length that it is about.
    pub(super) fn subject(&self) -> &str {
        let key = &*self.key;
        let mut bare = [".shape", ".shuffle", ".order"].into_iter();
        bare.find_map(|it| key.strip_suffix(it)).unwrap_or(key)
    }

    /// How many values a size has above its least. `None` if it is no size.
    pub(super) fn span(&self) -> Option<usize> {
        match self.value {
            Value::Size { span, .. } => Some(span.try_into().unwrap_or(usize::MAX)),
            _ => None,
        }
    }

    pub(super) fn spell(&self, scale: Option<usize>) -> Option<String> {
        let value = match self.value {
            Value::Open => return None,
            Value::Text(ref text) => text.clone(),
            Value::Size { span, is_halved } => match scale.filter(|&it| (it as Int) < span) {
                Some(scale) => format!("min+{}", scale >> usize::from(is_halved)),
                None if is_halved => "max/2".into(),
                None => "max".into(),
            },
        };
        Some(format!("{}={value}", self.key))
    }
}
