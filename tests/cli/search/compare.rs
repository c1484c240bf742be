//! `compare`

use super::MAXIMUM;
use crate::common::{Outcome, Sandbox};

/// Holds `max.c`, `last.c`, which never looks at the last of three or more numbers, and a sample.
fn two_programs() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("max.c", MAXIMUM);
    sandbox.write("last.c", MAXIMUM.replace("i < n", "i < n - (n > 2)"));
    sandbox.write("sample.in", "4\n30 70 10 20\n");
    sandbox
}

fn compare(sandbox: &Sandbox, arguments: &str) -> Outcome {
    super::search(sandbox, &format!("compare {arguments} --seed 1"))
}

#[test]
fn a_sample_leads_to_the_smallest_difference() {
    let sandbox = two_programs();
    compare(&sandbox, "last.c max.c --like sample.in --out hack.in")
        .exits(1)
        .says("line a[N] in 1..100")
        .says("casewright infer sample.in > input.format")
        .says("last.c\n1\n\nmax.c\n2\n");
    assert_eq!(sandbox.read("hack.in"), "3\n1 1 2\n");
    assert_eq!(sandbox.files("").len(), 4);
}

#[test]
fn a_sample_as_windows_saves_it_gives_the_same() {
    let sandbox = two_programs();
    sandbox.write("sample.in", "\u{feff}4\r\n30 70 10 20 ");
    let found = compare(&sandbox, "last.c max.c --like sample.in --json").exits(1);
    assert_eq!(found.json()["find"]["input"], "3\n1 1 2\n");
}

#[test]
fn a_corrected_format_is_kept_to() {
    let sandbox = two_programs();
    sandbox.write("input.format", "line N in 1..2  line a[N] in 1..100");
    compare(&sandbox, "last.c max.c --format input.format --inputs 100")
        .exits(0)
        .says("No difference found");
}

#[test]
fn the_input_of_a_generator_is_shrunk_too() {
    let sandbox = two_programs();
    let generator = "import random, sys\nrandom.seed(sys.argv[1])\nn = random.randint(1, 9)\n\
                     print(n)\nprint(*[random.randint(1, 100) for _ in range(n)])\n";
    sandbox.write("tools/gen.py", generator);
    let found = compare(&sandbox, "last.c max.c --generator tools/gen.py --json").exits(1);
    let input = found.json()["find"]["input"].take();
    assert!(input.as_str().unwrap().starts_with("3\n"), "{input}");

    sandbox.write("tools/gen.py", "raise ValueError('no luck')");
    (compare(&sandbox, "last.c max.c --generator tools/gen.py").exits(2)).says("no luck");
}

#[test]
fn the_checker_decides_what_is_a_difference() {
    let sandbox = two_programs();
    sandbox.write("real.c", MAXIMUM.replace(r"%d\n", r"%d.0000001\n"));
    sandbox.write("any/thing.c", "int main() { return 0; }\n");
    let run = |rest| compare(&sandbox, &format!("real.c max.c --like sample.in {rest}"));
    run("").exits(1);
    run("--checker floats --inputs 100").exits(0);
    run("--checker any/thing.c --inputs 100").exits(0);
    run("--checker float").exits(2).says("`floats`");
}

#[test]
fn a_crash_is_laid_to_the_program_that_crashed() {
    let sandbox = two_programs();
    sandbox.write(
        "crash.c",
        MAXIMUM.replace("    for", "if (n == 2) return 3; for"),
    );
    compare(&sandbox, "max.c crash.c --like sample.in")
        .exits(1)
        .says("RE in crash.c")
        .says("\n2\n1 1\n");
}

#[test]
fn slowness_is_no_difference() {
    let sandbox = two_programs();
    let spin = "for (volatile int on = n > 5; on;) {} for";
    sandbox.write("slow.c", MAXIMUM.replace("    for", spin));
    sandbox
        .shell("casewright compare max.c slow.c --like sample.in --seed 1 --time 4")
        .exits(0)
        .says("slow.c took too much time");
}

#[test]
fn mistakes_in_the_command_are_named() {
    let sandbox = two_programs();
    sandbox.write("bad.c", "int main( {");
    for (arguments, message) in [
        ("last.c max.c", "--like"),
        ("last.c max.c --like none.in", "cannot read none.in"),
        ("last.c bad.c --like sample.in", "bad.c does not compile"),
        ("last.c max.c --format sample.in", "sample.in:1:1"),
        (
            "last.c max.c --like sample.in --out sample.in",
            "would overwrite",
        ),
        (
            "last.c max.c --like sample.in --out max.c",
            "would overwrite",
        ),
    ] {
        compare(&sandbox, arguments).exits(2).says(message);
    }
}
