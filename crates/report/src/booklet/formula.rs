//! A formula as Typst source.

use super::quoted;
use anyhow::Result;
use casewright_problem::statement::formula::{
    Change, Class, Font, Formula, Node, ScriptPosition, Style,
};

pub(super) fn source(formula: &Formula) -> Result<String> {
    let body = node(formula.tree()?);
    Ok(if formula.is_display {
        format!("#displayed[{body}];")
    } else {
        format!("#math.equation[{body}];")
    })
}

fn node(part: &Node) -> String {
    match part {
        Node::Row(nodes) => nodes.iter().map(node).collect(),
        // Typst would space these by their shape, where TeX takes them as they are written.
        Node::Symbol(Class::Ordinary, sign) if !sign.starts_with(char::is_alphanumeric) => {
            changed(Change::Class(Class::Ordinary), symbol(sign))
        }
        Node::Symbol(Class::Opening, sign) if sign == "|" => {
            changed(Change::Class(Class::Opening), symbol(sign))
        }
        Node::Symbol(Class::Closing, sign) if sign == "|" => {
            changed(Change::Class(Class::Closing), symbol(sign))
        }
        Node::Symbol(_, sign) => symbol(sign),
        Node::Number(digits) => format!("#{};", quoted(digits)),
        Node::Text(words) => format!("#math.upright({});", quoted(words)),
        Node::Function(name) => format!("#math.op({});", quoted(name)),
        Node::Tall(sign, height) => {
            format!(
                "#math.stretch(size: {height}em)[{}];",
                symbol(&sign.to_string())
            )
        }
        Node::Space(width) => format!("#h({width:.3}em);"),
        Node::Fenced(left, inner, right) => {
            let [left, right] = [left, right].map(|it| symbol(&String::from_iter(*it)));
            format!("#math.lr[{left}{}{right}];", node(inner))
        }
        Node::Matrix { columns, rows } => {
            let side = columns.first().map_or("center", |first| first.name());
            let row = |row: &Vec<Node>| format!("([{}],),", joined(row, "],["));
            let rows: String = rows.iter().map(row).collect();
            format!("#math.mat(delim: none, align: {side}, column-gap: 0.9em, {rows});")
        }
        Node::Aligned(rows) => {
            let lines = rows.iter().map(|row| joined(row, "#($&$).body;"));
            Vec::from_iter(lines).join("#linebreak();")
        }
        Node::Fraction {
            above,
            below,
            has_bar,
        } => {
            let opener = if *has_bar {
                "frac("
            } else {
                "vec(delim: none, "
            };
            format!("#math.{opener}[{}], [{}]);", node(above), node(below))
        }
        Node::Root { inner, index } => match index {
            Some(index) => format!("#math.root([{}], [{}]);", node(index), node(inner)),
            None => format!("#math.sqrt[{}];", node(inner)),
        },
        Node::Scripts {
            base,
            below,
            above,
            position,
        } => {
            let function = match position {
                ScriptPosition::Right => "",
                ScriptPosition::AboveBelow => "math.limits",
                ScriptPosition::Movable => "math.limits(inline: false)",
            };
            let script = |it: &Option<Box<Node>>| match it {
                Some(script) => format!("[{}]", node(script)),
                None => "none".into(),
            };
            format!(
                "#math.attach({function}[{}], b: {}, t: {});",
                node(base),
                script(below),
                script(above)
            )
        }
        Node::Changed(change, inner) => changed(*change, node(inner)),
    }
}

fn joined(cells: &[Node], separator: &str) -> String {
    Vec::from_iter(cells.iter().map(node)).join(separator)
}

/// Typst gives a symbol the slant and the spacing that TeX would.
fn symbol(sign: &str) -> String {
    let is_mark =
        |it: char| matches!(it, '\u{300}'..='\u{36f}' | '\u{20d0}'..='\u{20ff}' | '\u{fe00}');
    let one = |sign: &str| format!("#symbol({});", quoted(sign));
    if sign.ends_with(is_mark) {
        return one(sign);
    }
    let visible = sign.chars().filter(|it| !it.is_control());
    visible.map(|it| one(&it.to_string())).collect()
}

fn changed(change: Change, inner: String) -> String {
    let function = match change {
        Change::Font(Font::UpRight) => "math.upright",
        Change::Font(Font::Italic) => "math.italic",
        Change::Font(Font::Bold) => return format!("#math.upright(math.bold[{inner}]);"),
        Change::Font(Font::BoldItalic | Font::BoldSymbol) => "math.bold",
        Change::Font(Font::Script | Font::BoldScript) => "math.cal",
        Change::Font(Font::Fraktur | Font::BoldFraktur) => "math.frak",
        Change::Font(Font::Monospace) => "math.mono",
        Change::Font(Font::DoubleStruck | Font::DoubleStruckItalic) => "math.bb",
        Change::Font(_) => return format!("#math.upright(math.sans[{inner}]);"),
        Change::Size(Style::Display) => "math.display",
        Change::Size(Style::Text) => "math.inline",
        Change::Size(Style::Script) => "math.script",
        Change::Size(Style::ScriptScript) => "math.sscript",
        Change::Color(red, green, blue) => &format!("text(fill: rgb({red}, {green}, {blue}))"),
        Change::Class(Class::Operator) => "math.op",
        Change::Class(Class::Binary) => "math.class(\"binary\")",
        Change::Class(Class::Relation) => "math.class(\"relation\")",
        Change::Class(Class::Opening) => "math.class(\"opening\")",
        Change::Class(Class::Closing) => "math.class(\"closing\")",
        Change::Class(Class::Ordinary | Class::Punctuation) => "math.class(\"normal\")",
        Change::Accent(_, mark) => return format!("#math.accent([{inner}], \"{mark}\");"),
        Change::Overline => "math.overline",
        Change::Underline => "math.underline",
        Change::Overbrace => "math.overbrace",
        Change::Underbrace => "math.underbrace",
        Change::Struck => "math.cancel",
        Change::Framed => "framed",
        Change::Hidden => "hide",
    };
    format!("#{function}[{inner}];")
}
