//! Solutions that are functions.

use crate::common::Sandbox;

fn starter() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.run(&["new", "add", "--type", "grader"]).exits(0);
    sandbox.edit("add/problem.toml", "time = 1 ", "time = 9 ");
    sandbox
}

#[test]
fn each_language_gets_its_own_grader() {
    let sandbox = starter();
    let java = "class Solution { static long sum(int[] a) { long s = 0; for (int x : a) s += x; return s; } }";
    sandbox.write("mine.java", java);
    sandbox.write("mine.py", "def total(a): return sum(a)");
    // It finds the problem's header, and has the grader's name.
    sandbox.write("grader.cpp", sandbox.read("add/solutions/reference.cpp"));
    let judge = [
        "judge",
        "add",
        "mine.java",
        "mine.py",
        "grader.cpp",
        "--group",
        "samples",
    ];
    sandbox.run(&judge).exits(0);

    sandbox.edit("add/graders/grader.py", "print(", "print(1 + ");
    sandbox.run(&judge).exits(1).says("mine.py     WA");
}

#[test]
fn a_solution_with_a_main_of_its_own_does_not_compile() {
    let sandbox = starter();
    sandbox.write("mine.cpp", "int main() {}");
    sandbox
        .run(&["judge", "add", "mine.cpp"])
        .exits(1)
        .says("CE")
        .says("main");
}

#[test]
fn a_language_with_no_grader_runs_whole_programs() {
    let sandbox = starter();
    sandbox.write("mine.rs", "fn main() { println!(\"nothing\") }");
    sandbox
        .run(&["judge", "add", "mine.rs"])
        .exits(1)
        .says("found `nothing`");
}
