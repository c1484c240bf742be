//! Every type of task beyond the plain one.

#![cfg(target_os = "linux")]

mod communication;
mod files;
mod graders;
mod interactive;
mod order;
mod passes;
mod rules;
mod scores;
mod starters;

use crate::common::{Outcome, Sandbox};

const MANIFEST: &str = "twice/problem.toml";

/// Reads the input, 3, and says it to the solution.
const ASK: &str = r#"read -r n < "$1"; echo "$n""#;
/// Ends as a Kattis interactor does, by whether the solution replies 6.
const DECIDE: &str = r#"read -r reply; [ "$reply" = $((2 * n)) ] && exit 42
echo "expected $((2 * n)), found '$reply'" > "$3/judgemessage.txt"; exit 43"#;

/// `twice` with its sample alone, and an interactor.
fn interactive(protocol: &str, interactor: &str) -> Sandbox {
    let sandbox = Sandbox::with_one_test();
    sandbox.declare(&format!(
        "interactor = {{ source = 'interactor.sh', protocol = '{protocol}' }}"
    ));
    sandbox.write("twice/interactor.sh", interactor);
    sandbox
}

/// Judges one solution of `twice`, which is a shell script.
fn judge(sandbox: &Sandbox, script: &str) -> Outcome {
    sandbox.write("mine.sh", script);
    sandbox.run(&["judge", "twice", "mine.sh"])
}
