//! Mistakes that random inputs do not show, and that the search has not been told of.

use super::{added, harden, harden_with, stress};
use crate::common::{Running, Sandbox};
use std::collections::HashSet;
use std::io::{BufRead, BufReader};

/// Counts the different numbers, and adds them all up.
const SUMMARY: &str = r#"#include <cstdio>
#include <unordered_set>
int main() {
    int n, a;
    long long sum = 0;
    std::unordered_set<int> seen;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%d", &a), sum += a, seen.insert(a);
    printf("%zu %lld\n", seen.size(), sum);
}
"#;

/// The same in C, which is quick to compile. It lies in a library, so that `harden` has few mutants to test.
const LIBRARY: &str = r#"#include <stdio.h>
#include <stdlib.h>
int n, values[3000];
int order(const void *a, const void *b) { return (*(int *)a > *(int *)b) - (*(int *)a < *(int *)b); }
int main() {
    int a, different = 0;
    long long sum = 0;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%d", &a), sum += values[i] = a;
    qsort(values, n, sizeof a, order);
    for (int i = 0; i < n; i++) different += !i || values[i] != values[i - 1];
    printf("%d %lld\n", different, sum);
}
"#;

/// Gives `summary` a reference that also does this before it prints.
fn write_reference(sandbox: &Sandbox, addition: &str) {
    sandbox.write(
        "library/summary.h",
        LIBRARY.replace("printf", &format!("{addition}\n    printf")),
    );
    sandbox.write("summary/right.c", "#include \"summary.h\"\n");
}

fn summary(groups: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let manifest = "version = 2\nname = 'summary'\nreference = 'right.c'\n\
                    languages.c.include = ['../library']\n\
                    limits = { time = 2, memory = 64 }\n";
    sandbox.write("summary/problem.toml", format!("{manifest}{groups}"));
    let format = "line N in 1..3000\nline a[N] in -10^9..10^9\n";
    sandbox.write("summary/input.format", format);
    write_reference(&sandbox, "");
    sandbox
}

const PLAIN: &str = "groups = [{ name = 'plain', tests = [{ generate = 'random N=5 a=1..9' }] }]";
const NO_TESTS: &str = "groups = [{ name = 'all', points = 100, tests = [] }]";

/// Gives up where a real solution would be slow, so that no test depends on time.
fn crashes_on_a_full_bucket() -> String {
    let check = "if (seen.bucket_size(seen.bucket(a)) > 500) return 1;\n    printf";
    SUMMARY.replace("printf", check)
}

#[test]
fn stress_tries_known_attacks_at_full_size() {
    let sandbox = summary(PLAIN);
    sandbox.write("hashed.cpp", crashes_on_a_full_bucket());
    let outcome = super::search(
        &sandbox,
        "stress summary hashed.cpp --seed 1 --inputs 1500 --json",
    );
    assert_eq!(outcome.exits(1).json()["find"]["verdict"], "RE");
}

#[test]
fn comparisons_lead_to_one_value_in_two_billion() {
    let sandbox = summary(PLAIN);
    sandbox.write(
        "magic.cpp",
        SUMMARY.replace("printf", "if (a == 738291046) return 1;\n    printf"),
    );
    let find = stress(&sandbox, "summary", "magic.cpp");
    assert_eq!(find["input"], "1\n738291046\n");
}

#[test]
fn harden_finds_the_one_value_at_which_the_answer_changes() {
    let sandbox = summary(&format!(
        "solutions = [{{ source = 'late.c', expect = 'WA' }}]\n{NO_TESTS}"
    ));
    sandbox.write("summary/input.format", "line N in 1..10^12\n");
    let right = r#"#include <stdio.h>
int main() { long n; scanf("%ld", &n); printf("%d\n", n >= 738291046553); }"#;
    sandbox.write("library/summary.h", right);
    sandbox.write("summary/late.c", right.replace(">=", ">"));
    // So short a search ends before any comparison could guide it.
    harden(&sandbox, "summary --max-tests 4 --inputs 120").exits(0);
    let [test] = &added(&sandbox, "summary", "wrong-solution")[..] else {
        panic!("one test should reject it");
    };
    let file = test["file"].as_str().unwrap();
    assert_eq!(sandbox.read(&format!("summary/{file}")), "738291046553\n");
}

#[test]
fn stress_tries_every_test_of_the_suite_however_short_its_time() {
    let tests = "[{ generate = 'random N=max', count = 5 }, { generate = 'random N=2999' }]";
    let sandbox = summary(&format!("groups = [{{ name = 'all', tests = {tests} }}]"));
    sandbox.write(
        "late.cpp",
        SUMMARY.replace("printf", "if (n == 2999) return 1;\n    printf"),
    );
    sandbox
        .run(&["stress", "summary", "late.cpp", "--time", "0"])
        .exits(1);
}

#[test]
fn harden_gives_every_subtask_its_worst_cases_as_recipes() {
    let sandbox = summary(
        "[[groups]]\nname = 'half'\npoints = 50\nconstraints = ['N <= 1500']\n\
         tests = [{ generate = 'random N=5 a=1..9' }]\n\
         [[groups]]\nname = 'full'\npoints = 50\ntests = [{ generate = 'random N=6 a=1..9' }]\n",
    );
    let narrow = SUMMARY.replace("long long", "int").replace("%lld", "%d");
    sandbox.write("narrow.cpp", narrow);
    sandbox.write("hashed.cpp", crashes_on_a_full_bucket());
    let points = |source| {
        let judged = sandbox.run(&["judge", "summary", source, "--json"]).json();
        judged["solutions"][0]["score"].as_f64().unwrap()
    };
    assert_eq!([points("narrow.cpp"), points("hashed.cpp")], [100.0; 2]);
    write_reference(&sandbox, "// A hash table would do too.");
    harden_with(&sandbox, "summary --max-tests 30 --inputs 30", 6).exits(0);
    assert!(points("narrow.cpp") == 0.0 && points("hashed.cpp") <= 50.0);
    let manifest = sandbox.read("summary/hardened.toml");
    assert!(manifest.contains(r#"generate = "random N=max a.shape=anti-libstdc++""#));
    sandbox.run(&["verify", "summary"]).exits(0);
}

#[test]
fn worst_cases_are_cut_to_a_size_that_only_the_validator_knows() {
    let sandbox = summary(&format!("validator = 'validator.c'\n{PLAIN}"));
    let validator = r#"#include <stdio.h>
int main() { int n; return scanf("%d", &n) != 1 || n > 30; }"#;
    sandbox.write("summary/validator.c", validator);
    harden(&sandbox, "summary --max-tests 6");
    let manifest = sandbox.read("summary/hardened.toml");
    assert!(manifest.contains(r#"generate = "random N=min+29 a=max""#));
    assert!(manifest.contains("As large as the validator allows; a at its greatest"));
    sandbox.run(&["verify", "summary"]).exits(0);
}

#[test]
fn worst_cases_leave_out_a_query_that_the_validator_refuses_and_say_so() {
    let sandbox = summary(&format!("validator = 'validator.c'\n{NO_TESTS}"));
    let format = r#"line Q in 1..3000
        repeat Q { choose op { line "1", x in 1..9  line "2", y in 1..9  line "3", z in 1..9 } }"#;
    sandbox.write("summary/input.format", format);
    let validator = r#"#include <stdio.h>
int main() {
    int op, value;
    scanf("%*d");
    while (scanf("%d %d", &op, &value) == 2) if (op == 3) return 1;
}"#;
    sandbox.write("summary/validator.c", validator);
    harden(&sandbox, "summary --max-tests 10").says("the validator refused worst cases");
    let manifest = sandbox.read("summary/hardened.toml");
    assert!(manifest.contains(r#"generate = "random Q=max op=1,2""#));
    sandbox.run(&["verify", "summary"]).exits(0);
}

#[test]
fn harden_goes_on_past_a_crash_of_the_reference_and_then_reports_it() {
    let sandbox = summary(NO_TESTS);
    write_reference(&sandbox, "if (a == 1000000000) return 3;");
    // The very first worst case crashes it.
    let outcome = harden(&sandbox, "summary --max-tests 10").exits(1);
    outcome
        .says("Question summary/questions/")
        .says("but the reference solution")
        .says("1\n1000000000")
        .never_says("takes most of its time");
    assert!(!added(&sandbox, "summary", "small").is_empty());
    sandbox.run(&["verify", "summary"]).exits(0);
}

#[test]
fn an_answer_that_most_worst_cases_have_is_balanced_by_others() {
    let sandbox = summary(NO_TESTS);
    write_reference(&sandbox, "if (different > 1) return puts(\"NO\"), 0;");
    harden_with(&sandbox, "summary --max-tests 60 --inputs 100", 6)
        .says("The answer is not just `NO`. ");
    for test in added(&sandbox, "summary", "other-answer") {
        let recipe = test["generate"].as_str().unwrap();
        let arguments = ["gen", "summary"].into_iter().chain(recipe.split(' '));
        let input = sandbox.run(&Vec::from_iter(arguments)).exits(0).stdout;
        let values = HashSet::<_>::from_iter(input.split_whitespace().skip(1));
        assert_eq!(values.len(), 1, "{recipe}");
    }
}

#[test]
fn a_case_that_the_reference_fails_in_one_subtask_is_put_off_in_the_next() {
    let sandbox = summary(
        "[[groups]]\nname = 'half'\npoints = 50\nconstraints = ['N <= 1500']\ntests = []\n\
         [[groups]]\nname = 'full'\npoints = 50\ntests = []\n",
    );
    write_reference(&sandbox, "for (volatile int at = a; at == 1000000000;) {}");
    sandbox.edit("summary/problem.toml", "time = 2", "time = 0.3");
    let arguments = ["harden", "summary", "--effort", "1", "--verbose"];
    let mut running = Running::start(&sandbox, &arguments);
    let mut lines = BufReader::new(running.0.stderr.as_mut().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap().contains("`N=max a=max` is put off")));
}

#[test]
fn only_harden_takes_a_subtask_with_no_tests() {
    let sandbox = summary(NO_TESTS);
    for command in ["build", "judge", "audit"] {
        let outcome = sandbox.run(&[command, "summary"]).exits(2);
        outcome.says("`all` has no tests").says("problem.toml:6");
    }
    (sandbox.run(&["harden", "summary", "--time", "0"]))
        .exits(1)
        .says("no test was found for the group all");
    harden(&sandbox, "summary --max-tests 10");
    sandbox.run(&["build", "summary"]).exits(0);
}

#[test]
fn a_sorted_list_is_not_described_as_having_another_order() {
    let sandbox = summary(PLAIN);
    let format = "line N in 1..20\nline a[N] in 1..99 sorted distinct\n";
    sandbox.write("summary/input.format", format);
    harden_with(&sandbox, "summary --max-tests 150 --inputs 30", 12)
        .says("a consecutive")
        .never_says("low and high in turn")
        .never_says("rising and then falling")
        .never_says("one cycle");
}

#[test]
fn a_length_that_a_rule_states_is_a_size() {
    let sandbox = summary(NO_TESTS);
    let format = "line n in 1..300\nline s of \"ab\" length 1..300\nrequire len(s) == n\n";
    sandbox.write("summary/input.format", format);
    let echo = "#include <stdio.h>\nchar s[999];\nint main() { scanf(\"%*d %s\", s); puts(s); }";
    sandbox.write("library/summary.h", echo);
    harden(&sandbox, "summary --max-tests 15 --inputs 10");
    let worst = added(&sandbox, "summary", "worst");
    let says_largest = |it: &&toml::Value| it["about"].as_str().unwrap().starts_with("Largest");
    let largest: Vec<_> = worst.iter().filter(says_largest).collect();
    assert!(largest.len() > 3);
    for test in largest {
        let name = test["name"].as_str().unwrap();
        let input = sandbox.run(&["gen", "summary", "--test", name]).stdout;
        assert!(input.starts_with("300\n"), "{test:?}");
    }
}

#[test]
fn the_budget_holds_over_all_runs() {
    let sandbox = summary(PLAIN);
    let count = |kind| added(&sandbox, "summary", kind).len();
    for seed in ["1", "2"] {
        let options = ["--max-tests", "11", "--effort", "1", "--seed", seed];
        sandbox.run(&[&["harden", "summary"], &options[..]].concat());
        assert_eq!((count("worst"), count("small")), (4, 3));
    }
    let kinds = [
        "worst",
        "small",
        "tight",
        "extreme",
        "other-answer",
        "random",
    ];
    assert!(kinds.into_iter().map(count).sum::<usize>() <= 11);
}

#[test]
fn a_problem_gets_about_forty_tests_and_no_attack_on_what_no_solution_uses() {
    let sandbox = summary(PLAIN);
    let outcome = harden_with(&sandbox, "summary --inputs 60 --json", 12);
    let hardened = outcome
        .exits(0)
        .never_says("colliding")
        .never_says("pivot")
        .json();
    assert!((36..=44).contains(&hardened["added"].as_array().unwrap().len()));
    assert!(added(&sandbox, "summary", "random").len() >= 4);
}

#[test]
fn tight_cases_lie_on_the_edge_between_two_answers() {
    let sandbox = summary(NO_TESTS);
    sandbox.write("summary/input.format", "line x in 1..10^9, y in 1..10^9\n");
    let right = r#"#include <stdio.h>
int main() { long x, y; scanf("%ld %ld", &x, &y); puts(3 * x < y ? "YES" : "NO"); }"#;
    sandbox.write("library/summary.h", right);
    harden_with(&sandbox, "summary --inputs 200", 10).exits(0);
    let mut steps = added(&sandbox, "summary", "tight");
    steps.retain(|it| it["about"].as_str().unwrap().contains("one step"));
    assert!(!steps.is_empty());
    for test in steps {
        let input = sandbox.read(&format!("summary/{}", test["file"].as_str().unwrap()));
        let numbers = Vec::from_iter(
            input
                .split_whitespace()
                .map(|it| it.parse::<i64>().unwrap()),
        );
        assert!((3 * numbers[0] - numbers[1]).abs() <= 3, "{input}");
    }
}

#[test]
fn random_cases_take_the_room_that_is_left_and_balance_the_answers() {
    let sandbox = summary(NO_TESTS);
    sandbox.write("summary/input.format", "line x in 1..999, y in 1..999\n");
    let right = r#"#include <stdio.h>
int main() { int x, y; scanf("%d %d", &x, &y); puts((x + y) % 7 == 3 ? "YES" : "NO"); }"#;
    sandbox.write("library/summary.h", right);
    harden_with(&sandbox, "summary --inputs 200", 5)
        .exits(0)
        .says("x and y each at its greatest");
    let random = added(&sandbox, "summary", "random");
    let says_yes = |it: &&toml::Value| it["about"].as_str().unwrap().ends_with("`YES`");
    assert!(random.len() > 4);
    assert!(3 * random.iter().filter(says_yes).count() >= random.len());
}
