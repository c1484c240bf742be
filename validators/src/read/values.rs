//! Reads the values of one variable and holds them to its limits.

use super::fault::Rule;
use super::reader::Reader;
use super::rejection::{Checked, Rejection};
use super::series::Series;
use super::{integers, number};
use crate::diagnostic::quoted;
use crate::format::{DistinctRounds, Kind, Order, Variable};
use crate::formula::Interval;
use crate::property::Check;
use crate::value::{Int, Value};
use std::fmt::Display;

fn is_spelled_plainly(variable: &Variable) -> bool {
    matches!(variable.kind, Kind::INTEGER) && variable.digits.is_none()
}

/// Whether bounds are all that a value is held to.
fn has_only_bounds(variable: &Variable) -> bool {
    variable.order.is_none()
        && variable.distinct_rounds.is_none()
        && variable.total.is_none()
        && variable.properties.is_empty()
}

impl Reader<'_, '_> {
    /// Reads the next `count` values of a line, all within the same bounds.
    pub(super) fn read_run(&mut self, series: &mut Series<'_>, count: usize) -> Checked<()> {
        let end = series.count + count;
        while series.count < end {
            self.read_value(series)?;
            self.read_plain(series, end - series.count);
        }
        Ok(())
    }

    /// Reads up to `most` more integers of a line, and stops before any that needs a closer look.
    pub(super) fn read_plain(&mut self, series: &mut Series<'_>, most: usize) {
        let variable = series.variable;
        if !is_spelled_plainly(variable) || !has_only_bounds(variable) {
            return;
        }
        let Interval { low, high } = series.bounds;
        let narrow = |bound: Int| bound.clamp(i64::MIN.into(), i64::MAX.into()) as i64;
        let range = narrow(low)..=narrow(high);
        let end = series.count.saturating_add(most);
        while series.count < end {
            let most = end - series.count;
            let text = self.scanner.window();
            let run = if series.keep {
                integers::run(text, most, &range, |value| {
                    series.numbers.push(value.into())
                })
            } else {
                integers::run(text, most, &range, |_| ())
            };
            if run.count == 0 {
                return;
            }
            self.scanner.take_clean(run.length, run.count);
            series.count += run.count;
            self.scope.numbers[variable.slot] = run.last.into();
            for extreme in [run.least, run.most] {
                self.coverage.0[variable.slot].see(extreme.into(), low, high);
            }
        }
    }

    /// Reads one value in any layout.
    #[inline]
    pub(super) fn read_value(&mut self, series: &mut Series<'_>) -> Checked<()> {
        let spaced = self.scanner.tokens > 0;
        if is_spelled_plainly(series.variable)
            && let Some((value, length)) = integers::one(self.scanner.window(), spaced)
            && series.bounds.contains(value.into())
        {
            self.scanner.take_clean(length, 1);
            return self.accept(series, value.into());
        }
        self.read_token(series)
    }

    fn read_token(&mut self, series: &mut Series<'_>) -> Checked<()> {
        if !self.scanner.has_token() {
            let label = series.label(series.count);
            return Err(self.malformed(format!("the line ends before {label}")));
        }
        if series.origin.word {
            return self.read_word(series);
        }
        let token = self.scanner.short_token();
        self.accept_text(series, &token)
    }

    /// Takes `text`, which has been read already, as the next value.
    pub(super) fn accept_text(&mut self, series: &mut Series<'_>, text: &[u8]) -> Checked<()> {
        let Kind::Number {
            least_decimals,
            most_decimals,
        } = series.variable.kind
        else {
            return self.accept_word(series, text);
        };
        let width = series.variable.digits.unwrap_or(1);
        let value = number::parse(text, least_decimals, most_decimals, width)
            .map_err(|complaint| series.misspelt(0, complaint))?;
        if !series.bounds.contains(value) {
            let shown = format!("is {}", quoted(text).replace('`', ""));
            return Err(series.outside(value, &shown));
        }
        self.accept(series, value)
    }

    /// Takes a number, or a word's length, that is within its bounds.
    #[inline]
    pub(super) fn accept(&mut self, series: &mut Series<'_>, value: Int) -> Checked<()> {
        let slot = series.variable.slot;
        let Interval { low, high } = series.bounds;
        if !has_only_bounds(series.variable) {
            self.check_modifiers(series, value)?;
            let reach = &mut self.coverage.0[slot];
            let properties = &series.variable.properties;
            if !properties.is_empty() {
                reach.low = reach.low || properties.end_at(value, low);
                reach.high = reach.high || properties.end_at(value, high);
            }
        }
        if series.keep && !series.origin.word {
            series.numbers.push(value);
        }
        self.coverage.0[slot].see(value, low, high);
        self.scope.numbers[slot] = value;
        series.count += 1;
        Ok(())
    }

    fn check_modifiers(&mut self, series: &Series<'_>, value: Int) -> Checked<()> {
        let variable = series.variable;
        let slot = variable.slot;
        for property in variable.properties.iter() {
            if let Check::Integer(check) = property.definition().check {
                check(value).map_err(|breach| series.lacks(property, breach))?;
            }
        }
        if series.count > 0
            && let Some(order) = variable.order
        {
            check_order(series, order, self.scope.numbers[slot], value)?;
        }
        if let Some(rounds) = variable.distinct_rounds {
            self.take_once(series, rounds, value)?;
        }
        if let Some(total) = &variable.total {
            let sum = self.sums[slot].saturating_add(value);
            let limit = self.evaluate(total)?;
            if sum > limit {
                let sum = variable.show(sum);
                let limit = variable.show(limit);
                let complaint = format!("brings its total to {sum}, above {limit}");
                return Err(series.reject(Rule::Total(slot), complaint));
            }
            self.sums[slot] = sum;
            self.coverage.0[slot].total |= sum == limit;
        }
        Ok(())
    }

    fn take_once(
        &mut self,
        series: &Series<'_>,
        rounds: DistinctRounds,
        value: Int,
    ) -> Checked<()> {
        let slot = series.variable.slot;
        let listed = match rounds.list.map(|list| &self.scope.values[list]) {
            Some(Value::List(elements)) => &elements[..],
            _ => &[],
        };
        let taken = self.taken.entry(rounds.block).or_default().entry(slot);
        let taken = taken.or_insert_with(|| listed.iter().copied().collect());
        if taken.insert(value) {
            return Ok(());
        }
        let complaint = match rounds.list {
            Some(list) if listed.contains(&value) => {
                format!("is {value}, which is among {}", self.format.names[list])
            }
            _ => format!("is {value}, as in an earlier round, but all must differ"),
        };
        Err(series.reject(Rule::Distinct(slot), complaint))
    }

    /// Checks that `tally`, a count that is not written, allows more than `count` of its `things`.
    #[inline]
    pub(super) fn make_room(
        &self,
        tally: &Series<'_>,
        count: usize,
        things: impl Display,
    ) -> Checked<()> {
        let most = tally.bounds.high;
        if (count as Int) < most {
            return Ok(());
        }
        let Variable { name, slot, .. } = tally.variable;
        let message = format!("there are too many {things}: {name} is at most {most}");
        Err(Rejection::new(Rule::High(*slot), self.place(), message))
    }

    /// Takes the number of `things` that were found as the value of `tally`.
    pub(super) fn accept_count(
        &mut self,
        mut tally: Series<'_>,
        count: usize,
        things: impl Display,
    ) -> Checked<()> {
        tally.origin.place = self.place();
        let count = count as Int;
        if !tally.bounds.contains(count) {
            return Err(tally.outside(count, &format!("(the number of {things}) is {count}")));
        }
        self.accept(&mut tally, count)?;
        self.store(tally, 1)
    }
}

fn check_order(series: &Series<'_>, order: Order, last: Int, value: Int) -> Checked<()> {
    let variable = series.variable;
    let slot = series.variable.slot;
    let (rule, relation, demand) = match order {
        Order::Ascending if value < last => (Rule::Sorted(slot), "less than", "be sorted"),
        Order::Descending if value > last => {
            (Rule::Sorted(slot), "more than", "be in descending order")
        }
        _ if value == last && variable.distinct => (Rule::Distinct(slot), "the same as", "differ"),
        _ => return Ok(()),
    };
    let value = variable.show(value);
    let complaint = format!("is {value}, {relation} the one before, but all must {demand}");
    Err(series.reject(rule, complaint))
}
