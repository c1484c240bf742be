//! `connected "."`: the cells with some letters form one region.

use super::Sampler;
use super::column::{Column, Hold};
use super::failure::Step;
use super::list::{List, ListLayout};
use crate::kit::Rng;
use crate::recipe::codes;
use crate::solve::ValueSet;
use casewright_validators::Int;
use casewright_validators::format::Variable;
use std::collections::VecDeque;

impl<'a> Sampler<'a> {
    /// Joins the parts of the proposed region. Unless it has a shape to keep, it keeps its size.
    pub(super) fn connect_region(&mut self, column: &mut Column<'a>) {
        let keeps_size = column.hold == Hold::Loosely;
        self.change_region(column, |region, rng| {
            let size = region.size();
            region.connect(rng);
            if keeps_size {
                region.prune(size, rng);
            }
        });
    }

    /// Gives `counted` values `target` cells, if they are those of the region or all the others.
    pub(super) fn resize_region(
        &mut self,
        column: &mut Column<'a>,
        counted: &ValueSet,
        target: usize,
    ) -> bool {
        let Some(letters) = column.list.region.map(codes) else {
            return false;
        };
        let size = match counted {
            _ if *counted == column.domain.intersect(&letters) => target,
            _ if *counted == column.domain.without(&letters) => column.list.count - target,
            _ => return false,
        };
        self.change_region(column, |region, rng| {
            region.grow(size, rng);
            region.prune(size, rng);
        });
        true
    }

    fn change_region(
        &mut self,
        column: &mut Column<'a>,
        change: impl FnOnce(&mut Region, &mut Rng),
    ) {
        let list = &column.list;
        let Some((mut region, letters)) = Region::of(list, column.values.iter().copied()) else {
            return;
        };
        let outside = column.domain.without(&letters);
        let inside = column.domain.intersect(&letters);
        let ruled_cells = if column.is_free { 0 } else { list.count };
        for cell in 0..ruled_cells {
            let may_be_out = self.may_hold(column, cell, &outside);
            if may_be_out != self.may_hold(column, cell, &inside) {
                region.inside[cell] = !may_be_out;
                region.pinned[cell] = true;
            }
        }
        self.reopen(list, std::slice::from_ref(column));
        change(&mut region, self.rng);
        let [outside, inside] = [outside, inside].map(|side| column.pool_of(&side));
        for (value, is_inside) in column.values.iter_mut().zip(region.inside) {
            let pool = if is_inside { &inside } else { &outside };
            if let (Some(pool), true) = (pool, letters.contains(*value) != is_inside) {
                *value = pool.draw(self.rng);
            }
        }
    }

    /// Other rules may have changed cells since the region was joined.
    pub(super) fn check_region(&mut self, list: &List<'_>) -> Step {
        let Variable { slot, name, .. } = &list.members[0];
        let Some((region, _)) = Region::of(list, self.stored(list.layout, *slot)) else {
            return Ok(());
        };
        let start = region.cells().next();
        if start.is_none_or(|start| region.tree(start).1.len() == region.size()) {
            return Ok(());
        }
        let why = format_args!("the other rules on {name} keep its region from being connected");
        self.stuck(&[*slot], why)
    }
}

/// Which cells of a grid, row by row, belong to the region.
struct Region {
    inside: Vec<bool>,
    /// The cells whose side a rule decides, such as a wall around the grid.
    pinned: Vec<bool>,
    width: usize,
}

impl Region {
    /// The region among these cells and its letters, if `list` has to have one.
    fn of(list: &List, cells: impl Iterator<Item = Int>) -> Option<(Self, ValueSet)> {
        let ListLayout::Grid { width, .. } = list.layout else {
            return None;
        };
        let letters = codes(list.region?);
        let inside: Vec<_> = cells.map(|value| letters.contains(value)).collect();
        let region = Self {
            pinned: vec![false; inside.len()],
            inside,
            width,
        };
        Some((region, letters))
    }

    fn cells(&self) -> impl Iterator<Item = usize> {
        (0..self.inside.len()).filter(|&cell| self.inside[cell])
    }

    fn size(&self) -> usize {
        self.inside.iter().filter(|&&inside| inside).count()
    }

    fn neighbours(&self, cell: usize) -> impl Iterator<Item = usize> + use<> {
        let above = cell.checked_sub(self.width);
        let below = Some(cell + self.width).filter(|&below| below < self.inside.len());
        let column = cell % self.width;
        let left = (column > 0).then(|| cell - 1);
        let right = (column + 1 < self.width).then_some(cell + 1);
        [above, below, left, right].into_iter().flatten()
    }

    fn any_cell(&self, rng: &mut Rng) -> Option<usize> {
        self.cells().nth(rng.below(self.size()))
    }

    /// Joins each part to the others by a way that takes in the fewest cells, and drops those
    /// that no way reaches. O(cells).
    fn connect(&mut self, rng: &mut Rng) {
        let Some(start) = self.any_cell(rng) else {
            return;
        };
        let mut parents = vec![u32::MAX; self.inside.len()];
        parents[start] = start as u32;
        let mut queue = VecDeque::from([start]);
        while let Some(cell) = queue.pop_front() {
            for next in self.neighbours(cell) {
                if parents[next] != u32::MAX || (self.pinned[next] && !self.inside[next]) {
                    continue;
                }
                parents[next] = cell as u32;
                if !self.inside[next] {
                    queue.push_back(next);
                    continue;
                }
                queue.push_front(next);
                let mut on_the_way = cell;
                while !std::mem::replace(&mut self.inside[on_the_way], true) {
                    on_the_way = parents[on_the_way] as usize;
                }
            }
        }
        for (inside, parent) in self.inside.iter_mut().zip(parents) {
            *inside &= parent != u32::MAX;
        }
    }

    /// A search of the part around `start`: each cell's parent, and the cells that it met.
    fn tree(&self, start: usize) -> (Vec<u32>, Vec<u32>) {
        let mut parents = vec![u32::MAX; self.inside.len()];
        let mut met = vec![start as u32];
        parents[start] = start as u32;
        let mut visited = 0;
        while let Some(&cell) = met.get(visited) {
            for next in self.neighbours(cell as usize) {
                if self.inside[next] && parents[next] == u32::MAX {
                    parents[next] = cell;
                    met.push(next as u32);
                }
            }
            visited += 1;
        }
        (parents, met)
    }

    /// Takes leaves of a spanning tree away until at most `size` cells are left.
    fn prune(&mut self, size: usize, rng: &mut Rng) {
        let Some(start) = self.any_cell(rng) else {
            return;
        };
        let (parents, mut leaves) = self.tree(start);
        let surplus = leaves.len().saturating_sub(size);
        let mut children = vec![0u8; self.inside.len()];
        for &cell in &leaves[1..] {
            children[parents[cell as usize] as usize] += 1;
        }
        leaves.retain(|&cell| children[cell as usize] == 0 && !self.pinned[cell as usize]);
        for _ in 0..surplus {
            if leaves.is_empty() {
                return;
            }
            let leaf = leaves.swap_remove(rng.below(leaves.len())) as usize;
            let parent = parents[leaf] as usize;
            self.inside[leaf] = false;
            children[parent] = children[parent].saturating_sub(1);
            let is_leaf = children[parent] == 0 && !self.pinned[parent];
            leaves.extend(is_leaf.then_some(parent as u32));
        }
    }

    /// Takes in neighbours until it has at least `size` cells.
    fn grow(&mut self, size: usize, rng: &mut Rng) {
        let mut frontier: Vec<_> = self.cells().flat_map(|it| self.neighbours(it)).collect();
        let mut lacking = size.saturating_sub(self.size());
        if frontier.is_empty() {
            frontier.push(rng.below(self.inside.len()));
        }
        while lacking > 0 && !frontier.is_empty() {
            let cell = frontier.swap_remove(rng.below(frontier.len()));
            if !self.pinned[cell] && !std::mem::replace(&mut self.inside[cell], true) {
                lacking -= 1;
                frontier.extend(self.neighbours(cell));
            }
        }
    }
}
