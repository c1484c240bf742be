//! Reads a layout that is shown as a picture of the input, as AtCoder shows it:
//!
//! ```text
//! N M
//! A_1 … A_N
//! u_1 v_1
//! ⋮
//! u_M v_M
//! ```

use super::{Field, Label, Layout, Shape, count_between};
use crate::statement::lexer::{self, Kind};
use crate::statement::parser::Parser;
use crate::statement::term::{Name, Term};
use itertools::Itertools;

/// The most lines that repeat as one group.
const MAX_GROUP: usize = 4;
/// A name this long, such as `case` or `query`, stands for lines that are shown further down.
const PLACEHOLDER_LENGTH: usize = 4;

/// One line of the picture.
#[derive(Clone)]
pub(in crate::statement) struct Row {
    /// The fixed text that starts a form of a query.
    tag: Option<String>,
    /// None for a row of dots.
    runs: Vec<Run>,
}

/// A value, or the two ends of `A_1 … A_N`.
#[derive(Clone)]
struct Run {
    first: Name,
    last: Option<Name>,
    /// Whether two of its values are written with no space between them.
    is_glued: bool,
    is_in_record: bool,
}

/// Which runs are taken for the letters of a word. Pictures do not always show it, so the samples choose.
#[derive(Clone, Copy)]
enum Words {
    Glued,
    InGrids,
    All,
    None,
}

impl Row {
    /// `None` if the text holds anything but names, dots and a tag.
    pub(in crate::statement) fn of(text: &str) -> Option<Self> {
        let mut tokens = lexer::tokens(text);
        let is_alone = tokens.len() == 1;
        for token in &mut tokens {
            if matches!(&token.kind, Kind::Word(mark) if mark == ":" || mark == "." && is_alone) {
                token.kind = Kind::Sign("…");
            }
        }
        let mut parser = Parser::new(&tokens);
        let mut row = Self {
            tag: None,
            runs: Vec::new(),
        };
        let mut is_after_dots = false;
        let mut open_records = 0;
        while let Some(token) = parser.rest.first() {
            let is_first = row.tag.is_none() && row.runs.is_empty();
            match parser.atom()? {
                Term::Dots => is_after_dots = true,
                Term::Number(number) if is_first => row.tag = Some(number.to_string()),
                Term::Text(text) if is_first && !text.contains(' ') => row.tag = Some(text),
                Term::Name(name) if is_after_dots && let Some(width) = row.group(&name) => {
                    row.end_column(name, width)?;
                    open_records = width - 1;
                    is_after_dots = false;
                }
                Term::Name(name) if open_records > 0 => {
                    row.end_column(name, open_records)?;
                    open_records -= 1;
                }
                Term::Name(name) => {
                    row.add(name, token.is_glued, is_after_dots)?;
                    is_after_dots = false;
                }
                _ => return None,
            }
        }
        (!tokens.is_empty()).then_some(row)
    }

    /// Makes one record of `x_1 y_1 x_2 y_2`, if it is `x` that follows the dots. Returns its width.
    fn group(&mut self, name: &Name) -> Option<usize> {
        let is_first = |run: &Run| run.first.base == name.base && run.last.is_none();
        let width = self.runs.iter().rev().position(is_first)? + 1;
        let start = self.runs.iter().position(is_first)?;
        let is_whole = width > 1 && (self.runs.len() - start).is_multiple_of(width);
        is_whole.then(|| {
            self.runs.truncate(start + width);
            width
        })
    }

    /// Takes in the last value of the column that is so far from the end.
    fn end_column(&mut self, name: Name, from_end: usize) -> Option<()> {
        let run = self
            .runs
            .iter_mut()
            .nth_back(from_end - 1)
            .filter(|run| run.first.base == name.base)?;
        run.last = Some(name);
        run.is_in_record = true;
        Some(())
    }

    fn add(&mut self, name: Name, is_glued: bool, is_after_dots: bool) -> Option<()> {
        let like = self
            .runs
            .iter()
            .rev()
            .take_while(|run| run.first.base == name.base)
            .count();
        let goes_on = like > 0 && self.runs.last()?.last.is_some();
        if is_after_dots || goes_on || is_glued && like > 0 {
            let start = self.runs.len().checked_sub(like.max(1))?;
            self.runs.truncate(start + 1);
            let run = self
                .runs
                .last_mut()
                .filter(|run| run.first.base == name.base)?;
            run.is_glued |= is_glued && !is_after_dots;
            run.last = Some(name);
        } else {
            self.runs.push(Run {
                first: name,
                last: None,
                is_glued: false,
                is_in_record: false,
            });
        }
        Some(())
    }

    pub(in crate::statement) fn is_form(&self) -> bool {
        self.tag.is_some()
    }

    fn is_dots(&self) -> bool {
        self.runs.is_empty() && self.tag.is_none()
    }

    fn is_like(&self, other: &Self) -> bool {
        let bases = |row: &Self| {
            row.runs
                .iter()
                .map(|run| run.first.base.clone())
                .dedup()
                .collect_vec()
        };
        bases(self) == bases(other)
    }

    /// `first` is the subscript of the first row, if the row is repeated.
    fn fields(&self, words: Words, first: Option<&Term>) -> Option<Vec<Field>> {
        self.runs
            .iter()
            .map(|run| run.field(words, first))
            .collect()
    }
}

impl Run {
    fn field(&self, words: Words, first_row: Option<&Term>) -> Option<Field> {
        let mut name = self.first.clone();
        let Some(last) = &self.last else {
            let mut label = Label::of_single(&name);
            if let Some(first) = first_row {
                // `A_{1,1} A_{1,2}` are two columns.
                name.subscripts.drain(..name.subscripts.len().min(1));
                label = Label::of_single(&name);
                label.rank = 1;
                label.first = first.value();
            }
            return Some(Field::new(label, None));
        };
        let first = name.subscripts.pop()?;
        let count = count_between(&first, last.subscripts.last()?);
        let mut label = match first_row {
            Some(_) => Label::of_list(&name),
            None => Label::of_single(&name),
        };
        label.first = first.value();
        let is_word = match words {
            Words::Glued => self.is_glued,
            Words::InGrids => first_row.is_some(),
            Words::All => true,
            Words::None => false,
        };
        if is_word {
            label.length = Some(count);
            return Some(Field::new(label, None));
        }
        label.rank += 1;
        Some(Field {
            label,
            count: Some(count),
            is_in_record: self.is_in_record,
        })
    }
}

/// The readings of the pictures in a statement, the likeliest first. `forms` are the rows that start with a tag.
pub(in crate::statement) fn displayed(pictures: &[Vec<Row>], forms: &[Row]) -> Vec<Layout> {
    let reading = |words| {
        let (main, later) = pictures.split_first()?;
        let reader = Reader {
            words,
            later,
            forms,
        };
        let mut shapes = reader.shapes(&with_dots(main))?;
        // `T` alone, and then the picture of one case.
        if let ([Shape::Line(line)], [case, ..]) = (&shapes[..], later)
            && let [count] = &line[..]
        {
            let count = Term::Name(Name::plain(&count.label.base));
            shapes.push(Shape::Repeat(count, reader.inner().shapes(case)?));
        }
        Some(Layout(shapes))
    };
    let choices = [Words::Glued, Words::InGrids, Words::All, Words::None];
    // If the whole cannot be read, the first line still names its values.
    let first_line = || {
        Some(Layout(vec![Shape::Line(
            pictures.first()?.first()?.fields(Words::Glued, None)?,
        )]))
    };
    choices
        .into_iter()
        .filter_map(reading)
        .chain(first_line())
        .collect()
}

/// Dots may take several rows. Many numbered rows that are all written out are a list too.
fn with_dots(picture: &[Row]) -> Vec<Row> {
    let mut rows = picture.to_vec();
    rows.dedup_by(|below, above| below.is_dots() && above.is_dots());
    let is_numbered = |(row, number): (&Row, _)| {
        let subscript = row
            .runs
            .first()
            .and_then(|run| run.first.subscripts.first());
        row.is_like(&picture[0]) && subscript == Some(&Term::Number(number))
    };
    if rows.len() > MAX_GROUP && picture.iter().zip(1..).all(is_numbered) {
        rows[picture.len() - 2].runs.clear();
    }
    rows
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    words: Words,
    /// The pictures that a placeholder may stand for.
    later: &'a [Vec<Row>],
    forms: &'a [Row],
}

impl Reader<'_> {
    /// The reader of the next picture.
    fn inner(mut self) -> Self {
        self.later = self.later.get(1..).unwrap_or_default();
        self
    }

    fn shapes(self, mut rows: &[Row]) -> Option<Vec<Shape>> {
        let line = |row: &Row| row.fields(self.words, None).map(Shape::Line);
        let mut shapes = Vec::new();
        while let Some(dots) = rows.iter().position(Row::is_dots) {
            let above = &rows[..dots];
            let below = &rows[dots + 1..];
            let ends_with = |rows: &[Row], group: &[Row]| {
                rows.len() >= group.len()
                    && rows
                        .iter()
                        .rev()
                        .zip(group.iter().rev())
                        .all(|(a, b)| a.is_like(b))
            };
            let mut groups = (1..=MAX_GROUP).filter_map(|size| below.get(..size));
            let last = groups.find(|group| ends_with(above, group))?;
            let mut start = dots;
            while ends_with(&above[..start], last) {
                start -= last.len();
            }
            for row in &above[..start] {
                shapes.push(line(row)?);
            }
            shapes.push(self.repeat(&above[start..start + last.len()], last)?);
            rows = &below[last.len()..];
        }
        for row in rows {
            shapes.push(line(row)?);
        }
        Some(shapes)
    }

    fn repeat(self, first: &[Row], last: &[Row]) -> Option<Shape> {
        let subscript = |group: &[Row]| group[0].runs.first()?.first.subscripts.first().cloned();
        let start = subscript(first)?;
        let count = count_between(&start, &subscript(last)?);
        let is_placeholder = matches!((first, &first[0].runs[..]), ([_], [only]) if only.first.base.len() >= PLACEHOLDER_LENGTH);
        let body = match self.later {
            [picture, ..] if is_placeholder => self.inner().shapes(picture)?,
            [] if is_placeholder && !self.forms.is_empty() => vec![self.choice()?],
            _ => {
                let line = |row: &Row| row.fields(self.words, Some(&start)).map(Shape::Line);
                first.iter().map(line).collect::<Option<_>>()?
            }
        };
        Some(Shape::Repeat(count, body))
    }

    fn choice(self) -> Option<Shape> {
        let mut forms = Vec::new();
        for row in self
            .forms
            .iter()
            .unique_by(|row| &row.tag)
            .sorted_by_key(|row| &row.tag)
        {
            let mut fields = row.fields(self.words, None)?;
            for field in &mut fields {
                // A subscript that is a letter only numbers the query.
                if field.label.suffix.contains(char::is_lowercase) {
                    field.label.suffix.clear();
                }
            }
            forms.push((row.tag.clone()?, fields));
        }
        Some(Shape::Choice(forms))
    }
}
