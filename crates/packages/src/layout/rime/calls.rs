//! Reads Rime's files, which are Python, without running them. They may hold only calls and
//! assignments, whose values are literals, names, lists and sums of strings.

use crate::import::{Reading, Result};
use serde_json::Value;
use std::collections::BTreeMap;
use tree_sitter::{Node, Parser};

pub(super) struct Call {
    pub function: String,
    positional: Vec<Value>,
    named: BTreeMap<String, Value>,
}

impl Call {
    /// An argument by its name, or else by its place. `None` in Python is as good as none.
    pub(super) fn argument(&self, name: &str, place: usize) -> Option<&Value> {
        let value = self.named.get(name).or(self.positional.get(place));
        value.filter(|value| !value.is_null())
    }

    pub(super) fn keyword(&self, name: &str) -> Option<&Value> {
        self.argument(name, usize::MAX)
    }

    pub(super) fn text(&self, name: &str, place: usize) -> Option<&str> {
        self.argument(name, place)?.as_str()
    }
}

pub(super) fn read(reading: &Reading<'_>, file: &str) -> Result<Vec<Call>> {
    let text = reading.source.lossy_text(file)?;
    let mut parser = Parser::new();
    let ready = parser.set_language(&tree_sitter_python::LANGUAGE.into());
    let Some(tree) = ready.ok().and_then(|()| parser.parse(&text, None)) else {
        return Err(reading.source.malformed(file, "it is not Python"));
    };
    let mut script = Script {
        text: &text,
        names: BTreeMap::new(),
        calls: Vec::new(),
    };
    for statement in parts(tree.root_node()) {
        if statement.has_error() || script.follow(statement).is_none() {
            let line = statement.start_position().row + 1;
            let what = format!("line {line}, which only Python itself can work out");
            return Err(reading.refusal(file, what, "write the calls of Rime with plain values"));
        }
    }
    Ok(script.calls)
}

fn parts(node: Node<'_>) -> Vec<Node<'_>> {
    let mut cursor = node.walk();
    let parts = node.named_children(&mut cursor);
    parts
        .filter(|part| !part.is_extra() || part.is_error())
        .collect()
}

/// The names that Rime itself defines, each of which stands for its own text.
const GIVEN: [&str; 6] = [
    "AC",
    "WA",
    "TLE",
    "RE",
    "rime_judge_runner",
    "testlib_judge_runner",
];
const MAX_DEPTH: usize = 32;
const MAX_TEXT: usize = 10_000;

struct Script<'a> {
    text: &'a str,
    names: BTreeMap<&'a str, Value>,
    calls: Vec<Call>,
}

impl<'a> Script<'a> {
    fn text_of(&self, node: Node<'_>) -> &'a str {
        &self.text[node.byte_range()]
    }

    /// `None` for a statement of any other form.
    fn follow(&mut self, statement: Node<'_>) -> Option<()> {
        let ("expression_statement", &[node]) = (statement.kind(), &parts(statement)[..]) else {
            return None;
        };
        match (node.kind(), &parts(node)[..]) {
            ("assignment", &[name, value]) if name.kind() == "identifier" => {
                let value = self.value(value, 0)?;
                self.names.insert(self.text_of(name), value);
            }
            ("call", &[function, arguments]) if arguments.kind() == "argument_list" => {
                let call = self.call(function, arguments)?;
                self.calls.push(call);
            }
            ("string", _) => {}
            _ => return None,
        }
        Some(())
    }

    fn call(&self, function: Node<'_>, arguments: Node<'_>) -> Option<Call> {
        let mut call = Call {
            function: self.text_of(function).into(),
            positional: Vec::new(),
            named: BTreeMap::new(),
        };
        for argument in parts(arguments) {
            if let ("keyword_argument", &[name, value]) = (argument.kind(), &parts(argument)[..]) {
                let value = self.value(value, 0)?;
                call.named.insert(self.text_of(name).into(), value);
            } else {
                call.positional.push(self.value(argument, 0)?);
            }
        }
        Some(call)
    }

    fn value(&self, node: Node<'_>, depth: usize) -> Option<Value> {
        if depth > MAX_DEPTH {
            return None;
        }
        let text = self.text_of(node);
        let inner = |part| self.value(part, depth + 1);
        let value: Value = match (node.kind(), &parts(node)[..]) {
            ("none", _) => Value::Null,
            ("true" | "false", _) => (text == "True").into(),
            ("integer" | "float", _) => text.parse::<f64>().ok()?.into(),
            ("identifier", _) if GIVEN.contains(&text) => text.into(),
            ("identifier", _) => self.names.get(text)?.clone(),
            ("list" | "tuple", items) => items.iter().copied().map(inner).collect::<Option<_>>()?,
            ("string", [start, .., end]) if text.starts_with(['"', '\'', 'u']) => {
                let content = &self.text[start.end_byte()..end.start_byte()];
                (!content.contains('\\')).then_some(content)?.into()
            }
            ("binary_operator", &[left, right]) if node.child(1)?.kind() == "+" => {
                format!("{}{}", inner(left)?.as_str()?, inner(right)?.as_str()?).into()
            }
            _ => return None,
        };
        // Each assignment could double a value.
        (value.to_string().len() <= MAX_TEXT).then_some(value)
    }
}
