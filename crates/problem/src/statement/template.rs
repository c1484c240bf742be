//! Fills the `{{placeholders}}` of a Markdown text.

use casewright_validators::prose::{Binding, Math};
use casewright_validators::{Diagnostic, did_you_mean};
use pulldown_cmark::{Event, Options, Parser, Tag};
use std::collections::BTreeMap;
use std::ops::Range;

/// What a placeholder stands for.
pub(super) enum Filling {
    Markdown(String),
    /// Spelled to suit its surroundings.
    Formula {
        plain: String,
        math: Math,
    },
}

/// The parts of a Markdown text that have rules of their own.
#[derive(Clone, Copy, PartialEq)]
enum Region {
    Math,
    Code,
    Table,
}

impl Filling {
    /// `None` for text with formulas of its own, within a formula.
    fn spell(&self, within: &[Region], before: &str, after: &str) -> Option<String> {
        let in_math = within.contains(&Region::Math);
        let text = match self {
            Self::Markdown(text) if in_math && text.contains('$') => return None,
            Self::Markdown(text) => text.clone(),
            Self::Formula { plain, .. } if within.contains(&Region::Code) => plain.clone(),
            Self::Formula { math, .. } if in_math => within_math(math, before, after),
            Self::Formula { math, .. } if math.text.bytes().all(|it| it.is_ascii_digit()) => {
                math.text.clone()
            }
            Self::Formula { math, .. } => format!("${}$", math.text),
        };
        // A bar would end a table's cell, even within a formula.
        Some(if within.contains(&Region::Table) {
            text.replace('|', r"\|")
        } else {
            text
        })
    }
}

/// `10^9 + 7` has to stay one number beside the signs that the author puts around it.
fn within_math(math: &Math, before: &str, after: &str) -> String {
    let follows = |signs: &[&str]| signs.iter().any(|it| before.trim_end().ends_with(it));
    let precedes = |signs: &[&str]| signs.iter().any(|it| after.trim_start().starts_with(it));
    let tex = math.within(if precedes(&["^", "!"]) {
        Binding::Operand
    } else if follows(&["/", r"\bmod"]) {
        Binding::Power
    } else if follows(&["-", r"\cdot", r"\times"])
        || precedes(&["/", r"\cdot", r"\times", r"\bmod"])
    {
        Binding::Product
    } else {
        Binding::Sum
    });
    // Without braces, an exponent would take one digit and `\le` would run into a name.
    if before.ends_with(|c: char| c.is_alphabetic() || "^_".contains(c)) {
        format!("{{{tex}}}")
    } else {
        tex
    }
}

/// Only a name between the braces makes a placeholder, so `\frac{{a+b}}{2}` and `{{1, 2}}` stay as
/// they are.
pub(super) fn fill(text: &str, values: &BTreeMap<String, Filling>) -> Result<String, Diagnostic> {
    let regions = regions(text);
    let mut filled = String::new();
    let mut rest = text;
    while let Some(start) = rest.find("{{") {
        filled += &rest[..start];
        let offset = text.len() - rest.len() + start;
        // In `\sqrt{{{x}}}` all the braces may be TeX's own.
        let is_meant = |(name, _): &(&str, _)| values.contains_key(*name) || !filled.ends_with('{');
        let Some((name, after)) = placeholder(&rest[start..]).filter(is_meant) else {
            filled.push('{');
            rest = &rest[start + 1..];
            continue;
        };
        let filling = values.get(name).ok_or_else(|| {
            let advice = did_you_mean(name, values.keys().map(String::as_str));
            let message = format!("there is no placeholder `{name}`{advice}");
            Diagnostic::at(text, offset, message)
        })?;
        let around = regions.iter().filter(|(range, _)| range.contains(&offset));
        let within: Vec<_> = around.map(|(_, region)| *region).collect();
        let value = filling.spell(&within, &filled, after).ok_or_else(|| {
            let message =
                format!("`{name}` brings its own formulas, so it goes outside the `$` signs");
            Diagnostic::at(text, offset, message)
        })?;
        if name == "samples" && value.is_empty() {
            drop_empty_heading(&mut filled, after);
        }
        filled += &value;
        rest = after;
    }
    Ok(filled + rest)
}

/// The name in the placeholder that `text` begins with, and the text after it.
fn placeholder(text: &str) -> Option<(&str, &str)> {
    let (name, after) = text.strip_prefix("{{")?.split_once("}}")?;
    let name = name.trim();
    let is_name = name.starts_with(char::is_alphabetic)
        && (name.chars()).all(|c| c.is_alphanumeric() || "._-".contains(c));
    is_name.then_some((name, after))
}

fn regions(text: &str) -> Vec<(Range<usize>, Region)> {
    let events = Parser::new_ext(text, Options::ENABLE_TABLES | Options::ENABLE_MATH);
    let region = |(event, range)| match event {
        Event::InlineMath(_) | Event::DisplayMath(_) => Some((range, Region::Math)),
        Event::Code(_) | Event::Start(Tag::CodeBlock(_)) => Some((range, Region::Code)),
        Event::Start(Tag::Table(_)) => Some((range, Region::Table)),
        _ => None,
    };
    events.into_offset_iter().filter_map(region).collect()
}

/// Removes the heading that `filled` ends with, unless the text `after` has more to say under it.
fn drop_empty_heading(filled: &mut String, after: &str) {
    let last_line = filled.trim_end().rfind('\n').map_or(0, |end| end + 1);
    let goes_on = after.trim_start().starts_with(|c| c != '#');
    if filled[last_line..].starts_with('#') && !goes_on {
        filled.truncate(last_line);
    }
}

#[cfg(test)]
mod tests {
    use super::super::limits::of_format;
    use casewright_validators::InputFormat;
    use casewright_validators::prose::Language;

    fn fill(text: &str) -> Result<String, String> {
        let source = r#"const MOD = 10^9 + 7 line N in 1..2*10^5, s of "a" length 1..9"#;
        let values = of_format(&InputFormat::parse(source).unwrap(), Language::English);
        super::fill(text, &values).map_err(|mistake| mistake.message)
    }

    #[test]
    fn a_value_is_spelled_to_suit_its_surroundings() {
        for (text, wanted) in [
            ("{{N.min}} to {{N.max}}", r"1 to $2 \cdot 10^5$"),
            ("`{{N.max}}` `{{MOD}}`", "`2*10^5` `1000000007`"),
            (r"$N \le {{N.max}}$", r"$N \le 2 \cdot 10^5$"),
            (r"$$2^{{N.max}}$$", r"$$2^{2 \cdot 10^5}$$"),
            (r"$\frac{{{N.max}}}{2}$", r"$\frac{2 \cdot 10^5}{2}$"),
            (r"$\frac{{a+b}}{{{c}}}$", r"$\frac{{a+b}}{{{c}}}$"),
            (
                r"$x \bmod {{MOD}} < {{MOD}}$",
                r"$x \bmod (10^9 + 7) < 10^9 + 7$",
            ),
            (
                "$-{{N.max}} < {{N.max}}^2$",
                r"$-2 \cdot 10^5 < (2 \cdot 10^5)^2$",
            ),
            ("N ({{limits.N}})", r"N ($1 \le N \le 2 \cdot 10^5$)"),
            (
                "| a |\n|---|\n| {{limits.s}} |",
                "| a |\n|---|\n| $1 \\le \\|s\\| \\le 9$; $s$ consists of `a` |",
            ),
        ] {
            assert_eq!(fill(text).unwrap(), wanted);
        }
    }

    #[test]
    fn formulas_do_not_nest() {
        assert!(
            fill("$x, {{limits.N}}$")
                .unwrap_err()
                .contains("goes outside")
        );
    }
}
