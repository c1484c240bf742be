//! The tree of a format as the first release had it. Its enums are closed, so it holds only that
//! release's constructs; [`format`](crate::format) holds them all.

pub use super::formula::{Expr, Formula};
pub use crate::format::{Fold, Operator, Order, Slot};
use crate::value::Int;

/// An [`InputFormat`](crate::InputFormat) that keeps to the first release's constructs.
#[derive(Clone, Debug)]
pub struct Format {
    /// The statements, in order.
    pub body: Vec<Item>,
    /// The name of each slot.
    pub names: Vec<String>,
    /// For each slot, whether a formula reads its elements, so that they have to be kept.
    pub indexed: Vec<bool>,
    pub(crate) source: String,
    pub(crate) constraints: Vec<String>,
}

/// One statement.
#[derive(Clone, Debug)]
#[expect(
    clippy::large_enum_variant,
    reason = "a format has few items, and they are never moved once parsed"
)]
pub enum Item {
    /// `line N in 1..5, a[N] in 0..9`
    Line(Vec<Field>),
    /// `grid board[H][W] in 0..9`
    Grid(Grid),
    /// `rows`, `tree` or `graph`.
    Table(Table),
    /// `repeat T { ... }`
    Repeat(Repeat),
    /// `choose query { line "1", ... line "2", ... }`
    Choose(Choose),
    /// `require ... else "..."`
    Require(Require),
}

/// One part of a line.
#[derive(Clone, Debug)]
pub enum Field {
    /// Fixed text.
    Literal(String),
    /// One value.
    Single(Variable),
    /// Values with spaces between them.
    Array(Span, Variable),
}

/// How often something occurs.
#[derive(Clone, Debug)]
pub struct Span {
    /// The slot that counts, in `[i in 2..N]`.
    pub counter: Option<Slot>,
    /// The first index.
    pub first: Formula,
    /// The number of occurrences.
    pub length: Formula,
}

/// A name with its limits.
#[derive(Clone, Debug)]
pub struct Variable {
    /// Where its value is held.
    pub slot: Slot,
    /// What the format calls it.
    pub name: String,
    /// What each value looks like.
    pub kind: Kind,
    /// The least value; for a word, the least length.
    pub low: Formula,
    /// The greatest value; for a word, the greatest length.
    pub high: Formula,
    /// The most that its values or lengths may add up to in a file.
    pub total: Option<Formula>,
    /// Whether the elements must differ.
    pub distinct: bool,
    /// The order of the elements, if they must have one.
    pub order: Option<Order>,
}

/// The look of a value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Kind {
    /// An integer if `most_decimals` is 0, else a real. Bounds are scaled by 10^`most_decimals`.
    Number {
        /// The fewest digits after the point.
        least_decimals: u32,
        /// The most digits after the point.
        most_decimals: u32,
    },
    /// Letters of this alphabet, with nothing between them.
    Word(Vec<u8>),
}

impl Kind {
    /// A whole number.
    pub const INTEGER: Self = Self::Number {
        least_decimals: 0,
        most_decimals: 0,
    };

    /// The power of ten by which values are scaled.
    pub fn decimals(&self) -> u32 {
        match self {
            Self::Number { most_decimals, .. } => *most_decimals,
            Self::Word(_) => 0,
        }
    }

    /// The alphabet, if this is a word.
    pub fn alphabet(&self) -> Option<&[u8]> {
        match self {
            Self::Number { .. } => None,
            Self::Word(alphabet) => Some(alphabet),
        }
    }
}

/// A rectangle of numbers, or of letters when `cell` is a word, which then stands for a whole row.
#[derive(Clone, Debug)]
pub struct Grid {
    /// The number of rows.
    pub height: Formula,
    /// The number of columns.
    pub width: Formula,
    /// The limits of the cells.
    pub cell: Variable,
}

/// Lines that each hold one value of every column.
#[derive(Clone, Debug)]
pub struct Table {
    /// The slot of its name.
    pub slot: Slot,
    /// The rows.
    pub span: Span,
    /// The columns. In a graph the first two are the ends of an edge, and their bounds are the vertices.
    pub columns: Vec<Variable>,
    /// Whether whole rows must differ.
    pub distinct: bool,
    /// What the edges must form, if the rows are edges.
    pub graph: Option<Graph>,
}

/// The demands on a list of edges.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Graph {
    /// An edge leads from its first end to its second.
    pub directed: bool,
    /// No loops and no edge twice.
    pub simple: bool,
    /// One component, directions ignored.
    pub connected: bool,
    /// No cycle: a forest, or a DAG if directed.
    pub acyclic: bool,
}

impl Graph {
    /// What `tree` demands.
    pub const TREE: Self = Self {
        directed: false,
        simple: true,
        connected: true,
        acyclic: true,
    };
}

/// A block that occurs several times.
#[derive(Clone, Debug)]
pub struct Repeat {
    /// Where its rounds are held.
    pub slot: Slot,
    /// The rounds.
    pub span: Span,
    /// The statements of one round.
    pub body: Vec<Item>,
}

/// A line whose first token selects its form.
#[derive(Clone, Debug)]
pub struct Choose {
    /// Holds the index of the arm taken.
    pub slot: Slot,
    /// The forms.
    pub arms: Vec<Arm>,
}

/// One form of a [`Choose`].
#[derive(Clone, Debug)]
pub struct Arm {
    /// The token that selects it.
    pub tag: String,
    /// The rest of the line.
    pub fields: Vec<Field>,
    /// The conditions on that line.
    pub requires: Vec<Require>,
}

/// A condition that bounds cannot express.
#[derive(Clone, Debug)]
pub struct Require {
    /// What must hold.
    pub condition: Formula,
    /// What to say if it does not.
    pub message: String,
}

impl Field {
    /// The variable, unless this is fixed text.
    pub fn variable(&self) -> Option<&Variable> {
        match self {
            Self::Literal(_) => None,
            Self::Single(variable) | Self::Array(_, variable) => Some(variable),
        }
    }
}

impl Item {
    /// The variables that this statement declares itself, not those of a block inside it.
    pub fn variables(&self) -> Vec<&Variable> {
        match self {
            Self::Line(fields) => fields.iter().filter_map(Field::variable).collect(),
            Self::Grid(grid) => vec![&grid.cell],
            Self::Table(table) => table.columns.iter().collect(),
            Self::Choose(choose) => choose
                .arms
                .iter()
                .flat_map(|arm| &arm.fields)
                .filter_map(Field::variable)
                .collect(),
            Self::Repeat(_) | Self::Require(_) => Vec::new(),
        }
    }

    /// The lines of fields in this statement: one for `line`, one for each arm of `choose`.
    pub fn lines(&self) -> Vec<&[Field]> {
        match self {
            Self::Line(fields) => vec![fields],
            Self::Choose(choose) => choose
                .arms
                .iter()
                .map(|arm| arm.fields.as_slice())
                .collect(),
            _ => Vec::new(),
        }
    }
}

impl Format {
    /// Every statement, at any depth, in reading order.
    pub fn items(&self) -> Vec<&Item> {
        fn collect<'a>(body: &'a [Item], found: &mut Vec<&'a Item>) {
            for item in body {
                found.push(item);
                if let Item::Repeat(repeat) = item {
                    collect(&repeat.body, found);
                }
            }
        }
        let mut found = Vec::new();
        collect(&self.body, &mut found);
        found
    }

    /// Every variable, in reading order.
    pub fn variables(&self) -> Vec<&Variable> {
        self.items().into_iter().flat_map(Item::variables).collect()
    }

    /// The count and the block of cases, if the input is a count followed by that many independent cases.
    pub fn cases(&self) -> Option<(&Variable, &Repeat)> {
        let [Item::Line(fields), Item::Repeat(repeat)] = self.body.as_slice() else {
            return None;
        };
        let [Field::Single(count)] = fields.as_slice() else {
            return None;
        };
        // Lines that begin with a tag are queries on a shared state, not cases.
        let queries = matches!(repeat.body.first(), Some(Item::Choose(_)));
        (repeat.span.length.expr == Expr::Number(count.slot) && !queries).then_some((count, repeat))
    }

    /// The most elements, rows or rounds that one span may have.
    pub const MAX_COUNT: Int = 1_000_000_000;
}
