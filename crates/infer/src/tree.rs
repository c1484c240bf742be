//! Builds the tree of a format from a structure, its domains and some rules, and notes what it only guesses.

use super::Inference;
use super::guess::{Domain, Kind, has_parts};
use super::measure::{Array, Block, Fields, Id, Node, Part, Survey, Table};
use super::names::{Names, over_cells};
use super::rules::{Demand, Rule};
use super::structure::{Count, Ending};
use casewright_validators::format::Operator::{Equal, Less, LessOrEqual};
use casewright_validators::format::{
    self, Field, Fold, Item, Properties, Property, Span, Variable,
};
use casewright_validators::{Builder, InputFormat, Int, Stated, Syntax};
use itertools::Itertools;

pub(super) struct Tree {
    pub(super) format: InputFormat,
    /// One for each line that reads input or opens a block.
    pub(super) comments: Vec<String>,
    /// False if a rule makes no sense where it stands, or a range is empty.
    pub(super) is_sound: bool,
}

pub(super) fn build(inference: &Inference, domains: &[Domain], rules: &[Rule]) -> Tree {
    let mut maker = TreeMaker {
        inference,
        origins: Vec::new(),
        survey: &inference.survey,
        domains,
        rules,
        names: inference.names.clone(),
        builder: Builder::default(),
        guesses: Vec::new(),
        comments: Vec::new(),
        unapplied_bounds: rules.iter().filter(|rule| rule.is_bound()).count(),
    };
    let body = match &inference.survey.nodes[..] {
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
    inference: &'a Inference,
    /// Who stated the parts of the line under way.
    origins: Vec<&'static str>,
    survey: &'a Survey,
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
        let mut comment = std::mem::take(&mut self.guesses).join(", ");
        if !comment.is_empty() {
            comment.insert_str(0, "guessed from ");
        }
        if self.origins.is_empty() && comment.is_empty() && !self.inference.said.is_empty() {
            self.origins.push(self.inference.evidence());
        }
        let origins = self.origins.drain(..).unique().map(String::from);
        let mut parts = origins.chain([comment]).filter(|part| !part.is_empty());
        self.comments.push(parts.join("; "));
    }

    fn note_guesses(&mut self, id: Id) {
        let (origins, is_all_stated) = self.inference.origins(id);
        self.origins.extend(origins);
        if is_all_stated {
            return;
        }
        let earlier_guesses = self.guesses.len();
        let domain = &self.domains[id];
        let name = &self.names[id];
        let is_relative = !domain.high.relative.is_empty() || !domain.low.relative.is_empty();
        let is_unsure =
            is_relative && domain.kind == Kind::Integer && !self.survey.has_many_files();
        let seen = match [domain.low.seen, domain.high.seen] {
            [low, high] if low == high => low.to_string(),
            [low, high] => format!("{low}..{high}"),
        };
        match domain.kind {
            Kind::OneOf(_) if domain.kind == self.survey.word_kind(id) => {}
            Kind::OneOf(_) => self.guesses.push("the only words that occur".into()),
            Kind::Parts(_) => self.guesses.push(format!("the parts of {name}")),
            _ if !(domain.low.is_guess() || domain.high.is_guess() || is_unsure) => {}
            Kind::Word(_) => self.guesses.push(format!("len({name}) = {seen}")),
            _ => self.guesses.push(format!("{name} = {seen}")),
        }
        if self.guesses.len() == earlier_guesses && !self.inference.said.is_empty() {
            self.origins.push(self.inference.evidence());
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
                let rises = value.is(relation, Syntax::name(&last));
                items.push(self.builder.require(&rises));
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
                Node::Grid(sizes, cell) => {
                    items.push(self.grid(*sizes, *cell));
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
        let is_read = self.survey.is_read(index, self.domains);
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
            Kind::Real(decimals) => format::Kind::Number {
                least_decimals: decimals.min as u32,
                most_decimals: decimals.max as u32,
            },
            Kind::Word(alphabet) => format::Kind::Word(hyphen_last(alphabet)),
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
            let prime = Stated::Plain(Property::Prime);
            self.builder.state(&mut variable.properties, &prime);
        }
        if let Kind::Word(alphabet) = &domain.kind
            && domain.balanced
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
                let part = |(position, part)| self.part(id, position, part);
                let parts = parts.iter().enumerate().map(part).collect();
                self.builder.token(parts)
            }
            _ => {
                // A column that stands on a line of its own is no list.
                let mut domain = self.domains[id].clone();
                domain.distinct = false;
                domain.order = None;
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
            Part::Number(digits) => {
                let ends = [digits.values.min.into(), digits.values.max.into()];
                let mut number = self.builder.variable(&name, format::Kind::INTEGER, &ends);
                number.digits = usize::try_from(digits.padded.max).ok();
                number
            }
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
            let span = match array.count {
                Some(count) => self.span(count, array.index),
                None => self.until(array.tally, format::Ending::EndOfLine),
            };
            let element = self.variable(array.element, &self.domains[array.element]);
            fields.push(self.builder.array(span, element));
            rules.extend(self.first_element(array));
        }
        fields.extend(line.trailing.iter().map(|&id| self.single(id)));
        self.end_line();
        if let [first, second, ..] = line.leading[..]
            && self.inference.keeps_habits(second)
            && let Some(limit) = self.survey.product([first, second], line.product)
        {
            let product = self.names.value(first) * self.names.value(second);
            rules.push(self.builder.require(&product.is(LessOrEqual, limit)));
        }
        rules.extend(self.requires(&line.leading));
        rules.extend(self.requires(line.array.as_ref().map(|array| array.element).as_slice()));
        rules.extend(self.requires(&line.trailing));
        (fields, rules)
    }

    /// The rule that fixes the first element of an array, which must be sure to have one.
    fn first_element(&mut self, array: &Array) -> Option<Item> {
        let first = self.domains[array.element].first?;
        match array.count? {
            Count::Linear { of, plus, .. }
                if self.domains[of].low.constant? + Int::from(plus) > 0 => {}
            Count::Fixed(_) | Count::PowerOfTwo(_) => {}
            _ => return None,
        }
        let start = Int::from(self.survey.is_read(array.index, self.domains));
        let element = self.names.value(array.element).at(start);
        Some(self.builder.require(&element.is(Equal, first)))
    }

    fn grid(&mut self, sizes: [Count; 2], cell: Id) -> Item {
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

    fn table(&mut self, table: &Table) -> Vec<Item> {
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
        rows.distinct = distinct_rows
            || self.inference.keeps_habits(first)
                && self.survey.has_distinct_rows(table, self.domains);
        self.add_properties(first, &mut rows.properties);
        for &id in &table.columns {
            let column = self.variable(id, &self.domains[id]);
            self.builder.column(&mut rows, column);
        }
        self.end_line();
        vec![self.builder.table(rows)]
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
        let mut order = order.map(|&(_, gap)| if gap > 0 { Less } else { LessOrEqual });
        let mut known = Vec::new();
        let guessed = self.survey.graph(table);
        let has_distinct_rows = self.demands(first).any(|it| *it == Demand::DistinctRows);
        let vertices = match guessed
            .filter(|it| self.inference.allows(it, table) && !(has_distinct_rows && has_stated_low))
        {
            Some(graph) => {
                is_tree |= graph.is_tree;
                if graph.ascends {
                    order = Some(Less);
                }
                known = graph.properties;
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
            items.push(self.builder.require(&rises.fold(Fold::All, "edge", edges)));
        }
        Some(items)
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
        let word = &self.domains[table.columns[0]];
        let Domain { low, high, .. } = word;
        let has_one_width = low.constant == high.constant
            && low.relative == high.relative
            && low.formulas == high.formulas;
        let is_plain = matches!(word.kind, Kind::Word(_)) && !word.balanced && !word.distinct;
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
        for stated in known.iter().copied().map(Stated::Plain) {
            self.builder.state(&mut edges.properties, &stated);
        }
        self.add_properties(table.columns[0], &mut edges.properties);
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
            if self.demands(id).any(|it| matches!(it, Demand::Rises(_))) {
                let low = &self.domains[id].low;
                let start = low.constant.unwrap_or(low.seen.min(0)) - 1;
                items.push(self.builder.set(&self.names.last(id), &start.into()));
            }
        }
        if block.is_cases && block.ending.count().is_some() {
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
