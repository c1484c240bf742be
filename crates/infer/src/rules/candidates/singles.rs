//! Rules on single numbers and words.

use super::{Proposer, at, bounds, relations};
use crate::guess::Kind;
use crate::measure::{Id, Part};
use casewright_validators::Syntax;
use casewright_validators::format::Fold;
use casewright_validators::format::Operator::{Equal, GreaterOrEqual, Less, LessOrEqual, NotEqual};

/// A word with more letters than this is text, in which no one letter has a part to play.
const FEW_LETTERS: usize = 4;
/// A number with no more values than this may name a kind, and some may stand for none.
const FEW_VALUES: f64 = 16.0;

impl Proposer<'_> {
    pub(super) fn single(&mut self, id: Id) {
        match &self.domains[id].kind {
            Kind::Integer => self.integer(id),
            Kind::Word(alphabet) => self.word(id, alphabet),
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
                let mark = Syntax::name(&self.names.part(id, position, part)).at(0);
                let is_not = |&it| mark.is(NotEqual, Syntax::Letter(it));
                self.require(id, marks.iter().map(is_not));
            }
        }
    }

    /// A day that its month has.
    fn date(&mut self, id: Id, parts: &[Part]) {
        let up_to = |most| {
            let is_wanted = |part: &Part| matches!(part, Part::Number(it) if it.values.max == most);
            let position = parts.iter().position(is_wanted)?;
            let name = self.names.part(id, position, &parts[position]);
            Some(Syntax::name(&name))
        };
        let (Some(day), Some(month)) = (up_to(31), up_to(12)) else {
            return;
        };
        let days_of_month = Syntax::Number(31) - (&month - 1) % 7 % 2;
        self.require(id, [day.is(LessOrEqual, days_of_month)]);
        let february_ends = |last| month.is(NotEqual, 2) | day.is(LessOrEqual, last);
        self.require(id, [28, 29].map(february_ends));
    }

    fn integer(&mut self, id: Id) {
        let x = self.names.value(id);
        let earlier = self.integers_before(id);
        self.require(id, [x.is(NotEqual, 0)]);
        self.require(id, [0, 1].map(|rest| (&x % 2).is(Equal, rest)));
        let seen = self.survey.measure(id).all;
        if seen.size() <= FEW_VALUES {
            self.require(id, (seen.min + 1..seen.max).map(|gap| x.is(NotEqual, gap)));
        }
        for (position, a) in earlier.iter().enumerate() {
            self.require(id, relations(a, &x));
            self.require(id, bounds(&x, a));
            self.require(id, [x.is(Equal, a - 1)]);
            self.require(id, [a % &x, &x % a].map(|rest| rest.is(Equal, 0)));
            self.limit(id, [a * &x, a + &x]);
            for b in &earlier[position + 1..] {
                self.require(id, [x.is(LessOrEqual, a * b), (b + &x).is(LessOrEqual, a)]);
                self.limit(id, [a * b * &x]);
            }
        }
        // Two cells, or two points.
        if let [.., x1, y1, x2] = &earlier[..] {
            self.require(id, [x1.is(NotEqual, x2) | y1.is(NotEqual, x)]);
        }
    }

    fn word(&mut self, id: Id, alphabet: &[u8]) {
        let word = self.names.value(id);
        let length = word.length();
        let over_letters = |fold, relation, value: Syntax| {
            let holds = word.at(at()).is(relation, value);
            holds.fold(fold, "at", [0.into(), &length - 1])
        };
        let each = |relation, value| over_letters(Fold::All, relation, value);
        let letters = || alphabet.iter().copied().map(Syntax::Letter);
        self.require(id, [0, 1].map(|rest| (&length % 2).is(Equal, rest)));
        self.require(id, [word.at(0).is(NotEqual, Syntax::Letter(b'0'))]);
        for size in self.integers_before(id) {
            let relations = [LessOrEqual, GreaterOrEqual, Equal];
            self.require(id, relations.map(|it| length.is(it, &size)));
            self.require(id, [each(Less, Syntax::Letter(alphabet[0]) + size)]);
        }
        for other in self.singles_before(id) {
            if self.survey.is_word(other) {
                self.require(id, [word.is(NotEqual, self.names.value(other))]);
            }
        }
        let has_few = alphabet.len() <= FEW_LETTERS;
        let is_sign = |it: &&u8| has_few || it.is_ascii_punctuation();
        let signs = alphabet.iter().filter(is_sign);
        self.require(id, signs.map(|&sign| each(NotEqual, Syntax::Letter(sign))));
        if !has_few {
            // A subtask may keep to the first few.
            let first_few = letters().take(FEW_LETTERS);
            self.require(id, first_few.map(|last| each(LessOrEqual, last)));
            return;
        }
        for letter in letters() {
            let count = over_letters(Fold::Sum, Equal, letter.clone());
            self.require(id, [1, 2].map(|least| count.is(GreaterOrEqual, least)));
            let ends = [word.at(0), word.at(&length - 1)];
            self.require(id, ends.map(|end| end.is(Equal, &letter)));
            self.limit(id, [count]);
        }
    }
}
