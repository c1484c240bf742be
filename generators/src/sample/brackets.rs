//! `balanced`

use super::column::{Column, Hold};
use super::{FRESH, Sampler};
use crate::shapes::brackets::BracketShape;
use crate::shapes::{Parameter, Shape};
use casewright_validators::Int;

impl Sampler<'_> {
    /// Proposes a balanced word of an even `length`, which opens where a draft does.
    pub(super) fn balance(&mut self, column: &mut Column<'_>, length: usize) {
        let pairs = column
            .variable
            .kind
            .alphabet()
            .unwrap_or_default()
            .as_chunks::<2>()
            .0;
        let pair_of = |code: Int| {
            pairs
                .iter()
                .find(|pair| pair.iter().any(|&letter| Int::from(letter) == code))
        };
        let (shape, parameter) = match &self.job.settings[column.cell].shaping {
            Some(shaping) if let Shape::Brackets(shape) = shaping.shape => {
                (shape, self.parameter(shaping))
            }
            _ => (BracketShape::Uniform, Parameter::default()),
        };
        let draft = std::mem::take(&mut column.values);
        let mut closers = Vec::new();
        for place in 0..length {
            let depth = closers.len();
            let left = length - place;
            let drafted = draft.get(place).copied().filter(|&code| code != FRESH);
            let code = drafted.or_else(|| column.pool.as_ref().map(|pool| pool.draw(self.rng)));
            let [opener, closer] = code.and_then(pair_of).unwrap_or(&pairs[0]).map(Int::from);
            let opens = match drafted {
                _ if depth == 0 || depth >= left => depth == 0,
                Some(code) => code == opener,
                None => shape.opens(parameter, place, depth, left, self.rng),
            };
            if opens {
                closers.push(closer);
            }
            column
                .values
                .extend(if opens { Some(opener) } else { closers.pop() });
        }
        column.hold = Hold::Exactly;
    }
}
