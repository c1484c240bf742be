//! A formula as MathML Core, which browsers set with no script and no style sheet.

use super::{Alignment, Change, Class, Font, Formula, Node, ScriptPosition, Style};
use crate::statement::html::escaped;
use anyhow::Result;

const THIN: f32 = 0.17;
const MEDIUM: f32 = 0.22;
const THICK: f32 = 0.28;

/// What a part of a formula inherits.
#[derive(Clone, Copy)]
struct Setting {
    font: Option<Font>,
    is_display: bool,
    /// TeX leaves out most spaces in scripts.
    is_script: bool,
}

impl Formula {
    pub(in crate::statement) fn mathml(&self) -> Result<String> {
        let setting = Setting {
            font: None,
            is_display: self.is_display,
            is_script: false,
        };
        let markup = setting.node(self.tree()?);
        if self.is_display {
            return Ok(format!("<math display=\"block\">{markup}</math>"));
        }
        Ok(format!("<math>{markup}</math>"))
    }
}

impl Setting {
    /// Always one element.
    fn node(self, node: &Node) -> String {
        let script = Self {
            is_script: true,
            is_display: false,
            ..self
        };
        let both = |above, below| self.node(above) + &self.node(below);
        match node {
            Node::Row(nodes) => self.row(nodes, None),
            Node::Symbol(Class::Ordinary, sign) => self.letter(sign),
            Node::Symbol(_, sign) => operator(sign, "stretchy=\"false\" movablelimits=\"false\""),
            Node::Number(digits) => format!("<mn>{}</mn>", self.spelled(digits)),
            Node::Text(words) => {
                format!("<mtext>{}</mtext>", escaped(words).replace(' ', "\u{a0}"))
            }
            Node::Function(name) => format!("<mi mathvariant=\"normal\">{}</mi>", escaped(name)),
            Node::Tall(sign, height) => {
                let size = format!("minsize=\"{height}em\" maxsize=\"{height}em\"");
                operator(&sign.to_string(), &format!("{GROWS} {size}"))
            }
            Node::Space(width) => space(*width),
            Node::Fenced(left, inner, right) => {
                let [left, right] = [left, right].map(|sign| sign.map(growing).unwrap_or_default());
                format!("<mrow>{left}{}{right}</mrow>", self.node(inner))
            }
            Node::Matrix { columns, rows } => {
                table(rows, columns, "0.45em", |cell, _| self.node(cell))
            }
            Node::Aligned(rows) => self.aligned(rows),
            Node::Fraction(above, below) => format!("<mfrac>{}</mfrac>", both(above, below)),
            Node::Stack(above, below) => {
                format!("<mfrac linethickness=\"0\">{}</mfrac>", both(above, below))
            }
            Node::Root(inner, None) => format!("<msqrt>{}</msqrt>", self.node(inner)),
            Node::Root(inner, Some(index)) => {
                format!("<mroot>{}{}</mroot>", self.node(inner), script.node(index))
            }
            Node::Scripts(base, scripts, position) => {
                let is_stacked = *position == ScriptPosition::AboveBelow
                    || (*position == ScriptPosition::Movable && self.is_display);
                let (beside, stacked) = match scripts {
                    [Some(_), Some(_)] => ("msubsup", "munderover"),
                    [Some(_), None] => ("msub", "munder"),
                    [None, _] => ("msup", "mover"),
                };
                let tag = if is_stacked { stacked } else { beside };
                let scripts: String = scripts.iter().flatten().map(|it| script.node(it)).collect();
                format!("<{tag}>{}{scripts}</{tag}>", self.node(base))
            }
            Node::Changed(change, inner) => self.changed(*change, inner),
        }
    }

    /// The spaces are written out, since a browser would take the minus of `a = -b` for a subtraction.
    fn row(self, nodes: &[Node], mut previous: Option<Class>) -> String {
        let mut markup = String::from("<mrow>");
        for (index, node) in nodes.iter().enumerate() {
            if !matches!(node, Node::Space(_)) {
                let follows_operand = matches!(previous, Some(Class::Ordinary | Class::Closing));
                let is_between = follows_operand && index + 1 < nodes.len();
                let class = match node.class() {
                    Class::Binary if !is_between => Class::Ordinary,
                    class => class,
                };
                let gap = previous.and_then(|previous| self.gap(previous, class));
                markup.extend(gap.map(space));
                previous = Some(class);
            }
            markup += &self.node(node);
        }
        markup + "</mrow>"
    }

    /// TeX's space between two neighbours, in ems.
    fn gap(self, left: Class, right: Class) -> Option<f32> {
        use Class::{Binary, Closing, Opening, Operator, Ordinary, Punctuation, Relation};
        match (left, right) {
            (Ordinary | Closing | Operator, Operator) | (Operator, Ordinary) => Some(THIN),
            _ if self.is_script => None,
            (Punctuation, _) => Some(THIN),
            (Opening, _) | (_, Closing | Punctuation) | (Relation, Relation) => None,
            (Relation, _) | (_, Relation) => Some(THICK),
            (Binary, _) | (_, Binary) => Some(MEDIUM),
            _ => None,
        }
    }

    fn aligned(self, rows: &[Vec<Node>]) -> String {
        let columns: &[_] = if rows.iter().any(|row| row.len() > 1) {
            &[Alignment::Right, Alignment::Left]
        } else {
            &[Alignment::Center]
        };
        table(rows, columns, "0", |cell, column| match cell {
            // The right side of an equation is spaced as if it followed the left.
            Node::Row(nodes) if column % 2 == 1 => self.row(nodes, Some(Class::Ordinary)),
            _ if column > 0 => space(2.0) + &self.node(cell),
            _ => self.node(cell),
        })
    }

    fn changed(mut self, change: Change, inner: &Node) -> String {
        match change {
            Change::Font(font) => self.font = Some(font),
            Change::Size(size) => self.is_display = size == Style::Display,
            _ => {}
        }
        let inner = self.node(inner);
        let styled = |style: &str| format!("<mrow style=\"{style}\">{inner}</mrow>");
        match change {
            Change::Font(Font::Bold | Font::BoldItalic | Font::BoldSymbol) => {
                styled("font-weight:bold")
            }
            Change::Font(Font::Monospace) => styled("font-family:monospace"),
            Change::Font(Font::SansSerif) => styled("font-family:sans-serif"),
            Change::Font(Font::Italic) => styled("font-style:italic"),
            Change::Font(_) | Change::Class(_) => inner,
            Change::Size(size) => {
                let level = match size {
                    Style::Display | Style::Text => 0,
                    Style::Script => 1,
                    Style::ScriptScript => 2,
                };
                let display = self.is_display;
                format!("<mrow displaystyle=\"{display}\" scriptlevel=\"{level}\">{inner}</mrow>")
            }
            Change::Color(red, green, blue) => styled(&format!("color:rgb({red},{green},{blue})")),
            Change::Accent(sign, _) => {
                format!("<mover accent=\"true\">{inner}{}</mover>", growing(sign))
            }
            // A border is as long as its content in any font, which a stretched sign is not.
            Change::Overline => styled("border-top:0.06em solid;padding-top:0.12em"),
            Change::Underline => styled("border-bottom:0.06em solid;padding-bottom:0.12em"),
            Change::Overbrace => format!("<mover>{inner}{}</mover>", growing('⏞')),
            Change::Underbrace => format!("<munder>{inner}{}</munder>", growing('⏟')),
            Change::Struck => styled(
                "background:linear-gradient(to top left,#0000 46%,currentColor 46% 54%,#0000 54%)",
            ),
            Change::Framed => styled("border:0.06em solid;padding:0.2em"),
            Change::Hidden => format!("<mphantom>{inner}</mphantom>"),
        }
    }

    fn letter(self, sign: &str) -> String {
        let is_greek_capital = sign.starts_with(|it| ('Α'..='Ω').contains(&it));
        let is_slanted = matches!(self.font, None | Some(Font::BoldItalic | Font::BoldSymbol));
        let sign = self.spelled(sign);
        if is_slanted && !is_greek_capital {
            return format!("<mi>{sign}</mi>");
        }
        format!("<mi mathvariant=\"normal\">{sign}</mi>")
    }

    /// Three alphabets exist only as characters of their own. A few of their letters lie apart from the rest.
    fn spelled(self, text: &str) -> String {
        let (capital_a, letters_apart, their_forms) = match self.font {
            Some(Font::Script | Font::BoldScript) => (0x1d49c, "BEFHILMRego", "ℬℰℱℋℐℒℳℛℯℊℴ"),
            Some(Font::Fraktur | Font::BoldFraktur) => (0x1d504, "CHIRZ", "ℭℌℑℜℨ"),
            Some(Font::DoubleStruck | Font::DoubleStruckItalic) => {
                (0x1d538, "CHNPQRZ1", "ℂℍℕℙℚℝℤ𝟙")
            }
            _ => return escaped(text),
        };
        let form = |letter: char| match (letters_apart.find(letter), letter) {
            (Some(index), _) => their_forms.chars().nth(index),
            (None, 'A'..='Z') => char::from_u32(capital_a + letter as u32 - 'A' as u32),
            (None, 'a'..='z') => char::from_u32(capital_a + 26 + letter as u32 - 'a' as u32),
            _ => Some(letter),
        };
        escaped(&text.chars().filter_map(form).collect::<String>())
    }
}

const GROWS: &str = "stretchy=\"true\" symmetric=\"true\"";

fn operator(sign: &str, attributes: &str) -> String {
    let sign = escaped(sign);
    format!("<mo lspace=\"0\" rspace=\"0\" {attributes}>{sign}</mo>")
}

fn growing(sign: char) -> String {
    operator(&sign.to_string(), GROWS)
}

fn space(width: f32) -> String {
    if width < 0.0 {
        return format!("<mspace style=\"margin-left:{width:.2}em\"></mspace>");
    }
    format!("<mspace width=\"{width:.2}em\"></mspace>")
}

fn table(
    rows: &[Vec<Node>],
    columns: &[Alignment],
    padding: &str,
    cell: impl Fn(&Node, usize) -> String,
) -> String {
    let mut markup = String::from("<mtable>");
    for row in rows {
        markup += "<mtr>";
        for (index, (node, alignment)) in row.iter().zip(columns.iter().cycle()).enumerate() {
            // Chromium ignores the attribute, and moves the content of a cell only for its own keyword.
            let side = alignment.as_ref();
            let style = format!("text-align:-webkit-{side};padding:0.2em {padding}");
            let content = cell(node, index);
            markup += &format!("<mtd columnalign=\"{side}\" style=\"{style}\">{content}</mtd>");
        }
        markup += "</mtr>";
    }
    markup + "</mtable>"
}
