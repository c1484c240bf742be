//! Cases in which one rule of the game decides the answer.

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
#[path = "flaw.rs"]
mod flaw;
#[allow(
    dead_code,
    unreachable_pub,
    clippy::duplicate_mod,
    reason = "a whole program, used here as a library"
)]
#[path = "../solutions/reference.rs"]
mod reference;

use case::{Case, HEIGHT, WIDTH, select};
use flaw::{Arm, Cause, DOWN, Direction, Flaw, LEFT, RIGHT, UP};
use kit::{Args, Rng};

const TRIES: usize = 2000;

type Family = fn(&mut Rng) -> Vec<Case>;

/// The input file of one `family` of rules.
pub fn generate(words: &[String]) -> Result<String, String> {
    let args = Args::parse(words, &["family"])?;
    let families: [(&str, Family); 3] = [
        ("struck", struck),
        ("chained", chained),
        ("falling", falling),
    ];
    let mut rng = args.rng();
    let mut cases = args.choice("family", &families)?(&mut rng);
    rng.shuffle(&mut cases);
    Ok(case::print(&cases))
}

/// The reach of a brick under the marble, and what a blast passes on its way.
fn struck(rng: &mut Rng) -> Vec<Case> {
    let mut cases = reaches(rng, Cause::Marble, &[LEFT, RIGHT, DOWN]);
    let sideways = [LEFT, RIGHT]
        .into_iter()
        .flat_map(|way| [Flaw::StopsAtGap(way), Flaw::SkipsGaps(way)]);
    let any_way = [LEFT, RIGHT, DOWN, UP].into_iter().flat_map(|way| {
        [
            Flaw::StopsAtBroken(way),
            Flaw::StopsAtBomb(way),
            Flaw::Wraps(way),
        ]
    });
    for flaw in sideways.clone().chain(sideways).chain(any_way) {
        let draw = || Case::sized(rng, 1, 5..=WIDTH, 5..=HEIGHT).scattered(rng);
        cases.push(select(TRIES, draw, |case| flaw.shows_in(case)));
    }
    cases
}

/// The reach of a brick in a chain, and chains through the corners of the largest board.
fn chained(rng: &mut Rng) -> Vec<Case> {
    let mut cases = reaches(rng, Cause::Blast, &[LEFT, RIGHT, DOWN, UP]);
    for (column, level) in [
        (0, 0),
        (0, HEIGHT - 1),
        (WIDTH - 1, 0),
        (WIDTH - 1, HEIGHT - 1),
    ]
    .repeat(3)
    {
        let draw = || {
            let mut case = Case::empty(1, WIDTH, HEIGHT).scattered(rng);
            plant(&mut case, column, level, rng.range(7..=9) as u8);
            case
        };
        cases.push(select(TRIES, draw, |case| {
            Flaw::Dud(column, level).shows_in(case)
        }));
    }
    cases
}

/// For each value and direction, a case whose answer changes with a cell more of reach, and with a cell less.
fn reaches(rng: &mut Rng, cause: Cause, directions: &[Direction]) -> Vec<Case> {
    let arms = (1..=9).flat_map(|value| {
        directions.iter().map(move |&direction| Arm {
            cause,
            value,
            direction,
        })
    });
    let case_for = |arm: Arm| {
        let decides = |case: &Case| {
            (arm.value == 1 || Flaw::Short(arm).shows_in(case)) && Flaw::Long(arm).shows_in(case)
        };
        select(TRIES, || with_arm(rng, arm), decides)
    };
    arms.map(case_for).collect()
}

/// A board with a brick for `arm`, and bricks in the last cell that it reaches and in the first that it does not.
fn with_arm(rng: &mut Rng, arm: Arm) -> Case {
    let span = usize::from(arm.value);
    let mut case = Case::sized(rng, 1, span + 1..=WIDTH, span + 1..=HEIGHT).scattered(rng);
    let mut start = |step: isize, size: usize| match step {
        0 => rng.below(size),
        1 => rng.below(size - span),
        _ => span + rng.below(size - span),
    };
    let (column, level) = (
        start(arm.direction.0, case.width),
        start(arm.direction.1, case.height),
    );
    if arm.cause == Cause::Marble {
        case.cells[column][level..].fill(0);
    }
    for distance in [span, span - 1, 0] {
        let along = |from: usize, step: isize| from.wrapping_add_signed(step * distance as isize);
        let value = if distance == 0 { arm.value } else { 1 };
        plant(
            &mut case,
            along(column, arm.direction.0),
            along(level, arm.direction.1),
            value,
        );
    }
    case
}

/// Sets a cell, with ones under it wherever it would float.
fn plant(case: &mut Case, column: usize, level: usize, value: u8) {
    case.cells[column][..level]
        .iter_mut()
        .for_each(|below| *below = (*below).max(1));
    case.cells[column][level] = value;
}

/// Falls in every column, from every level, by every distance and through several gaps at once.
fn falling(rng: &mut Rng) -> Vec<Case> {
    let mut cases = Vec::new();
    for column in 0..WIDTH {
        let draw = || Case::sized(rng, 2, WIDTH..=WIDTH, 4..=HEIGHT).scattered(rng);
        cases.push(select(TRIES, draw, |case| {
            Flaw::ColumnHangs(column).shows_in(case)
        }));
    }
    for level in 1..HEIGHT {
        let draw = || Case::sized(rng, 2, 2..=6, level + 1..=level + 1).scattered(rng);
        cases.push(select(TRIES, draw, |case| {
            Flaw::LevelHangs(level).shows_in(case)
        }));
        cases.push(select(
            TRIES,
            || shaft(rng, level),
            |case| Flaw::FallsAtMost(level - 1).shows_in(case),
        ));
    }
    for gaps in [2, 2, 3, 3, 4, 4, 5, 6, 7, 7] {
        cases.push(select(
            TRIES,
            || comb(rng, gaps),
            |case| Flaw::ClosesAtMost(gaps - 1).shows_in(case),
        ));
    }
    cases
}

/// A bomb on `depth` ones, beside a column of twos that can take them all away.
fn shaft(rng: &mut Rng, depth: usize) -> Case {
    let mut case = Case::sized(rng, 2, 4..=7, 2..=3).scattered(rng);
    case.height = rng.range(case.height.max(depth + 1)..=HEIGHT);
    case.set_stack(0, depth, 2);
    case.set_stack(1, depth, 1);
    case.cells[1][depth] = rng.range(2..=5) as u8;
    if rng.chance(50) {
        case.mirrored()
    } else {
        case
    }
}

/// A column with a bomb on top, from which one chain can cut `gaps` separate bricks.
fn comb(rng: &mut Rng, gaps: usize) -> Case {
    let mut case = Case::sized(rng, 2, 5..=7, gaps..=gaps + 1).scattered(rng);
    let top = 2 * gaps - 1;
    case.height = rng.range(top + 1..=HEIGHT);
    case.set_stack(0, top, 1);
    case.cells[0][..top]
        .iter_mut()
        .step_by(2)
        .for_each(|tooth| *tooth = 3);
    case.set_stack(1, 0, 0);
    case.set_stack(2, top, 1);
    case.cells[2][top] = rng.range(2..=5) as u8;
    if rng.chance(50) {
        case.mirrored()
    } else {
        case
    }
}

fn main() -> std::process::ExitCode {
    kit::run(generate)
}
