//! Builds the proposal of each column as a whole.

use super::column::{Column, Hold};
use super::failure::Step;
use super::list::{List, ListLayout};
use super::{FRESH, Sampler};
use crate::pool::Pool;
use crate::recipe::Shaping;
use crate::shapes::sequence::{convex, different, rising, without_repeats};
use crate::shapes::{Parameter, Shape};
use crate::solve::{Interval, ValueSet};
use casewright_validators::Int;
use casewright_validators::format::{Order, Variable};

impl<'a> Sampler<'a> {
    pub(super) fn propose(&mut self, list: &List<'a>, columns: &mut [Column<'a>]) -> Step {
        let quotas = self.quotas(list, columns);
        self.propose_structure(list, columns)?;
        for index in 0..columns.len() {
            self.propose_shape(list, &mut columns[index..])?;
        }
        self.propose_bends(list, columns);
        self.propose_chain(list, columns);
        for column in columns
            .iter_mut()
            .filter(|column| column.hold != Hold::Exactly)
        {
            if list.holds_words(column.variable) {
                continue;
            }
            self.complete(list, column)?;
            if column.is_steady && !column.values.is_empty() {
                self.connect_region(list, column);
                self.meet_quotas(list, column, &quotas)?;
                self.meet_sums(list, column)?;
            }
            match column.variable.order {
                Some(Order::Ascending) => column.values.sort_unstable(),
                Some(Order::Descending) => column.values.sort_unstable_by(|a, b| b.cmp(a)),
                None => continue,
            }
            column.hold = Hold::Closely;
        }
        Ok(())
    }

    pub(super) fn parameter(&mut self, shaping: &Shaping) -> Parameter {
        let parameter = shaping.parameter.as_ref();
        Parameter(parameter.map(|parameter| self.known.evaluate(parameter).low))
    }

    /// Proposes the shape of the first of `columns`, which may take in the second.
    fn propose_shape(&mut self, list: &List<'a>, columns: &mut [Column<'a>]) -> Step {
        let column = &columns[0];
        let (Some(shaping), Some(pool)) = (&self.job.settings[column.cell].shaping, &column.pool)
        else {
            return Ok(());
        };
        if !column.values.is_empty() {
            return Ok(());
        }
        let second = columns
            .get(1)
            .and_then(|next| Some((next.variable, next.pool.as_ref()?.hull())));
        let shaped = self.shaped(shaping, list.count, (column.variable, pool), second)?;
        for (column, values) in columns.iter_mut().zip(shaped) {
            column.propose(values, Hold::Closely);
        }
        Ok(())
    }

    /// `count` values in a shape: of one variable, or of it and the next. None for a shape that
    /// its statement lays out itself.
    pub(super) fn shaped(
        &mut self,
        shaping: &Shaping,
        count: usize,
        (variable, pool): (&Variable, &Pool),
        second: Option<(&Variable, Interval)>,
    ) -> Step<Vec<Vec<Int>>> {
        let parameter = self.parameter(shaping);
        let first = pool.hull();
        let columns = match (shaping.shape, second) {
            (shape, _) if let Some(derived) = shaping.derived => {
                let room = derived.room(first, count, variable.order.is_some());
                let shaped =
                    self.sequence(shape, parameter, count, Pool::even(room.into()).as_ref());
                shaped.map(|shaped| vec![derived.list(shaped, first)])
            }
            (Shape::Sequence(shape), _) if variable.distinct && !variable.kind.is_word() => {
                let values = pool.values();
                let fits = values.size() >= count as Int;
                let filled = fits.then(|| shape.fill_distinct(parameter, count, &values, self.rng));
                filled.flatten().map(|values| vec![values])
            }
            (shape @ (Shape::Sequence(_) | Shape::Attack(_)), _) => self
                .sequence(shape, parameter, count, Some(pool))
                .map(|values| vec![values]),
            (Shape::Tree(shape), _) => {
                let parents = shape.parents(parameter, count + 1, self.rng).into_iter();
                let root = variable.low.fixed().unwrap_or(first.low);
                Some(vec![
                    parents.map(|parent| root + Int::from(parent)).collect(),
                ])
            }
            (Shape::Ranges(shape), Some((_, second))) if second.high >= first.low => {
                let whole = Interval::new(first.low, second.high);
                let gap = second.low - first.low;
                Some(shape.fill(parameter, count, whole, gap, self.rng).into())
            }
            (Shape::Points(shape), Some((_, second))) if !second.is_empty() => {
                let points = shape.fill(parameter, count, [first, second], self.rng);
                points.map(|points| {
                    <[Vec<Int>; 2]>::from(points.into_iter().unzip::<_, _, Vec<_>, Vec<_>>()).into()
                })
            }
            _ => Some(Vec::new()),
        };
        match columns {
            // A shape that nobody asked for is only a suggestion.
            None if !shaping.argument.is_empty() => Err(self.stuck(&[variable.slot], || {
                format!(
                    "{count} values of {} within {}..{} cannot have that shape",
                    variable.name,
                    variable.show(first.low),
                    variable.show(first.high)
                )
            })),
            columns => Ok(columns.unwrap_or_default()),
        }
    }

    fn sequence(
        &mut self,
        shape: Shape,
        parameter: Parameter,
        count: usize,
        pool: Option<&Pool>,
    ) -> Option<Vec<Int>> {
        match shape {
            Shape::Sequence(shape) => shape.fill(parameter, count, pool?, self.rng),
            Shape::Attack(shape) => Some(shape.fill(parameter, count, &pool?.values(), self.rng)),
            _ => None,
        }
    }

    fn propose_bends(&mut self, list: &List<'a>, columns: &mut [Column<'a>]) {
        for bend in &self.job.rules.lists[list.key].bends {
            let is_open = |it: &&mut Column<'_>| it.cell == bend.column && it.values.is_empty();
            let Some(column) = columns.iter_mut().find(is_open) else {
                continue;
            };
            let range = column
                .pool
                .as_ref()
                .map_or(column.domain.hull(), Pool::hull);
            let facing = if bend.sign > 0 {
                range
            } else {
                range.negated()
            };
            if let Some(values) = convex(list.count, facing, bend.step, self.rng) {
                let values = values.into_iter().map(|value| bend.sign * value);
                column.propose(values.collect(), Hold::Closely);
            }
        }
    }

    /// Spreads the values of a chain evenly over their range, each its step beyond the last.
    fn propose_chain(&mut self, list: &List<'a>, columns: &mut [Column<'a>]) {
        let Some(chain) = &self.job.rules.lists[list.key].chain else {
            return;
        };
        let position = |slot| {
            columns
                .iter()
                .position(|column| column.cell == slot && column.values.is_empty())
        };
        let links = chain
            .links
            .iter()
            .map(|(slot, step)| Some((position(*slot)?, self.known.evaluate(step).only()?)));
        let Some(links) = links.collect::<Option<Vec<_>>>() else {
            return;
        };
        let hull = |link: &(usize, Int)| columns[link.0].domain.hull();
        let per_row: Int = links.iter().map(|link| link.1).sum();
        let to_last_row = Interval::ALL.clamp(per_row.saturating_mul(list.count as Int - 1));
        let mut room = Interval::ALL;
        let mut offset = -links[0].1;
        for link in &links {
            offset += link.1;
            let Interval { low, high } = hull(link);
            room = room.intersect(Interval::new(low - offset, high - offset - to_last_row));
        }
        if room.is_empty() {
            return;
        }
        let mut climbed = -links[0].1;
        let values = rising(links.len() * list.count, room, self.rng);
        for (value, &(column, step)) in values.into_iter().zip(links.iter().cycle()) {
            climbed += step;
            columns[column].values.push(value + climbed);
            columns[column].hold = Hold::Closely;
        }
        if chain.backwards {
            for (column, _) in links {
                columns[column].values.reverse();
            }
        }
    }

    /// Fills the gaps of a proposal, and brings it within the domain. A column whose cells are
    /// best drawn one by one gets none.
    fn complete(&mut self, list: &List<'a>, column: &mut Column<'a>) -> Step {
        let variable = column.variable;
        let is_summed =
            !self.job.rules.lists[list.key].aggregates.is_empty() || variable.total.is_some();
        let has_region =
            matches!(list.layout, ListLayout::Grid { grid, .. } if !grid.properties.is_empty());
        let is_whole = column.is_free
            || column.is_distinct()
            || is_summed
            || has_region
            || !column.values.is_empty();
        let (Some(pool), true) = (
            &column.pool,
            (column.is_steady && is_whole) || variable.order.is_some(),
        ) else {
            return Ok(());
        };
        for value in column
            .values
            .iter_mut()
            .filter(|value| **value != FRESH && !column.domain.contains(**value))
        {
            *value = column.domain.nearest(*value);
        }
        if column.is_distinct() {
            let Some(values) = room_for(list.count, pool.values(), &column.domain) else {
                let count = list.count;
                let size = column.domain.size();
                let explain = || {
                    format!(
                        "{} needs {count} different values, and has only {size}",
                        variable.name
                    )
                };
                return Err(self.stuck(&[variable.slot], explain));
            };
            let spare = different(list.count, &values, self.rng);
            let preferred = column
                .values
                .iter()
                .map(|&value| Some(value).filter(|&value| value != FRESH));
            column.values = if column.values.is_empty() {
                spare
            } else {
                without_repeats(preferred, spare)
            };
        } else if column.values.is_empty() {
            column.values = pool.draw_many(list.count, self.rng);
            self.keep_spaces_inside(column);
        } else {
            column
                .values
                .iter_mut()
                .filter(|value| **value == FRESH)
                .for_each(|value| *value = pool.draw(self.rng));
        }
        Ok(())
    }

    /// Spaces at the ends of a text are valid, but few programs that read it expect them.
    fn keep_spaces_inside(&mut self, column: &mut Column<'_>) {
        let (Some(pool), true) = (&column.pool, column.variable.kind.is_word()) else {
            return;
        };
        let space = Int::from(b' ');
        for end in [0, column.values.len() - 1] {
            if column.values[end] == space {
                column.values[end] = pool.avoiding(&Interval::point(space).into()).draw(self.rng);
            }
        }
    }
}

/// `wanted` if it has `count` values, or else as few more of `domain` around it as it takes.
fn room_for(count: usize, wanted: ValueSet, domain: &ValueSet) -> Option<ValueSet> {
    let count = count as Int;
    if wanted.size() >= count {
        return Some(wanted);
    }
    let hull = wanted.hull();
    let first = domain.rank(hull.low).min(domain.size() - count);
    (first >= 0).then(|| {
        domain.within(hull.join(Interval::new(
            domain.nth(first),
            domain.nth(first + count - 1),
        )))
    })
}
