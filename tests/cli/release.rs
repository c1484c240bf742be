//! What release a7d2519 stored and printed, which every later one has to keep to.

use crate::common::{Sandbox, repository};
use serde_json::Value;
use std::collections::BTreeSet;

#[test]
fn its_locks_regenerate_the_same_bytes() {
    for (folder, name) in [
        ("problems", "brick-breaker"),
        ("problems", "castle-defense"),
        ("examples", "tolls"),
        ("examples", "seating"),
    ] {
        let sandbox = Sandbox::new();
        let problem = repository(&format!("{folder}/{name}"));
        let lock = repository(&format!("tests/fixtures/release/{name}.lock"));
        sandbox.run(&["build", &problem, "--from", &lock]).exits(0);
        let written = sandbox.read(&format!("suites/{name}/suite.lock"));
        assert!(written == sandbox.read(&lock), "{name} has another lock");
    }
}

#[test]
fn its_commands_keep_their_flags() {
    let sandbox = Sandbox::new();
    for line in include_str!("../fixtures/release/flags.txt").lines() {
        let (command, flags) = line.split_once(' ').unwrap();
        let help = sandbox.run(&[command, "--help"]).exits(0).stdout;
        let options = help.lines().filter(|it| it.trim_start().starts_with('-'));
        let offered: Vec<_> = options.flat_map(|it| it.split([' ', ','])).collect();
        for flag in flags.split(' ') {
            assert!(offered.contains(&flag), "{command} has lost {flag}");
        }
    }
}

/// Adds `path:type` for every type that a value and its parts can be read as.
fn describe(value: &Value, path: &str, found: &mut BTreeSet<String>) {
    let kinds: &[&str] = match value {
        Value::Null => &[],
        Value::Bool(_) => &["boolean"],
        Value::Number(number) if number.is_f64() => &["number"],
        Value::Number(_) => &["number", "integer"],
        Value::String(_) => &["string"],
        Value::Array(items) => {
            for item in items {
                describe(item, &format!("{path}[]"), found);
            }
            &["array"]
        }
        Value::Object(members) => {
            for (key, member) in members {
                describe(member, &format!("{path}.{key}"), found);
            }
            &[]
        }
    };
    let kinds = kinds.iter().chain(&["any"]);
    found.extend(kinds.map(|kind| format!("{path}:{kind}")));
}

#[test]
fn its_json_keeps_every_key_and_type() {
    let sandbox = Sandbox::new();
    for (name, text) in sandbox.files(&repository("tests/fixtures/release/add")) {
        sandbox.write(&format!("add/{name}"), text);
    }
    let runs = include_str!("../fixtures/release/json.txt").split("\n$ ");
    for run in runs.skip(1) {
        let mut lines = run.lines();
        let (command, exit) = (lines.next().unwrap(), lines.next().unwrap());
        let code = exit.strip_prefix("exit ").unwrap().parse().unwrap();
        let mut found = BTreeSet::new();
        describe(&sandbox.shell(command).exits(code).json(), "", &mut found);
        let lost: Vec<_> = lines.filter(|key| !found.contains(*key)).collect();
        assert!(lost.is_empty(), "`{command}` has lost {lost:?}");
    }
}
