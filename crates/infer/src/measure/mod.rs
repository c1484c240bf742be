//! Gives each value of a structure a variable, and streams files through it to see what holds of them.

mod edges;
mod parts;
mod places;
mod rosters;
mod spellings;
mod values;
mod walk;

pub(super) use edges::Edges;
pub(super) use parts::Part;
pub(super) use places::Place;
use rosters::Roster;
pub(super) use values::{Extent, Measure, Repeats, Values};
pub(super) use walk::{Misfit, Sighting};

use super::structure::{Count, Ending, Item, Line};
use casewright_validators::Int;
use casewright_validators::format::TableLayout;

/// A position in [`Survey::variables`]. The operands of every [`Count`] here are these.
pub(super) type Id = usize;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Role {
    Single,
    Element,
    Cell,
    Column,
    /// The number of a round, row or element, from 1.
    Index,
    /// How many there were of something that the file does not count.
    Tally,
    /// One variable less another, such as `r-l`, which may bound a later column. It comes right
    /// after the column that completes it.
    Difference(Id, Id),
}

pub(super) struct Variable {
    pub(super) role: Role,
    /// How many blocks enclose it.
    pub(super) depth: usize,
    /// Whether a count reads it.
    pub(super) is_count: bool,
    pub(super) values: Values,
    pub(super) roster: Roster,
    /// Its first value in each file that has one.
    pub(super) sightings: Vec<Sighting>,
}

pub(super) struct Array {
    /// Without a count, it ends with its line.
    pub(super) count: Option<Count>,
    pub(super) index: Id,
    pub(super) tally: Id,
    pub(super) element: Id,
}

pub(super) struct Fields {
    pub(super) leading: Vec<Id>,
    pub(super) array: Option<Array>,
    pub(super) trailing: Vec<Id>,
    /// The largest product of the first two values.
    pub(super) product: Int,
    /// For a form of a query, how often it occurs.
    pub(super) lines: u64,
    /// Whether records follow on the same line.
    pub(super) goes_on: bool,
}

pub(super) struct Table {
    pub(super) count: Count,
    pub(super) index: Id,
    pub(super) columns: Vec<Id>,
    pub(super) layout: TableLayout,
    pub(super) rows: Repeats,
    /// Of the first two columns, where there are more.
    pub(super) pairs: Repeats,
    pub(super) edges: Edges,
}

pub(super) struct Block {
    pub(super) ending: Ending,
    pub(super) index: Id,
    pub(super) tally: Id,
    pub(super) body: Vec<Node>,
    /// Whether the rounds look like independent cases.
    pub(super) is_cases: bool,
}

impl Block {
    /// The single values that start the lines of each round.
    pub(super) fn singles(&self) -> impl Iterator<Item = Id> {
        let lines = self.body.iter().filter_map(|node| match node {
            Node::Line(fields) => Some(&fields.leading),
            _ => None,
        });
        lines.flatten().copied()
    }
}

pub(super) enum Node {
    Line(Fields),
    /// Its height and width, and its cell.
    Grid([Count; 2], Id),
    Table(Table),
    Choose(Vec<(String, Fields)>),
    Block(Block),
}

/// Which of the properties that always held are claimed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Claims {
    /// Those that chance does not explain.
    #[default]
    Evident,
    /// Those, and any order, within lists and within rows.
    Order,
    /// Those, and that nothing repeats.
    Distinctness,
    All,
}

/// A structure, what has been seen of its values, and how readily that is believed.
#[derive(Default)]
pub(super) struct Survey {
    pub(super) nodes: Vec<Node>,
    pub(super) variables: Vec<Variable>,
    pub(super) files: usize,
    pub(super) claims: Claims,
}

impl Survey {
    pub(super) fn new(items: &[Item]) -> Self {
        let mut builder = Builder::default();
        Self {
            nodes: builder.block(items),
            variables: builder.variables,
            ..Self::default()
        }
    }

    pub(super) fn role(&self, id: Id) -> Role {
        self.variables[id].role
    }

    /// Every node, each block before those inside it.
    pub(super) fn all_nodes(&self) -> Vec<&Node> {
        fn gather<'a>(nodes: &'a [Node], all: &mut Vec<&'a Node>) {
            for node in nodes {
                all.push(node);
                if let Node::Block(block) = node {
                    gather(&block.body, all);
                }
            }
        }
        let mut all = Vec::new();
        gather(&self.nodes, &mut all);
        all
    }

    pub(super) fn tables(&self) -> impl Iterator<Item = &Table> {
        self.all_nodes().into_iter().filter_map(|node| match node {
            Node::Table(table) => Some(table),
            _ => None,
        })
    }

    /// The blocks whose rounds are one query each, with the forms of that query.
    pub(super) fn queries(&self) -> impl Iterator<Item = (&Block, &[(String, Fields)])> {
        self.all_nodes().into_iter().filter_map(|node| match node {
            Node::Block(block) if let [Node::Choose(forms)] = &block.body[..] => {
                Some((block, &forms[..]))
            }
            _ => None,
        })
    }

    pub(super) fn is_empty(&self) -> bool {
        self.variables.iter().all(|it| it.values.count == 0)
    }
}

#[derive(Default)]
struct Builder {
    variables: Vec<Variable>,
    /// The variable at each position that a count can read.
    scope: Vec<Id>,
    /// How many positions at the start of `scope` no bound may read: a case knows nothing of the others.
    hidden: usize,
    depth: usize,
}

impl Builder {
    /// `in_row` are the variables that change from one element to the next, and may bound this one.
    fn declare(&mut self, role: Role, in_row: &[Id]) -> Id {
        let visible = &self.scope[self.hidden..];
        let values = Values::new(&visible[visible.len().saturating_sub(12)..], in_row, role);
        self.variables.push(Variable {
            role,
            depth: self.depth,
            is_count: false,
            values,
            roster: Roster::after(&self.variables),
            sightings: Vec::new(),
        });
        self.variables.len() - 1
    }

    fn count(&mut self, count: Count) -> Count {
        let count = count.resolve(&self.scope);
        count
            .operands()
            .for_each(|id| self.variables[id].is_count = true);
        count
    }

    fn block(&mut self, items: &[Item]) -> Vec<Node> {
        let may_be_cases = match items {
            _ if self.depth > 0 => false,
            [Item::Line(line), Item::Repeat(ending, _)] => {
                let is_single = line.leading == 1 && line.array.is_none();
                is_single && ending.count() == Some(Count::offset(0, 0))
            }
            [Item::Repeat(ending, _)] => ending.count().is_none(),
            _ => false,
        };
        let mut nodes = Vec::new();
        for item in items {
            match item {
                Item::Line(line) if let Some((count, width)) = line.count().zip(line.record) => {
                    nodes.extend(self.records(line.leading, count, width));
                }
                _ => nodes.push(self.node(item, may_be_cases)),
            }
        }
        nodes
    }

    /// The single values that start a line, if it has any, and its records.
    fn records(&mut self, leading: usize, count: Count, width: usize) -> Vec<Node> {
        let mut start = self.fields(Line::singles(leading));
        start.goes_on = true;
        let joined = leading > 0;
        let mut table = self.table(count, width);
        table.layout = TableLayout::Line { joined };
        let start = joined.then_some(Node::Line(start));
        start.into_iter().chain([Node::Table(table)]).collect()
    }

    fn node(&mut self, item: &Item, may_be_cases: bool) -> Node {
        match item {
            Item::Line(line) => Node::Line(self.fields(*line)),
            Item::Choose(forms) => {
                let in_scope = self.scope.len();
                let mut forms: Vec<_> = forms.iter().collect();
                forms.sort_by_key(|form| &form.tag);
                let arms = forms.into_iter().map(|form| {
                    let fields = self.fields(form.readings[0]);
                    self.scope.truncate(in_scope);
                    (form.tag.clone(), fields)
                });
                Node::Choose(arms.collect())
            }
            Item::Repeat(ending, body) => self.repeat(ending, body, may_be_cases),
        }
    }

    fn fields(&mut self, line: Line) -> Fields {
        for _ in 0..line.leading {
            let id = self.declare(Role::Single, &[]);
            self.scope.push(id);
        }
        let leading = self.scope[self.scope.len() - line.leading..].to_vec();
        let array = line.array.map(|_| {
            let count = line.count().map(|count| self.count(count));
            let index = self.declare(Role::Index, &[]);
            Array {
                count,
                index,
                tally: self.declare(Role::Tally, &[]),
                element: self.declare(Role::Element, count.map(|_| index).as_slice()),
            }
        });
        let trailing = (0..line.trailing).map(|_| self.declare(Role::Single, &[]));
        Fields {
            leading,
            array,
            trailing: trailing.collect(),
            product: 0,
            lines: 0,
            goes_on: false,
        }
    }

    fn repeat(&mut self, ending: &Ending, body: &[Item], may_be_cases: bool) -> Node {
        let in_scope = self.scope.len();
        if let (Some(height), [Item::Line(line)]) = (ending.count(), body) {
            if line.array.is_none() {
                return Node::Table(self.table(height, line.leading));
            }
            if let Some(width) = line.lone_array()
                && width.operands().all(|position| position < in_scope)
            {
                let sizes = [height, width].map(|size| self.count(size));
                return Node::Grid(sizes, self.declare(Role::Cell, &[]));
            }
        }
        let is_cases = may_be_cases && body.len() > 1 && !counts_with(body, in_scope + 1);
        Node::Block(self.rounds(ending, body, is_cases))
    }

    fn table(&mut self, count: Count, width: usize) -> Table {
        let count = self.count(count);
        let index = self.declare(Role::Index, &[]);
        let mut in_row = vec![index];
        let mut columns = Vec::new();
        for position in 0..width {
            let column = self.declare(Role::Column, &in_row);
            // The room that is left: within a range, and after a first column up to the first size.
            let minuends = match columns.last() {
                _ if position + 1 == width => None,
                Some(&previous) => Some((column, previous)),
                None => self.scope.get(self.hidden).map(|&size| (size, column)),
            };
            let difference = minuends.map(|(of, less)| Role::Difference(of, less));
            in_row.push(column);
            in_row.extend(difference.map(|role| self.declare(role, &[])));
            columns.push(column);
        }

        Table {
            count,
            index,
            columns,
            layout: TableLayout::Rows,
            rows: Repeats::new(width > 1),
            pairs: Repeats::new(width > 2),
            edges: Edges::new(&self.scope[self.hidden..], width),
        }
    }

    fn rounds(&mut self, ending: &Ending, body: &[Item], is_cases: bool) -> Block {
        let ending = match ending {
            Ending::Counted(count) => Ending::Counted(self.count(*count)),
            other => other.clone(),
        };
        let index = self.declare(Role::Index, &[]);
        let tally = self.declare(Role::Tally, &[]);
        let in_scope = self.scope.len();
        let hidden = self.hidden;
        self.scope.push(index);
        if is_cases || ending.count().is_none() && in_scope == 0 {
            self.hidden = self.scope.len();
        }
        self.depth += 1;
        let body = self.block(body);
        self.depth -= 1;
        self.scope.truncate(in_scope);
        self.hidden = hidden;
        Block {
            ending,
            index,
            tally,
            body,
            is_cases,
        }
    }
}

/// Whether any count in `items` reads one of the first `positions` in scope.
fn counts_with(items: &[Item], positions: usize) -> bool {
    let reads = |count: Count| count.operands().any(|position| position < positions);
    let line_reads = |line: Line| line.count().is_some_and(reads);
    items.iter().any(|item| match item {
        Item::Line(line) => line_reads(*line),
        Item::Choose(forms) => forms.iter().any(|form| line_reads(form.readings[0])),
        Item::Repeat(ending, body) => {
            ending.count().is_some_and(reads) || counts_with(body, positions)
        }
    })
}
