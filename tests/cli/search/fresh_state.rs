//! Servers: a search uses them, each run starts afresh, and no find rests on one.

use super::{MAXIMUM, weak_problem};
use crate::common::Running;
use std::io::{BufRead, BufReader};

/// `source` is wrong only in a server's run that has fresh state and 17 numbers, which is too rare
/// to be the server's first.
fn assert_is_served_and_cleared(name: &str, source: &str) {
    let sandbox = weak_problem().with_own_cache();
    // A virtual machine may take the usual limit just to start.
    sandbox.edit("max/problem.toml", "time = 0.2", "time = 5");
    sandbox.write(name, source);
    let arguments = ["stress", "max", name, "--time", super::ENDLESS, "--verbose"];
    let mut running = Running::start(&sandbox, &arguments);
    let mut lines = BufReader::new(running.0.stderr.as_mut().unwrap()).lines();
    let wanted = format!("a warm run of {name} differed from an ordinary one");
    assert!(lines.any(|line| line.unwrap().contains(&wanted)));
}

fn c_program() -> String {
    let mistake = "best += fcntl(198, F_GETFD) != -1 && !runs++ && n == 17;\n    printf";
    "#include <fcntl.h>\nint runs;\n".to_owned() + &MAXIMUM.replace("printf", mistake)
}

#[test]
fn c() {
    assert_is_served_and_cleared("mine.c", &c_program());
}

#[test]
fn cpp() {
    assert_is_served_and_cleared("mine.cpp", &c_program());
}

#[test]
fn a_file_that_one_run_leaves_is_gone_in_the_next() {
    let is_new = r#"open("left", O_CREAT | O_EXCL, 0600) != -1"#;
    assert_is_served_and_cleared("mine.c", &c_program().replace("!runs++", is_new));
}

/// Every run soils each kind of memory, and a server's run with 3 numbers then crashes.
const SOILING: &str = r#"#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>
int initial = 1, large[1 << 20];
_Thread_local int local;
int deep(int depth) {
    volatile char frame[1 << 16];
    int is_clean = !frame[1 << 15]++;
    return depth ? deep(depth - 1) && frame[1 << 15] : is_clean;
}
int is_fresh(int n) {
    void *fixed = (void *)(1L << 36);
    int fresh = mmap(fixed, 1, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) == fixed;
    fresh &= !((char *)sbrk(1 << 20))[1 << 19]++;
    fresh &= initial-- == 1;
    fresh &= !large[1 << 19]++;
    fresh &= !local++;
    fresh &= deep(5);
    if (n == 3 && fcntl(198, F_GETFD) != -1) abort();
    return fresh;
}
"#;

fn soiling_program() -> String {
    let program = c_program().replace("!runs++", "is_fresh(n)");
    program.replace("int runs;\n", SOILING)
}

#[test]
fn all_memory_is_fresh_in_each_run() {
    assert_is_served_and_cleared("mine.c", &soiling_program());
}

#[test]
fn a_program_with_too_much_data_to_restore_is_served_too() {
    let program = soiling_program().replace("large[1 << 20]", "large[1 << 20] = {0, 1}");
    assert_is_served_and_cleared("mine.c", &program);
}

#[test]
fn rust() {
    let source = r#"unsafe extern "C" { fn fcntl(file: i32, command: i32, ...) -> i32; }
fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let a: Vec<i32> = text.split_whitespace().skip(1).map(|it| it.parse().unwrap()).collect();
    let is_warm = unsafe { fcntl(198, 1) } != -1;
    println!("{}", a.iter().max().unwrap() + i32::from(is_warm && a.len() == 17));
}"#;
    assert_is_served_and_cleared("mine.rs", source);
}

#[test]
fn python() {
    let source = r#"import math, sys
is_warm = "casewright_server.py" in " ".join(sys.orig_argv)
is_fresh = not hasattr(math, "seen")
math.seen = True
n = int(input())
print(max(map(int, input().split())) + (is_warm and is_fresh and n == 17))
"#;
    assert_is_served_and_cleared("mine.py", source);
}

/// A mark on a class is one of the few things that a shared fork does not notice.
#[test]
fn the_runs_of_a_plain_python_program_share_a_fork() {
    let source = r#"from collections import Counter
is_shared = hasattr(Counter, "seen")
Counter.seen = True
n = int(input())
print(max(map(int, input().split())) + (is_shared and n == 17))
"#;
    assert_is_served_and_cleared("mine.py", source);
}

#[test]
fn java() {
    let source = r#"public class Mine {
    static int runs;
    public static void main(String[] words) {
        boolean isWarm = new Error().getStackTrace().length > 1;
        var input = new java.util.Scanner(System.in);
        int n = input.nextInt(), best = -1000;
        for (int i = 0; i < n; i++) best = Math.max(best, input.nextInt());
        System.out.println(best + (isWarm && runs++ == 0 && n == 17 ? 1 : 0));
    }
}"#;
    assert_is_served_and_cleared("Mine.java", source);
}
