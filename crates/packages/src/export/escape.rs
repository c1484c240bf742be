//! Keeps any text from being read as the syntax of the file that it is written into.

/// Running text on one line.
pub(crate) fn tex(text: &str) -> String {
    let mut escaped = String::new();
    for c in text.chars() {
        match c {
            '#' | '$' | '%' | '&' | '_' | '{' | '}' => escaped.extend(['\\', c]),
            // A bracket could open an optional argument, and the others could join their neighbours in a ligature.
            '[' | ']' | '`' => escaped.extend(['{', c, '}']),
            '-' | '\'' | ',' if escaped.ends_with(c) => escaped.extend(['{', '}', c]),
            '\\' => escaped += "\\textbackslash{}",
            '^' => escaped += "\\textasciicircum{}",
            '~' => escaped += "\\textasciitilde{}",
            '<' => escaped += "\\textless{}",
            '>' => escaped += "\\textgreater{}",
            '|' => escaped += "\\textbar{}",
            // The usual text fonts lack these.
            '≤' => escaped += "{$\\le$}",
            '≥' => escaped += "{$\\ge$}",
            '≠' => escaped += "{$\\ne$}",
            '→' => escaped += "{$\\to$}",
            _ if c.is_control() => escaped.push(' '),
            _ => escaped.push(c),
        }
    }
    escaped
}

/// For a place that ends with its line and has no escapes.
pub(crate) fn one_line(text: &str) -> String {
    let ends_line = |c: char| c.is_control() || "\u{2028}\u{2029}".contains(c);
    text.replace(ends_line, " ")
}
