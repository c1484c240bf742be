//! What each command becomes.

use super::scan::{argument, option, until};
use super::{Converter, code, one_line, unescaped};

/// Commands that only space or size text, each with the number of its arguments.
#[rustfmt::skip]
const LAYOUT: [(&str, usize); 26] = [
    ("bigskip", 0), ("centering", 0), ("clearpage", 0), ("cline", 1), ("documentclass", 1),
    ("footnotesize", 0), ("hfill", 0), ("hline", 0), ("hspace", 1), ("label", 1), ("large", 0),
    ("Large", 0), ("maketitle", 0), ("medskip", 0), ("newpage", 0), ("nextsample", 0),
    ("noindent", 0), ("normalsize", 0), ("pagebreak", 0), ("remainingsamples", 0),
    ("setcounter", 2), ("setlength", 2), ("small", 0), ("smallskip", 0), ("usepackage", 1),
    ("vspace", 1),
];

#[rustfmt::skip]
const SYMBOLS: [(&str, &str); 15] = [
    ("dots", "…"), ("ldots", "…"), ("par", "\n\n"), ("newline", "\\\n"), ("quad", " "),
    ("enspace", " "), ("textbackslash", "\\\\"), ("textasciitilde", "~"), ("textasciicircum", "^"),
    ("textless", "\\<"), ("textgreater", ">"), ("textbar", "\\|"), ("textquotedbl", "\""),
    ("textquotesingle", "'"), ("textasciigrave", "\\`"),
];

/// The mark that each accent puts on the next letter.
const ACCENTS: [(char, char); 5] = [
    ('\'', '\u{301}'),
    ('`', '\u{300}'),
    ('^', '\u{302}'),
    ('"', '\u{308}'),
    ('~', '\u{303}'),
];

impl Converter<'_> {
    pub(super) fn command(&mut self, rest: &mut &str) -> String {
        let length = rest
            .find(|c: char| !c.is_ascii_alphabetic())
            .unwrap_or(rest.len());
        if length == 0 {
            return self.sign(rest);
        }
        let name = &rest[..length];
        *rest = rest[length..].strip_prefix('*').unwrap_or(&rest[length..]);
        if let Some((_, symbol)) = SYMBOLS.iter().find(|(known, _)| *known == name) {
            return (*symbol).into();
        }
        if let Some(&(_, arguments)) = LAYOUT.iter().find(|(known, _)| *known == name) {
            (0..arguments).for_each(|_| _ = argument(rest));
            return String::new();
        }
        match name {
            "problemname" | "title" => {
                let title = unescaped(&self.text(argument(rest)));
                self.result.title = Some(title).filter(|title| !title.is_empty());
                String::new()
            }
            "section" | "part" => format!("\n\n## {}\n\n", one_line(&self.text(argument(rest)))),
            "subsection" | "subsubsection" => {
                format!("\n\n### {}\n\n", one_line(&self.text(argument(rest))))
            }
            "emph" | "textit" | "it" | "underline" | "textbf" | "bf" | "paragraph" | "texttt"
            | "tt" | "t" => self.styled(name, argument(rest)),
            "text" | "textrm" | "textsc" | "textsf" | "mbox" => self.text(argument(rest)),
            "caption" => format!("\n\n{}\n\n", self.text(argument(rest))),
            "footnote" => format!(" ({})", self.text(argument(rest))),
            "url" => format!("<{}>", argument(rest)),
            "href" => {
                let address = argument(rest);
                format!("[{}]({address})", self.text(argument(rest)))
            }
            "verb" => {
                let fence: String = rest.chars().take(1).collect();
                let (text, after) = rest[fence.len()..].split_once(&fence).unwrap_or_default();
                *rest = after;
                code(text)
            }
            "includegraphics" => self.picture(argument(rest), ""),
            "illustration" => {
                let [_width, file, caption] = [(); 3].map(|()| argument(rest));
                self.picture(file, caption)
            }
            "item" => {
                let label = option(rest).map(|label| self.styled("textbf", label) + " ");
                *rest = rest.trim_start();
                format!("\n{}{}", self.marker, label.unwrap_or_default())
            }
            "begin" => self.environment(rest),
            "end" => {
                argument(rest);
                String::new()
            }
            "newcommand" | "renewcommand" | "def" => {
                self.result.unknown.insert(format!("\\{name}"));
                *rest = rest.find('{').map_or("", |brace| &rest[brace..]);
                (0..2).for_each(|_| _ = argument(rest));
                String::new()
            }
            _ => {
                self.result.unknown.insert(format!("\\{name}"));
                String::new()
            }
        }
    }

    /// A backslash and something other than a letter.
    fn sign(&mut self, rest: &mut &str) -> String {
        let sign = rest.chars().next().unwrap_or(' ');
        *rest = rest.get(sign.len_utf8()..).unwrap_or_default();
        if let Some(&(_, mark)) = ACCENTS.iter().find(|(accent, _)| *accent == sign) {
            let mut letters = argument(rest).to_owned();
            if letters.is_empty() && rest.starts_with(|c: char| c.is_ascii_alphabetic()) {
                (letters, *rest) = (rest[..1].into(), &rest[1..]);
            }
            return if letters.is_empty() {
                sign.into()
            } else {
                format!("{letters}{mark}")
            };
        }
        match sign {
            '(' => format!("${}$", one_line(until(rest, "\\)"))),
            '[' => format!("$${}$$", one_line(until(rest, "\\]"))),
            '\\' => {
                option(rest);
                *rest = rest.trim_start_matches(' ');
                if rest.starts_with('\n') {
                    "\\".into()
                } else {
                    "\\\n".into()
                }
            }
            ' ' | ',' | ';' | '\n' => " ".into(),
            '-' | '!' | '/' | '@' => String::new(),
            '$' | '_' | '#' => format!("\\{sign}"),
            _ => sign.into(),
        }
    }

    fn picture(&mut self, name: &str, caption: &str) -> String {
        let caption = one_line(&self.text(caption));
        match (self.find_picture)(name) {
            Some(file) => format!("\n\n![]({file})\n\n{caption}\n\n"),
            None => {
                self.result
                    .unknown
                    .insert(format!("\\includegraphics{{{name}}}"));
                caption
            }
        }
    }
}
