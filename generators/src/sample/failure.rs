//! Dead ends, and the words for the one that a user gets to hear of.

use super::Sampler;
use crate::expr::{lists_read, numbers_read};
use crate::solve::{Condition, Interval, Origin, ValueSet};
use casewright_validators::eval::EvalError;
use casewright_validators::format::{Expr, Require, Slot};

/// Why a built-in generator made no input.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DrawError {
    /// No input was found. The text names the rules and the arguments that were in the way.
    #[error("{0}")]
    Unsatisfied(String),
    /// The input would be longer than any that is made.
    #[error("the input would pass {megabytes} MB; narrow its sizes")]
    TooLong {
        /// The limit.
        megabytes: usize,
    },
    /// A list or a graph would not fit in memory.
    #[error("{name} would have more than {limit} elements")]
    TooMany {
        /// What the format calls it.
        name: String,
        /// The limit.
        limit: usize,
    },
    /// The caller's stop check said so.
    #[error("interrupted")]
    Interrupted,
}

/// Why a walk cannot go on.
pub(super) enum Halt {
    /// Other draws might do.
    DeadEnd,
    Fatal(Box<DrawError>),
}

pub(super) type Step<T = ()> = Result<T, Halt>;

impl From<DrawError> for Halt {
    fn from(error: DrawError) -> Self {
        Self::Fatal(Box::new(error))
    }
}

impl Halt {
    pub(super) fn into_error(self) -> DrawError {
        match self {
            Self::Fatal(error) => *error,
            Self::DeadEnd => DrawError::Unsatisfied("no input was found".into()),
        }
    }
}

/// A dead end, by how far into the format it lay and how many came before it.
#[derive(Clone, Copy)]
pub(super) struct DeadEnd {
    position: usize,
    serial: u64,
}

#[derive(Default)]
pub(super) struct Failures {
    /// How far into the format the walk is.
    pub(super) position: usize,
    count: u64,
    /// Earlier dead ends were got past at least once, so this one is the obstacle.
    pub(super) furthest: Option<DeadEnd>,
    /// Work that went into failed attempts.
    pub(super) wasted: u64,
    to_explain: Option<u64>,
}

impl Failures {
    pub(super) fn for_replay(&self) -> Self {
        let to_explain = self.furthest.map(|dead_end| dead_end.serial);
        Self {
            to_explain,
            ..Self::default()
        }
    }
}

impl Sampler<'_> {
    pub(super) fn reach(&mut self, slot: Slot) {
        // The room between two slots is for the rules that follow the first.
        self.failures.position = self.job.rules.positions[slot] << 12;
    }

    pub(super) fn dead_end(&mut self, explain: impl FnOnce(&mut Self) -> String) -> Halt {
        let position = self.failures.position;
        let serial = self.failures.count;
        self.failures.count += 1;
        if self.failures.to_explain == Some(serial) {
            return DrawError::Unsatisfied(explain(self)).into();
        }
        if self
            .failures
            .furthest
            .is_none_or(|furthest| furthest.position < position)
        {
            self.failures.furthest = Some(DeadEnd { position, serial });
        }
        Halt::DeadEnd
    }

    /// A dead end of which `slots` are the subject.
    pub(super) fn stuck(&mut self, slots: &[Slot], explain: impl FnOnce() -> String) -> Halt {
        self.dead_end(|sampler| explain() + &sampler.given(slots.to_vec(), &[]))
    }

    pub(super) fn no_result(&mut self, error: EvalError) -> Halt {
        match error {
            EvalError::TooManySteps(_) => DrawError::Unsatisfied(error.to_string()).into(),
            _ => self.dead_end(|_| error.to_string()),
        }
    }

    pub(super) fn broken_rule(&self, require: &Require) -> String {
        let given = self.given(slots_read(&require.condition.expr), &[]);
        let rule = Origin::rule(require);
        format!("every input that was tried breaks {rule}{given}")
    }

    /// The dead end of a slot that nothing in `domain` suits.
    pub(super) fn no_value(&mut self, slot: Slot, domain: &ValueSet) -> Halt {
        self.dead_end(|sampler| {
            // Within a list the obstacle may be the cells before, and then nothing is proved.
            let is_proved = sampler.known.at_hand.is_none();
            let mut core = sampler.smallest_conflict(slot, domain);
            core.sort_by_key(|condition| match *condition.origin {
                Origin::Rule(_) => 0,
                Origin::Argument(_) => 1,
                Origin::Limit(_) | Origin::Internal => 2,
            });
            let mut slots = vec![slot];
            let mut parts: Vec<String> = Vec::new();
            for condition in &core {
                slots.extend(
                    condition
                        .guards
                        .iter()
                        .chain([&condition.expr])
                        .flat_map(slots_read),
                );
                let part = condition.origin.to_string();
                if !part.is_empty() && !parts.contains(&part) {
                    parts.push(part);
                }
            }
            let given = sampler.given(slots, &parts);
            match &parts[..] {
                [] => format!("no value of {} is left{given}", sampler.name_of(slot)),
                [only] => format!("no way was found to meet {only}{given}"),
                [most @ .., last] if is_proved => {
                    format!("{} and {last} clash{given}", most.join(", "))
                }
                [most @ .., last] => {
                    let most = most.join(", ");
                    format!("no way was found to meet {most} and {last} together{given}")
                }
            }
        })
    }

    fn smallest_conflict(&mut self, slot: Slot, domain: &ValueSet) -> Vec<Condition> {
        let rules = &self.job.rules.numbers[slot];
        let mut everything = rules.ahead.clone();
        everything.conditions.splice(..0, rules.own.iter().cloned());
        // The widest ranges would hide the bounds that they come from.
        everything
            .unknowns
            .iter_mut()
            .for_each(|(_, range)| *range = Interval::ALL);
        let candidates = [
            (&everything, &ValueSet::all()),
            (&everything, domain),
            (&rules.ahead, domain),
        ];
        for (ahead, domain) in candidates {
            if self.known.is_hopeless(ahead, domain) {
                return self.known.conflict(ahead, domain);
            }
        }
        everything.conditions
    }

    fn name_of(&self, slot: Slot) -> &str {
        let owner = self.job.rules.slots.owner(slot);
        owner.map_or("a sum or count", |owner| &self.job.format.names[owner])
    }

    /// The arguments that bear on some slots, as the end of a sentence, without those it has named.
    fn given(&self, mut slots: Vec<Slot>, named: &[String]) -> String {
        let rules = self.job.rules;
        for aggregate in rules.lists.iter().flat_map(|list| &list.aggregates) {
            if slots.contains(&aggregate.slot) {
                slots.extend(slots_read(&aggregate.expr));
            }
        }
        let mut owners: Vec<_> = slots
            .into_iter()
            .filter_map(|slot| rules.slots.owner(slot))
            .collect();
        for item in self.job.format.items() {
            let is_subject = item
                .variables()
                .iter()
                .any(|variable| owners.contains(&variable.slot));
            if is_subject {
                let spans = item.spans().into_iter();
                owners.extend(spans.flat_map(|span| numbers_read(&span.length.expr)));
            }
        }
        owners.sort_unstable();
        let mut arguments: Vec<String> = Vec::new();
        for slot in owners
            .into_iter()
            .flat_map(|slot| [slot, rules.slots.letter(slot), rules.slots.whole(slot)])
        {
            let setting = &self.job.settings[slot];
            let shaping = setting.shaping.iter().map(|shaping| &shaping.argument);
            for argument in shaping
                .chain([&setting.argument])
                .filter(|argument| !argument.is_empty())
            {
                let quoted = format!("`{argument}`");
                if !arguments.contains(&quoted) && !named.iter().any(|part| part.ends_with(&quoted))
                {
                    arguments.push(quoted);
                }
            }
        }
        if arguments.is_empty() {
            String::new()
        } else {
            format!(", given {}", arguments.join(", "))
        }
    }
}

pub(super) fn slots_read(expr: &Expr) -> Vec<Slot> {
    [numbers_read(expr), lists_read(expr)].concat()
}
