//! The portable runner, on shell scripts.

use std::time::Duration;

use super::{Runner, interact};
use crate::process::{Ending, Interaction, Invocation, Launch, Limits, Party, Run, Side};

const LIMITS: Limits = Limits {
    cpu: Duration::from_secs(20),
    wall: Duration::from_secs(60),
    memory: 64 << 20,
    output: 1000,
    stack: None,
};

fn shell(script: &str) -> Launch {
    Launch {
        command: ["/bin/sh", "-c", script].map(Into::into).into(),
        ..Launch::default()
    }
}

fn runner(script: &str) -> Runner {
    Runner::start(&shell(script)).unwrap()
}

fn run(script: &str, limits: Limits) -> Run {
    let run = runner(script).run(&Invocation::default(), b"7\n", &limits);
    run.unwrap()
}

#[test]
fn streams_and_the_exit_code_come_through() {
    let run = run("read n; echo $((2 * n)); echo oops >&2; exit 3", LIMITS);
    assert_eq!(run.ending, Ending::Exited(3));
    assert_eq!((&*run.stdout, &*run.stderr), (&b"14\n"[..], &b"oops\n"[..]));
}

#[test]
fn time_is_processor_time_with_a_wall_limit_behind_it() {
    let brief = Duration::from_millis(200);
    for (script, cpu, wall, ending) in [
        ("while :; do :; done", brief, LIMITS.wall, Ending::OverCpu),
        ("sleep 0.5", brief, LIMITS.wall, Ending::Exited(0)),
        ("sleep 100", LIMITS.cpu, brief, Ending::OverWall),
    ] {
        let limits = Limits {
            cpu,
            wall,
            ..LIMITS
        };
        assert_eq!(run(script, limits).ending, ending, "{script}");
    }
}

#[test]
fn memory_is_bounded() {
    let script = "a=x; for i in $(seq 28); do a=$a$a; done; sleep 100";
    assert_eq!(run(script, LIMITS).ending, Ending::OverMemory);
}

#[test]
fn output_and_files_are_bounded() {
    let script = "trap '' PIPE; while :; do echo 123456789; done 2>/dev/null";
    let flood = run(script, LIMITS);
    assert_eq!(flood.ending, Ending::OverOutput);
    assert_eq!(flood.stdout.len(), 1000);
    assert_eq!(run("exec yes > file", LIMITS).ending, Ending::OverOutput);
    assert_eq!(run("yes | head -c 1000", LIMITS).ending, Ending::Exited(0));
}

#[test]
fn children_end_with_the_program() {
    // The output is lost unless the child, which holds the pipe, is ended.
    let run = run("sleep 100 & echo started", LIMITS);
    assert_eq!(run.ending, Ending::Exited(0));
    assert_eq!(run.stdout, b"started\n");
}

#[test]
fn containment_is_refused_and_not_skipped() {
    let mut launch = shell("true");
    launch.contained = true;
    assert!(Runner::start(&launch).is_err());
}

fn talk(interactor: &str, solution: &str, wall: Duration) -> Interaction {
    let (mut interactor, mut solution) = (runner(interactor), runner(solution));
    let party = |runner, wall| Party {
        runner,
        invocation: Invocation::default(),
        limits: Limits { wall, ..LIMITS },
        is_success: &|ending| ending == Ending::Exited(0),
    };
    let interactor = party(&mut interactor, LIMITS.wall);
    interact(interactor, party(&mut solution, wall), true).unwrap()
}

#[test]
fn an_interaction_is_recorded_and_follows_whoever_fails() {
    let asks = "echo 7; read n; [ \"$n\" = 14 ]";
    let right = talk(asks, "read n; echo $((2 * n))", LIMITS.wall);
    assert_eq!(right.interactor.ending, Ending::Exited(0));
    assert_eq!(right.stopped, None);
    assert_eq!(right.dialogue.text(), "<7\n>14\n");

    let wrong = talk(asks, "echo 13; sleep 100", LIMITS.wall);
    assert_eq!(wrong.interactor.ending, Ending::Exited(1));
    assert_eq!(wrong.stopped, Some(Side::Solution));

    let crash = talk(asks, "exit 3", LIMITS.wall);
    assert_eq!(crash.solution.ending, Ending::Exited(3));
    assert_eq!(crash.stopped, Some(Side::Interactor));

    let silent = talk(asks, "true", LIMITS.wall);
    assert!(silent.solution_ended_first && silent.interactor.ending == Ending::Exited(1));

    let deadlock = talk(asks, "read n; read n", Duration::from_millis(200));
    assert_eq!(deadlock.solution.ending, Ending::OverWall);
    assert_eq!(deadlock.stopped, Some(Side::Interactor));
}
