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
fn a_cases_file_chooses_among_generators() {
    let cases = ": GEN first gen/a.py N\n: GEN other gen/b.py\n: SUBTASK 12.5 first one\n1\n: RUN other 2 'x y'\n\
                 : SUBTASK 87.5\n: GEN other\n3\n: CONSTRAINT $N < 9\n";
    let sandbox = package(&[
        ("task.yaml.orig", "title: Twice\ntime_limit: 1\n"),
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
            "name: twice\ntime_limit: 1\nscore_type: GroupMin\nscore_type_parameters: [[25, '001'], [75, '00[01]']]\n",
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
fn a_communication_task_is_refused_by_name() {
    let sandbox = package(&[("task.yaml", STREAMS), ("check/manager.cpp", "")]);
    import(&sandbox).exits(2).says("a communication task");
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
        ("task.yaml.orig", "title: Twice\ntime_limit: 1\n"),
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
            "score_type: GroupThreshold\n",
            "",
            "the score type GroupThreshold",
        ),
        ("", "#ST: 100\n1\n2\n", "input1.txt: cannot carry this test"),
        (
            "",
            "#ST: 100\n#STDEP: absent\n1\n",
            "the dependency on `absent`",
        ),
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
