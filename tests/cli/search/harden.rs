//! `harden`

use super::{
    MANIFEST, harden, harden_with, problem_with_a_weak_subtask, score_with_missed, search,
    weak_problem,
};
use crate::common::Running;
use crate::common::Sandbox;
use std::io::{BufRead, BufReader};

#[test]
fn harden_closes_what_audit_finds() {
    let sandbox = weak_problem();
    let before = score_with_missed(&sandbox, "best = «-1000 → -500»;");
    let harmless = before["no_difference_found"].to_string();
    assert!(harmless.contains("if (a «> → >=» best)"), "{before}");

    harden_with(&sandbox, "max --inputs 100", 4).exits(0);
    assert!(sandbox.read("max/hardened.toml").contains("N=max a=max"));
    let audit = search(&sandbox, "audit max --mutants --json --inputs 40");
    let after = audit.exits(0).json()["mutants"][0].take();
    assert!(after["rejected"].as_u64() > before["rejected"].as_u64());
    assert_eq!(after["made"], before["made"]);
    assert_eq!(sandbox.read("max/problem.toml"), MANIFEST);
    sandbox.run(&["verify", "max"]).exits(0);
    sandbox.run(&["judge", "max"]).exits(0);
}

/// Starts `harden`, and waits for the first test that it adds.
fn start(sandbox: &crate::common::Sandbox) -> (Running, String) {
    let mut running = Running::start(sandbox, &["harden", "max", "--effort", "1000"]);
    let mut notes = BufReader::new(running.0.stderr.as_mut().unwrap()).lines();
    let announced = notes.next().unwrap().unwrap();
    let test = announced.strip_prefix("note: added ").unwrap().into();
    (running, test)
}

#[test]
fn a_killed_harden_keeps_what_it_had_found() {
    let sandbox = weak_problem();
    let (running, test) = start(&sandbox);
    drop(running);
    sandbox.run(&["gen", "max", "--test", &test]).exits(0);
    assert!(sandbox.read("max/suite.lock").contains(&test));
}

#[test]
fn only_one_command_adds_tests_at_a_time() {
    let sandbox = weak_problem();
    let (running, _) = start(&sandbox);
    let busy = "another casewright is adding tests to max";
    sandbox.run(&["harden", "max"]).exits(2).says(busy);
    let save = ["stress", "max", "max/from-zero.c", "--time", "60", "--save"];
    sandbox.run(&save).exits(2).says(busy);
    drop(running);
    sandbox.run(&save).exits(1);
    sandbox.run(&["verify", "max"]).exits(0);
}

#[test]
fn a_subtask_that_is_earned_against_the_declaration_gets_a_test() {
    let sandbox = problem_with_a_weak_subtask();
    (sandbox.run(&["harden", "max", "--time", "0"]))
        .exits(1)
        .says("from-zero.c still earns 40 points");
    harden(&sandbox, "max --max-tests 20").exits(0);
    assert!(sandbox.read("max/suite.lock").matches("few/").count() > 1);
    sandbox.run(&["judge", "max"]).exits(0);
    sandbox.run(&["verify", "max"]).exits(0);
}

#[test]
fn a_manifest_in_another_encoding_is_refused_and_left_alone() {
    let sandbox = weak_problem();
    let title_in_cp949 = b"title = { en = \"\xc5\xeb\xc7\xe0\xb7\xe1\" }\n";
    let manifest = [title_in_cp949, MANIFEST.as_bytes()].concat();
    let path = sandbox.write("max/problem.toml", &manifest);
    (sandbox.run(&["harden", "max"]))
        .exits(2)
        .says("problem.toml:1: this line is not UTF-8");
    assert_eq!(std::fs::read(path).unwrap(), manifest);
}

#[test]
fn a_manifest_from_windows_keeps_its_line_ends_and_its_text() {
    let sandbox = weak_problem();
    let manifest = format!("# 통행료\n{MANIFEST}").replace('\n', "\r\n");
    sandbox.write("max/problem.toml", &manifest);
    let save = ["stress", "max", "max/from-zero.c", "--time", "60", "--save"];
    sandbox.run(&save).exits(1);
    let saved = sandbox.read("max/problem.toml");
    assert!(saved.starts_with(&manifest) && !saved.replace("\r\n", "").contains('\n'));
}

#[test]
fn without_a_format_new_tests_are_spliced_from_the_old_ones() {
    let sandbox = Sandbox::new();
    let manifest = r#"version = 2
name = "menu"
reference = "right.py"
validator = "validator.py"
solutions = [{ source = "wrong.py", expect = "WA" }]
limits = { time = 5, memory = 256 }
groups = [{ name = "samples", tests = [{ file = "sample.in" }] }, { name = "secret", tests = [] }]
"#;
    let dishes = "dishes = [input() for _ in range(int(input()))]\n";
    sandbox.write("menu/problem.toml", manifest);
    sandbox.write("menu/sample.in", "3\nhot soup\nplain rice\ntea\n");
    sandbox.write("menu/right.py", format!("{dishes}print(len(set(dishes)))"));
    sandbox.write("menu/wrong.py", format!("{dishes}print(len(dishes))"));
    let harden = || {
        sandbox.run(&[
            "harden",
            "menu",
            "--effort",
            "1",
            "--inputs",
            "30",
            "--max-tests",
            "4",
            "--seed",
            "1",
        ])
    };

    sandbox.write("menu/validator.py", "");
    harden().exits(2).says("a validator that checks them");
    let checks = "import sys\ncount, *rest = sys.stdin.read().splitlines()\nassert count == str(len(rest)) and rest";
    sandbox.write("menu/validator.py", checks);
    harden().exits(0);
    sandbox.run(&["judge", "menu"]).exits(0);
}
