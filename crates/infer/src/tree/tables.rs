//! Turns a run of like lines into rows, a grid or a graph.

use super::TreeMaker;
use crate::guess::{Domain, Kind};
use crate::measure::{Id, Node, Table};
use crate::names::over_cells;
use crate::rules::{Demand, Habit};
use crate::statement::Origin;
use crate::structure::Count;
use casewright_validators::format::Operator::{Equal, Less, LessOrEqual};
use casewright_validators::format::{self, Fold, Item, Properties, Property, Span};
use casewright_validators::{Int, Stated, Syntax};

impl TreeMaker<'_> {
    pub(super) fn grid(&mut self, sizes: [Count; 2], cell: Id) -> Item {
        let sizes = sizes.map(|count| self.names.count(count));
        if matches!(self.domains[cell].kind, Kind::Integer | Kind::Real(_)) {
            return self.rectangle(&sizes, cell, Properties::default());
        }
        // A `grid` has no words with spaces between them.
        let slot = self.builder.slot("");
        let span = self.builder.span(None, &sizes[0]);
        self.repeat(slot, span, false, |maker| {
            let span = maker.builder.span(None, &sizes[1]);
            let element = maker.variable(cell, &maker.domains[cell]);
            maker.end_line();
            vec![Item::Line(vec![maker.builder.array(span, element)])]
        })
    }

    fn rectangle(&mut self, sizes: &[Syntax; 2], cell: Id, properties: Properties) -> Item {
        let [height, width] = sizes.each_ref().map(|size| self.builder.number(size, 0));
        let cell = self.variable(cell, &self.domains[cell]);
        if cell.kind.is_word() {
            // The width is all that there is to guess, and the grid states it.
            self.guesses.clear();
        }
        self.end_line();
        self.builder.grid(format::Grid {
            height,
            width,
            cell,
            properties,
        })
    }

    pub(super) fn table(&mut self, table: &Table) -> Vec<Item> {
        let first = table.columns[0];
        if let Some(items) = self.graph(table) {
            return items;
        }
        if self.demands(first).any(|it| *it == Demand::SimpleGraph) {
            let vertices = self.names.ends(&self.domains[first]);
            return vec![self.edges(table, &vertices, &[Property::Simple], false)];
        }
        let distinct_rows = self.demands(first).any(|it| *it == Demand::DistinctRows);
        if self.is_letter_grid(table) && !distinct_rows {
            return self.letter_grid(table);
        }
        let slot = self.builder.slot(&self.names.fresh(&["items"]));
        let mut rows = format::Table::new(slot, self.span(table.count, table.index));
        rows.layout = table.layout;
        for demand in self.demands(first) {
            if let Demand::DistinctColumns(positions) = demand {
                rows.distinct_columns.push(positions.clone());
            }
        }
        let is_guessed_distinct = !distinct_rows
            && self.keeps(first, Habit::DistinctRows)
            && self.inference.keeps_habits(first)
            && rows.distinct_columns.is_empty()
            && self.survey.has_distinct_rows(table, self.domains);
        rows.distinct = distinct_rows || is_guessed_distinct;
        if is_guessed_distinct {
            self.note_guess_of_table();
        }
        self.add_properties(first, &mut rows.properties);
        for &id in &table.columns {
            let column = self.variable(id, &self.domains[id]);
            self.builder.column(&mut rows, column);
        }
        self.end_line();
        vec![self.builder.table(rows)]
    }

    fn keeps(&self, first: Id, habit: Habit) -> bool {
        !self.demands(first).any(|it| *it == Demand::Lacks(habit))
    }

    /// Where all its values are stated, its line would otherwise pass for the statement's alone.
    fn note_guess_of_table(&mut self) {
        if !self.inference.said.is_empty() {
            self.origins.push(Origin::Tests.name());
        }
    }

    /// The edges of a graph that was stated or guessed, and the rule that their ends are in order.
    fn graph(&mut self, table: &Table) -> Option<Vec<Item>> {
        let [first, second, ..] = table.columns[..] else {
            return None;
        };
        let is_stated = self
            .demands(first)
            .any(|it| matches!(it, Demand::Graph { .. }));
        let mut is_tree = self
            .demands(first)
            .any(|it| *it == Demand::Graph { is_tree: true });
        let has_stated_low = self
            .inference
            .said
            .get(second)
            .is_some_and(|it| it.ends[0].is_some());
        let order = self.domains[second]
            .low
            .relative
            .iter()
            .find(|it| it.0 == first && has_stated_low);
        let origin = if order.is_some() {
            Origin::Statement
        } else {
            Origin::Tests
        };
        let mut order = order.map(|&(_, gap)| if gap > 0 { Less } else { LessOrEqual });
        let mut known = Vec::new();
        let guessed = self.survey.graph(table);
        let has_distinct_rows = self
            .demands(first)
            .any(|it| matches!(it, Demand::DistinctRows | Demand::DistinctColumns(_)));
        let vertices = match guessed
            .filter(|it| self.inference.allows(it, table) && !(has_distinct_rows && has_stated_low))
        {
            Some(graph) => {
                is_tree |= graph.is_tree;
                if graph.ascends && self.keeps(first, Habit::RisingEnds) {
                    order = Some(Less);
                }
                known = graph.properties;
                known.retain(|&property| self.keeps(first, Habit::Of(property)));
                let least = Int::from(!graph.from_zero);
                [least.into(), self.names.value(graph.vertices) + (least - 1)]
            }
            None if is_stated => {
                let [least, _] = self.names.ends(&self.domains[first]);
                let [_, greatest] = self.names.ends(&self.domains[second]);
                [least, greatest]
            }
            None => return None,
        };
        let mut items = vec![self.edges(table, &vertices, &known, is_tree)];
        if let Some(order) = order {
            let end = |id| self.names.value(id).at(Syntax::name("edge"));
            let rises = end(first).is(order, end(second));
            let edges = [0.into(), self.names.count(table.count) - 1];
            items.push(self.require(&rises.fold(Fold::All, "edge", edges), origin));
        }
        Some(items)
    }

    /// The graph that takes the place of a node with a line for each vertex, and the rules that it makes unsound.
    pub(super) fn adjacency(&mut self, node: &Node) -> Option<Vec<Item>> {
        let ids = match node {
            Node::Grid(_, cell) => vec![*cell],
            Node::Table(table) => table.columns.clone(),
            Node::Block(block) if let [Node::Line(line)] = &block.body[..] => {
                [&line.leading[..], &[line.array.as_ref()?.element]].concat()
            }
            _ => return None,
        };
        let id = *ids.last()?;
        let graph = self.demands(id).find_map(|demand| match demand {
            Demand::Adjacency(graph) => Some(graph),
            _ => None,
        })?;
        let mut properties = if graph.properties.is_empty() {
            Properties::tree()
        } else {
            Properties::default()
        };
        for &property in &graph.properties {
            self.builder
                .state(&mut properties, &Stated::Plain(property));
        }
        let vertices = [
            graph.first.into(),
            self.names.count(graph.count) + (graph.first - 1),
        ];
        let name = self.names.fresh(&["edges"]);
        let mut items = vec![
            self.builder
                .adjacency(&name, &vertices, properties, graph.layout),
        ];
        self.note_rules(id);
        self.end_line();
        items.extend(self.requires(&ids));
        Some(items)
    }

    /// A table as one line after another, since `rows` has no tokens with parts.
    pub(super) fn lines(&mut self, table: &Table) -> Item {
        let slot = self.builder.slot("");
        let span = self.span(table.count, table.index);
        self.repeat(slot, span, false, |maker| {
            let fields = table.columns.iter().map(|&id| maker.single(id));
            let mut body = vec![Item::Line(fields.collect())];
            maker.end_line();
            body.extend(maker.requires(&table.columns));
            body
        })
    }

    fn is_letter_grid(&self, table: &Table) -> bool {
        let word = &self.domains[table.columns[0]];
        let Domain { low, high, .. } = word;
        let has_one_width = low.constant == high.constant
            && low.relative == high.relative
            && low.formulas == high.formulas;
        let is_plain = matches!(word.kind, Kind::Word(_))
            && !word.balanced
            && !word.distinct
            && word.pattern.is_none()
            && word.source.is_none();
        let is_wide = !low.reads(table.index) && high.seen > 1;
        table.columns.len() == 1 && is_plain && has_one_width && is_wide
    }

    fn letter_grid(&mut self, table: &Table) -> Vec<Item> {
        let word = table.columns[0];
        let [width, _] = self.names.ends(&self.domains[word]);
        let sizes = [self.names.count(table.count), width];
        let mut properties = Properties::default();
        self.add_properties(word, &mut properties);
        let mut items = vec![self.rectangle(&sizes, word, properties)];
        if !self.inference.keeps_habits(word) {
            return items;
        }
        for letter in self.survey.unique_letters(word) {
            let is_it = self.names.cell(word).is(Equal, Syntax::Letter(letter));
            let count = over_cells(Fold::Sum, is_it, &sizes);
            items.push(self.builder.require(&count.is(Equal, 1)));
        }
        items
    }

    fn edges(
        &mut self,
        table: &Table,
        vertices: &[Syntax; 2],
        known: &[Property],
        is_tree: bool,
    ) -> Item {
        let slot = self.builder.slot(&self.names.fresh(&["edges"]));
        let span = self.builder.span(None, &self.names.count(table.count));
        let mut edges = format::Table::new(slot, span);
        edges.graph = true;
        if is_tree {
            let [first, last] = vertices.each_ref().map(|end| self.builder.number(end, 0));
            edges.span = Span::of_tree(&first, &last);
            edges.properties = Properties::tree();
        }
        self.add_properties(table.columns[0], &mut edges.properties);
        let is_new = |property: &Property| !edges.properties.has(*property);
        let adds_guess = known.iter().any(is_new) && self.survey.has_many_files();
        if adds_guess {
            self.note_guess_of_table();
        }
        for stated in known.iter().copied().map(Stated::Plain) {
            self.builder.state(&mut edges.properties, &stated);
        }
        if edges.properties.has(Property::Simple) || is_tree {
            edges.properties.remove(Property::Loopless);
        }
        for &id in &table.columns[..2] {
            let name = &self.names[id];
            let end = self.builder.variable(name, format::Kind::INTEGER, vertices);
            self.builder.column(&mut edges, end);
        }
        for &id in &table.columns[2..] {
            // A tree has no index for a bound to read.
            let mut domain = self.domains[id].clone();
            domain.low.release(table.index);
            domain.high.release(table.index);
            let column = self.variable(id, &domain);
            self.builder.column(&mut edges, column);
        }
        self.note_rules(table.columns[0]);
        self.origins
            .extend(self.inference.origins(table.columns[1]).0);
        let is_guessed = !known.is_empty() || self.inference.said.is_empty();
        if !is_tree && is_guessed && !self.survey.has_many_files() {
            let count = self.survey.values(table.columns[0]).count;
            self.guesses.push(format!("{count} edges"));
        }
        self.end_line();
        self.builder.table(edges)
    }
}
