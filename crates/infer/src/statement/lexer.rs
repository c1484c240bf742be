//! Cuts a sentence into words and the parts of formulas, whether or not those are marked as such.

use casewright_validators::Int;

/// The spellings of each sign. A command of TeX is written without its backslash.
const SIGNS: &[(&str, &[&str])] = &[
    (
        "<=",
        &["<=", "≤", "≦", "⩽", "le", "leq", "leqq", "leqslant"],
    ),
    (
        ">=",
        &[">=", "≥", "≧", "⩾", "ge", "geq", "geqq", "geqslant"],
    ),
    ("!=", &["!=", "≠", "ne", "neq"]),
    ("=", &["==", "=", "∈", "in"]),
    ("<", &["<", "＜", "lt"]),
    (">", &[">", "＞", "gt"]),
    (
        "…",
        &[
            "...", "..", "…", "⋯", "⋮", "dots", "ldots", "cdots", "vdots", "dotsc", "dotsb",
        ],
    ),
    ("*", &["*", "×", "·", "⋅", "times", "cdot", "ast"]),
    ("-", &["-", "−", "–"]),
    ("+", &["+"]),
    ("/", &["/"]),
    ("%", &["%", "bmod"]),
    ("^", &["^"]),
    ("_", &["_"]),
    ("|", &["|", "∣", "vert", "lvert", "rvert"]),
    ("(", &["(", "（"]),
    (")", &[")", "）"]),
    ("[", &["["]),
    ("]", &["]"]),
    ("{", &["{"]),
    ("}", &["}"]),
    ("\\{", &["\\{", "lbrace"]),
    ("\\}", &["\\}", "rbrace"]),
    ("⌊", &["⌊", "lfloor"]),
    ("⌋", &["⌋", "rfloor"]),
    ("⌈", &["⌈", "lceil"]),
    ("⌉", &["⌉", "rceil"]),
    ("∑", &["∑", "sum"]),
    ("frac", &["frac", "dfrac", "tfrac"]),
    ("=>", &["⇒", "⟹", "implies", "Rightarrow", "Longrightarrow"]),
];
/// Commands that change only how a formula looks.
const LOOKS: &[&str] = &[
    "left",
    "right",
    "big",
    "Big",
    "bigl",
    "bigr",
    "displaystyle",
    "limits",
    "quad",
    "qquad",
    "rm",
    "it",
    "bf",
    "mathrm",
    "mathit",
    "mathbf",
    "text",
    "textrm",
    "operatorname",
];
pub(super) const FUNCTIONS: &[&str] = &["min", "max", "gcd", "len", "sum", "abs"];
/// After these words, `a` or `A` is a name and no article.
const AFTER_NAMES: &[&str] = &["is", "are", "and", "or", "has", "consists", "contains"];
const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Kind {
    /// In lower case. Punctuation is a word too.
    Word(String),
    Name(String),
    Number(Int),
    /// Its digits, and the power of ten that they are divided by.
    Decimal(Int, Int),
    Sign(&'static str),
    /// Text as it stands in an input.
    Literal(String),
    /// A part of a formula that a format has no way to say.
    Unknown,
}

#[derive(Clone, Debug)]
pub(super) struct Token {
    pub(super) kind: Kind,
    /// Whether no space comes before it.
    pub(super) is_glued: bool,
}

struct Lexer<'a> {
    rest: &'a str,
    has_marks: bool,
    is_in_formula: bool,
    is_glued: bool,
    tokens: Vec<Token>,
}

pub(super) fn tokens(text: &str) -> Vec<Token> {
    let mut lexer = Lexer {
        rest: text,
        has_marks: text.contains('$'),
        is_in_formula: false,
        is_glued: false,
        tokens: Vec::new(),
    };
    while let Some(letter) = lexer.rest.chars().next() {
        lexer.step(letter);
    }
    lexer.tokens
}

impl<'a> Lexer<'a> {
    fn step(&mut self, letter: char) {
        if letter == '$' {
            self.take(1);
            self.is_in_formula = !self.is_in_formula;
        } else if letter.is_whitespace() || "~\u{200b}\u{feff}".contains(letter) {
            self.take(letter.len_utf8());
            self.is_glued = false;
        } else if letter.is_ascii_digit() {
            self.number();
        } else if letter.is_ascii_alphabetic() {
            self.letters();
        } else if SUPERSCRIPTS.contains(letter) {
            self.superscript();
        } else if let Some(text) = self.quoted(letter) {
            self.push(Kind::Literal(text));
        } else if self.rest.starts_with("--") {
            self.take_while(|it| it == '-');
            self.push(Kind::Word("—".into()));
        } else if let Some(sign) = self.sign() {
            self.push(Kind::Sign(sign));
        } else if letter == '\\' {
            self.command();
        } else if letter == ',' && (self.is_in_formula || !self.has_marks) {
            self.take(1);
            self.push(Kind::Sign(","));
        } else if letter.is_alphabetic() {
            let word = self.take_while(|it| it.is_alphabetic() && !it.is_ascii());
            self.push(Kind::Word(word.to_lowercase()));
        } else {
            let mark = self.take(letter.len_utf8());
            self.push(Kind::Word(mark.into()));
        }
    }

    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }

    fn take_while(&mut self, fits: impl Fn(char) -> bool) -> &'a str {
        self.take(self.rest.find(|it| !fits(it)).unwrap_or(self.rest.len()))
    }

    fn push(&mut self, kind: Kind) {
        let is_glued = std::mem::replace(&mut self.is_glued, true);
        self.tokens.push(Token { kind, is_glued });
    }

    fn follows(&self, sign: &'static str) -> bool {
        self.tokens
            .last()
            .is_some_and(|it| it.kind == Kind::Sign(sign))
    }

    fn sign(&mut self) -> Option<&'static str> {
        for &(sign, spellings) in SIGNS {
            let is_next =
                |it: &&&str| !it.starts_with(char::is_alphabetic) && self.rest.starts_with(**it);
            if let Some(spelling) = spellings.iter().find(is_next) {
                self.take(spelling.len());
                return Some(sign);
            }
        }
        None
    }

    /// Quotation marks hold a short text, and apostrophes one letter.
    fn quoted(&mut self, opening: char) -> Option<String> {
        let (closings, longest) = match opening {
            '`' => ("`'", 80),
            '"' | '“' => ("\"”", 20),
            '\'' | '‘' if !self.is_in_formula => ("'’", 1),
            _ => return None,
        };
        let inside = &self.rest[opening.len_utf8()..];
        let letters = || inside.char_indices().take(longest + 1).skip(1);
        let find = |closing| letters().find(|&(_, letter)| letter == closing);
        let (end, closing) = closings.chars().find_map(find)?;
        self.rest = &inside[end + closing.len_utf8()..];
        let text = &inside[..end];
        let bare = text.trim_matches(['\'', '"', '$']);
        let text = if bare.is_empty() { text } else { bare };
        Some(text.replace("\\#", "#").replace("\\_", "_"))
    }

    /// `200000`, `200,000`, `200\,000`, `2e5` or `0.5`.
    fn number(&mut self) {
        let mut digits = self.take_while(|it| it.is_ascii_digit()).to_owned();
        let is_script = self.follows("_") || self.follows("^");
        while !is_script && let Some(group) = self.group_of_digits() {
            digits += group;
        }
        let mut value = digits.parse::<Int>().ok();
        if let Some(fraction) = self.digits_after('.') {
            let scale = Int::checked_pow(10, fraction.len() as u32);
            let parts = (digits + fraction).parse().ok().zip(scale);
            return self.push(parts.map_or(Kind::Unknown, |(digits, scale)| {
                Kind::Decimal(digits, scale)
            }));
        } else if let Some(exponent) = self.digits_after('e') {
            let scale = exponent
                .parse()
                .ok()
                .and_then(|it| Int::checked_pow(10, it));
            value = value
                .zip(scale)
                .and_then(|(value, scale)| value.checked_mul(scale));
        }
        self.push(value.map_or(Kind::Unknown, Kind::Number));
    }

    fn group_of_digits(&mut self) -> Option<&'a str> {
        let separators = [
            ",", " \\, ", " \\ ", "\\, ", "\\,", "{,}", "\\ ", "~", "_", " ", "\u{2009}",
            "\u{202f}",
        ];
        let rest = separators
            .iter()
            .find_map(|it| self.rest.strip_prefix(it))?;
        if rest.bytes().take_while(u8::is_ascii_digit).count() != 3 {
            return None;
        }
        self.rest = rest;
        Some(self.take(3))
    }

    fn digits_after(&mut self, mark: char) -> Option<&'a str> {
        let rest = self.rest.strip_prefix(mark)?;
        if !rest.starts_with(|it: char| it.is_ascii_digit()) {
            return None;
        }
        self.rest = rest;
        Some(self.take_while(|it| it.is_ascii_digit()))
    }

    fn superscript(&mut self) {
        let digits = self.take_while(|it| SUPERSCRIPTS.contains(it));
        let digit = |letter| {
            SUPERSCRIPTS
                .chars()
                .take_while(|&it| it != letter)
                .count()
                .to_string()
        };
        let exponent = digits.chars().map(digit).collect::<String>().parse();
        self.push(Kind::Sign("^"));
        self.push(exponent.map_or(Kind::Unknown, Kind::Number));
    }

    fn letters(&mut self) {
        if self.follows("_") || self.follows("^") {
            let script = self.take(1);
            return self.push(Kind::Name(script.into()));
        }
        let word = self.take_while(|it| it.is_ascii_alphabetic());
        if self.is_in_formula || self.is_name(word) {
            let primes = if self.is_in_formula {
                self.take_while(|it| it == '\'').len()
            } else {
                0
            };
            self.push(Kind::Name(word.to_owned() + &"p".repeat(primes)));
            // Pasting turns `A_1` into `A1`.
            if self.rest.starts_with(|it: char| it.is_ascii_digit()) {
                self.push(Kind::Sign("_"));
            }
        } else if word.len() == 2 && word.ends_with(['i', 'j']) {
            self.push(Kind::Name(word[..1].into()));
            self.push(Kind::Sign("_"));
            self.push(Kind::Name(word[1..].into()));
        } else {
            self.push(Kind::Word(word.to_lowercase()));
        }
    }

    /// Whether a word that was just read outside a marked formula belongs to one all the same.
    fn is_name(&self, word: &str) -> bool {
        let ahead = self.rest.trim_start();
        let next_word = ahead
            .split(|it: char| !it.is_ascii_alphabetic())
            .next()
            .unwrap_or("");
        let is_ending = self.is_glued
            && self
                .tokens
                .last()
                .is_some_and(|it| matches!(it.kind, Kind::Word(_) | Kind::Literal(_)));
        match word {
            "s" | "t" if is_ending => false,
            "a" | "A" | "I" if self.has_marks => false,
            "a" | "A" | "I" => next_word.len() < 2 || AFTER_NAMES.contains(&next_word),
            _ if FUNCTIONS.contains(&word) => self.rest.starts_with('('),
            _ => {
                let is_capital = word.len() <= 2 && word.bytes().all(|it| it.is_ascii_uppercase());
                word.len() == 1 || is_capital || self.rest.starts_with('_')
            }
        }
    }

    fn command(&mut self) {
        self.take(1);
        let name = self.take_while(|it| it.is_ascii_alphabetic());
        if let Some((sign, _)) = SIGNS
            .iter()
            .find(|(_, spellings)| spellings.contains(&name))
        {
            self.push(Kind::Sign(sign));
        } else if FUNCTIONS.contains(&name) {
            self.push(Kind::Name(name.into()));
        } else if let Some(word) = ["and", "or"]
            .iter()
            .find(|it| name.strip_prefix('l') == Some(it))
        {
            self.push(Kind::Word((*word).into()));
        } else if name == "ell" {
            self.push(Kind::Name("l".into()));
        } else if name.is_empty() {
            // Either a space, or Markdown's escape of the letter that follows.
            if self.rest.starts_with([',', ';', ':', '!']) {
                self.take(1);
                self.is_glued = false;
            }
        } else if self.is_in_formula && !LOOKS.contains(&name) {
            self.push(Kind::Unknown);
        }
    }
}
