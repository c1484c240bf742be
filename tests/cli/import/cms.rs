//! Tasks of CMS and task-maker.

use super::*;
use serde_json::json;

const STREAMS: &str =
    "name: twice\ntitle: Twice\ntime_limit: 1\nmemory_limit: 64\ninfile: ''\noutfile: ''\n";

#[test]
fn a_gen_file_gives_subtasks_recipes_and_a_validator_for_each() {
    let validator = "import sys\n_, path, subtask = sys.argv\nassert int(open(path).read()) < 10 ** int(subtask)\n";
    let checked = format!("# @check-accepted: sm*\n# @check-wrong-answer: large\n{SMALL}");
    let sandbox = package(&[
        ("task.yaml", STREAMS),
        (
            "gen/GEN",
            "# N\n#ST: 40\n#STNAME: small\n#COPY: gen/one.txt\n7 # odd\n\n#ST: 60\n#STNAME: large\n#STDEP: *\n70\n",
        ),
        ("gen/one.txt", "1\n"),
        ("gen/generator.py", GENERATOR),
        ("gen/validator.py", validator),
        ("sol/solution.py", RIGHT),
        ("sol/small.py", &checked),
    ]);
    import(&sandbox)
        .exits(0)
        .says("(cms)")
        .never_says("Not carried");
    assert_eq!(of_groups(&sandbox, "points"), json!([40, 60]));
    assert_eq!(of_groups(&sandbox, "depends"), json!([null, ["small"]]));
    assert_eq!(
        manifest(&sandbox)["solutions"][0]["groups"],
        json!({"small": "AC", "large": "WA"})
    );
    judge(&sandbox);
}

#[test]
fn a_validator_finds_its_subtask_in_the_environment() {
    let validator = "import os, sys\n_, path, number = sys.argv\n\
                     told = os.environ['TM_SUBTASK'], os.getenv('TM_SUBTASK_NAME')\n\
                     assert told == {'7\\n': ('0', 'small'), '70\\n': ('1', None)}[open(path).read()]\n";
    let sandbox = package(&[
        ("task.yaml", STREAMS),
        ("gen/GEN", "#ST: 40\n#STNAME: small\n7\n#ST: 60\n70\n"),
        ("gen/generator.py", GENERATOR),
        ("gen/validator.py", validator),
        ("sol/solution.py", RIGHT),
    ]);
    import(&sandbox).exits(0).never_says("Not carried");
    judge(&sandbox);
    sandbox.edit("twice/problem.toml", "TM_SUBTASK=1", "TM_SUBTASK=2");
    sandbox
        .run(&["judge", "twice"])
        .exits(2)
        .says("AssertionError");
}

#[test]
fn a_cases_file_chooses_among_generators() {
    let cases = ": GEN first gen/a.py N\n: GEN other gen/b.py\n: SUBTASK 12.5 first one\n1\n: RUN other 2 'x y'\n\
                 : SUBTASK 87.5\n: GEN other\n3\n: CONSTRAINT $N < 9\n";
    let sandbox = package(&[
        (
            "task.yaml.orig",
            "title: Twice\ntime_limit: 1\nmemory_limit: 64\n",
        ),
        ("gen/cases.gen", cases),
        ("gen/a.py", GENERATOR),
        ("gen/b.py", GENERATOR),
        ("sol/solution.py", RIGHT),
    ]);
    import(&sandbox).exits(0).says("`:CONSTRAINT` lines");
    assert_eq!(
        of_groups(&sandbox, "name"),
        json!(["first-one", "subtask2"])
    );
    let tests = of_groups(&sandbox, "tests");
    let recipes = [&tests[0][0], &tests[0][1], &tests[1][0]].map(|test| test["generate"].clone());
    assert_eq!(recipes, ["a 1", "b 2 'x y'", "b 3"]);
    judge(&sandbox);
}

#[test]
fn stored_tests_named_files_and_a_checker_are_carried() {
    let checker =
        "import sys\nprint(float(open(sys.argv[2]).read() == open(sys.argv[3]).read()))\n";
    let sandbox = package(&[
        (
            "task.yaml",
            "name: twice\ntime_limit: 1\nmemory_limit: 64\nscore_type: GroupMin\nscore_type_parameters: [[25, '001'], [75, '00[01]']]\n",
        ),
        ("input/input0.txt", "10\n"),
        ("output/output0.txt", "20\n"),
        ("input/input1.txt", "1\n"),
        ("output/output1.txt", "2\n"),
        ("check/checker.py", checker),
        (
            "sol/solution.py",
            "print(2 * int(open('input.txt').read()), file=open('output.txt', 'w'))\n",
        ),
    ]);
    import(&sandbox).exits(0);
    assert_eq!(
        manifest(&sandbox)["files"],
        json!({"input": "input.txt", "output": "output.txt"})
    );
    let shared = json!({"file": "tests/subtask1/1.in"});
    assert_eq!(
        of_groups(&sandbox, "tests"),
        json!([[shared], [{"file": "tests/subtask2/0.in"}, shared]])
    );
    judge(&sandbox);
}

#[test]
fn a_manager_talks_to_the_stub_of_each_process_and_is_exported_again() {
    let manager = r#"#include <stdio.h>
int main(int count, char** pipes) {
    int n, reply = 0, sum = 0;
    if (scanf("%d", &n) != 1) return 1;
    for (int i = 1; i < count; i += 2, sum += reply) {
        FILE *to = fopen(pipes[i + 1], "w"), *from = fopen(pipes[i], "r");
        fprintf(to, "%d\n", n), fflush(to);
        if (fscanf(from, "%d", &reply) != 1) reply = 0;
    }
    printf("%d\n", sum == 2 * n);
}"#;
    let stub = "import sys, twice\nread, write = open(sys.argv[1]), open(sys.argv[2], 'w')\n\
                print(twice.half(int(read.readline())), file=write, flush=True)\n";
    let keys = "name: twice\ntime_limit: 5\nmemory_limit: 64\nnum_processes: 2\n";
    let sandbox = package(&[
        ("task.yaml", keys),
        ("input/input0.txt", "3\n"),
        ("check/manager.c", manager),
        ("sol/stub.py", stub),
        ("sol/solution.py", "def half(n): return n\n"),
    ]);
    import(&sandbox).exits(0);
    let wanted = json!({"processes": 2, "fifos": true});
    assert_eq!(manifest(&sandbox)["communication"], wanted);
    judge(&sandbox);
    let wrong = "def half(n): return 1\n";
    assert_eq!(result_of(&sandbox, "one.py", wrong), "WA 0");
    let again = "casewright export twice --format cms --out a.zip && \
                 casewright import a.zip --out again --copy-only && cat again/problem.toml";
    let outcome = sandbox.shell(again).exits(0);
    outcome.says("communication = { processes = 2, fifos = true }");
}

#[test]
fn limits_are_those_of_cms_or_have_to_be_given() {
    let sandbox = package(&[
        ("task.yaml", "name: twice\n"),
        ("input/input0.txt", "1\n"),
        ("output/output0.txt", "2\n"),
    ]);
    refuses(&sandbox, "no memory limit at all");
    sandbox.write("package/task.yaml", "memory_limit: 64\n");
    refuses(&sandbox, "give one with --time");
    let timed = sandbox.run(&["import", "package", "--out", "twice", "--time", "3"]);
    timed.exits(0);
    let wanted = json!({"time": 3, "memory": 64, "output": 1024, "jury_time": 60});
    assert_eq!(manifest(&sandbox)["limits"], wanted);
}

#[cfg(unix)]
#[test]
fn a_generator_may_be_a_link_to_echo_and_a_star_means_every_subtask() {
    let script = "#ST: 10\n#STDEP: *\n1\n#ST: 20\n2\n#ST: 70\n30\n";
    let sandbox = package(&[
        ("task.yaml", STREAMS),
        ("gen/GEN", script),
        ("sol/solution.py", RIGHT),
    ]);
    let link = sandbox.path().join("package/gen/generatore.sh");
    std::os::unix::fs::symlink("/bin/echo", link).unwrap();
    import(&sandbox).exits(0);
    assert_eq!(result_of(&sandbox, "small.py", SMALL), "WA 20");
}

fn with_python_2() -> Sandbox {
    let sandbox = package(&[
        ("task.yaml", STREAMS),
        ("gen/GEN", "7\n"),
        (
            "gen/generator.py",
            "import sys, half\nprint half.of(sys.argv[1])\n",
        ),
        ("gen/half.py", "def of(n): return int(n) / 2\n"),
        ("sol/solution.py", RIGHT),
    ]);
    import(&sandbox).exits(0);
    sandbox
}

#[test]
fn a_missing_python_2_is_named() {
    let sandbox = with_python_2();
    let row = "[languages.python2]\ncompile = 'absent-python2 {source}'\n\n[limits]";
    sandbox.edit("twice/problem.toml", "[limits]", row);
    let outcome = sandbox.run(&["build", "twice"]).exits(2);
    outcome
        .says("is needed for python2")
        .says("install Python 2.7");
}

#[test]
#[ignore = "needs python2"]
fn python2_runs_an_old_generator() {
    assert_eq!(result_of(&with_python_2(), "six.py", "print(6)"), "AC 100");
}

#[test]
fn outputs_are_compared_and_programs_compiled_as_by_cms() {
    let sandbox = package(&[("task.yaml", STREAMS)]);
    // Each output for the answer "1 22\n3\n", the right ones first.
    let outputs = [
        r"1 22\n3",
        r" 1\t 22 \r\n3\n \n",
        r"1 22 3\n",
        r"1 22\n\n3\n",
        r"\n1 22\n3\n",
        r"1 2 2\n3\n",
        r"1 22\n33\n",
        r"1 22\n",
        r"1 22\n3\n4",
    ];
    for test in 0..outputs.len() {
        sandbox.write(
            &format!("package/input/input{test}.txt"),
            format!("{test}\n"),
        );
        sandbox.write(&format!("package/output/output{test}.txt"), "1 22\n3\n");
    }
    import(&sandbox).exits(0);
    let outputs = outputs.join("\", \"");
    let source = format!(
        "#include <stdio.h>\n#if defined EVAL && !defined ONLINE_JUDGE\nchar* all[] = {{\"{outputs}\"}};\n#endif\n\
         int main() {{ fputs(all[getchar() - '0'], stdout); }}\n"
    );
    sandbox.write("each.c", source);
    sandbox
        .run(&["judge", "twice", "each.c", "--all"])
        .says("..WWWWWWW");
}

#[test]
fn task_maker_adds_up_the_tests_of_a_single_subtask() {
    let sandbox = package(&[
        (
            "task.yaml.orig",
            "title: Twice\ntime_limit: 1\nmemory_limit: 64\n",
        ),
        ("gen/GEN", "#ST: 100\n1\n2\n3\n40\n"),
        ("gen/generator.py", GENERATOR),
        ("sol/solution.py", RIGHT),
    ]);
    import(&sandbox).exits(0);
    assert_eq!(result_of(&sandbox, "small.py", SMALL), "WA 75");
}

#[test]
fn what_would_change_a_score_is_refused() {
    for (keys, script, words) in [
        (
            "score_type: Own\nscore_type_parameters: 1\n",
            "",
            "the score type Own",
        ),
        ("", "#ST: 100\n1\n2\n", "input1.txt: cannot carry this test"),
        (
            "",
            "#ST: 100\n#STDEP: absent\n1\n",
            "the dependency on `absent`",
        ),
        ("n_input: 2\n", "", "which `n_input` counts"),
        ("", "#ST: 40\n1\n#ST: 60\n", "the 60 points of subtask2"),
    ] {
        let sandbox = package(&[
            ("task.yaml", &format!("{STREAMS}{keys}")),
            ("gen/GEN", script),
            ("input/input0.txt", "1\n"),
            ("output/output0.txt", "2\n"),
        ]);
        refuses(&sandbox, words);
    }
}

#[test]
fn each_score_type_adds_up_and_rounds_as_in_cms() {
    let halves = "[[25, 1], [75, 2]]";
    for (kind, parameters, more, wanted) in [
        ("Sum", "5", "", 8.0),
        ("GroupMin", halves, "", 50.0),
        ("GroupMul", halves, "score_precision: 1", 31.2),
        ("GroupMul", halves, "score_mode: max_subtask", 31.0),
        (
            "GroupMin",
            "[[1, '000'], [1, '00[12]']]",
            "score_mode: max_subtask",
            0.0,
        ),
        (
            "GroupThreshold",
            "[[25, 1, 0.4], {max_score: 75, testcases: 2, threshold: 0.5}]",
            "",
            75.0,
        ),
    ] {
        let keys =
            format!("n_input: 3\nscore_type: {kind}\nscore_type_parameters: {parameters}\n{more}");
        let sandbox = package(&[
            ("task.yaml", &format!("{STREAMS}{keys}")),
            ("check/checker.sh", "cat \"$3\"\n"),
        ]);
        for test in 0..3 {
            sandbox.write(
                &format!("package/input/input{test}.txt"),
                format!("{test}\n"),
            );
            sandbox.write(&format!("package/output/output{test}.txt"), "0.1\n");
        }
        import(&sandbox).exits(0);
        let result = result_of(&sandbox, "half.py", "print(0.5)");
        assert!(result.ends_with(&format!(" {wanted}")), "{keys}: {result}");
    }
}
