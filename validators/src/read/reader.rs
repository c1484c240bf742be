//! The state of a reading. The files beside this one add the methods for each statement.

use super::fault::Rule;
use super::rejection::{Checked, Rejection, TokenPlace};
use super::scanner::Scanner;
use super::series::{Arrangement, FirstValue, Series};
use crate::coverage::Coverage;
use crate::eval::{EvalError, Scope};
use crate::format::{Formula, InputFormat, Slot, Span, Variable};
use crate::value::{Int, Record, Value};
use std::collections::{BTreeMap, HashMap, HashSet};

/// The most rounds and rows that may take nothing from the file, so that its size bounds the work.
const MAX_IDLE: usize = 1_000_000;

pub(super) struct Reader<'a, 's> {
    pub(super) format: &'a InputFormat,
    pub(super) scanner: Scanner<'s>,
    pub(super) scope: Scope<'a>,
    pub(super) coverage: Coverage,
    /// The running sum of each variable that has a `total`.
    pub(super) sums: Vec<Int>,
    pub(super) origins: Vec<FirstValue>,
    /// The words of each list that a `from` has consulted since it was read.
    pub(super) word_sets: HashMap<Slot, HashSet<Vec<u8>>>,
    /// For each open `repeat`, the values that its `distinct` variables may no longer take.
    pub(super) taken: BTreeMap<Slot, HashMap<Slot, HashSet<Int>>>,
    pub(super) recording: bool,
    /// The block whose rounds are the cases of the whole file.
    pub(super) cases: Option<Slot>,
    pub(super) case: Option<usize>,
    pub(super) case_starts: Vec<usize>,
    idle: usize,
}

impl<'a, 's> Reader<'a, 's> {
    pub(super) fn new(format: &'a InputFormat, scanner: Scanner<'s>, recording: bool) -> Self {
        let slots = format.names.len();
        let cases = format.guessed_cases().or_else(|| format.cases());
        Self {
            format,
            scanner,
            scope: Scope::new(format),
            coverage: Coverage::new(format),
            sums: vec![0; slots],
            origins: vec![FirstValue::default(); slots],
            word_sets: HashMap::new(),
            taken: BTreeMap::new(),
            recording,
            cases: cases.map(|(_, block)| block.slot),
            case: None,
            case_starts: Vec::new(),
            idle: 0,
        }
    }

    /// The next token.
    pub(super) fn place(&self) -> TokenPlace {
        TokenPlace {
            line: self.scanner.line,
            token: self.scanner.tokens,
            ..TokenPlace::default()
        }
    }

    pub(super) fn malformed(&self, message: impl Into<String>) -> Box<Rejection> {
        Rejection::new(Rule::Structure, self.place(), message)
    }

    #[cold]
    pub(super) fn no_value(&self, error: EvalError) -> Box<Rejection> {
        let mut rejection = Rejection::new(Rule::Arithmetic, self.place(), error.to_string());
        rejection.undecided = matches!(error, EvalError::TooManySteps(_));
        rejection
    }

    #[inline]
    pub(super) fn evaluate(&self, formula: &Formula) -> Checked<Int> {
        self.scope
            .evaluate(formula)
            .map_err(|error| self.no_value(error))
    }

    pub(super) fn count(&self, formula: &Formula) -> Checked<usize> {
        self.scope
            .count(formula)
            .map_err(|error| self.no_value(error))
    }

    #[inline]
    pub(super) fn bounds(&self, variable: &Variable) -> Checked<(Int, Int)> {
        Ok((
            self.evaluate(&variable.low)?,
            self.evaluate(&variable.high)?,
        ))
    }

    /// The first index and the length of a span whose length is known beforehand.
    pub(super) fn measure(&self, span: &Span) -> Checked<(Int, usize)> {
        Ok((self.evaluate(&span.first)?, self.count(&span.length)?))
    }

    #[inline]
    pub(super) fn set_counter(&mut self, span: &Span, index: Int) {
        if let Some(counter) = span.counter {
            self.scope.numbers[counter] = index;
        }
    }

    /// Moves to the first token of a line, unless this line has begun. `missing` completes "the
    /// file ends ...".
    #[inline]
    pub(super) fn begin_line(&mut self, missing: impl FnOnce() -> String) -> Checked<()> {
        if self.scanner.tokens > 0 || self.scanner.begin_line() {
            return Ok(());
        }
        Err(self.file_ends(&missing()))
    }

    #[cold]
    pub(super) fn file_ends(&self, missing: &str) -> Box<Rejection> {
        let mut rejection = self.malformed(format!("the file ends {missing}"));
        rejection.ended = true;
        rejection
    }

    #[inline]
    pub(super) fn end_line(&mut self) -> Checked<()> {
        if self.scanner.end_line() {
            return Ok(());
        }
        Err(self.malformed("the line goes on"))
    }

    pub(super) fn pass_idly(&mut self) -> Checked<()> {
        self.idle += 1;
        if self.idle > MAX_IDLE {
            return Err(self.malformed(format!("more than {MAX_IDLE} rows or rounds are empty")));
        }
        Ok(())
    }

    /// An empty series that starts at the next token.
    pub(super) fn series(
        &self,
        variable: &'a Variable,
        arrangement: Arrangement,
        first: Int,
    ) -> Series<'a> {
        let word = variable.kind.is_word();
        let compared = variable.distinct && variable.order.is_none();
        let wanted = self.recording || self.format.indexed[variable.slot] || compared;
        Series {
            variable,
            origin: FirstValue {
                place: self.place(),
                arrangement,
                word,
            },
            keep: wanted && (word || arrangement != Arrangement::Single),
            first,
            width: 1,
            count: 0,
            numbers: Vec::new(),
            words: Vec::new(),
        }
    }

    /// Hands a whole series to the formulas and the record that want it.
    pub(super) fn store(
        &mut self,
        series: Series<'_>,
        rows: usize,
        record: &mut Record,
    ) -> Checked<()> {
        let slot = series.variable.slot;
        let origin = series.origin;
        self.origins[slot] = origin;
        if origin.arrangement == Arrangement::Single && !origin.word {
            self.note_value(record, slot, Value::Number(self.scope.numbers[slot]));
            return Ok(());
        }
        self.scope.firsts[slot] = series.first;
        let value = series.finish(rows)?;
        if !self.format.indexed[slot] {
            self.note_value(record, slot, value);
            return Ok(());
        }
        if self.recording {
            record.0.push((slot, value.clone()));
        }
        self.scope.values[slot] = value;
        self.word_sets.remove(&slot);
        Ok(())
    }

    #[inline]
    pub(super) fn note_value(&self, record: &mut Record, slot: Slot, value: Value) {
        if self.recording {
            record.0.push((slot, value));
        }
    }
}
