//! Brick Breaker by a search over bitboards. Two facts cut away most of the W^N plans.
//!
//! A 1 on top of a column holds nothing up and sets nothing off, so a shot at it can wait until just before a shot at
//! the bomb (a brick above 1) below it, or until the end. The search therefore only chooses which bomb to dig out and
//! light next, and each marble left over takes one brick.
//!
//! Empty cells stay empty, so a blast depends only on the columns where it breaks something. Two blasts that share no
//! such column commute, and one order of them is enough.

use std::fmt::Write as _;
use std::io::Read as _;

const WIDTH: usize = 12;
const HEIGHT: usize = 15;

/// A set of cells: bit `16 * column + level` of the three words, with level 0 on the floor.
type Cells = [u64; 3];

/// The cells that a brick reaches, by its cell and its value.
static CROSSES: [[Cells; 10]; 16 * WIDTH] = crosses();

const fn crosses() -> [[Cells; 10]; 16 * WIDTH] {
    let mut table = [[[0; 3]; 10]; 16 * WIDTH];
    let mut entry = 0;
    while entry < 10 * table.len() {
        let (cell, value) = (entry / 10, entry % 10);
        let (column, level) = (cell / 16, cell % 16);
        let mut other = 0;
        while other < HEIGHT {
            if other.abs_diff(level) < value {
                table[cell][value][column / 4] |= 1 << (column % 4 * 16 + other);
            }
            if other < WIDTH && other.abs_diff(column) < value {
                table[cell][value][other / 4] |= 1 << (other % 4 * 16 + level);
            }
            other += 1;
        }
        entry += 1;
    }
    table
}

fn count(cells: Cells) -> usize {
    cells.iter().map(|word| word.count_ones() as usize).sum()
}

/// The levels of `column` that are in the set.
fn levels(cells: &Cells, column: usize) -> u32 {
    u32::from((cells[column / 4] >> (column % 4 * 16)) as u16)
}

/// The columns that have a cell in the set, one bit each.
fn columns_of(cells: Cells) -> u32 {
    // The sum carries into the unused level 15 of every column that is not empty, and the product gathers those bits.
    let gather = |word: u64| {
        let flags = (word + 0x7fff_7fff_7fff_7fff) & 0x8000_8000_8000_8000;
        (flags.wrapping_mul(0x0000_2000_4000_8001) >> 60) as u32
    };
    gather(cells[0]) | gather(cells[1]) << 4 | gather(cells[2]) << 8
}

/// The positions of the set bits, lowest first.
fn bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let position = (word != 0).then_some(word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        position
    })
}

/// A settled board.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Board {
    /// Four bits a brick, the lowest brick first.
    values: [u64; WIDTH],
    bricks: Cells,
    bombs: Cells,
}

impl Board {
    /// Fills a cell that is still empty. The column must be below 12, the level below 15 and the value below 10.
    pub fn put(&mut self, column: usize, level: usize, value: u8) {
        let bit = column % 4 * 16 + level;
        self.values[column] |= u64::from(value) << (4 * level);
        self.bricks[column / 4] |= u64::from(value > 0) << bit;
        self.bombs[column / 4] |= u64::from(value > 1) << bit;
    }

    /// The number of bricks.
    pub fn count(&self) -> usize {
        count(self.bricks)
    }

    /// The values of `column`: four bits a brick, the lowest brick first.
    pub fn column(&self, column: usize) -> u64 {
        self.values[column]
    }

    /// The board after one marble has been dropped down `column`.
    pub fn shoot(&self, column: usize) -> Self {
        match self.height(column) {
            0 => *self,
            height => self.without(self.blast(column, height - 1)),
        }
    }

    /// The fewest bricks that can remain after `marbles` shots.
    pub fn fewest(&self, marbles: usize) -> usize {
        let mut best = self.count();
        self.search(best, marbles, &[Move::default(); WIDTH], 0, 0, &mut best);
        best
    }

    fn height(&self, column: usize) -> usize {
        levels(&self.bricks, column).trailing_ones() as usize
    }

    fn cross(&self, cell: usize) -> Cells {
        CROSSES[cell][(self.values[cell / 16] >> (cell % 16 * 4) & 15) as usize]
    }

    /// The bricks that the chain from one brick breaks.
    fn blast(&self, column: usize, level: usize) -> Cells {
        let mut hit = self.cross(16 * column + level);
        let mut unlit = self.bombs;
        unlit[column / 4] &= !(1 << (column % 4 * 16 + level));
        while (hit[0] & unlit[0]) | (hit[1] & unlit[1]) | (hit[2] & unlit[2]) != 0 {
            for word in 0..3 {
                let lit = hit[word] & unlit[word];
                unlit[word] ^= lit;
                for bit in bits(lit) {
                    let cross = self.cross(64 * word + bit);
                    hit = std::array::from_fn(|part| hit[part] | cross[part]);
                }
            }
        }
        std::array::from_fn(|word| hit[word] & self.bricks[word])
    }

    /// The board after the `broken` bricks have gone and the rest have fallen.
    fn without(&self, broken: Cells) -> Self {
        let mut next = *self;
        for column in bits(columns_of(broken).into()) {
            let (old_bricks, old_bombs) =
                (levels(&self.bricks, column), levels(&self.bombs, column));
            let (mut values, mut bricks, mut bombs) = (self.values[column], old_bricks, old_bombs);
            let mut gaps = levels(&broken, column);
            while gaps != 0 {
                let level = gaps.trailing_zeros();
                let length = (gaps >> level).trailing_ones();
                let (below, values_below) = ((1 << level) - 1, (1 << (4 * level)) - 1);
                values = values & values_below | values >> (4 * length) & !values_below;
                bombs = bombs & below | bombs >> length & !below;
                bricks >>= length;
                gaps = gaps >> length & !below;
            }
            next.values[column] = values;
            next.bricks[column / 4] ^= u64::from(bricks ^ old_bricks) << (column % 4 * 16);
            next.bombs[column / 4] ^= u64::from(bombs ^ old_bombs) << (column % 4 * 16);
        }
        next
    }

    /// The move that lights the highest bomb of `column`, if there are marbles enough to reach it.
    fn dig(&self, column: usize, marbles: usize) -> Option<Move> {
        let level = levels(&self.bombs, column).checked_ilog2()? as usize;
        let cost = self.height(column) - level;
        (cost <= marbles).then(|| {
            let mut broken = self.blast(column, level);
            broken[column / 4] |= ((1 << cost) - 1) << (column % 4 * 16 + level);
            Move {
                broken,
                columns: columns_of(broken),
                gain: count(broken),
                cost,
            }
        })
    }

    /// The most bricks that one marble breaks in any of `columns`.
    fn best_last_shot(&self, mut columns: u32) -> usize {
        let tops: Cells = std::array::from_fn(|word| self.bombs[word] & !(self.bricks[word] >> 1));
        columns &= columns_of(tops);
        let mut most = 0;
        while columns != 0 {
            let column = columns.trailing_zeros() as usize;
            let broken = self.blast(column, self.height(column) - 1);
            most = most.max(count(broken));
            // The chain from a bomb that this one lit is part of this one.
            columns &= !columns_of(std::array::from_fn(|word| broken[word] & tops[word]));
        }
        most
    }

    /// Lowers `best` by every plan for the `left` bricks of this board.
    ///
    /// The `earlier` moves of the `intact` columns still hold. Plans that start in a `covered` column were tried in
    /// another order.
    fn search(
        &self,
        left: usize,
        marbles: usize,
        earlier: &[Move; WIDTH],
        intact: u32,
        covered: u32,
        best: &mut usize,
    ) {
        *best = left.saturating_sub(marbles).min(*best);
        let mut moves = *earlier;
        let mut known = intact;
        for column in bits((columns_of(self.bombs) & !intact).into()) {
            if let Some(found) = self.dig(column, marbles) {
                if found.gain + marbles >= left + found.cost {
                    *best = 0;
                    return;
                }
                moves[column] = found;
                known |= 1 << column;
            }
        }
        let mut covered = covered;
        for column in bits((known & !covered).into()) {
            let chosen = &moves[column];
            if chosen.cost > marbles || *best == 0 {
                continue;
            }
            let (left, marbles) = (left - chosen.gain, marbles - chosen.cost);
            let repeats = |other: usize| {
                moves[other].broken == chosen.broken && moves[other].cost <= chosen.cost
            };
            if marbles == 0 {
                *best = left.min(*best);
            } else if !bits((covered & chosen.columns).into()).any(repeats) {
                let apart =
                    |other: usize| u32::from(moves[other].columns & chosen.columns == 0) << other;
                let intact = known & (0..WIDTH).map(apart).sum::<u32>();
                let next = self.without(chosen.broken);
                if marbles == 1 {
                    let ready = bits((intact & !covered).into()).map(|other| &moves[other]);
                    let gain = ready
                        .map(|other| if other.cost == 1 { other.gain } else { 0 })
                        .fold(1, usize::max);
                    *best = left
                        .saturating_sub(gain.max(next.best_last_shot(!intact)))
                        .min(*best);
                } else {
                    next.search(left, marbles, &moves, intact, covered & intact, best);
                }
            }
            covered |= 1 << column;
        }
    }
}

/// Shots down one column: at the ones above its highest bomb, then at the bomb.
#[derive(Clone, Copy, Default)]
struct Move {
    broken: Cells,
    /// The columns that lose a brick.
    columns: u32,
    /// Bricks broken.
    gain: usize,
    /// Marbles used.
    cost: usize,
}

/// The output for a whole valid input.
pub fn solve(input: &str) -> String {
    let mut bytes = input.bytes();
    let mut number = || {
        let digits = bytes
            .by_ref()
            .skip_while(|byte| !byte.is_ascii_digit())
            .take_while(u8::is_ascii_digit);
        digits.fold(0, |number, digit| 10 * number + usize::from(digit - b'0'))
    };
    let mut output = String::new();
    for case in 1..=number() {
        let (marbles, width, height) = (number(), number(), number());
        let mut board = Board::default();
        for level in (0..height).rev() {
            for column in 0..width {
                board.put(column, level, number() as u8);
            }
        }
        writeln!(output, "#{case} {}", board.fewest(marbles)).expect("a string takes any text");
    }
    output
}

fn main() {
    let mut input = String::new();
    std::io::stdin()
        .read_to_string(&mut input)
        .expect("the input is text");
    print!("{}", solve(&input));
}
