//! `--shard` and `merge`.

use super::{WRONG, contest, scored};
use crate::common::Sandbox;
use serde_json::Value;

/// Without what is measured.
fn steady(mut json: Value) -> Value {
    match &mut json {
        Value::Object(keys) => {
            keys.retain(|key, _| !["seconds", "memory", "slowest_accepted"].contains(&&**key));
            keys.values_mut().for_each(|it| *it = steady(it.take()));
        }
        Value::Array(items) => items.iter_mut().for_each(|it| *it = steady(it.take())),
        _ => {}
    }
    json
}

/// Runs three shards at once, and returns the JSON of one run.
#[track_caller]
fn assert_merges(sandbox: &Sandbox, command: &str, code: i32) -> Value {
    let job = format!("casewright {command} --shard {{}}/3 --json > part{{}}.json");
    sandbox.shell(&format!("seq 3 | xargs -P3 -I{{}} sh -c '{job}'"));
    let merged = sandbox
        .line("merge part3.json part1.json part2.json")
        .exits(code);
    let whole = sandbox
        .line(&format!("{command} --json"))
        .exits(code)
        .json();
    assert_eq!(steady(merged.json()), steady(whole.clone()));
    whole
}

fn class() -> Sandbox {
    let sandbox = scored();
    for number in 0..7 {
        sandbox.write(
            &format!("class/{number}.sh"),
            WRONG.replace("10", &format!("{number}0")),
        );
    }
    sandbox.write("class/7.sh", sandbox.read("twice/twice.sh"));
    sandbox
}

#[test]
fn the_shards_of_a_class_merge_into_one_run() {
    let sandbox = class();
    let whole = assert_merges(&sandbox, "judge twice class", 1);
    assert_eq!(whole["solutions"].as_array().unwrap().len(), 8);
    assert_eq!(
        sandbox
            .read("part2.json")
            .matches("\"as_expected\"")
            .count(),
        3
    );
    sandbox
        .line("merge part1.json part2.json part3.json --csv m.csv")
        .exits(1);
    assert!(
        sandbox
            .read("m.csv")
            .lines()
            .last()
            .unwrap()
            .starts_with("class/7.sh,AC,100,30,70,")
    );
}

#[test]
fn the_tests_of_one_solution_are_dealt_out() {
    for sandbox in [Sandbox::with_twice(), scored()] {
        sandbox.write("right.sh", sandbox.read("twice/twice.sh"));
        sandbox.write("wrong.sh", WRONG);
        sandbox.write("broken.c", "nothing");
        assert_merges(&sandbox, "judge twice wrong.sh", 1);
        assert_merges(&sandbox, "judge twice wrong.sh --all", 1);
        assert_merges(&sandbox, "judge twice broken.c", 1);
        let whole = assert_merges(&sandbox, "judge twice right.sh", 0);
        let tests = whole["solutions"][0]["tests"].as_array().unwrap().len();
        let first_part = sandbox.read("part1.json").matches("\"remembered\"").count();
        assert_eq!(first_part, tests.div_ceil(3));
    }
}

#[test]
fn the_packages_of_a_folder_are_dealt_out() {
    let sandbox = Sandbox::new();
    for (name, answer) in [("a", 6), ("b", 7), ("c", 6), ("d", 6)] {
        let write = |file, text: &str| sandbox.write(&format!("archive/{name}/{file}"), text);
        write("problem.yaml", "name: Twice\n");
        write(".timelimit", "5\n");
        write("submissions/accepted/a.py", "print(2 * int(input()))\n");
        write("data/secret/1.in", "3\n");
        write("data/secret/1.ans", &format!("{answer}\n"));
    }
    assert_merges(&sandbox, "judge archive", 1);
    assert_eq!(sandbox.read("part1.json").matches("\"label\"").count(), 2);
    assert_merges(&sandbox, "audit archive --time 0", 1);
    sandbox.shell("casewright judge archive --json --shard 1/3 > part1.json");
    let mixed = sandbox.line("merge part1.json part2.json part3.json");
    mixed.exits(2).says("parts of different work");
}

#[test]
fn the_shards_of_a_contest_merge_even_with_a_broken_problem() {
    let sandbox = contest();
    sandbox.write("twice/wrong.sh", WRONG);
    sandbox.declare(r#"solutions = [{ source = "wrong.sh", expect = "AC" }]"#);
    assert_merges(&sandbox, "judge .", 1);
    sandbox.edit("again/problem.toml", "memory", "memroy");
    assert_merges(&sandbox, "judge .", 2);
}

#[test]
fn the_shards_of_a_contests_class_give_the_same_marks() {
    let sandbox = contest();
    for file in ["ann/A.sh", "ann/B.sh", "bob/B.sh", "cat/A.sh", "dan/x.sh"] {
        sandbox.write(&format!("class/{file}"), WRONG);
    }
    assert_merges(&sandbox, "judge . class", 2);
    sandbox.line("merge part1.json part2.json part3.json --csv merged.csv");
    sandbox.line("judge . class --csv whole.csv");
    assert_eq!(sandbox.read("merged.csv"), sandbox.read("whole.csv"));
}

#[test]
fn the_shards_of_mutants_merge_into_one_audit() {
    let sandbox = Sandbox::new();
    sandbox.echo_problem();
    let body = "if (n > 100) n = n + 1 - 1;\nif (n < 3) n = n * 1;\nprintf";
    sandbox.edit("echo/echo.c", "printf", body);
    let whole = assert_merges(&sandbox, "audit echo --mutants --time 0", 1);
    assert!(
        whole["mutants"][0]["no_difference_found"]
            .as_array()
            .unwrap()
            .len()
            > 3
    );
}

#[test]
fn parts_that_do_not_make_a_whole_are_refused() {
    let sandbox = class();
    sandbox.shell("casewright judge twice class --json > whole.json");
    sandbox.shell("casewright judge twice class --json --shard 1/2 > a.json");
    sandbox.write("class/0.sh", "echo edited\n");
    sandbox.shell("casewright judge twice class --json --shard 2/2 > b.json");
    sandbox.write("cut.json", &sandbox.read("a.json")[..50]);
    for (files, message) in [
        ("a.json", "part 2 of 2 is missing"),
        ("a.json a.json", "are the same part"),
        ("a.json b.json", "parts of different work"),
        (
            "whole.json",
            "whole.json is not what `judge` or `audit` prints",
        ),
        ("cut.json", "cut.json is not JSON"),
    ] {
        sandbox
            .line(&format!("merge {files}"))
            .exits(2)
            .says(message);
    }
    sandbox
        .line("judge twice --shard 0/2")
        .exits(2)
        .says("K from 1 to N");
}
