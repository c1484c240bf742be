//! Arrays, pairs of columns and counts as plots.

use super::Detail;
use super::canvas::{HEIGHT, Picture, WIDTH, between};
use crate::wording::counted;
use casewright_validators::Int;
use casewright_validators::format::Variable;
use std::cmp::Reverse;

/// The room above and below a plot, for labels.
const MARGIN: f64 = 12.0;
/// About the width of a label's character.
const CHARACTER: f64 = 5.6;

fn extremes(values: &[Int]) -> Option<(Int, Int)> {
    Some((*values.iter().min()?, *values.iter().max()?))
}

fn range_text(variable: &Variable, (least, most): (Int, Int)) -> String {
    if least == most {
        variable.show(least)
    } else {
        format!("{} to {}", variable.show(least), variable.show(most))
    }
}

pub(super) fn series(variable: &Variable, values: &[Int], detail: Detail) -> Option<Picture> {
    let caption = format!(
        "{}, {}",
        counted(values.len(), "value"),
        range_text(variable, extremes(values)?)
    );
    bars(
        Picture::new("plot", &variable.name, caption),
        values,
        detail,
        |value| variable.show(value),
    )
}

/// A bar for each value. Where there are too many, a band covers each stretch of them and a tick marks its mean.
pub(super) fn bars(
    mut picture: Picture,
    values: &[Int],
    detail: Detail,
    show: impl Fn(Int) -> String,
) -> Option<Picture> {
    let (least, most) = extremes(values)?;
    let (low, high) = (least.min(0) as f64, most.max(0) as f64);
    let y = |value: f64| HEIGHT - MARGIN - (HEIGHT - 2.0 * MARGIN) * between(value, low, high);
    let count = values.len().min(detail.steps);
    let pitch = (WIDTH / count as f64).min(28.0);
    let is_labelled = count == values.len()
        && values
            .iter()
            .all(|&value| show(value).len() as f64 * CHARACTER < pitch);
    picture.line("axis", (0.0, y(0.0)), (WIDTH, y(0.0)));
    for step in 0..count {
        let stretch = &values[step * values.len() / count..(step + 1) * values.len() / count];
        let (x, (least, most)) = (step as f64 * pitch, extremes(stretch)?);
        if count == values.len() {
            let (top, bottom) = (y(most.max(0) as f64), y(least.min(0) as f64));
            picture.rectangle(
                "bar",
                (x + 0.1 * pitch, top),
                (0.8 * pitch, (bottom - top).max(0.7)),
            );
            if is_labelled {
                picture.label(
                    "value",
                    (
                        x + pitch / 2.0,
                        if most < 0 { bottom + 6.0 } else { top - 6.0 },
                    ),
                    show(most),
                );
            }
        } else {
            let mean =
                stretch.iter().map(|&value| value as f64).sum::<f64>() / stretch.len() as f64;
            picture.rectangle(
                "band",
                (x, y(most as f64)),
                (pitch, y(least as f64) - y(most as f64)),
            );
            picture.rectangle("mean", (x, y(mean) - 0.8), (pitch, 1.6));
        }
    }
    Some(picture)
}

type Column<'a> = (&'a Variable, &'a [Int]);

/// Where the rows of two columns lie in a picture; of many rows, evenly spaced ones.
fn plane(
    name: &str,
    (across, xs): Column<'_>,
    (up, ys): Column<'_>,
    detail: Detail,
) -> Option<(Picture, Vec<(f64, f64)>)> {
    let (x_range, y_range) = (extremes(xs)?, extremes(ys)?);
    let count = xs.len().min(detail.points);
    let part = if count < xs.len() {
        format!("{count} of ")
    } else {
        String::new()
    };
    let caption = format!(
        "{part}{}; {} → {}, {} ↑ {}",
        counted(xs.len(), "row"),
        across.name,
        range_text(across, x_range),
        up.name,
        range_text(up, y_range)
    );
    let mut picture = Picture::new("plot", name, caption);
    picture.line("axis", (1.0, 0.0), (1.0, HEIGHT - 1.0));
    picture.line("axis", (1.0, HEIGHT - 1.0), (WIDTH, HEIGHT - 1.0));
    let share =
        |value: Int, (low, high): (Int, Int)| between(value as f64, low as f64, high as f64);
    let place = |step: usize| {
        let row = step * xs.len() / count;
        let (x, y) = (share(xs[row], x_range), share(ys[row], y_range));
        (6.0 + (WIDTH - 12.0) * x, HEIGHT - 6.0 - (HEIGHT - 12.0) * y)
    };
    Some((picture, (0..count).map(place).collect()))
}

/// The second column against the first.
pub(super) fn scatter(
    name: &str,
    xs: Column<'_>,
    ys: Column<'_>,
    detail: Detail,
) -> Option<Picture> {
    let (mut picture, points) = plane(name, xs, ys, detail)?;
    points
        .into_iter()
        .for_each(|point| picture.dot("point", point));
    Some(picture)
}

/// The outline through the rows, with its vertices marked while they are few.
pub(super) fn polygon(
    name: &str,
    xs: Column<'_>,
    ys: Column<'_>,
    detail: Detail,
) -> Option<Picture> {
    let (mut picture, points) = plane(name, xs, ys, detail)?;
    for (&point, &next) in points.iter().zip(points.iter().cycle().skip(1)) {
        picture.line("edge", point, next);
        if points.len() <= detail.steps {
            picture.dot("point", point);
        }
    }
    Some(picture)
}

/// The start of a word that is held as codes.
pub(super) fn spell(word: &[Int]) -> String {
    const SHOWN: usize = 16;
    let start = word.iter().take(SHOWN).map(|&code| char::from(code as u8));
    start.chain((word.len() > SHOWN).then_some('…')).collect()
}

/// How often the commonest words occur.
pub(super) fn commonest(name: &str, words: &[Vec<Int>]) -> Option<Picture> {
    const SHOWN: usize = 5;
    let mut sorted: Vec<_> = words.iter().collect();
    sorted.sort_unstable();
    let mut runs: Vec<_> = sorted.chunk_by(|a, b| a == b).collect();
    runs.sort_by_key(|run| Reverse(run.len()));
    let counts: Vec<_> = runs
        .iter()
        .take(SHOWN)
        .map(|run| (spell(run[0]), run.len()))
        .collect();
    let mut picture = tally(name, &counts)?;
    picture.caption = format!("{}, {} different", counted(words.len(), "word"), runs.len());
    Some(picture)
}

/// How many lines begin with each tag.
pub(super) fn tally(name: &str, counts: &[(String, usize)]) -> Option<Picture> {
    const PITCH: f64 = 24.0;
    let most = counts
        .iter()
        .map(|(_, count)| *count)
        .max()
        .filter(|&most| most > 0)?;
    let mut picture = Picture::new(
        "plot",
        name,
        counted(counts.iter().map(|(_, count)| count).sum(), "line"),
    );
    picture.height = PITCH * counts.len() as f64;
    for (row, (tag, count)) in counts.iter().enumerate() {
        let y = PITCH * row as f64;
        picture.label("start", (0.0, y + 7.0), tag.clone());
        picture.label("end", (WIDTH, y + 7.0), count.to_string());
        picture.rectangle("band", (0.0, y + 14.0), (WIDTH, 5.0));
        picture.rectangle(
            "bar",
            (0.0, y + 14.0),
            (WIDTH * *count as f64 / most as f64, 5.0),
        );
    }
    Some(picture)
}
