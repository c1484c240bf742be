//! Castle Defense by the letter of the statement: every placement, every turn, every enemy.

use std::io::Read;

/// The kills of archers in the columns `archers`. An enemy is a row and a column; the wall is row `wall`.
fn play(mut enemies: Vec<(usize, usize)>, wall: usize, range: usize, archers: [usize; 3]) -> usize {
    let mut kills = 0;
    while !enemies.is_empty() {
        let targets = archers.map(|archer| {
            let distance = |&(row, column): &(usize, usize)| wall - row + column.abs_diff(archer);
            let in_range = enemies
                .iter()
                .copied()
                .filter(|enemy| distance(enemy) <= range);
            in_range.min_by_key(|enemy| (distance(enemy), enemy.1))
        });
        let before = enemies.len();
        enemies.retain(|&enemy| !targets.contains(&Some(enemy)));
        kills += before - enemies.len();
        for (row, _) in &mut enemies {
            *row += 1;
        }
        enemies.retain(|&(row, _)| row < wall);
    }
    kills
}

/// The output for one valid input. O(N² · M⁴).
pub fn solve(input: &str) -> String {
    let numbers: Vec<usize> = input
        .split_whitespace()
        .filter_map(|word| word.parse().ok())
        .collect();
    let [height, width, range, ref cells @ ..] = numbers[..] else {
        return String::new();
    };
    let enemies: Vec<_> = (0..cells.len())
        .filter(|&at| cells[at] == 1)
        .map(|at| (at / width, at % width))
        .collect();
    let mut best = 0;
    for left in 0..width {
        for middle in left + 1..width {
            for right in middle + 1..width {
                best = best.max(play(enemies.clone(), height, range, [left, middle, right]));
            }
        }
    }
    format!("{best}\n")
}

fn main() -> std::io::Result<()> {
    let mut input = String::new();
    std::io::stdin().read_to_string(&mut input)?;
    print!("{}", solve(&input));
    Ok(())
}
