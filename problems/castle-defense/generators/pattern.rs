//! Regular formations, which random boards never form: they bring ties, idle turns and crowds in bulk.

mod kit {
    include!(env!("CASEWRIGHT_KIT"));
}
#[path = "board.rs"]
mod board;

use board::Board;
use kit::Args;

/// Whether the formation covers a level and a column of the board.
type Shape = fn(&Board, usize, usize) -> bool;

const SHAPES: [(&str, Shape); 8] = [
    ("checkers", |_, level, column| (level + column) % 2 == 0),
    ("top-row", |board, level, _| level + 1 == board.height),
    ("top-third", |board, level, _| 3 * level >= 2 * board.height),
    ("end-rows", |board, level, _| {
        level == 0 || level + 1 == board.height
    }),
    ("sides", |board, _, column| {
        column == 0 || column + 1 == board.width
    }),
    ("cross", |board, level, column| {
        level == column || level + column + 1 == board.width
    }),
    ("top-right", |board, level, column| {
        level + 1 == board.height && column + 1 == board.width
    }),
    ("bottom-left", |_, level, column| level == 0 && column == 0),
];

/// One input: the cells of `shape`, each holding an enemy `density` times in a hundred.
pub fn generate(words: &[String]) -> Result<String, String> {
    let args = Args::parse(words, &["N", "M", "D", "shape", "density"])?;
    let mut rng = args.rng();
    let shape = args.choice("shape", &SHAPES)?;
    let density = args.number("density", 0..=100, 100)?;
    let empty = Board::empty(&args, &mut rng)?;
    let mut board = empty;
    board.fill(|level, column| shape(&empty, level, column) && rng.chance(density));
    Ok(board.to_input())
}

fn main() -> std::process::ExitCode {
    kit::run(generate)
}
