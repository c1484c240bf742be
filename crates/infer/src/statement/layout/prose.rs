//! Reads a layout that is told line by line: "Each of the next M lines contains u and v."

use super::{Field, Label, Layout, Shape, count_between};
use crate::statement::phrases::{self, CUES, Cue};
use crate::statement::sentence::Sentence;
use crate::statement::term::{Name, Term};
use casewright_validators::Int;

/// Letters that number things, and are no values themselves.
const INDICES: [&str; 2] = ["i", "j"];
/// A line has no more single values.
const MAX_SINGLES: Int = 8;

#[derive(Default)]
struct Teller {
    /// The lines before the cases, once those have begun.
    header: Option<Vec<Shape>>,
    shapes: Vec<Shape>,
    known: Vec<Label>,
    /// The bases of the names that may be values, if not all may.
    only: Option<Vec<String>>,
    /// The position of the sentence that is being heard.
    position: usize,
    /// The values of the line that is being told, should no sentence name any.
    unnamed: Vec<Field>,
}

/// `sentences` are those on the input, each with its position in the statement.
///
/// Prose also names things that are no values. So the second reading takes only names that something is said of.
pub(in crate::statement) fn described(
    sentences: &[(usize, Sentence)],
    bounded: Vec<String>,
) -> [Layout; 2] {
    [None, Some(bounded)].map(|only| {
        let mut teller = Teller {
            only,
            ..Teller::default()
        };
        for (position, sentence) in sentences {
            teller.position = *position;
            clauses(sentence)
                .iter()
                .for_each(|clause| teller.hear(clause));
        }
        teller.finish()
    })
}

/// Where a cue first stands in a sentence, and the term that it has.
fn find(sentence: &Sentence, cue: Cue) -> Option<(usize, Option<Term>)> {
    let mut phrases = CUES.iter().filter(|it| it.meaning == cue);
    let found = phrases.find_map(|it| it.find(&sentence.skeleton, 0))?;
    let counted = [found.part("n"), found.part("count")].concat();
    let spelt = phrases::number(counted.trim_end()).map(|it| Term::Number(it as Int));
    Some((found.span.start, spelt.or(sentence.terms(&counted).pop())))
}

/// One sentence may tell of two lines: "The first line has n, followed by n lines."
fn clauses(sentence: &Sentence) -> Vec<Sentence> {
    match find(sentence, Cue::Turns) {
        Some((turn @ 1.., _)) => {
            let end = sentence.skeleton.len();
            vec![sentence.clause(0..turn), sentence.clause(turn..end)]
        }
        _ => vec![sentence.clone()],
    }
}

impl Teller {
    fn hear(&mut self, sentence: &Sentence) {
        let has = |cue| find(sentence, cue).is_some();
        if has(Cue::Cases) && self.header.is_none() && self.known.len() == 1 {
            self.shapes.truncate(1);
            self.header = Some(std::mem::take(&mut self.shapes));
        }
        if let Some((_, Some(count))) = find(sentence, Cue::Rows) {
            // "Each of these m lines" goes on with rows that have only been announced.
            let is_announced = self.line().is_some_and(|line| line.is_empty())
                && !has(Cue::Further)
                && matches!(self.shapes.last(), Some(Shape::Repeat(known, _)) if *known == count);
            if !is_announced {
                self.end_line();
                self.shapes
                    .push(Shape::Repeat(count, vec![Shape::Line(Vec::new())]));
            }
        } else if has(Cue::NewLine) && !has(Cue::SameLine) {
            self.end_line();
            self.shapes.push(Shape::Line(Vec::new()));
        } else if !has(Cue::Holds) {
            return;
        }
        let fields = self.fields_of_a_line(sentence);
        if self.shapes.is_empty() && !fields.is_empty() {
            self.shapes.push(Shape::Line(Vec::new()));
        }
        if let Some(line) = self.line() {
            line.extend(fields);
            self.count_unnamed(sentence);
        }
    }

    /// A line holds one value, unless a sentence says how many.
    fn count_unnamed(&mut self, sentence: &Sentence) {
        let count = match find(sentence, Cue::Singles) {
            _ if find(sentence, Cue::Pair).is_some() => 2,
            Some((_, Some(count))) if let Some(count @ 1..=MAX_SINGLES) = count.value() => count,
            _ if self.unnamed.is_empty() => 1,
            _ => return,
        };
        self.unnamed = vec![self.unnamed_field(); count as usize];
    }

    fn unnamed_field(&self) -> Field {
        let label = Label {
            told_in: Some(self.position),
            ..Label::default()
        };
        Field::new(label, None)
    }

    fn end_line(&mut self) {
        let unnamed = std::mem::take(&mut self.unnamed);
        if let Some(line) = self.line().filter(|line| line.is_empty()) {
            *line = unnamed;
        }
    }

    /// The line that is being told.
    fn line(&mut self) -> Option<&mut Vec<Field>> {
        let mut shape = self.shapes.last_mut()?;
        if let Shape::Repeat(_, body) = shape {
            shape = body.last_mut()?;
        }
        match shape {
            Shape::Line(fields) => Some(fields),
            _ => None,
        }
    }

    /// Rows may use the names of an earlier table's columns again, which shows in the count of their values.
    fn fields_of_a_line(&mut self, sentence: &Sentence) -> Vec<Field> {
        let before = self.known.clone();
        let fields = self.fields(sentence);
        let count = find(sentence, Cue::Singles).and_then(|(_, count)| count?.value());
        let starts_rows = find(sentence, Cue::Rows).is_some();
        let Some(count) = count.filter(|&count| starts_rows && count > fields.len() as Int) else {
            return fields;
        };
        let after = std::mem::replace(&mut self.known, before);
        let tables = self
            .shapes
            .iter()
            .filter(|it| matches!(it, Shape::Repeat(..)));
        let columns: Vec<_> = tables
            .flat_map(|it| super::fields(std::slice::from_ref(it)))
            .collect();
        self.known
            .retain(|known| columns.iter().all(|it| it.label.base != known.base));
        let again = self.fields(sentence);
        self.known = after;
        if again.len() as Int == count {
            again
        } else {
            fields
        }
    }

    /// The values that a sentence brings in. A name that only a comparison has is one too, if there is no other.
    fn fields(&mut self, sentence: &Sentence) -> Vec<Field> {
        let mut fields = Vec::new();
        let mut told = sentence.skeleton.clone();
        if let Some(mention) = sentence.find(Cue::Mentions, 0) {
            told.replace_range(mention, "");
        }
        for word in told.split(' ') {
            // After a dash comes what the values mean, which may name later ones.
            if word == "—" && !fields.is_empty() {
                break;
            }
            fields.extend(self.new_fields(&sentence.terms(word)));
        }
        if fields.is_empty() {
            for chain in sentence.chains(&sentence.skeleton) {
                fields.extend(self.new_fields(&chain.terms));
            }
        }
        if let Some((_, Some(count))) = find(sentence, Cue::Pairs)
            && find(sentence, Cue::Rows).is_none()
            && find(sentence, Cue::SameLine).is_none()
            && let [.., first, second] = &mut fields[..]
        {
            for field in [first, second] {
                field.count = Some(count.clone());
                field.is_in_record = true;
            }
        }
        // "3 integers x, y, z" are no array.
        if let Some((_, Some(count))) = find(sentence, Cue::Array)
            && count
                .value()
                .is_none_or(|count| count > fields.len() as i128 && fields.len() < 2)
            && fields.iter().all(|field| field.count.is_none())
        {
            let is_count =
                |field: &Field| count.names().iter().any(|it| it.base == field.label.base);
            if fields.last().is_none_or(is_count) {
                fields.push(self.unnamed_field());
            }
            if let Some(last) = fields.last_mut() {
                last.count = Some(count);
            }
        }
        fields
    }

    fn new_fields(&mut self, terms: &[Term]) -> Vec<Field> {
        let names: Vec<&Name> = terms
            .iter()
            .filter(|it| matches!(it, Term::Name(_) | Term::Tuple(_)))
            .flat_map(Term::names)
            .collect();
        let mut fields = match names[..] {
            [first, .., last] if terms.contains(&Term::Dots) => Vec::from_iter(array(first, last)),
            _ => names.into_iter().map(single).collect(),
        };
        fields.retain(|field| self.learns(&field.label));
        for field in &mut fields {
            field.label.told_in = Some(self.position);
        }
        fields
    }

    /// Whether a label is new. `x_2` is new beside `x_1`, but not beside the list `x`.
    fn learns(&mut self, label: &Label) -> bool {
        let is_it = |known: &Label| {
            let may_differ = !known.suffix.is_empty() && !label.suffix.is_empty();
            known.base == label.base && (known.suffix == label.suffix || !may_differ)
        };
        let is_value = match &self.only {
            Some(only) => only.contains(&label.base),
            None => !INDICES.contains(&&label.base[..]),
        };
        let is_new = is_value && !self.known.iter().any(is_it);
        if is_new {
            self.known.push(label.clone());
        }
        is_new
    }

    fn finish(mut self) -> Layout {
        self.end_line();
        let Some(mut shapes) = self.header else {
            return Layout(self.shapes);
        };
        let count = Term::Name(Name::plain(&self.known[0].base));
        shapes.push(Shape::Repeat(count, self.shapes));
        Layout(shapes)
    }
}

fn single(name: &Name) -> Field {
    let is_index = |term: &Term| term.letter().is_some_and(|it| INDICES.contains(&it));
    let label = match name.subscripts.iter().any(is_index) {
        true => Label::of_list(name),
        false => Label::of_single(name),
    };
    Field::new(label, None)
}

fn array(first: &Name, last: &Name) -> Option<Field> {
    let start = first.subscripts.last()?;
    let mut label = Label::of_list(first);
    label.first = start.value();
    let count = Some(count_between(start, last.subscripts.last()?));
    Some(Field::new(label, count))
}
