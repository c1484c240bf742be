//! Inputs with a number right next to where the answer changes.
//!
//! Where numbers are large, a random input is almost never on such an edge. Yet only there does a
//! solution show that it has `<` for `<=`, rounds the wrong way or has lost a digit. A real moves by its last digit.

use super::{Candidate, Candidates, Draw, mix};
use crate::context::Context;
use crate::space::Space;
use anyhow::Result;
use std::ops::Range;

/// How often, in percent, an input is made in this way. Each takes some 40 runs of the reference.
const SHARE: u32 = 5;
/// Random inputs reach the edges among smaller numbers by themselves.
const LEAST_MAGNITUDE: i128 = 100;
/// How many inputs are drawn for one with a large number.
const TRIES: usize = 4;

/// One number of an input, which may be given other values.
struct Dial<'d> {
    context: &'d Context<'d>,
    space: &'d Space<'d>,
    input: &'d [u8],
    number: &'d Number,
}

/// A token of an input. Its value is counted in units of its last digit.
struct Number {
    place: Range<usize>,
    value: i128,
    decimals: usize,
}

impl Number {
    fn of(token: &[u8], start: usize) -> Option<Self> {
        let token = str::from_utf8(token).ok()?;
        let (whole, fraction) = token.split_once('.').unwrap_or((token, ""));
        let value: i64 = [whole, fraction].concat().parse().ok()?;
        Some(Self {
            place: start..start + token.len(),
            value: value.into(),
            decimals: fraction.len(),
        })
    }

    /// Another value, with as many decimals.
    fn spell(&self, value: i128) -> String {
        let mut digits = format!("{:01$}", value.unsigned_abs(), self.decimals + 1);
        if self.decimals > 0 {
            digits.insert(digits.len() - self.decimals, '.');
        }
        if value < 0 {
            format!("-{digits}")
        } else {
            digits
        }
    }
}

impl Dial<'_> {
    fn input_at(&self, value: i128) -> Vec<u8> {
        let before = &self.input[..self.number.place.start];
        let after = &self.input[self.number.place.end..];
        [before, self.number.spell(value).as_bytes(), after].concat()
    }

    fn keeps_to_format(&self, value: i128) -> bool {
        let structure = self.space.structure.as_ref();
        structure.is_some_and(|it| it.format.validate(&self.input_at(value)).is_ok())
    }

    /// By bisection, how far the format lets it go toward a value that is out of bounds.
    fn farthest(&self, mut beyond: i128) -> i128 {
        let mut within = self.number.value;
        while within.abs_diff(beyond) > 1 {
            match within.midpoint(beyond) {
                middle if self.keeps_to_format(middle) => within = middle,
                middle => beyond = middle,
            }
        }
        within
    }

    /// `None` if the input is invalid with this value, or has no answer.
    fn answer_at(&self, value: i128) -> Result<Option<Vec<u8>>> {
        if !self.keeps_to_format(value) {
            return Ok(None);
        }
        let solved = self.context.solve_new(self.space, self.input_at(value))?;
        Ok(solved.and_then(|it| it.answer))
    }

    /// By bisection, two neighbours of which only the first has the `usual` answer. `same` has it,
    /// and `other` has not.
    fn edge(&self, usual: &[u8], mut same: i128, mut other: i128) -> Result<Option<[i128; 2]>> {
        while same.abs_diff(other) > 1 {
            let middle = same.midpoint(other);
            match self.answer_at(middle)? {
                Some(answer) if answer == usual => same = middle,
                Some(_) => other = middle,
                None => return Ok(None),
            }
        }
        Ok(Some([same, other]))
    }
}

/// Now and then such an input, and otherwise one of the `rest`.
pub(crate) fn with_tight_inputs<'a>(
    context: &'a Context<'a>,
    rest: Candidates<'a>,
) -> Candidates<'a> {
    mix([(SHARE, tight_inputs(context)), (100 - SHARE, rest)])
}

/// Most draws come to nothing.
pub(crate) fn tight_inputs<'a>(context: &'a Context<'a>) -> Candidates<'a> {
    Box::new(|draw| tight(context, draw))
}

fn tight(context: &Context<'_>, draw: &mut Draw<'_>) -> Result<Option<Candidate>> {
    if draw.keep_small {
        return Ok(None);
    }
    let starts = (0..TRIES).filter_map(|_| draw.varied(&[100, 300]));
    let mut starts = starts.map(|start| (large_numbers(&start.input), start));
    let Some((numbers, start)) = starts.find(|(numbers, _)| !numbers.is_empty()) else {
        return Ok(None);
    };
    let number = draw.rng.pick(&numbers);
    let value = number.value;
    let dial = Dial {
        context,
        space: draw.space,
        input: &start.input,
        number,
    };
    // An answer that follows the number step by step has no edge to speak of.
    let usual = dial.answer_at(value)?;
    let Some(usual) = usual.filter(|_| !draw.deadline.has_passed()) else {
        return Ok(None);
    };
    if dial.answer_at(value - value.signum())?.as_ref() != Some(&usual) {
        return Ok(None);
    }
    let [least, greatest] = [i64::MIN, i64::MAX].map(|it| dial.farthest(it.into()));
    let elsewhere = draw.rng.pick(&numbers).value;
    let mut others = [least, greatest, value / 2, value * 2, -value, elsewhere];
    draw.rng.shuffle(&mut others);
    for other in others {
        if dial.answer_at(other)?.is_some_and(|answer| answer != usual) {
            let side = dial
                .edge(&usual, value, other)?
                .map(|it| *draw.rng.pick(&it));
            return Ok(side.map(|it| draw.space.candidate(dial.input_at(it))));
        }
    }
    Ok(None)
}

fn large_numbers(input: &[u8]) -> Vec<Number> {
    let mut numbers = Vec::new();
    let mut start = 0;
    for token in input.split(u8::is_ascii_whitespace) {
        numbers.extend(Number::of(token, start).filter(|it| it.value.abs() >= LEAST_MAGNITUDE));
        start += token.len() + 1;
    }
    numbers
}

#[cfg(test)]
mod tests {
    use super::large_numbers;

    #[test]
    fn a_real_is_counted_and_spelt_by_its_last_digit() {
        let [real, integer] = &large_numbers(b"7 -12.50 abc\n300\n")[..] else {
            panic!("two of the numbers are large");
        };
        assert_eq!((real.value, real.place.clone()), (-1250, 2..8));
        assert_eq!([real.spell(-5), real.spell(1249)], ["-0.05", "12.49"]);
        assert_eq!(integer.spell(0), "0");
    }
}
