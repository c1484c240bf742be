//! Builds the tree of a format from a structure, its domains and some rules, and notes what it only guesses.

use super::guess::{Domain, Evidence, Kind, Part, has_parts};
use super::measure::{Array, Block, Fields, Id, Node, Table};
use super::names::{Names, over_cells};
use super::rules::{Demand, Rule};
use super::structure::{Count, Ending, Length};
use casewright_validators::format::Operator::{Equal, Less, LessOrEqual};
use casewright_validators::format::{
    self, Field, Fold, Item, Properties, Property, Span, Variable,
};
use casewright_validators::{Builder, InputFormat, Int, Stated, Syntax};

pub(super) struct Tree {
    pub(super) format: InputFormat,
    /// One for each line that reads input or opens a block.
    pub(super) comments: Vec<String>,
    /// False if a rule makes no sense where it stands, or a range is empty.
    pub(super) is_sound: bool,
}

pub(super) fn build(
    evidence: Evidence<'_>,
    domains: &[Domain],
    names: &Names,
    rules: &[Rule],
) -> Tree {
    let mut maker = TreeMaker {
        evidence,
        domains,
        rules,
        names: names.clone(),
        builder: Builder::default(),
        guesses: Vec::new(),
        comments: Vec::new(),
        unapplied_bounds: rules.iter().filter(|rule| rule.is_bound()).count(),
    };
    let body = match &evidence.survey.nodes[..] {
        [Node::Line(header), Node::Block(block)] if block.is_cases => {
            maker.block(block, header.leading[0])
        }
        nodes => maker.nodes(nodes),
    };
    Tree {
        is_sound: maker.builder.is_sound() && maker.unapplied_bounds == 0,
        format: maker.builder.finish(body),
        comments: maker.comments,
    }
}

struct TreeMaker<'a> {
    evidence: Evidence<'a>,
    domains: &'a [Domain],
    rules: &'a [Rule],
    names: Names,
    builder: Builder,
    /// What the line under way guesses.
    guesses: Vec<String>,
    comments: Vec<String>,
    /// A bound on an index or on the end of an edge finds no variable to narrow.
    unapplied_bounds: usize,
}

impl<'a> TreeMaker<'a> {
    fn end_line(&mut self) {
        let guesses = std::mem::take(&mut self.guesses).join(", ");
        self.comments.push(if guesses.is_empty() {
            guesses
        } else {
            format!("guessed from {guesses}")
        });
    }

    fn note_guesses(&mut self, id: Id) {
        let domain = &self.domains[id];
        let name = &self.names[id];
        let is_relative = !domain.high.relative.is_empty() || !domain.low.relative.is_empty();
        let is_unsure =
            is_relative && domain.kind == Kind::Integer && !self.evidence.has_many_files();
        let seen = match [domain.low.seen, domain.high.seen] {
            [low, high] if low == high => low.to_string(),
            [low, high] => format!("{low}..{high}"),
        };
        match domain.kind {
            Kind::OneOf(_) if domain.kind == self.evidence.word_kind(id) => {}
            Kind::OneOf(_) => self.guesses.push("the only words that occur".into()),
            Kind::Parts(_) => self.guesses.push(format!("the parts of {name}")),
            _ if !(domain.low.is_guess() || domain.high.is_guess() || is_unsure) => {}
            Kind::Word { .. } => self.guesses.push(format!("len({name}) = {seen}")),
            _ => self.guesses.push(format!("{name} = {seen}")),
        }
    }

    fn demands(&self, id: Id) -> impl Iterator<Item = &'a Demand> + use<'a> {
        let rules = self.rules.iter().filter(move |rule| rule.on == id);
        rules.map(|rule| &rule.demand)
    }

    /// The rules that follow the declaration of these variables.
    fn requires(&mut self, ids: &[Id]) -> Vec<Item> {
        let mut items = Vec::new();
        for rule in self.rules.iter().filter(|rule| ids.contains(&rule.on)) {
            if let Demand::Rises(relation) = rule.demand {
                let value = self.names.value(rule.on);
                let last = self.names.last(rule.on);
                items.push(
                    self.builder
                        .require(&value.is(relation, Syntax::name(&last))),
                );
                items.push(self.builder.set(&last, &value));
            } else if let Some(condition) = rule.condition() {
                items.push(self.builder.require(&condition));
            }
        }
        items
    }

    /// Adds the properties that rules demand of the table whose first column is `id`.
    fn add_properties(&mut self, id: Id, properties: &mut Properties) {
        for stated in self.demands(id).flat_map(Demand::properties) {
            self.builder.state(properties, &stated);
        }
    }

    fn nodes(&mut self, nodes: &[Node]) -> Vec<Item> {
        let mut items = Vec::new();
        for node in nodes {
            match node {
                Node::Line(fields) => {
                    let (fields, rules) = self.line(fields);
                    items.push(Item::Line(fields));
                    items.extend(rules);
                }
                Node::Grid {
                    height,
                    width,
                    cell,
                } => {
                    items.push(self.grid(*height, *width, *cell));
                    items.extend(self.requires(&[*cell]));
                }
                Node::Table(table) if has_parts(table, self.domains) => {
                    items.push(self.lines(table))
                }
                Node::Table(table) => {
                    items.extend(self.table(table));
                    items.extend(self.requires(&table.columns));
                }
                Node::Choose(arms) => items.push(self.choose(arms)),
                Node::Block(block) => items.extend(self.block(block, block.tally)),
            }
        }
        items
    }

    /// A count, with its index if a bound or another count reads that.
    fn span(&mut self, count: Count, index: Id) -> Span {
        let is_read = self.evidence.is_read(index, self.domains);
        let counter = is_read.then_some(self.names[index].as_str());
        self.builder.span(counter, &self.names.count(count))
    }

    fn until(&mut self, count: Id, ending: format::Ending) -> Span {
        let count = self.variable(count, &self.domains[count]);
        self.builder.until(count, ending)
    }

    fn variable(&mut self, id: Id, domain: &Domain) -> Variable {
        self.note_guesses(id);
        let mut ends = self.names.ends(domain);
        let kind = match &domain.kind {
            Kind::Integer | Kind::Parts(_) => format::Kind::INTEGER,
            &Kind::Real {
                least_decimals,
                most_decimals,
            } => format::Kind::Number {
                least_decimals: least_decimals as u32,
                most_decimals: most_decimals as u32,
            },
            Kind::Word { alphabet, .. } => format::Kind::Word(hyphen_last(alphabet)),
            Kind::OneOf(words) => {
                let lengths = || words.iter().map(|word| word.len() as Int);
                ends = [lengths().min(), lengths().max()].map(|it| it.unwrap_or(1).into());
                format::Kind::OneOf(words.clone())
            }
        };
        let mut variable = self.builder.variable(&self.names[id], kind, &ends);
        if !variable.kind.is_listed() {
            self.modify(&mut variable, domain);
        }
        for demand in self.demands(id) {
            match *demand {
                Demand::Bound(relation, bound) => {
                    self.builder.narrow(&mut variable, relation, &bound.into())
                }
                Demand::Total(limit) => self.builder.limit_total(&mut variable, &limit.into()),
                _ => continue,
            }
            self.unapplied_bounds -= 1;
        }
        variable
    }

    fn modify(&mut self, variable: &mut Variable, domain: &Domain) {
        variable.distinct = domain.distinct;
        variable.order = domain.order;
        if let Some(total) = domain.total {
            self.builder.limit_total(variable, &total.into());
        }
        if domain.prime {
            self.builder
                .state(&mut variable.properties, &Stated::Plain(Property::Prime));
        }
        if let Kind::Word {
            alphabet,
            balanced: true,
        } = &domain.kind
        {
            let balanced = Stated::Letters(Property::Balanced, alphabet.clone());
            self.builder.state(&mut variable.properties, &balanced);
        }
    }

    /// One value on a line.
    fn single(&mut self, id: Id) -> Field {
        match &self.domains[id].kind {
            Kind::OneOf(words) if words.len() == 1 => {
                self.note_guesses(id);
                Field::Literal(words[0].clone())
            }
            Kind::Parts(parts) => {
                self.note_guesses(id);
                let parts = parts
                    .iter()
                    .enumerate()
                    .map(|(position, part)| self.part(id, position, part));
                let parts = parts.collect();
                self.builder.token(parts)
            }
            _ => {
                // A column that stands on a line of its own is no list.
                let domain = Domain {
                    distinct: false,
                    order: None,
                    ..self.domains[id].clone()
                };
                let variable = self.variable(id, &domain);
                self.builder.single(&variable);
                Field::Single(variable)
            }
        }
    }

    fn part(&mut self, id: Id, position: usize, part: &Part) -> format::Part {
        let name = self.names.part(id, position, part);
        let variable = match *part {
            Part::Marks(ref marks) => return format::Part::Literal(marks.clone()),
            Part::AnyMark(ref marks) => {
                let kind = format::Kind::Word(hyphen_last(marks));
                self.builder.variable(&name, kind, &[1.into(), 1.into()])
            }
            Part::Number { low, high, digits } => Variable {
                digits: digits.map(|digits| digits as usize),
                ..self
                    .builder
                    .variable(&name, format::Kind::INTEGER, &[low.into(), high.into()])
            },
        };
        self.builder.single(&variable);
        format::Part::Value {
            variable,
            width: None,
        }
    }

    /// The fields of a line, and the rules that follow it.
    fn line(&mut self, line: &Fields) -> (Vec<Field>, Vec<Item>) {
        let mut fields: Vec<_> = line.leading.iter().map(|&id| self.single(id)).collect();
        let mut rules = Vec::new();
        if let Some(array) = &line.array {
            let span = match array.length {
                Length::Counted(count) => self.span(count, array.index),
                Length::RestOfLine => self.until(array.tally, format::Ending::EndOfLine),
            };
            let element = self.variable(array.element, &self.domains[array.element]);
            fields.push(self.builder.array(span, element));
            rules.extend(self.first_element(array));
        }
        fields.extend(line.trailing.iter().map(|&id| self.single(id)));
        self.end_line();
        if let [first, second, ..] = line.leading[..]
            && let Some(limit) = self.evidence.product([first, second], line.product)
        {
            let product = self.names.value(first) * self.names.value(second);
            rules.push(self.builder.require(&product.is(LessOrEqual, limit)));
        }
        rules.extend(self.requires(&line.leading));
        rules.extend(self.requires(line.array.as_ref().map(|array| array.element).as_slice()));
        (fields, rules)
    }

    /// The rule that fixes the first element of an array, which must be sure to have one.
    fn first_element(&mut self, array: &Array) -> Option<Item> {
        let first = self.domains[array.element].first?;
        match array.length {
            Length::Counted(Count::Linear { of, plus, .. })
                if self.domains[of].low.constant? + Int::from(plus) > 0 => {}
            Length::Counted(Count::Fixed(_) | Count::PowerOfTwo(_)) => {}
            _ => return None,
        }
        let start = Int::from(self.evidence.is_read(array.index, self.domains));
        let element = self.names.value(array.element).at(start);
        Some(self.builder.require(&element.is(Equal, first)))
    }

    fn grid(&mut self, height: Count, width: Count, cell: Id) -> Item {
        let sizes = [height, width].map(|count| self.names.count(count));
        if matches!(self.domains[cell].kind, Kind::Integer | Kind::Real { .. }) {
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

    fn table(&mut self, table: &Table) -> Vec<Item> {
        let first = table.columns[0];
        if let Some(graph) = self.evidence.graph(table) {
            let count = self.names.value(graph.vertices);
            let vertices = if graph.from_zero {
                [0.into(), count - 1]
            } else {
                [1.into(), count]
            };
            let mut items = vec![self.edges(table, &vertices, &graph.properties, graph.is_tree)];
            if graph.ascends {
                let [from, to] = [0, 1].map(|end| {
                    self.names
                        .value(table.columns[end])
                        .at(Syntax::name("edge"))
                });
                let edges = [0.into(), self.names.count(table.count) - 1];
                items.push(
                    self.builder
                        .require(&from.is(Less, to).fold(Fold::All, "edge", edges)),
                );
            }
            return items;
        }
        if self
            .demands(first)
            .any(|demand| *demand == Demand::SimpleGraph)
        {
            let vertices = self.names.ends(&self.domains[first]);
            return vec![self.edges(table, &vertices, &[Property::Simple], false)];
        }
        let distinct_rows = self
            .demands(first)
            .any(|demand| *demand == Demand::DistinctRows);
        if self.is_letter_grid(table) && !distinct_rows {
            return self.letter_grid(table);
        }
        let slot = self.builder.slot(&self.names.fresh(&["items"]));
        let mut rows = format::Table::new(slot, self.span(table.count, table.index));
        rows.distinct = distinct_rows || self.evidence.has_distinct_rows(table, self.domains);
        self.add_properties(first, &mut rows.properties);
        for &id in &table.columns {
            let column = self.variable(id, &self.domains[id]);
            self.builder.column(&mut rows, column);
        }
        self.end_line();
        vec![self.builder.table(rows)]
    }

    /// A table as one line after another, since `rows` has no tokens with parts.
    fn lines(&mut self, table: &Table) -> Item {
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
        let Domain {
            kind,
            low,
            high,
            distinct,
            ..
        } = &self.domains[table.columns[0]];
        let has_one_width = low.constant == high.constant && low.relative == high.relative;
        let is_plain_word = matches!(
            kind,
            Kind::Word {
                balanced: false,
                ..
            }
        ) && !distinct;
        table.columns.len() == 1
            && is_plain_word
            && has_one_width
            && !low.reads(table.index)
            && high.seen > 1
    }

    fn letter_grid(&mut self, table: &Table) -> Vec<Item> {
        let word = table.columns[0];
        let [width, _] = self.names.ends(&self.domains[word]);
        let sizes = [self.names.count(table.count), width];
        let mut properties = Properties::default();
        self.add_properties(word, &mut properties);
        let mut items = vec![self.rectangle(&sizes, word, properties)];
        for letter in self.evidence.unique_letters(word) {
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
        let mut edges = format::Table::new(
            slot,
            self.builder.span(None, &self.names.count(table.count)),
        );
        edges.graph = true;
        if is_tree {
            let [first, last] = vertices.each_ref().map(|end| self.builder.number(end, 0));
            edges.span = Span::of_tree(&first, &last);
            edges.properties = Properties::tree();
        }
        for &property in known {
            self.builder
                .state(&mut edges.properties, &Stated::Plain(property));
        }
        self.add_properties(table.columns[0], &mut edges.properties);
        for &id in &table.columns[..2] {
            let end = self
                .builder
                .variable(&self.names[id], format::Kind::INTEGER, vertices);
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
        if !is_tree && !self.evidence.has_many_files() {
            let count = self.evidence.values(table.columns[0]).count;
            self.guesses.push(format!("{count} edges"));
        }
        self.end_line();
        self.builder.table(edges)
    }

    fn choose(&mut self, forms: &[(String, Fields)]) -> Item {
        let slot = self.builder.slot(&self.names.fresh(&["query"]));
        self.end_line();
        let mut arms = Vec::new();
        for (tag, line) in forms {
            let scope = self.builder.open_scope();
            let (fields, after) = self.line(line);
            self.builder.close_scope(scope);
            arms.push(format::Arm {
                tag: tag.clone(),
                fields,
                after,
                excluded_by: None,
            });
        }
        Item::Choose(format::Choose { slot, arms })
    }

    /// `count` is the variable that the heading declares, where it declares one.
    fn block(&mut self, block: &Block, count: Id) -> Vec<Item> {
        let mut items = Vec::new();
        for id in block.singles() {
            if self
                .demands(id)
                .any(|demand| matches!(demand, Demand::Rises(_)))
            {
                let low = &self.domains[id].low;
                let start = low.constant.unwrap_or(low.seen.min(0)) - 1;
                items.push(self.builder.set(&self.names.last(id), &start.into()));
            }
        }
        let is_stated = block.is_cases && matches!(block.ending, Ending::Counted(_));
        if is_stated {
            items.push(Item::Line(vec![self.single(count)]));
        }
        let slot = self.builder.slot("");
        let span = match &block.ending {
            Ending::Counted(rounds) => self.span(*rounds, block.index),
            Ending::EndOfFile => self.until(count, format::Ending::EndOfFile),
            Ending::Sentinel(text) => self.until(count, format::Ending::Sentinel(text.clone())),
        };
        if block.is_cases {
            self.guesses.push("blocks that look independent".into());
        }
        items.push(self.repeat(slot, span, block.is_cases, |maker| maker.nodes(&block.body)));
        items
    }

    fn repeat(
        &mut self,
        slot: format::Slot,
        span: Span,
        cases: bool,
        body: impl FnOnce(&mut Self) -> Vec<Item>,
    ) -> Item {
        self.end_line();
        let scope = self.builder.open_scope();
        let body = body(self);
        self.builder.close_scope(scope);
        self.builder.repeat(format::Repeat {
            slot,
            span,
            cases,
            body,
        })
    }
}

/// A hyphen at the end of an alphabet is not taken for a run.
fn hyphen_last(letters: &[u8]) -> Vec<u8> {
    let mut letters = letters.to_vec();
    letters.sort_by_key(|&letter| letter == b'-');
    letters
}
