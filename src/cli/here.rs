//! Lets a command leave out PROBLEM inside a problem's or a contest's folder.

use crate::find;
use std::ffi::OsString;
use std::path::PathBuf;

/// A command line with the folder around the current one as its PROBLEM, unless it names one.
pub(super) fn with_problem(mut words: Vec<OsString>, tool: fn() -> clap::Command) -> Vec<OsString> {
    let Some(folder) = find::enclosing() else {
        return words;
    };
    let tool = tool().ignore_errors(true);
    let Ok(matches) = tool.clone().try_get_matches_from(&words) else {
        return words;
    };
    let Some((name, arguments)) = matches.subcommand() else {
        return words;
    };
    let command = tool.find_subcommand(name);
    let takes_one =
        command.is_some_and(|it| it.get_positionals().any(|it| it.get_id() == "problem"));
    if takes_one
        && arguments
            .get_one::<PathBuf>("problem")
            .is_none_or(|it| !find::is_subject(it))
        && let Some(position) = words.iter().skip(1).position(|word| word == name)
    {
        words.insert(position + 2, folder.into());
    }
    words
}
