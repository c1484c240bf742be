//! Takes a file of several cases apart, and puts cases together.

use casewright_validators::format::{Ending, Item, Repeat, Slot, Variable};
use casewright_validators::{InputFormat, ReadOptions};

/// The cases of a format whose input holds nothing else.
#[derive(Clone, Copy, Debug)]
pub struct Cases<'a> {
    format: &'a InputFormat,
    count: &'a Variable,
    block: &'a Repeat,
}

impl<'a> Cases<'a> {
    /// The cases that the format states with `cases`.
    pub fn stated(format: &'a InputFormat) -> Option<Self> {
        Some(Self::new(format, format.cases()?))
    }

    /// The rounds of a format that is one count and a `repeat` of it, which may be cases.
    pub fn guessed(format: &'a InputFormat) -> Option<Self> {
        Some(Self::new(format, format.guessed_cases()?))
    }

    fn new(format: &'a InputFormat, (count, block): (&'a Variable, &'a Repeat)) -> Self {
        Self {
            format,
            count,
            block,
        }
    }

    /// The variable that counts the cases.
    pub fn count(self) -> &'a Variable {
        self.count
    }

    /// The slot under which a record holds the cases.
    pub fn slot(self) -> Slot {
        self.block.slot
    }

    pub(crate) fn body(self) -> &'a [Item] {
        &self.block.body
    }

    /// The cases of an input, without its count or closing line; none if it is invalid.
    pub fn split(self, input: &[u8]) -> Vec<Vec<u8>> {
        let options = ReadOptions {
            canonical: true,
            ..ReadOptions::default()
        };
        let Ok(reading) = self.format.read_bytes(input, options) else {
            return Vec::new();
        };
        let text = &reading.canonical;
        let mut borders = reading.case_starts;
        borders.push(text.len() - self.closing_line().len());
        let case = |ends: &[usize]| text[ends[0]..ends[1]].to_vec();
        borders.windows(2).map(case).collect()
    }

    /// One input that holds these cases. It is invalid if they are too many, or pass a total.
    pub fn join(self, cases: &[impl AsRef<[u8]>]) -> Vec<u8> {
        let mut input = Vec::new();
        if self.block.span.until.is_none() {
            input.extend(format!("{}\n", self.count.spell(cases.len() as i128)).bytes());
        }
        for case in cases {
            input.extend_from_slice(case.as_ref());
        }
        input.extend(self.closing_line().bytes());
        input
    }

    /// The fewest and the most cases that a file may hold, both at least 1.
    pub fn capacity(self) -> (usize, usize) {
        let (low, high) = self.format.extent(self.count.slot).unwrap_or((1, 1));
        let clamp = |count: i128| count.clamp(1, InputFormat::MAX_COUNT) as usize;
        (clamp(low), clamp(high))
    }

    fn closing_line(self) -> String {
        match self.block.span.until.as_ref().map(|until| &until.ending) {
            Some(Ending::Sentinel(line)) => format!("{line}\n"),
            _ => String::new(),
        }
    }
}
