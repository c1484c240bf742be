//! `grid`, `rows`, `tree` and `graph`.

use super::error::Parsed;
use super::lexer::Token;
use super::names::Meaning;
use super::parser::Parser;
use super::variable::Site;
use crate::diagnostic::did_you_mean;
use crate::format::{Formula, Grid, Kind, Properties, Property, Slot, Span, Table, Variable};
use crate::property::{Check, MAX_COORDINATE};

impl<'a> Parser<'a> {
    pub(super) fn grid(&mut self) -> Parsed<Grid> {
        let name = self.tokens.name()?;
        let (height, width) = (self.grid_side()?, self.grid_side()?);
        let mut cell = self.variable(&name, Site::Grid(&width))?;
        let mut properties = Properties::default();
        let about_grids = |check| matches!(check, Check::Grid(_));
        while let Some(property) = self.next_property(about_grids) {
            let Some(alphabet) = cell.kind.alphabet() else {
                let message = format!("only a grid of letters can be `{}`", property.keyword());
                return Err(self.tokens.error(message));
            };
            self.take_property(property, alphabet, &mut properties)?;
            self.modifiers(&mut cell, Site::Grid(&width))?;
        }
        Ok(Grid {
            height,
            width,
            cell,
            properties,
        })
    }

    fn grid_side(&mut self) -> Parsed<Formula> {
        self.tokens.expect("[")?;
        let side = self.scaled_number(0)?;
        self.tokens.expect("]").map(|()| side)
    }

    pub(super) fn rows(&mut self) -> Parsed<Table> {
        let name = self.tokens.peek().clone();
        let mut table = Table::new(self.table_name()?, self.row_span()?);
        self.table_properties(&mut table)?;
        let first = self.tokens.name()?;
        table
            .columns
            .push(self.variable(&first, Site::Column(&table.span))?);
        self.more_columns(&mut table)?;
        if table.properties.has(Property::Disjoint) {
            check_ranges(&table, &name)?;
        } else if !table.properties.is_empty() {
            self.check_coordinates(&table, &name)?;
        }
        Ok(table)
    }

    pub(super) fn check_coordinates(&self, table: &Table, name: &Token<'a>) -> Parsed<()> {
        let is_number = |column: &Variable| !column.kind.is_word();
        let Some(axes) = table
            .columns
            .get(..2)
            .filter(|axes| axes.iter().all(is_number))
        else {
            return Err(name.error("the first two columns of a polygon must be numbers"));
        };
        let mut extents = axes
            .iter()
            .filter_map(|axis| self.names.extents.of_slot(axis.slot));
        if extents.any(|(low, high)| high.max(-low) > MAX_COORDINATE) {
            let message =
                "the coordinates of a polygon, without their points, may be at most 10^18";
            return Err(name.error(message));
        }
        Ok(())
    }

    pub(super) fn tree(&mut self) -> Parsed<Table> {
        let slot = self.table_name()?;
        self.tokens.expect("on")?;
        let (first, last) = self.integer_range()?;
        let mut table = Table::new(slot, Span::of_tree(&first, &last));
        table.properties = Properties::tree();
        self.edges(table, first, last)
    }

    pub(super) fn graph(&mut self) -> Parsed<Table> {
        let table = Table::new(self.table_name()?, self.row_span()?);
        self.tokens.expect("on")?;
        let start = self.tokens.peek().clone();
        let (first, last) = self.integer_range()?;
        if let Some(counter) = table.span.counter
            && (first.expr.reads(counter) || last.expr.reads(counter))
        {
            return Err(start.error("the vertices cannot depend on the index of an edge"));
        }
        self.edges(table, first, last)
    }

    /// All that follows the vertices.
    fn edges(&mut self, mut table: Table, first: Formula, last: Formula) -> Parsed<Table> {
        table.graph = true;
        let (start, is_tree) = (self.tokens.peek().clone(), table.properties.is_tree());
        self.table_properties(&mut table)?;
        if is_tree && table.properties.has(Property::Directed) {
            return Err(
                start.error("a tree is not `directed`; write `line p[i in 2..N] in 1..i-1`")
            );
        }
        for end in 0..2 {
            if end == 1 {
                self.tokens.expect(",")?;
            }
            let name = self.tokens.name()?;
            if self.tokens.peek().text == "in" {
                let message =
                    "the ends of an edge take their range from `on`; a `require` can say more";
                return Err(self.tokens.error(message));
            }
            let slot = self.names.new_slot(&name)?;
            let column = Variable::new(slot, name.text, Kind::INTEGER, first.clone(), last.clone());
            self.note_variable(&column, Site::Column(&table.span));
            self.declare_variable(&name, &column, Site::Column(&table.span))?;
            table.columns.push(column);
        }
        self.more_columns(&mut table)?;
        Ok(table)
    }

    fn table_name(&mut self) -> Parsed<Slot> {
        let name = self.tokens.name()?;
        self.names.declare(&name, Meaning::Table)?;
        self.names.new_slot(&name)
    }

    fn row_span(&mut self) -> Parsed<Span> {
        self.tokens.expect("[")?;
        if self.until_follows("]") {
            let message = "rows need a count; write `repeat K in 1..9 until eof { line ... }`";
            return Err(self.tokens.error(message));
        }
        let span = self.span("]")?;
        self.tokens.expect("]").map(|()| span)
    }

    /// The words up to the colon.
    fn table_properties(&mut self, table: &mut Table) -> Parsed<()> {
        let graph = table.graph;
        let fits = |check| match check {
            Check::Graph(_) => graph,
            Check::Points(_) => !graph,
            _ => false,
        };
        while !self.tokens.eat(":") {
            let start = self.tokens.peek().clone();
            if !graph && self.tokens.eat("distinct") {
                table.distinct = true;
            } else if let Some(property) = self.next_property(fits) {
                self.take_property(property, &[], &mut table.properties)?;
                if let Some((limit, counter)) =
                    table.properties.limit(property).zip(table.span.counter)
                    && limit.expr.reads(counter)
                {
                    return Err(start.error("this number cannot depend on the index of an edge"));
                }
            } else {
                let known = Property::all().filter(|property| fits(property.definition().check));
                let known = known
                    .map(Property::keyword)
                    .chain((!graph).then_some("distinct"));
                let (found, advice) = (start.text, did_you_mean(start.text, known));
                return Err(start.error(format!(
                    "expected `:` or a property, found `{found}`{advice}"
                )));
            }
        }
        Ok(())
    }

    fn more_columns(&mut self, table: &mut Table) -> Parsed<()> {
        while self.tokens.eat(",") {
            let name = self.tokens.name()?;
            table
                .columns
                .push(self.variable(&name, Site::Column(&table.span))?);
        }
        self.names.forget(table.span.counter);
        self.names.end_row();
        Ok(())
    }
}

pub(super) fn check_ranges(table: &Table, name: &Token<'_>) -> Parsed<()> {
    if table.properties.iter().count() > 1 {
        return Err(name.error("rows are either ranges or the vertices of a polygon"));
    }
    match &table.columns[..] {
        [first, last, ..] if [first, last].iter().all(|it| it.kind == Kind::INTEGER) => Ok(()),
        _ => Err(name.error("the first two columns of `disjoint` rows must be plain integers")),
    }
}
