//! Shapes of grids. A shape says which cells are filled; the others hold the least value or the first letter.

use crate::kit::Rng;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GridShape {
    Stacks,
    Checkered,
    Rows,
    Columns,
    Border,
    Diagonal,
    Snake,
    Blobs,
    Single,
}

/// Whether each cell is filled, row by row.
pub(crate) fn mask(shape: GridShape, height: usize, width: usize, rng: &mut Rng) -> Vec<bool> {
    let each = |filled: &dyn Fn(usize, usize) -> bool| {
        (0..height * width)
            .map(|cell| filled(cell / width, cell % width))
            .collect()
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
        GridShape::Diagonal => each(&|row, column| {
            row == if phase == 0 {
                column
            } else {
                width - 1 - column
            }
        }),
        // Walls with a gap at alternate ends, so that the empty cells form one long corridor.
        GridShape::Snake => {
            each(&|row, column| row % 2 == 1 && column != if row % 4 == 1 { width - 1 } else { 0 })
        }
        GridShape::Blobs => {
            let mut blob = || {
                (
                    rng.below(height),
                    rng.below(width),
                    rng.below(1 + (height + width) / 8),
                )
            };
            let blobs: Vec<_> = (0..6).map(|_| blob()).collect();
            each(&|row, column| {
                blobs
                    .iter()
                    .any(|&(y, x, radius)| row.abs_diff(y) + column.abs_diff(x) <= radius)
            })
        }
        GridShape::Single => {
            let cell = (rng.below(height), rng.below(width));
            each(&|row, column| (row, column) == cell)
        }
    }
}
