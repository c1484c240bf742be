//! One case of the input: drawing it, altering it and printing it.

use super::kit::Rng;
use super::reference::Board;
use std::ops::RangeInclusive;

pub(super) const MARBLES: usize = 4;
pub(super) const WIDTH: usize = 12;
pub(super) const HEIGHT: usize = 15;
pub(super) const CASES: usize = 50;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Case {
    pub(super) marbles: usize,
    pub(super) width: usize,
    pub(super) height: usize,
    /// By column, then by level, with level 0 on the floor.
    pub(super) cells: [[u8; HEIGHT]; WIDTH],
}

impl Case {
    pub(super) fn empty(marbles: usize, width: usize, height: usize) -> Self {
        Self {
            marbles,
            width,
            height,
            cells: [[0; HEIGHT]; WIDTH],
        }
    }

    /// An empty case with sides drawn from the ranges.
    pub(super) fn sized(
        rng: &mut Rng,
        marbles: usize,
        widths: RangeInclusive<usize>,
        heights: RangeInclusive<usize>,
    ) -> Self {
        Self::empty(marbles, rng.range(widths), rng.range(heights))
    }

    /// This size, filled with ones and with bombs (bricks above 1) too few for one chain to take everything.
    pub(super) fn scattered(mut self, rng: &mut Rng) -> Self {
        let strongest = *rng.pick(&[2, 3, 3, 4, 5, 9, 9]);
        let percent = rng.range(40..=130) / strongest;
        let lowest = *rng.pick(&[0, 0, self.height / 2, self.height - 2, self.height]);
        for column in 0..self.width {
            self.cells[column] = [0; HEIGHT];
            for level in 0..rng.range(lowest..=self.height) {
                self.cells[column][level] = if rng.chance(percent) {
                    rng.range(2..=strongest) as u8
                } else {
                    1
                };
            }
        }
        self
    }

    /// This case with one brick of `column` changed, inserted or taken out.
    pub(super) fn nudged(mut self, rng: &mut Rng, column: usize) -> Self {
        let stack = self.stack(column);
        let value = *rng.pick(&[
            1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 4, 4, 5, 6, 7, 8, 9,
        ]);
        // Few marbles reach the lower bricks, so favour the upper ones.
        let level = rng.below(stack).max(rng.below(stack));
        let above = &mut self.cells[column][level..self.height];
        match rng.below(4) {
            0 if stack < self.height => {
                above.rotate_right(1);
                above[0] = value;
            }
            1 => {
                above[0] = 0;
                above.rotate_left(1);
            }
            _ => above[0] = value,
        }
        self
    }

    /// Makes `column` a stack of `count` equal bricks.
    pub(super) fn set_stack(&mut self, column: usize, count: usize, value: u8) {
        self.cells[column] = std::array::from_fn(|level| if level < count { value } else { 0 });
    }

    pub(super) fn mirrored(mut self) -> Self {
        self.cells[..self.width].reverse();
        self
    }

    /// The level just above the top brick of `column`.
    pub(super) fn stack(&self, column: usize) -> usize {
        self.cells[column]
            .iter()
            .rposition(|&value| value != 0)
            .map_or(0, |level| level + 1)
    }

    pub(super) fn bricks(&self) -> usize {
        self.cells
            .as_flattened()
            .iter()
            .map(|&value| u8::from(value != 0))
            .sum::<u8>()
            .into()
    }

    pub(super) fn board(&self) -> Board {
        let mut board = Board::default();
        for (column, values) in self.cells[..self.width].iter().enumerate() {
            for (level, &value) in values[..self.height].iter().enumerate() {
                board.put(column, level, value);
            }
        }
        board
    }

    pub(super) fn answer(&self) -> usize {
        self.board().fewest(self.marbles)
    }
}

/// The first draw that is `wanted`. After `tries` draws the last will do, so that no seed fails.
pub(super) fn select(
    tries: usize,
    mut draw: impl FnMut() -> Case,
    wanted: impl Fn(&Case) -> bool,
) -> Case {
    (1..tries).map(|_| draw()).find(wanted).unwrap_or_else(draw)
}

/// The text of an input file.
pub(super) fn print(cases: &[Case]) -> String {
    let mut text = format!("{}\n", cases.len());
    for case in cases {
        text += &format!("{} {} {}\n", case.marbles, case.width, case.height);
        for level in (0..case.height).rev() {
            for column in 0..case.width {
                text.push(char::from(b'0' + case.cells[column][level]));
                text.push(if column + 1 == case.width { '\n' } else { ' ' });
            }
        }
    }
    text
}
