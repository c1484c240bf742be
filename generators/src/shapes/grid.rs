//! Shapes of grids. A shape says which cells are filled; the others hold the least value or the first letter.

use super::Parameter;
use crate::kit::Rng;
use strum::{EnumProperty, IntoStaticStr, VariantArray};

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumProperty, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum GridShape {
    Stacks,
    Checkered,
    Rows,
    Columns,
    Border,
    Diagonal,
    Snake,
    #[strum(props(parameter = "COUNT"))]
    Blobs,
    Single,
    Maze,
    Spiral,
    #[strum(props(parameter = "PERCENT"))]
    Field,
}

/// Whether each cell is filled, row by row.
pub(crate) fn mask(
    shape: GridShape,
    parameter: Parameter,
    height: usize,
    width: usize,
    rng: &mut Rng,
) -> Vec<bool> {
    let each = |filled: &dyn Fn(usize, usize) -> bool| {
        let cells = 0..height * width;
        cells.map(|it| filled(it / width, it % width)).collect()
    };
    let phase = rng.below(2);
    match shape {
        GridShape::Stacks => {
            let tops: Vec<_> = (0..width).map(|_| rng.range(0..=height)).collect();
            each(&|row, column| row >= tops[column])
        }
        GridShape::Checkered => each(&|row, column| (row + column) % 2 == phase),
        GridShape::Rows => each(&|row, _| row % 2 == phase),
        GridShape::Columns => each(&|_, column| column % 2 == phase),
        GridShape::Border => {
            each(&|row, column| row == 0 || column == 0 || row + 1 == height || column + 1 == width)
        }
        GridShape::Diagonal if phase == 0 => each(&|row, column| row == column),
        GridShape::Diagonal => each(&|row, column| row + column + 1 == width),
        // Walls with a gap at alternate ends, so that the empty cells form one long corridor.
        GridShape::Snake => {
            each(&|row, column| row % 2 == 1 && column != if row % 4 == 1 { width - 1 } else { 0 })
        }
        GridShape::Blobs => {
            let reach = 1 + (height + width) / 8;
            let blob = |_| (rng.below(height), rng.below(width), rng.below(reach));
            let blobs: Vec<_> = (0..parameter.count_or(6, 100)).map(blob).collect();
            each(&|row, column| {
                let covers = |&(y, x, radius): &_| row.abs_diff(y) + column.abs_diff(x) <= radius;
                blobs.iter().any(covers)
            })
        }
        GridShape::Single => {
            let cell = (rng.below(height), rng.below(width));
            each(&|row, column| (row, column) == cell)
        }
        GridShape::Maze => maze(height, width, rng),
        GridShape::Spiral => spiral(height, width),
        GridShape::Field => {
            let percent = parameter.0.unwrap_or(15).clamp(0, 100);
            field(percent as usize, height, width, rng)
        }
    }
}

/// A mask of that width with filled cells around it.
pub(crate) fn framed(mask: &[bool], width: usize) -> Vec<bool> {
    let mut filled = vec![true; width + 3];
    for row in mask.chunks(width) {
        filled.extend(row);
        filled.extend([true; 2]);
    }
    filled.resize(filled.len() + width + 1, true);
    filled
}

/// Exactly one way between any two empty cells, and the first and last cell are empty.
fn maze(height: usize, width: usize, rng: &mut Rng) -> Vec<bool> {
    let mut filled = vec![true; height * width];
    // A search in depth through the cells whose row and column are even.
    let mut trail = vec![(0, 0)];
    filled[0] = false;
    while let Some(&(row, column)) = trail.last() {
        let around: [(usize, usize); 4] = [
            (row + 2, column),
            (row, column + 2),
            (usize::wrapping_sub(row, 2), column),
            (row, usize::wrapping_sub(column, 2)),
        ];
        let is_new = |&(y, x): &(usize, usize)| y < height && x < width && filled[y * width + x];
        let choices = around.into_iter().filter(is_new).count();
        match around.into_iter().filter(is_new).nth(rng.below(choices)) {
            Some((y, x)) => {
                filled[y * width + x] = false;
                filled[row.midpoint(y) * width + column.midpoint(x)] = false;
                trail.push((y, x));
            }
            None => drop(trail.pop()),
        }
    }
    // A last row or column that the search cannot reach gets dead ends.
    if height.is_multiple_of(2) {
        for column in (0..width).step_by(2) {
            filled[(height - 1) * width + column] = false;
        }
    }
    if width.is_multiple_of(2) {
        for row in (0..height.saturating_sub(2)).step_by(2) {
            filled[row * width + width - 1] = false;
        }
    }
    filled[height * width - 1] = false;
    filled
}

/// One corridor that winds from the first cell to the middle.
fn spiral(height: usize, width: usize) -> Vec<bool> {
    let mut filled = vec![true; height * width];
    let cell = |row: isize, column: isize| {
        let inside = (0..height as isize).contains(&row) && (0..width as isize).contains(&column);
        inside.then(|| row as usize * width + column as usize)
    };
    let mut at = (0, 0);
    let mut heading = (0, 1);
    let mut turns = 0;
    filled[0] = false;
    while turns < 2 {
        let y = at.0 + heading.0;
        let x = at.1 + heading.1;
        let around = [(y + 1, x), (y - 1, x), (y, x + 1), (y, x - 1)];
        let is_empty = |&&(y, x): &&(isize, isize)| cell(y, x).is_some_and(|it| !filled[it]);
        let touched = around.iter().filter(is_empty).count();
        if let Some(next) = cell(y, x).filter(|&next| filled[next] && touched == 1) {
            filled[next] = false;
            at = (y, x);
            turns = 0;
        } else {
            heading = (heading.1, -heading.0);
            turns += 1;
        }
    }
    filled
}

/// Scattered obstacles, which leave a shortest way from the first cell to the last.
fn field(percent: usize, height: usize, width: usize, rng: &mut Rng) -> Vec<bool> {
    let mut filled: Vec<_> = (0..height * width).map(|_| rng.chance(percent)).collect();
    let mut steps = [vec![width; height - 1], vec![1; width - 1]].concat();
    rng.shuffle(&mut steps);
    let mut cell = 0;
    filled[cell] = false;
    for step in steps {
        cell += step;
        filled[cell] = false;
    }
    filled
}
