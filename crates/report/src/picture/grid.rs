//! Grids and words as coloured cells.

use super::Detail;
use super::canvas::{Picture, WIDTH, between};
use crate::wording::counted;
use casewright_validators::Int;
use casewright_validators::format::{Expr, Variable};

/// The side of a cell in the units of the marks.
const CELL: usize = 10;
/// In pixels; enough to write in the cells of fifteen rows.
const MAX_HEIGHT: f64 = 150.0;
/// The style sheet has the classes `shade0` to `shade9`, and `hue0` to `hue7`.
const SHADES: usize = 10;
const HUES: usize = 8;
/// How much of a word, or of a list of words, is shown.
const WORD_COLUMNS: usize = 16;
const WORD_ROWS: usize = 10;

/// How the values of a variable are coloured.
enum Palette<'a> {
    Letters(&'a [u8]),
    Numbers { low: Int, high: Int },
}

impl<'a> Palette<'a> {
    /// A narrow range takes its colours from the format, so that they mean the same in every test.
    fn of(variable: &'a Variable, rows: &[Vec<Int>]) -> Option<Self> {
        let values = || rows.iter().flatten().copied();
        let (least, most) = (values().min()?, values().max()?);
        Some(
            match (
                variable.kind.alphabet(),
                &variable.low.expr,
                &variable.high.expr,
            ) {
                (Some(alphabet), ..) => Self::Letters(alphabet),
                (_, &Expr::Literal(low), &Expr::Literal(high)) if high - low <= 20 => {
                    Self::Numbers { low, high }
                }
                _ => Self::Numbers {
                    low: least,
                    high: most,
                },
            },
        )
    }

    /// The class of a block of cells: that of their mean, or of the commonest letter.
    fn class(&self, block: &mut [Int]) -> Option<String> {
        block.sort_unstable();
        let commonest = block.chunk_by(Int::eq).max_by_key(|run| run.len())?[0];
        let mean = block.iter().map(|&value| value as f64).sum::<f64>() / block.len() as f64;
        Some(match *self {
            Self::Letters(_) if commonest == Int::from(b'.') => "shade0".into(),
            Self::Letters(alphabet) => {
                format!(
                    "hue{}",
                    alphabet
                        .iter()
                        .position(|&letter| Int::from(letter) == commonest)?
                        % HUES
                )
            }
            Self::Numbers { low: 0, high: 1 } if block.len() == 1 && commonest == 1 => {
                "solid".into()
            }
            Self::Numbers { low: 0, high: 0 } => "shade0".into(),
            Self::Numbers { low, high } => {
                format!(
                    "shade{:.0}",
                    between(mean, low as f64, high as f64) * (SHADES - 1) as f64
                )
            }
        })
    }

    /// What is written in a cell. Where the colour says it all, nothing is.
    fn text(&self, variable: &Variable, value: Int) -> String {
        match self {
            Self::Letters(_) => char::from(value as u8).into(),
            Self::Numbers { low: 0, high } if value == 0 || *high == 1 => String::new(),
            Self::Numbers { .. } => variable.show(value),
        }
    }
}

/// Rows may differ in length. In a large grid, a cell of the picture stands for a block.
pub(super) fn grid(variable: &Variable, rows: &[Vec<Int>], detail: Detail) -> Option<Picture> {
    let (height, width) = (rows.len(), rows.iter().map(Vec::len).max()?);
    let block = (height.div_ceil(detail.steps), width.div_ceil(detail.steps));
    let blocks = if block == (1, 1) {
        String::new()
    } else {
        format!(" in blocks of {}×{}", block.0, block.1)
    };
    let values = || rows.iter().flatten().copied();
    let range = match Palette::of(variable, rows)? {
        Palette::Numbers { low, high } if high - low > 9 || block != (1, 1) => {
            format!(
                ", {} to {}",
                variable.show(values().min()?),
                variable.show(values().max()?)
            )
        }
        _ => String::new(),
    };
    cells(
        variable,
        rows,
        block,
        format!("{height}×{width}{blocks}{range}"),
    )
}

/// The start of a word, wrapped like text.
pub(super) fn word(variable: &Variable, letters: &[Int]) -> Option<Picture> {
    let rows: Vec<_> = letters
        .chunks(WORD_COLUMNS)
        .take(WORD_ROWS)
        .map(<[Int]>::to_vec)
        .collect();
    let shown = WORD_COLUMNS * WORD_ROWS;
    let part = if letters.len() > shown {
        format!("first {shown} of ")
    } else {
        String::new()
    };
    cells(
        variable,
        &rows,
        (1, 1),
        part + &counted(letters.len(), "letter"),
    )
}

/// The starts of the first words, one on each row.
pub(super) fn words(variable: &Variable, words: &[Vec<Int>]) -> Option<Picture> {
    let rows: Vec<_> = words
        .iter()
        .take(WORD_ROWS)
        .map(|word| word[..word.len().min(WORD_COLUMNS)].to_vec())
        .collect();
    let part = if words.len() > WORD_ROWS {
        format!("first {WORD_ROWS} of ")
    } else {
        String::new()
    };
    let longest = counted(words.iter().map(Vec::len).max()?, "letter");
    cells(
        variable,
        &rows,
        (1, 1),
        format!("{part}{}, up to {longest}", counted(words.len(), "word")),
    )
}

fn cells(
    variable: &Variable,
    rows: &[Vec<Int>],
    (tall, wide): (usize, usize),
    caption: String,
) -> Option<Picture> {
    let palette = Palette::of(variable, rows)?;
    let (height, width) = (
        rows.len().div_ceil(tall),
        rows.iter().map(Vec::len).max()?.div_ceil(wide),
    );
    let mut picture = Picture::new("grid", &variable.name, caption);
    (picture.width, picture.height) = ((CELL * width) as f64, (CELL * height) as f64);
    picture.scale = (WIDTH / picture.width)
        .min(MAX_HEIGHT / picture.height)
        .min(1.6);
    for (row, band) in rows.chunks(tall).enumerate() {
        let class = |column: usize| {
            let block = band
                .iter()
                .flat_map(|line| line.iter().skip(column * wide).take(wide));
            palette.class(&mut block.copied().collect::<Vec<_>>())
        };
        let (classes, mut x): (Vec<_>, _) = ((0..width).map(class).collect(), 0);
        for run in classes.chunk_by(Option::eq) {
            if let Some(class) = &run[0] {
                picture.marks.add(
                    class,
                    format_args!("M{x} {}h{}", CELL * row + CELL / 2, CELL * run.len()),
                );
            }
            x += CELL * run.len();
        }
    }
    if picture.scale >= 0.5 {
        (1..height).for_each(|row| {
            picture
                .marks
                .add("wall", format_args!("M0 {}h{}", CELL * row, CELL * width))
        });
        (1..width).for_each(|column| {
            picture.marks.add(
                "wall",
                format_args!("M{} 0v{}", CELL * column, CELL * height),
            )
        });
    }
    if picture.scale >= 0.85 && (tall, wide) == (1, 1) {
        inscribe(&mut picture, rows, |value| palette.text(variable, value));
    }
    Some(picture)
}

/// Writes the values into their cells, if all of them fit.
fn inscribe(picture: &mut Picture, rows: &[Vec<Int>], text: impl Fn(Int) -> String) {
    let middle = |index: usize| (CELL * index + CELL / 2) as f64;
    let longest = rows
        .iter()
        .flatten()
        .map(|&value| text(value).len())
        .max()
        .unwrap_or(0);
    for (row, values) in rows.iter().enumerate() {
        let texts = values
            .iter()
            .enumerate()
            .map(|(column, &value)| (middle(column), text(value)));
        if longest == 1 {
            let letters: Vec<_> = texts
                .filter_map(|(x, text)| Some((x, text.chars().next()?)))
                .collect();
            picture.letters(&letters, middle(row));
        } else if longest <= 3 && picture.scale >= 1.5 {
            let written = texts.filter(|(_, text)| !text.is_empty());
            written.for_each(|(x, text)| picture.label("cell small", (x, middle(row)), text));
        }
    }
}
