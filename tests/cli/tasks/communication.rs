//! Communication tasks: a manager of CMS, and one or several processes of a solution.

use super::{MANIFEST, interactive, judge};
use crate::common::Sandbox;

/// Has each process in turn double what the one before has replied, and wants `$want` in the end.
const MANAGER: &str = r#"trap '' PIPE; read -r n; want=$n
while [ $# -gt 0 ]; do
  exec 3>"$2" 4<"$1"; echo "$n" >&3; exec 3>&-
  read -r n <&4; want=$((2 * want)); shift 2
done
[ "$n" = "$want" ] && echo 1 || { echo 0; echo "expected $want, found '$n'" >&2; }"#;

fn communication(table: &str, manager: &str) -> Sandbox {
    let sandbox = interactive("cms", manager);
    sandbox.declare(&format!("communication = {{ {table} }}"));
    sandbox.edit(MANIFEST, "reference = \"twice.sh\"", "");
    sandbox
}

#[test]
fn a_failed_process_outranks_what_the_manager_says() {
    let sandbox = communication("", MANAGER);
    sandbox.edit(MANIFEST, "time = 1", "time = 0.2");
    // The second `read` returns only because the manager has closed the pipe.
    judge(&sandbox, "read -r n; read -r end; echo $((2 * n + $#))").exits(0);
    for (solution, verdict, reason) in [
        ("echo 7", "WA", "expected 6, found '7'"),
        ("exit 0", "WA", "found ''"),
        ("echo 7; exit 3", "RE", "code 3"),
        ("while :; do echo 7; done", "WA", "found '7'"),
        ("echo 6; while :; do :; done", "TLE", "time limit"),
    ] {
        let outcome = judge(&sandbox, solution).exits(1);
        outcome.says(&format!("mine.sh  {verdict}")).says(reason);
    }
}

#[test]
fn several_processes_get_their_pipes_and_numbers_and_share_no_files() {
    let sandbox = communication("processes = 2, fifos = true", MANAGER);
    let right = r#"exec <"$1" >"$2"; read -r n; [ -e note ] && exit 9; : >note
[ "$n" = $((3 + 3 * $3)) ] && echo $((2 * n))"#;
    judge(&sandbox, right).exits(0);
    let shown = sandbox.run(&["judge", "twice", "mine.sh", "--dialogue"]);
    shown.exits(0).says("<6").says(">12");
    judge(&sandbox, "exit 3").exits(1).says("mine.sh  RE");
    judge(&sandbox, "exit 0").exits(1).says("mine.sh  WA");
}

#[test]
fn a_deadlock_is_a_time_out_and_a_failed_manager_gives_no_verdict() {
    let waiting = r#"exec 3>"$2" 4<"$1"; read -r reply <&4; echo 0"#;
    let sandbox = communication("", waiting);
    sandbox.edit(MANIFEST, "time = 1", "time = 0.1");
    let stuck = judge(&sandbox, "read -r n").exits(1);
    stuck.says("mine.sh  TLE").says("is a flush missing?");
    sandbox.write("twice/interactor.sh", "exit 5");
    judge(&sandbox, "read -r n").exits(2).says("code 5");
}

#[test]
fn the_keys_have_to_fit_together() {
    let none = communication("processes = 0", MANAGER);
    judge(&none, "").exits(2).says("from 1 to 100");
    none.edit(MANIFEST, "'cms'", "'kattis'");
    judge(&none, "").exits(2).says("needs an `interactor` with");
    let arguments = ["export", "twice", "--format", "kattis", "--out", "a.zip"];
    let refused = communication("", MANAGER).run(&arguments).exits(2);
    refused.says("a communication task").says("these can: cms");
}
