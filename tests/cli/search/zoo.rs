//! A zoo of programs that misbehave on one input in fifty, in ways that a server could hide.
//!
//! `judge` fails each of them, so `stress` has to find each, whether or not the cache holds a server already.

use super::search;
use crate::common::Sandbox;

/// In every language below, `RARE` stands for this.
const RARE: &str = "n % 50 == 0";
const RARE_INPUT: u32 = 50;

/// Prints a number from its first argument to its second. With no format, a search spends no time on shrinking.
const GENERATOR: &str = r#"#include <stdio.h>
#include <stdlib.h>
int main(int count, char **words) {
    int least = atoi(words[1]), most = atoi(words[2]);
    printf("%llu\n", least + strtoull(getenv("CASEWRIGHT_SEED"), 0, 10) % (most - least + 1));
}"#;

struct Language {
    file: &'static str,
    /// A program that echoes `n`. `MISTAKE` runs in the rare case, before the echo. `TOP` is outside `main`.
    template: &'static str,
}

const C: Language = Language {
    file: "mine.c",
    template: r#"#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
TOP
int main() {
    int n;
    scanf("%d", &n);
    if (RARE) { MISTAKE }
    printf("%d\n", n);
}"#,
};

const CPP: Language = Language {
    file: "mine.cpp",
    ..C
};

const RUST: Language = Language {
    file: "mine.rs",
    template: r#"fn main() {
    let n: i32 = std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap();
    if RARE { MISTAKE }
    println!("{n}");
}"#,
};

const PYTHON: Language = Language {
    file: "mine.py",
    template: "import os, sys\nTOP\nn = int(input())\nif RARE:\n    MISTAKE\nprint(n)\n",
};

/// Its runs share a fork. `TOP` stands for what the other inputs do, which could hide the mistake.
const PLAIN_PYTHON: Language = Language {
    file: "mine.py",
    template: "import decimal, math, sys\nn = int(input())\nif RARE:\n    MISTAKE\nelse:\n    TOP\nprint(n)\n",
};

const PYPY: Language = Language {
    file: "mine.pypy",
    ..PYTHON
};

const JAVA: Language = Language {
    file: "Mine.java",
    template: r#"public class Mine {
    public static void main(String[] words) throws Exception {
        int n = Integer.parseInt(new String(System.in.readAllBytes()).trim());
        if (RARE) { MISTAKE }
        System.out.println(n);
    }
}"#,
};

/// It has no server and is slow to start, so its mistake is a common one.
const KOTLIN: Language = Language {
    file: "mine.kt",
    template: "fun main() {\n val n = readLine()!!.toInt()\n if (n % 2 == 0) { MISTAKE }\n println(n)\n}",
};

/// One problem three times: with all inputs, with a rare one as its test, and with none that is rare.
const FOLDERS: [&str; 3] = ["usual", "rare", "tame"];

fn echo_problem(keys: &str) -> Sandbox {
    let sandbox = Sandbox::new().with_own_cache();
    for (folder, recipe) in FOLDERS
        .into_iter()
        .zip(["draw 1 1000", "draw 50 50", "draw 1 49"])
    {
        let manifest = format!(
            "version = 2\nname = 'echo'\nreference = 'echo.c'\n{keys}\n\
             generators = {{ draw = {{ program = 'draw.c' }} }}\n\
             limits = {{ time = 10, memory = 256, output = 1 }}\n\
             groups = [{{ name = 'all', points = 100, tests = [{{ generate = '{recipe}' }}] }}]\n"
        );
        sandbox.write(&format!("{folder}/problem.toml"), manifest);
        sandbox.write(&format!("{folder}/draw.c"), GENERATOR);
        sandbox.write(&format!("{folder}/echo.c"), program(&C, "", ""));
    }
    sandbox
}

fn program(language: &Language, top: &str, mistake: &str) -> String {
    let text = language.template.replace("RARE", RARE);
    text.replace("TOP", top).replace("MISTAKE", mistake)
}

/// The search draws enough inputs to meet a few rare ones, and too few for its spot checks to.
fn assert_found(sandbox: &Sandbox, file: &str) {
    let judged = sandbox.run(&["judge", "rare", file, "--json"]).exits(1);
    let verdict = judged.json()["solutions"][0]["verdict"].take();
    let assert_stress_agrees = |cache: &str, seed: u32| {
        let outcome = search(
            sandbox,
            &format!("stress usual {file} --seed {seed} --inputs 400 --json"),
        );
        assert_eq!(outcome.code, 1, "missed with a {cache} cache: {outcome:?}");
        let report = outcome.json();
        assert!(
            report["inputs"].as_u64() > Some(1),
            "the suite has the rare input"
        );
        assert_eq!(report["find"]["verdict"], verdict, "{cache}");
        assert_eq!(report["find"]["flaky"], false, "{cache}");
    };
    assert_stress_agrees("cold", 1);
    // A server is built once enough runs have shown that it pays, and later searches start with it.
    let runs = match file.rsplit('.').next() {
        Some("c" | "cpp" | "rs") => 520,
        Some("kt") => return,
        _ => 13,
    };
    search(
        sandbox,
        &format!("stress tame {file} --seed 1 --inputs {runs}"),
    )
    .exits(0);
    assert_stress_agrees("warm", 2);
}

macro_rules! zoo {
    ($($(#[$attribute:meta])? $name:ident: $language:ident, $top:literal, $mistake:literal;)+) => {$(
        #[test]
        $(#[$attribute])?
        fn $name() {
            let sandbox = echo_problem("");
            sandbox.write($language.file, program(&$language, $top, $mistake));
            assert_found(&sandbox, $language.file);
        }
    )+};
}

zoo! {
    c_forks: C, "", "int child = fork(); if (child == 0) _exit(0); n += child < 0;";
    c_calls_system: C, "", r#"n += system("true") != 0;"#;
    c_signals_itself: C, "", "raise(SIGTERM);";
    c_writes_to_a_constant_table: C, r#"const char *const names[] = {"a", "b"};"#, "*(const char *volatile *)&names[n % 2] = 0;";
    c_writes_to_what_the_loader_protects: C, "extern void *__init_array_start[];", "*(void *volatile *)__init_array_start = 0;";
    c_crashes_in_a_thread: C, "void *crash(void *at) { return *(void *volatile *)at; }", "pthread_t it; pthread_create(&it, 0, crash, 0); pthread_join(it, 0);";
    c_leaves_output_unflushed: C, "", r#"printf("%d\n", n); _exit(0);"#;
    c_closes_its_output: C, "", "close(1);";
    c_floods_a_file: C, "", r#"signal(SIGXFSZ, SIG_IGN); static char zeros[2 << 20]; fwrite(zeros, 1, sizeof zeros, fopen("log", "w"));"#;
    cpp_prints_at_exit: CPP, r#"struct Late { bool on; ~Late() { if (on) puts("late"); } } late;"#, "late.on = true;";
    rust_panics_in_a_thread: RUST, "", r#"let _ = std::thread::spawn(|| panic!("lost")).join();"#;
    python_forks: PYTHON, "", "os.fork() or os._exit(0)";
    python_calls_system: PYTHON, "", "n += os.system('true') != 0";
    python_signals_itself: PYTHON, "", "__import__('signal').raise_signal(15)";
    python_crashes_in_a_thread: PYTHON, "", "__import__('threading').Thread(target=lambda: 1 // 0).start()";
    python_prints_as_an_object_dies: PYTHON, "class Late:\n    def __del__(self): print('late')", "late = Late()";
    python_prints_as_a_generator_dies: PYTHON, "def late():\n    try: yield\n    finally: print('late')", "kept = late(); next(kept)";
    python_lacks_a_global: PLAIN_PYTHON, "known = 1", "known";
    python_lacks_a_builtin: PLAIN_PYTHON, "__builtins__.known = 1", "known";
    python_lacks_an_attribute: PLAIN_PYTHON, "math.known = 1", "math.known";
    python_lacks_a_submodule: PLAIN_PYTHON, "import xml.dom", "import xml; xml.dom";
    python_lacks_a_recursion_limit: PLAIN_PYTHON, "sys.setrecursionlimit(9000)", "down = lambda it: it and down(it - 1); down(2000)";
    python_lacks_a_precision: PLAIN_PYTHON, "decimal.getcontext().prec = 50", "n += decimal.Decimal(10**30) + 1 == 10**30";
    python_reads_past_its_input: PLAIN_PYTHON, "pass", "input()";
    java_leaves_output_unflushed: JAVA, "", r#"for (char it : ("" + n).toCharArray()) System.out.write(it); return;"#;
    java_reads_a_closed_input: JAVA, "", "System.in.close(); System.in.read();";
    java_starts_a_process: JAVA, "", r#"new ProcessBuilder("/bin/true").start().waitFor();"#;
    java_floods_its_output: JAVA, "", r#"System.out.println(n + " ".repeat(2 << 20)); return;"#;
    #[ignore = "needs PyPy"]
    pypy_calls_system: PYPY, "", "n += os.system('true') != 0";
    #[ignore = "needs PyPy"]
    pypy_crashes_in_a_thread: PYPY, "", "__import__('threading').Thread(target=lambda: 1 // 0).start()";
    #[ignore = "needs Kotlin"]
    kotlin_crashes_in_a_thread: KOTLIN, "", r#"Thread { error("lost") }.start()"#;
}

#[test]
fn a_checker_gives_its_share_on_standard_error() {
    let sandbox = echo_problem("checker = 'checker.c'");
    let checker = r#"#include <stdio.h>
int main(int count, char **words) {
    int output = 0, answer = 1;
    fscanf(fopen(words[2], "r"), "%d", &output);
    fscanf(fopen(words[3], "r"), "%d", &answer);
    fputs(output == answer ? "ok\n" : "partially correct (0) off\n", stderr);
}"#;
    for folder in FOLDERS {
        sandbox.write(&format!("{folder}/checker.c"), checker);
    }
    sandbox.write(C.file, program(&C, "", "n++;"));
    assert_found(&sandbox, C.file);
}

/// A server's own pipe has this number, so this program is right there and nowhere else.
const IN_AN_ORDINARY_RUN: &str = "#include <fcntl.h>\n#define ORDINARY (fcntl(198, F_GETFD) < 0)";

#[test]
fn a_new_kind_of_output_is_checked_by_an_ordinary_run() {
    let sandbox = echo_problem("");
    for folder in FOLDERS {
        sandbox.write(&format!("{folder}/echo.c"), program(&C, "", "n = -1;"));
    }
    sandbox.write(
        C.file,
        program(&C, IN_AN_ORDINARY_RUN, "n = ORDINARY ? 0 : -1;"),
    );
    assert_found(&sandbox, C.file);
}

#[test]
fn a_given_sample_is_tried_by_ordinary_runs() {
    let sandbox = echo_problem("");
    sandbox.write("usual.format", "line N in 1..49\n");
    sandbox.write("first.in", "1\n");
    sandbox.write("rare.in", format!("{RARE_INPUT}\n"));
    sandbox.write(C.file, program(&C, IN_AN_ORDINARY_RUN, "n += ORDINARY;"));
    let compare = |inputs| {
        sandbox.shell(&format!(
            "casewright compare mine.c usual/echo.c {inputs} --seed 1 --time 3600"
        ))
    };
    compare("--format usual.format --inputs 1000").exits(0);
    compare("--like first.in rare.in --inputs 2")
        .exits(1)
        .never_says("some runs only");
}
