//! What each release stored and printed, which every later one has to keep to.

use crate::common::{Sandbox, repository};
use serde_json::Value;
use std::collections::BTreeSet;

const RELEASES: [&str; 2] = ["a7d2519", "faa9e27"];

fn pinned(name: &str) -> String {
    repository(&format!("tests/fixtures/release/{name}"))
}

#[test]
fn its_locks_regenerate_the_same_bytes() {
    for (release, folder, name) in [
        ("a7d2519", "problems", "brick-breaker"),
        ("a7d2519", "problems", "castle-defense"),
        ("a7d2519", "examples", "tolls"),
        ("a7d2519", "examples", "seating"),
        ("faa9e27", "examples", "ferries"),
        ("faa9e27", "examples", "summit"),
    ] {
        let sandbox = Sandbox::new();
        let problem = repository(&format!("{folder}/{name}"));
        let lock = pinned(&format!("{release}/{name}.lock"));
        sandbox.run(&["build", &problem, "--from", &lock]).exits(0);
        let written = sandbox.read(&format!("suites/{name}/suite.lock"));
        assert!(written == sandbox.read(&lock), "{name} has another lock");
    }
}

#[test]
fn its_commands_keep_their_flags() {
    let sandbox = Sandbox::new();
    let lists = RELEASES.map(|release| sandbox.read(&pinned(&format!("{release}/flags.txt"))));
    for line in lists.iter().flat_map(|list| list.lines()) {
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
fn the_folders_that_import_and_harden_wrote_keep_their_locks_and_verdicts() {
    for name in ["kattis-scored", "cms-interactive", "polygon", "hardened"] {
        let (sandbox, folder) = (Sandbox::new(), pinned(&format!("faa9e27/folders/{name}")));
        sandbox.run(&["verify", &folder]).exits(0);
        sandbox
            .run(&["judge", &folder])
            .exits(0)
            .says("all as expected");
    }
}

#[test]
fn the_json_of_the_first_release_keeps_every_key_and_type() {
    assert_json_is_kept(RELEASES[0]);
}

#[test]
fn the_json_of_the_second_release_keeps_every_key_and_type() {
    assert_json_is_kept(RELEASES[1]);
}

fn assert_json_is_kept(release: &str) {
    let sandbox = Sandbox::new();
    for (from, to) in [
        ("add", "add"),
        ("faa9e27/folders/kattis-scored", "kattis-scored"),
    ] {
        for (name, text) in sandbox.files(&pinned(from)) {
            sandbox.write(&format!("{to}/{name}"), text);
        }
    }
    let record = sandbox.read(&pinned(&format!("{release}/json.txt")));
    let runs = record.split("\n$ ");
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
