//! Turns the TeX of a statement into Markdown. Formulas stay as they are.
//!
//! Statements use little of TeX. A command that is not known here is dropped, its arguments are
//! kept as text, and its name is reported.

mod commands;
mod environments;
mod macros;
mod scan;

use scan::{balanced, until};
use std::collections::BTreeSet;

/// Groups that nest deeper are copied as they are, so that no input exhausts the stack.
const MAX_DEPTH: usize = 50;

#[derive(Default)]
pub(super) struct Converted {
    pub(super) title: Option<String>,
    pub(super) markdown: String,
    /// The commands and environments whose effect is lost.
    pub(super) unknown: BTreeSet<String>,
}

/// `find_picture` gives the file for a name that may lack its ending.
pub(super) fn to_markdown(tex: &str, find_picture: &dyn Fn(&str) -> Option<String>) -> Converted {
    let mut converter = Converter {
        find_picture,
        result: Converted::default(),
        depth: 0,
        marker: "- ",
    };
    let tex = macros::expand(tex);
    let body = tex
        .split_once("\\begin{document}")
        .map_or(&*tex, |(_, body)| body);
    let loose = converter.text(body);
    let mut markdown = String::new();
    for line in loose.trim().lines().map(str::trim_end) {
        if !line.is_empty() || !markdown.ends_with("\n\n") {
            markdown.extend([line, "\n"]);
        }
    }
    Converted {
        markdown: markdown.replace("\\\n\n", "\n\n"),
        ..converter.result
    }
}

struct Converter<'a> {
    find_picture: &'a dyn Fn(&str) -> Option<String>,
    result: Converted,
    depth: usize,
    /// What starts an item of the list that is open.
    marker: &'static str,
}

fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Markdown without its escapes, for a title or code.
fn unescaped(markdown: &str) -> String {
    let parts: Vec<_> = markdown
        .split("\\\\")
        .map(|part| part.replace('\\', ""))
        .collect();
    one_line(&parts.join("\\"))
}

fn code(text: &str) -> String {
    if text.contains('`') {
        format!("`` {text} ``")
    } else {
        format!("`{text}`")
    }
}

impl Converter<'_> {
    fn text(&mut self, mut rest: &str) -> String {
        if self.depth == MAX_DEPTH {
            return rest.into();
        }
        self.depth += 1;
        let mut markdown = String::new();
        while let Some(letter) = rest.chars().next() {
            let piece = self.piece(letter, &mut rest);
            // Indentation means nothing in TeX, and code in Markdown.
            let is_indent = piece == " " && (markdown.ends_with(['\n', ' ']));
            markdown += if is_indent { "" } else { &piece };
        }
        self.depth -= 1;
        markdown
    }

    /// Converts what starts with `letter`, and takes it from `rest`.
    fn piece(&mut self, letter: char, rest: &mut &str) -> String {
        for (written, sign) in [
            ("---", "—"),
            ("--", "–"),
            ("``", "“"),
            ("''", "”"),
            ("<<", "«"),
            (">>", "»"),
        ] {
            if let Some(after) = rest.strip_prefix(written) {
                *rest = after;
                return sign.into();
            }
        }
        *rest = &rest[letter.len_utf8()..];
        match letter {
            '%' => {
                *rest = rest.split_once('\n').map_or("", |(_, next)| next);
                String::new()
            }
            '$' if rest.starts_with('$') => {
                *rest = &rest[1..];
                format!("$${}$$", one_line(until(rest, "$$")))
            }
            '$' => format!("${}$", one_line(until(rest, "$"))),
            '{' => self.group(balanced(rest, "{", "}")),
            '\\' => self.command(rest),
            '}' => String::new(),
            '~' | '\t' => " ".into(),
            '`' => "‘".into(),
            '*' | '_' | '<' | '[' | '#' | '|' => format!("\\{letter}"),
            _ => letter.into(),
        }
    }

    /// Braces that may start with a switch of font.
    fn group(&mut self, inside: &str) -> String {
        for (switch, command) in [
            ("\\em ", "emph"),
            ("\\it ", "emph"),
            ("\\bf ", "textbf"),
            ("\\tt ", "texttt"),
        ] {
            if let Some(text) = inside.trim_start().strip_prefix(switch) {
                return self.styled(command, text);
            }
        }
        self.text(inside)
    }

    fn styled(&mut self, command: &str, tex: &str) -> String {
        let text = one_line(&self.text(tex));
        match command {
            _ if text.is_empty() => text,
            "textbf" | "bf" | "paragraph" => format!("**{text}**"),
            "texttt" | "tt" | "t" if tex.contains('$') => text,
            "texttt" | "tt" | "t" => code(&unescaped(&text).replace('–', "--")),
            _ => format!("*{text}*"),
        }
    }
}
