//! `audit`

use super::{MAXIMUM, problem_with_a_weak_subtask, sometimes_wrong_if, weak_problem};
use crate::common::{Running, Sandbox};
use rustix::process::{Pid, Signal, kill_process};
use std::io::{BufRead, BufReader, Read};

#[test]
fn audit_names_each_weakness_and_changes_nothing() {
    let sandbox = weak_problem();
    sandbox.edit(
        "max/problem.toml",
        "count = 2 },",
        "count = 2 }, { generate = \"random N=1 a=7\", count = 5 },",
    );
    sandbox.write(
        "max/problem.toml",
        sandbox.read("max/problem.toml") + "[waivers]\n\"a.min\" = \"Nobody cares\"\n",
    );
    (sandbox.run(&["audit", "max"]).exits(1))
        .says("N.min = 1      reached by 5 tests")
        .says("N.max = 30     missed; the closest is 5")
        .says("waived: Nobody cares")
        .says("`7` dominates")
        .says("have the same input")
        .says("from-zero.c  AC   passes every test");
    assert_eq!(
        std::fs::read_dir(sandbox.path().join("max"))
            .unwrap()
            .count(),
        4
    );
}

#[test]
fn audit_catches_a_lax_validator_and_checker() {
    let sandbox = weak_problem();
    sandbox.write("max/lax.c", "int main() { return 0; }\n");
    sandbox.write("max/fine.in", "1\n1\n");
    sandbox.edit(
        "max/problem.toml",
        "limits =",
        "checker = \"lax.c\"\nvalidator = \"lax.c\"\ninvalid = [\"fine.in\"]\nlimits =",
    );
    (sandbox.run(&["audit", "max"]).exits(1))
        .says("N-too-high: input.format refuses it, but the validator program does not")
        .says("fine.in: it passes validation")
        .says("empty: the checker accepts it");
}

#[test]
fn a_mutant_whose_failure_does_not_repeat_is_flaky_and_not_missed() {
    let sandbox = weak_problem();
    // The suite has N = 5 only, so it passes this program and its harmless mutants.
    sandbox.write("coin.c", sometimes_wrong_if("n != 5"));
    let audit = super::search(
        &sandbox,
        "audit max --mutants --source coin.c --json --inputs 1000",
    );
    let score = audit.exits(1).json()["mutants"][0].take();
    let lists = ["missed", "flaky", "no_difference_found"];
    let result = lists.map(|list| score[list].to_string().contains("if (a «> → >=» best)"));
    assert_eq!(result, [false, true, false]);
}

#[test]
fn checks_that_could_not_fail_are_not_shown() {
    let sandbox = weak_problem();
    sandbox
        .run(&["audit", "max"])
        .exits(1)
        .never_says("refused");
    let audit = sandbox.run(&["audit", "max", "--json"]).json();
    assert_eq!(audit["invalid_inputs"], serde_json::json!([]));
}

#[test]
fn a_solution_that_earns_more_than_it_declares_is_a_fault() {
    (problem_with_a_weak_subtask().run(&["audit", "max"]))
        .exits(1)
        .never_says("missed")
        .says("earns 40 points, in few, but is declared to earn 0");
}

#[test]
fn audit_ends_with_ranked_holes_whose_commands_show_them_again() {
    let sandbox = weak_problem();
    sandbox.write("max/capped.c", MAXIMUM.replace("i < n", "i < n && i < 6"));
    let declared = "solutions = [{ source = 'capped.c', expect = 'AC' }, ";
    sandbox.edit("max/problem.toml", "solutions = [", declared);
    let audit = super::search(&sandbox, "audit max --holes --inputs 200").exits(1);
    let (_, list) = audit.stdout.split_once("2 holes\n").unwrap();
    assert!(list.starts_with("  1. max/capped.c passes every test, but here it gets WA"));
    assert!(
        list.contains("  2. max/from-zero.c passes every test"),
        "{list}"
    );
    let commands = list
        .lines()
        .filter(|line| line.contains("casewright stress"));
    let inputs = ["\n7\n", "\n1\n-1\n"];
    for (command, input) in itertools::zip_eq(commands, inputs) {
        sandbox.shell(command).exits(1).says(input);
    }
    let invalid = sandbox.feed(&["stress", "max", "max/capped.c", "--input", "-"], "0\n");
    invalid.exits(2).says("<stdin>");
}

#[test]
fn a_reference_that_overflows_on_long_inputs_is_one_hole_and_is_named() {
    let sandbox = Sandbox::new();
    let sum = |kind: &str| {
        format!(
            "#include <stdio.h>\nint main() {{ int n; long a; {kind} sum = 0; scanf(\"%d\", &n);\n\
             while (n--) scanf(\"%ld\", &a), sum += a;\nprintf(\"%ld\\n\", (long) sum); }}"
        )
    };
    sandbox.write("sum/narrow.c", sum("unsigned"));
    sandbox.write("sum/wide.c", sum("long"));
    sandbox.write("sum/wider.c", sum("__int128"));
    sandbox.write(
        "sum/input.format",
        "line N in 1..10^5\nline a[N] in 1..10^6",
    );
    let manifest = "version = 2\nname = 'sum'\ntitle = { en = 'Sum' }\nreference = 'narrow.c'
        solutions = [{ source = 'wide.c', expect = 'AC' }, { source = 'wider.c', expect = 'AC' }]
        limits = { time = 5, memory = 256 }
        groups = [{ name = 'all', tests = [{ generate = 'random N=9' }] }]";
    sandbox.write("sum/problem.toml", manifest);
    let audit = super::search(&sandbox, "audit sum --holes --inputs 30").exits(1);
    let hole =
        "1 hole\n  1. sum/narrow.c passes every test, but here 2 other accepted solutions agree";
    audit.says(hole);
}

#[test]
fn a_generator_seeded_from_the_clock_is_caught() {
    let sandbox = Sandbox::with_twice();
    let audit = || sandbox.run(&["audit", "twice"]);
    audit().never_says("not deterministic");
    sandbox.write("twice/fixed.sh", "echo $(($(date +%s) % 500 + 1))\n");
    // The clock may also tick between the two runs that building makes.
    assert_ne!(audit().says("not deterministic").code, 0);
}

#[test]
fn an_interrupted_search_gives_no_verdict() {
    let sandbox = weak_problem();
    let audit = |time| ["audit", "max", "--mutants", "--time", time, "--verbose"];
    sandbox.run(&audit("0")).says("Mutants of");
    // The mutants' results are cached now, so a long row of runs is the search.
    let mut running = Running::start(&sandbox, &audit("600"));
    let mut log = BufReader::new(running.0.stderr.take().unwrap()).lines();
    let mut runs = log
        .by_ref()
        .filter(|line| line.as_ref().unwrap().contains("run: "));
    runs.nth(100).unwrap().unwrap();
    kill_process(Pid::from_child(&running.0), Signal::INT).unwrap();
    log.for_each(drop);
    assert_eq!(running.0.wait().unwrap().code(), Some(130));
    let mut shown = String::new();
    running
        .0
        .stdout
        .take()
        .unwrap()
        .read_to_string(&mut shown)
        .unwrap();
    assert!(!shown.contains("Mutants of"), "{shown}");
}
