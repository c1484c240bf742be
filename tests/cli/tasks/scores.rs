//! Partial scores from checkers, and what they add up to.

use super::{MANIFEST, judge};
use crate::common::Sandbox;
use serde_json::json;

/// Checkers of each convention. An output that is not the answer is taken as the share itself.
const CHECKERS: [(&str, &str); 3] = [
    (
        "testlib",
        r#"cmp -s "$2" "$3" && exit 0; echo "points $(cat "$2")" >&2; exit 7"#,
    ),
    (
        "kattis",
        r#"cat > out; cmp -s out "$2" || cp out "$3/score_multiplier.txt"; exit 42"#,
    ),
    ("cms", r#"cmp -s "$2" "$3" && echo 1.0 || cat "$3""#),
];

const SUBTASKS: &str = "
[[groups]]
name = 'least'
points = 12.5
tests = [{ generate = 'fixed {1,2}' }]

[[groups]]
name = 'mean'
points = 40
scoring = 'sum'
tests = [{ generate = 'fixed {4,5,6,7}' }]
";

/// Earns half on the inputs 1 and 4, and nothing on 5.
const PARTLY: &str =
    "read -r n; case $n in 1 | 4) echo 0.5 ;; 5) echo 0 ;; *) echo $((2 * n)) ;; esac";

fn scored((protocol, checker): (&str, &str)) -> Sandbox {
    let sandbox = Sandbox::with_one_test();
    sandbox.write(MANIFEST, sandbox.read(MANIFEST) + SUBTASKS);
    sandbox.declare(&format!(
        "checker = {{ source = 'checker.sh', protocol = '{protocol}' }}"
    ));
    sandbox.write("twice/checker.sh", checker);
    sandbox
}

#[test]
fn a_subtask_goes_by_its_least_or_its_mean_share() {
    for checker in CHECKERS {
        let sandbox = scored(checker);
        judge(&sandbox, PARTLY)
            .exits(1)
            .says("31.25/52.5")
            .says("least 6.25/12.5");
        let report = sandbox.run(&["judge", "twice", "mine.sh", "--json"]).json();
        assert_eq!(
            report["solutions"][0]["subtask_scores"],
            json!([
                { "name": "least", "points": 6.25, "of": 12.5 },
                { "name": "mean", "points": 25, "of": 40 },
            ])
        );
    }
}

#[test]
fn a_share_that_is_not_from_0_to_1_is_the_jurys_fault() {
    for checker in CHECKERS {
        let sandbox = scored(checker);
        for share in ["1.5", "-0.1", "nan", "half"] {
            let outcome = judge(&sandbox, &format!("echo {share}")).exits(2);
            outcome
                .says("the checker twice/checker.sh")
                .says("not a number from 0 to 1");
        }
    }
}

#[test]
fn one_group_can_be_judged_alone() {
    let sandbox = scored(CHECKERS[0]);
    sandbox.write("mine.sh", PARTLY);
    let alone = sandbox.run(&["judge", "twice", "mine.sh", "--group", "least"]);
    alone
        .exits(1)
        .says("PC")
        .says("6.25/12.5")
        .never_says("52.5");
    let misspelt = sandbox.run(&["judge", "twice", "mine.sh", "--group", "lest"]);
    misspelt.exits(2).says("did you mean `least`?");
}

#[test]
fn each_subtask_may_have_its_expectation() {
    for (expectation, code, message) in [
        ("groups = { least = 'PC', mean = 25 }", 0, "all as expected"),
        ("score = [30, 32]", 0, "all as expected"),
        (
            "groups = { least = 'AC' }",
            1,
            "expected AC in least, not PC",
        ),
        ("groups = { mean = [0, 20] }", 1, "in mean, not 25 points"),
        ("score = 31", 1, "expected 31 points"),
    ] {
        let sandbox = scored(CHECKERS[0]);
        sandbox.write("twice/partly.sh", PARTLY);
        sandbox.declare(&format!(
            "solutions = [{{ source = 'partly.sh', {expectation} }}]"
        ));
        sandbox.run(&["judge", "twice"]).exits(code).says(message);
    }
}

#[test]
fn testlibs_other_endings_are_understood() {
    for (ending, verdict) in [
        ("echo 'partially correct (0) nothing' >&2; exit 0", "WA"),
        ("echo 'partially correct (50) half' >&2; exit 50", "PC"),
        (
            "echo 'wrong output format Extra information' >&2; exit 4",
            "WA",
        ),
        ("echo 'unexpected eof' >&2; exit 8", "WA"),
    ] {
        let sandbox = scored((
            "testlib",
            &format!(r#"cmp -s "$2" "$3" && exit 0; {ending}"#),
        ));
        judge(&sandbox, "echo 0")
            .exits(1)
            .says(&format!("mine.sh  {verdict}"));
    }
}

#[test]
fn an_interactor_may_give_a_share() {
    let sandbox = scored(CHECKERS[0]);
    sandbox.edit(MANIFEST, "checker = {", "interactor = {");
    let interactor = r#"read -r n < "$1"; echo $n; read -r reply; [ $reply = $((2 * n)) ] && exit 0
echo "points $reply" >&2; exit 7"#;
    sandbox.write("twice/checker.sh", interactor);
    judge(&sandbox, PARTLY).exits(1).says("31.25/52.5");
}
