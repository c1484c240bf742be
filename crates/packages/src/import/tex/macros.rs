//! Expands the macros and environments that a statement defines, which usually hold its limits.

use super::commands::look_up;
use super::tokens::{self, Rest, Token};
use std::collections::HashMap;

/// Past either of these a macro stays where it is, and is reported like any unknown command.
const MAX_DEPTH: usize = 40;
const MAX_TOKENS: usize = 1 << 20;

/// Conditions that hold, or fail, in every printed statement.
const CONDITIONS: [(&str, bool); 3] = [("iftrue", true), ("iffalse", false), ("ifplastex", false)];

#[derive(Clone, Default)]
struct Definition {
    parameters: usize,
    /// It makes the first parameter optional.
    default: Option<Vec<Token>>,
    body: Vec<Token>,
}

#[derive(Default)]
struct Expander {
    /// By the TeX that calls them, such as `\n` or `\begin{aside}`.
    definitions: HashMap<String, Definition>,
    /// The macros that are being expanded.
    active: Vec<String>,
    /// How many tokens macros have made.
    spent: usize,
    expanded: Vec<Token>,
}

pub(super) fn expand(tokens: &[Token]) -> Vec<Token> {
    let mut expander = Expander::default();
    expander.run(tokens);
    expander.expanded
}

impl Expander {
    fn run(&mut self, tokens: &[Token]) {
        let mut rest = Rest(tokens);
        while let Some(token) = rest.next() {
            let mut after = rest;
            let is_handled = match token {
                Token::Command(name) if name == "endinput" => return,
                Token::Command(name) => {
                    self.call(token, &mut after) || self.obey(name, &mut after).is_some()
                }
                Token::Begin(_) | Token::End(_) => self.call(token, &mut after),
                _ => false,
            };
            if is_handled {
                rest = after;
            } else {
                self.expanded.push(token.clone());
            }
        }
    }

    fn run_within(&mut self, name: String, tokens: &[Token]) {
        self.active.push(name);
        self.run(tokens);
        self.active.pop();
    }

    fn is_exhausted(&self) -> bool {
        self.active.len() >= MAX_DEPTH || self.spent > MAX_TOKENS
    }

    /// Expands `token` if it is a macro.
    fn call(&mut self, token: &Token, rest: &mut Rest<'_>) -> bool {
        let name = tokens::source(std::slice::from_ref(token));
        let Some(definition) = self.definitions.get(&name) else {
            return false;
        };
        // A macro without parameters that names itself would never end.
        if self.is_exhausted() || (definition.parameters == 0 && self.active.contains(&name)) {
            return false;
        }
        if let Token::Command(_) = token {
            rest.skip_spaces();
        }
        let mut arguments = Vec::new();
        if let Some(default) = &definition.default {
            arguments.push(rest.option().unwrap_or(default));
        }
        while arguments.len() < definition.parameters {
            arguments.push(rest.argument());
        }
        let body = substituted(&definition.body, &arguments);
        self.spent += body.len() + 1;
        if self.is_exhausted() {
            return false;
        }
        self.run_within(name, &body);
        true
    }

    /// `None` unless `name` starts a definition or a condition of a kind that is known here.
    fn obey(&mut self, name: &str, rest: &mut Rest<'_>) -> Option<()> {
        if self.is_exhausted() {
            return None;
        }
        if let Some(holds) = look_up(&CONDITIONS, name) {
            let [then, otherwise] = branches(rest);
            self.run_within(name.into(), if holds { then } else { otherwise });
            return Some(());
        }
        let (defined, definition) = match name {
            "newcommand" | "renewcommand" | "providecommand" => {
                (defined_name(rest), latex_definition(rest)?)
            }
            "def" | "gdef" => (defined_name(rest), plain_definition(rest)?),
            "let" => {
                let defined = defined_name(rest);
                rest.skip_spaces();
                rest.take("=");
                let original = rest.argument();
                let known = self.definitions.get(&tokens::source(original)).cloned();
                let definition = known.unwrap_or_else(|| Definition::of(&[original]));
                (defined, definition)
            }
            "DeclareMathOperator" => (defined_name(rest), call_of("operatorname", rest)),
            // The templates for CMS name their headings so.
            "createsection" => (defined_name(rest), call_of("section", rest)),
            "newenvironment" | "renewenvironment" => {
                let environment = defined_name(rest);
                let mut opening = latex_definition(rest)?;
                opening.body.insert(0, Token::Open);
                let closing = Definition::of(&[rest.argument(), &[Token::Close]]);
                let end = format!("\\end{{{environment}}}");
                self.definitions.insert(end, closing);
                (format!("\\begin{{{environment}}}"), opening)
            }
            _ => return None,
        };
        self.spent += definition.body.len();
        if name != "providecommand" || !self.definitions.contains_key(&defined) {
            self.definitions.insert(defined, definition);
        }
        Some(())
    }
}

impl Definition {
    fn of(parts: &[&[Token]]) -> Self {
        Self {
            body: parts.concat(),
            ..Self::default()
        }
    }
}

/// Takes `{words}`, for a macro that stands for `\command{words}`.
fn call_of(command: &str, rest: &mut Rest<'_>) -> Definition {
    let opening = [Token::Command(command.into()), Token::Open];
    Definition::of(&[&opening, rest.argument(), &[Token::Close]])
}

fn defined_name(rest: &mut Rest<'_>) -> String {
    rest.take("*");
    tokens::source(rest.argument()).trim().into()
}

/// Takes `[2][default]{body}`.
fn latex_definition(rest: &mut Rest<'_>) -> Option<Definition> {
    let count = rest.option().map_or("0".into(), tokens::source);
    let parameters = count.trim().parse().ok().filter(|count| *count <= 9)?;
    Some(Definition {
        parameters,
        default: rest.option().map(Vec::from),
        body: rest.argument().into(),
    })
}

/// Takes `#1#2{body}`. `None` if other text stands between the parameters.
fn plain_definition(rest: &mut Rest<'_>) -> Option<Definition> {
    rest.skip_spaces();
    let numbers = (1..=9).take_while(|number| rest.take(&format!("#{number}")));
    let parameters = numbers.count();
    (rest.next() == Some(&Token::Open)).then(|| Definition {
        parameters,
        default: None,
        body: rest.group().into(),
    })
}

/// Stops once it is longer than [`MAX_TOKENS`].
fn substituted(body: &[Token], arguments: &[&[Token]]) -> Vec<Token> {
    let mut result = Vec::new();
    let mut rest = Rest(body);
    while result.len() <= MAX_TOKENS
        && let Some(token) = rest.next()
    {
        let is_parameter = *token == Token::Char('#') && !rest.take("#");
        let mut numbered = arguments.iter().zip(1..);
        match numbered.find(|(_, number)| is_parameter && rest.take(&number.to_string())) {
            Some((argument, _)) => result.extend_from_slice(argument),
            None => result.push(token.clone()),
        }
    }
    result
}

/// Takes what stands before a condition's `\else`, and what stands between that and its `\fi`.
fn branches<'t>(rest: &mut Rest<'t>) -> [&'t [Token]; 2] {
    let whole = rest.0;
    let mut depth = 0;
    let mut middle = None;
    let mut end = whole.len();
    for (index, token) in whole.iter().enumerate() {
        let Token::Command(name) = token else {
            continue;
        };
        match name.as_str() {
            "fi" if depth == 0 => {
                end = index;
                break;
            }
            "fi" => depth -= 1,
            "else" if depth == 0 => middle = Some(index),
            "iff" | "ifthenelse" => {}
            _ if name.starts_with("if") => depth += 1,
            _ => {}
        }
    }
    rest.0 = whole.get(end + 1..).unwrap_or_default();
    match middle {
        Some(middle) => [&whole[..middle], &whole[middle + 1..end]],
        None => [&whole[..end], &[]],
    }
}
