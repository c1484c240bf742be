//! Judging on a machine that is too slow for the problem's limits.

use crate::common::Sandbox;

/// Uses 0.3 s of processor time, on any machine.
const SLOW: &str = "#include <stdio.h>\n#include <time.h>\n\
    int main() { while (clock() < CLOCKS_PER_SEC * 3 / 10) {} puts(\"7\"); }\n";
const QUICK: &str = "#include <stdio.h>\nint main() { puts(\"7\"); }\n";

/// The problem `echo`, with a reference that needs one and a half times the limit.
fn slow_reference() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.echo_problem();
    sandbox.edit("echo/problem.toml", "time = 1,", "time = 0.2,");
    sandbox.write("echo/echo.c", SLOW);
    sandbox.write("quick.c", QUICK);
    sandbox
}

fn store_the_test(sandbox: &Sandbox) {
    sandbox.edit(
        "echo/problem.toml",
        "generate = \"random N=7\"",
        "file = \"7.in\"",
    );
    sandbox.write("echo/7.in", "7\n");
    sandbox.write("echo/7.ans", "7\n");
}

#[test]
fn a_slow_reference_gets_its_verdict_and_blocks_no_other() {
    for is_stored in [false, true] {
        let sandbox = slow_reference();
        if is_stored {
            store_the_test(&sandbox);
            sandbox.write("echo/echo.c", "int main() { for (;;) {} }\n");
        }
        let other = sandbox.run(&["judge", "echo", "quick.c"]).exits(0);
        other.says("judging goes on");
        sandbox.run(&["judge", "echo"]).exits(1).says("TLE");
        sandbox
            .run(&["report", "echo", "--out", "echo.html"])
            .exits(0);
        sandbox.run(&["build", "echo"]).exits(2).says("reference");
    }
}

#[test]
fn stored_answers_need_no_reference_that_compiles() {
    let sandbox = slow_reference();
    store_the_test(&sandbox);
    sandbox.edit("echo/problem.toml", "version = 1", "version = 2");
    sandbox.write("echo/echo.c", "nonsense\n");
    sandbox.run(&["judge", "echo", "quick.c"]).exits(0);
    sandbox.run(&["judge", "echo"]).exits(1).says("CE");
}

#[test]
fn a_factor_scales_the_limit_and_is_shown() {
    let sandbox = slow_reference();
    let judged = sandbox
        .run(&["judge", "echo", "--time-factor", "10"])
        .exits(0);
    judged.says("Time limit: 0.2 s, multiplied by 10");
    let with_variable =
        |line: &str| sandbox.shell(&format!("CASEWRIGHT_TIME_FACTOR=10 casewright {line}"));
    with_variable("build echo").exits(0);
    for line in [
        "judge echo",
        "audit echo",
        "stress echo echo/echo.c --inputs 1",
    ] {
        let outcome = with_variable(&format!("{line} --json"));
        assert_eq!(outcome.json()["time_factor"], 10.0, "{line}");
    }
    with_variable("report echo --out echo.html").exits(0);
    assert!(sandbox.read("echo.html").contains("×10"));

    // The proposal is for the judge's machine.
    let timing = with_variable("time echo --json").exits(0).json();
    let seconds = timing["overall"]["slowest_accepted"]["seconds"].as_f64();
    assert!((0.029..0.29).contains(&seconds.unwrap()), "{timing}");

    sandbox.write("wrong.c", SLOW.replace('7', "8"));
    let command = with_variable("judge echo wrong.c").exits(1).reproduction();
    sandbox.shell(&command).exits(1).says("WA");
    for bad in ["0", "nan", "1e9", "fast"] {
        let refused = sandbox.run(&["judge", "echo", "--time-factor", bad]);
        refused.exits(2).says("from 0.01 to 100");
    }
}
