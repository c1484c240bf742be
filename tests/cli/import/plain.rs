//! Plain pairs, as teachers and judges name them.

use super::*;
use serde_json::json;

#[test]
fn pairs_are_found_under_every_usual_name_in_natural_order() {
    for (input, answer) in [
        ("#.in", "#.out"),
        ("#.IN", "#.OUT"),
        ("input#.txt", "output#.txt"),
        ("#", "#.a"),
        ("#.dat", "#.ans"),
        ("in/#.txt", "out/#.txt"),
        ("input/input#.txt", "output/output#.txt"),
        ("sum.in.#", "sum.out.#"),
        ("test #.in.txt", "test #.ans.txt"),
    ] {
        let sandbox = Sandbox::new();
        for number in [10, 9, 100] {
            let name =
                |pattern: &str| format!("package/{}", pattern.replace('#', &number.to_string()));
            sandbox.write(&name(input), format!("{number}\n"));
            sandbox.write(&name(answer), format!("{}\n", 2 * number));
        }
        import(&sandbox)
            .exits(0)
            .says("(plain)")
            .never_says("Not carried");
        let read = |test: &Value| {
            let file = format!("twice/{}", test["file"].as_str().unwrap());
            sandbox.read(&file) + &sandbox.read(&file.replace(".in", ".ans"))
        };
        let tests: Vec<_> = of_groups(&sandbox, "tests")[0]
            .as_array()
            .unwrap()
            .iter()
            .map(read)
            .collect();
        assert_eq!(tests, ["9\n18\n", "10\n20\n", "100\n200\n"], "{input}");
    }
}

#[test]
fn stored_answers_judge_a_solution_without_a_reference() {
    let sandbox = package(&[
        ("1.in", "12\r\n"),
        ("1.out", "24 "),
        ("sample.in", "1\n"),
        ("sample.out", "2\n"),
    ]);
    import(&sandbox).exits(0);
    assert_eq!(of_groups(&sandbox, "name"), json!(["samples", "tests"]));
    assert_eq!(sandbox.read("twice/tests/tests/1.in"), "12\r\n");
    assert_eq!(sandbox.read("twice/tests/tests/1.ans"), "24 ");
    sandbox.write("right.py", RIGHT);
    sandbox.write("small.py", SMALL);
    sandbox.run(&["judge", "twice", "right.py"]).exits(0);
    sandbox
        .run(&["judge", "twice", "small.py"])
        .exits(1)
        .says("WA");
}

#[test]
fn an_inferred_format_never_takes_a_blank_line_from_solutions() {
    let solution = "input()\nprint(2 * int(input()))\n";
    let sandbox = package(&[("1.in", "\n12\n"), ("1.out", "24\n"), ("sol.py", solution)]);
    import_and_study(&sandbox).exits(0);
    judge(&sandbox);
}

#[test]
fn a_solution_supplies_missing_answers() {
    let sandbox = package(&[("1.in", "12\n")]);
    import(&sandbox)
        .exits(2)
        .says("no right solution to make one: tests/1");
    sandbox.write("package/mine.py", RIGHT);
    import(&sandbox).exits(0);
    assert_eq!(manifest(&sandbox)["reference"], "mine.py");
    judge(&sandbox);
}

#[test]
fn two_answers_for_one_input_are_not_guessed_between() {
    let sandbox = package(&[("1.in", "1\n"), ("1.out", "2\n"), ("1.ans", "3\n")]);
    import(&sandbox).exits(2).says("both 1.ans and 1.out");
}

#[test]
fn pairs_are_not_taken_without_what_judges_them() {
    for (file, words) in [
        ("spj.cpp", "spj.cpp: cannot carry this checker"),
        ("checker.pas", "checker.pas: cannot carry this checker"),
        ("config.yaml", "a package of Hydro"),
        ("config.yml", "a package of Sinol"),
        ("problem.conf", "a package of UOJ"),
        ("data.yml", "a package of SYZOJ"),
        ("init.yml", "a package of DMOJ"),
    ] {
        refuses(
            &package(&[("1.in", "1\n"), ("1.out", "2\n"), (file, "")]),
            words,
        );
    }
}
