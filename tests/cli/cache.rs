//! The cache saves exactly the work whose inputs have not changed, and survives damage and company.

#![cfg(target_os = "linux")]

use crate::common::Sandbox;
use std::process::Stdio;

/// `twice`, whose programs write what they are asked into a log. Only uncontained programs can.
struct Logged(Sandbox);

impl Logged {
    fn new() -> Self {
        let sandbox = Sandbox::with_twice().with_own_cache();
        let log = sandbox.path().join("log");
        sandbox.edit(
            "twice/problem.toml",
            "\"random N=100..max\", count = 2",
            "\"fixed 30\"",
        );
        sandbox.edit(
            "twice/fixed.sh",
            "echo",
            &format!("echo generate $1 >> {log:?}; echo"),
        );
        sandbox.edit(
            "twice/twice.sh",
            "echo",
            &format!("echo solve $n >> {log:?}; echo"),
        );
        let logged = Self(sandbox);
        logged.work_of("build twice");
        logged
    }

    fn work_of(&self, command: &str) -> String {
        let line =
            format!(": > log && casewright {command} --uncontained >&2 && LC_ALL=C sort -u log");
        self.0
            .shell(&line)
            .exits(0)
            .stdout
            .trim_end()
            .replace('\n', ", ")
    }
}

#[test]
fn nothing_runs_when_nothing_changed() {
    let logged = Logged::new();
    logged.0.shell("touch twice/*").exits(0);
    assert_eq!(logged.work_of("build twice"), "");
    assert_eq!(logged.work_of("build twice --out elsewhere"), "");
}

#[test]
fn only_what_depends_on_an_edit_runs_again() {
    let logged = Logged::new();
    logged.0.edit("twice/problem.toml", "fixed 20", "fixed 21");
    assert_eq!(logged.work_of("build twice"), "generate 21, solve 21");
    logged.0.edit("twice/fixed.sh", "echo", "true; echo");
    assert_eq!(
        logged.work_of("build twice"),
        "generate 10, generate 21, generate 30"
    );
    logged.0.edit("twice/twice.sh", "echo", "true; echo");
    assert_eq!(
        logged.work_of("build twice"),
        "solve 10, solve 21, solve 3, solve 30"
    );
}

#[test]
fn verify_does_not_trust_the_cache() {
    let work = Logged::new().work_of("verify twice");
    assert_eq!(
        work,
        "generate 10, generate 20, generate 30, solve 10, solve 20, solve 3, solve 30"
    );
}

#[test]
fn a_tighter_format_is_applied_to_cached_inputs() {
    let sandbox = Sandbox::with_twice().with_own_cache();
    sandbox.run(&["build", "twice"]).exits(0);
    sandbox.write("twice/input.format", "line N in 1..10^9\nrequire N != 20\n");
    sandbox
        .run(&["build", "twice"])
        .exits(2)
        .says("test secret/twenty");
}

fn answer_of_echo(sandbox: &Sandbox) -> String {
    sandbox.run(&["build", "echo"]).exits(0);
    sandbox.read("suites/echo/tests/random.ans")
}

#[test]
fn an_edit_reaches_through_includes_and_imports() {
    let c =
        "#include <stdio.h>\n#include \"lib/outer.h\"\nint main() { printf(\"%d\\n\", ANSWER); }";
    for files in [
        [
            ("main.c", c),
            ("lib/outer.h", "#include \"inner.h\""),
            ("lib/inner.h", "#define ANSWER 1"),
        ],
        [
            ("main.py", "import outer"),
            ("outer.py", "from lib import inner"),
            ("lib/inner.py", "print(1)"),
        ],
    ] {
        let sandbox = Sandbox::new().with_own_cache();
        sandbox.echo_problem();
        sandbox.edit("echo/problem.toml", "echo.c", files[0].0);
        files
            .iter()
            .for_each(|(name, text)| _ = sandbox.write(&format!("echo/{name}"), text));
        assert_eq!(answer_of_echo(&sandbox), "1\n");
        sandbox.edit(&format!("echo/{}", files[2].0), "1", "2");
        assert_eq!(answer_of_echo(&sandbox), "2\n");
    }
}

#[test]
fn other_flags_give_another_program() {
    let sandbox = Sandbox::new().with_own_cache();
    sandbox.echo_problem();
    assert_eq!(answer_of_echo(&sandbox), "7\n");
    sandbox.edit("echo/echo.c", ", n)", ", ANSWER)");
    sandbox.edit(
        "echo/problem.toml",
        "limits",
        "languages.c.fast_flags = '-DANSWER=1'\nlimits",
    );
    assert_eq!(answer_of_echo(&sandbox), "1\n");
    sandbox.edit("echo/problem.toml", "ANSWER=1", "ANSWER=2");
    assert_eq!(answer_of_echo(&sandbox), "2\n");
}

#[test]
fn another_compiler_gives_another_program() {
    let sandbox = Sandbox::with_twice().with_own_cache();
    sandbox.edit(
        "twice/problem.toml",
        "run = ",
        "compile = 'translate {source}'\nrun = ",
    );
    for answer in ["1", "22"] {
        let compiler = format!("#!/bin/sh\n[ $1 = --version ] || echo 'echo {answer}' > $1\n");
        sandbox.write("tools/translate", compiler);
        let solve = "chmod +x tools/translate && PATH=$PWD/tools:$PATH casewright solve twice twice/sample.in";
        assert_eq!(sandbox.shell(solve).exits(0).stdout.trim(), answer);
    }
}

#[test]
fn damaged_entries_are_repaired() {
    let sandbox = Sandbox::new().with_own_cache();
    sandbox.echo_problem();
    sandbox.run(&["judge", "echo"]).exits(0);
    for damage in [
        "echo 8 | tee blobs/*",
        "echo 8 | tee facts/*",
        "echo 8 | tee programs/*/program",
        "chmod -x programs/*/program",
        "rm -r programs blobs",
    ] {
        sandbox
            .shell(&format!("cd \"$CASEWRIGHT_CACHE\" && {damage}"))
            .exits(0);
        sandbox.run(&["judge", "echo"]).exits(0);
    }
}

#[test]
fn commands_can_fill_one_cache_at_once() {
    let sandbox = Sandbox::new().with_own_cache();
    sandbox.echo_problem();
    let start = |_| {
        sandbox
            .command()
            .args(["judge", "echo"])
            .stdout(Stdio::null())
            .spawn()
            .unwrap()
    };
    for mut judge in [(); 6].map(start) {
        assert!(judge.wait().unwrap().success());
    }
}

#[test]
fn pruning_removes_what_was_used_longest_ago_and_nothing_foreign() {
    let logged = Logged::new();
    let sandbox = &logged.0;
    let size = || sandbox.run(&["cache", "--json"]).json()["bytes"].to_string();
    let needed = size();
    sandbox.echo_problem();
    sandbox.run(&["judge", "echo"]).exits(0);
    assert_ne!(size(), needed);
    let foreign = sandbox.cache().join("blobs/notes.txt");
    std::fs::write(&foreign, "mine").unwrap();

    assert_eq!(logged.work_of("build twice --out again"), "");
    sandbox
        .run(&["cache", "--prune", &needed])
        .exits(0)
        .says("Removed");
    assert_eq!(logged.work_of("build twice --out third"), "");
    sandbox
        .run(&["cache", "--prune", "0"])
        .exits(0)
        .says("0 B in 0 entries");
    assert!(foreign.exists());
    assert_ne!(logged.work_of("build twice --out fourth"), "");
    sandbox
        .run(&["cache", "--prune", "lots"])
        .exits(2)
        .says("is not a size");
}

#[test]
fn the_cap_is_enforced_by_the_last_command_to_end() {
    let sandbox = Sandbox::with_twice().with_own_cache();
    let entries = || sandbox.run(&["cache", "--json"]).json()["entries"].clone();
    let judge = || {
        sandbox
            .shell("CASEWRIGHT_CACHE_SIZE=0 casewright judge twice")
            .exits(0)
    };
    // This is the lock that a running command holds.
    let running = std::fs::File::create(sandbox.cache().join("casewright.lock")).unwrap();
    running.lock_shared().unwrap();
    judge();
    assert_ne!(entries(), 0);

    let mut prune = sandbox.command();
    let prune = prune
        .args(["cache", "--prune", "1GB"])
        .stdout(Stdio::null());
    let mut prune = prune.stderr(Stdio::piped()).spawn().unwrap();
    let mut said = std::io::BufReader::new(prune.stderr.take().unwrap());
    let mut line = String::new();
    std::io::BufRead::read_line(&mut said, &mut line).unwrap();
    assert!(line.contains("waiting for other commands"), "{line}");
    running.unlock().unwrap();
    assert!(prune.wait().unwrap().success());

    std::fs::remove_file(sandbox.cache().join("casewright.pruned")).unwrap();
    judge();
    assert_eq!(entries(), 0);
}

#[test]
fn a_precompiled_header_changes_neither_a_program_nor_a_message() {
    let sandbox = Sandbox::with_one_test().with_own_cache();
    let judge = |before: &str, body: &str| {
        let main = format!("int main() {{ {body} }}");
        sandbox.write(
            "a.cpp",
            format!("{before}#include <bits/stdc++.h>\n{main}\n"),
        );
        sandbox.run(&["judge", "twice", "a.cpp", "--verbose"])
    };
    let has_header = || {
        let found = sandbox.shell("find \"$CASEWRIGHT_CACHE\" -name '*.gch'");
        !found.stdout.is_empty()
    };
    // Builds that stop at once are the cheapest way to make the header worth having.
    for attempt in 0..4 {
        assert!(!has_header());
        judge("", &format!("\n#include <missing{attempt}>\n")).exits(1);
    }
    assert!(has_header());

    judge("", "std::cout << 6;").exits(0).says("-isystem");
    let broken = judge("", "std::sort(1, 2);").exits(1);
    assert!(broken.stdout.contains("stdc++.h"), "{}", broken.stdout);
    assert!(!broken.stdout.contains("/programs/"), "{}", broken.stdout);
    let unchecked = judge("#define NDEBUG\n", "assert(false); std::cout << 6;");
    unchecked.exits(0).never_says("-isystem");
}

#[test]
fn an_outcome_is_remembered_until_something_that_it_depends_on_changes() {
    let sandbox = Sandbox::with_twice().with_own_cache();
    sandbox.write("mine.sh", "read n; echo $((2 * n))");
    // Whether each test's outcome was remembered, and the verdict.
    let judge = |more: &str| {
        let line = format!("CASEWRIGHT_FRESH= casewright judge twice mine.sh --all --json {more}");
        let json = sandbox.shell(&line).json();
        let solution = &json["solutions"][0];
        let tests = solution["tests"].as_array().unwrap().iter();
        let fresh = tests.filter(|it| it["remembered"] == false).count();
        (fresh, solution["verdict"].as_str().unwrap().to_owned())
    };
    let (all, _) = judge("");
    assert!(all > 2);
    assert_eq!(judge(""), (0, "AC".into()));
    let table = sandbox.shell("CASEWRIGHT_FRESH= casewright judge twice mine.sh");
    table.says(" s*").says("* remembered");
    assert_eq!(judge("--fresh").0, all);
    assert_eq!(judge("--uncontained").0, all);
    assert_eq!(judge("--time-factor 2").0, all);

    sandbox.edit("twice/problem.toml", "fixed 20", "fixed 21");
    assert_eq!(judge("").0, 1);
    sandbox.write("mine.sh", "read n; echo \"$((2 * n)) \"");
    assert_eq!(judge(""), (all, "AC".into()));
    sandbox.declare("checker = \"exact\"");
    assert_eq!(judge(""), (all, "WA".into()));
    assert_eq!(judge(""), (0, "WA".into()));
}

#[test]
fn a_crash_and_a_run_at_the_limit_are_never_remembered() {
    let sandbox = Sandbox::with_one_test().with_own_cache();
    sandbox.write("slow.sh", "while :; do :; done");
    sandbox.write("crash.sh", "exit 1");
    for _ in 0..2 {
        let line =
            "CASEWRIGHT_FRESH= casewright judge twice slow.sh crash.sh --json --time-factor 0.2";
        let json = sandbox.shell(line).exits(1).json();
        for (position, verdict) in ["TLE", "RE"].into_iter().enumerate() {
            let test = &json["solutions"][position]["tests"][0];
            assert!(
                test["verdict"] == verdict && test["remembered"] == false,
                "{test}"
            );
        }
    }
}

#[test]
fn a_new_checker_runs_no_solution_again_and_sees_each_output_once() {
    let sandbox = Sandbox::with_one_test().with_own_cache();
    // Quicker runs are not worth remembering.
    let slow = "read n; i=0; while [ $i -lt 30000 ]; do i=$((i + 1)); done; echo $((2 * n))";
    sandbox.write("a.sh", slow);
    sandbox.write("b.sh", format!("{slow} # the same output"));
    sandbox.declare("checker = 'check.sh'");
    let judge = |checker: &str, more: &str| {
        sandbox.write("twice/check.sh", checker);
        let line = format!("CASEWRIGHT_FRESH= casewright judge twice a.sh b.sh --verbose {more}");
        let judged = sandbox.shell(&line);
        let runs = |name| {
            judged
                .stderr
                .lines()
                .filter(|it| it.contains("run: ") && it.contains(name))
                .count()
        };
        (runs("/a.sh"), runs("/check.sh"), judged.code)
    };
    assert_eq!(judge("exit 0", ""), (1, 1, 0));
    assert_eq!(judge("exit 0 # edited", ""), (0, 1, 0));
    assert_eq!(judge("exit 0 # edited", "--fresh"), (1, 2, 0));
}

#[test]
fn a_precompiled_testlib_follows_its_edits() {
    let sandbox = Sandbox::with_one_test().with_own_cache();
    sandbox.declare("checker = 'check.cpp'");
    let judge = |header: &str, edit: usize| {
        sandbox.write(
            "twice/testlib.h",
            format!("int verdict() {{ return {header}; }}\n"),
        );
        let source =
            format!("#include \"testlib.h\"\nint main() {{ return verdict(); }} // {edit}\n");
        sandbox.write("twice/check.cpp", source);
        sandbox.run(&["judge", "twice", "--verbose"])
    };
    for edit in 0..2 {
        judge("0", edit).exits(0).never_says("-isystem");
    }
    judge("0", 3)
        .exits(0)
        .says("-isystem")
        .says("-fwhole-program");
    judge("1", 3).exits(2).says("the checker rejects");
}

#[test]
fn a_java_reference_gives_the_same_answers_however_it_is_started() {
    let sandbox = Sandbox::new().with_own_cache();
    sandbox.echo_problem();
    sandbox.edit("echo/problem.toml", "echo.c", "Echo.java");
    sandbox.edit("echo/problem.toml", "time = 1,", "time = 9,");
    sandbox.edit(
        "echo/problem.toml",
        "\"random N=7\"",
        "\"random\", count = 3",
    );
    // It crashes unless it is started as a judge starts it.
    let body =
        "System.out.println(System.getenv().get(\"_JAVA_OPTIONS\") == null ? 5 : 1 / args.length);";
    sandbox.write(
        "echo/Echo.java",
        format!("class Echo {{ public static void main(String[] args) {{ {body} }} }}"),
    );
    sandbox.run(&["build", "echo"]).exits(0);
    let suite = sandbox.files("suites/echo/tests");
    let answers = suite.iter().filter(|(name, _)| name.ends_with(".ans"));
    assert_eq!(Vec::from_iter(answers.map(|(_, it)| &**it)), ["5\n"; 3]);
}
