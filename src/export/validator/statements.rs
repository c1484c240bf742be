//! The statements of a format as one C++ function.

use super::expression::{Translator, has_fold};
use super::identifiers::Identifiers;
use crate::export::escape::cpp as quoted;
use casewright_validators::Format;
use casewright_validators::tree::{
    Choose, Expr, Field, Grid, Item, Kind, Order, Repeat, Require, Span, Table, Variable,
};

pub(super) struct Function {
    pub(super) text: String,
    pub(super) has_folds: bool,
}

impl Function {
    pub(super) fn write(name: &str, format: &Format, identifiers: &mut Identifiers) -> Self {
        let mut writer = Writer {
            format,
            cpp: Translator::new(format, identifiers),
            text: String::new(),
            depth: 0,
        };
        writer.braces(&format!("void {name}()"), |writer| {
            writer.block(&format.body)
        });
        Self {
            text: writer.text,
            has_folds: writer.cpp.has_folds,
        }
    }
}

struct Writer<'a> {
    format: &'a Format,
    cpp: Translator<'a>,
    text: String,
    depth: usize,
}

fn type_of(variable: &Variable) -> &'static str {
    if variable.kind.alphabet().is_some() {
        "Word"
    } else {
        "Int"
    }
}

/// Undoes the parser's `length = last - (first - 1)`.
fn last_index(span: &Span) -> Expr {
    match (&span.first.expr, &span.length.expr) {
        (Expr::Literal(1), length) => length.clone(),
        (Expr::Literal(first), Expr::Literal(length)) => Expr::Literal(first + length - 1),
        (_, Expr::Binary(_, last, _)) => (**last).clone(),
        (_, length) => length.clone(),
    }
}

impl Writer<'_> {
    fn put(&mut self, code: &str) {
        for line in code.lines() {
            self.text += &format!("{}{line}\n", "    ".repeat(self.depth));
        }
    }

    fn braces(&mut self, head: &str, body: impl FnOnce(&mut Self)) {
        self.put(&format!("{head} {{"));
        self.depth += 1;
        body(self);
        self.depth -= 1;
        self.put("}");
    }

    fn block(&mut self, body: &[Item]) {
        for item in body {
            match item {
                Item::Line(fields) => self.line(fields),
                Item::Grid(grid) => self.grid(grid),
                Item::Table(table) => self.table(table),
                Item::Repeat(repeat) => self.repeat(repeat),
                Item::Choose(choose) => self.choose(choose),
                Item::Require(require) => self.require(require),
            }
        }
    }

    fn loop_head(&mut self, span: &Span) -> String {
        let Some(counter) = span.counter else {
            return format!(
                "for (Int _ : times({}))",
                self.cpp.translate(&span.length.expr)
            );
        };
        let [first, last] =
            [&span.first.expr, &last_index(span)].map(|end| self.cpp.translate(end));
        format!(
            "for (Int {} : from_to({first}, {last}))",
            self.cpp.name(counter)
        )
    }

    fn bounds(&mut self, variable: &Variable) -> [String; 2] {
        [&variable.low, &variable.high].map(|bound| self.cpp.translate(&bound.expr))
    }

    /// The call that reads one value; or, given its width, one row of a grid.
    fn reading(variable: &Variable, [low, high]: [String; 2], width: Option<&str>) -> String {
        let (name, row) = (
            quoted(&variable.name),
            if width.is_some() { "_row" } else { "" },
        );
        let width = width.map(|width| format!("{width}, ")).unwrap_or_default();
        match &variable.kind {
            Kind::Word(alphabet) => {
                format!(
                    "read_word{row}({name}, {}, {low}, {high})",
                    quoted(&String::from_utf8_lossy(alphabet))
                )
            }
            Kind::Number {
                most_decimals: 0, ..
            } => format!("read_number{row}({width}{name}, {low}, {high})"),
            Kind::Number {
                least_decimals: fewest,
                most_decimals: most,
            } => {
                format!(
                    "read_number{row}({width}{name}, {low}, {high}, Decimals{{{fewest}, {most}}})"
                )
            }
        }
    }

    fn declare_list(&mut self, variable: &Variable, span: &Span) {
        let first = span
            .counter
            .map(|_| format!(", {}", self.cpp.translate(&span.first.expr)))
            .unwrap_or_default();
        let name = self.cpp.name(variable.slot);
        self.put(&format!(
            "List<{}> {name}({}{first});",
            type_of(variable),
            quoted(&variable.name)
        ));
    }

    fn append(&mut self, variable: &Variable, bounds: [String; 2], width: Option<&str>) {
        let name = self.cpp.name(variable.slot);
        self.put(&format!(
            "{name}.add({});",
            Self::reading(variable, bounds, width)
        ));
    }

    fn modifiers(&mut self, variable: &Variable) {
        let name = self.cpp.name(variable.slot);
        match variable.order {
            Some(Order::Ascending) => self.put(&format!("require_ascending({name});")),
            Some(Order::Descending) => self.put(&format!("require_descending({name});")),
            None => {}
        }
        if variable.distinct {
            self.put(&format!("require_distinct({name});"));
        }
        if let Some(limit) = &variable.total {
            let (total, limit) = (
                self.cpp.identifiers.fresh(&format!("total_of_{name}")),
                self.cpp.translate(&limit.expr),
            );
            self.put(&format!(
                "static Total {total}{{{}, {limit}}};\n{total}.add({name});",
                quoted(&variable.name)
            ));
        }
    }

    fn line(&mut self, fields: &[Field]) {
        for field in fields {
            match field {
                Field::Literal(text) => self.put(&format!("read_one_of({{{}}});", quoted(text))),
                Field::Single(variable) => {
                    let (name, bounds) = (self.cpp.name(variable.slot), self.bounds(variable));
                    self.put(&format!(
                        "{} {name} = {};",
                        type_of(variable),
                        Self::reading(variable, bounds, None)
                    ));
                }
                Field::Array(span, variable) => self.array(span, variable),
            }
            field
                .variable()
                .into_iter()
                .for_each(|variable| self.modifiers(variable));
        }
        self.put("end_line();");
    }

    fn array(&mut self, span: &Span, variable: &Variable) {
        self.declare_list(variable, span);
        let (head, bounds) = (self.loop_head(span), self.bounds(variable));
        let ends = [&variable.low.expr, &variable.high.expr];
        let varies = span
            .counter
            .is_some_and(|counter| ends.iter().any(|end| end.reads(counter)));
        if varies || !ends.into_iter().any(has_fold) {
            return self.braces(&head, |writer| writer.append(variable, bounds, None));
        }
        // A fold is too costly to repeat for each element, and may have no value when there are none.
        let (length, names) = (self.cpp.translate(&span.length.expr), ["low", "high"]);
        let names = names.map(|end| self.cpp.identifiers.fresh(end));
        self.braces(&format!("if ({length} != 0)"), |writer| {
            names
                .iter()
                .zip(bounds)
                .for_each(|(name, bound)| writer.put(&format!("Int {name} = {bound};")));
            writer.braces(&head, |writer| writer.append(variable, names, None));
        });
    }

    fn grid(
        &mut self,
        Grid {
            height,
            width,
            cell,
        }: &Grid,
    ) {
        let [height, width] = [height, width].map(|side| self.cpp.translate(&side.expr));
        let (name, bounds) = (self.cpp.name(cell.slot), self.bounds(cell));
        let row = if cell.kind.alphabet().is_some() {
            "Word"
        } else {
            "List<Int>"
        };
        self.put(&format!("List<{row}> {name}({});", quoted(&cell.name)));
        self.braces(
            &format!("for (Int _ : grid_rows({height}, {width}))"),
            |writer| {
                writer.append(cell, bounds, Some(&width));
                writer.put("end_line();");
            },
        );
        self.modifiers(cell);
    }

    fn table(&mut self, table: &Table) {
        table
            .columns
            .iter()
            .for_each(|column| self.declare_list(column, &table.span));
        let head = self.loop_head(&table.span);
        self.braces(&head, |writer| {
            for column in &table.columns {
                let bounds = writer.bounds(column);
                writer.append(column, bounds, None);
            }
            writer.put("end_line();");
        });
        table
            .columns
            .iter()
            .for_each(|column| self.modifiers(column));
        let columns: Vec<_> = table
            .columns
            .iter()
            .map(|column| self.cpp.name(column.slot))
            .collect();
        let (name, label) = (
            self.cpp.name(table.slot),
            quoted(&self.format.names[table.slot]),
        );
        if table.distinct {
            self.put(&format!(
                "require_distinct_rows({label}, {});",
                columns.join(", ")
            ));
        }
        let Some(graph) = table.graph else { return };
        let ([first, last], ends) = (self.bounds(&table.columns[0]), columns[..2].join(", "));
        let direction = if graph.directed {
            "directed"
        } else {
            "undirected"
        };
        self.put(&format!(
            "Graph {name}({label}, Graph::{direction}, {first}, {last}, {ends});"
        ));
        for (demand, made) in [
            ("simple", graph.simple),
            ("acyclic", graph.acyclic),
            ("connected", graph.connected),
        ] {
            if made {
                self.put(&format!("{name}.require_{demand}();"));
            }
        }
    }

    fn repeat(&mut self, repeat: &Repeat) {
        let head = self.loop_head(&repeat.span);
        if repeat
            .body
            .iter()
            .any(|item| matches!(item, Item::Line(_) | Item::Choose(_)))
        {
            return self.braces(&head, |writer| writer.block(&repeat.body));
        }
        let start = self.cpp.identifiers.fresh("first_line");
        self.braces(&head, |writer| {
            writer.put(&format!("Int {start} = line_number;"));
            writer.block(&repeat.body);
            writer.put(&format!("if (line_number == {start}) pass_idly(1);"));
        });
    }

    fn choose(&mut self, choose: &Choose) {
        let name = self.cpp.name(choose.slot);
        let tags: Vec<_> = choose.arms.iter().map(|arm| quoted(&arm.tag)).collect();
        self.put(&format!(
            "std::string {name} = read_one_of({{{}}});",
            tags.join(", ")
        ));
        for (arm, tag) in choose.arms.iter().zip(tags) {
            self.braces(&format!("if ({name} == {tag})"), |writer| {
                writer.line(&arm.fields);
                arm.requires
                    .iter()
                    .for_each(|require| writer.require(require));
            });
        }
    }

    fn require(&mut self, require: &Require) {
        let condition = self.cpp.translate(&require.condition.expr);
        self.put(&format!(
            "require({condition}, {});",
            quoted(&require.message)
        ));
    }
}
