//! Cuts TeX into tokens, and takes arguments and groups from the front of a run of tokens.

/// Their content is not TeX. The text of a `comment` is never printed.
const VERBATIM: [&str; 6] = [
    "verbatim",
    "Verbatim",
    "BVerbatim",
    "lstlisting",
    "minted",
    "comment",
];

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Token {
    Char(char),
    /// A run of blanks, as a line end if it holds one and as a space otherwise.
    Space(char),
    /// Without its backslash. A blank line is `par`.
    Command(String),
    Open,
    Close,
    Begin(String),
    End(String),
    /// The content of `\verb`, or an address.
    Verbatim(String),
    /// The content of one of the [`VERBATIM`] environments.
    Listing(String),
}

impl Token {
    pub(super) fn is_command(&self, name: &str) -> bool {
        matches!(self, Self::Command(own) if own == name)
    }
}

/// Leaves out the comments.
pub(super) fn read(mut rest: &str) -> Vec<Token> {
    let mut tokens = Vec::new();
    while let Some(character) = rest.chars().next() {
        if character.is_ascii_whitespace() {
            let after = rest.trim_ascii_start();
            let blanks = &rest[..rest.len() - after.len()];
            tokens.push(match blanks.matches('\n').count() {
                0 => Token::Space(' '),
                1 => Token::Space('\n'),
                _ => Token::Command("par".into()),
            });
            rest = after;
            continue;
        }
        rest = &rest[character.len_utf8()..];
        match character {
            '%' => {
                cut(&mut rest, "\n");
                rest = rest.trim_start_matches([' ', '\t', '\r']);
                if rest.starts_with('\n') {
                    tokens.push(Token::Command("par".into()));
                }
            }
            '\\' => command(&mut rest, &mut tokens),
            '{' => tokens.push(Token::Open),
            '}' => tokens.push(Token::Close),
            _ => tokens.push(Token::Char(character)),
        }
    }
    tokens
}

/// Takes the text up to `end`, and `end` itself.
fn cut<'t>(rest: &mut &'t str, end: &str) -> &'t str {
    let (taken, after) = rest.split_once(end).unwrap_or((rest, ""));
    *rest = after;
    taken
}

fn command(rest: &mut &str, tokens: &mut Vec<Token>) {
    let length = if rest.starts_with(|it: char| it.is_ascii_alphabetic()) {
        let end = rest.find(|it: char| !it.is_ascii_alphabetic() && it != '@');
        end.unwrap_or(rest.len())
    } else {
        rest.ceil_char_boundary(1)
    };
    let name = &rest[..length];
    *rest = &rest[length..];
    match (name, rest.trim_start_matches(' ').strip_prefix('{')) {
        ("begin" | "end" | "url" | "href", Some(inside)) => {
            *rest = inside;
            let argument = cut(rest, "}");
            match name {
                "begin" => environment(argument, rest, tokens),
                "end" => tokens.push(Token::End(argument.into())),
                _ => tokens.extend([
                    Token::Command(name.into()),
                    Token::Verbatim(argument.replace('\\', "")),
                ]),
            }
        }
        ("verb" | "lstinline", _) => {
            *rest = rest.strip_prefix('*').unwrap_or(rest);
            let (fence, inside) = rest.split_at(rest.ceil_char_boundary(1));
            *rest = inside;
            let code = cut(rest, if fence == "{" { "}" } else { fence });
            tokens.push(Token::Verbatim(code.into()));
        }
        _ if name.trim().is_empty() => tokens.push(Token::Command(" ".into())),
        _ => tokens.push(Token::Command(name.into())),
    }
}

fn environment(name: &str, rest: &mut &str, tokens: &mut Vec<Token>) {
    if !VERBATIM.contains(&name.trim_end_matches('*')) {
        return tokens.push(Token::Begin(name.into()));
    }
    let mut code = cut(rest, &format!("\\end{{{name}}}"));
    if name == "minted" || (name != "verbatim" && code.starts_with('[')) {
        cut(&mut code, "\n");
    }
    if name != "comment" {
        let code = code.replace("\r\n", "\n");
        let code = code.trim_end_matches([' ', '\t']).trim_matches('\n');
        tokens.push(Token::Listing(code.into()));
    }
}

/// The tokens as TeX on one line.
pub(super) fn source(tokens: &[Token]) -> String {
    let mut tex = String::new();
    for (index, token) in tokens.iter().enumerate() {
        match token {
            Token::Char(character) => tex.push(*character),
            Token::Space(_) if tex.ends_with(' ') => {}
            Token::Space(_) => tex.push(' '),
            Token::Command(name) => {
                tex.extend(["\\", name]);
                let letter_follows =
                    matches!(tokens.get(index + 1), Some(Token::Char(it)) if it.is_alphabetic());
                if letter_follows && is_word(name) {
                    tex.push(' ');
                }
            }
            Token::Open => tex.push('{'),
            Token::Close => tex.push('}'),
            Token::Begin(name) => tex += &format!("\\begin{{{name}}}"),
            Token::End(name) => tex += &format!("\\end{{{name}}}"),
            Token::Verbatim(code) | Token::Listing(code) => {
                let code = crate::export::escape::tex(code);
                tex += &format!("\\texttt{{{code}}}");
            }
        }
    }
    tex
}

/// TeX skips the blanks after a command whose name is a word.
pub(super) fn is_word(name: &str) -> bool {
    name.starts_with(char::is_alphabetic)
}

/// The tokens that are still to be read.
#[derive(Clone, Copy)]
pub(super) struct Rest<'t>(pub(super) &'t [Token]);

impl<'t> Rest<'t> {
    pub(super) fn next(&mut self) -> Option<&'t Token> {
        self.0.split_off_first()
    }

    /// Takes these characters if they come next.
    pub(super) fn take(&mut self, text: &str) -> bool {
        let wanted: Vec<_> = text.chars().map(Token::Char).collect();
        let after = self.0.strip_prefix(&wanted[..]);
        self.0 = after.unwrap_or(self.0);
        after.is_some()
    }

    pub(super) fn skip_spaces(&mut self) {
        while let [Token::Space(_), after @ ..] = self.0 {
            self.0 = after;
        }
    }

    /// Takes the tokens up to the first end that is in no group or environment, and that end itself.
    pub(super) fn until(&mut self, is_end: impl Fn(&Token) -> bool) -> &'t [Token] {
        let whole = self.0;
        let mut depth = 0_usize;
        while let Some(token) = self.next() {
            match token {
                _ if depth == 0 && is_end(token) => {
                    return &whole[..whole.len() - self.0.len() - 1];
                }
                Token::Open | Token::Begin(_) => depth += 1,
                Token::Close | Token::End(_) => depth = depth.saturating_sub(1),
                _ => {}
            }
        }
        whole
    }

    /// Takes the rest of a group whose brace is taken. It may hold half an environment, as a definition does.
    pub(super) fn group(&mut self) -> &'t [Token] {
        let whole = self.0;
        let mut depth = 0;
        while let Some(token) = self.next() {
            match token {
                Token::Close if depth == 0 => return &whole[..whole.len() - self.0.len() - 1],
                Token::Close => depth -= 1,
                Token::Open => depth += 1,
                _ => {}
            }
        }
        whole
    }

    /// Takes a group in braces, or else one token.
    pub(super) fn argument(&mut self) -> &'t [Token] {
        self.skip_spaces();
        match self.next() {
            Some(Token::Open) => self.group(),
            Some(token) => std::slice::from_ref(token),
            None => &[],
        }
    }

    /// Takes an argument in brackets if one comes next.
    pub(super) fn option(&mut self) -> Option<&'t [Token]> {
        let mut after = *self;
        after.skip_spaces();
        if !after.take("[") {
            return None;
        }
        *self = after;
        Some(self.until(|token| *token == Token::Char(']')))
    }

    /// Takes `count` arguments, and those in brackets before each.
    pub(super) fn skip_arguments(&mut self, count: usize) {
        for _ in 0..count {
            while self.option().is_some() {}
            self.argument();
        }
    }
}
