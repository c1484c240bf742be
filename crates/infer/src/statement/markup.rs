//! Finds the sections of a statement, and brings Markdown, TeX, HTML and pasted text into one form.
//!
//! In that form a formula stands between dollar signs, and text of the input between backticks.

use super::layout::Row;
use super::phrases::{self, Section};
use regex_lite::{Captures, Regex};
use std::sync::LazyLock;
use unicode_normalization::UnicodeNormalization;

/// Each pattern, and what takes its place. Only known tags go, since `a<b` may be a formula.
const REWRITES: &[(&str, &str)] = &[
    (
        r"(?s)<!--.*?-->|<script\b.*?</script>|<style\b.*?</style>|<s>.*?</s>|<del>.*?</del>",
        "",
    ),
    (r"<h[1-6]\b[^<>]*>\s*", "\n\n# "),
    (r"<li\b[^<>]*>\s*(?:<p>)?", "\n\n- "),
    (
        r"</?(?:h[1-6]|div|section|pre|ul|ol|li|tr|table)\b[^<>\n$]*>|</?p(?: \w+=[^<>]*)?>",
        "\n\n",
    ),
    (r"<br\s*/?>", "\n\n"),
    (r"</?var>|\$\$\$|\\[()]", "$$"),
    (r"</?(?:code|tt|samp|kbd)>", "`"),
    (r"<sub\b[^<>]*>", "_{"),
    (r"<sup\b[^<>]*>", "^{"),
    (r"</su[bp]>", "}"),
    (
        r"</?(?:span|strong|em|font|td|th|tbody|img|html|body)\b[^<>]*>",
        "",
    ),
    (r"</?[abiu](?: \w+=[^<>]*)?>|\*\*", ""),
    (r"\\(?:sub)*section\*?\{([^{}]*)\}", "\n\n# $1\n\n"),
    (
        r"\\(Input|Output)File\b|\\(Examples?|Notes?|Scoring)\b",
        "\n\n# $1$2\n\n",
    ),
    // A nested list that has lost its line breaks.
    (r"- {2,}- ", " "),
    // The hyphen of "a type-1 query" is no minus.
    (r"(\s[a-z]{4,})-(\$?\d)", "$1 $2"),
    // Nor is that of a range, as in "1-20 letters".
    (r"(\s\d\d?)-(\d+ [a-z]{4})", "$1 … $2"),
    (r"\\item\b", "\n\n- "),
    (r"\\(?:begin|end)\{[^{}]*\}|\\\\", "\n\n"),
    (r"\\(?:emph|textbf|textit)\{([^{}]*)\}", "$1"),
    (
        r"\\(?:mathrm|text|textrm|operatorname)\{(min|max|gcd)\}",
        "\\$1 ",
    ),
    (r"\\(?:text)?color\{\w+\}", ""),
    (r"\\not\s*=|\\not\s*\\in\b|\\notin\b|∉", "≠"),
    // Parts of one formula that are marked apart: `$10$ $000$`, and `($x_i$, $y_i$)`.
    (r"\$ \$000\b", "000"),
    (r"\(\$([\w{}]+)\$, ?\$([\w{}]+)\$\)", "$$($1, $2)$$"),
    // Products that have a space for their sign, as in `≤ H W` and `N (N - 1)`.
    (r"((?:\\leq?|[=≤]) *[A-Z]) ([A-Z]\$)", "$1$2"),
    (r"\b([A-Za-z]) (\([A-Za-z] ?[-+] ?\d\))", "$1$2"),
    // A subscript that is a word is part of the name.
    (
        r"([A-Za-z])_\{\\?(?:text(?:rm)?\{|mathrm\{)(min|max)\} ?\}|([A-Za-z])_\{\\?(min|max)\}",
        "$1$2$3$4",
    ),
    (
        r"\$([^$]+)\\equiv\s*(\d+)[\s\\(]*[pb]?mod[\s\\{]*(\w+)[})]*",
        "$$($1) % $3 = $2",
    ),
    (r"\\verb\|([^|]*)\|", "`$1`"),
    (r"\^\{?\\text(?:rm)?\{(th|st|nd|rd)\}\}?\$", "$$-$1"),
    (r"\\[hv]space\*?\{[^{}]*\}", " "),
    (r"(?m)^\s*```.*$", "\n"),
    (
        r"(?:``?)?(?:\\(?:texttt|mathtt)\s*\{|\{\\tt\s+)([^{}]*)\}(?:''?)?",
        "`$1`",
    ),
    (r"``([^`'\n]*)''|“`([^`\n]*)`”", "`$1$2`"),
    (
        r"`([0-9A-Za-z])(?:` ?(?:--?|–) ?`|--?)([0-9A-Za-z])`",
        "`$1` … `$2`",
    ),
];

/// These full stops end no sentence.
const SHORTENINGS: &[&str] = &["..", "i.e.", "e.g.", " ."];

const ENTITIES: &[(&str, &str)] = &[
    ("lt", "<"),
    ("gt", ">"),
    ("le", "≤"),
    ("ge", "≥"),
    ("ne", "≠"),
    ("amp", "&"),
    ("quot", "\""),
    ("apos", "'"),
    ("times", "×"),
    ("middot", "·"),
    ("minus", "-"),
    ("hellip", "…"),
];

/// Undoes what editors and browsers do to line ends, spaces and composed letters.
fn as_typed(source: &str) -> String {
    let usual = |letter: char| match letter {
        '\r' | '\n' => '\n',
        _ if letter.is_whitespace() || letter.is_control() => ' ',
        _ => letter,
    };
    source.replace("\r\n", "\n").nfc().map(usual).collect()
}

/// The paragraphs of each section. An item of a list is a paragraph, and so is a row of a layout.
pub(super) fn paragraphs(source: &str) -> Vec<(Section, String)> {
    let text = plain(&as_typed(source));
    let has_headings = text.lines().filter_map(heading).any(Section::has_rules);
    let mut section = if has_headings {
        Section::Story
    } else {
        Section::Input
    };
    let mut seen = Vec::new();
    let mut found: Vec<(Section, String)> = Vec::new();
    let mut is_open = false;
    for line in text.lines().map(str::trim) {
        if let Some(next) = heading(line) {
            // A sample may stand under a second `Input`.
            section = match next {
                _ if next.has_rules() && !seen.contains(&next) => next,
                _ if section == Section::Story => section,
                Section::Output if !seen.contains(&next) => next,
                _ => Section::Other,
            };
            seen.push(next);
            is_open = false;
            continue;
        }
        let content = without_bullet(line);
        if content.is_empty() || section == Section::Other {
            is_open = false;
            continue;
        }
        let is_row = Row::of(content).is_some();
        let may_go_on = is_open && content == line;
        match found.last_mut() {
            Some((_, open)) if may_go_on && goes_on(section, open, line, is_row) => {
                open.push(' ');
                open.push_str(line);
            }
            _ => {
                found.push((section, content.into()));
                is_open = !is_row;
            }
        }
    }
    found
}

/// Whether a line is the rest of the paragraph above. Pasted constraints have neither bullets nor full stops.
fn goes_on(section: Section, above: &str, line: &str, is_row: bool) -> bool {
    let is_in_formula = above.matches('$').count() % 2 == 1;
    let starts_with_word = line.bytes().take_while(u8::is_ascii_lowercase).count() >= 2;
    is_in_formula || !is_row && (section != Section::Constraints || starts_with_word)
}

/// The sentences of a paragraph.
pub(super) fn sentences(paragraph: &str) -> Vec<&str> {
    let mut found = Vec::new();
    let mut start = 0;
    let mut is_in_formula = false;
    let mut is_quoted = false;
    let mut has_stopped = false;
    let mut depth = 0_usize;
    for (at, letter) in paragraph.char_indices() {
        let (sentence, rest) = paragraph[start..].split_at(at + letter.len_utf8() - start);
        match letter {
            '$' => is_in_formula = !is_in_formula,
            '`' => is_quoted = !is_quoted,
            '(' if has_stopped => depth += 1,
            ')' => depth = depth.saturating_sub(1),
            '.' if !is_in_formula && !is_quoted && rest.starts_with(' ') => {
                has_stopped |= !SHORTENINGS.iter().any(|it| sentence.ends_with(it));
            }
            _ => {}
        }
        // `N is given. (1 ≤ N ≤ 9)` is one sentence.
        let goes_on = depth > 0 || rest.starts_with(" (") || rest.starts_with('(');
        if has_stopped && !goes_on {
            found.push(sentence.trim());
            start += sentence.len();
            has_stopped = false;
        }
    }
    found.push(paragraph[start..].trim());
    found.retain(|sentence| !sentence.is_empty());
    found
}

fn plain(source: &str) -> String {
    static COMPILED: LazyLock<Vec<(Regex, &str)>> = LazyLock::new(|| {
        let compile = |&(pattern, replacement)| (phrases::regex(pattern), replacement);
        REWRITES.iter().map(compile).collect()
    });
    let mut text = source.to_owned();
    if text.contains("\\section") || text.contains("\\InputFile") {
        text = phrases::regex(r"(?m)(^|[^\\])%.*")
            .replace_all(&text, "$1")
            .into();
    }
    // Where a grid starts at `a_{11}`, two subscripts have no comma between them.
    if text.contains("_{11}") && phrases::regex(r"_\{[2-9A-Z]1\}").is_match(&text) {
        text = phrases::regex(r"_\{([0-9A-Za-z])([0-9A-Za-z](?:_\w)?)\}")
            .replace_all(&text, "_{$1,$2}")
            .into();
    }
    for (pattern, replacement) in COMPILED.iter() {
        text = pattern.replace_all(&text, *replacement).into();
    }
    phrases::regex(r"&(?:amp;)?(#?\w+);")
        .replace_all(&text, entity)
        .into()
}

/// An entity that is not known is most often a kind of space.
fn entity(captures: &Captures<'_>) -> String {
    let name = &captures[1];
    let code = match name.strip_prefix("#x") {
        Some(digits) => u32::from_str_radix(digits, 16).ok(),
        None => name
            .strip_prefix('#')
            .and_then(|digits| digits.parse().ok()),
    };
    let known = ENTITIES.iter().find(|(other, _)| *other == name);
    let letter = code.and_then(char::from_u32).map(String::from);
    letter.unwrap_or_else(|| known.map_or(" ", |(_, text)| text).into())
}

/// The section that a line opens. Without a mark, only a known title in its usual case is a heading.
fn heading(line: &str) -> Option<Section> {
    let is_marked = line.starts_with('#') && line.trim_start_matches('#').starts_with(' ');
    let title = line.trim_matches(|it: char| it.is_ascii_digit() || "#[]:* ".contains(it));
    if !is_marked && (title.len() > 40 || title.starts_with(char::is_lowercase)) {
        return None;
    }
    phrases::section(&title.to_lowercase()).or(is_marked.then_some(Section::Other))
}

fn without_bullet(line: &str) -> &str {
    let mut rest = line.trim_start_matches(['>', '•', '·', '※', ' ']);
    while let Some(item) = rest.strip_prefix("- ").or(rest.strip_prefix("* ")) {
        rest = item.trim_start();
    }
    let after_number = rest.trim_start_matches(|it: char| it.is_ascii_digit());
    after_number.strip_prefix(". ").unwrap_or(rest)
}
