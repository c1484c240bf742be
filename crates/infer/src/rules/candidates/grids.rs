//! Rules on matrices and on maps of letters.

use super::{Place, Proposer};
use crate::guess::Kind;
use crate::measure::Id;
use crate::spell;
use crate::structure::Count;

/// A grid with more kinds of letter than this is text, and no map.
const FEW_LETTERS: usize = 12;

impl Proposer<'_> {
    /// A grid that may be square, and hold distances or edges.
    pub(super) fn matrix(&mut self, cell: Id, height: Count) {
        let (g, last) = (&self.names[cell], self.last(height));
        let zero = if self.is_integer(cell) { "0" } else { "'0'" };
        let cells = format!("row in 0..{last}, column in 0..{last}");
        let conditions = [
            format!("all(at in 0..{last}: {g}[at][at] == {zero})"),
            format!("all({cells}: {g}[row][column] == {g}[column][row])"),
        ];
        self.require(cell, conditions);
    }

    /// Rows of one word each.
    pub(super) fn map(&mut self, word: Id, height: Count) {
        self.matrix(word, height);
        let domain = &self.domains[word];
        let Kind::Word { alphabet, .. } = &domain.kind else {
            return;
        };
        if alphabet.len() > FEW_LETTERS {
            return;
        }
        let (s, bottom) = (self.names[word].clone(), self.last(height));
        let [width, _] = spell::ends(domain, self.names);
        for &code in alphabet {
            let letter = char::from(code);
            let is = |row: &str, column: &str| format!("{s}[{row}][{column}] == '{letter}'");
            let right = format!("{width}-1");
            let (top_row, bottom_row) = (is("0", "at"), is(&bottom, "at"));
            let (left_side, right_side) = (is("at", "0"), is("at", &right));
            let cells = format!("row in 0..{bottom}, column in 0..{right}");
            let count = format!("count({cells}: {})", is("row", "column"));
            let conditions = [
                format!("all(at in 0..{right}: {top_row} and {bottom_row})"),
                format!("all(at in 0..{bottom}: {left_side} and {right_side})"),
                is("0", "0"),
                is(&bottom, &right),
                format!("{count} >= 1"),
                format!("{count} >= 2"),
                format!("all({cells}: {s}[row][column] != '{letter}')"),
            ];
            self.require(word, conditions);
            self.limit(word, [count]);

            let others: Vec<_> = alphabet.iter().copied().filter(|&it| it != code).collect();
            let regions = [&[code][..], &others].map(spell::alphabet);
            let connected = regions.map(|letters| format!("connected {letters}"));
            self.add(Place::Property(word), connected, false);
        }
    }
}
