//! The game with one rule changed. A case tests a rule if changing the rule changes the answer.

use super::case::{Case, HEIGHT};

/// A step in columns and in levels.
pub(super) type Direction = (isize, isize);

pub(super) const LEFT: Direction = (-1, 0);
pub(super) const RIGHT: Direction = (1, 0);
pub(super) const DOWN: Direction = (0, -1);
pub(super) const UP: Direction = (0, 1);

/// What set a brick off.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cause {
    Marble,
    Blast,
}

/// One direction of the blast of one kind of brick.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Arm {
    pub(super) cause: Cause,
    pub(super) value: u8,
    pub(super) direction: Direction,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Flaw {
    Short(Arm),
    Long(Arm),
    /// A blast stops at a cell that was empty before the shot.
    StopsAtGap(Direction),
    /// A blast stops at a cell that its own chain has emptied.
    StopsAtBroken(Direction),
    /// A blast stops at the first bomb that it lights.
    StopsAtBomb(Direction),
    /// Empty cells do not count towards the reach.
    SkipsGaps(Direction),
    /// A blast comes back in on the opposite side.
    Wraps(Direction),
    /// A bomb in this column and level lights nothing.
    Dud(usize, usize),
    ColumnHangs(usize),
    LevelHangs(usize),
    FallsAtMost(usize),
    /// Only so many gaps of a column close.
    ClosesAtMost(usize),
}

impl Flaw {
    /// Whether a search of every plan, under the changed rule, gets the answer wrong.
    pub(super) fn shows_in(self, case: &Case) -> bool {
        self.fewest(case, case.marbles) != case.answer()
    }

    fn fewest(self, case: &Case, marbles: usize) -> usize {
        let after_shot = |column: usize| {
            let mut next = *case;
            if let Some(level) = case.stack(column).checked_sub(1) {
                self.explode(case, &mut next, column, level, Cause::Marble);
            }
            if marbles == 1 {
                return next.bricks();
            }
            (0..case.width).for_each(|column| self.settle(&mut next.cells[column], column));
            self.fewest(&next, marbles - 1)
        };
        (0..case.width).map(after_shot).min().unwrap_or(0)
    }

    fn explode(self, before: &Case, case: &mut Case, column: usize, level: usize, cause: Cause) {
        let value = std::mem::take(&mut case.cells[column][level]);
        if self == Self::Dud(column, level) {
            return;
        }
        for direction in [LEFT, RIGHT, DOWN, UP] {
            let arm = Arm {
                cause,
                value,
                direction,
            };
            let mut reach =
                value - 1 + u8::from(self == Self::Long(arm)) - u8::from(self == Self::Short(arm));
            let (mut column, mut level) = (column, level);
            while reach > 0 {
                let Some(cell) = self.step(case, column, level, direction) else {
                    break;
                };
                (column, level) = cell;
                let (gap, found) = (before.cells[column][level] == 0, case.cells[column][level]);
                reach -= u8::from(!(gap && self == Self::SkipsGaps(direction)));
                let stop = match found {
                    0 if gap => Some(Self::StopsAtGap(direction)),
                    0 => Some(Self::StopsAtBroken(direction)),
                    1 => None,
                    _ => Some(Self::StopsAtBomb(direction)),
                };
                if found != 0 {
                    self.explode(before, case, column, level, Cause::Blast);
                }
                if stop == Some(self) {
                    break;
                }
            }
        }
    }

    fn step(
        self,
        case: &Case,
        column: usize,
        level: usize,
        direction: Direction,
    ) -> Option<(usize, usize)> {
        if self == Self::Wraps(direction) {
            let wrap =
                |from: usize, by: isize, size: usize| (from + size).wrapping_add_signed(by) % size;
            return Some((
                wrap(column, direction.0, case.width),
                wrap(level, direction.1, case.height),
            ));
        }
        let (column, level) = (
            column.checked_add_signed(direction.0)?,
            level.checked_add_signed(direction.1)?,
        );
        (column < case.width && level < case.height).then_some((column, level))
    }

    fn settle(self, values: &mut [u8; HEIGHT], column: usize) {
        let (mut floor, mut gaps, mut after_gap) = (0, 0, false);
        for level in 0..HEIGHT {
            let value = std::mem::take(&mut values[level]);
            if value == 0 {
                after_gap = true;
                continue;
            }
            gaps += usize::from(std::mem::take(&mut after_gap));
            let landing = match self {
                Self::ColumnHangs(hanging) if hanging == column => level,
                Self::LevelHangs(hanging) if hanging == level => level,
                Self::FallsAtMost(most) => floor.max(level.saturating_sub(most)),
                Self::ClosesAtMost(most) if gaps > most => level,
                _ => floor,
            };
            values[landing] = value;
            floor = landing + 1;
        }
    }
}
