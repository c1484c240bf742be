//! Walks a format and an input side by side.

use super::fault::{Checked, Expectation, Objection, Place, Rule, object};
use super::scanner::Scanner;
use super::structure::{check_graph, first_repeat};
use super::values::{Arrangement, Origin, Series};
use crate::coverage::Coverage;
use crate::diagnostic::quoted;
use crate::scope::Scope;
use crate::tree::{Choose, Expr, Field, Format, Formula, Grid, Item, Repeat, Require, Span, Table};
use crate::value::{Int, Record, Value};

/// The most rounds and rows that may take nothing from the file, so that its size bounds the work.
const MAX_IDLE: usize = 1_000_000;

pub(super) struct Reader<'a, 's> {
    pub(super) format: &'a Format,
    pub(super) scanner: Scanner<'s>,
    pub(super) scope: Scope<'a>,
    pub(super) coverage: Coverage,
    pub(super) sums: Vec<Int>,
    pub(super) recording: bool,
    pub(super) case: Option<usize>,
    pub(super) case_starts: Vec<usize>,
    origins: Vec<Origin>,
    idle: usize,
}

/// "M is 4", or "4 were expected" where the count has no name.
fn count_wording(formula: &Formula, count: usize) -> String {
    if formula.text == count.to_string() {
        format!("{count} were expected")
    } else {
        format!("{} is {count}", formula.text)
    }
}

fn names_wording(names: &[String]) -> String {
    match names {
        [] => "none was expected".into(),
        [name] => format!("only {name} was expected"),
        [names @ .., last] => format!("{} and {last} were expected", names.join(", ")),
    }
}

fn expecting(mut objection: Box<Objection>, count: usize, wording: String) -> Box<Objection> {
    objection.expectation = Some(Expectation {
        count,
        wording,
        letters: None,
    });
    objection
}

impl<'a, 's> Reader<'a, 's> {
    pub(super) fn new(format: &'a Format, scanner: Scanner<'s>, recording: bool) -> Self {
        let (scope, coverage, slots) = (
            Scope::new(format),
            Coverage::empty(format),
            format.names.len(),
        );
        let (sums, origins) = (vec![0; slots], vec![Origin::default(); slots]);
        Self {
            format,
            scanner,
            scope,
            coverage,
            sums,
            recording,
            case: None,
            case_starts: Vec::new(),
            origins,
            idle: 0,
        }
    }

    pub(super) fn file(&mut self) -> Checked<Record> {
        let record = self.block(&self.format.body)?;
        if self.scanner.begin_line() {
            return Err(object(
                Rule::Structure,
                self.place(),
                "text after the end of the input".into(),
            ));
        }
        Ok(record)
    }

    /// The next token.
    pub(super) fn place(&self) -> Place {
        Place {
            line: self.scanner.line,
            token: self.scanner.tokens,
            ..Place::default()
        }
    }

    #[inline]
    pub(super) fn evaluate(&mut self, formula: &Formula) -> Checked<Int> {
        self.scope
            .evaluate(formula)
            .map_err(|reason| object(Rule::Arithmetic, self.place(), reason))
    }

    fn count(&mut self, formula: &Formula) -> Checked<usize> {
        self.scope
            .count(formula)
            .map_err(|reason| object(Rule::Arithmetic, self.place(), reason))
    }

    fn block(&mut self, body: &'a [Item]) -> Checked<Record> {
        let mut record = Record::default();
        for item in body {
            match item {
                Item::Line(fields) => self.line(None, fields, &mut record)?,
                Item::Grid(grid) => self.grid(grid, &mut record)?,
                Item::Table(table) => self.table(table, &mut record)?,
                Item::Repeat(repeat) => self.repeat(repeat, &mut record)?,
                Item::Choose(choose) => self.choose(choose, &mut record)?,
                Item::Require(require) => self.require(require)?,
            }
        }
        Ok(record)
    }

    /// Moves to the first token of a line, unless this line has begun. `missing` completes "the file ends ...".
    #[inline]
    fn begin(&mut self, missing: impl FnOnce() -> String) -> Checked<()> {
        if self.scanner.tokens > 0 || self.scanner.begin_line() {
            return Ok(());
        }
        let mut objection = object(
            Rule::Structure,
            self.place(),
            format!("the file ends {}", missing()),
        );
        objection.ended = true;
        Err(objection)
    }

    #[inline]
    fn end(&mut self) -> Checked<()> {
        if self.scanner.end_line() {
            Ok(())
        } else {
            Err(object(
                Rule::Structure,
                self.place(),
                "the line goes on".into(),
            ))
        }
    }

    fn pass_idly(&mut self) -> Checked<()> {
        self.idle += 1;
        if self.idle > MAX_IDLE {
            return Err(object(
                Rule::Structure,
                self.place(),
                format!("more than {MAX_IDLE} rows or rounds are empty"),
            ));
        }
        Ok(())
    }

    fn store(&mut self, series: Series<'_>, rows: usize, record: &mut Record) -> Checked<()> {
        let (slot, origin) = (series.variable.slot, series.origin);
        self.origins[slot] = origin;
        if origin.arrangement == Arrangement::Single && !origin.word {
            record.0.extend(
                self.recording
                    .then(|| (slot, Value::Number(self.scope.numbers[slot]))),
            );
            return Ok(());
        }
        self.scope.firsts[slot] = series.first;
        let value = series.finish(rows)?;
        if self.format.indexed[slot] {
            record
                .0
                .extend(self.recording.then(|| (slot, value.clone())));
            self.scope.values[slot] = value;
        } else if self.recording {
            record.0.push((slot, value));
        }
        Ok(())
    }

    fn line(&mut self, tag: Option<&str>, fields: &'a [Field], record: &mut Record) -> Checked<()> {
        for (index, field) in fields.iter().enumerate() {
            self.field(field, record)
                .map_err(|objection| self.with_count(objection, tag, fields, index))?;
        }
        self.end()
            .map_err(|objection| self.with_count(objection, tag, fields, fields.len()))
    }

    /// Adds the number of tokens that the line should have, if the `read` fields before the fault settle it.
    #[cold]
    fn with_count(
        &mut self,
        objection: Box<Objection>,
        tag: Option<&str>,
        fields: &[Field],
        read: usize,
    ) -> Box<Objection> {
        let mut names: Vec<_> = tag.iter().map(|tag| format!("`{tag}`")).collect();
        let mut total = names.len();
        for field in fields {
            let (count, name) = match field {
                Field::Literal(text) => (1, format!("`{text}`")),
                Field::Single(variable) => (1, variable.name.clone()),
                Field::Array(Span { length, .. }, variable) => {
                    let unread = fields[read..]
                        .iter()
                        .filter_map(Field::variable)
                        .any(|later| length.expr.reads(later.slot));
                    let (false, Ok(count)) = (unread, self.scope.count(length)) else {
                        return objection;
                    };
                    if fields.len() == 1 && tag.is_none() {
                        return expecting(objection, count, count_wording(length, count));
                    }
                    (count, format!("{count} of {}", variable.name))
                }
            };
            total += count;
            names.push(name);
        }
        expecting(objection, total, names_wording(&names))
    }

    fn field(&mut self, field: &'a Field, record: &mut Record) -> Checked<()> {
        let (span, variable) = match field {
            Field::Literal(text) => return self.tag(&[text]).map(drop),
            Field::Single(variable) => (None, variable),
            Field::Array(span, variable) => (Some(span), variable),
        };
        let (first, count, arrangement) = match span {
            Some(span) => (
                self.evaluate(&span.first)?,
                self.count(&span.length)?,
                Arrangement::Across,
            ),
            None => (0, 1, Arrangement::Single),
        };
        if count > 0 {
            self.begin(|| format!("where {} was expected", variable.name))?;
        }
        let mut series = self.series(variable, arrangement, first);
        let counter = span.and_then(|span| span.counter);
        let counter = counter.filter(|&counter| {
            variable.low.expr.reads(counter) || variable.high.expr.reads(counter)
        });
        while series.count < count {
            counter
                .into_iter()
                .for_each(|counter| self.scope.numbers[counter] = first + series.count as Int);
            let bounds = self.bounds(variable)?;
            self.read_run(
                &mut series,
                if counter.is_some() { 1 } else { count },
                bounds,
            )?;
        }
        self.store(series, count, record)
    }

    /// Takes one of the fixed `texts`, and says which.
    fn tag(&mut self, texts: &[&String]) -> Checked<usize> {
        let wanted = || {
            texts
                .iter()
                .map(|text| format!("`{text}`"))
                .collect::<Vec<_>>()
                .join(" or ")
        };
        self.begin(|| format!("where {} was expected", wanted()))?;
        let place = self.place();
        let token = if self.scanner.has_token() {
            self.scanner.short_token()
        } else {
            Vec::new()
        };
        let found = texts.iter().position(|text| text.as_bytes() == token);
        found.ok_or_else(|| {
            object(
                Rule::Structure,
                place,
                format!("expected {}, found {}", wanted(), quoted(&token)),
            )
        })
    }

    fn grid(&mut self, grid: &'a Grid, record: &mut Record) -> Checked<()> {
        let (height, width) = (self.count(&grid.height)?, self.count(&grid.width)?);
        let mut series = self.series(&grid.cell, Arrangement::Grid, 0);
        let word = series.origin.word;
        series.width = if word { 1 } else { width };
        for row in 0..height {
            match width {
                0 => self.pass_idly()?,
                _ => self.begin(|| {
                    ended_after(
                        row,
                        &grid.height,
                        height,
                        &format!("rows of {}", grid.cell.name),
                    )
                })?,
            }
            if row == 0 {
                series.origin.place = self.place();
            }
            let (bounds, tokens) = (self.bounds(&grid.cell)?, series.width);
            self.read_run(&mut series, tokens, bounds)
                .and_then(|()| self.end())
                .map_err(|mut objection| {
                    let wording = if word {
                        format!("one row of {} was expected", grid.cell.name)
                    } else {
                        count_wording(&grid.width, width)
                    };
                    objection.expectation = Some(Expectation {
                        count: tokens,
                        wording,
                        letters: word.then_some(width),
                    });
                    objection
                })?;
        }
        self.store(series, height, record)
    }

    fn table(&mut self, table: &'a Table, record: &mut Record) -> Checked<()> {
        let (first, count) = (
            self.evaluate(&table.span.first)?,
            self.count(&table.span.length)?,
        );
        let name = &self.format.names[table.slot];
        let mut columns: Vec<_> = table
            .columns
            .iter()
            .map(|column| self.series(column, Arrangement::Down, first))
            .collect();
        for (index, column) in columns.iter_mut().enumerate() {
            column.keep |= table.distinct || (table.graph.is_some() && index < 2);
        }
        for row in 0..count {
            table
                .span
                .counter
                .into_iter()
                .for_each(|counter| self.scope.numbers[counter] = first + row as Int);
            self.begin(|| ended_after(row, &table.span.length, count, &format!("rows of {name}")))?;
            self.row(&mut columns).map_err(|objection| {
                let names: Vec<_> = table
                    .columns
                    .iter()
                    .map(|column| column.name.clone())
                    .collect();
                expecting(objection, names.len(), names_wording(&names))
            })?;
        }
        let at_row = |row: usize| columns[0].origin.place_of(row, 0);
        let key = |row: usize| {
            let entries = columns.iter().map(|column| {
                column
                    .words
                    .get(row)
                    .map_or_else(|| &column.numbers[row..=row], Vec::as_slice)
            });
            entries.collect::<Vec<_>>()
        };
        if let Some((row, earlier)) = table.distinct.then(|| first_repeat(count, key)).flatten() {
            let message = format!("row {} of {name} repeats row {}", row + 1, earlier + 1);
            return Err(object(Rule::Distinct(table.slot), at_row(row), message));
        }
        if let Some(graph) = table.graph {
            let vertices = self.bounds(&table.columns[0])?;
            check_graph(
                table.slot,
                graph,
                vertices,
                (&columns[0].numbers, &columns[1].numbers),
            )
            .map_err(|(rule, row, message)| object(rule, at_row(row), message))?;
        }
        columns
            .into_iter()
            .try_for_each(|column| self.store(column, count, record))
    }

    fn row(&mut self, columns: &mut [Series<'_>]) -> Checked<()> {
        for column in columns {
            if column.count == 0 {
                column.origin.place = self.place();
            }
            let bounds = self.bounds(column.variable)?;
            self.read_run(column, 1, bounds)?;
        }
        self.end()
    }

    fn repeat(&mut self, repeat: &'a Repeat, record: &mut Record) -> Checked<()> {
        let (first, count) = (
            self.evaluate(&repeat.span.first)?,
            self.count(&repeat.span.length)?,
        );
        let cases = self
            .format
            .cases()
            .is_some_and(|(_, cases)| cases.slot == repeat.slot);
        let mut rounds = Vec::new();
        for round in 0..count {
            repeat
                .span
                .counter
                .into_iter()
                .for_each(|counter| self.scope.numbers[counter] = first + round as Int);
            if cases {
                self.case = Some(round + 1);
                self.case_starts
                    .extend(self.scanner.echo.as_ref().map(Vec::len));
            }
            let start = self.scanner.mark();
            let values = self.block(&repeat.body).map_err(|mut objection| {
                if objection.ended && self.scanner.only_blanks_since(start) {
                    let progress = ended_after(
                        round,
                        &repeat.span.length,
                        count,
                        if cases { "cases" } else { "rounds" },
                    );
                    (objection.message, objection.ended) =
                        (format!("the file ends {progress}"), false);
                }
                objection
            })?;
            if self.scanner.mark().offset == start.offset {
                self.pass_idly()?;
            }
            rounds.extend(self.recording.then_some(values));
        }
        self.case = self.case.filter(|_| !cases);
        record.0.extend(
            self.recording
                .then_some((repeat.slot, Value::Rounds(rounds))),
        );
        Ok(())
    }

    fn choose(&mut self, choose: &'a Choose, record: &mut Record) -> Checked<()> {
        let index = self.tag(&choose.arms.iter().map(|arm| &arm.tag).collect::<Vec<_>>())?;
        let arm = &choose.arms[index];
        record.0.extend(
            self.recording
                .then_some((choose.slot, Value::Number(index as Int))),
        );
        self.line(Some(&arm.tag), &arm.fields, record)?;
        arm.requires
            .iter()
            .try_for_each(|require| self.require(require))
    }

    fn require(&mut self, require: &Require) -> Checked<()> {
        if self.evaluate(&require.condition)? != 0 {
            return Ok(());
        }
        let mut cells = self.scope.violations(&require.condition.expr, 1).concat();
        cells.retain(|cell| self.origins[cell.slot].place.line > 0);
        let cell = cells
            .iter()
            .find(|cell| cell.row.is_some())
            .or(cells.iter().max_by_key(|cell| cell.slot));
        let place = cell.map_or(self.place(), |cell| {
            self.origins[cell.slot].place_of(cell.row.unwrap_or(0), cell.column.unwrap_or(0))
        });
        Err(object(
            Rule::Require(require.condition.text.clone()),
            place,
            require.message.clone(),
        ))
    }
}

fn ended_after(done: usize, formula: &Formula, count: usize, things: &str) -> String {
    match formula.expr {
        Expr::Literal(_) => format!("after {done} of {count} {things}"),
        _ => format!("after {done} of {} = {count} {things}", formula.text),
    }
}
