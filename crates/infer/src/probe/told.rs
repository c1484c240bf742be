//! Reads names and bounds from the validator's own words.
//!
//! testlib, the headers of BAPCtools and Kattis, and Checktestdata all give the range of a read that fails, and most
//! give its name. So one value of a real test is replaced by one that no range holds. Unlike a drawn input, that
//! reaches the read whatever other rules the problem has, and takes one run.

use super::{Ask, End};
use crate::guess::{Kind, Limit, WordPattern};
use crate::measure::{Extent, Id, Sighting};
use crate::statement::{Origin, number};
use crate::{Inference, Sample};
use casewright_validators::Int;
use casewright_validators::format::Pattern;
use itertools::Itertools;
use regex_lite::Regex;
use std::sync::LazyLock;

/// In so many files, each value is replaced once. They show whether a bound follows another variable.
const FILES: usize = 3;
/// A reader of 32 bits gives no range for more, and one without a sign none for less than 0.
const STRANGE_NUMBERS: [&str; 3] = ["-2000000001", "2000000001", "9000000000000000001"];
const STRANGE_WORD: &str = "~`";

/// What a refusal may say, with each part that is read from it.
const RANGE: &str = r"(?:range [\[(]|between |, outside )(?<low>[-+*^\d]+)(?: ?, ?| ?\.\. ?| and )(?<high>[-+*^\d]+)";
const NAME: &str = r"(?:\[name=|(?:Integer|Token) element |[Ee]xpected )(?<name>[A-Za-z][A-Za-z0-9]*)(?:_[ij])?(?:[\[\]]|: )";
const PATTERN: &str = r#"correspond to pattern "(?<pattern>.*)""#;
/// Checktestdata does not quote the value, but it has no read without a range.
const UNQUOTED: &str = "integer outside of range";

static SAYINGS: LazyLock<[Regex; 3]> = LazyLock::new(|| {
    [RANGE, NAME, PATTERN].map(|it| Regex::new(it).expect("the patterns are fixed"))
});

/// What a validator has said of one variable.
#[derive(Clone, Default)]
pub(crate) struct Told {
    name: Option<String>,
    pattern: Option<String>,
    /// The low end and the high end, where those were the same in every file.
    constants: [Option<Int>; 2],
    /// Or where they kept their distance to another variable.
    relative: [Option<(Id, Int)>; 2],
}

impl Told {
    pub(crate) fn constant(&self, end: End) -> Option<Int> {
        self.constants[end as usize]
    }
}

impl Inference {
    /// What the validator says of each variable, in the samples at the positions `members`.
    pub(crate) fn hear(
        &self,
        samples: &[Sample<'_>],
        members: &[usize],
        ask: Ask<'_>,
    ) -> Option<Vec<Told>> {
        let mut told = vec![Told::default(); self.domains.len()];
        let mut has_spoken = false;
        let mut asked = 0;
        for (id, told) in told.iter_mut().enumerate() {
            let sightings = self.survey.variables[id].sightings.iter();
            let sightings = sightings.filter(|it| members.contains(&it.sample));
            let smallest = sightings.sorted_by_key(|it| samples[it.sample].size);
            let unlike = smallest.unique_by(|it| &it.context).take(FILES);
            let mut ranges = Vec::new();
            for sighting in unlike {
                let file = samples[sighting.sample].bytes().ok()?;
                let Some(range) = self.provoke(id, &file, sighting, told, ask)? else {
                    break;
                };
                ranges.push((sighting, range));
            }
            has_spoken |= !ranges.is_empty() || told.pattern.is_some();
            asked += usize::from(self.has_range(id));
            if !has_spoken && asked == FILES {
                break;
            }
            if self.domains[id].kind == Kind::Integer && !ranges.is_empty() {
                for end in [End::Low, End::High] {
                    self.explain(id, end, &ranges, told);
                }
            }
        }
        Some(told)
    }

    /// The range in the refusal of a strange value, if it has one. The outer `None` ends the probing.
    fn provoke(
        &self,
        id: Id,
        file: &[u8],
        sighting: &Sighting,
        told: &mut Told,
        ask: Ask<'_>,
    ) -> Option<Option<[Int; 2]>> {
        let [range, name, pattern] = &*SAYINGS;
        let values: &[_] = match self.domains[id].kind {
            Kind::Integer => &STRANGE_NUMBERS,
            Kind::Word(_) => &[STRANGE_WORD],
            _ => &[],
        };
        for value in values {
            let Err(message) = ask(&replaced(file, sighting.token, value))? else {
                continue;
            };
            let part = |saying: &Regex, part| Some(saying.captures(&message)?.name(part)?.as_str());
            // A later read may fail instead, if this one takes anything.
            if !message.contains(value) && !message.contains(UNQUOTED) {
                continue;
            }
            told.name = told.name.take().or(part(name, "name").map(String::from));
            told.pattern = part(pattern, "pattern").map(String::from);
            let end = |end| number(part(range, end)?);
            if let Some((low, high)) = end("low").zip(end("high")) {
                return Some(Some([low, high]));
            }
        }
        Some(None)
    }

    /// Finds the variable or the constant that gives one end of all these ranges, and that every file keeps to.
    fn explain(&self, id: Id, end: End, ranges: &[(&Sighting, [Int; 2])], told: &mut Told) {
        let numbers = &self.survey.values(id).numbers;
        let keeps = |seen: Extent, bound| match end {
            End::Low => bound <= seen.min,
            End::High => seen.max <= bound,
        };
        let bounds = || ranges.iter().map(|(_, range)| range[end as usize]);
        let follows = |(position, &(other, gap)): (usize, &(Id, _))| {
            let values = ranges
                .iter()
                .map(|(sighting, _)| sighting.context[position].1);
            let plus = bounds()
                .zip(values)
                .map(|(bound, value)| bound - value)
                .all_equal_value()
                .ok()?;
            (plus.abs() <= 1 && keeps(gap, plus)).then_some((other, plus))
        };
        let relative = numbers.gaps.iter().enumerate().find_map(follows);
        match bounds().all_equal_value() {
            Err(_) => told.relative[end as usize] = relative,
            // Where the files agree on that variable too, either reading may be the true one.
            Ok(bound) if end == End::Low || relative.is_none() => {
                told.constants[end as usize] = Some(bound)
            }
            Ok(_) => {}
        }
    }

    /// Names the variables that a statement has not.
    pub(super) fn heed_names(&mut self, told: &[Told], samples: &[Sample<'_>]) {
        let mut labels = self.labels.clone();
        labels.resize(told.len(), None);
        for (label, told) in labels.iter_mut().zip(told) {
            if let Some(name) = &told.name {
                label.get_or_insert_default().name_if_unnamed(name);
            }
        }
        if told.iter().any(|it| it.name.is_some()) {
            // Rules refer to variables by name.
            let had_patterns = !std::mem::take(&mut self.rules).is_empty();
            self.label(labels);
            if had_patterns {
                self.adopt_patterns(samples);
            }
        }
    }

    /// Takes what the files come close to. A bound that is further out has yet to be confirmed.
    pub(super) fn heed_bounds(&mut self, told: &[Told], samples: &[Sample<'_>]) {
        for (id, told) in told
            .iter()
            .enumerate()
            .filter(|&(id, _)| self.has_range(id))
            .collect_vec()
        {
            for end in [End::Low, End::High] {
                if self.is_stated(id, end) {
                    self.narrow_stated(id, end, told);
                    continue;
                }
                let limit = end.of(&mut self.domains[id]);
                if let Some((other, plus)) = told.relative[end as usize] {
                    limit.relative.retain(|it| it.0 != other);
                    limit.relative.push((other, plus));
                    // Few files say nothing of a second bound.
                    limit.constant.take_if(|_| !self.survey.has_many_files());
                }
                let is_close = |bound: &Int| {
                    end.holds(*bound, limit.seen)
                        && bound.abs_diff(limit.seen) <= limit.seen.unsigned_abs() / 2 + 1
                };
                if let Some(bound) = told.constant(end).filter(is_close) {
                    limit.constant = Some(bound);
                    limit.seen = bound;
                }
            }
            let has_letters = self.said.get(id).is_some_and(|said| said.has_letters);
            if let Some(source) = &told.pattern
                && !(has_letters && self.is_stated(id, End::High))
            {
                self.heed_pattern(id, source, samples);
            }
        }
    }

    /// Takes a constant that is stricter than the statement's.
    fn narrow_stated(&mut self, id: Id, end: End, told: &Told) {
        let limit = end.of(&mut self.domains[id]);
        if let (Some(stated), Some(bound)) = (limit.constant, told.constant(end))
            && !end.holds(bound, stated)
            && end.holds(bound, limit.seen)
        {
            limit.constant = Some(bound);
            self.said[id].ends[end as usize] = Some(Origin::Validator);
        }
    }

    /// One class of letters with a count is an alphabet and a length.
    fn heed_pattern(&mut self, id: Id, source: &str, samples: &[Sample<'_>]) {
        let Ok(pattern) =
            Pattern::new(source, false).or_else(|_| Pattern::new(&without_count(source), false))
        else {
            return;
        };
        let before = self.domains[id].clone();
        let domain = &mut self.domains[id];
        let is_plain =
            source.starts_with('[') && source.matches(']').count() == 1 && !source.contains('|');
        domain.kind = Kind::Word(pattern.alphabet().into());
        domain.pattern = (!is_plain).then(|| WordPattern::Told(source.into()));
        if let (least, Some(most)) = pattern.lengths()
            && domain.high.relative.is_empty()
        {
            domain.low = Limit::exactly(least.max(1) as Int);
            domain.high = Limit::exactly(most as Int);
        }
        let format = self.format_of(&self.domains, &self.rules);
        // A pattern may have been made from the values of one file.
        if !format.is_some_and(|format| samples.iter().all(|it| self.work.file_meets(&format, it)))
        {
            self.domains[id] = before;
        }
    }
}

/// `[a-z]+` for `[a-z]{1,200000}`, whose states are too many.
fn without_count(source: &str) -> String {
    match source.strip_suffix('}').and_then(|it| it.rsplit_once('{')) {
        Some((repeated, _)) => format!("{repeated}+"),
        None => source.into(),
    }
}

/// The file with `value` in the place of one token.
fn replaced(file: &[u8], token: usize, value: &str) -> Vec<u8> {
    let mut result = Vec::with_capacity(file.len());
    let mut tokens = 0;
    for run in file.chunk_by(|a, b| a.is_ascii_graphic() == b.is_ascii_graphic()) {
        let is_token = run[0].is_ascii_graphic();
        result.extend(if is_token && tokens == token {
            value.as_bytes()
        } else {
            run
        });
        tokens += usize::from(is_token);
    }
    result
}
