//! Finds a format that explains some input files.
//!
//! A search over a few of the files finds the simplest [structure]. Every file is then streamed through it and
//! [measured](measure); one that does not fit joins the few, and the search starts again. What was measured is
//! [rounded and believed](guess) as far as chance does not explain it, and built into the [tree] of a format.
//! Rules that join several variables are [tried on the files](rules::patterns).
//! A [statement] puts names, bounds and rules in the place of the guesses.
//! [Probing](probe) builds a tree for each question to a validator, and only the last tree is printed.
//!
//! ```
//! use casewright_infer::{Sample, infer};
//!
//! let sample = Sample::from_bytes("sample.in", b"4\n1 2\n2 3\n2 4\n".to_vec());
//! assert!(infer(&[sample])?.format().contains("tree edges on 1..N: u, v"));
//! # Ok::<(), casewright_infer::InferError>(())
//! ```
#![allow(rustdoc::private_intra_doc_links)]

mod guess;
mod measure;
mod names;
mod probe;
mod rules;
mod statement;
mod structure;
mod subtasks;
mod tokens;
mod tree;

pub use statement::{AnswerPromise, Statement, Unread, Validation};

use guess::Domain;
use measure::{Misfit, Survey};
use names::Names;
pub use probe::{Ask, Work};
use rules::Rule;
use statement::{Label, Said};
use std::io::{self, Cursor, Read, Seek};
use std::sync::Arc;
use structure::{Item, Outlines};
use tokens::{Tokens, Unreadable};

/// The search starts from small files: at most `FIRST_FILES`, and the smallest `FEWEST_FILES` whatever their size.
const FIRST_FILES: usize = 16;
const FEWEST_FILES: usize = 4;
/// In bytes. Files up to this size are enough to choose between readings.
pub const SMALL: u64 = 64 << 10;
/// The most files that may join them before the search gives up.
const MAX_MISFITS: usize = 12;

/// An input file, which may be read several times.
pub struct Sample<'a> {
    name: String,
    size: u64,
    open: Box<dyn Fn() -> io::Result<Box<dyn File>> + Sync + 'a>,
}

trait File: Read + Seek {}
impl<F: Read + Seek> File for F {}

impl<'a> Sample<'a> {
    /// `name` is for messages. `size` in bytes decides the order in which files are read.
    pub fn new<R: Read + Seek + 'static>(
        name: impl Into<String>,
        size: u64,
        open: impl Fn() -> io::Result<R> + Sync + 'a,
    ) -> Self {
        Self {
            name: name.into(),
            size,
            open: Box::new(move || Ok(Box::new(open()?))),
        }
    }

    /// A file that is in memory.
    pub fn from_bytes(name: impl Into<String>, bytes: Vec<u8>) -> Self {
        let bytes: Arc<[u8]> = bytes.into();
        Self::new(name, bytes.len() as u64, move || {
            Ok(Cursor::new(bytes.clone()))
        })
    }

    /// In bytes.
    pub fn size(&self) -> u64 {
        self.size
    }

    fn bytes(&self) -> Result<Vec<u8>, InferError> {
        let mut bytes = Vec::new();
        let read = (self.open)().and_then(|mut source| source.read_to_end(&mut bytes));
        read.map_err(|error| self.error(error.into()))?;
        Ok(bytes)
    }

    fn tokens(&self) -> Result<Tokens, InferError> {
        let source = (self.open)().map_err(|error| self.error(error.into()))?;
        Ok(Tokens::new(source))
    }

    fn error(&self, cause: Unreadable) -> InferError {
        let name = self.name.clone();
        match cause {
            Unreadable::Io(source) => InferError::Io { name, source },
            Unreadable::NotAscii(line) => InferError::NotAscii { name, line },
        }
    }

    fn add_to(&self, outlines: &mut Outlines) -> Result<(), InferError> {
        let tokens = self.tokens()?;
        outlines.add(tokens).map_err(|cause| self.error(cause))
    }
}

/// Why no format could be inferred.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs)]
pub enum InferError {
    #[error("there is nothing to infer a format from: no file holds any text")]
    Empty,
    #[error("cannot read {name}")]
    Io { name: String, source: io::Error },
    #[error(
        "{name}:{line}: a format describes only visible ASCII and spaces, and this line holds something else"
    )]
    NotAscii { name: String, line: usize },
    #[error("{name} changed while it was being read")]
    Changed { name: String },
    #[error("cannot add `{condition}`: {cause}")]
    Condition { condition: String, cause: String },
}

/// A format that all the files meet, and what else they showed.
pub struct Inference {
    survey: Survey,
    domains: Vec<Domain>,
    /// Rules refer to variables by name, so the names stay as they are while probing changes the domains.
    names: Names,
    rules: Vec<Rule>,
    /// The same files under another structure that is nearly as simple.
    rival: Option<Box<Inference>>,
    is_structured: bool,
    work: Work,
    is_probed: bool,
    validation: Validation,
    /// Whether a statement has given the structure, and whether it speaks of test cases.
    has_stated_layout: bool,
    has_stated_cases: bool,
    /// What a statement calls each variable, and what has been said of each. Empty if nothing has.
    labels: Vec<Option<Label>>,
    said: Vec<Said>,
    /// The conditions that were assumed and are no bounds.
    conditions: Vec<String>,
    unread: Vec<Unread>,
}

/// Infers a format. Time is linear in the size of the files, which are streamed.
pub fn infer(samples: &[Sample<'_>]) -> Result<Inference, InferError> {
    let mut inference = measured(samples)?;
    inference.adopt_patterns(samples);
    Ok(inference)
}

/// The likeliest structure, with what each of its variables shows by itself.
fn measured(samples: &[Sample<'_>]) -> Result<Inference, InferError> {
    let mut by_size: Vec<_> = (0..samples.len()).collect();
    by_size.sort_by_key(|&sample| samples[sample].size);
    let small = by_size.partition_point(|&sample| samples[sample].size <= SMALL);
    let spread = by_size[..small.max(FEWEST_FILES).min(samples.len())]
        .iter()
        .step_by(small.div_ceil(FIRST_FILES).max(1));
    let mut outlined: Vec<_> = spread.copied().collect();
    let mut outlines = Outlines::default();
    for &sample in &outlined {
        samples[sample].add_to(&mut outlines)?;
    }

    // Small files are cheap to refute a structure with. After them, the largest are the likeliest to.
    by_size[small..].reverse();
    let measure = |items: &[Item]| survey(items, samples, &by_size);
    for _ in 0..MAX_MISFITS {
        let readings = structure::readings(&outlines);
        let Some(best) = readings.first() else { break };
        match measure(best)? {
            Fit::All(mut survey) => {
                if let Some(grouped) = structure::with_records(best)
                    && let Fit::All(records) = measure(&grouped)?
                    && records.has_true_records()
                {
                    survey = records;
                }
                let mut inference = Inference::new(survey, true);
                if small == samples.len()
                    && let Some(items) = readings.get(1)
                    && let Fit::All(rival) = measure(items)?
                {
                    inference.rival = Some(Box::new(Inference::new(rival, true)));
                }
                return Ok(inference);
            }
            Fit::Not(sample) if outlined.contains(&sample) => break,
            Fit::Not(sample) => {
                samples[sample].add_to(&mut outlines)?;
                outlined.push(sample);
            }
        }
    }
    let loose = match measure(&structure::loosest(Some(&outlines)))? {
        Fit::Not(_) => measure(&structure::loosest(None))?,
        fit => fit,
    };
    match loose {
        Fit::All(survey) if survey.is_empty() => Err(InferError::Empty),
        Fit::All(survey) => Ok(Inference::new(survey, false)),
        Fit::Not(sample) => Err(InferError::Changed {
            name: samples[sample].name.clone(),
        }),
    }
}

enum Fit {
    All(Survey),
    /// The sample at this position has another structure.
    Not(usize),
}

fn survey(items: &[Item], samples: &[Sample<'_>], order: &[usize]) -> Result<Fit, InferError> {
    let mut survey = Survey::new(items);
    for &sample in order {
        match survey.add(sample, samples[sample].tokens()?) {
            Ok(()) => {}
            Err(Misfit::Structure) => return Ok(Fit::Not(sample)),
            Err(Misfit::Unreadable(cause)) => return Err(samples[sample].error(cause)),
        }
    }
    Ok(Fit::All(survey))
}

impl Inference {
    fn new(survey: Survey, is_structured: bool) -> Self {
        let domains = survey.domains();
        Self {
            names: Names::new(&survey, &domains, &[]),
            survey,
            domains,
            rules: Vec::new(),
            rival: None,
            is_structured,
            work: Work::unlimited(),
            is_probed: false,
            validation: Validation::Missing,
            has_stated_layout: false,
            has_stated_cases: false,
            labels: Vec::new(),
            said: Vec::new(),
            conditions: Vec::new(),
            unread: Vec::new(),
        }
    }

    /// What probing may still do, which at first has no limit.
    pub fn work(&self) -> Work {
        self.work.clone()
    }

    fn rename(&mut self) {
        self.names = Names::new(&self.survey, &self.domains, &self.labels);
    }

    /// False where no counts explain the files, and the format only says that they are lines of tokens.
    pub fn is_structured(&self) -> bool {
        self.is_structured
    }

    /// The text of an `input.format`.
    pub fn format(&self) -> String {
        let tree = tree::build(self, &self.domains, &self.rules);
        let mut text = if self.said.is_empty() {
            tree.format.print(&tree.comments)
        } else {
            self.annotated(&tree)
        };
        if !self.is_structured {
            text += "\n# No counts explain these files, so this says little more than that they are lines of tokens.\n";
        }
        if let Some(rival) = &self.rival {
            text += "\n# The files leave a choice. They could also be read as:\n";
            let rival = tree::build(rival, &rival.domains, &[]).format;
            for line in rival.source().lines() {
                text += &format!("#   {line}\n");
            }
        }
        text
    }
}
