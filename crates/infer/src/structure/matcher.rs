//! Holds the outline of a file to a structure, or to the start of one.

use super::outline::{HEAD, Outlines, Token};
use super::{Count, Ending, Form, Item, Length, Line};

/// The most forms of one `choose`.
const MAX_FORMS: usize = 12;

/// A place in one file, and the values in scope there.
#[derive(Clone, Debug, Default)]
pub(super) struct Cursor {
    pub(super) file: usize,
    pub(super) line: usize,
    pub(super) values: Vec<Token>,
}

impl Cursor {
    pub(super) fn start(file: usize) -> Self {
        Self {
            file,
            ..Self::default()
        }
    }

    /// Starts a round of a block. Only a counted block has an index that counts can read.
    pub(super) fn enter(&mut self, ending: &Ending, round: usize) {
        self.values.push(match ending {
            Ending::Counted(_) => Token::Number(round as i32),
            _ => Token::Other,
        });
    }

    pub(super) fn count(&self, count: Count) -> Option<usize> {
        count.value(|position| match self.values.get(position)? {
            &Token::Number(value) => Some(value.into()),
            _ => None,
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Stop {
    Mismatch,
    /// The outline ended before the file did, and all was well up to there.
    OutOfOutline,
}

fn ensure(holds: bool) -> Result<(), Stop> {
    if holds { Ok(()) } else { Err(Stop::Mismatch) }
}

pub(super) struct Matcher<'a> {
    pub(super) outlines: &'a Outlines,
    /// How many lines have been looked at, which is what a search costs.
    pub(super) work: usize,
}

impl<'a> Matcher<'a> {
    pub(super) fn new(outlines: &'a Outlines) -> Self {
        Self { outlines, work: 0 }
    }

    /// Whether `items` explain every file to its end.
    pub(super) fn explains_all(&mut self, items: &mut [Item]) -> bool {
        (0..self.outlines.files.len()).all(|file| {
            let mut cursor = Cursor::start(file);
            match self.block(items, &mut cursor) {
                Ok(()) => self.is_at_end(&cursor),
                Err(stop) => stop == Stop::OutOfOutline,
            }
        })
    }

    pub(super) fn is_at_end(&self, cursor: &Cursor) -> bool {
        self.peek(cursor) == Err(Stop::Mismatch)
    }

    pub(super) fn peek(&self, cursor: &Cursor) -> Result<(usize, &'a [Token]), Stop> {
        let file = &self.outlines.files[cursor.file];
        match file.line(cursor.line) {
            Some(line) => Ok(line),
            None if file.is_partial => Err(Stop::OutOfOutline),
            None => Err(Stop::Mismatch),
        }
    }

    fn block(&mut self, items: &mut [Item], cursor: &mut Cursor) -> Result<(), Stop> {
        items
            .iter_mut()
            .try_for_each(|item| self.item(item, cursor))
    }

    pub(super) fn item(&mut self, item: &mut Item, cursor: &mut Cursor) -> Result<(), Stop> {
        self.work += 1;
        match item {
            Item::Line(line) => self.line(*line, cursor),
            Item::Choose(forms) => self.choose(forms, cursor),
            Item::Repeat(ending, body) => self.repeat(ending, body, cursor),
        }
    }

    /// Whether `line` could come next. This is the search's inner loop, so it leaves the cursor as it was.
    pub(super) fn allows(&self, line: Line, cursor: &mut Cursor) -> bool {
        let position = cursor.line;
        let in_scope = cursor.values.len();
        let outcome = self.line(line, cursor);
        cursor.line = position;
        cursor.values.truncate(in_scope);
        outcome != Err(Stop::Mismatch)
    }

    fn line(&self, line: Line, cursor: &mut Cursor) -> Result<(), Stop> {
        // An empty array alone on its line leaves a blank one, which outlines skip.
        if let Some(count) = line.lone_array()
            && cursor.count(count) == Some(0)
        {
            return Ok(());
        }
        let (width, tokens) = self.peek(cursor)?;
        cursor.line += 1;
        ensure(fits(line, width, tokens, cursor))
    }

    fn choose(&self, forms: &mut Vec<Form>, cursor: &mut Cursor) -> Result<(), Stop> {
        let (width, tokens) = self.peek(cursor)?;
        let tag = self.outlines.tag(tokens[0]).ok_or(Stop::Mismatch)?;
        let width = width - 1;
        let tokens = &tokens[1..];
        let known = forms.iter().position(|form| form.tag == tag);
        let position = known.unwrap_or(forms.len());
        if known.is_none() {
            let is_digit = |tag: &str| tag.starts_with(|letter: char| letter.is_ascii_digit());
            ensure(forms.is_empty() || is_digit(&forms[0].tag) == is_digit(tag))?;
            let readings = form_readings(width, cursor.values.len());
            forms.push(Form::new(tag, readings));
        }
        let form = &mut forms[position];
        let in_scope = cursor.values.len();
        form.readings.retain(|&line| {
            let holds = fits(line, width, tokens, cursor);
            cursor.values.truncate(in_scope);
            holds
        });
        form.lines += 1;
        for token in tokens {
            if let &Token::Number(value) = token {
                form.largest = form.largest.max(value);
            }
        }
        cursor.line += 1;
        ensure(!form.readings.is_empty() && position < MAX_FORMS)
    }

    fn repeat(
        &mut self,
        ending: &Ending,
        body: &mut [Item],
        cursor: &mut Cursor,
    ) -> Result<(), Stop> {
        let in_scope = cursor.values.len();
        let first_line = cursor.line;
        let mut done = 0;
        while self.goes_on(ending, done, cursor)? {
            done += 1;
            cursor.enter(ending, done);
            self.block(body, cursor)?;
            cursor.values.truncate(in_scope);
            // A block that reads nothing would explain any count.
            ensure(done <= 1000 || cursor.line - first_line >= done / 2)?;
        }
        cursor.line += usize::from(matches!(ending, Ending::Sentinel(_)));
        Ok(())
    }

    /// Whether a block that has been read `done` times is read once more.
    pub(super) fn goes_on(
        &self,
        ending: &Ending,
        done: usize,
        cursor: &Cursor,
    ) -> Result<bool, Stop> {
        Ok(match ending {
            Ending::Counted(count) => done < cursor.count(*count).ok_or(Stop::Mismatch)?,
            Ending::EndOfFile => !self.is_at_end(cursor),
            Ending::Sentinel(text) => {
                self.outlines.sentinel(self.peek(cursor)?).as_ref() != Some(text)
            }
        })
    }
}

/// Whether a line of this width and these first tokens reads as `line`. Brings its leading values into scope.
fn fits(line: Line, width: usize, tokens: &[Token], cursor: &mut Cursor) -> bool {
    let Some(leading) = tokens.get(..line.leading) else {
        return false;
    };
    cursor.values.extend(leading);
    let singles = line.leading + line.trailing;
    match line.array {
        None => width == singles,
        Some(Length::RestOfLine) => true,
        Some(Length::Counted(count)) => cursor.count(count).is_some_and(|n| width == singles + n),
    }
}

/// What may follow a tag: single values, or an array that one of them or an earlier value counts.
fn form_readings(width: usize, in_scope: usize) -> Vec<Line> {
    let mut readings = vec![if width < HEAD {
        Line::singles(width)
    } else {
        Line::counted(0, Count::Fixed(width as i32))
    }];
    for leading in 0..=2 {
        for of in (0..in_scope + leading).rev() {
            readings.push(Line::counted(leading, Count::offset(of, 0)));
        }
    }
    readings
}
