//! What all commands share: help, exit codes and streams.

use crate::common::{Outcome, Sandbox};

fn commands(sandbox: &Sandbox) -> Vec<String> {
    let help = sandbox.run(&["--help"]).exits(0).stdout;
    let table = help
        .split_once("Commands:\n")
        .unwrap()
        .1
        .split_once("\n\n")
        .unwrap()
        .0;
    let names = table
        .lines()
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let names: Vec<_> = names
        .filter(|name| !["", "help"].contains(name))
        .map(String::from)
        .collect();
    assert!(names.len() >= 12, "{help}");
    names
}

#[test]
fn every_commands_help_has_an_example_of_it() {
    let sandbox = Sandbox::new();
    for command in commands(&sandbox) {
        let help = sandbox.run(&[&command, "--help"]).exits(0).stdout;
        let examples = help.split_once("\nExample").unwrap_or_default().1;
        assert!(
            examples.contains(&format!("casewright {command}")),
            "{help}"
        );
    }
}

#[test]
fn completions_and_the_manual_cover_every_command() {
    let sandbox = Sandbox::new();
    let [bash, manual] =
        [&["completions", "bash"][..], &["manual"]].map(|words| sandbox.run(words).exits(0).stdout);
    for command in commands(&sandbox) {
        assert!(
            bash.contains(&format!("casewright,{command})")),
            "{command}"
        );
        assert!(
            manual.contains(&format!(".SH {}\n", command.to_uppercase())),
            "{command}"
        );
    }
}

#[test]
fn the_schema_describes_the_manifest() {
    let schema = Sandbox::new().run(&["schema"]).exits(0).json();
    assert_eq!(
        schema["required"],
        serde_json::json!(["version", "name", "limits", "groups"])
    );
    assert_eq!(schema["additionalProperties"], false);
}

#[test]
fn wrong_usage_exits_with_2() {
    for words in [
        &[][..],
        &["biuld"],
        &["gen"],
        &["build", "-j", "0"],
        &["check", "castle-defense", "-", "-"],
    ] {
        assert_eq!(Sandbox::new().run(words).exits(2).stdout, "");
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    for words in [
        &["gen", "brick-breaker"][..],
        &["list"],
        &["list", "--json"],
        &["completions", "zsh"],
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = Sandbox::new()
            .command()
            .args(words)
            .stdout(writer)
            .output()
            .unwrap();
        assert_eq!(Outcome::from(output).exits(0).stderr, "");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn output_that_cannot_be_written_is_an_error() {
    Sandbox::new()
        .shell("casewright gen brick-breaker > /dev/full")
        .exits(2)
        .says("cannot write to standard output");
}

#[test]
fn there_is_no_colour_or_progress_bar_off_a_terminal() {
    let sandbox = Sandbox::new();
    sandbox
        .run(&["build", "castle-defense"])
        .exits(0)
        .never_says("\x1b")
        .never_says("\r");
    sandbox
        .feed(&["validate", "castle-defense"], "\x1b[2J")
        .exits(1)
        .never_says("\x1b");
}
