//! Which of the sentences that a format does not follow may go unchecked, even beside a validator.

use super::phrases::Cue;
use super::sentence::Sentence;
use crate::Inference;
use casewright_validators::InputFormat;

/// What a sentence demands of an input. Each is less likely than the one before to be checked by a validator.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub(crate) enum Weight {
    /// Most likely nothing.
    Talk,
    #[default]
    Rule,
    /// A rule that is worded as a guarantee.
    Promise,
    /// A promise that it would take a solution to check, or that the input is random.
    DeepPromise,
}

/// What is known of a problem's validators.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Validation {
    /// There are none.
    Missing,
    /// They have not been seen to check more than the layout and the ranges.
    Ranges,
    /// They refuse some inputs that keep to those.
    Rules,
}

impl Weight {
    /// For a sentence that is a rule.
    pub(super) fn of(sentence: &Sentence) -> Self {
        match sentence.promise() {
            None => Self::Rule,
            Some(_) if sentence.find(Cue::Deep, 0).is_some() => Self::DeepPromise,
            Some(_) => Self::Promise,
        }
    }

    fn is_checked_by(self, validation: Validation) -> bool {
        let most = match validation {
            Validation::Missing => Self::Talk,
            Validation::Ranges => Self::Rule,
            Validation::Rules => Self::Promise,
        };
        self <= most
    }
}

impl Inference {
    /// For validators that cannot be [asked](Self::probe).
    pub fn count_on(&mut self, validation: Validation) {
        self.validation = validation;
    }

    /// The lines of a format that keep `harden` from adding tests. Empty if every rule is checked.
    pub fn unchecked_lines(&self) -> String {
        let unchecked = self
            .unread
            .iter()
            .filter(|it| !it.weight.is_checked_by(self.validation));
        let lines = unchecked.map(|it| format!("{} {}\n", InputFormat::UNCHECKED_RULE, it.text));
        let heading = "Nothing is known to check these rules of the statement. `harden` adds no test until each line is gone.";
        under(heading, lines)
    }

    /// The comment that lists the other sentences.
    pub(super) fn unused_lines(&self) -> String {
        let others = self
            .unread
            .iter()
            .filter(|it| it.weight.is_checked_by(self.validation));
        let heading = "These sentences of the statement were not used, or only in part:";
        under(heading, others.map(|it| format!("#   {}\n", it.text)))
    }
}

fn under(heading: &str, lines: impl Iterator<Item = String>) -> String {
    match String::from_iter(lines) {
        none if none.is_empty() => none,
        lines => format!("\n# {heading}\n{lines}"),
    }
}
