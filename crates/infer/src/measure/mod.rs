//! Gives each value of a structure a variable, and streams files through it to see what holds of them.

mod edges;
mod parts;
mod values;
mod walk;

pub(super) use edges::Edges;
pub(super) use parts::Part;
pub(super) use values::{Extent, Measure, Repeats, Values};
pub(super) use walk::Misfit;

use super::structure::{Count, Ending, Item, Length, Line};
use casewright_validators::Int;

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
    /// One variable less another, such as `r-l`, which may bound a later column.
    Difference(Id, Id),
}

pub(super) struct Variable {
    pub(super) role: Role,
    /// How many blocks enclose it.
    pub(super) depth: usize,
    /// Whether a count reads it.
    pub(super) is_count: bool,
    pub(super) values: Values,
}

pub(super) struct Array {
    pub(super) length: Length,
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
}

pub(super) struct Table {
    pub(super) count: Count,
    pub(super) index: Id,
    pub(super) columns: Vec<Id>,
    /// The difference that each column completes.
    pub(super) differences: Vec<Option<Id>>,
    pub(super) rows: Repeats,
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
        self.body.iter().flat_map(|node| match node {
            Node::Line(fields) => fields.leading.clone(),
            _ => Vec::new(),
        })
    }
}

pub(super) enum Node {
    Line(Fields),
    Grid {
        height: Count,
        width: Count,
        cell: Id,
    },
    Table(Table),
    Choose(Vec<(String, Fields)>),
    Block(Block),
}

/// A structure, and what has been seen of its values.
pub(super) struct Survey {
    pub(super) nodes: Vec<Node>,
    pub(super) variables: Vec<Variable>,
    pub(super) files: usize,
}

impl Survey {
    pub(super) fn new(items: &[Item]) -> Self {
        let mut builder = Builder::default();
        let nodes = builder.block(items);
        Self {
            nodes,
            variables: builder.variables,
            files: 0,
        }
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
        let outer = self.scope[self.hidden..].iter().rev().take(12).rev();
        let outer: Vec<_> = outer.copied().collect();
        let values = Values::new(&outer, in_row, role);
        self.variables.push(Variable {
            role,
            depth: self.depth,
            is_count: false,
            values,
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
        let may_be_cases = self.depth == 0
            && match items {
                [
                    Item::Line(Line {
                        leading: 1,
                        array: None,
                        ..
                    }),
                    Item::Repeat(ending, _),
                ] => *ending == Ending::Counted(Count::offset(0, 0)),
                [Item::Repeat(ending, _)] => !matches!(ending, Ending::Counted(_)),
                _ => false,
            };
        items
            .iter()
            .map(|item| self.node(item, may_be_cases))
            .collect()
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
        let mut leading = Vec::new();
        for _ in 0..line.leading {
            let id = self.declare(Role::Single, &[]);
            self.scope.push(id);
            leading.push(id);
        }
        let array = line.array.map(|length| {
            let length = match length {
                Length::Counted(count) => Length::Counted(self.count(count)),
                Length::RestOfLine => length,
            };
            let index = self.declare(Role::Index, &[]);
            let tally = self.declare(Role::Tally, &[]);
            let in_row = if length == Length::RestOfLine {
                &[][..]
            } else {
                &[index]
            };
            Array {
                length,
                index,
                tally,
                element: self.declare(Role::Element, in_row),
            }
        });
        let trailing = (0..line.trailing)
            .map(|_| self.declare(Role::Single, &[]))
            .collect();
        Fields {
            leading,
            array,
            trailing,
            product: 0,
        }
    }

    fn repeat(&mut self, ending: &Ending, body: &[Item], may_be_cases: bool) -> Node {
        let in_scope = self.scope.len();
        match (ending, body) {
            (
                &Ending::Counted(count),
                &[
                    Item::Line(Line {
                        leading,
                        array: None,
                        ..
                    }),
                ],
            ) => Node::Table(self.table(count, leading)),
            (
                &Ending::Counted(height),
                &[
                    Item::Line(Line {
                        leading: 0,
                        array: Some(Length::Counted(width)),
                        trailing: 0,
                    }),
                ],
            ) if width.operands().all(|position| position < in_scope) => Node::Grid {
                height: self.count(height),
                width: self.count(width),
                cell: self.declare(Role::Cell, &[]),
            },
            _ => {
                let is_cases = may_be_cases && body.len() > 1 && !counts_with(body, in_scope + 1);
                Node::Block(self.rounds(ending, body, is_cases))
            }
        }
    }

    fn table(&mut self, count: Count, width: usize) -> Table {
        let count = self.count(count);
        let index = self.declare(Role::Index, &[]);
        let mut in_row = vec![index];
        let mut columns = Vec::new();
        let mut differences = Vec::new();
        for position in 0..width {
            let column = self.declare(Role::Column, &in_row);
            // The room that is left: within a range, and after a first column up to the first size.
            let minuends = match columns.last() {
                _ if position + 1 == width => None,
                Some(&previous) => Some((column, previous)),
                None => self.scope.get(self.hidden).map(|&size| (size, column)),
            };
            let difference =
                minuends.map(|(of, less)| self.declare(Role::Difference(of, less), &[]));
            in_row.push(column);
            in_row.extend(difference);
            columns.push(column);
            differences.push(difference);
        }
        let edges = Edges::new(&self.scope[self.hidden..], width);
        Table {
            count,
            index,
            columns,
            differences,
            rows: Repeats::new(width > 1),
            edges,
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
        if is_cases || !matches!(ending, Ending::Counted(_)) && in_scope == 0 {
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
    let line_reads =
        |line: &Line| matches!(line.array, Some(Length::Counted(count)) if reads(count));
    items.iter().any(|item| match item {
        Item::Line(line) => line_reads(line),
        Item::Choose(forms) => forms.iter().any(|form| line_reads(&form.readings[0])),
        Item::Repeat(ending, body) => {
            matches!(ending, Ending::Counted(count) if reads(*count))
                || counts_with(body, positions)
        }
    })
}
