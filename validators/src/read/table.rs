//! Reads `grid`, `rows`, `tree` and `graph`.

use super::fault::Rule;
use super::reader::Reader;
use super::rejection::{Checked, Expectation, Rejection, progress};
use super::series::{Arrangement, Series};
use crate::format::{Grid, Property, Table, Variable};
use crate::property::{Check, Edges};
use crate::value::{Int, first_repeat};
use itertools::Itertools;

impl<'a> Reader<'a, '_> {
    pub(super) fn grid(&mut self, grid: &'a Grid) -> Checked<()> {
        let height = self.count(&grid.height)?;
        let width = self.count(&grid.width)?;
        let name = &grid.cell.name;
        let rows = format_args!("rows of {name}");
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
            let start = self.scanner.mark();
            if width > 0 {
                self.begin_line(|| progress(row, &grid.height, height, rows))?;
            }
            if row == 0 {
                series.origin.place = self.place();
            }
            self.bound(&mut series)?;
            let tokens = series.width;
            let read = if word && width == 0 {
                self.accept_text(&mut series, b"")
            } else {
                self.read_run(&mut series, tokens)
            };
            read.and_then(|()| self.end_line())
                .map_err(|rejection| rejection.expecting(Some(expectation())))?;
            self.count_if_idle(start)?;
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
        self.store(series, height)
    }

    pub(super) fn table(&mut self, table: &'a Table) -> Checked<()> {
        let (first, count) = self.measure(&table.span)?;
        let name = &self.format.names[table.slot];
        let rows = format_args!("rows of {name}");
        let mut columns = Vec::with_capacity(table.columns.len());
        for (index, variable) in table.columns.iter().enumerate() {
            let mut column = self.series(variable, Arrangement::Down, first);
            column.keep |= table.distinct || (index < 2 && !table.properties.is_empty());
            columns.push(column);
        }
        for row in 0..count {
            self.set_counter(&table.span, first + row as Int);
            self.begin_line(|| progress(row, &table.span.length, count, rows))?;
            self.row(&mut columns).map_err(|rejection| {
                let names = table.columns.iter().map(|it| it.name.clone()).collect_vec();
                rejection.expecting(Some(Expectation::named(&names, names.len())))
            })?;
        }
        let key = |row| columns.iter().map(|column| column.entry(row)).collect_vec();
        if table.distinct
            && let Some((row, earlier)) = first_repeat(count, key)
        {
            let message = format!("row {} of {name} repeats row {}", row + 1, earlier + 1);
            let place = columns[0].origin.place_of(row, 0);
            return Err(Rejection::new(Rule::Distinct(table.slot), place, message));
        }
        self.check_properties(table, &columns)?;
        for column in columns {
            self.store(column, count)?;
        }
        Ok(())
    }

    fn row(&mut self, columns: &mut [Series<'_>]) -> Checked<()> {
        for column in columns {
            if column.count == 0 {
                column.origin.place = self.place();
            }
            self.bound(column)?;
            self.read_value(column)?;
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
                    let Variable { low, high, .. } = first.variable;
                    let vertices = (self.evaluate(low)?, self.evaluate(high)?);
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
                let place = first.origin.place_of(breach.row, 0);
                return Err(Rejection::new(rule, place, breach.message));
            }
        }
        Ok(())
    }
}
