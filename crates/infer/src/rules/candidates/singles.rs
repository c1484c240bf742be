//! Rules on single numbers and words.

use super::{Proposer, bounds, relations};
use crate::guess::{Kind, Part};
use crate::measure::Id;
use crate::spell;

/// A word with more letters than this is text, in which no one letter has a part to play.
const FEW_LETTERS: usize = 4;
/// A number with no more values than this may name a kind, and some may stand for none.
const FEW_VALUES: f64 = 16.0;

impl Proposer<'_> {
    pub(super) fn single(&mut self, id: Id) {
        match &self.domains[id].kind {
            Kind::Integer => self.integer(id),
            Kind::Word { alphabet, .. } => self.word(id, alphabet),
            Kind::Parts(parts) => {
                self.marks(id, parts);
                self.date(id, parts);
            }
            _ => {}
        }
    }

    fn marks(&mut self, id: Id, parts: &[Part]) {
        for (position, part) in parts.iter().enumerate() {
            if let Part::AnyMark(marks) = part {
                let name = spell::mark_name(&self.names[id], position);
                let absent = |&mark: &u8| format!("{name}[0] != '{}'", char::from(mark));
                self.require(id, marks.iter().map(absent));
            }
        }
    }

    /// A day that its month has.
    fn date(&mut self, id: Id, parts: &[Part]) {
        let up_to = |most| {
            let is_wanted =
                |part: &Part| matches!(part, Part::Number { high, .. } if *high == most);
            let position = parts.iter().position(is_wanted)?;
            Some(spell::part_name(&self.names[id], position))
        };
        let (Some(day), Some(month)) = (up_to(31), up_to(12)) else {
            return;
        };
        self.require(id, [format!("{day} <= 31 - ({month}-1) % 7 % 2")]);
        self.require(
            id,
            [28, 29].map(|last| format!("{month} != 2 or {day} <= {last}")),
        );
    }

    fn integer(&mut self, id: Id) {
        let (x, earlier) = (self.names[id].clone(), self.integers_before(id));
        self.require(id, [format!("{x} != 0")]);
        self.require(id, [0, 1].map(|rest| format!("{x} % 2 == {rest}")));
        let seen = self.evidence.measure(id).all;
        if seen.size() <= FEW_VALUES {
            self.require(
                id,
                (seen.min + 1..seen.max).map(|gap| format!("{x} != {gap}")),
            );
        }
        for (position, a) in earlier.iter().enumerate() {
            self.require(id, relations(a, &x));
            self.require(id, bounds(&x, a));
            self.require(id, [format!("{x} == {a} - 1")]);
            self.require(id, [format!("{a} % {x} == 0"), format!("{x} % {a} == 0")]);
            self.limit(id, [format!("{a} * {x}"), format!("{a} + {x}")]);
            for b in &earlier[position + 1..] {
                self.require(id, [format!("{x} <= {a} * {b}")]);
                self.require(id, [format!("{b} + {x} <= {a}")]);
                self.limit(id, [format!("{a} * {b} * {x}")]);
            }
        }
        // Two cells, or two points.
        if let [.., x1, y1, x2] = &earlier[..] {
            self.require(id, [format!("{x1} != {x2} or {y1} != {x}")]);
        }
    }

    fn word(&mut self, id: Id, alphabet: &[u8]) {
        let s = self.names[id].clone();
        let letters = format!("at in 0..len({s})-1");
        self.require(id, [0, 1].map(|rest| format!("len({s}) % 2 == {rest}")));
        self.require(id, [format!("{s}[0] != '0'")]);
        for size in self.integers_before(id) {
            let first = char::from(alphabet[0]);
            let lengths = ["<=", ">=", "=="].map(|is| format!("len({s}) {is} {size}"));
            self.require(id, lengths);
            self.require(
                id,
                [format!("all({letters}: {s}[at] < '{first}' + {size})")],
            );
        }
        for other in self.singles_before(id) {
            if self.evidence.is_word(other) {
                self.require(id, [format!("{s} != {}", self.names[other])]);
            }
        }
        let has_few = alphabet.len() <= FEW_LETTERS;
        let signs = alphabet
            .iter()
            .filter(|it| has_few || it.is_ascii_punctuation());
        let absent = |&letter: &u8| format!("all({letters}: {s}[at] != '{}')", char::from(letter));
        self.require(id, signs.map(absent));
        if !has_few {
            // A subtask may keep to the first few.
            let early = |&last: &u8| format!("all({letters}: {s}[at] <= '{}')", char::from(last));
            self.require(id, alphabet[..FEW_LETTERS].iter().map(early));
            return;
        }
        for letter in alphabet.iter().copied().map(char::from) {
            let count = format!("count({letters}: {s}[at] == '{letter}')");
            self.require(id, [">= 1", ">= 2"].map(|is| format!("{count} {is}")));
            self.require(id, [format!("{s}[0] == '{letter}'")]);
            self.require(id, [format!("{s}[len({s})-1] == '{letter}'")]);
            self.limit(id, [count]);
        }
    }
}
