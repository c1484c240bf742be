//! Expands the macros that a statement defines, which usually hold its limits.

use super::scan::{argument, option};

const DEFINERS: [&str; 3] = ["\\newcommand", "\\renewcommand", "\\def"];
/// Past either of these, definitions stay where they are and are reported.
const MAX_MACROS: usize = 200;
const MAX_LENGTH: usize = 4 << 20;

struct Definition<'t> {
    /// With its backslash.
    name: &'t str,
    parameters: usize,
    body: &'t str,
}

/// Each definition is applied once to the text after it, so one that names itself does not loop.
pub(super) fn expand(tex: &str) -> String {
    let (mut done, mut pending) = (String::new(), tex.to_owned());
    for _ in 0..MAX_MACROS {
        let Some((start, definition, rest)) = first_definition(&pending) else {
            break;
        };
        let Some(expanded) = definition.apply(rest) else {
            break;
        };
        done += &pending[..start];
        pending = expanded;
    }
    done + &pending
}

/// The command at the front of `text`, which starts with a backslash.
fn command(text: &str) -> &str {
    let letters = text[1..].find(|letter: char| !letter.is_ascii_alphabetic());
    &text[..letters.map_or(text.len(), |letters| letters + 1)]
}

/// Where it starts, the definition, and the text after it.
fn first_definition(tex: &str) -> Option<(usize, Definition<'_>, &str)> {
    let mut offset = 0;
    for line in tex.split_inclusive('\n') {
        let before_comment = line.split('%').next().unwrap_or_default();
        for (column, _) in before_comment.match_indices('\\') {
            let mut rest = &tex[offset + column..];
            if let Some(definition) = Definition::take(&mut rest) {
                return Some((offset + column, definition, rest));
            }
        }
        offset += line.len();
    }
    None
}

impl<'t> Definition<'t> {
    /// `None` for anything else, and for a macro with an optional or delimited parameter.
    fn take(rest: &mut &'t str) -> Option<Self> {
        let definer = Some(command(rest)).filter(|word| DEFINERS.contains(word))?;
        *rest = rest[definer.len()..].trim_start_matches(['*', '{', ' ']);
        let name = rest.starts_with('\\').then(|| command(rest))?;
        *rest = rest[name.len()..].trim_start_matches(['}', ' ']);
        let parameters = option(rest).map_or(Some(0), |count| count.parse().ok())?;
        let is_plain = name.len() > 1 && parameters <= 9 && rest.starts_with('{');
        is_plain.then(|| Self {
            name,
            parameters,
            body: argument(rest),
        })
    }

    /// `None` if the result would be too long.
    fn apply(&self, mut rest: &str) -> Option<String> {
        let mut expanded = String::new();
        while let Some(start) = rest.find(self.name) {
            expanded += &rest[..start];
            rest = &rest[start..];
            let before = expanded.trim_end_matches(['*', '{', ' ']);
            if command(rest) != self.name {
                expanded.push('\\');
                rest = &rest[1..];
            } else if DEFINERS.iter().any(|definer| before.ends_with(definer)) {
                break;
            } else {
                rest = &rest[self.name.len()..];
                expanded += &self.call(&mut rest)?;
            }
            if expanded.len() > MAX_LENGTH {
                return None;
            }
        }
        Some(expanded + rest)
    }

    /// The body, with the arguments that are taken from `rest`.
    fn call(&self, rest: &mut &str) -> Option<String> {
        if self.parameters == 0 {
            *rest = rest.strip_prefix("{}").unwrap_or(rest);
        }
        let mut text = self.body.to_owned();
        for number in 1..=self.parameters {
            let (parameter, value) = (format!("#{number}"), argument(rest));
            if text.matches(&parameter).count() * value.len() > MAX_LENGTH {
                return None;
            }
            text = text.replace(&parameter, value);
        }
        Some(text)
    }
}

#[cfg(test)]
mod tests {
    use super::expand;

    #[test]
    fn a_macro_holds_until_it_is_defined_again() {
        let tex = r"\newcommand{\n}{10^5}\def\m{2\n}$\n, \m{}, \ne$\renewcommand\n{7}\n";
        assert_eq!(expand(tex), r"$10^5, 210^5, \ne$7");
        assert_eq!(expand(r"\newcommand{\p}[2]{(#2, #1)}\p{a}{b}"), "(b, a)");
        assert_eq!(expand("%\\def\\a{1}\n\\a"), "%\\def\\a{1}\n\\a");
    }

    #[test]
    fn expansion_ends() {
        assert_eq!(expand(r"\def\a{x\a}\a"), r"x\a");
        let name = |level: usize| format!("\\{}", "a".repeat(level));
        let double = |level| format!("\\def{}{{{1}{1}}}", name(level + 1), name(level));
        let doubling: String = (1..60).map(double).collect();
        assert!(expand(&format!("\\def\\a{{xx}}{doubling}")).len() < 20 << 20);
    }
}
