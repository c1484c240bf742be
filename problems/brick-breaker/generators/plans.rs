//! Cases in which exactly one plan, a sequence of columns, reaches the answer.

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

/// The most boards that the search for orders looks at.
const STEPS: usize = 100_000;

type Family = fn(&mut Rng, usize) -> Vec<Case>;

/// The input file of one `part` of a `family` of plans. The two parts together cover the family.
pub fn generate(words: &[String]) -> Result<String, String> {
    let args = Args::parse(words, &["family", "part"])?;
    let families: [(&str, Family); 3] = [
        ("orders", orders),
        ("columns", columns),
        ("endings", endings),
    ];
    let mut rng = args.rng();
    let mut cases = args.choice("family", &families)?(&mut rng, args.number("part", 1..=2, 1)? - 1);
    rng.shuffle(&mut cases);
    Ok(case::print(&cases))
}

/// The ways in which three or four shots can lie left of, right of or on one another, one of each mirrored pair.
fn orders(rng: &mut Rng, part: usize) -> Vec<Case> {
    let mut cases = [all_orders(rng, 3, 7), all_orders(rng, MARBLES, 38)].concat();
    if part == 1 {
        cases.iter_mut().for_each(|case| *case = case.mirrored());
    }
    cases
}

/// A case for each of the `count` orders. Rare orders are a nudge away from others far more often than they are drawn.
fn all_orders(rng: &mut Rng, marbles: usize, count: usize) -> Vec<Case> {
    let mut found: Vec<(Vec<usize>, Case)> = Vec::new();
    for step in 0..STEPS {
        let case = if found.is_empty() || step < 500 {
            Case::sized(rng, marbles, 4..=5, 10..=HEIGHT).scattered(rng)
        } else {
            let (_, parent) = rng.pick(&found);
            let column = rng.below(parent.width);
            let mut child = parent.nudged(rng, column);
            if rng.chance(20) {
                child.cells.swap(column, rng.below(child.width));
            }
            child
        };
        let Some(plan) = only_plan(&case) else {
            continue;
        };
        let (order, mirror_order) = (ranks(&plan, usize::lt), ranks(&plan, usize::gt));
        let entry = if order <= mirror_order {
            (order, case)
        } else {
            (mirror_order, case.mirrored())
        };
        match found.iter_mut().find(|(order, _)| *order == entry.0) {
            Some(known) => *known = entry,
            None => found.push(entry),
        }
        if found.len() == count {
            break;
        }
    }
    found.into_iter().map(|(_, case)| case).collect()
}

/// For each shot, the number of shots whose column comes `before` its own.
fn ranks(plan: &[usize], before: fn(&usize, &usize) -> bool) -> Vec<usize> {
    plan.iter()
        .map(|column| plan.iter().filter(|other| before(other, column)).count())
        .collect()
}

/// On the widest board, every column for every shot; the first and the last plan in order; and long jumps.
fn columns(rng: &mut Rng, part: usize) -> Vec<Case> {
    let mut cases = Vec::new();
    for marbles in 1..=MARBLES {
        cases.push(one_column(rng, marbles, part * (WIDTH - 1)));
        let mut pool = Vec::new();
        for _ in 0..100 * marbles * marbles {
            let case = Case::sized(rng, marbles, WIDTH..=WIDTH, 6..=HEIGHT).scattered(rng);
            if let Some(plan) = only_plan(&case) {
                pool.push((
                    case.mirrored(),
                    plan.iter().map(|column| WIDTH - 1 - column).collect(),
                ));
                pool.push((case, plan));
            }
        }
        // These cases are slow to brute-force, so each should cover as many pairs of shot and column as it can.
        let half = part * WIDTH / 2..(part + 1) * WIDTH / 2;
        let mut missing: Vec<_> = half
            .flat_map(|column| (0..marbles).map(move |shot| (shot, column)))
            .collect();
        loop {
            let covered = |plan: &[usize]| {
                missing
                    .iter()
                    .filter(|&&(shot, column)| plan[shot] == column)
                    .count()
            };
            let useful = pool.iter().filter(|(_, plan)| covered(plan) > 0);
            let Some((case, plan)) = useful.max_by_key(|(_, plan)| covered(plan)) else {
                break;
            };
            missing.retain(|&(shot, column)| plan[shot] != column);
            cases.push(*case);
        }
        if marbles > 1 {
            let shortest_jump =
                |plan: &[usize]| plan.windows(2).map(|pair| pair[0].abs_diff(pair[1])).min();
            cases.extend(
                pool.iter()
                    .max_by_key(|(_, plan)| shortest_jump(plan))
                    .map(|&(case, _)| case),
            );
        }
    }
    cases.truncate(CASES);
    cases
}

/// A case in which every marble must go down `column`.
fn one_column(rng: &mut Rng, marbles: usize, column: usize) -> Case {
    let draw = || {
        let mut case = Case::sized(rng, marbles, WIDTH..=WIDTH, 6..=9).scattered(rng);
        case.set_stack(column, case.height, 1);
        case.cells[column][case.height - marbles] = 9;
        case
    };
    select(3000, draw, |case| {
        only_plan(case) == Some(vec![column; marbles])
    })
}

/// Part 1 leaves no brick, at times with marbles to spare; part 2 leaves one or two.
fn endings(rng: &mut Rng, part: usize) -> Vec<Case> {
    let case_for = |index: usize| {
        let shots = 1 + index % MARBLES;
        let answer = part * rng.range(1..=2);
        let draw = || Case::sized(rng, shots, 2..=7, 3..=10).scattered(rng);
        let mut case = select(3000, draw, |case| {
            case.answer() == answer && only_plan(case).is_some()
        });
        if answer == 0 && rng.chance(40) {
            case.marbles = rng.range(shots..=MARBLES);
        }
        case
    };
    (0..CASES).map(case_for).collect()
}

/// The plan that reaches the answer, if no other does.
fn only_plan(case: &Case) -> Option<Vec<usize>> {
    let mut board = case.board();
    let answer = board.fewest(case.marbles);
    let next_shot = |later: usize| {
        let mut best =
            (0..case.width).filter(|&column| board.shoot(column).fewest(later) == answer);
        let column = best.next().filter(|_| best.next().is_none())?;
        board = board.shoot(column);
        Some(column)
    };
    (0..case.marbles).rev().map(next_shot).collect()
}

fn main() -> std::process::ExitCode {
    kit::run(generate)
}
