//! Fills the `{{placeholders}}` of a Markdown text.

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
        tex: String,
    },
}

/// The parts of a Markdown text in which a backslash escapes nothing.
#[derive(Clone, Copy)]
enum Verbatim {
    Math,
    Code,
}

impl Filling {
    fn spell(&self, within: Option<Verbatim>, before: &str) -> String {
        match (self, within) {
            (Self::Markdown(text), _) => text.clone(),
            (Self::Formula { plain, .. }, None) => escape(plain),
            (Self::Formula { plain, .. }, Some(Verbatim::Code)) => plain.clone(),
            // Without braces, an exponent would take one digit and `\le` would run into a name.
            (Self::Formula { tex, .. }, Some(Verbatim::Math))
                if before.ends_with(|c: char| c.is_alphabetic() || "^_".contains(c)) =>
            {
                format!("{{{tex}}}")
            }
            (Self::Formula { tex, .. }, Some(Verbatim::Math)) => tex.clone(),
        }
    }
}

/// Keeps the signs of a formula from being read as Markdown.
pub(super) fn escape(text: &str) -> String {
    text.chars()
        .flat_map(|c| ["\\`*_[]<>$&~".contains(c).then_some('\\'), Some(c)])
        .flatten()
        .collect()
}

/// Only a name between the braces makes a placeholder, so `\frac{{a+b}}{2}` and `{{1, 2}}` stay as
/// they are.
pub(super) fn fill(text: &str, values: &BTreeMap<String, Filling>) -> Result<String, Diagnostic> {
    let verbatim = verbatim_parts(text);
    let (mut filled, mut rest) = (String::new(), text);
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
        let within = verbatim.iter().find(|(range, _)| range.contains(&offset));
        let value = filling.spell(within.map(|(_, kind)| *kind), &filled);
        if name == "samples" && value.is_empty() {
            drop_empty_heading(&mut filled, after);
        }
        (filled, rest) = (filled + &value, after);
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

fn verbatim_parts(text: &str) -> Vec<(Range<usize>, Verbatim)> {
    let events = Parser::new_ext(text, Options::ENABLE_TABLES | Options::ENABLE_MATH);
    let verbatim = |(event, range)| match event {
        Event::InlineMath(_) | Event::DisplayMath(_) => Some((range, Verbatim::Math)),
        Event::Code(_) | Event::Start(Tag::CodeBlock(_)) => Some((range, Verbatim::Code)),
        _ => None,
    };
    events.into_offset_iter().filter_map(verbatim).collect()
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
    use super::{Filling, fill};

    #[test]
    fn a_bound_is_spelled_to_suit_its_surroundings() {
        let bound = Filling::Formula {
            plain: "2*10^5".into(),
            tex: r"2 \cdot 10^{5}".into(),
        };
        let values = [("N.max".into(), bound)].into();
        for (text, wanted) in [
            ("up to {{N.max}}", r"up to 2\*10^5"),
            ("`{{N.max}}`", "`2*10^5`"),
            (r"$N \le {{N.max}}$", r"$N \le 2 \cdot 10^{5}$"),
            (r"$$2^{{N.max}}$$", r"$$2^{2 \cdot 10^{5}}$$"),
            (r"$\frac{{{N.max}}}{2}$", r"$\frac{2 \cdot 10^{5}}{2}$"),
            (r"$\frac{{a+b}}{{{c}}}$", r"$\frac{{a+b}}{{{c}}}$"),
            ("$5, or {{N.max}}", r"$5, or 2\*10^5"),
        ] {
            assert_eq!(fill(text, &values).unwrap(), wanted);
        }
    }
}
