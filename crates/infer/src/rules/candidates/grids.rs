//! Rules on matrices and on maps of letters.

use super::{Demand, Proposer, at};
use crate::guess::Kind;
use crate::measure::Id;
use crate::names::over_cells;
use crate::structure::Count;
use casewright_validators::format::Operator::{Equal, GreaterOrEqual, NotEqual};
use casewright_validators::format::{Fold, Property};
use casewright_validators::{Stated, Syntax};

/// A grid with more kinds of letter than this is text, and no map.
const FEW_LETTERS: usize = 12;

impl Proposer<'_> {
    /// A grid that may be square, and hold distances or edges.
    pub(super) fn matrix(&mut self, cell: Id, height: Count) {
        let grid = self.names.value(cell);
        let side = self.names.count(height);
        let zero = if self.survey.is_word(cell) {
            Syntax::Letter(b'0')
        } else {
            0.into()
        };
        let diagonal = grid.at(at()).at(at()).is(Equal, zero);
        let opposite = grid.at(Syntax::name("column")).at(Syntax::name("row"));
        let mirrors = self.names.cell(cell).is(Equal, opposite);
        let has_no_loops = diagonal.fold(Fold::All, "at", [0.into(), &side - 1]);
        let is_symmetric = over_cells(Fold::All, mirrors, &[side.clone(), side]);
        self.require(cell, [has_no_loops, is_symmetric]);
    }

    /// Rows of one word each.
    pub(super) fn map(&mut self, word: Id, height: Count) {
        self.matrix(word, height);
        let domain = &self.domains[word];
        let alphabet = match &domain.kind {
            Kind::Word(alphabet) if alphabet.len() <= FEW_LETTERS => alphabet,
            _ => return,
        };
        let map = self.names.value(word);
        let cell = self.names.cell(word);
        let [width, _] = self.names.ends(domain);
        let sizes = [self.names.count(height), width];
        let [zero, bottom, right] = [0.into(), &sizes[0] - 1, &sizes[1] - 1];
        for &code in alphabet {
            let letter = Syntax::Letter(code);
            let holds = |row: &Syntax, column: &Syntax| map.at(row).at(column).is(Equal, &letter);
            let top_and_bottom = holds(&zero, &at()) & holds(&bottom, &at());
            let sides = holds(&at(), &zero) & holds(&at(), &right);
            let count = over_cells(Fold::Sum, cell.is(Equal, &letter), &sizes);
            let conditions = [
                top_and_bottom.fold(Fold::All, "at", [0.into(), right.clone()]),
                sides.fold(Fold::All, "at", [0.into(), bottom.clone()]),
                holds(&zero, &zero),
                holds(&bottom, &right),
                count.is(GreaterOrEqual, 1),
                count.is(GreaterOrEqual, 2),
                over_cells(Fold::All, cell.is(NotEqual, &letter), &sizes),
            ];
            self.require(word, conditions);
            self.limit(word, [count]);

            let others: Vec<_> = alphabet.iter().copied().filter(|&it| it != code).collect();
            for letters in [vec![code], others].into_iter().filter(|it| !it.is_empty()) {
                let region = Stated::Letters(Property::Region, letters);
                self.add(word, [Demand::Properties(vec![region])]);
            }
        }
    }
}
