//! Reads `grid`, `rows`, `tree` and `graph`.

use super::fault::Rule;
use super::reader::Reader;
use super::rejection::{Checked, Expectation, Rejection, progress};
use super::series::{Arrangement, Series};
use crate::format::{Grid, Property, Table};
use crate::property::{Check, Edges};
use crate::value::{Int, Record, first_repeat};

impl<'a> Reader<'a, '_> {
    pub(super) fn grid(&mut self, grid: &'a Grid, record: &mut Record) -> Checked<()> {
        let height = self.count(&grid.height)?;
        let width = self.count(&grid.width)?;
        let name = &grid.cell.name;
        let word = grid.cell.kind.is_word();
        let mut series = self.series(&grid.cell, Arrangement::Grid, 0);
        series.width = if word { 1 } else { width };
        series.keep |= !grid.properties.is_empty();
        let expectation = || {
            if !word {
                return Expectation::counted(&grid.width, width);
            }
            Expectation {
                count: 1,
                wording: format!("one row of {name} was expected"),
                letters: Some(width),
            }
        };
        for row in 0..height {
            let start = self.scanner.mark().offset;
            if width > 0 {
                self.begin_line(|| {
                    progress(row, &grid.height, height, &format!("rows of {name}"))
                })?;
            }
            if row == 0 {
                series.origin.place = self.place();
            }
            let bounds = self.bounds(&grid.cell)?;
            let tokens = series.width;
            let read = if word && width == 0 {
                self.accept_text(&mut series, b"", bounds)
            } else {
                self.read_run(&mut series, tokens, bounds)
            };
            read.and_then(|()| self.end_line())
                .map_err(|rejection| rejection.expecting(Some(expectation())))?;
            if self.scanner.mark().offset == start {
                self.pass_idly()?;
            }
        }
        for property in grid.properties.iter() {
            let letters = grid.properties.letters(property).unwrap_or_default();
            if let Check::Grid(check) = property.definition().check
                && let Err(breach) = check(&series.words, letters)
            {
                let rule = Rule::of_property(property, grid.cell.slot, name);
                let place = series.origin.place_of(breach.row, breach.column);
                return Err(Rejection::new(rule, place, breach.message));
            }
        }
        self.store(series, height, record)
    }

    pub(super) fn table(&mut self, table: &'a Table, record: &mut Record) -> Checked<()> {
        let (first, count) = self.measure(&table.span)?;
        let name = &self.format.names[table.slot];
        let mut columns = Vec::with_capacity(table.columns.len());
        for (index, variable) in table.columns.iter().enumerate() {
            let mut column = self.series(variable, Arrangement::Down, first);
            column.keep |= table.distinct || (index < 2 && !table.properties.is_empty());
            columns.push(column);
        }
        for row in 0..count {
            self.set_counter(&table.span, first + row as Int);
            self.begin_line(|| {
                progress(row, &table.span.length, count, &format!("rows of {name}"))
            })?;
            self.row(&mut columns).map_err(|rejection| {
                let names: Vec<_> = table
                    .columns
                    .iter()
                    .map(|column| column.name.clone())
                    .collect();
                rejection.expecting(Some(Expectation::named(&names, names.len())))
            })?;
        }
        let key = |row| {
            columns
                .iter()
                .map(|column| column.entry(row))
                .collect::<Vec<_>>()
        };
        if table.distinct
            && let Some((row, earlier)) = first_repeat(count, key)
        {
            let message = format!("row {} of {name} repeats row {}", row + 1, earlier + 1);
            let place = columns[0].origin.place_of(row, 0);
            return Err(Rejection::new(Rule::Distinct(table.slot), place, message));
        }
        self.check_properties(table, &columns)?;
        for column in columns {
            self.store(column, count, record)?;
        }
        Ok(())
    }

    fn row(&mut self, columns: &mut [Series<'_>]) -> Checked<()> {
        for column in columns {
            if column.count == 0 {
                column.origin.place = self.place();
            }
            self.read_value(column, self.bounds(column.variable)?)?;
        }
        self.end_line()
    }

    fn check_properties(&self, table: &Table, columns: &[Series<'_>]) -> Checked<()> {
        let [first, second, ..] = columns else {
            return Ok(());
        };
        let mut edges = None;
        for property in table.properties.iter() {
            let verdict = match property.definition().check {
                Check::Graph(check) => {
                    let ends = [&first.numbers[..], &second.numbers];
                    let vertices = self.bounds(first.variable)?;
                    let directed = table.properties.has(Property::Directed);
                    let edges = edges.get_or_insert_with(|| Edges::new(ends, vertices, directed));
                    let limit = table.properties.limit(property);
                    check(edges, limit.map_or(Ok(0), |limit| self.evaluate(limit))?)
                }
                Check::Points(check) => {
                    let xs = first.numbers.iter().copied();
                    let ys = second.numbers.iter().copied();
                    check(&xs.zip(ys).collect::<Vec<_>>())
                }
                Check::Integer(_) | Check::Word(_) | Check::Grid(_) => Ok(()),
            };
            if let Err(breach) = verdict {
                let rule = Rule::of_property(property, table.slot, &self.format.names[table.slot]);
                return Err(Rejection::new(
                    rule,
                    first.origin.place_of(breach.row, 0),
                    breach.message,
                ));
            }
        }
        Ok(())
    }
}
