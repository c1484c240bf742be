//! The rules by which tests, groups and totals make a verdict and a score.

use super::{MANIFEST, judge};
use crate::common::Sandbox;

/// Is wrong on 2, crashes on 5, and is right on the other inputs.
const FLAWED: &str = "read -r n; case $n in 2) echo 0 ;; 5) exit 1 ;; *) echo $((2 * n)) ;; esac";

/// `twice` with more groups. Each has its name, its inputs and its other keys.
fn problem(groups: &[(&str, &str, &str)], rest: &str) -> Sandbox {
    let sandbox = Sandbox::with_one_test();
    let mut text = sandbox.read(MANIFEST);
    for (name, inputs, keys) in groups {
        let tests = format!("tests = [{{ generate = 'fixed {inputs}' }}]");
        text += &format!("[[groups]]\nname = '{name}'\n{tests}\n{keys}\n");
    }
    sandbox.write(MANIFEST, text + rest);
    sandbox
}

/// The verdict and the score of a solution, such as `WA 40`.
#[track_caller]
fn result(sandbox: &Sandbox, script: &str) -> String {
    sandbox.write("mine.sh", script);
    let report = sandbox.run(&["judge", "twice", "mine.sh", "--json"]).json();
    let own = &report["solutions"][0];
    format!("{} {}", own["verdict"].as_str().unwrap(), own["score"])
}

#[test]
fn a_group_goes_by_its_scoring_and_its_rules() {
    for (scoring, keys, wanted) in [
        ("sum", "", "WA 6"),
        ("max", "", "WA 12"),
        ("sum", "rules = { on_reject = 'break' }", "WA 3"),
        ("mean", "rules = { on_reject = 'break' }", "WA 6"),
        ("min", "rules = { verdict = 'worst' }", "RE 0"),
        ("sum", "rules = { verdict = 'accepted' }", "PC 6"),
        ("max", "rules = { accept_if_any = true }", "AC 12"),
        ("sum", "rules = { forfeit = true }", "WA 0"),
        ("sum", "each_test = { rejected = -4 }", "WA -2"),
    ] {
        let keys = format!("points = 12\nscoring = '{scoring}'\n{keys}");
        let sandbox = problem(&[("a", "{1,2,4,5}", &keys)], "");
        assert_eq!(result(&sandbox, FLAWED), wanted, "{keys}");
    }
}

#[test]
fn the_worst_verdict_looks_at_every_test_of_a_dependency() {
    let keys = "points = 5\ndepends = ['a']\nrules.verdict = 'worst'";
    let lenient = "rules.verdict = 'accepted'";
    let sandbox = problem(&[("a", "{2,5}", lenient), ("b", "1", keys)], "");
    assert_eq!(result(&sandbox, FLAWED), "RE 0");
}

const THREE: [(&str, &str, &str); 3] = [
    ("a", "1", "points = 10.25"),
    ("b", "2", "points = 20"),
    ("c", "4", "points = 40"),
];

#[test]
fn totals_join_groups_and_what_they_leave_is_added() {
    let total = |name: &str, keys: &str| format!("[[totals]]\nname = '{name}'\n{keys}\n");
    let nested = total(
        "best",
        "of = ['a', 'b']\nscoring = 'max'\nrules.accept_if_any = true",
    ) + &total("all", "of = ['best', 'c']\nscoring = 'min'");
    for (totals, wanted, shown) in [
        (nested, "PC 10.25", "10.25/20"),
        (
            total("t", "of = ['b', 'c']\nscoring = 'mean'"),
            "WA 30.25",
            "/40.25",
        ),
        (
            total("t", "of = ['b', 'c']\nrules.on_reject = 'break'"),
            "WA 10.25",
            "/70.25",
        ),
        (
            total("t", "of = ['a', 'b', 'c']\nrules.decimals = 1"),
            "WA 50.2",
            "/70.25",
        ),
    ] {
        let sandbox = problem(&THREE, &totals);
        assert_eq!(result(&sandbox, FLAWED), wanted, "{totals}");
        judge(&sandbox, FLAWED).exits(1).says(shown);
    }
}

#[test]
fn a_product_and_a_threshold_take_what_a_cms_checker_prints() {
    for (keys, printed, wanted) in [
        ("scoring = 'product'", "0.5", "PC 2"),
        ("each_test.threshold = 2.5", "2.5", "AC 8"),
        ("each_test.threshold = 2.5", "2.6", "WA 0"),
        ("each_test.threshold = 2.5", "0", "WA 0"),
    ] {
        let sandbox = problem(&[("a", "{1,2}", &format!("points = 8\n{keys}"))], "");
        sandbox.declare("checker = { source = 'check.sh', protocol = 'cms' }");
        sandbox.write(
            "twice/check.sh",
            r#"cmp -s "$2" "$3" && echo 1 || cat "$3""#,
        );
        let script = format!("read -r n; [ $n = 3 ] && echo 6 || echo {printed}");
        assert_eq!(result(&sandbox, &script), wanted, "{keys} on {printed}");
    }
}

#[test]
fn a_checker_may_give_points_without_a_bound() {
    let keys = "points = inf\nscoring = 'sum'\neach_test.from_checker = true";
    let sandbox = problem(&[("a", "{1,2}", keys)], "");
    sandbox.declare("checker = { source = 'check.sh', protocol = 'kattis' }");
    sandbox.write("twice/check.sh", r#"cat > "$3/score.txt"; exit 42"#);
    assert_eq!(result(&sandbox, "echo 1000.5"), "AC 2001");
    assert_eq!(result(&sandbox, "echo 0"), "AC 0");
    judge(&sandbox, "echo many").exits(2).says("not a number");
}

#[test]
fn a_scorer_reads_the_parts_and_gives_the_whole() {
    let total = "[[totals]]\nname = 't'\nof = ['a', 'b', 'c']\nscoring = 'program'\npoints = 99\n\
                 rules.scorer_args = ['7']\n";
    let sandbox = problem(&THREE, total);
    sandbox.declare("scorer = 'score.sh'");
    let scorer = r#"[ "$(tr '\n' ,)" = "AC 10.25,WA 0.0,AC 40.0," ] && echo "TLE $1" || echo no"#;
    sandbox.write("twice/score.sh", scorer);
    assert_eq!(result(&sandbox, FLAWED), "TLE 7");
    judge(&sandbox, "echo 0")
        .exits(2)
        .says("the scorer twice/score.sh printed \"no\"");
}

#[test]
fn a_mistake_in_the_tree_is_named() {
    for (keys, words) in [
        ("name = 'a'\nof = ['b']", "already a group or total `a`"),
        ("name = 't'\nof = []", "`t` has no parts"),
        (
            "name = 't'\nof = ['t']",
            "no group or earlier total is called `t`",
        ),
        ("name = 't'\nof = ['a', 'a']", "`a` is already a part"),
        (
            "name = 't'\nof = ['a']\nscoring = 'program'",
            "needs a `scorer`",
        ),
        ("name = 't'\nof = ['a']\nrules.brake = true", "brake"),
    ] {
        let sandbox = problem(&THREE, &format!("[[totals]]\n{keys}\n"));
        judge(&sandbox, FLAWED).exits(2).says(words);
    }
    let sandbox = problem(&[("a", "1", "points = inf")], "");
    judge(&sandbox, FLAWED).exits(2).says("`from_checker`");
}

#[test]
fn an_export_refuses_only_rules_that_change_a_score() {
    let export = ["export", "twice", "--format", "zip", "--out", "out.zip"];
    let with = |keys: &str| {
        problem(
            &THREE,
            &format!("[[totals]]\nname = 't'\nof = ['a', 'b']\n{keys}"),
        )
    };
    with("rules = { accept_if_any = true, forfeit = true }")
        .run(&export)
        .exits(0);
    for keys in [
        "rules.forfeit = true",
        "scoring = 'max'",
        "rules.decimals = 0",
    ] {
        let sandbox = with(keys);
        sandbox
            .run(&export)
            .exits(2)
            .says("the way in which t is scored");
        let pass_fail = [&export[..], &["--scoring", "pass-fail"]].concat();
        sandbox.run(&pass_fail).exits(0);
    }
}
