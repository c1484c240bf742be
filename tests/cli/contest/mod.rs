//! Running a whole contest: its commands, its class, its shards and its booklet.

#![cfg(target_os = "linux")]

mod class;
mod commands;
mod pdf;
mod shards;
mod time;

use crate::common::Sandbox;

const CONTEST: &str = r#"version = 1
name = "spring"
title = { en = "Spring: \"Open\" #1" }
problems = [{ label = "A", path = "twice" }, { label = "B", path = "again" }]
"#;

const WRONG: &str = "read -r n\necho $((n > 10 ? 0 : 2 * n))\n";

/// The current folder is a contest of `twice` and its copy `again`.
fn contest() -> Sandbox {
    let sandbox = Sandbox::with_twice();
    sandbox.write("twice/statement.en.md", "Double $N$.\n\n{{samples}}\n");
    sandbox.run(&["new", "again", "--from", "twice"]).exits(0);
    sandbox.write("contest.toml", CONTEST);
    sandbox
}

/// `twice`, where the sample is worth 30 points and the rest 70.
fn scored() -> Sandbox {
    let sandbox = Sandbox::with_twice();
    sandbox.edit(
        "twice/problem.toml",
        "\"samples\"",
        "\"samples\"\npoints = 30",
    );
    sandbox.edit(
        "twice/problem.toml",
        "\"secret\"",
        "\"secret\"\npoints = 70",
    );
    sandbox
}

impl Sandbox {
    /// Runs the words of a line, which has no quotes.
    fn line(&self, line: &str) -> crate::common::Outcome {
        self.run(&line.split(' ').collect::<Vec<_>>())
    }

    fn unzip(&self, zip: &str, folder: &str) {
        let file = std::fs::File::open(self.path().join(zip)).unwrap();
        let mut archive = zip::ZipArchive::new(file).unwrap();
        archive.extract(self.path().join(folder)).unwrap();
    }
}
