//! Takes the names, bounds and rules of a format from a problem's statement.
//!
//! Take "The first line contains $n$ ($1 \le n \le 50$)."
//!
//! 1. [`markup`] finds it under the heading `Input`, whatever the statement is written in.
//! 2. [`sentence`] parses its formulas, which leaves `the first line contains @0 ( #1 ) .`
//! 3. The tables in [`phrases`] say what such words mean. From them, [`layout`] learns that a line holds `n`, and
//!    [`claims`] that `1 <= n <= 50`.
//! 4. [`bind`] puts that range in the place of the guessed one, if every sample still meets the format.
//!
//! A sentence that says more than could be used is kept, so that a person can read it.

mod bind;
mod claims;
mod layout;
mod lexer;
mod markup;
mod origins;
mod parser;
mod phrases;
mod sentence;
mod term;
mod unchecked;

pub use claims::AnswerPromise;
pub(crate) use layout::Label;
pub(crate) use origins::{Origin, Said};
pub use unchecked::Validation;
use unchecked::Weight;

use crate::{Fit, InferError, Inference, SMALL, Sample, measured, survey, tree};
use bind::Binder;
use casewright_validators::{InputFormat, Int, ReadOptions};
use claims::{Claim, Reading, Remainder};
use layout::{Layout, Row};
use lexer::Kind;
use phrases::Section;
use rayon::prelude::*;
use sentence::Sentence;
use std::cmp::Reverse;

/// Each claim is tried on this many small samples. The others are read once at the end.
const FIRST_SAMPLES: usize = 16;

/// A sentence of a statement that a format does not follow, or only in part.
#[derive(Clone, Debug, PartialEq)]
pub struct Unread {
    /// As the statement has it.
    pub text: String,
    pub(crate) weight: Weight,
}

/// What a problem's statement says of the input.
pub struct Statement {
    /// The likeliest first.
    layouts: Vec<Layout>,
    readings: Vec<Reading>,
}

impl Statement {
    /// Reads Markdown, TeX, HTML or plain text, in English or Korean.
    pub fn read(text: &str) -> Self {
        let lost_powers = !text.contains(['^', '$', '⁵', '⁹']) && !text.contains("<sup");
        let mut pictures: Vec<Vec<Row>> = vec![Vec::new()];
        let mut forms = Vec::new();
        let mut sentences = Vec::new();
        let mut readings = Vec::new();
        // What the story says comes last, since the other sections are more exact.
        let mut paragraphs = markup::paragraphs(text);
        paragraphs.sort_by_key(|(section, _)| !section.has_rules());
        for (section, paragraph) in paragraphs {
            match (Row::of(&paragraph), pictures.last_mut()) {
                _ if section == Section::Output => {
                    readings.extend(promises(&paragraph, lost_powers))
                }
                (Some(row), _) if row.is_form() => forms.push(row),
                (Some(row), Some(picture)) if section == Section::Input => picture.push(row),
                _ => {
                    pictures.push(Vec::new());
                    forms.extend(quoted_forms(&paragraph));
                    let mut tags = Vec::new();
                    for text in markup::sentences(&paragraph) {
                        let sentence = Sentence::new(section, text, lost_powers);
                        let earlier = readings.last().map_or(Vec::new(), Reading::last_bounded);
                        let reading = match &sentence {
                            Some(sentence) => claims::read(sentence, tags.clone(), &earlier),
                            None => Reading::unread(section, text),
                        };
                        // The story tells of each form in a paragraph of its own.
                        if section == Section::Story {
                            tags.clone_from(&reading.tags);
                        }
                        if section == Section::Input {
                            sentences.extend(sentence.map(|it| (readings.len(), it)));
                        }
                        readings.push(reading);
                    }
                }
            }
        }
        pictures.retain(|picture| !picture.is_empty());
        let mut layouts = layout::displayed(&pictures, &forms);
        layouts.extend(layout::described(&sentences, claims::subjects(&readings)));
        Self { layouts, readings }
    }

    /// What it promises of the answer, which no format can say.
    pub fn answer_promises(&self) -> Vec<AnswerPromise> {
        let claims = self.readings.iter().flat_map(|it| &it.claims);
        let promise = |claim: &Claim| match claim {
            Claim::Answer(promise) => Some(*promise),
            _ => None,
        };
        claims.filter_map(promise).collect()
    }

    /// Forgets a promise that something else enforces, so that a format does not lack it.
    pub fn leave_out(&mut self, kept: AnswerPromise) {
        for reading in &mut self.readings {
            reading
                .claims
                .retain(|claim| !matches!(claim, Claim::Answer(it) if *it == kept));
        }
    }

    /// Like [`infer`](crate::infer), but with this statement's names, and with its layout if all the samples have that.
    pub fn infer(&self, samples: &[Sample<'_>]) -> Result<Inference, InferError> {
        let mut inference = self.measured(samples)?;
        inference.has_stated_cases = self.readings.iter().any(|it| it.speaks_of_cases);
        inference.adopt_patterns(samples);
        Ok(inference)
    }

    fn measured(&self, samples: &[Sample<'_>]) -> Result<Inference, InferError> {
        let order: Vec<_> = (0..samples.len()).collect();
        for layout in &self.layouts {
            if let Some(items) = layout.structure()
                && let Fit::All(survey) = survey(&items, samples, &order)?
                && !survey.is_empty()
            {
                let labels = layout.labels(&survey);
                let mut inference = Inference::new(survey, true);
                inference.label(labels);
                inference.has_stated_layout = true;
                return Ok(inference);
            }
        }
        let mut inference = measured(samples)?;
        let labels = self.layouts.iter().map(|it| it.labels(&inference.survey));
        let fullest = labels.min_by_key(|it| Reverse(it.iter().flatten().count()));
        if let Some(labels) = fullest.filter(|_| inference.is_structured) {
            inference.label(labels);
        }
        Ok(inference)
    }
}

/// The value of a number as a program may print it, such as `2*10^5`.
pub(crate) fn number(text: &str) -> Option<Int> {
    parser::comparison(&format!("x = {text}"))?
        .pop()?
        .terms
        .pop()?
        .value()
}

/// Those sentences of a paragraph on the output that promise something of the input.
fn promises(paragraph: &str, lost_powers: bool) -> Vec<Reading> {
    let texts = markup::sentences(paragraph).into_iter();
    let sentences = texts.filter_map(|text| Sentence::new(Section::Output, text, lost_powers));
    let promises = sentences.filter(|it| it.promise().is_some());
    promises
        .map(|it| claims::read(&it, Vec::new(), &[]))
        .collect()
}

/// The forms of a query that a paragraph quotes, such as `2 i x`.
fn quoted_forms(paragraph: &str) -> Vec<Row> {
    let row = |token: lexer::Token| match token.kind {
        Kind::Literal(text) if text.contains(' ') => Row::of(&text).filter(Row::is_form),
        _ => None,
    };
    lexer::tokens(paragraph)
        .into_iter()
        .filter_map(row)
        .collect()
}

impl Inference {
    pub(crate) fn label(&mut self, labels: Vec<Option<Label>>) {
        self.labels = labels;
        self.rename();
        if self.format_of(&self.domains, &self.rules).is_none() {
            // A name is a keyword.
            self.labels.clear();
            self.rename();
        }
    }

    /// Adds the bounds and rules of the statement that this was [inferred with](Statement::infer), as far as all the
    /// samples meet them. [`unread`](Self::unread) has the rest.
    pub fn follow(
        &mut self,
        statement: &Statement,
        samples: &[Sample<'_>],
    ) -> Result<(), InferError> {
        // What is stated must not hang on a pattern, which may be chance.
        let patterns: Vec<_> = self
            .rules
            .extract_if(.., |it| it.origin == Origin::Tests)
            .collect();
        let mut unread = Vec::new();
        let mut doubted = Vec::new();
        self.bind(samples, Origin::Statement, |binder| {
            let readings = statement
                .readings
                .iter()
                .zip(binder.bind(&statement.readings));
            unread.clear();
            doubted.clear();
            for (reading, is_used) in readings.filter(|(it, _)| !it.is_story) {
                if is_used && reading.remainder == Remainder::Nothing {
                    continue;
                }
                let is_rule = !is_used || reading.remainder == Remainder::Rule;
                unread.push(Unread {
                    text: reading.text.clone(),
                    weight: if is_rule {
                        reading.weight
                    } else {
                        Weight::Talk
                    },
                });
                doubted.extend(binder.concerned(reading));
            }
        })?;
        self.unread.append(&mut unread);
        self.drop_habits(&doubted);
        for pattern in patterns {
            let is_said = self
                .rules
                .iter()
                .any(|it| it.on == pattern.on && it.origin == Origin::Statement);
            if self.keeps_habits(pattern.on) && !is_said {
                self.rules.push(pattern);
                // A pattern on the ends of edges says nothing until the statement makes them plain rows.
                let format = self.format_of(&self.domains, &self.rules);
                if format.is_none_or(|it| first_misfit(&it, samples).is_some()) {
                    self.rules.pop();
                }
            }
        }
        Ok(())
    }

    /// Adds a condition in the format language. A bound takes the place of a guessed one, even if it is wider.
    pub fn assume(&mut self, condition: &str, samples: &[Sample<'_>]) -> Result<(), InferError> {
        let format = tree::build(self, &self.domains, &self.rules).format;
        let mistake = |cause: String| InferError::Condition {
            condition: condition.into(),
            cause,
        };
        let constrained = format
            .constrained(condition)
            .map_err(|it| mistake(it.message))?;
        if let Some(position) = first_misfit(&constrained, samples) {
            return Err(mistake(format!("{} breaks it", samples[position].name)));
        }
        // Elements are counted otherwise in a statement, so a condition on one is left to the format.
        let range = phrases::regex(r"^(.+) in (.+)\.\.(.+)$").replace(condition, "$2 <= $1 <= $3");
        let chains = parser::comparison(&range).filter(|_| !condition.contains('['));
        let mut is_bound = false;
        self.bind(samples, Origin::Option, |binder| {
            is_bound = chains
                .iter()
                .flatten()
                .any(|chain| binder.state_bounds(chain).is_empty());
        })?;
        if !is_bound {
            self.conditions.push(condition.into());
        }
        Ok(())
    }

    /// The sentences of the statement that may hold a rule which the format lacks.
    pub fn unread(&self) -> &[Unread] {
        &self.unread
    }

    /// Runs `work` against a few samples, and again with each other sample that the result refuses.
    fn bind(
        &mut self,
        samples: &[Sample<'_>],
        origin: Origin,
        mut work: impl FnMut(&mut Binder<'_>),
    ) -> Result<(), InferError> {
        let small = samples
            .iter()
            .filter(|it| it.size <= SMALL)
            .take(FIRST_SAMPLES);
        let mut tried = small.map(Sample::bytes).collect::<Result<Vec<_>, _>>()?;
        let before = (self.domains.clone(), self.rules.clone(), self.said.clone());
        loop {
            work(&mut Binder::new(self, &tried, origin));
            let format = tree::build(self, &self.domains, &self.rules).format;
            let Some(misfit) = first_misfit(&format, samples) else {
                return Ok(());
            };
            (self.domains, self.rules, self.said) = before.clone();
            let misfit = &samples[misfit];
            let bytes = misfit.bytes()?;
            if tried.contains(&bytes) {
                return Err(InferError::Changed {
                    name: misfit.name.clone(),
                });
            }
            tried.push(bytes);
        }
    }
}

/// A sample that cannot be opened is a misfit too, and reading it then names the cause.
fn first_misfit(format: &InputFormat, samples: &[Sample<'_>]) -> Option<usize> {
    let meets = |file| format.read(file, ReadOptions::default()).is_ok();
    let samples = samples.par_iter();
    samples.position_first(|sample| !(sample.open)().is_ok_and(meets))
}
