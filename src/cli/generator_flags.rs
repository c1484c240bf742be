//! Lets `gen PROBLEM trees -n 5 --seed 7` give `-n 5` to the generator and keep `--seed` for itself.
//!
//! Clap can take words with a dash as values, but then takes all later flags too.

use std::ffi::OsString;

/// `gen`, the problem and the generator.
const LEADING_OPERANDS: usize = 3;

/// A command line with the generator's flags, if it has any, moved behind a `--`.
pub(super) fn set_apart(words: Vec<OsString>, tool: fn() -> clap::Command) -> Vec<OsString> {
    if !words.iter().any(|word| word == "gen") {
        return words;
    }
    let mut tool = tool();
    tool.build();
    let command = tool.find_subcommand("gen");
    command
        .and_then(|it| rearranged(&words, it))
        .unwrap_or(words)
}

fn rearranged(words: &[OsString], command: &clap::Command) -> Option<Vec<OsString>> {
    let (program, words) = words.split_first()?;
    let (mut own, mut operands, mut words) = (Vec::new(), Vec::new(), words.iter());
    while let Some(word) = words.next() {
        let text = word.to_string_lossy();
        match own_length(&text, command) {
            _ if text == "--" => operands.extend(words.by_ref()),
            Some(Length::OneWord) => own.push(word),
            Some(Length::TwoWords) => own.extend([word, words.next()?]),
            None if text.starts_with('-') && operands.len() < LEADING_OPERANDS => return None,
            None => operands.push(word),
        }
    }
    let (&name, operands) = operands.split_first()?;
    let separator = OsString::from("--");
    let line = [&[program, name], &own[..], &[&separator], operands].concat();
    (name == "gen").then(|| line.into_iter().cloned().collect())
}

enum Length {
    OneWord,
    TwoWords,
}

/// How long the flag is that `word` starts, if it is one of the command's own.
fn own_length(word: &str, command: &clap::Command) -> Option<Length> {
    command.get_arguments().find_map(|flag| {
        let takes_value = flag.get_action().takes_values();
        let long = flag.get_long().map(|long| format!("--{long}"));
        let short = flag.get_short().map(|short| format!("-{short}"));
        let mut spellings = long.into_iter().chain(short);
        spellings.find_map(|spelling| match word.strip_prefix(&spelling)? {
            "" if takes_value => Some(Length::TwoWords),
            "" => Some(Length::OneWord),
            // `--seed=7` and `-j4`, but not `--seeds` or `-join`.
            value if takes_value && (value.starts_with('=') || is_count(&spelling, value)) => {
                Some(Length::OneWord)
            }
            _ => None,
        })
    })
}

fn is_count(spelling: &str, value: &str) -> bool {
    !spelling.starts_with("--") && value.parse::<usize>().is_ok()
}
