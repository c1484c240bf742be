//! `line`, with its single values, arrays and tokens.

use super::failure::Step;
use super::list::{List, ListLayout};
use super::number::Wish;
use super::{FRESH, Sampler};
use crate::pool::uniform;
use crate::solve::{End, Interval, ValueSet};
use casewright_validators::format::{Field, Item, Part, Slot, Span, Variable};
use casewright_validators::{Int, Record, Value};

/// How many values of an array that needs no memory are written at a time.
const CHUNK: usize = 1 << 14;

impl<'a> Sampler<'a> {
    pub(super) fn line(&mut self, fields: &'a [Field], draft: Option<&Record>) -> Step {
        for (index, field) in fields.iter().enumerate() {
            match field {
                Field::Literal(text) => self.out.token(text),
                Field::Single(variable) => {
                    self.plan_rounds(variable, fields.get(index + 1).and_then(Field::variable))?;
                    self.single(variable, draft)?;
                }
                Field::Array(span, variable) => self.array(span, variable, draft)?,
                Field::Token(parts) => self.token(parts, draft)?,
            }
        }
        self.out.end_line();
        Ok(())
    }

    fn token(&mut self, parts: &'a [Part], draft: Option<&Record>) -> Step {
        for (index, part) in parts.iter().enumerate() {
            if index > 0 {
                self.out.glue();
            }
            match part {
                Part::Literal(text) => self.out.token(text),
                Part::Value { variable, .. } => {
                    self.plan_rounds(variable, None)?;
                    self.single(variable, draft)?;
                }
            }
        }
        Ok(())
    }

    fn single(&mut self, variable: &'a Variable, draft: Option<&Record>) -> Step {
        if variable.kind.is_word() {
            return self.single_word(variable, draft);
        }
        let number = self.single_number(variable, draft)?;
        self.out.numbers(&[number], variable);
        Ok(())
    }

    pub(super) fn single_number(
        &mut self,
        variable: &Variable,
        draft: Option<&Record>,
    ) -> Step<Int> {
        let drafted = match draft.and_then(|draft| draft.get(variable.slot)) {
            Some(&Value::Number(number)) if number != FRESH => Some(number),
            _ => self.rounds.planned(variable.slot),
        };
        self.measure(variable, drafted)
    }

    /// A number outside any list, or the length of a word.
    pub(super) fn measure(&mut self, variable: &Variable, wanted: Option<Int>) -> Step<Int> {
        let slot = variable.slot;
        let range = self.range(variable)?;
        let wanted = wanted.or_else(|| self.next_of_climb(slot, range));
        let wish = wanted.map_or_else(|| self.own_wish(variable), Wish::Near);
        if let Some(rounds) = variable.distinct_rounds {
            let number = self.untaken_number(variable, rounds, range.into(), wish)?;
            self.charge(variable, number);
            return Ok(number);
        }
        let limit = self.lessons.edge_limit.filter(|(count, _)| *count == slot);
        if wish == Wish::Fresh && limit.is_none() && self.is_unruled(slot) && !range.is_empty() {
            self.reach(slot);
            self.known.work += 1;
            let number = uniform(self.rng, range.low, range.high);
            self.known.set(slot, number);
            self.charge(variable, number);
            return Ok(number);
        }
        let limited = limit.and_then(|(_, most)| {
            let fitting = range.intersect(Interval::at_most(most));
            self.try_number(slot, &fitting.into(), wish)
        });
        let number = match limited {
            Some(number) => number,
            None => self.number(slot, &range.into(), wish)?,
        };
        self.charge(variable, number);
        Ok(number)
    }

    /// Whether neither a rule nor the recipe has anything to say of a slot.
    pub(super) fn is_unruled(&self, slot: Slot) -> bool {
        let rules = &self.job.rules.numbers[slot];
        let setting = &self.job.settings[slot];
        rules.ahead.conditions.is_empty() && rules.totals.is_empty() && setting.values.is_empty()
    }

    /// What a corner, or the shape of a graph, wants of a number that the recipe leaves open.
    fn own_wish(&mut self, variable: &Variable) -> Wish {
        let settings = self.job.settings;
        if settings[variable.slot].is_binding() {
            return Wish::Fresh;
        }
        let corners = settings.corners.as_ref();
        match corners.and_then(|corners| {
            corners
                .header
                .iter()
                .position(|&slot| slot == variable.slot)
        }) {
            Some(bit) if self.corner.bits >> bit & 1 == 1 => Wish::End(End::Greatest),
            Some(_) => Wish::End(End::Least),
            None => self
                .natural_edge_count(variable.slot)
                .map_or(Wish::Fresh, Wish::Near),
        }
    }

    pub(super) fn bounds(&mut self, variable: &Variable) -> Step<ValueSet> {
        self.range(variable).map(ValueSet::from)
    }

    fn range(&mut self, variable: &Variable) -> Step<Interval> {
        let low = self.evaluate(&variable.low)?;
        Ok(Interval::new(low, self.evaluate(&variable.high)?))
    }

    pub(super) fn charge(&mut self, variable: &Variable, amount: Int) {
        if variable.total.is_some() {
            self.used.spent[variable.slot] = self.used.spent[variable.slot].saturating_add(amount);
        }
    }

    /// The first index and the number of occurrences.
    pub(super) fn span(&mut self, span: &Span, draft: Option<&Record>) -> Step<(Int, usize)> {
        if let Some(count) = span.count() {
            self.single_number(count, draft)?;
        }
        Ok((self.evaluate(&span.first)?, self.count(&span.length)?))
    }

    fn array(&mut self, span: &'a Span, variable: &'a Variable, draft: Option<&Record>) -> Step {
        let (first, count) = self.span(span, draft)?;
        self.make_room(2 * count)?;
        let layout = ListLayout::Rows {
            span,
            first,
            table: None,
        };
        let list = List {
            key: variable.slot,
            layout,
            count,
            members: std::slice::from_ref(variable),
        };
        if draft.is_none() && self.streamed(&list, variable)? {
            return Ok(());
        }
        self.fill(&list, &[draft.and_then(|draft| draft.get(variable.slot))])?;
        match &self.known.scope.values[variable.slot] {
            Value::List(numbers) => self.out.numbers(numbers, variable),
            words => (0..count).for_each(|index| self.out.word(words.entry(index))),
        }
        Ok(())
    }

    /// Writes an array without keeping it, if nothing looks back at its values.
    fn streamed(&mut self, list: &List<'a>, variable: &'a Variable) -> Step<bool> {
        let slot = variable.slot;
        let job = self.job;
        let is_related = variable.distinct || variable.order.is_some() || variable.total.is_some();
        let is_read = job.format.indexed[slot] || job.settings.reads(slot);
        if list.count == 0
            || variable.kind.is_word()
            || is_related
            || is_read
            || job.settings[slot].shaping.is_some()
        {
            return Ok(false);
        }
        self.open(list);
        let column = self.column(list, variable, None)?;
        let pool = match column.pool {
            Some(pool) if column.is_free => pool,
            _ => return Ok(false),
        };
        self.make_room(list.count * (1 + pool.hull().abs().high.max(1).ilog10() as usize))?;
        let ends_file = matches!(job.format.body.last(), Some(Item::Line(fields))
            if fields.last().and_then(Field::variable).is_some_and(|last| last.slot == slot));
        for start in (0..list.count).step_by(CHUNK) {
            if ends_file
                && start > 0
                && let Some(drain) = &mut self.drain
            {
                drain(&self.out.bytes);
                self.out.bytes.clear();
            }
            self.make_room(0)?;
            let numbers = pool.draw_many(CHUNK.min(list.count - start), self.rng);
            self.out.numbers(&numbers, variable);
        }
        Ok(true)
    }
}
