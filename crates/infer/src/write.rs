//! Writes the statements of a format, each with a comment on what it only guesses.

use super::guess::{Domain, Evidence, Graph, Kind, has_parts, round};
use super::measure::{Block, Fields, Id, Node, Table};
use super::names::Names;
use super::rules::{Place, Rule};
use super::spell;
use super::structure::{Count, Ending, Length};

pub(super) fn statements(
    evidence: Evidence<'_>,
    domains: &[Domain],
    names: &Names,
    rules: &[Rule],
) -> String {
    let mut writer = Writer {
        evidence,
        domains,
        rules,
        names: names.clone(),
        text: String::new(),
        depth: 0,
        guesses: Vec::new(),
    };
    match &evidence.survey.nodes[..] {
        [Node::Line(header), Node::Block(block)] if block.is_cases => {
            writer.block(block, header.leading[0])
        }
        nodes => writer.nodes(nodes),
    }
    writer.text
}

struct Writer<'a> {
    evidence: Evidence<'a>,
    domains: &'a [Domain],
    rules: &'a [Rule],
    names: Names,
    text: String,
    depth: usize,
    /// What the statement under way guesses.
    guesses: Vec<String>,
}

impl<'a> Writer<'a> {
    fn emit(&mut self, statement: &str) {
        self.text += &"  ".repeat(self.depth);
        self.text += statement;
        if !self.guesses.is_empty() {
            self.text += &format!("  # guessed from {}", self.guesses.join(", "));
            self.guesses.clear();
        }
        self.text.push('\n');
    }

    /// The rules that follow the declaration of these variables.
    fn require(&mut self, ids: &[Id]) {
        for rule in self.rules {
            match rule.place {
                Place::After(id) if ids.contains(&id) => self.emit(&format!("require {rule}")),
                Place::Rounds(id) if ids.contains(&id) => {
                    let name = self.names[id].clone();
                    self.emit(&format!("require {name} {rule} last_{name}"));
                    self.emit(&format!("set last_{name} = {name}"));
                }
                _ => {}
            }
        }
    }

    fn rule_at(&self, place: Place) -> Option<&'a Rule> {
        self.rules.iter().find(|rule| rule.place == place)
    }

    /// `known` and the properties that rules add to a table, each after a space.
    fn properties(&self, table: &Table, known: &[&str]) -> String {
        let place = Place::Property(table.columns[0]);
        let added = self.rules.iter().filter(|rule| rule.place == place);
        let known = known.iter().map(|word| format!(" {word}"));
        known.chain(added.map(|rule| format!(" {rule}"))).collect()
    }

    fn nodes(&mut self, nodes: &[Node]) {
        for node in nodes {
            match node {
                Node::Line(fields) => self.line(None, fields),
                Node::Grid {
                    height,
                    width,
                    cell,
                } => {
                    self.grid(*height, *width, *cell);
                    self.require(&[*cell]);
                }
                Node::Table(table) if has_parts(table, self.domains) => self.lines(table),
                Node::Table(table) => {
                    self.table(table);
                    self.require(&table.columns);
                }
                Node::Choose(arms) => self.choose(arms),
                Node::Block(block) => self.block(block, block.tally),
            }
        }
    }

    fn count(&self, count: Count) -> String {
        spell::count(count, &self.names)
    }

    /// A count, with its index if a bound or another count reads that.
    fn span(&self, count: Count, index: Id) -> String {
        if self.evidence.is_read(index, self.domains) {
            format!("{} in 1..{}", self.names[index], self.count(count))
        } else {
            self.count(count)
        }
    }

    /// A variable with its domain, and with `sizes` after its name.
    fn variable(&mut self, id: Id, sizes: &str, length: Option<Count>) -> String {
        self.note_guesses(id);
        let name = format!("{}{sizes}", self.names[id]);
        let length = length.map(|count| self.count(count));
        spell::variable(&name, &self.domains[id], length.as_deref(), &self.names)
    }

    fn note_guesses(&mut self, id: Id) {
        let (domain, name) = (&self.domains[id], &self.names[id]);
        let is_relative = !domain.high.relative.is_empty() || !domain.low.relative.is_empty();
        let is_unsure =
            is_relative && domain.kind == Kind::Integer && !self.evidence.has_many_files();
        let (low, high) = (domain.low.seen, domain.high.seen);
        let seen = if low == high {
            low.to_string()
        } else {
            format!("{low}..{high}")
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

    fn single(&mut self, id: Id) -> String {
        match &self.domains[id].kind {
            Kind::OneOf(words) if words.len() == 1 => {
                self.note_guesses(id);
                spell::quoted(&words[0])
            }
            _ => self.column(id, None),
        }
    }

    fn column(&mut self, id: Id, length: Option<Count>) -> String {
        self.variable(id, "", length)
    }

    fn line(&mut self, tag: Option<&str>, fields: &Fields) {
        let mut parts: Vec<_> = tag.map(spell::quoted).into_iter().collect();
        parts.extend(fields.leading.iter().map(|&id| self.single(id)));
        let mut rules = Vec::new();
        if let Some(array) = &fields.array {
            let (span, length) = match array.length {
                Length::Counted(count) => (self.span(count, array.index), Some(count)),
                Length::RestOfLine => (
                    format!("{} until eol", self.column(array.tally, None)),
                    None,
                ),
            };
            parts.push(self.variable(array.element, &format!("[{span}]"), length));
            let name = &self.names[array.element];
            if let (Some(first), Some(length)) = (self.domains[array.element].first, length) {
                let start = usize::from(span.contains(" in "));
                rules.extend(
                    self.is_positive(length)
                        .then(|| format!("{name}[{start}] == {first}")),
                );
            }
        }
        parts.extend(fields.trailing.iter().map(|&id| self.single(id)));
        if let [first, second, ..] = fields.leading[..]
            && let Some(limit) = self.evidence.product([first, second], fields.product)
        {
            rules.push(format!(
                "{} * {} <= {}",
                self.names[first],
                self.names[second],
                round::spell(limit)
            ));
        }
        self.emit(&format!("line {}", parts.join(", ")));
        rules
            .iter()
            .for_each(|rule| self.emit(&format!("require {rule}")));
        self.require(&fields.leading);
        self.require(fields.array.as_ref().map(|array| array.element).as_slice());
    }

    /// Whether a count is sure to be at least 1.
    fn is_positive(&self, count: Count) -> bool {
        match count {
            Count::Linear { of, plus, .. } => self.domains[of]
                .low
                .constant
                .is_some_and(|low| low + i128::from(plus) > 0),
            Count::Fixed(_) | Count::PowerOfTwo(_) => true,
            _ => false,
        }
    }

    fn grid(&mut self, height: Count, width: Count, cell: Id) {
        let (height, width) = (self.count(height), self.count(width));
        if matches!(self.domains[cell].kind, Kind::Integer | Kind::Real { .. }) {
            let grid = self.variable(cell, &format!("[{height}][{width}]"), None);
            self.emit(&format!("grid {grid}"));
        } else {
            let row = self.variable(cell, &format!("[{width}]"), None);
            self.emit(&format!("repeat {height} {{ line {row} }}"));
        }
    }

    fn table(&mut self, table: &Table) {
        if let Some(graph) = self.evidence.graph(table) {
            return self.graph(table, &graph);
        }
        if let Some(rule) = self.rule_at(Place::Graph(table.columns[0])) {
            let [low, high] = spell::ends(&self.domains[table.columns[0]], &self.names);
            let (label, edges) = (self.names.fresh(&["edges"]), self.count(table.count));
            let columns = self.edge_columns(table);
            return self.emit(&format!(
                "graph {label}[{edges}] on {low}..{high} {rule}: {columns}"
            ));
        }
        if let [word] = table.columns[..]
            && let Domain {
                kind:
                    Kind::Word {
                        alphabet,
                        balanced: false,
                    },
                low,
                high,
                distinct: false,
                ..
            } = &self.domains[word]
            && (low.constant, &low.relative) == (high.constant, &high.relative)
            && !low.reads(table.index)
            && high.seen > 1
        {
            return self.letter_grid(table, word, alphabet);
        }
        let columns = table
            .columns
            .iter()
            .map(|&id| self.column(id, Some(table.count)));
        let columns = columns.collect::<Vec<_>>().join(", ");
        let is_distinct = self.evidence.has_distinct_rows(table, self.domains);
        let properties = self.properties(table, is_distinct.then_some("distinct").as_slice());
        let (label, span) = (
            self.names.fresh(&["items"]),
            self.span(table.count, table.index),
        );
        self.emit(&format!("rows {label}[{span}]{properties}: {columns}"));
    }

    /// A table as one line after another, since `rows` has no tokens with parts.
    fn lines(&mut self, table: &Table) {
        let span = self.span(table.count, table.index);
        self.emit(&format!("repeat {span} {{"));
        self.depth += 1;
        let mut fields = Vec::new();
        for &id in &table.columns {
            let single = Domain {
                distinct: false,
                order: None,
                ..self.domains[id].clone()
            };
            self.note_guesses(id);
            fields.push(spell::variable(&self.names[id], &single, None, &self.names));
        }
        self.emit(&format!("line {}", fields.join(", ")));
        self.require(&table.columns);
        self.depth -= 1;
        self.emit("}");
    }

    fn letter_grid(&mut self, table: &Table, word: Id, alphabet: &[u8]) {
        let (name, height) = (self.names[word].clone(), self.count(table.count));
        let [width, _] = spell::ends(&self.domains[word], &self.names);
        self.emit(&format!(
            "grid {name}[{height}][{width}] of {}{}",
            spell::alphabet(alphabet),
            self.properties(table, &[])
        ));
        for letter in self.evidence.unique_letters(word) {
            let cells = format!("row in 0..{height}-1, column in 0..{width}-1");
            self.emit(&format!(
                "require count({cells}: {name}[row][column] == '{}') == 1",
                char::from(letter)
            ));
        }
    }

    fn edge_columns(&mut self, table: &Table) -> String {
        let ends = table.columns[..2].iter();
        let mut columns: Vec<_> = ends.map(|&end| self.names[end].clone()).collect();
        for &id in &table.columns[2..] {
            // A tree has no index for a bound to read.
            let mut domain = self.domains[id].clone();
            domain.low.release(table.index);
            domain.high.release(table.index);
            self.note_guesses(id);
            columns.push(spell::variable(&self.names[id], &domain, None, &self.names));
        }
        columns.join(", ")
    }

    fn graph(&mut self, table: &Table, graph: &Graph) {
        let [from, to] = [0, 1].map(|end| self.names[table.columns[end]].clone());
        let (columns, edges) = (self.edge_columns(table), self.count(table.count));
        let count = &self.names[graph.vertices];
        let vertices = if graph.from_zero {
            format!("0..{count}-1")
        } else {
            format!("1..{count}")
        };
        let label = self.names.fresh(&["edges"]);
        let properties = self.properties(table, &graph.properties);
        if graph.is_tree {
            self.emit(&format!(
                "tree {label} on {vertices}{properties}: {columns}"
            ));
        } else {
            if !self.evidence.has_many_files() {
                self.guesses.push(format!(
                    "{} edges",
                    self.evidence.values(table.columns[0]).count
                ));
            }
            self.emit(&format!(
                "graph {label}[{edges}] on {vertices}{properties}: {columns}"
            ));
        }
        if graph.ascends {
            self.emit(&format!(
                "require all(edge in 0..{edges}-1: {from}[edge] < {to}[edge])"
            ));
        }
    }

    fn choose(&mut self, arms: &[(String, Fields)]) {
        let label = self.names.fresh(&["query"]);
        self.emit(&format!("choose {label} {{"));
        self.depth += 1;
        arms.iter()
            .for_each(|(tag, fields)| self.line(Some(tag), fields));
        self.depth -= 1;
        self.emit("}");
    }

    /// `count` is the variable that a heading declares, where it declares one.
    fn block(&mut self, block: &Block, count: Id) {
        for id in block.singles() {
            if self.rule_at(Place::Rounds(id)).is_some() {
                let low = &self.domains[id].low;
                let start = low.constant.unwrap_or(low.seen.min(0)) - 1;
                self.emit(&format!("var last_{} = {start}", self.names[id]));
            }
        }
        let keyword = if block.is_cases { "cases" } else { "repeat" };
        let heading = match &block.ending {
            Ending::Counted(_) if block.is_cases => self.column(count, None),
            Ending::Counted(rounds) => self.span(*rounds, block.index),
            Ending::EndOfFile => format!("{} until eof", self.column(count, None)),
            Ending::Sentinel(text) => {
                format!("{} until {}", self.column(count, None), spell::quoted(text))
            }
        };
        if block.is_cases {
            self.guesses.push("blocks that look independent".into());
        }
        self.emit(&format!("{keyword} {heading} {{"));
        self.depth += 1;
        self.nodes(&block.body);
        self.depth -= 1;
        self.emit("}");
    }
}
