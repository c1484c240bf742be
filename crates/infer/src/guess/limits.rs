//! The two ends of a range: round constants, and bounds by other variables.

use super::{Domain, Kind, MANY_VALUES, round};
use crate::measure::{Claims, Extent, Id, Role, Survey};
use casewright_validators::{Int, Syntax};

/// The tightest of a constant and some other variables, each with a small offset. It has at least one of them.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Limit {
    pub(crate) constant: Option<Int>,
    pub(crate) relative: Vec<(Id, Int)>,
    /// Bounds of any other form, which only a statement gives.
    pub(crate) formulas: Vec<Syntax>,
    /// The extreme of the files, or of what a validator has accepted.
    pub(crate) seen: Int,
}

impl Limit {
    pub(crate) fn exactly(value: Int) -> Self {
        Self {
            constant: Some(value),
            relative: Vec::new(),
            formulas: Vec::new(),
            seen: value,
        }
    }

    /// Whether this variable is among its bounds.
    pub(crate) fn reads(&self, id: Id) -> bool {
        self.relative.iter().any(|&(other, _)| other == id)
    }

    /// Leaves out the bound by a variable. What was seen stands in if no other is left.
    pub(crate) fn release(&mut self, from: Id) {
        self.relative.retain(|&(other, _)| other != from);
        if self.relative.is_empty() {
            self.constant.get_or_insert(self.seen);
        }
    }

    pub(crate) fn is_guess(&self) -> bool {
        self.constant.is_some_and(|constant| constant != self.seen)
    }
}

impl Survey {
    /// `earlier` are the domains of all variables before `id`.
    pub(super) fn limits(&self, id: Id, kind: &Kind, earlier: &[Domain]) -> (Limit, Limit) {
        let seen = self.measure(id).all;
        if seen.is_empty() {
            return (Limit::exactly(1), Limit::exactly(1));
        }
        let mut low = Limit::exactly(seen.min);
        let mut high = Limit::exactly(seen.max);
        if let Some(equal) = self.equal_to(id) {
            for limit in [&mut low, &mut high] {
                limit.constant = None;
                limit.relative.push(equal);
            }
            return (low, high);
        }
        if *kind == Kind::Integer && self.role(id) != Role::Tally {
            high.relative = self.upper_relatives(id, earlier);
            low.relative = self.lower_relatives(id, &high.relative, earlier);
        }
        // A constant stays beside a variable only where it says something more.
        let (least, greatest) = self.constants(id, seen);
        let raises = |&(other, plus): &(Id, Int)| least > self.seen(other).min.saturating_add(plus);
        let lowers = |&(other, _): &(Id, Int)| {
            self.is_plentiful(id) && seen.max < self.seen(other).max.max(0) / 4 * 3
        };
        low.constant = low.relative.iter().all(raises).then_some(least);
        high.constant = high.relative.iter().all(lowers).then_some(greatest);
        (low, high)
    }

    fn constants(&self, id: Id, seen: Extent) -> (Int, Int) {
        let values = self.values(id);
        // A handful of values that each turn up several times are all that there are, as in a grid of 0 and 1.
        let is_exhausted =
            values.count as f64 >= 3.0 * seen.size() && (2.0..=4.0).contains(&seen.size());
        let is_letter = self.is_word(id) && seen.max == 1;
        let trusted = self.is_plentiful(id) || is_exhausted || is_letter;
        let up = |value| round::up(value, trusted);
        let are_digits = !trusted && seen.min == 0 && seen.max <= 9 && values.count >= 6;
        let high = if are_digits { 9 } else { up(seen.max) };
        let files = self.measure(id).by_file.values();
        let is_recurring = files.filter(|extent| extent.min == seen.min).count() >= 3;
        let is_high_floor = || round::is_round(seen.min) && seen.min * 20 > seen.max;
        let low = match seen.min {
            -1 | 0 => seen.min,
            ..0 if trusted => -up(-seen.min),
            ..0 => -up(-seen.min).max(high),
            _ if trusted && seen.min == seen.max => seen.min,
            _ if trusted && seen.min <= 3 && (seen.max < 10_000 || self.is_size(id)) => seen.min,
            _ if trusted && is_recurring && seen.min <= 10 => seen.min,
            _ if values.count >= 1000 && is_high_floor() => seen.min,
            _ => 1,
        };
        (low, high)
    }

    /// The variables that could bound `id`, each with the extent of `id` less that variable.
    fn gaps(&self, id: Id) -> impl Iterator<Item = (Id, Extent)> {
        let gaps = self.measure(id).gaps.iter().copied();
        gaps.filter(move |&(other, gap)| !gap.is_empty() && self.is_integer(other))
    }

    pub(super) fn is_index(&self, id: Id) -> bool {
        self.role(id) == Role::Index
    }

    pub(super) fn is_difference(&self, id: Id) -> bool {
        matches!(self.role(id), Role::Difference(..))
    }

    /// A variable that `id` always follows, such as the stated length of a word or the number of a row.
    fn equal_to(&self, id: Id) -> Option<(Id, Int)> {
        if self.is_word(id) {
            let other = self.stated_length(id)?;
            return Some((other, self.values(id).lengths.gap(other)?.min));
        }
        let varies = self.seen(id).size() > 4.0;
        let is_fixed = |(_, gap): &(Id, Extent)| gap.min == gap.max && gap.min.abs() <= 1;
        let (other, gap) = self.gaps(id).find(is_fixed)?;
        let is_telling = varies && (self.is_plentiful(id) || self.is_index(other));
        let is_plain = self.is_integer(id) && self.role(id) != Role::Tally;
        (is_telling && is_plain).then_some((other, gap.min))
    }

    fn upper_relatives(&self, id: Id, earlier: &[Domain]) -> Vec<(Id, Int)> {
        let offset = |(other, gap): (Id, Extent)| {
            let plus = if self.is_difference(other) {
                let is_telling =
                    self.values(id).count >= MANY_VALUES && self.measure(id).all.max > 10;
                (is_telling && (-1..=1).contains(&gap.max)).then_some(gap.max)
            } else if self.is_index(other) {
                self.offset_from_index(id, gap)
            } else if self.is_plentiful(id) {
                self.offset_from_many(id, other, gap)
            } else {
                self.offset_from_few(id, other, gap)
            };
            Some((other, plus?))
        };
        let mut found: Vec<_> = self.gaps(id).filter_map(offset).collect();
        let is_in_row = |other| self.is_index(other) || self.is_difference(other);
        let role = self.role(id);
        if !self.is_plentiful(id)
            || role != Role::Single && found.iter().any(|&(other, _)| is_in_row(other))
        {
            // What changes by the row is below its size anyway. Few values fit under several sizes by chance, and the first is the likeliest.
            found.sort_by_key(|&(other, _)| match is_in_row(other) {
                true => (0, usize::MAX - other),
                false => (1, other),
            });
            found.truncate(1);
        } else if let [(first, _), ..] = found[..]
            && role != Role::Single
            && self.role(first) == Role::Single
        {
            // Vertices stay under the number of edges too, in tests that are never sparse.
            found.retain(|&(other, _)| other == first || !self.variables[other].is_count);
        }
        without_implied(found, |other| &earlier[other].high, Int::le)
    }

    /// A parent comes before its child.
    fn offset_from_index(&self, id: Id, gap: Extent) -> Option<Int> {
        let values = self.values(id);
        let seen = self.seen(id);
        let is_telling = if self.is_plentiful(id) {
            seen.max > 10
        } else {
            let mut sizes = self.gaps(id).map(|(size, _)| &self.values(size).numbers);
            let is_one_short = sizes.any(|size| size.total == Int::from(values.count) + 1);
            self.role(id) != Role::Single && is_one_short && values.count >= 3 && seen.max >= 2
        };
        let is_close = (-2..=0).contains(&gap.max) && seen.min >= 0;
        (is_telling && is_close).then_some(gap.max)
    }

    fn offset_from_many(&self, id: Id, other: Id, gap: Extent) -> Option<Int> {
        let seen = self.seen(id);
        let bound = self.seen(other);
        let is_alike = seen.max >= bound.max / 4;
        let plus = match gap.max {
            1 if is_alike && self.is_size(other) => 1,
            // An edge of a tree, counted from 0.
            -2 if is_alike && seen.min == 0 && self.values(id).count >= MANY_VALUES => -2,
            -2..=0 if is_alike || self.counts_vertices_or_size(other) => gap.max.max(-1),
            ..0 if is_alike && self.role(id) == Role::Single => 0,
            ..0 if is_alike && self.role(other) == Role::Column => 0,
            _ => return None,
        };
        // Otherwise the constant bound already says as much.
        (seen.max > bound.min + plus
            || bound.min == bound.max && is_alike && gap.max >= -1 && !self.has_many_files())
        .then_some(plus)
    }

    fn counts_vertices_or_size(&self, id: Id) -> bool {
        self.is_size(id) || self.variables[id].depth == 0 && self.role(id) == Role::Single
    }

    /// With little to go on, values that stay under a size are taken to be positions.
    fn offset_from_few(&self, id: Id, other: Id, gap: Extent) -> Option<Int> {
        let variable = &self.variables[id];
        let bound = &self.variables[other];
        let seen = variable.values.numbers.all;
        if gap.max > 0 || seen.min < 0 || bound.role != Role::Single || bound.depth > 1 {
            return None;
        }
        let is_row = variable.role == Role::Column || variable.depth > bound.depth;
        let is_position = match variable.role {
            _ if self.is_size(id) => false,
            Role::Single | Role::Column if is_row => seen.max * 2 >= bound.values.numbers.all.max,
            Role::Single => self.is_size(other) && !self.bounds_anything(id),
            Role::Element => gap.max == 0 || gap.max == -1 && seen.min == 0,
            _ => false,
        };
        let is_flag = (seen.min, seen.max) == (0, 1) && variable.values.count > 2;
        let from_zero = gap.max < 0 && self.is_counted_from_zero(other);
        (is_position && !is_flag).then_some(-Int::from(from_zero))
    }

    /// Whether later values come up to this one and stay under it, as vertices do under their count.
    fn bounds_anything(&self, id: Id) -> bool {
        let later = self.variables[id + 1..].iter();
        let mut gaps = later.filter_map(|other| other.values.numbers.gap(id));
        gaps.any(|gap| (-1..=0).contains(&gap.max))
    }

    fn is_counted_from_zero(&self, size: Id) -> bool {
        self.variables.iter().any(|variable| {
            let numbers = &variable.values.numbers;
            let is_below = matches!(numbers.gap(size), Some(gap) if !gap.is_empty() && gap.max < 0);
            is_below && numbers.all.min == 0 && variable.role != Role::Tally
        })
    }

    fn lower_relatives(&self, id: Id, above: &[(Id, Int)], earlier: &[Domain]) -> Vec<(Id, Int)> {
        let variable = &self.variables[id];
        let seen = self.seen(id);
        let offset = |(other, gap): (Id, Extent)| {
            let bound = &self.variables[other];
            let extent = bound.values.numbers.all;
            if self.is_index(other) || self.is_difference(other) || gap.min < -1 {
                return None;
            }
            let is_beside = bound.role == variable.role && bound.depth == variable.depth;
            if !self.is_plentiful(id) {
                let shares_bound = above.iter().any(|&(own, _)| earlier[other].high.reads(own));
                let is_likely = shares_bound || self.claims.include(Claims::Order);
                let needed = if is_likely { 2 } else { 7 };
                let is_next = (other + 1..id).all(|between| self.is_difference(between));
                let is_range = is_beside && is_next && variable.values.count >= needed;
                let is_half_open = gap.min > 0 && extent.min == 0 && shares_bound;
                return (is_range && gap.min >= 0).then_some((other, Int::from(is_half_open)));
            }
            let is_alike = seen.max / 4 <= extent.max;
            let plus = match gap.min {
                -1 if self.is_size(id) => -1,
                1.. if self.is_size(id) && self.is_size(other) => return None,
                0 | 1 if is_alike || self.is_size(id) => gap.min,
                2.. if is_alike && is_beside => 1,
                _ => return None,
            };
            (seen.min < extent.max + plus).then_some((other, plus))
        };
        let found = self.gaps(id).filter_map(offset).collect();
        without_implied(found, |other| &earlier[other].low, Int::ge)
    }
}

/// Drops `x <= N` beside `x <= y` where `y <= N` is known, and keeps at most two of the rest.
fn without_implied<'a>(
    found: Vec<(Id, Int)>,
    limit_of: impl Fn(Id) -> &'a Limit,
    is_as_tight: fn(&Int, &Int) -> bool,
) -> Vec<(Id, Int)> {
    let is_implied = |&(far, direct): &(Id, Int)| {
        found.iter().any(|&(near, plus)| {
            let mut onward = limit_of(near).relative.iter();
            onward.any(|&(next, more)| next == far && is_as_tight(&(plus + more), &direct))
        })
    };
    let needed = found.iter().filter(|bound| !is_implied(bound));
    needed.take(2).copied().collect()
}
