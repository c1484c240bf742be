//! The game under its true rules, and under rules with one thing altered.

use super::board::{Board, MAX_RANGE, MAX_SIDE};

/// The archers' columns, from left to right.
pub(super) type Placement = [usize; 3];

/// The most that an archer sees to either side, with a range that is one too long.
const SIGHT: usize = MAX_RANGE;
const WINDOW: usize = 2 * SIGHT + 1;

/// A part of the edge of an archer's range.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Edge {
    All,
    /// The one cell straight ahead.
    Up,
    /// The one cell furthest to the left.
    Left,
    /// The one cell furthest to the right.
    Right,
}

impl Edge {
    fn holds(self, level: usize, offset: usize) -> bool {
        match self {
            Self::All => true,
            Self::Up => offset == SIGHT,
            Self::Left => level == 0 && offset <= SIGHT,
            Self::Right => level == 0 && offset >= SIGHT,
        }
    }
}

/// Which of several equally near enemies is taken instead of the leftmost.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Tie {
    Rightmost,
    Lowest,
    Highest,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Change {
    None,
    /// The range is one short there.
    Short(Edge),
    /// The range is one long there.
    Long(Edge),
    /// Ties go the wrong way, but only at distance D: nearer ones are common enough on any board.
    Tie(Tie),
    /// The second of these archers never takes the first one's target.
    Unshared(usize, usize),
}

/// Tables over an archer's window: levels ahead of the wall, and offsets at which `SIGHT` is the archer's column.
pub(super) struct Rules {
    change: Change,
    in_range: [u32; SIGHT + 1],
    /// Distance times 256, plus a tie-break. The lowest rank is shot.
    rank: [[u16; WINDOW]; SIGHT + 1],
}

impl Rules {
    pub(super) fn new(range: usize, change: Change) -> Self {
        let mut rules = Self {
            change,
            in_range: [0; SIGHT + 1],
            rank: [[0; WINDOW]; SIGHT + 1],
        };
        for level in 0..=SIGHT {
            for offset in 0..WINDOW {
                let distance = level + 1 + offset.abs_diff(SIGHT);
                let reach = match change {
                    Change::Short(edge) if edge.holds(level, offset) => range - 1,
                    Change::Long(edge) if edge.holds(level, offset) => range + 1,
                    _ => range,
                };
                let tie_break = match change {
                    Change::Tie(Tie::Rightmost) if distance == range => WINDOW - offset,
                    Change::Tie(Tie::Lowest) if distance == range => level * WINDOW + offset,
                    Change::Tie(Tie::Highest) if distance == range => {
                        (SIGHT - level) * WINDOW + offset
                    }
                    _ => offset,
                };
                rules.in_range[level] |= u32::from(distance <= reach) << offset;
                rules.rank[level][offset] = (distance << 8 | tie_break) as u16;
            }
        }
        rules
    }

    /// The level and the column bit of the enemy that `archer` shoots; the bit is 0 if there is none.
    fn aim(&self, rows: &[u16], archer: usize) -> (usize, u16) {
        let (mut best, mut target) = (u16::MAX, (0, 0));
        for (level, (&row, in_range)) in rows.iter().zip(self.in_range).enumerate() {
            if in_range == 0 || level >= usize::from(best >> 8) {
                break;
            }
            let seen = u32::from(row) << SIGHT >> archer & in_range;
            if seen == 0 {
                continue;
            }
            // Only the nearest enemy on each side of the archer can be the best of its row.
            let (left, right) = (seen & ((1 << SIGHT) - 1), seen >> SIGHT << SIGHT);
            for offset in [
                left.checked_ilog2(),
                (right != 0).then(|| right.trailing_zeros()),
            ]
            .into_iter()
            .flatten()
            {
                let rank = self.rank[level][offset as usize];
                if rank < best {
                    (best, target) = (rank, (level, (1_u64 << offset << archer >> SIGHT) as u16));
                }
            }
        }
        target
    }

    /// The kills of one placement.
    pub(super) fn play(&self, board: &Board, placement: Placement) -> usize {
        let mut rows: [u16; MAX_SIDE] = board.rows;
        let mut kills = 0;
        for turn in 0..board.height {
            let rows = &mut rows[turn..board.height];
            let mut targets = placement.map(|archer| self.aim(rows, archer));
            if let Change::Unshared(first, second) = self.change {
                let (level, bit) = targets[first];
                rows[level] ^= bit;
                targets[second] = self.aim(rows, placement[second]);
                rows[level] ^= bit;
            }
            for (level, bit) in targets {
                kills += usize::from(rows[level] & bit != 0);
                rows[level] &= !bit;
            }
        }
        kills
    }
}
