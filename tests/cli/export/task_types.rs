//! Problems of each task type, all of which ask for twice N, and the scripts that carry them.

use crate::common::Sandbox;

pub(crate) const RIGHT: (&str, &str) = ("right.py", "print(2 * int(input()))\n");
/// Right up to 9.
pub(crate) const SMALL: (&str, &str) = ("small.py", "print(2 * int(input()[0]))\n");
/// One too many, which earns a quarter.
pub(crate) const NEAR: (&str, &str) = ("near.py", "n = int(input())\nprint(2 * n + (n != 20))\n");

/// Defines `share`, for programs of any protocol.
const SHARE: &str = "import sys\n\
    def share(given, path):\n    return {0: 1, 1: 0.25}.get(int(given) - 2 * int(open(path).read()), 0)\n";
const TESTLIB_EXIT: &str =
    "print('points', s, file=sys.stderr)\nsys.exit({1: 0, 0: 1}.get(s, 7))\n";
const ASK: &str = "print(open(sys.argv[1]).read().strip(), flush=True)\n";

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

/// The problem `p`, with stored tests. The files are also at the top of the sandbox.
pub(crate) fn problem(keys: &str, groups: &str, files: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::new();
    let head = "version = 2\nname = \"p\"\nlimits = { time = 5, memory = 256 }";
    sandbox.write("p/problem.toml", format!("{head}\n{keys}\n{groups}\n"));
    for number in [1, 2, 3, 4, 5, 20] {
        sandbox.write(&format!("p/{number}.in"), format!("{number}\n"));
        sandbox.write(&format!("p/{number}.ans"), format!("{}\n", 2 * number));
    }
    for (name, text) in files {
        sandbox.write(&format!("p/{name}"), text);
        sandbox.write(name, text);
    }
    sandbox
}

pub(crate) fn with_shares(protocol: &str) -> Sandbox {
    let body = match protocol {
        "testlib" => format!("s = share(open(sys.argv[2]).read(), sys.argv[1])\n{TESTLIB_EXIT}"),
        "cms" => "print(share(open(sys.argv[3]).read(), sys.argv[1]))\n".into(),
        _ => "s = share(input(), sys.argv[1])\nif not s: sys.exit(43)\n\
              print(s, file=open(sys.argv[3] + 'score_multiplier.txt', 'w'), flush=True)\nsys.exit(42)\n".into(),
    };
    let keys = format!(
        "reference = \"right.py\"\nchecker = {{ source = \"check.py\", protocol = \"{protocol}\" }}"
    );
    problem(
        &keys,
        SUBTASKS,
        &[RIGHT, SMALL, NEAR, ("check.py", &format!("{SHARE}{body}"))],
    )
}

pub(crate) fn interactive(groups: &str) -> Sandbox {
    let interactor = format!("{SHARE}{ASK}s = share(input(), sys.argv[1])\n{TESTLIB_EXIT}");
    let keys = "reference = \"right.py\"\ninteractor = \"talk.py\"";
    let sandbox = problem(
        keys,
        groups,
        &[RIGHT, SMALL, NEAR, ("talk.py", &interactor)],
    );
    sandbox.shell("rm p/*.ans").exits(0);
    sandbox
}

/// The interactor only writes down the reply, and `checker` has the last word.
pub(crate) fn interactive_with(checker: &str) -> Sandbox {
    let interactor =
        format!("import sys\n{ASK}print(input(), file=open(sys.argv[2], 'w'), flush=True)\n");
    let check = format!("{SHARE}sys.exit(share(open(sys.argv[2]).read(), sys.argv[1]) != 1)\n");
    let keys =
        format!("reference = \"right.py\"\ninteractor = \"talk.py\"\nchecker = \"{checker}\"");
    problem(
        &keys,
        PASS_FAIL,
        &[RIGHT, SMALL, ("talk.py", &interactor), ("check.py", &check)],
    )
}

/// After a right answer to a number below 5, it asks about 30.
pub(crate) fn in_passes() -> Sandbox {
    let body = "if share(input(), sys.argv[1]) != 1: sys.exit(43)\n\
        if int(open(sys.argv[1]).read()) < 5: print(30, file=open(sys.argv[3] + 'nextpass.in', 'w'), flush=True)\n\
        sys.exit(42)\n";
    let keys = "reference = \"right.py\"\npasses = 2\nchecker = { source = \"check.py\", protocol = \"kattis\" }";
    let groups = PASS_FAIL.replace("20.in", "3.in");
    problem(
        keys,
        &groups,
        &[RIGHT, SMALL, ("check.py", &format!("{SHARE}{body}"))],
    )
}

pub(crate) fn with_grader() -> Sandbox {
    let grader = "#include <stdio.h>\n#include \"twice.h\"\n\
                  int main() { int n; scanf(\"%d\", &n); printf(\"%d\\n\", twice(n)); }\n";
    let files = [
        (
            "right.c",
            "#include \"twice.h\"\nint twice(int n) { return 2 * n; }\n",
        ),
        (
            "small.c",
            "#include \"twice.h\"\nint twice(int n) { return n % 10 * 2; }\n",
        ),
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
    let solution = (
        "named.py",
        "print(2 * int(open('a.in').read()), file=open('a.out', 'w'), flush=True)\n",
    );
    let keys = "reference = \"named.py\"\nfiles = { input = \"a.in\", output = \"a.out\" }";
    problem(keys, PASS_FAIL, &[solution, NEAR])
}

#[test]
fn a_task_type_that_a_judge_lacks_is_refused_by_name() {
    let output_only = problem("output_only = true", PASS_FAIL, &[]);
    for (sandbox, format, words) in [
        (
            interactive(PASS_FAIL),
            "zip",
            "an interactive problem; these can: kattis, kattis-2025, domjudge, polygon, cms",
        ),
        (
            in_passes(),
            "kattis",
            "several passes; these can: kattis-2025, domjudge",
        ),
        (with_grader(), "domjudge", "graders"),
        (
            with_named_files(),
            "kattis-2025",
            "named input and output files; these can: polygon, cms",
        ),
        (output_only, "polygon", "an output-only problem"),
        (
            with_shares("cms"),
            "polygon",
            "check.py, which has arguments or a protocol other than testlib's",
        ),
    ] {
        let outcome = sandbox.run(&["export", "p", "--format", format, "--out", "out.zip"]);
        outcome
            .exits(2)
            .says(&format!("the {format} format cannot express {words}"));
        assert!(!sandbox.path().join("out.zip").exists());
    }
}

#[test]
fn a_share_reaches_each_judge_in_its_own_way() {
    for protocol in ["testlib", "kattis", "cms"] {
        let sandbox = with_shares(protocol);
        sandbox.export("p", "kattis");
        sandbox.holds("kattis/p/problem.yaml", "validation: custom score");
        sandbox.holds("kattis/p/data/secret/2-each/testdata.yaml", "test_worth=10");
        sandbox.export_with("p", "kattis-2025", &["--scoring", "points"]);
        sandbox.export("p", "cms");
        sandbox.succeed("make", &["-C", "cms/p", "check/checker"]);
        let kattis = |run: &str, worth: &[&str], output: &str, file: &str| {
            sandbox.shell("rm -rf feedback; mkdir feedback").exits(0);
            let arguments = [&["p/3.in", "p/3.ans", "feedback/"], worth].concat();
            let code = sandbox
                .execute(run, &arguments, output)
                .status
                .code()
                .unwrap();
            format!(
                "{code} {}",
                sandbox.files("feedback").remove(file).unwrap_or_default()
            )
        };
        for (output, legacy, of_2025, cms) in [
            ("6\n", "42 10\n", "42 1\n", "1.0\n"),
            ("7\n", "42 2.5\n", "42 0.25\n", "0.25\n"),
            ("8\n", "43 ", "43 ", "0.0\n"),
        ] {
            let worth = ["test_worth=10"];
            assert_eq!(
                kattis(
                    "kattis/p/output_validators/checker/run",
                    &worth,
                    output,
                    "score.txt"
                ),
                legacy
            );
            assert_eq!(
                kattis(
                    "kattis-2025/p/output_validator/run",
                    &worth,
                    output,
                    "score_multiplier.txt"
                ),
                of_2025
            );
            sandbox.write("output", output);
            let run = sandbox.execute("cms/p/check/checker", &["p/3.in", "p/3.ans", "output"], "");
            assert_eq!(
                String::from_utf8_lossy(&run.stdout),
                cms,
                "{protocol}: {run:?}"
            );
        }
        assert_eq!(
            kattis(
                "kattis-2025/p/output_validator/run",
                &[],
                "7\n",
                "score_multiplier.txt"
            ),
            "43 "
        );
    }
}

#[test]
fn an_interactor_becomes_a_cms_manager_on_named_pipes() {
    for (sandbox, solution, score) in [
        (interactive(SUBTASKS), "right.py", "1.0\n"),
        (interactive(SUBTASKS), "near.py", "0.25\n"),
        (interactive_with("check.py"), "right.py", "1.0\n"),
        (interactive_with("check.py"), "small.py", "0.0\n"),
    ] {
        sandbox.export("p", "cms");
        sandbox.holds("cms/p/task.yaml", "user_io: std_io");
        sandbox.succeed("make", &["-C", "cms/p", "check/manager"]);
        let line = format!(
            "mkfifo from to; python3 {solution} <to >from & echo 33 | cms/p/check/manager from to"
        );
        assert_eq!(sandbox.shell(&line).exits(0).stdout, score);
    }
}

#[test]
fn an_interactive_sample_is_shown_as_a_dialogue() {
    let sandbox = interactive(PASS_FAIL);
    sandbox.export("p", "kattis-2025");
    sandbox.holds(
        "kattis-2025/p/problem.yaml",
        "type: [pass-fail, interactive]",
    );
    let sample = sandbox.files("kattis-2025/p/data/sample");
    let shown = ["interaction", "in.download", "ans.download"]
        .map(|ending| &*sample[&format!("1-1.{ending}")]);
    assert_eq!(shown, ["<1\n>2\n", "1\n", "2\n"]);
}
