//! A task for the `italy_yaml` loader of CMS, which is also the layout of task-maker.

mod read;
mod write;

use casewright_problem::Protocol;

pub(super) use read::{compare_as_cms, read};
pub(super) use write::write;

/// The largest file that the sandbox of CMS lets a solution write, in MB.
pub(super) const OUTPUT_LIMIT: f64 = 1024.0;
/// Where an export keeps a checker that is wrapped in scripts.
const WRAPPED: &str = "check/wrapped";
/// Where an export keeps the C that makes its interactor a manager.
const ADAPTER: &str = "check/one_process.c";

/// The input and the answer of a test, by its number.
fn test_files(number: usize) -> (String, String) {
    let input = format!("input/input{number}.txt");
    (input, format!("output/output{number}.txt"))
}

fn adapter(protocol: Protocol) -> String {
    let speaks_kattis = u8::from(protocol == Protocol::Kattis);
    let text = include_str!("one_process.c");
    format!("#define SPEAKS_KATTIS {speaks_kattis}\n{text}")
}
