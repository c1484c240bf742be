//! `harden` and `stress --save` never leave a problem worse: what is in doubt becomes a question.

use super::{harden, search};
use crate::common::Sandbox;
use serde_json::Value;

const MANIFEST: &str = r#"version = 2
name = "p"
reference = "reference.c"
solutions = [{ source = "other.c", expect = "AC" }]
languages.c.include = ["../library"]
limits = { time = 1, memory = 64 }

[[groups]]
name = "secret"
tests = [{ files = "tests/*/*.in" }]
"#;

/// Prints the number that it reads. It lies in a library, so that there are no mutants to test.
fn write_solution(sandbox: &Sandbox, name: &str, addition: &str) {
    let main = format!(
        "#include <stdio.h>\nint main() {{\nint n;\nscanf(\"%d\", &n);\n{addition}\nprintf(\"%d\\n\", n);\n}}\n"
    );
    sandbox.write(&format!("library/{name}.h"), main);
    sandbox.write(&format!("p/{name}.c"), format!("#include \"{name}.h\"\n"));
}

/// A problem whose two accepted solutions also do these things before they print.
fn problem(in_reference: &str, in_other: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("p/problem.toml", MANIFEST);
    sandbox.write("p/input.format", "line N in 1..100\n");
    sandbox.write("p/tests/secret/1.in", "3\n");
    write_solution(&sandbox, "reference", in_reference);
    write_solution(&sandbox, "other", in_other);
    sandbox
}

/// The input and the reason of the one question that `harden` asks. The problem has to stay whole.
fn only_question(sandbox: &Sandbox) -> (String, String) {
    let hardened = harden(sandbox, "p --max-tests 10 --json").exits(1).json();
    assert_ne!(hardened["added"], Value::Array(Vec::new()));
    sandbox.run(&["verify", "p"]).exits(0);
    sandbox.run(&["judge", "p"]).exits(0);
    let [question] = &hardened["questions"].as_array().unwrap()[..] else {
        panic!("{hardened}");
    };
    let input = sandbox.read(question["file"].as_str().unwrap());
    (input, question["reason"].as_str().unwrap().into())
}

#[test]
fn a_disagreement_is_a_shrunk_question_until_a_person_settles_it() {
    let sandbox = problem("", "if (n >= 60) n = 0;");
    let (input, reason) = only_question(&sandbox);
    assert_eq!(input, "60\n");
    assert!(reason.contains("p/other.c is declared to be accepted, but gets WA"));

    write_solution(&sandbox, "other", "");
    let again = harden(&sandbox, "p --max-tests 10 --json").exits(1).json();
    assert_eq!(again["questions"][0]["reason"], reason);
    let file = again["questions"][0]["file"].as_str().unwrap();
    sandbox.shell(&format!("rm {file}")).exits(0);
    harden(&sandbox, "p --max-tests 10").exits(0);
}

#[test]
fn a_report_of_a_sanitizer_is_a_question() {
    let overflow = "volatile int big = 2147483647 - 59;\nbig = big + n;";
    let (input, reason) = only_question(&problem(overflow, ""));
    assert_eq!(input, "60\n");
    assert!(reason.contains("trips a sanitizer") && reason.contains("overflow"));
}

#[test]
fn a_sanitizer_that_the_own_tests_trip_keeps_no_new_test_out() {
    let sandbox = problem("volatile int hash = 2147483647;\nhash = hash + n;", "");
    let outcome = harden(&sandbox, "p --max-tests 4").exits(0);
    outcome
        .says("secret/1 already trips them")
        .says("added found/");
}

#[test]
fn an_accepted_solution_over_a_limit_is_reported_as_such() {
    let greedy = "static volatile char room[200 << 20];\n\
                  if (n == 100) for (int i = 0; i < sizeof room; i += 4096) room[i] = 1;";
    let sandbox = problem("", greedy);
    sandbox.edit("p/problem.toml", "time = 1", "time = 10");
    let (input, reason) = only_question(&sandbox);
    assert_eq!(input, "100\n");
    assert!(reason.contains("p/other.c is over a limit"), "{reason}");
}

#[test]
fn a_checker_that_aborts_is_a_question() {
    let sandbox = problem("", "");
    let checker = r#"#include <stdio.h>
int main(int count, char **files) {
    int n, output;
    fscanf(fopen(files[1], "r"), "%d", &n);
    if (fscanf(fopen(files[2], "r"), "%d", &output) != 1) return 1;
    return n >= 60 ? 3 : n != output;
}"#;
    sandbox.write("p/checker.c", checker);
    sandbox.edit("p/problem.toml", "limits", "checker = 'checker.c'\nlimits");
    let (input, reason) = only_question(&sandbox);
    assert_eq!(input, "60\n");
    assert!(reason.contains("the checker p/checker.c"), "{reason}");
}

/// It gives up on a number that is too large, which only `wrong.c` prints.
const FRAIL_CHECKER: &str = r#"#include <stdio.h>
int main(int count, char **files) {
    int n, output;
    fscanf(fopen(files[1], "r"), "%d", &n);
    if (fscanf(fopen(files[2], "r"), "%d", &output) != 1) return 1;
    return output > 1000 ? 3 : n != output;
}"#;

#[test]
fn a_checker_that_aborts_on_a_wrong_solution_is_a_question_and_the_others_are_kept() {
    let sandbox = problem("", "if (n == 1) n = 0;");
    write_solution(&sandbox, "wrong", "n = n >= 60 ? 5000 : n == 2 ? 0 : n;");
    sandbox.write("p/checker.c", FRAIL_CHECKER);
    let declared = "checker = 'checker.c'\nsolutions = [{ source = 'wrong.c', expect = 'WA' }, ";
    sandbox.edit("p/problem.toml", "solutions = [", declared);
    let hardened = harden(&sandbox, "p --max-tests 6 --json").exits(1).json();
    let input_for = |words: &str| {
        let mut questions = hardened["questions"].as_array().unwrap().iter();
        let question = questions.find(|it| it["reason"].as_str().unwrap().contains(words));
        sandbox.read(question.unwrap()["file"].as_str().unwrap())
    };
    assert_eq!(input_for("In judging p/wrong.c, the checker"), "60\n");
    assert_eq!(input_for("p/other.c is declared to be accepted"), "1\n");
    sandbox.run(&["verify", "p"]).exits(0);
    sandbox.run(&["judge", "p"]).exits(0);
}

#[test]
fn an_earlier_test_that_a_new_accepted_solution_fails_becomes_a_question() {
    let sandbox = problem("", "");
    harden(&sandbox, "p --max-tests 6").exits(0);
    write_solution(&sandbox, "other", "if (n >= 60) n = 0;");
    let outcome = harden(&sandbox, "p --max-tests 6").exits(1);
    outcome.says("it has raised a question").says("\n60\n");
    sandbox.run(&["verify", "p"]).exits(0);
    sandbox.run(&["judge", "p"]).exits(0);

    let undone = sandbox.run(&["harden", "p", "--undo"]).exits(0);
    undone.says("and 1 question");
    assert!(!sandbox.path().join("p/questions").exists());
}

#[test]
fn stress_saves_no_test_that_an_accepted_solution_fails() {
    let sandbox = problem("", "if (n >= 60) n = 0;");
    write_solution(&sandbox, "wrong", "if (n >= 80) n = 1;");
    let outcome = search(&sandbox, "stress p p/wrong.c --seed 1 --save --json");
    let find = outcome.exits(1).json()["find"].take();
    assert_eq!(find["saved"], Value::Null);
    let file = find["questions"][0]["file"].as_str().unwrap();
    assert_eq!(sandbox.read(file), "60\n");
    assert_eq!(sandbox.read("p/problem.toml"), MANIFEST);
}

#[test]
fn no_file_is_saved_where_a_pattern_would_take_it() {
    let sandbox = problem("", "");
    write_solution(&sandbox, "wrong", "if (n >= 80) n = 1;");
    let save = "stress p p/wrong.c --seed 1 --save";
    sandbox.edit("p/problem.toml", "*/*.in", "*/*");
    search(&sandbox, save).exits(2).says("narrow that pattern");
    sandbox.write("p/problem.toml", MANIFEST);
    search(&sandbox, save).exits(1);
    assert_eq!(sandbox.read("p/tests/found/wrong.input"), "80\n");
    sandbox.run(&["verify", "p"]).exits(0);
}

#[test]
fn an_empty_group_without_points_is_filled() {
    let sandbox = problem("", "");
    let empty = "[[groups]]\nname = 'low'\nconstraints = ['N <= 50']\ntests = []\n";
    sandbox.write("p/problem.toml", format!("{MANIFEST}\n{empty}"));
    harden(&sandbox, "p --max-tests 10").exits(0).says("low/");
    sandbox.run(&["verify", "p"]).exits(0);
}

#[test]
fn a_plain_empty_group_takes_all_the_tests_of_every_run() {
    let sandbox = problem("", "");
    let empty = "[[groups]]\nname = 'rest'\ntests = []\n";
    sandbox.write("p/problem.toml", format!("{MANIFEST}\n{empty}"));
    for most in [2, 10] {
        let outcome = harden(&sandbox, &format!("p --max-tests {most}")).exits(0);
        outcome.says("rest/").never_says("found/");
    }
}

#[test]
fn a_declared_score_that_the_new_tests_take_away_is_reported() {
    let sandbox = problem("", "if (n >= 60) n = 0;");
    sandbox.edit("p/problem.toml", "expect = \"AC\"", "score = 100");
    sandbox.edit("p/problem.toml", "tests = ", "points = 100\ntests = ");
    let outcome = harden(&sandbox, "p --max-tests 10").exits(1);
    outcome.says("other.c does not do as declared: expected 100 points");
}

/// The reference and two more solutions, which all count on N being a multiple of 3.
fn problem_with_an_unchecked_promise() -> Sandbox {
    let sandbox = problem("", "n = n / 3 * 3;");
    write_solution(&sandbox, "third", "n = (n + 2) / 3 * 3;");
    let declared = "solutions = [{ source = 'third.c', expect = 'AC' }, ";
    sandbox.edit("p/problem.toml", "solutions = [", declared);
    sandbox
}

#[test]
fn no_test_is_kept_where_accepted_solutions_dispute_many_random_inputs() {
    let sandbox = problem_with_an_unchecked_promise();
    let hardened = harden(&sandbox, "p --json").exits(1).json();
    assert_eq!(hardened["added"], Value::Array(Vec::new()));
    assert_ne!(hardened["questions"], Value::Array(Vec::new()));
    let gap = hardened["open"][0].as_str().unwrap();
    assert!(gap.contains("a rule that nothing checks"), "{gap}");
    let tests = sandbox.run(&["judge", "p", "--json"]).exits(0).json();
    assert_eq!(tests["solutions"][0]["tests"].as_array().unwrap().len(), 1);

    sandbox.write("p/input.format", "line N in 1..100\nrequire N % 3 == 0\n");
    let hardened = harden(&sandbox, "p --max-tests 6 --json").json();
    assert_ne!(hardened["added"], Value::Array(Vec::new()));
}

#[test]
fn audit_reports_such_a_dispute_as_one_missing_rule() {
    let sandbox = problem_with_an_unchecked_promise();
    let audit = search(&sandbox, "audit p --holes --inputs 50 --json");
    let holes = audit.exits(1).json()["holes"].take();
    assert_eq!(holes.as_array().unwrap().len(), 1);
    assert_eq!(holes[0]["kind"], "rule-missing");
}

#[test]
fn a_validator_that_crashes_on_some_inputs_only_keeps_those_out() {
    let sandbox = problem("", "if (n >= 60) n = 0;");
    write_solution(&sandbox, "check", "if (n >= 60) *(volatile int *) 0 = 0;");
    sandbox.edit("p/problem.toml", "limits", "validator = 'check.c'\nlimits");
    let outcome = harden(&sandbox, "p --max-tests 6").exits(1);
    outcome
        .says("added found/")
        .says("inputs are left out on which the validator");
    assert!(!sandbox.path().join("p/questions").exists());
}

#[test]
fn so_does_one_under_a_guarantee_with_cases() {
    let each_case = "for (int t = n; t-- && scanf(\"%d\", &n);)";
    let solve = format!("{each_case} printf(\"%d\\n\", n % 2 ? n : -1); return 0;");
    let sandbox = problem(&solve, &solve);
    sandbox.write("p/input.format", "cases T in 1..20 { line N in 1..100 }\n");
    sandbox.write("p/tests/secret/1.in", "1\n3\n");
    let crash = format!("{each_case} if (n >= 90) *(volatile int *) 0 = 0;");
    write_solution(&sandbox, "check", &crash);
    let keys = "validator = 'check.c'\nguarantee = 'answer != -1'\nlimits";
    sandbox.edit("p/problem.toml", "limits", keys);
    harden(&sandbox, "p --max-tests 6")
        .exits(1)
        .says("inputs are left out on which the validator");
    sandbox.run(&["verify", "p"]).exits(0);
}
