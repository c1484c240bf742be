//! A script as a tree of commands, whose arguments are still tokens.

use regex_lite::Regex;
use std::sync::LazyLock;

/// A format nests no deeper, and no formula is longer.
const MAX_DEPTH: usize = 16;
const MAX_ARGUMENT: usize = 500;

static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"#.*|"(?:[^"\\]|\\.)*"|[0-9]+|[A-Z]+|[a-z][a-z0-9]*|[<>=!]=|&&|\|\||\S"#)
        .expect("the pattern is a constant")
});

pub(super) type Tokens<'a> = &'a [&'a str];

#[derive(Clone, Default)]
pub(super) struct Command<'a> {
    pub(super) name: &'a str,
    pub(super) arguments: Vec<Tokens<'a>>,
    /// What a loop repeats.
    pub(super) body: Vec<Command<'a>>,
}

impl<'a> Command<'a> {
    /// Whether any of `words` is a token of it or of its body.
    pub(super) fn mentions(&self, words: &[&str]) -> bool {
        let mut tokens = self.arguments.iter().copied().flatten().chain([&self.name]);
        tokens.any(|token| words.contains(token)) || self.body.iter().any(|it| it.mentions(words))
    }

    /// The variables that it or its body gives a value, each with the name of the command that does.
    pub(super) fn assignments(&self) -> Vec<(&'a str, &'a str)> {
        let targets = match self.name {
            "SET" => &self.arguments[..],
            "INT" => self.arguments.get(2..).unwrap_or_default(),
            "REGEX" => self.arguments.get(1..).unwrap_or_default(),
            "REPI" => self.arguments.get(..1).unwrap_or_default(),
            _ => &[],
        };
        let variables = targets.iter().filter_map(|target| target.first());
        let own = variables.map(|&variable| (variable, self.name));
        own.chain(self.body.iter().flat_map(Self::assignments))
            .collect()
    }
}

pub(super) fn tokens(text: &str) -> Vec<&str> {
    let all = TOKEN.find_iter(text).map(|token| token.as_str());
    all.filter(|token| !token.starts_with('#')).collect()
}

pub(super) fn parse<'a>(mut tokens: Tokens<'a>) -> Option<Vec<Command<'a>>> {
    commands(&mut tokens, 0)
}

/// Up to the `END` of a loop, or at depth 0 to the end of the script.
fn commands<'a>(rest: &mut Tokens<'a>, depth: usize) -> Option<Vec<Command<'a>>> {
    let mut found = Vec::new();
    while let Some(&name) = rest.split_off_first() {
        if name == "END" {
            return (depth > 0).then_some(found);
        }
        let mut command = Command {
            name,
            ..Command::default()
        };
        if rest.first() == Some(&"(") {
            command.arguments = arguments(rest)?;
        }
        if name == "REP" || name == "REPI" {
            if depth == MAX_DEPTH {
                return None;
            }
            command.body = commands(rest, depth + 1)?;
        }
        found.push(command);
    }
    (depth == 0).then_some(found)
}

/// `rest` starts with the opening bracket.
fn arguments<'a>(rest: &mut Tokens<'a>) -> Option<Vec<Tokens<'a>>> {
    let tokens = *rest;
    let mut found = Vec::new();
    let mut start = 1;
    let mut depth = 0;
    for (position, &token) in tokens.iter().enumerate() {
        match token {
            "(" | "[" => depth += 1,
            ")" | "]" => depth -= 1,
            _ => {}
        }
        let is_closed = depth == 0 && token == ")";
        if is_closed || (depth == 1 && token == ",") {
            found.push(&tokens[start..position]);
            start = position + 1;
        }
        if is_closed {
            *rest = &tokens[start..];
            return Some(found);
        } else if depth == 0 || position > start + MAX_ARGUMENT {
            break;
        }
    }
    None
}
