//! Tasks of TPS.

use super::*;
use serde_json::json;

const DATA: &str = "@subtask samples\nmanual one.in\n\n# Not a subtask.\n@testset tiny\ngen '5'\n\n\
                    @subtask small\n@include tiny\ngen 9\n\n@subtask full\n@include small\ngen 90\n";
const SUBTASKS: &str = r#"{"global_validators": ["below.py 100"], "subtasks": {
    "full": {"index": 2, "score": 70},
    "samples": {"index": 0, "score": 0},
    "small": {"index": 1, "score": 30, "validators": ["below.py 10"]}}}"#;
/// Fails if it gets any further argument.
const BELOW: &str =
    "import sys\n_, most = sys.argv\nassert int(sys.stdin.read().split()[-1]) < int(most)\n";

fn settings(sandbox: &Sandbox, changes: Value) {
    let mut settings = json!({"name": "twice", "title": "Twice", "type": "Batch",
        "time_limit": 3.0, "memory_limit": 512, "has_grader": false, "has_checker": false});
    for (key, value) in changes.as_object().unwrap() {
        settings[key] = value.clone();
    }
    sandbox.write("package/problem.json", settings.to_string());
}

fn task() -> Sandbox {
    let sandbox = package(&[
        ("subtasks.json", SUBTASKS),
        ("gen/data", DATA),
        ("gen/gen.py", GENERATOR),
        ("gen/manual/one.in", "1\n"),
        ("validator/below.py", BELOW),
        ("solution/right.py", RIGHT),
        ("solution/small.py", SMALL),
        (
            "solutions.json",
            r#"{"right.py": {"verdict": "model_solution"}, "small.py": {"verdict": "incorrect"}}"#,
        ),
        ("statement/index.md", "# Twice\n\nPrint $2N$.\n"),
    ]);
    settings(&sandbox, json!({}));
    sandbox
}

#[test]
fn subtasks_come_from_the_data_file_with_their_points_and_limits() {
    let sandbox = task();
    import(&sandbox)
        .exits(0)
        .says("(tps)")
        .never_says("Not carried");
    assert_eq!(
        manifest(&sandbox)["limits"],
        json!({"time": 3, "memory": 512})
    );
    assert_eq!(of_groups(&sandbox, "points"), json!([null, 30, 70]));
    assert_eq!(
        of_groups(&sandbox, "depends"),
        json!([null, null, ["small"]])
    );
    assert_eq!(sandbox.read("twice/statement.en.md"), "Print $2N$.\n");
    judge(&sandbox).says("30/100");
    let two_lines = "print()\nprint(2 * int(input()))\n";
    assert_eq!(result_of(&sandbox, "lines.py", two_lines), "WA 0");
}

#[test]
fn a_validator_of_one_subtask_checks_only_that_one() {
    let sandbox = task();
    sandbox.write("package/gen/data", DATA.replace("gen 9\n", "gen 10\n"));
    import(&sandbox).exits(0);
    sandbox.run(&["build", "twice"]).exits(2).says("below.py");
    sandbox.write("wide.in", "99\n");
    sandbox.run(&["validate", "twice", "wide.in"]).exits(0);
    sandbox.write("wide.in", "100\n");
    sandbox.run(&["validate", "twice", "wide.in"]).exits(1);

    let text = sandbox.read("twice/problem.toml");
    let renamed = text.replace(r#"groups = ["small"]"#, r#"groups = ["smal"]"#);
    sandbox.write("twice/problem.toml", renamed);
    sandbox
        .run(&["build", "twice"])
        .exits(2)
        .says("there is no group `smal`");
}

#[test]
fn where_every_subtask_has_its_validator_any_one_may_take_an_input() {
    let sandbox = task();
    let subtasks = SUBTASKS.replace(
        r#""global_validators": ["below.py 100"]"#,
        r#""subtask_sensitive_validators": ["named.py {subtask}"]"#,
    );
    sandbox.write("package/subtasks.json", subtasks);
    let named =
        "import sys\nassert int(input()) < {'samples': 2, 'small': 10, 'full': 100}[sys.argv[1]]\n";
    sandbox.write("package/validator/named.py", named);
    import(&sandbox).exits(0);
    for (input, code) in [("99\n", 0), ("100\n", 1)] {
        sandbox.write("wide.in", input);
        sandbox.run(&["validate", "twice", "wide.in"]).exits(code);
    }
}

#[test]
fn exceptions_declare_a_verdict_for_every_subtask() {
    for (in_small, code) in [("correct", 0), ("time_limit", 1)] {
        let sandbox = task();
        let solutions = json!({"right.py": {"verdict": "model_solution"},
            "small.py": {"verdict": "incorrect", "except": {"samples": "correct", "small": in_small}}});
        sandbox.write("package/solutions.json", solutions.to_string());
        import(&sandbox).exits(0);
        sandbox.run(&["judge", "twice"]).exits(code);
    }
}

#[test]
fn generated_tests_are_taken_as_stored_and_missing_ones_are_made_again() {
    let sandbox = task();
    sandbox.write("package/tests/mapping", "samples a\nsmall a\nfull b\n");
    sandbox.write(
        "package/tests/gen_summary",
        "a\t  1\tgen 2\nb\t  2\tgen 77\n",
    );
    sandbox.write("package/tests/a.in", "3\n");
    sandbox.write("package/tests/a.out", "6\n");
    import(&sandbox).exits(0);
    assert_eq!(sandbox.read("twice/tests/samples/a.in"), "3\n");
    assert_eq!(of_groups(&sandbox, "tests")[2][0]["generate"], "gen 77");
}

#[test]
fn every_input_gets_the_header_and_footer_that_the_grader_reads() {
    let sandbox = task();
    settings(&sandbox, json!({"has_grader": null}));
    let data = "@subtask small\nmanual one.in\ngen 2\n@subtask full\nshell 3\nnative\n";
    let native = "#include <iostream>\nint main() { std::ios::sync_with_stdio(false); std::cout << \"4\\n\"; }\n";
    let grader = "import sys, twice\nhead, n, foot = sys.stdin.read().split()\n\
                  assert (head, foot) == (\"it's%s\", '0')\nprint(twice.twice(int(n)))\n";
    for (file, text) in [
        ("gen/data", data),
        ("gen/shell.sh", "echo $1\n"),
        ("gen/native.cpp", native),
        ("gen/input.header", "it's%s\n"),
        ("gen/input.footer", "0\n"),
        ("grader/py/grader.py", grader),
        ("solution/right.py", "def twice(n): return 2 * n\n"),
        ("solution/small.py", "def twice(n): return 2 * min(n, 3)\n"),
    ] {
        sandbox.write(&format!("package/{file}"), text);
    }
    import(&sandbox).exits(0);
    judge(&sandbox).says("30/100");
}

#[test]
fn a_checker_answers_as_in_cms_and_a_subtask_earns_its_least_share() {
    let sandbox = task();
    settings(&sandbox, json!({"has_checker": null}));
    refuses(&sandbox, "checker/checker.cpp: cannot carry the checker");
    let checker = "#include <cstdio>\nint read(const char* path) { int n = 0; fscanf(fopen(path, \"r\"), \"%d\", &n); return n; }\n\
                   int main(int, char** argv) { puts(read(argv[2]) == read(argv[3]) ? \"1\" : PART); }\n"
        .replace("PART", "HALF ? \"0.5\" : \"0\"");
    sandbox.write("package/checker/checker.cpp", checker);
    sandbox.write(
        "package/checker/Makefile",
        "# -DHALF=0\nCXXFLAGS=-std=c++17 -DHALF=1 -O2\n",
    );
    import(&sandbox).exits(0);
    assert_eq!(result_of(&sandbox, "small.py", SMALL), "PC 65");
}

#[test]
fn a_manager_gives_the_share_itself_or_prints_what_the_checker_reads() {
    let talk = "import sys\nn = int(input())\nprint(n, file=open(sys.argv[2], 'w'), flush=True)\n\
                reply = int(open(sys.argv[1]).read())\n";
    let checker = "import sys\nprint(int(open(sys.argv[2]).read() == open(sys.argv[3]).read()))\n";
    for (has_checker, ending) in [
        (false, "print(int(reply == 2 * n))\n"),
        (true, "print('said', reply)\n"),
    ] {
        let sandbox = task();
        settings(
            &sandbox,
            json!({"type": "Communication", "user_io": "std_io", "has_checker": has_checker}),
        );
        sandbox.write("package/grader/manager.py", format!("{talk}{ending}"));
        sandbox.write("package/checker/checker.py", checker);
        import(&sandbox).exits(0);
        judge(&sandbox).says("30/100");
        assert_eq!(
            result_of(&sandbox, "crash.py", "input()\nprint(1)\nexit(3)\n"),
            "RE 0"
        );
    }
}

#[test]
fn solutions_are_compiled_as_the_scripts_of_the_task_say() {
    let sandbox = task();
    let script = "CPP_STD_OPT=\"--std=c++17\"\nCPP_OPTS=\"-DEVAL ${CPP_STD_OPT} -O2\"\n";
    sandbox.write("package/scripts/internal/compile_solution.sh", script);
    import(&sandbox).exits(0);
    let command = manifest(&sandbox)["languages"]["cpp"]["compile"].to_string();
    assert!(
        command.contains("g++ -std=c++17 -DEVAL -O2 -pipe -I."),
        "{command}"
    );
}

#[test]
fn what_cannot_be_carried_is_refused_by_name() {
    for (changes, words) in [
        (
            json!({"type": "TwoSteps"}),
            "a TPS task of the type TwoSteps",
        ),
        (json!({"score_type": "Sum"}), "the score type Sum"),
        (
            json!({"task_type_parameters": []}),
            "`task_type_parameters`",
        ),
        (json!({"has_grader": true}), "cannot carry the grader"),
    ] {
        let sandbox = task();
        settings(&sandbox, changes);
        refuses(&sandbox, words);
    }
    for (data, words) in [
        ("gen 1\n", "line 1: no @subtask"),
        (
            "@subtask full\n@include later\n",
            "line 2: there is no earlier testset later",
        ),
        ("@subtask other\ngen 1\n", "it lacks the subtask other"),
        (
            "@subtask full\nnothing 1\n",
            "gen/nothing.cpp: cannot carry the tests",
        ),
        ("@subtask full\ngen 1\n", "the 30 points of small"),
    ] {
        let sandbox = task();
        sandbox.write("package/gen/data", data);
        refuses(&sandbox, words);
    }
}
