//! Cases that mislead a search which remembers too little about the boards that it has seen.

mod kit {
    include!(env!("CASEWRIGHT_KIT"));
}
#[allow(
    dead_code,
    clippy::duplicate_mod,
    reason = "every generator uses its own part of this file"
)]
#[path = "case.rs"]
mod case;
#[allow(
    dead_code,
    unreachable_pub,
    clippy::duplicate_mod,
    reason = "a whole program, used here as a library"
)]
#[path = "../solutions/reference.rs"]
mod reference;

use case::{CASES, Case, HEIGHT, MARBLES, WIDTH, select};
use kit::{Args, Rng};
use reference::Board;
use std::collections::HashSet;

type Summary = [u64; WIDTH + 1];

/// What a search remembers of a board that it reached with so many marbles left.
type Key = fn(&Board, usize) -> Summary;

/// An input file of cases against each weak key, then equal columns, then boards that come again almost unchanged.
pub fn generate(words: &[String]) -> Result<String, String> {
    let rng = &mut Args::parse(words, &[])?.rng();
    let keys: [Key; 4] = [count, heights, bombs, no_marbles];
    let mut cases = Vec::new();
    for key in keys {
        for _ in 0..3 {
            let case = select(
                5000,
                || ones_and_twos(rng),
                |case| fewest(case, key) != case.answer(),
            );
            // The mirror image misleads a search that goes from right to left.
            cases.extend([case, case.mirrored()]);
        }
    }
    for marbles in [3, 3, 3, MARBLES, MARBLES, MARBLES] {
        let case = twins(rng, marbles);
        cases.extend([case, case.mirrored()]);
    }
    let draw = || Case::sized(rng, MARBLES, 6..=7, 10..=HEIGHT).scattered(rng);
    let mut case = select(100, draw, |case| case.answer() > 10);
    for marbles in [3, 1, 2, 4, 3, 2] {
        case.marbles = marbles;
        cases.push(case);
    }
    while cases.len() < CASES {
        let draw = || {
            let column = rng.below(case.width);
            case.nudged(rng, column)
        };
        case = select(100, draw, |next| {
            next.bricks() == case.bricks() && next.answer() != case.answer()
        });
        cases.push(case);
    }
    Ok(case::print(&cases))
}

/// Many short chains, which leave boards that look alike more often than stronger bombs do.
fn ones_and_twos(rng: &mut Rng) -> Case {
    let mut case = Case::sized(rng, MARBLES, 4..=5, 6..=10);
    for column in &mut case.cells[..case.width] {
        column[..case.height - rng.below(3)].fill_with(|| 1 + u8::from(rng.chance(40)));
    }
    case
}

/// Two equal columns side by side, of which only the right one will do for the first shot.
fn twins(rng: &mut Rng, marbles: usize) -> Case {
    let right = rng.range(1..=3);
    let draw = || {
        let mut case = Case::sized(rng, marbles, 4..=6, 4..=10).scattered(rng);
        // A blast nearer the top would take the same bricks from either column.
        let stack = rng.range(3..=case.height);
        case.set_stack(right, stack, 1);
        case.cells[right][stack - 3] = 2;
        case.cells[right - 1] = case.cells[right];
        case
    };
    let needs_the_right = |case: &Case| {
        let (board, answer) = (case.board(), case.answer());
        (0..case.width)
            .all(|column| column == right || board.shoot(column).fewest(marbles - 1) > answer)
    };
    select(3000, draw, needs_the_right)
}

/// The answer of a depth-first search that skips a board if it has seen its key.
fn fewest(case: &Case, key: Key) -> usize {
    let (mut seen, mut best) = (HashSet::new(), usize::MAX);
    let mut stack = vec![(case.board(), case.marbles)];
    while let Some((board, marbles)) = stack.pop() {
        if !seen.insert(key(&board, marbles)) {
            continue;
        }
        if marbles == 1 {
            best = best.min(board.fewest(1));
        } else {
            stack.extend(
                (0..case.width)
                    .rev()
                    .map(|column| (board.shoot(column), marbles - 1)),
            );
        }
    }
    best
}

/// A `summary` of each column, followed by the marbles.
fn by_column(board: &Board, marbles: usize, summary: fn(u64) -> u64) -> Summary {
    std::array::from_fn(|column| {
        if column < WIDTH {
            summary(board.column(column))
        } else {
            marbles as u64
        }
    })
}

fn count(board: &Board, marbles: usize) -> Summary {
    [(MARBLES * board.count() + marbles) as u64; WIDTH + 1]
}

fn heights(board: &Board, marbles: usize) -> Summary {
    by_column(board, marbles, |column| {
        u64::from(column.leading_zeros() / 4)
    })
}

/// Where the bombs are, but not how many ones lie on them.
fn bombs(board: &Board, marbles: usize) -> Summary {
    by_column(board, marbles, |column| column & 0xeeee_eeee_eeee_eeee)
}

/// The whole board, whatever it took to get there.
fn no_marbles(board: &Board, _: usize) -> Summary {
    by_column(board, 0, |column| column)
}

fn main() -> std::process::ExitCode {
    kit::run(generate)
}
