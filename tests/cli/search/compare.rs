//! `compare`

use super::MAXIMUM;
use crate::common::{Outcome, Sandbox};

/// Holds `max.c`, `last.c`, which never looks at the last of three or more numbers, and a sample.
fn two_programs() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("max.c", MAXIMUM);
    sandbox.write("last.c", MAXIMUM.replace("i < n", "i < n - (n > 2)"));
    sandbox.write("sample.in", "4\n30 70 10 20\n");
    sandbox
}

fn compare(sandbox: &Sandbox, arguments: &str) -> Outcome {
    super::search(sandbox, &format!("compare {arguments} --seed 1"))
}

#[test]
fn a_sample_leads_to_the_smallest_difference() {
    let sandbox = two_programs();
    compare(&sandbox, "last.c max.c --like sample.in --out hack.in")
        .exits(1)
        .says("line a[N] in 1..100")
        .says("casewright infer sample.in > input.format")
        .says("last.c\n1\n\nmax.c\n2\n");
    assert_eq!(sandbox.read("hack.in"), "3\n1 1 2\n");
    assert_eq!(sandbox.files("").len(), 4);
}

#[test]
fn a_sample_as_windows_saves_it_gives_the_same() {
    let sandbox = two_programs();
    sandbox.write("sample.in", "\u{feff}4\r\n30 70 10 20 ");
    let found = compare(&sandbox, "last.c max.c --like sample.in --json").exits(1);
    assert_eq!(found.json()["find"]["input"], "3\n1 1 2\n");
}

#[test]
fn a_corrected_format_is_kept_to() {
    let sandbox = two_programs();
    sandbox.write("input.format", "line N in 1..2  line a[N] in 1..100");
    compare(&sandbox, "last.c max.c --format input.format --inputs 100")
        .exits(0)
        .says("No difference found");
}

#[test]
fn the_input_of_a_generator_is_shrunk_too() {
    let sandbox = two_programs();
    let generator = "import random, sys\nrandom.seed(sys.argv[1])\nn = random.randint(1, 9)\n\
                     print(n)\nprint(*[random.randint(1, 100) for _ in range(n)])\n";
    sandbox.write("tools/gen.py", generator);
    let found = compare(&sandbox, "last.c max.c --generator tools/gen.py --json").exits(1);
    let input = found.json()["find"]["input"].take();
    assert!(input.as_str().unwrap().starts_with("3\n"), "{input}");

    sandbox.write("tools/gen.py", "raise ValueError('no luck')");
    (compare(&sandbox, "last.c max.c --generator tools/gen.py").exits(2)).says("no luck");
}

#[test]
fn the_checker_decides_what_is_a_difference() {
    let sandbox = two_programs();
    sandbox.write("real.c", MAXIMUM.replace(r"%d\n", r"%d.0000001\n"));
    sandbox.write("any/thing.c", "int main() { return 0; }\n");
    let run = |rest| compare(&sandbox, &format!("real.c max.c --like sample.in {rest}"));
    run("").exits(1);
    run("--checker floats --inputs 100").exits(0);
    run("--checker any/thing.c --inputs 100").exits(0);
    run("--checker float").exits(2).says("`floats`");
}

#[test]
fn a_crash_is_a_find_unless_it_leaves_no_answer() {
    let sandbox = two_programs();
    sandbox.write(
        "crash.c",
        MAXIMUM.replace("    for", "if (n == 2) return 3; for"),
    );
    compare(&sandbox, "crash.c max.c --like sample.in")
        .exits(1)
        .says("RE in crash.c")
        .says("\n2\n1 1\n");
    compare(&sandbox, "last.c crash.c --like sample.in")
        .exits(1)
        .says("They differ");
    compare(&sandbox, "max.c crash.c --like sample.in --inputs 200")
        .exits(0)
        .says("crash.c crashed on");
}

#[test]
fn a_program_that_never_ends_on_a_tiny_input_has_failed() {
    let sandbox = two_programs();
    let spin = "for (volatile int on = n == 1; on;) {} for";
    sandbox.write("loop.c", MAXIMUM.replace("    for", spin));
    sandbox.write("one.in", "1\n1\n");
    sandbox
        .shell("casewright compare loop.c max.c --like one.in --seed 1 --time 10 --inputs 1")
        .exits(1)
        .says("TLE in loop.c");
}

#[test]
fn worst_cases_keep_a_rule_on_how_often_each_value_occurs() {
    let sandbox = two_programs();
    let format = "line N in 1..3000  line a[N] in 1..N
        require all(value in 1..N: count(at in 0..N-1: a[at] == value) <= 1)";
    sandbox.write("input.format", format);
    sandbox.write("full.c", MAXIMUM.replace("i < n", "i < n && n < 3000"));
    let find = compare(
        &sandbox,
        "full.c max.c --format input.format --inputs 60 --json",
    );
    let input = find.exits(1).json()["find"]["input"].take();
    assert!(input.as_str().unwrap().starts_with("3000\n"));
}

#[test]
fn a_generator_that_ignores_its_seed_is_refused() {
    let sandbox = two_programs();
    sandbox.write("gen.py", "print('3\\n9 2 1')");
    compare(&sandbox, "last.c max.c --generator gen.py --inputs 5")
        .exits(2)
        .says("the same input for every seed");
}

#[test]
fn samples_may_be_in_a_folder_a_problem_file_or_a_pipe() {
    let sandbox = two_programs();
    sandbox.write("task/test/sample-1.in", "4\n30 70 10 20\n");
    sandbox.write("task/test/sample-1.out", "70\n");
    let tests = r#"{"name": "Max", "tests": [{"input": "4\n30 70 10 20\n"}, {"input": ""}]}"#;
    sandbox.write(".cph/last.prob", tests);
    for samples in ["task", "task/test", ".cph/last.prob"] {
        let found = compare(&sandbox, &format!("last.c max.c --like {samples} --json")).exits(1);
        assert_eq!(found.json()["find"]["input"], "3\n1 1 2\n");
    }
    let over_a_sample = "last.c max.c --like task --out task/test/sample-1.in";
    (compare(&sandbox, over_a_sample).exits(2)).says("would overwrite");
    (compare(&sandbox, "last.c max.c --like .cph").exits(2)).says("no .in file");
    (sandbox.shell("casewright infer - < sample.in").exits(0)).says("line a[N] in 1..100");
}

#[test]
fn slowness_is_no_difference() {
    let sandbox = two_programs();
    let spin = "for (volatile int on = n > 5; on;) {} for";
    sandbox.write("slow.c", MAXIMUM.replace("    for", spin));
    sandbox
        .shell("casewright compare max.c slow.c --like sample.in --seed 1 --time 4")
        .exits(0)
        .says("slow.c took too much time");
}

#[test]
fn mistakes_in_the_command_are_named() {
    let sandbox = two_programs();
    sandbox.write("bad.c", "int main( {");
    for (arguments, message) in [
        ("last.c max.c", "--like"),
        ("last.c max.c --like none.in", "cannot read none.in"),
        ("last.c bad.c --like sample.in", "bad.c does not compile"),
        ("last.c max.c --format sample.in", "sample.in:1:1"),
        (
            "last.c max.c --like sample.in --out sample.in",
            "would overwrite",
        ),
        (
            "last.c max.c --like sample.in --out max.c",
            "would overwrite",
        ),
    ] {
        compare(&sandbox, arguments).exits(2).says(message);
    }
}

#[test]
fn a_statement_and_conditions_keep_the_search_to_valid_inputs() {
    let sandbox = two_programs();
    let statement = "Input\nThe first line contains n (1 ≤ n ≤ 50).\n\
                     The second line contains n integers h_1, …, h_n (5 ≤ h_i ≤ 99).\n\
                     It is guaranteed that an answer exists.\nOutput\n";
    sandbox.write("statement.txt", statement);
    let arguments = "last.c max.c --like sample.in --statement statement.txt --where n!=3";
    compare(&sandbox, arguments)
        .exits(1)
        .says("line h[n] in 5..99  # statement")
        .says("were not used\nIt is guaranteed that an answer exists.");
}

#[test]
fn an_input_that_trips_a_sanitizer_in_the_answering_program_is_a_question() {
    let sandbox = Sandbox::new();
    let square = |kind: &str| {
        let body = format!(r#"{kind} n; scanf("%d", &k); n = k; printf("%lld", 0LL + n * n);"#);
        format!("#include <stdio.h>\nint k; int main() {{ {body} }}")
    };
    sandbox.write("long.c", square("long long"));
    sandbox.write("int.c", square("int"));
    sandbox.write("input.format", "line N in 1..10^5");
    let arguments = "long.c int.c --format input.format --inputs 20 --json";
    let json = compare(&sandbox, arguments).exits(0).json();
    let reason = json["questions"][0]["reason"].as_str().unwrap();
    assert!(reason.starts_with("int.c tripped a sanitizer"), "{reason}");
}

#[test]
fn under_an_unknown_rule_an_odd_answer_is_a_question_and_a_sample_is_not_shrunk() {
    let sandbox = two_programs();
    sandbox.write("statement.txt", "Constraints\nAn answer exists.\n");
    let gives_up = r#"if (n == 3) return !puts("-1"); for"#;
    sandbox.write("none.c", MAXIMUM.replace("    for", gives_up));
    let known = "--like sample.in --statement statement.txt --inputs 100";
    compare(&sandbox, &format!("max.c none.c {known}"))
        .exits(0)
        .says("it prints a negative number");
    sandbox.write("sample.in", "4\n30 70 10 90\n");
    compare(&sandbox, &format!("last.c max.c {known}"))
        .exits(1)
        .says("\n4\n30 70 10 90\n");
}

#[test]
fn another_find_can_be_asked_for() {
    let sandbox = two_programs();
    sandbox.write("hack.in", "3\n1 1 2\n");
    let found = compare(
        &sandbox,
        "last.c max.c --like sample.in --unlike hack.in --json",
    );
    let input = found.exits(1).json()["find"]["input"].take();
    assert!(!input.as_str().unwrap().starts_with("3\n1 1 "), "{input}");
}

#[test]
fn a_word_that_a_program_quotes_turns_up_in_the_inputs() {
    let sandbox = Sandbox::new();
    sandbox.write("input.format", r#"line s of "a-z" length 1..40"#);
    sandbox.write("right.py", "print('weasel' in input())");
    sandbox.write("wrong.py", "print(input().find('weasel') > 0)");
    let found = compare(
        &sandbox,
        "wrong.py right.py --format input.format --inputs 200 --json",
    );
    assert_eq!(found.exits(1).json()["find"]["input"], "weasel\n");
}
