//! Reads blocks: the whole file, `repeat` and `cases`, the forms of `choose`, and their rules.

use super::fault::Rule;
use super::reader::Reader;
use super::rejection::{Checked, Rejection, TokenPlace, progress};
use crate::format::{Choose, Ending, If, Item, Repeat, Require, Until};
use crate::value::{Int, Record, Value};
use std::ops::ControlFlow;

impl<'a> Reader<'a, '_> {
    pub(super) fn file(&mut self) -> Checked<()> {
        if let Err(mut rejection) = self.block(&self.format.body) {
            if rejection.ended && self.scanner.last_full_line == 0 {
                rejection.message = rejection.message.replacen("ends where", "is empty;", 1);
            }
            return Err(rejection);
        }
        if self.scanner.begin_line() {
            return Err(self.malformed("text after the end of the input"));
        }
        Ok(())
    }

    fn block(&mut self, body: &'a [Item]) -> Checked<()> {
        for (index, item) in body.iter().enumerate() {
            match item {
                Item::Line(fields) if body.get(index + 1).is_some_and(Item::joins_line) => {
                    fields.iter().try_for_each(|field| self.field(field))?;
                }
                Item::Line(fields) => self.line(None, fields)?,
                Item::Text(variable) => self.text(variable)?,
                Item::Grid(grid) => self.grid(grid)?,
                Item::Table(table) if table.layout.is_by_vertex() => self.graph_by_vertex(table)?,
                Item::Table(table) => self.table(table)?,
                Item::Repeat(repeat) => self.repeat(repeat)?,
                Item::Choose(choose) => self.choose(choose)?,
                Item::Require(require) => self.require(require)?,
                Item::Set(set) => self.scope.numbers[set.slot] = self.evaluate(&set.value)?,
                Item::Change(change) => self.scope.apply(change).map_err(|it| self.no_value(it))?,
                Item::If(branches) => self.branch(branches)?,
            }
        }
        Ok(())
    }

    fn branch(&mut self, branches: &'a If) -> Checked<()> {
        let holds = self.evaluate(&branches.condition)?;
        self.scope.numbers[branches.slot] = holds;
        self.note_value(branches.slot, Value::Number(holds));
        self.block(branches.branch(holds != 0))
    }

    fn repeat(&mut self, repeat: &'a Repeat) -> Checked<()> {
        let mut rounds = Vec::new();
        match &repeat.span.until {
            Some(until) => self.rounds_until(repeat, until, &mut rounds)?,
            None => self.counted_rounds(repeat, &mut rounds)?,
        }
        self.taken.remove(&repeat.slot);
        self.note_value(repeat.slot, Value::Rounds(rounds));
        Ok(())
    }

    fn holds_cases(&self, repeat: &Repeat) -> bool {
        repeat.cases || self.cases == Some(repeat.slot)
    }

    fn round_noun(&self, repeat: &Repeat) -> &'static str {
        if self.holds_cases(repeat) {
            "cases"
        } else {
            "rounds"
        }
    }

    fn counted_rounds(&mut self, repeat: &'a Repeat, rounds: &mut Vec<Record>) -> Checked<()> {
        let (first, count) = self.measure(&repeat.span)?;
        for round in 0..count {
            self.set_counter(&repeat.span, first + round as Int);
            let start = self.scanner.mark();
            let Err(mut rejection) = self.round(repeat, round, rounds) else {
                continue;
            };
            if rejection.ended && self.scanner.only_blanks_since(start) {
                let progress = progress(round, &repeat.span.length, count, self.round_noun(repeat));
                rejection.message = format!("the file ends {progress}");
                rejection.ended = false;
            }
            return Err(rejection);
        }
        Ok(())
    }

    fn rounds_until(
        &mut self,
        repeat: &'a Repeat,
        until: &'a Until,
        rounds: &mut Vec<Record>,
    ) -> Checked<()> {
        let tally = self.tally(until)?;
        let noun = self.round_noun(repeat);
        let mut count = 0;
        while !self.at_ending(until)? {
            self.make_room(&tally, count, noun)?;
            self.round(repeat, count, rounds)?;
            count += 1;
        }
        self.accept_count(tally, count, noun)?;
        if let Ending::Sentinel(_) = until.ending {
            self.scanner.skip_tokens();
            self.end_line()?;
        }
        Ok(())
    }

    /// Whether the ending comes next. Skips only such blanks as no round could begin with.
    fn at_ending(&mut self, until: &Until) -> Checked<bool> {
        match (until.opening.empty, until.opening.text) {
            (false, false) => drop(self.scanner.begin_line()),
            (false, true) => self.scanner.skip_empty_lines(),
            (true, _) => {}
        }
        let Ending::Sentinel(sentinel) = &until.ending else {
            return Ok(self.scanner.at_end());
        };
        if self.scanner.at_end() {
            let missing = format!("where the closing line `{sentinel}` was expected");
            return Err(self.file_ends(&missing));
        }
        let line = self.scanner.peek_line().unwrap_or_default();
        if until.opening.text {
            return Ok(line == sentinel.as_bytes());
        }
        let line = String::from_utf8_lossy(line);
        let is_blank =
            |c: char| c.is_whitespace() || ['\u{1a}', '\u{200b}', '\u{feff}'].contains(&c);
        let tokens = line.split(is_blank).filter(|token| !token.is_empty());
        Ok(tokens.eq(sentinel.split(' ')))
    }

    fn round(&mut self, repeat: &'a Repeat, index: usize, rounds: &mut Vec<Record>) -> Checked<()> {
        let outer_case = self.case;
        if self.holds_cases(repeat) {
            self.case = Some(index + 1);
        }
        if self.cases == Some(repeat.slot)
            && let Some(echo) = &self.scanner.echo
        {
            self.case_starts.push(echo.len());
        }
        let start = self.scanner.mark();
        let recorded = self.record.0.len();
        self.block(&repeat.body)?;
        self.count_if_idle(start)?;
        self.case = outer_case;
        if self.recording {
            rounds.push(Record(self.record.0.split_off(recorded)));
        }
        Ok(())
    }

    fn choose(&mut self, choose: &'a Choose) -> Checked<()> {
        let index = self.fixed_text(choose.arms.iter().map(|arm| arm.tag.as_str()))?;
        let arm = &choose.arms[index];
        let place = TokenPlace::new(self.scanner.line, 0);
        if let Some(constraint) = &arm.excluded_by {
            let rule = Rule::Require(constraint.clone());
            let message = format!("`{constraint}` does not hold");
            return Err(Rejection::new(rule, place, message));
        }
        self.scope.numbers[choose.slot] = index as Int;
        self.origins[choose.slot].place = place;
        self.note_value(choose.slot, Value::Number(index as Int));
        self.line(Some(&arm.tag), &arm.fields)?;
        self.block(&arm.after)
    }

    fn require(&mut self, require: &Require) -> Checked<()> {
        let condition = &require.condition;
        let holds = self.scope.holds(condition);
        if holds.map_err(|error| self.no_value(error))? {
            return Ok(());
        }
        let rule = Rule::Require(condition.text.clone());
        let place = self.culprit(require);
        Err(Rejection::new(rule, place, &require.message))
    }

    /// The first element that a failed condition read, or else its latest number, or else the last
    /// line.
    fn culprit(&self, require: &Require) -> TokenPlace {
        let mut cells = Vec::new();
        self.scope.violations(&require.condition.expr, |first| {
            cells = first;
            ControlFlow::Break(())
        });
        cells.retain(|cell| self.origins[cell.slot].place.line > 0);
        let element = cells.iter().find(|cell| cell.row.is_some());
        let Some(cell) = element.or(cells.iter().max_by_key(|cell| cell.slot)) else {
            return TokenPlace::new(self.scanner.last_full_line.max(1), 0);
        };
        self.origins[cell.slot].place_of(cell.row.unwrap_or(0), cell.column.unwrap_or(0))
    }
}
