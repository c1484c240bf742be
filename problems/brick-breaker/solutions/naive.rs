//! Brick Breaker by the letter of the statement: every plan is played out on a plain grid.

use std::io::Read as _;

/// Rows of values, top row first.
type Grid = Vec<Vec<usize>>;

fn explode(grid: &mut Grid, row: usize, column: usize) {
    let value = std::mem::take(&mut grid[row][column]);
    for distance in 1..value {
        let (up, left) = (row.wrapping_sub(distance), column.wrapping_sub(distance));
        for (row, column) in [
            (up, column),
            (row + distance, column),
            (row, left),
            (row, column + distance),
        ] {
            if row < grid.len() && column < grid[row].len() {
                explode(grid, row, column);
            }
        }
    }
}

fn settle(grid: &mut Grid) {
    for column in 0..grid[0].len() {
        let mut floor = grid.len();
        for row in (0..grid.len()).rev() {
            if grid[row][column] != 0 {
                floor -= 1;
                grid[floor][column] = std::mem::take(&mut grid[row][column]);
            }
        }
    }
}

fn fewest(grid: &Grid, marbles: usize) -> usize {
    if marbles == 0 {
        return grid.iter().flatten().filter(|&&value| value != 0).count();
    }
    let after_shot = |column: usize| {
        let mut next = grid.clone();
        if let Some(row) = next.iter().position(|row| row[column] != 0) {
            explode(&mut next, row, column);
            settle(&mut next);
        }
        fewest(&next, marbles - 1)
    };
    (0..grid[0].len())
        .map(after_shot)
        .min()
        .expect("a board has columns")
}

/// The output for a whole valid input.
pub fn solve(input: &str) -> String {
    let mut words = input.split_ascii_whitespace();
    let mut number = || {
        words
            .next()
            .and_then(|word| word.parse::<usize>().ok())
            .expect("the input is valid")
    };
    let mut output = String::new();
    for case in 1..=number() {
        let (marbles, width, height) = (number(), number(), number());
        let grid: Grid = (0..height)
            .map(|_| (0..width).map(|_| number()).collect())
            .collect();
        output += &format!("#{case} {}\n", fewest(&grid, marbles));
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
