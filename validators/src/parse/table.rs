//! `grid`, `rows`, `tree` and `graph`.

use super::lexer::{Parsed, Token};
use super::names::Meaning;
use super::parser::Parser;
use crate::diagnostic::did_you_mean;
use crate::format::{Formula, Grid, Kind, Properties, Property, Site, Slot, Span, Table, Variable};
use crate::property::{Check, MAX_COORDINATE};

impl Parser<'_> {
    pub(super) fn grid(&mut self) -> Parsed<Grid> {
        let name = self.tokens.name()?;
        let height = self.grid_side()?;
        let width = self.grid_side()?;
        let mut cell = self.unplaced(&name, Site::Grid(&width))?;
        let mut properties = Properties::default();
        let about_grids = |check| matches!(check, Check::Grid(_));
        while let Some(property) = self.next_property(about_grids) {
            let Some(alphabet) = cell.kind.alphabet() else {
                let message = format!("only a grid of letters can be `{}`", property.keyword());
                return Err(self.error(message));
            };
            self.take_property(property, alphabet, &mut properties)?;
            self.modifiers(&mut cell, Site::Grid(&width))?;
        }
        self.narrow(&mut cell);
        self.place(&cell, Site::Grid(&width), name.offset)?;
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
        let first = self.next_variable(Site::Column(&table.span))?;
        table.columns.push(first);
        self.more_columns(&mut table)?;
        self.check_rows(&table, &name)?;
        Ok(table)
    }

    /// Whether the columns suit the properties of rows that are not edges.
    pub(super) fn check_rows(&self, table: &Table, name: &Token<'_>) -> Parsed<()> {
        let refuse = |message| Err(name.error(message));
        let pair = &table.columns[..table.columns.len().min(2)];
        let both =
            |test: fn(&Kind) -> bool| pair.len() == 2 && pair.iter().all(|it| test(&it.kind));
        let extents = &self.names.extents;
        let mut ends = pair.iter().filter_map(|axis| extents.of_slot(axis.slot));
        if table.properties.has(Property::Disjoint) {
            if table.properties.iter().count() > 1 {
                return refuse("rows are either ranges or the vertices of a polygon");
            }
            if !both(|kind| *kind == Kind::INTEGER) {
                return refuse("the first two columns of `disjoint` rows must be plain integers");
            }
        } else if !table.properties.is_empty() {
            if !both(|kind| !kind.is_word()) {
                return refuse("the first two columns of a polygon must be numbers");
            }
            if ends.any(|(low, high)| high.max(-low) > MAX_COORDINATE) {
                return refuse(
                    "the coordinates of a polygon, without their points, may be at most 10^18",
                );
            }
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
        if table.span.varies(&first) || table.span.varies(&last) {
            return Err(start.error("the vertices cannot depend on the index of an edge"));
        }
        self.edges(table, first, last)
    }

    /// All that follows the vertices.
    fn edges(&mut self, mut table: Table, first: Formula, last: Formula) -> Parsed<Table> {
        table.graph = true;
        let error = self.error("a tree is not `directed`; write `line p[i in 2..N] in 1..i-1`");
        let is_tree = table.properties.is_tree();
        self.table_properties(&mut table)?;
        if is_tree && table.properties.has(Property::Directed) {
            return Err(error);
        }
        for end in 0..2 {
            if end == 1 {
                self.tokens.expect(",")?;
            }
            let name = self.tokens.name()?;
            if self.tokens.peek().text == "in" {
                let message =
                    "the ends of an edge take their range from `on`; a `require` can say more";
                return Err(self.error(message));
            }
            let slot = self.names.new_slot(&name)?;
            let column = Variable::new(slot, name.text, Kind::INTEGER, first.clone(), last.clone());
            self.place(&column, Site::Column(&table.span), name.offset)?;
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
            return Err(self.error(message));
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
                let limit = table.properties.limit(property);
                if limit.is_some_and(|limit| table.span.varies(limit)) {
                    return Err(start.error("this number cannot depend on the index of an edge"));
                }
            } else {
                let known = Property::those(fits).map(Property::keyword);
                let advice = did_you_mean(start.text, known.chain((!graph).then_some("distinct")));
                let message = format!("expected `:` or a property, found `{start}`{advice}");
                return Err(start.error(message));
            }
        }
        Ok(())
    }

    fn more_columns(&mut self, table: &mut Table) -> Parsed<()> {
        while self.tokens.eat(",") {
            let column = self.next_variable(Site::Column(&table.span))?;
            table.columns.push(column);
        }
        self.names.end_rows(&table.span)
    }
}
