//! Castle Defense, playing 128 placements at once: one in each bit of a word.
//!
//! All enemies advance together, so an archer's order of preference among them never changes and is listed once.
//! Placements are tried in order of an upper bound on their kills, and skipped when it cannot beat the best so far.

use std::io::Read;

const MAX_SIDE: usize = 15;
/// Enough bits to count three kills in each of fifteen turns.
const COUNTER_BITS: usize = 6;

/// One bit for each placement of a batch.
type Lanes = u128;

struct Board {
    height: usize,
    width: usize,
    range: usize,
    /// A bit for each enemy, the row next to the wall first.
    rows: [u16; MAX_SIDE],
}

impl Board {
    fn parse(input: &str) -> Self {
        let mut unread = input.trim_start();
        let [height, width, range] = [(); 3].map(|()| {
            let (number, rest) = unread
                .split_once(char::is_whitespace)
                .unwrap_or((unread, ""));
            unread = rest.trim_start();
            number.parse().unwrap_or(0)
        });
        let mut cells = unread.bytes().filter(u8::is_ascii_digit);
        let mut rows = [0; MAX_SIDE];
        for row in rows.iter_mut().take(height).rev() {
            for (column, cell) in cells.by_ref().take(width).enumerate() {
                *row |= u16::from(cell & 1) << column;
            }
        }
        Self {
            height,
            width,
            range,
            rows,
        }
    }

    /// For each column, the number of turns in which an archer there has a target if nobody is ever killed.
    fn busy_turns(&self) -> [usize; MAX_SIDE] {
        let mut turns = [0; MAX_SIDE];
        for turn in 0..self.height {
            // From the wall outwards, so that nearer rows are widened more often.
            let widen = |columns: u16, level| {
                columns | columns << 1 | columns >> 1 | self.rows.get(level).copied().unwrap_or(0)
            };
            let threatened = (turn..turn + self.range).fold(0, widen);
            for (column, count) in turns.iter_mut().enumerate() {
                *count += usize::from(threatened >> column & 1);
            }
        }
        turns
    }

    /// The enemies as an archer in column `archer` prefers them: nearest first, then leftmost.
    fn targets(&self, archer: usize) -> Vec<Target> {
        // Bit `column` of entry `steps` is the one cell of that column which is `steps` from the cell before the archer.
        let mut rings = [0_u16; 2 * MAX_SIDE];
        for column in 0..self.width {
            for (ring, row) in rings[column.abs_diff(archer)..].iter_mut().zip(self.rows) {
                *ring |= row & 1 << column;
            }
        }
        let mut targets = Vec::with_capacity(self.height * self.width);
        for (steps, mut ring) in (0..).zip(rings) {
            while ring != 0 {
                let column = ring.trailing_zeros() as u8;
                let level = steps - column.abs_diff(archer as u8);
                targets.push(Target {
                    cell: level << 4 | column,
                    steps,
                });
                ring &= ring - 1;
            }
        }
        targets
    }
}

#[derive(Clone, Copy)]
struct Target {
    /// Sixteen times the row, counted from the wall, plus the column.
    cell: u8,
    /// The distance from the archer in the first turn, less one.
    steps: u8,
}

/// The placements that wait to be played together.
#[derive(Default)]
struct Batch {
    /// For each column, the placements that have an archer there.
    manned: [Lanes; MAX_SIDE],
    size: u32,
}

impl Batch {
    fn push(&mut self, placement: [usize; 3]) {
        for column in placement {
            self.manned[column] |= 1 << self.size;
        }
        self.size += 1;
    }

    /// The most kills of any placement in the batch.
    fn play(&self, board: &Board, targets: &[Vec<Target>]) -> usize {
        let mut dead: [Lanes; 256] = [0; 256];
        let mut kills: [Lanes; COUNTER_BITS] = [0; COUNTER_BITS];
        let mut ahead: [&[Target]; MAX_SIDE] =
            std::array::from_fn(|column| targets.get(column).map_or(&[][..], |t| t));
        let mut hits = Vec::with_capacity(256);
        for turn in 0..board.height {
            for (targets, mut aiming) in ahead
                .iter_mut()
                .zip(self.manned)
                .filter(|&(_, lanes)| lanes != 0)
            {
                let survivors = |target: &Target| {
                    let on_board = usize::from(target.cell >> 4) >= turn;
                    all_if(on_board) & !dead[usize::from(target.cell)]
                };
                let gone = targets
                    .iter()
                    .take_while(|target| survivors(target) & aiming == 0)
                    .count();
                *targets = &targets[gone..];
                for target in *targets {
                    if aiming == 0 || usize::from(target.steps) >= turn + board.range {
                        break;
                    }
                    let hit = aiming & survivors(target);
                    aiming ^= hit;
                    hits.push((target.cell, hit));
                }
            }
            // A placement gains at most three kills in a turn, so two bits hold them until the turn ends.
            let (mut ones, mut twos) = (0, 0);
            for (cell, hit) in hits.drain(..) {
                let killed = hit & !dead[usize::from(cell)];
                dead[usize::from(cell)] |= killed;
                twos |= ones & killed;
                ones ^= killed;
            }
            add(&mut kills, ones);
            add(&mut kills[1..], twos);
        }
        largest(&kills)
    }
}

/// Every lane if `condition` holds, else none.
fn all_if(condition: bool) -> Lanes {
    Lanes::from(condition).wrapping_neg()
}

/// Adds one in the lanes of `carry` to a counter kept as one word for each binary digit, lowest first.
fn add(counter: &mut [Lanes], mut carry: Lanes) {
    for digit in counter {
        (*digit, carry) = (*digit ^ carry, *digit & carry);
    }
}

/// The largest value in any lane of such a counter.
fn largest(counter: &[Lanes]) -> usize {
    let (mut leaders, mut value) = (Lanes::MAX, 0);
    for (place, digit) in counter.iter().enumerate().rev() {
        if leaders & digit != 0 {
            leaders &= digit;
            value |= 1 << place;
        }
    }
    value
}

fn most_kills(board: &Board) -> usize {
    let enemies: usize = board.rows.iter().map(|row| row.count_ones() as usize).sum();
    let busy = board.busy_turns();
    let mut columns: Vec<usize> = (0..board.width).collect();
    // Among equally busy columns, distant ones come first: they share fewer targets, so they meet the bound sooner.
    columns.sort_unstable_by_key(|&column| (std::cmp::Reverse(busy[column]), column % 4, column));

    let mut targets = vec![Vec::new(); board.width];
    let mut batch = Batch::default();
    let mut best = 0;
    for (index, &third) in columns.iter().enumerate() {
        for (position, &second) in columns[..index].iter().enumerate() {
            for &first in &columns[..position] {
                if enemies.min(busy[first] + busy[second] + busy[third]) <= best {
                    break;
                }
                for column in [first, second, third] {
                    if targets[column].is_empty() {
                        targets[column] = board.targets(column);
                    }
                }
                batch.push([first, second, third]);
                // The first placement is played alone, since its score often prunes all the others.
                if batch.size == Lanes::BITS || best == 0 {
                    best = best.max(std::mem::take(&mut batch).play(board, &targets));
                }
            }
        }
    }
    best.max(batch.play(board, &targets))
}

/// The output for one valid input. O(M³ / 128 · N² · M²) at worst, and far less once placements are pruned.
pub fn solve(input: &str) -> String {
    format!("{}\n", most_kills(&Board::parse(input)))
}

fn main() -> std::io::Result<()> {
    let mut input = String::new();
    std::io::stdin().read_to_string(&mut input)?;
    print!("{}", solve(&input));
    Ok(())
}
