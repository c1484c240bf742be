//! Translates a Checktestdata script into a format that accepts exactly the same bytes.
//!
//! A script reads byte by byte and a format line by line, so the commands up to each `NEWLINE` become
//! one statement, and the rules among them follow it. Every step returns `None` where it cannot be
//! exact, and the script is then run as a program.

mod formula;
mod script;
mod words;

use casewright_validators::{InputFormat, Int, Interval};
use formula::{Meaning, Number, Scope};
use itertools::Itertools;
use script::{Command, Tokens};
use std::collections::{HashMap, HashSet};

pub(crate) const ENDING: &str = ".ctd";

/// The most that one `SET` may assign or add. An input has at most 10^9 rounds, and so a `var` stays within `STATE`.
const STEP: Int = Int::pow(10, 18);
const STATE: Int = Int::pow(10, 30);
/// The words of the script's alphabet that cannot be names in a format.
const RESERVED: &str = "const line grid rows tree graph repeat choose require else in and or not";

pub(super) fn translate(text: &str) -> Option<InputFormat> {
    let tokens = script::tokens(text);
    let mut commands = script::parse(&tokens)?;
    commands.pop_if(|last| last.name == "EOF" && last.arguments.is_empty());
    let assignments = commands.iter().flat_map(Command::assignments);
    let mut translator = Translator {
        assignments: assignments.counts_by(|(variable, _)| variable),
        taken: RESERVED.split(' ').map(String::from).collect(),
        scope: Scope::new(),
    };
    let lines = translator.block(&commands)?.into_iter();
    let text = lines.flat_map(Statement::lines).join("\n") + "\n";
    let format = InputFormat::parse(&text).ok()?;
    format.warnings().is_empty().then_some(format)
}

enum Statement {
    /// Its fields, and whether each is a single integer.
    Line(Vec<String>, bool),
    /// Its rounds and its body.
    Repeat(String, Vec<Statement>),
    Other(String),
}

impl Statement {
    fn lines(self) -> Vec<String> {
        match self {
            Self::Line(fields, _) => vec![format!("line {}", fields.join(", "))],
            Self::Other(text) => vec![text],
            Self::Repeat(rounds, body) => {
                let inner = body.into_iter().flat_map(Self::lines);
                let mut lines = vec![format!("repeat {rounds} {{")];
                lines.extend(inner.map(|line| format!("  {line}")));
                lines.push("}".into());
                lines
            }
        }
    }
}

/// The line that is being read.
#[derive(Default)]
struct Line<'a> {
    fields: Vec<String>,
    spaces: usize,
    has_other_than_integers: bool,
    rules: Vec<String>,
    /// What its `SET`s have changed. A later field cannot use those, since the rules follow the line.
    changed: Vec<&'a str>,
}

/// The start of a loop.
struct Head<'a> {
    count: Number,
    /// The variable that counts the rounds, and its name in the format.
    index: Option<(&'a str, String)>,
    separator: Option<&'a str>,
    /// What still holds after the loop.
    outside: Scope<'a>,
}

impl Head<'_> {
    fn rounds(&self) -> String {
        match &self.index {
            Some((_, index)) => format!("{index} in 0..{} - 1", self.count.text),
            None => self.count.text.clone(),
        }
    }
}

struct Translator<'a> {
    /// How many commands assign each variable.
    assignments: HashMap<&'a str, usize>,
    /// The names of the format.
    taken: HashSet<String>,
    scope: Scope<'a>,
}

impl<'a> Translator<'a> {
    fn block(&mut self, commands: &[Command<'a>]) -> Option<Vec<Statement>> {
        let mut statements = Vec::new();
        let mut line = Line::default();
        let mut rest = commands;
        while let Some(command) = rest.split_off_first() {
            let wants_field = line.spaces == line.fields.len();
            match (command.name, &command.arguments[..]) {
                ("SPACE", []) if !wants_field => line.spaces += 1,
                ("NEWLINE", []) if !wants_field => {
                    let fields = std::mem::take(&mut line.fields);
                    statements.push(Statement::Line(fields, !line.has_other_than_integers));
                }
                ("ASSERT", [test]) => {
                    let condition = formula::condition(test, &self.scope)?;
                    line.rules.push(format!("require {condition}"));
                }
                ("SET", assignments) if !assignments.is_empty() => {
                    for assignment in assignments {
                        line.rules.push(self.set(assignment)?);
                        line.changed.push(assignment[0]);
                    }
                }
                ("REP" | "REPI", _) if line.fields.is_empty() && command.mentions(&["NEWLINE"]) => {
                    statements.push(self.repeat(command, &mut rest)?);
                }
                _ if wants_field && !command.mentions(&line.changed) => {
                    let field = self.field(command, &mut line.rules)?;
                    line.fields.push(field);
                    line.has_other_than_integers |= command.name != "INT";
                }
                _ => return None,
            }
            if line.fields.is_empty() {
                let rules = std::mem::take(&mut line).rules;
                statements.extend(rules.into_iter().map(Statement::Other));
            }
        }
        line.fields.is_empty().then_some(statements)
    }

    /// A name that the format does not have yet. A script may use a variable again and again.
    fn fresh(&mut self, wanted: &str) -> String {
        let mut name = wanted.to_owned();
        for number in 2.. {
            if self.taken.insert(name.clone()) {
                break;
            }
            name = format!("{wanted}_{number}");
        }
        name
    }

    fn number(&self, tokens: Tokens<'_>) -> Option<Number> {
        formula::number(tokens, &self.scope)
    }

    /// Gives a variable its meaning from here on, and returns its name in the format.
    fn bind(
        &mut self,
        variable: &'a str,
        meaning: impl FnOnce(String) -> Meaning,
    ) -> Option<String> {
        if !variable.starts_with(|first: char| first.is_ascii_lowercase()) {
            return None;
        }
        let name = self.fresh(variable);
        self.scope.insert(variable, meaning(name.clone()));
        Some(name)
    }

    fn bind_number(&mut self, variable: &'a str, range: Interval) -> Option<String> {
        self.bind(variable, |text| Meaning::Number(Number { text, range }))
    }

    fn set(&mut self, assignment: Tokens<'a>) -> Option<String> {
        let [variable, "=", value @ ..] = assignment else {
            return None;
        };
        let Number { text, range } = self.number(value)?;
        if let (1, Some(constant)) = (self.assignments[variable], range.only()) {
            let name = self.bind_number(variable, range)?;
            return Some(format!("const {name} = {constant}"));
        }
        let state = match self.scope.get(variable) {
            Some(Meaning::State(state)) => Some(&state.text),
            _ => None,
        };
        let (change, least) = match (state, value) {
            (Some(_), [first, "+", step @ ..]) if first == variable => {
                (self.number(step)?.range, 0)
            }
            _ => (range, -STATE),
        };
        if change.low < least || change.high > STEP {
            return None;
        }
        if let Some(name) = state {
            return Some(format!("set {name} = {text}"));
        }
        let range = Interval::new(-STATE, STATE);
        let name = self.bind(variable, |text| Meaning::State(Number { text, range }))?;
        Some(format!("var {name} = {text}"))
    }

    /// The limits of an `INT`, and the range of its values.
    fn limits(&self, low: Tokens<'_>, high: Tokens<'_>) -> Option<Number> {
        let low = self.number(low)?;
        let high = self.number(high)?;
        Some(Number {
            text: format!("in {}..{}", low.text, high.text),
            range: Interval::new(low.range.low, high.range.high),
        })
    }

    fn field(&mut self, command: &Command<'a>, rules: &mut Vec<String>) -> Option<String> {
        match (command.name, &command.arguments[..]) {
            ("STRING", [text]) => Some(format!("\"{}\"", words::literal(text)?)),
            ("INT", [low, high, target @ ..]) => {
                let limits = self.limits(low, high)?;
                let name = match target {
                    [] => self.fresh("value"),
                    [[variable]] => self.bind_number(variable, limits.range)?,
                    _ => return None,
                };
                Some(format!("{name} {}", limits.text))
            }
            ("REGEX", [pattern, target @ ..]) => {
                let (limits, range) = words::limits(words::literal(pattern)?)?;
                let length = |name| {
                    Meaning::Word(Number {
                        text: format!("len({name})"),
                        range,
                    })
                };
                let name = match target {
                    [] => self.fresh("word"),
                    [[variable]] => self.bind(variable, length)?,
                    _ => return None,
                };
                Some(format!("{name} {limits}"))
            }
            ("REP" | "REPI", _) => {
                let head = self.enter(command)?;
                // With no round, the spaces around the field would stand side by side.
                if head.count.range.low < 1 {
                    return None;
                }
                let field = self.repeated_field(&head, &command.body, rules);
                self.scope = head.outside;
                field
            }
            _ => None,
        }
    }

    /// A word that is read letter by letter, or an array with the rules for its elements.
    fn repeated_field(
        &mut self,
        head: &Head<'a>,
        body: &[Command<'a>],
        rules: &mut Vec<String>,
    ) -> Option<String> {
        let count = &head.count.text;
        let (reading, tests) = body.split_first()?;
        match (head.separator, reading.name, &reading.arguments[..]) {
            (None, "REGEX", [pattern]) if tests.is_empty() => {
                let (alphabet, lengths) = words::letters(words::literal(pattern)?)?;
                let name = self.fresh("word");
                (lengths.high == 1).then(|| format!("{name} of \"{alphabet}\" length {count}"))
            }
            (Some("SPACE"), "INT", [low, high, target @ ..]) => {
                let limits = self.limits(low, high)?;
                let index = head.index.as_ref();
                let name = match (target, index) {
                    ([], _) => self.fresh("values"),
                    ([[variable]], _) if tests.is_empty() => {
                        self.bind_number(variable, limits.range)?
                    }
                    ([[variable, "[", at, "]"]], Some((own, index))) if at == own => {
                        self.bind(variable, |name| {
                            let text = format!("{name}[{index}]");
                            Meaning::Element(
                                (*own).into(),
                                Number {
                                    text,
                                    range: limits.range,
                                },
                            )
                        })?
                    }
                    _ => return None,
                };
                for test in tests {
                    let ("ASSERT", [test], Some(_)) = (test.name, &test.arguments[..], index)
                    else {
                        return None;
                    };
                    let condition = formula::condition(test, &self.scope)?;
                    rules.push(format!("require all({}: {condition})", head.rounds()));
                }
                Some(format!("{name}[{}] {}", head.rounds(), limits.text))
            }
            _ => None,
        }
    }

    /// A loop over whole lines. `rest` is what follows it.
    fn repeat(&mut self, command: &Command<'a>, rest: &mut &[Command<'a>]) -> Option<Statement> {
        let head = self.enter(command)?;
        let mut body = command.body.clone();
        if let Some(separator) = head.separator {
            // Line ends between the rounds and one after them are a line end after each round.
            let next = rest.split_off_first()?;
            if separator != "NEWLINE" || next.name != "NEWLINE" || head.count.range.low < 1 {
                return None;
            }
            body.push(next.clone());
        }
        let body = self.block(&body)?;
        let rounds = head.rounds();
        self.scope = head.outside;
        if let [Statement::Line(columns, true)] = &body[..] {
            let name = self.fresh("table");
            return Some(Statement::Other(format!(
                "rows {name}[{rounds}]: {}",
                columns.join(", ")
            )));
        }
        Some(Statement::Repeat(rounds, body))
    }

    /// Starts a loop. A value that the body assigns differs between the rounds, so only a `var` may be
    /// used before it is assigned.
    fn enter(&mut self, command: &Command<'a>) -> Option<Head<'a>> {
        let (variable, arguments) = match (command.name, &command.arguments[..]) {
            ("REPI", [[variable], arguments @ ..]) => (Some(*variable), arguments),
            ("REP", arguments) => (None, arguments),
            _ => return None,
        };
        let (count, separator) = match arguments {
            [count] => (self.number(count)?, None),
            [count, [separator]] => (self.number(count)?, Some(*separator)),
            _ => return None,
        };
        for (variable, assigner) in command.assignments() {
            if assigner != "SET" || !matches!(self.scope.get(variable), Some(Meaning::State(_))) {
                self.scope.remove(variable);
            }
        }
        let outside = self.scope.clone();
        let mut index = None;
        if let Some(variable) = variable {
            let range = Interval::new(0, count.range.high);
            index = Some((variable, self.bind_number(variable, range)?));
        }
        (count.range.low >= 0).then_some(Head {
            count,
            index,
            separator,
            outside,
        })
    }
}
