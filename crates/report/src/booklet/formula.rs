//! A TeX formula, as `pulldown-latex` parses it, as Typst source.

use super::quoted;
use casewright_problem::statement::math;
use pulldown_latex::Storage;
use pulldown_latex::event::{
    ColumnAlignment, Content, DelimiterSize, Dimension, DimensionUnit, EnvironmentFlow, Event,
    Font, Grouping, ScriptPosition, ScriptType, StateChange, Style, Visual,
};
use std::iter::Peekable;
use std::vec::IntoIter;

/// Each character that the parser puts above a base, with the combining accent that it stands for.
const ACCENTS: [(char, char); 11] = [
    ('^', '\u{302}'),
    ('ˆ', '\u{302}'),
    ('~', '\u{303}'),
    ('˜', '\u{303}'),
    ('˙', '\u{307}'),
    ('¨', '\u{308}'),
    ('ˇ', '\u{30c}'),
    ('˘', '\u{306}'),
    ('´', '\u{301}'),
    ('`', '\u{300}'),
    ('→', '\u{20d7}'),
];

/// `None` if the TeX is not understood.
pub(super) fn from_tex(tex: &str, is_display: bool) -> Option<String> {
    let storage = Storage::new();
    let mut reader = Reader(math::parse(tex, &storage)?.into_iter().peekable());
    let body = reader.row()?;
    let is_whole = reader.0.next().is_none();
    is_whole.then(|| format!("#math.equation(block: {is_display})[{body}];"))
}

struct Reader<'a>(Peekable<IntoIter<Event<'a>>>);

impl Reader<'_> {
    /// The elements up to the end of a group or a cell.
    fn row(&mut self) -> Option<String> {
        let mut source = String::new();
        while !matches!(
            self.0.peek(),
            None | Some(Event::End | Event::EnvironmentFlow(_))
        ) {
            source += &self.element()?;
        }
        Some(source)
    }

    fn element(&mut self) -> Option<String> {
        Some(match self.0.next()? {
            Event::Content(content) => atom(content),
            Event::Begin(grouping) => self.group(grouping)?,
            Event::Visual(visual) => self.visual(visual)?,
            Event::Script { ty, position } => self.scripts(ty, position)?,
            Event::Space { width, .. } => width.map(space).unwrap_or_default(),
            Event::StateChange(change) => styled(change, self.row()?),
            Event::End | Event::EnvironmentFlow(_) => return None,
        })
    }

    fn group(&mut self, grouping: Grouping) -> Option<String> {
        let fenced = |left: Option<char>, inner: String, right: Option<char>| {
            let [left, right] = [left, right].map(|it| it.map(symbol).unwrap_or_default());
            format!("#math.lr[{left}{inner}{right}];")
        };
        let source = match grouping {
            Grouping::Normal | Grouping::Equation { .. } => self.row()?,
            Grouping::LeftRight(left, right) => fenced(left, self.row()?, right),
            Grouping::Cases { left: true } => fenced(Some('{'), self.matrix("left")?, None),
            Grouping::Cases { left: false } => fenced(None, self.matrix("left")?, Some('}')),
            Grouping::Matrix {
                alignment: ColumnAlignment::Left,
            } => self.matrix("left")?,
            Grouping::Matrix {
                alignment: ColumnAlignment::Right,
            } => self.matrix("right")?,
            Grouping::Matrix { .. } | Grouping::Array(_) => self.matrix("center")?,
            _ => {
                let rows = self
                    .cells()?
                    .into_iter()
                    .map(|row| row.join("#($&$).body;"));
                rows.collect::<Vec<_>>().join("#linebreak();")
            }
        };
        (self.0.next()? == Event::End).then_some(source)
    }

    fn cells(&mut self) -> Option<Vec<Vec<String>>> {
        let mut rows = vec![Vec::new()];
        loop {
            let is_rule = |it: &Event<'_>| {
                matches!(
                    it,
                    Event::EnvironmentFlow(EnvironmentFlow::StartLines { .. })
                )
            };
            self.0.next_if(is_rule);
            let cell = self.row()?;
            rows.last_mut()?.push(cell);
            match self.0.next_if(|event| *event != Event::End) {
                None => break,
                Some(Event::EnvironmentFlow(EnvironmentFlow::Alignment)) => {}
                Some(_) => rows.push(Vec::new()),
            }
        }
        // TeX allows a line break after the last row.
        rows.pop_if(|row| row[..] == [""]);
        Some(rows)
    }

    fn matrix(&mut self, align: &str) -> Option<String> {
        let row = |cells: Vec<String>| format!("([{}],),", cells.join("],["));
        let rows: String = self.cells()?.into_iter().map(row).collect();
        Some(format!(
            "#math.mat(delim: none, align: {align}, column-gap: 0.9em, {rows});"
        ))
    }

    fn visual(&mut self, visual: Visual) -> Option<String> {
        let first = self.element()?;
        Some(match visual {
            Visual::SquareRoot => format!("#math.sqrt[{first}];"),
            Visual::Root => format!("#math.root([{}], [{first}]);", self.element()?),
            Visual::Fraction(Some(line)) if line.value == 0.0 => {
                format!("#math.vec(delim: none, [{first}], [{}]);", self.element()?)
            }
            Visual::Fraction(_) => format!("#math.frac([{first}], [{}]);", self.element()?),
            Visual::Negation => format!("#math.cancel(angle: 20deg)[{first}];"),
        })
    }

    fn scripts(&mut self, kind: ScriptType, position: ScriptPosition) -> Option<String> {
        let base = self.element()?;
        if position == ScriptPosition::AboveBelow
            && kind != ScriptType::SubSuperscript
            && let Some(&Event::Content(Content::Ordinary { content, .. })) = self.0.peek()
            && let Some(decorated) = decorated(&base, content, kind == ScriptType::Superscript)
        {
            self.0.next();
            return Some(decorated);
        }
        let first = self.element()?;
        let scripts = match kind {
            ScriptType::Subscript => format!("b: [{first}]"),
            ScriptType::Superscript => format!("t: [{first}]"),
            ScriptType::SubSuperscript => format!("b: [{first}], t: [{}]", self.element()?),
        };
        let base = match position {
            ScriptPosition::Right => format!("[{base}]"),
            ScriptPosition::AboveBelow => format!("math.limits[{base}]"),
            ScriptPosition::Movable => format!("math.limits(inline: false)[{base}]"),
        };
        Some(format!("#math.attach({base}, {scripts});"))
    }
}

/// An accent, a line or a brace, which stretches where a script would not.
fn decorated(base: &str, mark: char, is_above: bool) -> Option<String> {
    let function = match (mark, is_above) {
        ('‾' | '¯' | '_', true) => "overline",
        ('‾' | '¯' | '_', false) => "underline",
        ('⏞', true) => "overbrace",
        ('⏟', false) => "underbrace",
        _ => {
            let (_, accent) = ACCENTS.iter().find(|(it, _)| is_above && *it == mark)?;
            return Some(format!("#math.accent([{base}], \"{accent}\");"));
        }
    };
    Some(format!("#math.{function}[{base}];"))
}

/// Typst gives a symbol the slant and the spacing that TeX would.
fn symbol(character: char) -> String {
    match character {
        _ if character.is_whitespace() || character.is_control() => "#h(0.33em);".into(),
        _ => format!("#symbol({});", quoted(&character.to_string())),
    }
}

fn atom(content: Content<'_>) -> String {
    match content {
        Content::Text(text) => format!("#math.upright({});", quoted(text)),
        Content::Number(digits) => format!("#{};", quoted(digits)),
        Content::Function(name) => format!("#math.op({});", quoted(name)),
        Content::Relation { content, .. } => {
            let mut buffer = [0; 8];
            let text = String::from_utf8_lossy(content.encode_utf8_to_buf(&mut buffer));
            let is_mark = |it: char| matches!(it, '\u{300}'..='\u{36f}' | '\u{20d0}'..='\u{20ff}' | '\u{fe00}');
            match text.ends_with(is_mark) {
                true => format!("#symbol({});", quoted(&text)),
                false => text.chars().map(symbol).collect(),
            }
        }
        Content::Delimiter {
            content,
            size: Some(size),
            ..
        } => {
            let height = match size {
                DelimiterSize::Big => 1.2,
                DelimiterSize::BIG => 1.8,
                DelimiterSize::Bigg => 2.4,
                DelimiterSize::BIGG => 3.0,
            };
            format!("#math.stretch(size: {height}em)[{}];", symbol(content))
        }
        // Typst would space a bar as a relation, and a slash as an operator.
        Content::Ordinary {
            content: sign @ ('|' | '‖' | '/'),
            ..
        }
        | Content::Delimiter {
            content: sign @ ('|' | '‖' | '/'),
            ..
        } => {
            format!("#math.class(\"normal\")[{}];", symbol(sign))
        }
        Content::Ordinary { content, .. }
        | Content::LargeOp { content, .. }
        | Content::BinaryOp { content, .. }
        | Content::Delimiter { content, .. }
        | Content::Punctuation(content) => symbol(content),
    }
}

fn space(width: Dimension) -> String {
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
    let ems = (width.value * points_in_unit / 10.0).clamp(-40.0, 40.0);
    format!("#h({ems:.3}em);")
}

fn styled(change: StateChange, rest: String) -> String {
    let functions: &[&str] = match change {
        StateChange::Font(Some(font)) => match font {
            Font::UpRight => &["upright"],
            Font::Italic => &["italic"],
            Font::Bold => &["upright", "bold"],
            Font::BoldItalic | Font::BoldSymbol => &["bold"],
            Font::Script | Font::BoldScript => &["cal"],
            Font::Fraktur | Font::BoldFraktur => &["frak"],
            Font::Monospace => &["mono"],
            Font::DoubleStruck | Font::DoubleStruckItalic => &["bb"],
            _ => &["upright", "sans"],
        },
        StateChange::Style(Style::Display) => &["display"],
        StateChange::Style(Style::Text) => &["inline"],
        StateChange::Style(Style::Script) => &["script"],
        StateChange::Style(Style::ScriptScript) => &["sscript"],
        StateChange::Font(None) | StateChange::Color(_) => &[],
    };
    let wrap = |inner, function| format!("#math.{function}[{inner}];");
    functions.iter().fold(rest, wrap)
}
