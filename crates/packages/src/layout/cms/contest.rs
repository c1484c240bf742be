//! The `contest.yaml` of the `italy_yaml` loader, and one `make` for all tasks.

use crate::export::escape::yaml;
use crate::layout::contest::{Index, Packed};
use casewright_problem::contest::{Contest, FILE_NAME};

pub(in crate::layout) fn index(contest: &Contest, problems: &[Packed]) -> Index {
    let folders: Vec<_> = problems.iter().map(|problem| &*problem.folder).collect();
    let tasks: Vec<_> = folders.iter().map(|folder| yaml(folder)).collect();
    let mut settings = vec![
        format!("name: {}", yaml(&contest.name)),
        format!("description: {}", yaml(contest.title("en"))),
        "token_mode: disabled".into(),
        format!("tasks: [{}]", tasks.join(", ")),
    ];
    let mut warnings = Vec::new();
    match contest.start.as_ref().zip(contest.minutes) {
        Some((start, minutes)) => {
            let stop = start.seconds + 60 * i64::from(minutes);
            settings.push(format!("start: {}\nstop: {stop}", start.seconds));
        }
        None => warnings.push(format!(
            "the contest has no times; set `start` and `minutes` in {FILE_NAME}, or later in CMS"
        )),
    }
    let steps = folders.iter().map(|it| format!("\t$(MAKE) -C {it}\n"));
    Index {
        files: vec![
            (
                "Makefile",
                format!(".PHONY: all\nall:\n{}", steps.collect::<String>()),
            ),
            ("contest.yaml", settings.join("\n") + "\n"),
        ],
        warnings,
    }
}
