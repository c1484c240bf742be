//! Problems of each task type, all of which ask for twice N, and the scripts that carry them.

use crate::common::Sandbox;

/// A source with its name. Programs are in C, which starts far sooner than Python.
pub(crate) type Program = (&'static str, String);

fn in_c(name: &'static str, body: &str) -> Program {
    let head = r#"#include <stdio.h>
int number(FILE* file) { int n = -9; if (file) fscanf(file, "%d", &n); return n; }
int in(const char* path) { return number(fopen(path, "r")); }
double share(int given, int n) { return given == 2 * n ? 1 : given == 2 * n + 1 ? 0.25 : 0; }
FILE* feedback(const char* folder, const char* name) {
    char path[4096];
    sprintf(path, "%s/%s", folder, name);
    return fopen(path, "w");
}"#;
    (
        name,
        format!("{head}\nint main(int argc, char** argv) {{ {body} }}\n"),
    )
}

/// A solution that prints `formula`, in which `n` is the input.
pub(crate) fn solution(name: &'static str, formula: &str) -> Program {
    in_c(
        name,
        &format!(r#"int n = number(stdin); printf("%g\n", 1.0 * ({formula}));"#),
    )
}

/// `small.c` is right up to 9. `near.c` prints one too many, which earns a quarter, except for 20.
pub(crate) fn solutions() -> Vec<Program> {
    vec![
        solution("right.c", "2 * n"),
        solution("small.c", "n % 10 * 2"),
        solution("near.c", "2 * n + (n != 20)"),
    ]
}

const TESTLIB_EXIT: &str = r#"fprintf(stderr, "points %f\n", s); return s == 1 ? 0 : s ? 7 : 1;"#;
const KATTIS_EXIT: &str = r#"if (!s) return 43;
    fprintf(feedback(argv[3], "score_multiplier.txt"), "%f", s); return 42;"#;
const ASK: &str = r#"printf("%d\n", in(argv[1])); fflush(stdout);"#;
const READ_REPLY: &str = "double s = share(number(stdin), in(argv[1]));";

pub(crate) const SUBTASKS: &str = r#"groups = [
  { name = "samples", tests = [{ file = "1.in" }] },
  { name = "small", points = 20, tests = [{ file = "2.in" }, { file = "3.in" }] },
  { name = "each", points = 30, scoring = "sum", tests = [{ file = "4.in" }, { file = "20.in" }, { file = "5.in" }] },
  { name = "large", points = 50, depends = ["small"], tests = [{ file = "20.in" }] },
]"#;
pub(crate) const PASS_FAIL: &str = r#"groups = [
  { name = "samples", tests = [{ file = "1.in" }] },
  { name = "tests", tests = [{ file = "2.in" }, { file = "20.in" }] },
]"#;

/// The problem `p`, with stored tests. Its programs are also at the top of the sandbox.
pub(crate) fn problem(keys: &str, groups: &str, files: &[Program]) -> Sandbox {
    let sandbox = Sandbox::new();
    let head = "version = 2\nname = \"p\"\nlimits = { time = 5, memory = 256 }";
    sandbox.write("p/problem.toml", format!("{head}\n{keys}\n{groups}\n"));
    for number in [1, 2, 3, 4, 5, 20] {
        sandbox.write(&format!("p/{number}.in"), format!("{number}\n"));
        sandbox.write(&format!("p/{number}.ans"), format!("{}\n", 2 * number));
    }
    for (name, text) in solutions().iter().chain(files) {
        sandbox.write(&format!("p/{name}"), text);
        sandbox.write(name, text);
    }
    sandbox
}

pub(crate) fn with_shares(protocol: &str) -> Sandbox {
    let body = match protocol {
        "testlib" => format!("double s = share(in(argv[2]), in(argv[1])); {TESTLIB_EXIT}"),
        "cms" => r#"printf("%f\n", share(in(argv[3]), in(argv[1])));"#.into(),
        _ => format!("{READ_REPLY} {KATTIS_EXIT}"),
    };
    let keys = format!("checker = {{ source = \"check.c\", protocol = \"{protocol}\" }}");
    problem(&keys, SUBTASKS, &[in_c("check.c", &body)])
}

pub(crate) fn interactive(groups: &str, protocol: &str, has_shares: bool) -> Sandbox {
    let exit = match (protocol, has_shares) {
        ("testlib", true) => TESTLIB_EXIT,
        ("testlib", false) => "return s != 1;",
        (_, true) => KATTIS_EXIT,
        (_, false) => "return s == 1 ? 42 : 43;",
    };
    let keys = format!(
        "reference = \"right.c\"\ninteractor = {{ source = \"talk.c\", protocol = \"{protocol}\" }}"
    );
    let interactor = in_c("talk.c", &format!("{ASK} {READ_REPLY} {exit}"));
    let sandbox = problem(&keys, groups, &[interactor]);
    sandbox.shell("rm p/*.ans").exits(0);
    sandbox
}

/// The interactor only writes down the reply, and `checker` has the last word.
pub(crate) fn interactive_with(checker: &str) -> Sandbox {
    let talk = format!(r#"{ASK} fprintf(fopen(argv[2], "w"), "%d\n", number(stdin));"#);
    let check = "return share(in(argv[2]), in(argv[1])) != 1;";
    let keys = format!("reference = \"right.c\"\ninteractor = \"talk.c\"\nchecker = \"{checker}\"");
    problem(
        &keys,
        PASS_FAIL,
        &[in_c("talk.c", &talk), in_c("check.c", check)],
    )
}

/// After a right answer to a number below 5, it asks about 30.
pub(crate) fn in_passes(groups: &str) -> Sandbox {
    let again =
        r#"if (s == 1 && in(argv[1]) < 5) fputs("30\n", feedback(argv[3], "nextpass.in"));"#;
    let keys = "reference = \"right.c\"\npasses = 2\nchecker = { source = \"check.c\", protocol = \"kattis\" }";
    let check = in_c("check.c", &format!("{READ_REPLY} {again} {KATTIS_EXIT}"));
    problem(keys, &groups.replace("20.in", "3.in"), &[check])
}

pub(crate) fn with_grader() -> Sandbox {
    let grader = "#include <stdio.h>\n#include \"twice.h\"\n\
                  int main() { int n; scanf(\"%d\", &n); printf(\"%d\\n\", twice(n)); }\n";
    let twice =
        |formula| format!("#include \"twice.h\"\nint twice(int n) {{ return {formula}; }}\n");
    let files = [
        ("right.c", twice("2 * n")),
        ("small.c", twice("n % 10 * 2")),
    ];
    let sandbox = problem(
        "reference = \"right.c\"\ngraders = [\"grader.c\"]",
        PASS_FAIL,
        &files,
    );
    sandbox.write("p/grader.c", grader);
    sandbox.write("p/twice.h", "int twice(int n);\n");
    sandbox
}

pub(crate) fn with_named_files() -> Sandbox {
    let named = in_c(
        "named.c",
        r#"fprintf(fopen("a.out", "w"), "%d\n", 2 * in("a.in"));"#,
    );
    let keys = "reference = \"named.c\"\nfiles = { input = \"a.in\", output = \"a.out\" }";
    problem(keys, PASS_FAIL, &[named])
}

#[track_caller]
fn refuses(sandbox: &Sandbox, format: &str, words: &str) {
    sandbox
        .run(&["export", "p", "--format", format, "--out", "refused.zip"])
        .exits(2)
        .says(&format!("the {format} format cannot express {words}"));
    assert!(!sandbox.path().join("refused.zip").exists());
}

#[test]
fn a_task_type_that_a_judge_lacks_is_refused_by_name() {
    let able = "an interactive problem; these can: kattis, kattis-2025, domjudge, polygon, cms";
    refuses(&interactive(PASS_FAIL, "testlib", false), "zip", able);
    let able = "several passes; these can: kattis-2025, domjudge";
    refuses(&in_passes(PASS_FAIL), "kattis", able);
    refuses(&with_grader(), "domjudge", "graders");
    let able = "named input and output files; these can: polygon, cms";
    refuses(&with_named_files(), "kattis-2025", able);
    let output_only = problem("output_only = true", PASS_FAIL, &[]);
    refuses(&output_only, "polygon", "an output-only problem");
}

#[test]
fn shares_that_a_judge_would_miscount_are_refused() {
    let sandbox = with_shares("testlib");
    refuses(
        &sandbox,
        "polygon",
        "a test that earns a part of its points",
    );
    refuses(&sandbox, "kattis-2025", "the dependency of large on small");
    sandbox.edit(
        "p/problem.toml",
        "scoring =",
        "depends = [\"samples\"], scoring =",
    );
    for format in ["kattis", "domjudge", "cms"] {
        refuses(&sandbox, format, "the dependency of each on samples");
    }
    sandbox.export_with("p", "polygon", &["--scoring", "pass-fail"]);

    let sandbox = with_shares("kattis");
    sandbox.edit("p/check.c", "score_multiplier.txt", "score.txt");
    refuses(&sandbox, "domjudge", "the dependency of large on small");
    refuses(&sandbox, "cms", "the points in score.txt");
    refuses(&sandbox, "zip", "a checker other than one testlib source");
    let what = "an interactive problem whose tests may earn a part";
    refuses(&interactive(SUBTASKS, "testlib", true), "domjudge", what);
}

#[test]
fn what_a_judge_could_not_run_or_would_give_away_is_refused() {
    refuses(
        &interactive_with("check.c"),
        "cms",
        "an interactor with answers or with a checker",
    );
    let sandbox = interactive(PASS_FAIL, "kattis", false);
    sandbox.edit(
        "p/problem.toml",
        "\"kattis\"",
        "\"kattis\", data = [\"1.in\"]",
    );
    refuses(&sandbox, "kattis", "talk.c, which reads data files");
    sandbox.edit("p/problem.toml", "data = [", "args = [");
    refuses(&sandbox, "cms", "an interactor that is not one file");
    sandbox.edit("p/problem.toml", "reference = \"right.c\"", "");
    refuses(
        &sandbox,
        "kattis",
        "the sample samples/1 without showing the jury's secret input",
    );
}

/// Runs a Kattis output validator on the input `input`. Returns its exit code and what it wrote to `file`.
fn validate(
    sandbox: &Sandbox,
    run: &str,
    input: &str,
    flags: &[&str],
    output: &str,
    file: &str,
) -> (i32, Option<String>) {
    let folder = sandbox.path().join("feedback");
    let _ = std::fs::remove_dir_all(&folder);
    std::fs::create_dir(&folder).unwrap();
    let answer = input.replace(".in", ".ans");
    let arguments = [&[input, &answer, "feedback/"], flags].concat();
    let status = sandbox.execute(run, &arguments, output).status;
    (
        status.code().unwrap(),
        sandbox.files("feedback").remove(file),
    )
}

/// The score under DOMjudge's rules, where `reply` gives the output for an input, or `None` for a
/// crash or a time-out. DOMjudge runs the validator on what a solution has printed even then.
fn domjudge_score(sandbox: &Sandbox, reply: impl Fn(u32) -> Option<u32>) -> f64 {
    let files = sandbox.files("domjudge/data/secret");
    let mut total = 0.0;
    for (path, settings) in &files {
        let setting = |key| settings.lines().find_map(|line| line.strip_prefix(key));
        let Some(accept_score) = setting("accept_score: ") else {
            continue;
        };
        assert_eq!(setting("grader_flags: "), Some("min"));
        let flags = Vec::from_iter(setting("output_validator_flags: "));
        let folder = path.trim_end_matches("testdata.yaml");
        let (mut scores, mut all_correct) = (Vec::new(), true);
        for (test, input) in files
            .iter()
            .filter(|(it, _)| it.starts_with(folder) && it.ends_with(".in"))
        {
            let reply = reply(input.trim().parse().unwrap());
            let output = reply.map(|it| it.to_string()).unwrap_or_default();
            let run = "domjudge/output_validators/checker/run";
            let input = format!("domjudge/data/secret/{test}");
            let (code, score) = validate(sandbox, run, &input, &flags, &output, "score.txt");
            all_correct &= code == 42 && reply.is_some();
            // A run without score.txt does not count.
            scores.extend(score.map(|it| reply.map_or(0.0, |_| it.trim().parse().unwrap())));
        }
        let without_scores = if all_correct {
            accept_score.parse().unwrap()
        } else {
            0.0
        };
        total += scores
            .into_iter()
            .reduce(f64::min)
            .unwrap_or(without_scores);
    }
    total
}

#[test]
fn domjudge_gives_nothing_for_a_subtask_with_a_failed_test() {
    let all_or_nothing = in_c("check.c", "return in(argv[2]) != in(argv[3]);");
    for (sandbox, with_a_near_miss) in [
        (with_shares("testlib"), 47.5),
        (with_shares("kattis"), 47.5),
        (
            problem("checker = \"check.c\"", SUBTASKS, &[all_or_nothing]),
            30.0,
        ),
    ] {
        sandbox.export("p", "domjudge");
        sandbox.succeed("domjudge/output_validators/checker/build", &[]);
        // The test 3 is the second of `small`, on which `large` depends.
        let with_reply =
            |reply| domjudge_score(&sandbox, |n| if n == 3 { reply } else { Some(2 * n) });
        let scores = [Some(6), Some(7), Some(8), None].map(with_reply);
        assert_eq!(scores, [100.0, with_a_near_miss, 30.0, 30.0]);
    }
}

#[test]
fn domjudge_finds_a_score_after_a_pass_that_is_not_the_last() {
    let sandbox = in_passes(SUBTASKS);
    sandbox.export("p", "domjudge");
    sandbox.succeed("domjudge/output_validators/checker/build", &[]);
    let run = "domjudge/output_validators/checker/run";
    let first = validate(
        &sandbox,
        run,
        "p/3.in",
        &["test_worth=20"],
        "6",
        "score.txt",
    );
    assert_eq!(first, (42, Some("0.0\n".into())));
    sandbox.shell("mv feedback/nextpass.in next.in").exits(0);
    let second = sandbox.execute(
        run,
        &["next.in", "p/3.ans", "feedback/", "test_worth=20"],
        "60",
    );
    assert_eq!(second.status.code(), Some(42));
    assert_eq!(sandbox.read("feedback/score.txt"), "20.000000000\n");
}

#[test]
fn a_share_reaches_each_judge_in_its_own_way() {
    for protocol in ["testlib", "kattis", "cms"] {
        let sandbox = with_shares(protocol);
        sandbox.edit("p/problem.toml", "depends = [\"small\"], ", "");
        sandbox.export("p", "kattis");
        sandbox.holds("kattis/p/problem.yaml", "validation: custom score");
        sandbox.holds("kattis/p/data/secret/2-each/testdata.yaml", "test_worth=10");
        sandbox.succeed("kattis/p/output_validators/checker/build", &[]);
        sandbox.export("p", "kattis-2025");
        sandbox.succeed("kattis-2025/p/output_validator/build", &[]);
        sandbox.export("p", "cms");
        sandbox.holds("cms/p/task.yaml", "score_mode: max\nscore_precision: 3\n");
        sandbox.succeed("make", &["-C", "cms/p", "check/checker"]);
        let kattis = |run: &str, flags: &[&str], output: &str, file: &str| {
            let (code, score) = validate(&sandbox, run, "p/3.in", flags, output, file);
            format!("{code} {}", score.unwrap_or_default())
        };
        let legacy_run = "kattis/p/output_validators/checker/run";
        let run_of_2025 = "kattis-2025/p/output_validator/run";
        for (output, legacy, of_2025, cms) in [
            ("6\n", "42 10\n", "42 1\n", 1.0),
            ("7\n", "42 2.5\n", "42 0.25\n", 0.25),
            ("8\n", "43 ", "43 ", 0.0),
        ] {
            let worth = ["test_worth=10"];
            assert_eq!(kattis(legacy_run, &worth, output, "score.txt"), legacy);
            assert_eq!(
                kattis(run_of_2025, &worth, output, "score_multiplier.txt"),
                of_2025
            );
            sandbox.write("output", output);
            let run = sandbox.execute("cms/p/check/checker", &["p/3.in", "p/3.ans", "output"], "");
            let outcome = String::from_utf8_lossy(&run.stdout).trim().parse();
            assert_eq!(outcome, Ok(cms), "{protocol}: {run:?}");
        }
        assert_eq!(
            kattis(run_of_2025, &[], "7\n", "score_multiplier.txt"),
            "43 "
        );
    }
}

#[cfg(target_os = "linux")]
#[test]
fn an_interactor_becomes_a_cms_manager_on_named_pipes() {
    for protocol in ["testlib", "kattis"] {
        let sandbox = interactive(SUBTASKS, protocol, true);
        sandbox.export("p", "cms");
        sandbox.holds("cms/p/task.yaml", "user_io: std_io");
        sandbox.succeed("make", &["-C", "cms/p", "check/manager"]);
        sandbox.succeed("mkfifo", &["from", "to"]);
        for (reply, outcome, message) in [
            (66, "1\n", "success"),
            (67, "0.25\n", "partial"),
            (68, "0\n", "wrong"),
        ] {
            let solution = format!("(read n; echo $((n + {reply} - 33))) <to >from");
            let run = sandbox.shell(&format!(
                "{solution} & echo 33 | cms/p/check/manager from to"
            ));
            assert_eq!(run.stderr, format!("translate:{message}\n"));
            assert_eq!(run.exits(0).stdout, outcome);
        }
    }
}

#[test]
fn a_python_grader_imports_a_submission_by_the_name_that_cms_gives_it() {
    let grader =
        "import solution\nfrom solution import twice\nprint(twice(1) + solution.twice(2))\n";
    let sandbox = problem(
        "graders = [\"grader.py\"]",
        PASS_FAIL,
        &[("grader.py", grader.into())],
    );
    sandbox.export("p", "cms");
    sandbox.write("cms/p/sol/p.py", "def twice(n): return 2 * n\n");
    assert_eq!(
        sandbox
            .execute("python3", &["cms/p/sol/grader.py"], "")
            .stdout,
        b"6\n"
    );
}

#[test]
fn an_interactive_sample_is_shown_as_a_dialogue() {
    let sandbox = interactive(PASS_FAIL, "testlib", false);
    sandbox.export("p", "kattis-2025");
    sandbox.holds("kattis-2025/p/problem.yaml", "- pass-fail\n- interactive\n");
    let sample = sandbox.files("kattis-2025/p/data/sample");
    let shown = ["interaction", "in.download", "ans.download"]
        .map(|ending| &*sample[&format!("1-1.{ending}")]);
    assert_eq!(shown, ["<1\n>2\n", "1\n", "2\n"]);
}
