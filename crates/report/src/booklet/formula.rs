//! A formula as Typst source.

use super::quoted;
use anyhow::Result;
use casewright_problem::statement::formula::{
    Change, Class, Font, Formula, Node, ScriptPosition, Style,
};
use itertools::Itertools;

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
        Node::Symbol(class @ (Class::Opening | Class::Closing), sign) if sign == "|" => {
            changed(Change::Class(*class), symbol(sign))
        }
        Node::Symbol(_, sign) => symbol(sign),
        Node::Number(digits) => format!("#{};", quoted(digits)),
        Node::Text(words) => format!("#math.upright({});", quoted(words)),
        Node::Function(name) => format!("#math.op({});", quoted(name)),
        Node::Tall(sign, height) => {
            let sign = symbol(&sign.to_string());
            format!("#math.stretch(size: {height}em)[{sign}];")
        }
        Node::Space(width) => format!("#h({width:.3}em);"),
        Node::Fenced(left, inner, right) => {
            let [left, right] = [left, right].map(|it| symbol(&String::from_iter(*it)));
            format!("#math.lr[{left}{}{right}];", node(inner))
        }
        Node::Matrix { columns, rows } => {
            let side = columns.first().map_or("center", |first| first.as_ref());
            let row = |row: &Vec<Node>| format!("([{}],),", row.iter().map(node).join("],["));
            let rows: String = rows.iter().map(row).collect();
            format!("#math.mat(delim: none, align: {side}, column-gap: 0.9em, {rows});")
        }
        Node::Aligned(rows) => {
            let line = |row: &Vec<Node>| row.iter().map(node).join("#($&$).body;");
            rows.iter().map(line).join("#linebreak();")
        }
        Node::Fraction(above, below) => {
            format!("#math.frac([{}], [{}]);", node(above), node(below))
        }
        Node::Stack(above, below) => format!(
            "#math.vec(delim: none, [{}], [{}]);",
            node(above),
            node(below)
        ),
        Node::Root(inner, None) => format!("#math.sqrt[{}];", node(inner)),
        Node::Root(inner, Some(index)) => {
            format!("#math.root([{}], [{}]);", node(index), node(inner))
        }
        Node::Scripts(base, scripts, position) => {
            let function = match position {
                ScriptPosition::Right => "",
                ScriptPosition::AboveBelow => "math.limits",
                ScriptPosition::Movable => "math.limits(inline: false)",
            };
            let [below, above] = scripts.each_ref().map(|script| match script {
                Some(script) => format!("[{}]", node(script)),
                None => "none".into(),
            });
            let base = node(base);
            format!("#math.attach({function}[{base}], b: {below}, t: {above});")
        }
        Node::Changed(change, inner) => changed(*change, node(inner)),
    }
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
