//! Checkers in each judge's convention: the built-in ones as C++, and the problem's own behind an adapter.

use super::portable::Portable;
use crate::files::shell_word;
use anyhow::Result;
use casewright_validators::Checker as Comparison;

#[derive(Clone, Copy)]
pub(super) enum Convention {
    Kattis,
    Testlib,
    Cms,
}

pub(super) fn built_in(comparison: Comparison, convention: Convention) -> String {
    let (mode, absolute, relative) = match comparison {
        Comparison::Lines => ("LINES", 0.0, 0.0),
        Comparison::Exact => ("EXACT", 0.0, 0.0),
        Comparison::CaseBlind => ("CASE_BLIND", 0.0, 0.0),
        Comparison::Floats { absolute, relative } => ("FLOATS", absolute, relative),
        _ => ("TOKENS", 0.0, 0.0),
    };
    let main = match convention {
        Convention::Kattis => include_str!("kattis.cpp"),
        Convention::Testlib => include_str!("testlib.cpp"),
        Convention::Cms => include_str!("cms.cpp"),
    };
    format!(
        "// Compares an output with the answer, as casewright does.\n\n\
         enum Mode {{ TOKENS, EXACT, LINES, CASE_BLIND, FLOATS }};\n\
         constexpr Mode MODE = {mode};\n\
         constexpr double ABSOLUTE_ERROR = {absolute:?}, RELATIVE_ERROR = {relative:?};\n\n{}\n{main}",
        include_str!("compare.cpp")
    )
}

/// Shell code that runs a testlib-style checker, keeps what it says in `$said`, and does one of two things.
fn verdict_script(
    checker: &Portable<'_>,
    arguments: &str,
    [right, wrong]: [&str; 2],
) -> Result<String> {
    let mut script = format!(
        "{} {arguments} >\"$said\" 2>&1 </dev/null\nstatus=$?\n",
        checker.run_command()?
    );
    if !checker.language.crash.is_empty() {
        script += "# A crash has the same exit code as a wrong answer.\n";
        script += &format!(
            "if grep -qF -e {} \"$said\"; then exit 1; fi\n",
            shell_word(&checker.language.crash)
        );
    }
    Ok(script
        + &format!(
            "case $status in\n  0) {right} ;;\n  1 | 2 | 4 | 8) {wrong} ;;\n  *) exit 1 ;;\nesac\n"
        ))
}

/// The `run` script of a Kattis output validator.
pub(super) fn kattis_script(checker: &Portable<'_>) -> Result<String> {
    let head = r#"#!/bin/sh
# run INPUT ANSWER FEEDBACK_FOLDER < OUTPUT, for a checker that takes INPUT OUTPUT ANSWER and exits as testlib does.
here=$(dirname "$0")
said=$3/judgemessage.txt
output=$3/contestant-output
trap 'rm -f "$output"' EXIT
cat >"$output" || exit 1
"#;
    Ok(head.to_owned()
        + &verdict_script(checker, r#""$1" "$output" "$2""#, ["exit 42", "exit 43"])?)
}

/// A C or C++ checker as the source of a CMS checker.
pub(super) fn cms_source(checker: &Portable<'_>) -> String {
    format!("{}\n{}", checker.text, include_str!("cms_adapter.c"))
}

/// A checker in any other language. CMS keeps a single file, so the script carries the sources inside it.
pub(super) fn cms_script(checker: &Portable<'_>) -> Result<String> {
    let mut script = r#"#!/bin/sh
# checker INPUT ANSWER OUTPUT, for a checker that takes INPUT OUTPUT ANSWER and exits as testlib does.
here=$(mktemp -d) || exit 1
said=$here/said
trap 'rm -rf "$here"' EXIT
"#
    .to_owned();
    for (name, bytes) in checker.files() {
        if let Some((folder, _)) = name.rsplit_once('/') {
            script += &format!("mkdir -p \"$here\"/{}\n", shell_word(folder));
        }
        let text = String::from_utf8_lossy(&bytes);
        let mut marker = String::from("END_OF_SOURCE");
        while text.contains(&marker) {
            marker.push('_');
        }
        script += &format!(
            "cat >\"$here\"/{} <<'{marker}'\n{}\n{marker}\n",
            shell_word(&name),
            text.trim_end()
        );
    }
    let compile = checker.compile_command()?;
    if !compile.is_empty() {
        script += &format!("(cd \"$here\" && {compile}) >\"$said\" 2>&1 || exit 1\n");
    }
    let verdicts = [
        "echo 1.0; echo translate:success >&2",
        "echo 0.0; echo translate:wrong >&2",
    ];
    Ok(script + &verdict_script(checker, r#""$1" "$3" "$2""#, verdicts)?)
}
