//! Builds the tree of a formula from the events of `pulldown-latex`, and makes up for what that parser lacks.

use super::{Alignment, Change, Class, Font, Node, ScriptPosition};
use pulldown_latex::event::{
    ArrayColumn, ColorTarget, ColumnAlignment, Content, DelimiterSize, DelimiterType, Dimension,
    DimensionUnit, EnvironmentFlow, Event, Grouping, ScriptType, StateChange, Visual,
};
use pulldown_latex::{Parser, ParserError, Storage};
use regex_lite::Regex;
use std::iter::Peekable;
use std::sync::LazyLock;
use std::vec::IntoIter;
use unicode_normalization::UnicodeNormalization;

type Result<T> = std::result::Result<T, String>;

const MAX_LENGTH: usize = 2000;
const MAX_DEPTH: usize = 40;

/// The parser panics where it expects a number and finds a wide character or too many digits.
static BAD_NUMBER: LazyLock<Regex> = LazyLock::new(|| {
    let places = [
        r"\\char\s*([^\s\d`]|\d{4})",
        r"\{\s*#[^}]*[^\x00-\x7f]",
        r"\{align(ed)?at\*?\}\s*\{([^\d]|\d{4})",
    ];
    Regex::new(&places.join("|")).expect("the pattern is valid")
});

/// Commands that the parser lacks or misreads, in terms that it knows. Where it has no event for
/// a change, a character of [`MARKS`] is set over the argument.
#[rustfmt::skip]
const SPELLINGS: [(&str, &str); 19] = [
    ("mbox", r"\text"), ("hbox", r"\text"), ("textnormal", r"\text"), ("textup", r"\text"),
    ("textsc", r"\text"), ("emph", r"\textit"), ("bm", r"\boldsymbol"), ("pmb", r"\boldsymbol"),
    ("ensuremath", ""), ("nonumber", ""), ("notag", ""), ("allowbreak", ""),
    ("mod", r"\quad\operatorname{mod}\,"), ("bmod", "\\overset\u{fdd3}{\\mathrm{mod}}"),
    ("mathbin", "\\overset\u{fdd3}"), ("mathrel", "\\overset\u{fdd4}"),
    ("phantom", "\\overset\u{fdd5}"), ("hphantom", "\\overset\u{fdd5}"), ("boxed", "\\overset\u{fdd6}"),
];

/// What a character means when it is set over something.
#[rustfmt::skip]
const MARKS: [(char, Change); 20] = [
    ('\u{fdd3}', Change::Class(Class::Binary)), ('\u{fdd4}', Change::Class(Class::Relation)),
    ('\u{fdd5}', Change::Hidden), ('\u{fdd6}', Change::Framed),
    ('‾', Change::Overline), ('¯', Change::Overline), ('⏞', Change::Overbrace),
    ('^', Change::Accent('^', '\u{302}')), ('ˆ', Change::Accent('^', '\u{302}')),
    ('~', Change::Accent('~', '\u{303}')), ('˜', Change::Accent('~', '\u{303}')),
    ('˙', Change::Accent('˙', '\u{307}')), ('¨', Change::Accent('¨', '\u{308}')),
    ('ˇ', Change::Accent('ˇ', '\u{30c}')), ('˘', Change::Accent('˘', '\u{306}')),
    ('´', Change::Accent('´', '\u{301}')), ('`', Change::Accent('`', '\u{300}')),
    ('˚', Change::Accent('˚', '\u{30a}')),
    ('→', Change::Accent('→', '\u{20d7}')), ('←', Change::Accent('←', '\u{20d6}')),
];
const MARKS_BELOW: [(char, Change); 2] = [('_', Change::Underline), ('⏟', Change::Underbrace)];

pub(super) fn tree(tex: &str, depth: usize) -> Result<Node> {
    if tex.len() > MAX_LENGTH && depth == 0 {
        return Err(format!("it is longer than {MAX_LENGTH} bytes"));
    }
    if let Some(place) = BAD_NUMBER.find(tex) {
        return Err(format!("`{}` lacks a small number", place.as_str()));
    }
    let tex = respelled(tex)?;
    let storage = Storage::new();
    let events = Parser::new(&tex, &storage).collect::<std::result::Result<Vec<_>, _>>();
    let events = events.map_err(|error| reason(&tex, &error))?;
    let mut reader = Reader(events.into_iter().peekable());
    let row = reader.row(depth)?;
    match reader.0.next() {
        Some(_) => Err(misplaced()),
        None => Ok(row),
    }
}

/// The parser does not say which command it lacks, so each is put to it alone.
fn reason(tex: &str, error: &ParserError) -> String {
    let is_unknown = |name: &&str| {
        let command = format!("\\{name}");
        let storage = Storage::new();
        let first = Parser::new(&command, &storage).next();
        matches!(first, Some(Err(error)) if error.to_string().contains("unknown primitive"))
    };
    let mut names = tex.split('\\').skip(1).map(command_name);
    if let Some(name) = names.find(|name| name.len() > 1 && is_unknown(name)) {
        return format!("the command \\{name} is not known");
    }
    let message = error.to_string();
    let first_line = message.lines().next().unwrap_or_default();
    first_line.trim_start_matches("parsing error: ").into()
}

fn misplaced() -> String {
    r"a part is missing, or `&` or `\\` is out of place".into()
}

/// The name of the command that `text` starts with, after its backslash.
fn command_name(text: &str) -> &str {
    let letters = text.find(|it: char| !it.is_ascii_alphabetic());
    match letters.unwrap_or(text.len()) {
        0 => &text[..text.ceil_char_boundary(1)],
        length => &text[..length],
    }
}

fn respelled(mut rest: &str) -> Result<String> {
    let mut tex = String::new();
    while let Some((before, after)) = rest.split_once('\\') {
        let name = command_name(after);
        // A macro that names itself would be expanded without end.
        if ["def", "let", "futurelet"].contains(&name) || name.ends_with("command") {
            return Err("it defines a macro".into());
        }
        tex += before;
        match SPELLINGS.iter().find(|(known, _)| *known == name) {
            Some((_, spelling)) => tex += spelling,
            None => tex.extend(["\\", name]),
        }
        rest = &after[name.len()..];
    }
    Ok(tex + rest)
}

struct Reader<'a>(Peekable<IntoIter<Event<'a>>>);

impl Reader<'_> {
    /// The elements up to the end of a group or a cell.
    fn row(&mut self, depth: usize) -> Result<Node> {
        let is_element =
            |event: &Event<'_>| !matches!(event, Event::End | Event::EnvironmentFlow(_));
        let mut nodes = Vec::new();
        while self.0.peek().is_some_and(is_element) {
            nodes.push(self.element(depth)?);
        }
        Ok(Node::Row(nodes))
    }

    fn part(&mut self, depth: usize) -> Result<Box<Node>> {
        self.element(depth).map(Box::new)
    }

    fn element(&mut self, depth: usize) -> Result<Node> {
        if depth > MAX_DEPTH {
            return Err(format!("it is nested more than {MAX_DEPTH} deep"));
        }
        let depth = depth + 1;
        Ok(match self.0.next().ok_or_else(misplaced)? {
            Event::Content(content) => atom(content, depth)?,
            Event::Begin(grouping) => self.group(grouping, depth)?,
            Event::Visual(visual) => self.visual(visual, depth)?,
            Event::Script { ty, position } => self.scripts(ty, position, depth)?,
            Event::Space { width, .. } => Node::Space(width.map_or(0.0, ems)),
            Event::StateChange(change) => changed(self.row(depth)?, change),
            Event::End | Event::EnvironmentFlow(_) => return Err(misplaced()),
        })
    }

    fn group(&mut self, grouping: Grouping, depth: usize) -> Result<Node> {
        let node = match grouping {
            Grouping::Normal | Grouping::Equation { .. } => braced(self.row(depth)?),
            Grouping::LeftRight(left, right) => Node::Fenced(left, self.row(depth)?.into(), right),
            Grouping::Cases { left } => {
                let cases = self.matrix(&[ColumnAlignment::Left], depth)?;
                Node::Fenced(left.then_some('{'), cases.into(), (!left).then_some('}'))
            }
            Grouping::Matrix { alignment } | Grouping::SubArray { alignment } => {
                self.matrix(&[alignment], depth)?
            }
            Grouping::Array(columns) => {
                let alignments = columns.iter().filter_map(|column| match column {
                    ArrayColumn::Column(alignment) => Some(*alignment),
                    ArrayColumn::Separator(_) => None,
                });
                self.matrix(&Vec::from_iter(alignments), depth)?
            }
            _ => Node::Aligned(self.cells(depth)?),
        };
        self.0.next_if_eq(&Event::End).ok_or_else(misplaced)?;
        Ok(node)
    }

    fn matrix(&mut self, alignments: &[ColumnAlignment], depth: usize) -> Result<Node> {
        let column = |alignment: &ColumnAlignment| match alignment {
            ColumnAlignment::Left => Alignment::Left,
            ColumnAlignment::Center => Alignment::Center,
            ColumnAlignment::Right => Alignment::Right,
        };
        Ok(Node::Matrix {
            columns: alignments.iter().map(column).collect(),
            rows: self.cells(depth)?,
        })
    }

    fn cells(&mut self, depth: usize) -> Result<Vec<Vec<Node>>> {
        let mut rows = Vec::new();
        let mut row = Vec::new();
        if let Some(Event::EnvironmentFlow(EnvironmentFlow::StartLines { .. })) = self.0.peek() {
            self.0.next();
        }
        loop {
            row.push(self.row(depth)?);
            match self.0.next_if(|event| *event != Event::End) {
                Some(Event::EnvironmentFlow(EnvironmentFlow::Alignment)) => {}
                Some(_) => rows.push(std::mem::take(&mut row)),
                None => break,
            }
        }
        // TeX allows a line break after the last row.
        if !matches!(&row[..], [Node::Row(nodes)] if nodes.is_empty()) {
            rows.push(row);
        }
        Ok(rows)
    }

    fn visual(&mut self, visual: Visual, depth: usize) -> Result<Node> {
        let inner = self.part(depth)?;
        Ok(match visual {
            Visual::SquareRoot => Node::Root(inner, None),
            Visual::Root => Node::Root(inner, Some(self.part(depth)?)),
            Visual::Fraction(Some(bar)) if bar.value == 0.0 => {
                Node::Stack(inner, self.part(depth)?)
            }
            Visual::Fraction(_) => Node::Fraction(inner, self.part(depth)?),
            Visual::Negation => match *inner {
                Node::Symbol(Class::Relation, sign) => {
                    Node::Symbol(Class::Relation, format!("{sign}\u{338}").nfc().collect())
                }
                other => other.changed(Change::Struck),
            },
        })
    }

    fn scripts(&mut self, kind: ScriptType, place: ScriptPosition, depth: usize) -> Result<Node> {
        let base = self.part(depth)?;
        let marks: &[_] = match (place, kind) {
            (ScriptPosition::AboveBelow, ScriptType::Superscript) => &MARKS,
            (ScriptPosition::AboveBelow, ScriptType::Subscript) => &MARKS_BELOW,
            _ => &[],
        };
        if let Some(Event::Content(Content::Ordinary { content, .. })) = self.0.peek()
            && let Some(&(_, change)) = marks.iter().find(|(mark, _)| mark == content)
        {
            self.0.next();
            return Ok(Node::Changed(change, base));
        }
        let first = Some(self.part(depth)?);
        let scripts = match kind {
            ScriptType::Subscript => [first, None],
            ScriptType::Superscript => [None, first],
            ScriptType::SubSuperscript => [first, Some(self.part(depth)?)],
        };
        Ok(Node::Scripts(base, scripts, place))
    }
}

/// A sign alone in braces has no space around it, as in `200{,}000`.
fn braced(row: Node) -> Node {
    if let Node::Row(nodes) = &row
        && let [Node::Symbol(class, sign)] = &nodes[..]
        && *class != Class::Operator
    {
        return Node::Symbol(Class::Ordinary, sign.clone());
    }
    row
}

fn changed(rest: Node, change: StateChange) -> Node {
    let change = match change {
        StateChange::Font(None) => return rest,
        StateChange::Font(Some(font)) => Change::Font(font),
        StateChange::Style(size) => Change::Size(size),
        StateChange::Color(change) => match (change.target, change.color) {
            (ColorTarget::Text, (red, green, blue)) => Change::Color(red, green, blue),
            _ => Change::Framed,
        },
    };
    rest.changed(change)
}

fn atom(content: Content<'_>, depth: usize) -> Result<Node> {
    let symbol = |class, sign: char| Node::Symbol(class, sign.into());
    Ok(match content {
        // This is how the parser gives `~` and `\ `.
        Content::Text("&nbsp;") => Node::Space(0.33),
        Content::Text(tex) => text(tex, depth)?,
        Content::Number(digits) => Node::Number(digits.into()),
        Content::Function(name) if name.contains(['\\', '{']) => tree(name, depth)?
            .changed(Change::Font(Font::UpRight))
            .changed(Change::Class(Class::Operator)),
        Content::Function(name) => Node::Function(name.into()),
        Content::Relation { content, .. } => {
            let mut buffer = [0; 8];
            let sign = String::from_utf8_lossy(content.encode_utf8_to_buf(&mut buffer));
            Node::Symbol(Class::Relation, sign.into())
        }
        Content::Delimiter { content, size, ty } => match (size, ty) {
            (Some(DelimiterSize::Big), _) => Node::Tall(content, 1.2),
            (Some(DelimiterSize::BIG), _) => Node::Tall(content, 1.8),
            (Some(DelimiterSize::Bigg), _) => Node::Tall(content, 2.4),
            (Some(DelimiterSize::BIGG), _) => Node::Tall(content, 3.0),
            (None, DelimiterType::Open) => symbol(Class::Opening, content),
            (None, DelimiterType::Close) => symbol(Class::Closing, content),
            (None, DelimiterType::Fence) => symbol(Class::Ordinary, content),
        },
        Content::Ordinary { content, .. } => symbol(Class::Ordinary, content),
        Content::BinaryOp { content: '/', .. } => symbol(Class::Ordinary, '/'),
        Content::Punctuation('.') => symbol(Class::Ordinary, '.'),
        Content::LargeOp { content, .. } => symbol(Class::Operator, content),
        Content::BinaryOp { content, .. } => symbol(Class::Binary, content),
        Content::Punctuation(content) => symbol(Class::Punctuation, content),
    })
}

/// The argument of `\text`, which the parser leaves unread. It may hold escapes, commands and formulas.
fn text(mut rest: &str, depth: usize) -> Result<Node> {
    let mut nodes = Vec::new();
    while let Some(character) = rest.chars().next() {
        let whole = rest;
        rest = &rest[character.len_utf8()..];
        match (character, command_name(rest)) {
            ('$', _) => {
                let (formula, after) = rest.split_once('$').ok_or_else(misplaced)?;
                nodes.push(tree(formula, depth)?);
                rest = after;
            }
            ('\\', name) if name.starts_with(|it: char| it.is_ascii_alphabetic()) => {
                rest = after_group(rest[name.len()..].trim_start());
                nodes.push(tree(&whole[..whole.len() - rest.len()], depth)?);
            }
            ('\\', sign) => {
                match sign {
                    " " | "," | ";" | ":" => push_words(&mut nodes, " "),
                    "#" | "$" | "%" | "&" | "_" | "{" | "}" => push_words(&mut nodes, sign),
                    _ => return Err(format!("`\\{sign}` is not known in text")),
                }
                rest = &rest[sign.len()..];
            }
            ('{' | '}', _) => {}
            _ if character == '~' || character.is_whitespace() => push_words(&mut nodes, " "),
            _ => push_words(&mut nodes, &character.to_string()),
        }
    }
    Ok(Node::Row(nodes))
}

fn push_words(nodes: &mut Vec<Node>, more: &str) {
    match nodes.last_mut() {
        Some(Node::Text(words)) => *words += more,
        _ => nodes.push(Node::Text(more.into())),
    }
}

/// Skips the group in braces that `text` starts with, if it starts with one.
fn after_group(text: &str) -> &str {
    let Some(inside) = text.strip_prefix('{') else {
        return text;
    };
    let mut characters = inside.chars();
    let mut open = 1;
    while open > 0 {
        match characters.next() {
            Some('{') => open += 1,
            Some('}') => open -= 1,
            Some('\\') => _ = characters.next(),
            Some(_) => {}
            None => break,
        }
    }
    characters.as_str()
}

fn ems(width: Dimension) -> f32 {
    let points_in_unit = match width.unit {
        DimensionUnit::Em => 10.0,
        DimensionUnit::Mu => 10.0 / 18.0,
        DimensionUnit::Ex => 4.3,
        DimensionUnit::Pt | DimensionUnit::Bp | DimensionUnit::Dd => 1.0,
        DimensionUnit::Pc | DimensionUnit::Cc => 12.0,
        DimensionUnit::In => 72.0,
        DimensionUnit::Cm => 28.4,
        DimensionUnit::Mm => 2.84,
        DimensionUnit::Sp => 0.0,
    };
    (width.value * points_in_unit / 10.0).clamp(-40.0, 40.0)
}
