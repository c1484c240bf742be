//! The keys that a format offers to recipes.

use super::{FORM_ORDERS, Shuffle, cell_columns};
use crate::expr::mentions;
use crate::shapes::graph::GraphShape;
use crate::shapes::sequence::SequenceShape;
use crate::shapes::{Shape, arrows};
use crate::slots::Slots;
use casewright_validators::InputFormat;
use casewright_validators::format::{
    Action, Field, Item, Kind, LongRange, Property, Repeat, Slot, Span, Table, Variable,
};
use std::collections::BTreeSet;

/// What the value of a [`Role::ColumnShape`] begins with.
pub(crate) const COLUMN: &str = "column:";

/// One key of a recipe. The forms of a `choose` may each have one of the same name.
pub(crate) struct Key<'a> {
    pub(crate) name: String,
    /// The `choose` and tag that single out its form, such as `query.2`.
    pub(crate) form: Option<String>,
    /// The slot whose setting it fills.
    pub(crate) slot: Slot,
    pub(crate) role: Role<'a>,
}

/// What a key sets.
pub(crate) enum Role<'a> {
    Values(&'a Variable),
    Long(&'a Variable, &'a LongRange),
    Length(&'a Variable),
    Letters(&'a Variable),
    Words(&'a [String]),
    /// With the tags of a `choose`.
    Forms(Vec<&'a str>),
    /// With a variable that sees the same names as a parameter does.
    Shape(Vec<Shape>, &'a Variable),
    /// The shapes that run down a column of single letters or listed words.
    ColumnShape(Vec<Shape>, &'a Variable),
    Shuffle,
    FormOrder,
}

impl Key<'_> {
    /// The values that it allows, for a listing.
    pub(crate) fn describe(&self) -> String {
        match &self.role {
            Role::Values(variable) | Role::Length(variable) => {
                let low = variable.bound_text(&variable.low);
                format!("{low}..{}", variable.bound_text(&variable.high))
            }
            Role::Long(_, range) => format!("{}..{}", range.low.text(), range.high.text()),
            Role::Letters(word) => format!("letters of {}", word.alphabet_text()),
            Role::Shape(shapes, _) => spell("", shapes),
            Role::ColumnShape(shapes, _) => spell(COLUMN, shapes),
            Role::Words(_) | Role::Forms(_) | Role::Shuffle | Role::FormOrder => {
                self.choices().join(", ")
            }
        }
    }

    /// The words that its value may be.
    pub(crate) fn choices(&self) -> Vec<String> {
        let named = |prefix: &str, shapes: &[Shape]| {
            shapes
                .iter()
                .map(|it| format!("{prefix}{}", it.name()))
                .collect()
        };
        match &self.role {
            Role::Values(_) | Role::Length(_) | Role::Long(..) => {
                ["min", "max"].map(String::from).into()
            }
            Role::Letters(_) => Vec::new(),
            Role::Words(words) => words.to_vec(),
            Role::Forms(tags) => tags.iter().map(|&tag| tag.into()).collect(),
            Role::Shape(shapes, _) => named("", shapes),
            Role::ColumnShape(shapes, _) => named(COLUMN, shapes),
            Role::Shuffle => Shuffle::NAMED.map(|(name, _)| name.into()).into(),
            Role::FormOrder => FORM_ORDERS.map(|(name, _)| name.into()).into(),
        }
    }
}

fn spell(prefix: &str, shapes: &[Shape]) -> String {
    let spell = |shape: &Shape| match shape.parameter() {
        Some(parameter) => format!("{prefix}{}[:{parameter}]", shape.name()),
        None => format!("{prefix}{}", shape.name()),
    };
    shapes.iter().map(spell).collect::<Vec<_>>().join(", ")
}

/// Every key of `format`, in reading order.
pub(crate) fn keys(format: &InputFormat) -> Vec<Key<'_>> {
    let mut finder = Finder {
        format,
        form: None,
        found: Vec::new(),
    };
    finder.statements(&format.body, false);
    finder.found
}

struct Finder<'a> {
    format: &'a InputFormat,
    form: Option<String>,
    found: Vec<Key<'a>>,
}

impl<'a> Finder<'a> {
    fn add(&mut self, named: Slot, suffix: &str, slot: Slot, role: Role<'a>) {
        let name = format!("{}{suffix}", self.format.names[named]);
        self.found.push(Key {
            name,
            form: self.form.clone(),
            slot,
            role,
        });
    }

    fn add_shapes(&mut self, named: Slot, slot: Slot, shapes: Vec<Shape>, variable: &'a Variable) {
        if !shapes.is_empty() {
            self.add(named, ".shape", slot, Role::Shape(shapes, variable));
        }
    }

    /// For a variable that takes many values in a row.
    fn add_column_shapes(&mut self, variable: &'a Variable) {
        let is_letter = matches!(variable.kind, Kind::Word(_)) && variable.high.fixed() == Some(1);
        if is_letter || matches!(variable.kind, Kind::OneOf(_)) {
            let mut shapes = sequences(variable);
            shapes.retain(|shape| matches!(shape, Shape::Sequence(_)));
            shapes.extend(walks(variable));
            let whole = Slots::of(self.format).whole(variable.slot);
            let role = Role::ColumnShape(shapes, variable);
            self.add(variable.slot, ".shape", whole, role);
        }
    }

    fn add_tides(&mut self, repeat: &'a Repeat) {
        // A parameter sees the names that the first number or word of a round does.
        let mut items = own_items(&repeat.body).into_iter();
        if let Some(variable) = items.find_map(|item| item.variables().first().copied()) {
            for slot in swinging(repeat) {
                self.add_shapes(slot, slot, Shape::all(Shape::Tide).collect(), variable);
            }
        }
    }

    fn statements(&mut self, body: &'a [Item], repeated: bool) {
        for item in body {
            match item {
                Item::Line(fields) => self.fields(fields, repeated),
                Item::Text(text) => self.variable(text, sequences(text)),
                Item::Grid(grid) if grid.cell.distinct => {
                    self.variable(&grid.cell, sequences(&grid.cell))
                }
                Item::Grid(grid) => self.cells(&grid.cell, grid_shapes(&grid.cell)),
                Item::Table(table) => self.table(table),
                Item::Repeat(repeat) => {
                    self.count(&repeat.span);
                    self.statements(&repeat.body, true);
                    self.add_tides(repeat);
                }
                Item::Choose(choose) => {
                    let tags = choose.arms.iter().map(|arm| arm.tag.as_str());
                    self.add(choose.slot, "", choose.slot, Role::Forms(tags.collect()));
                    if repeated {
                        self.add(choose.slot, ".order", choose.slot, Role::FormOrder);
                    }
                    for arm in &choose.arms {
                        self.form = Some(format!("{}.{}", self.format.names[choose.slot], arm.tag));
                        self.fields(&arm.fields, repeated);
                    }
                    self.form = None;
                }
                Item::If(branches) => {
                    self.statements(&branches.then, repeated);
                    self.statements(&branches.otherwise, repeated);
                }
                Item::Require(_) | Item::Set(_) | Item::Change(_) => {}
            }
        }
    }

    fn count(&mut self, span: &'a Span) {
        if let Some(count) = span.count() {
            self.variable(count, Vec::new());
        }
    }

    fn fields(&mut self, fields: &'a [Field], repeated: bool) {
        for (index, field) in fields.iter().enumerate() {
            if let Field::Array(span, variable) = field {
                self.count(span);
                self.variable(variable, list_shapes(span, variable));
                self.add_column_shapes(variable);
                continue;
            }
            for variable in field.variables() {
                // A number in a loop takes its shape across the rounds.
                let mut shapes = sequences(variable);
                if !repeated && !variable.kind.is_word() {
                    shapes.retain(|it| matches!(it, Shape::Sequence(it) if it.is_arithmetic()));
                }
                if repeated
                    && let (Field::Single(_), Some(Field::Single(next))) =
                        (field, fields.get(index + 1))
                {
                    shapes.extend(pair_shapes(variable, next));
                }
                self.variable(variable, shapes);
                if repeated {
                    self.add_column_shapes(variable);
                }
            }
        }
    }

    fn table(&mut self, table: &'a Table) {
        let columns = &table.columns;
        let mut plain = &columns[..];
        let cell = cell_columns(self.format, table).map(|pair| &columns[pair[0].min(pair[1])]);
        let of_things = || cell.into_iter().flat_map(|_| Shape::all(Shape::Things));
        self.count(&table.span);
        if table.graph {
            self.add_shapes(table.slot, table.slot, graph_shapes(table), &columns[0]);
            self.add(table.slot, ".shuffle", table.slot, Role::Shuffle);
            plain = &columns[2..];
        } else if !table.properties.is_empty() {
            // A polygon or disjoint ranges are laid out as a whole.
            for axis in &columns[..2] {
                self.variable(axis, Vec::new());
            }
            plain = &columns[2..];
        } else {
            let pairs = columns.windows(2);
            let mut shaped = pairs.map(|pair| (&pair[0], pair_shapes(&pair[0], &pair[1])));
            let shaped = shaped.find(|(_, shapes)| !shapes.is_empty());
            if let Some((first, mut shapes)) = shaped.or(cell.map(|it| (it, Vec::new()))) {
                shapes.extend(of_things());
                self.add_shapes(table.slot, first.slot, shapes, first);
            }
        }
        for (index, column) in plain.iter().enumerate() {
            let mut shapes = list_shapes(&table.span, column);
            if let Some(next) = plain.get(index + 1) {
                shapes.extend(pair_shapes(column, next));
            }
            if cell.is_some_and(|cell| cell.slot == column.slot) {
                shapes.extend(of_things());
            }
            self.variable(column, shapes);
            self.add_column_shapes(column);
        }
    }

    fn variable(&mut self, variable: &'a Variable, shapes: Vec<Shape>) {
        let slot = variable.slot;
        let whole = Slots::of(self.format).whole(slot);
        match &variable.kind {
            Kind::Long(range) => {
                self.add(slot, "", whole, Role::Long(variable, range));
                let shapes = Shape::all(Shape::Digits).chain(shapes).collect();
                self.add_shapes(slot, Slots::of(self.format).letter(slot), shapes, variable);
                self.add(slot, ".length", slot, Role::Length(variable));
            }
            Kind::OneOf(words) => self.add(slot, "", whole, Role::Words(words)),
            Kind::From(_) => {}
            Kind::Word(_) => {
                self.cells(variable, shapes);
                self.add(slot, ".length", slot, Role::Length(variable));
            }
            Kind::Number { .. } => self.cells(variable, shapes),
        }
    }

    fn cells(&mut self, variable: &'a Variable, shapes: Vec<Shape>) {
        let cell = Slots::of(self.format).cell(variable);
        let role = match variable.kind {
            Kind::Number { .. } => Role::Values(variable),
            _ => Role::Letters(variable),
        };
        self.add(variable.slot, "", cell, role);
        self.add_shapes(variable.slot, cell, shapes, variable);
    }
}

/// The collections that the rounds of a loop both add to and remove from, and do not start anew.
pub(crate) fn swinging(repeat: &Repeat) -> Vec<Slot> {
    let [mut declared, mut filled, mut emptied] = [const { BTreeSet::new() }; 3];
    for item in own_items(&repeat.body) {
        if let Item::Change(change) = item {
            match change.action {
                Action::Declare { .. } => declared.insert(change.slot),
                Action::Add(_) => filled.insert(change.slot),
                Action::Remove(_) => emptied.insert(change.slot),
            };
        }
    }
    (&filled & &emptied)
        .difference(&declared)
        .copied()
        .collect()
}

/// The statements of a block and of those within it, but for inner loops.
fn own_items(body: &[Item]) -> Vec<&Item> {
    let mut items = Vec::new();
    for item in body.iter().filter(|item| !matches!(item, Item::Repeat(_))) {
        items.push(item);
        items.extend(item.blocks().into_iter().flat_map(own_items));
    }
    items
}

fn sequences(variable: &Variable) -> Vec<Shape> {
    if variable.properties.has(Property::Balanced) {
        return Shape::all(Shape::Brackets).collect();
    }
    let suits = |shape: &Shape| match *shape {
        Shape::Sequence(shape) if variable.kind.is_word() => !shape.is_arithmetic(),
        Shape::Sequence(shape) if variable.distinct => !shape.repeats(),
        Shape::Attack(attack) if attack.is_for_words() => matches!(variable.kind, Kind::Word(_)),
        Shape::Attack(_) => variable.kind == Kind::INTEGER,
        other => other != Shape::Sequence(SequenceShape::Cycles),
    };
    let shapes = Shape::all(Shape::Sequence).chain(Shape::all(Shape::Attack));
    let mut shapes: Vec<_> = shapes.filter(suits).collect();
    // One letter makes no walk by itself.
    if variable.high.fixed() != Some(1) {
        shapes.extend(walks(variable));
    }
    shapes
}

fn walks(variable: &Variable) -> impl Iterator<Item = Shape> {
    let suits = |shape: &Shape| matches!(shape, Shape::Walk(shape) if shape.suits(variable));
    Shape::all(Shape::Walk).filter(suits)
}

fn grid_shapes(cell: &Variable) -> Vec<Shape> {
    let directions = cell.kind.alphabet().and_then(arrows::directions);
    let arrows = directions.map(|_| Shape::Arrows);
    Shape::all(Shape::Grid).chain(arrows).collect()
}

fn list_shapes(span: &Span, variable: &Variable) -> Vec<Shape> {
    let mut shapes = Vec::new();
    // Any list whose first element has one value, and each later one a value more.
    if let (Some(counter), Some(first), Some(low)) =
        (span.counter, span.first.fixed(), variable.low.fixed())
        && variable.kind == Kind::INTEGER
        && variable.high.expr.shifted_number() == Some((counter, low - first))
    {
        shapes.extend(Shape::all(Shape::Tree));
    }
    shapes.extend(sequences(variable));
    shapes
}

/// The shapes of two neighbouring numbers, as a range or a point.
fn pair_shapes(first: &Variable, second: &Variable) -> Vec<Shape> {
    if first.kind.is_word() || second.kind != first.kind {
        return Vec::new();
    }
    let follows = mentions(&second.low.expr, first.slot);
    let is_alike = first.low.expr == second.low.expr && first.high.expr == second.high.expr;
    let is_apart = !follows && !mentions(&second.high.expr, first.slot);
    let mut shapes = Vec::new();
    if follows || is_alike {
        shapes.extend(Shape::all(Shape::Ranges));
    }
    if is_apart {
        shapes.extend(Shape::all(Shape::Points));
    }
    shapes
}

fn graph_shapes(table: &Table) -> Vec<Shape> {
    let has = |property| table.properties.has(property);
    let is_spanned = has(Property::Connected) || has(Property::Reachable);
    let suits = |shape: &Shape| match shape {
        _ if table.properties.is_tree() => false,
        Shape::Weighted(_) => table.columns.get(2).is_some_and(|it| !it.kind.is_word()),
        Shape::Graph(GraphShape::Cycle) => !has(Property::Acyclic),
        Shape::Graph(GraphShape::Components) => !is_spanned,
        _ => true,
    };
    let others = Shape::all(Shape::Graph).chain(Shape::all(Shape::Weighted));
    let others = others.filter(suits);
    Shape::all(Shape::Tree).chain(others).collect()
}
