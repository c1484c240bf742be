//! Very long and very large chains. Some bricks survive, since an answer of 0 hides most mistakes.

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

use case::{Case, HEIGHT, MARBLES, WIDTH, select};
use kit::{Args, Rng};

/// An input file of fuses, floods, slabs and buried chains.
pub fn generate(words: &[String]) -> Result<String, String> {
    let rng = &mut Args::parse(words, &[])?.rng();
    let mut cases = Vec::new();
    for snake in [row_snake(), column_snake()] {
        cases.extend([snake, snake.mirrored()]);
    }
    cases.extend((0..6).map(|index| fuse(rng, 1 + index % 2)));
    for values in [2..=2, 2..=3, 2..=9, 9..=9] {
        for (marbles, lid) in [(1, 0), (2, 0), (2, 1), (3, 2)] {
            cases.push(flood(rng, marbles, lid, values.clone()));
        }
    }
    for value in 2..=9 {
        cases.push(slab(rng, value));
    }
    cases.push(flood(rng, MARBLES, MARBLES - 1, 2..=3));
    for (marbles, width) in [(2, WIDTH), (3, 7), (3, WIDTH), (MARBLES, 5), (MARBLES, 7)].repeat(2) {
        cases.push(buried(rng, marbles, width));
    }
    cases.extend([buried(rng, MARBLES, WIDTH), buried(rng, MARBLES, WIDTH)]);
    rng.shuffle(&mut cases);
    Ok(case::print(&cases))
}

/// The largest board, full, with twos where `is_fuse` says so of a column and a level, and ones elsewhere.
fn drawing(marbles: usize, is_fuse: impl Fn(usize, usize) -> bool) -> Case {
    let cells = std::array::from_fn(|column| {
        std::array::from_fn(|level| 1 + u8::from(is_fuse(column, level)))
    });
    Case {
        cells,
        ..Case::empty(marbles, WIDTH, HEIGHT)
    }
}

/// A fuse that starts in a top corner and runs to and fro along the rows.
fn row_snake() -> Case {
    drawing(1, |column, level| match level % 4 {
        _ if level == HEIGHT - 1 => column == 0,
        0 => column == WIDTH - 1,
        2 => column == 0,
        _ => true,
    })
}

/// A fuse that starts in a top corner and runs down and up the columns.
fn column_snake() -> Case {
    drawing(1, |column, level| match column % 4 {
        _ if level == HEIGHT - 1 => column == 0,
        1 => level == 0,
        3 => level == HEIGHT - 2,
        _ => true,
    })
}

/// The longest of many winding fuses that never touch themselves.
fn fuse(rng: &mut Rng, marbles: usize) -> Case {
    let neighbours = |(column, level): (usize, usize)| {
        [
            (column.wrapping_sub(1), level),
            (column + 1, level),
            (column, level.wrapping_sub(1)),
            (column, level + 1),
        ]
    };
    let mut path = vec![(rng.below(WIDTH), HEIGHT - 1)];
    let mut longest = path.clone();
    for _ in 0..1000 {
        let (end, body) = (path[path.len() - 1], &path[..path.len() - 1]);
        let free = |&cell: &(usize, usize)| {
            let touches =
                || body.contains(&cell) || neighbours(cell).iter().any(|near| body.contains(near));
            cell.0 < WIDTH && cell.1 < HEIGHT - 1 && !touches()
        };
        let onward: Vec<_> = neighbours(end).into_iter().filter(free).collect();
        if onward.is_empty() {
            if path.len() > longest.len() {
                longest.clone_from(&path);
            }
            path.truncate(path.len().saturating_sub(rng.range(1..=15)).max(1));
        } else {
            path.push(*rng.pick(&onward));
        }
    }
    drawing(marbles, |column, level| longest.contains(&(column, level)))
}

/// Bombs nearly everywhere under `lid` rows of ones, weakened until a few bricks are out of their reach.
fn flood(
    rng: &mut Rng,
    marbles: usize,
    lid: usize,
    values: std::ops::RangeInclusive<usize>,
) -> Case {
    let draw = || {
        let mut case = drawing(marbles, |_, _| false);
        for column in &mut case.cells {
            column[..HEIGHT - lid].fill_with(|| rng.range(values.clone()) as u8);
        }
        for _ in lid..marbles {
            let (column, level) = (rng.below(WIDTH), rng.below(HEIGHT));
            let row = (0..WIDTH).map(|other| (other, level));
            for (x, y) in row.chain((0..HEIGHT).map(|other| (column, other))) {
                let distance = x.abs_diff(column) + y.abs_diff(level);
                case.cells[x][y] = case.cells[x][y].min(distance.max(1) as u8);
            }
        }
        case
    };
    select(100, draw, |case| (1..=30).contains(&case.answer()))
}

/// Equal bombs on a bed of ones. Each bomb of the lowest row alone reaches some of them, so none may be lost from a
/// queue, however late it comes.
fn slab(rng: &mut Rng, value: u8) -> Case {
    let mut case = drawing(1, |_, _| false);
    for column in &mut case.cells {
        column[usize::from(value) - rng.below(2)..].fill(value);
    }
    case
}

/// A deep bed of bombs that only the last marble can light, after the others have each taken a single 1 off a tower.
/// Every other column pays more at once.
fn buried(rng: &mut Rng, marbles: usize, width: usize) -> Case {
    let tower = rng.below(width);
    let trigger = HEIGHT - marbles;
    let draw = || {
        let mut case = Case::empty(marbles, width, HEIGHT);
        for column in 0..width {
            let stack = trigger - rng.below(3);
            case.set_stack(column, stack, 1);
            case.cells[column][..4].fill_with(|| rng.range(2..=3) as u8);
            case.cells[column][stack - 1] = 2;
        }
        case.set_stack(tower, HEIGHT, 1);
        case.cells[tower][..trigger - 7].fill(2);
        case.cells[tower][trigger] = 9;
        case
    };
    let needs_the_tower = |case: &Case| {
        let (board, answer) = (case.board(), case.answer());
        (0..width).all(|column| column == tower || board.shoot(column).fewest(marbles - 1) > answer)
    };
    select(100, draw, needs_the_tower)
}

fn main() -> std::process::ExitCode {
    kit::run(generate)
}
