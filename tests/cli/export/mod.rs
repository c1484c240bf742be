//! `export`, through the command line. Nothing here needs testlib, TeX or a judge's own tools.

mod archives;
mod checkers;
mod packages;
mod round_trip;
mod statements;
mod swea;
mod task_types;
mod validators;

use crate::common::{Outcome, Sandbox};
use std::fs::File;
use std::process::{Command, Output};

impl Sandbox {
    /// Exports `problem` and unpacks it into a new folder that has the name of the format.
    #[track_caller]
    fn export(&self, problem: &str, format: &str) -> Outcome {
        self.export_with(problem, format, &[])
    }

    #[track_caller]
    fn export_with(&self, problem: &str, format: &str, options: &[&str]) -> Outcome {
        let outcome = self
            .run(
                &[
                    &["export", problem, "--format", format, "--out", "out.zip"],
                    options,
                ]
                .concat(),
            )
            .exits(0);
        let folder = self.path().join(format);
        if folder.exists() {
            std::fs::remove_dir_all(&folder).unwrap();
        }
        zip::ZipArchive::new(File::open(self.path().join("out.zip")).unwrap())
            .unwrap()
            .extract(folder)
            .unwrap();
        outcome
    }

    /// Runs a program of the system, or one in the sandbox if its name has a slash.
    #[track_caller]
    fn execute(&self, program: &str, arguments: &[&str], stdin: impl AsRef<[u8]>) -> Output {
        let stdin = File::open(self.write("stdin", stdin)).unwrap();
        let program = if program.contains('/') {
            self.path().join(program)
        } else {
            program.into()
        };
        Command::new(program)
            .args(arguments)
            .current_dir(self.path())
            .stdin(stdin)
            .output()
            .unwrap()
    }

    #[track_caller]
    fn succeed(&self, program: &str, arguments: &[&str]) {
        let output = self.execute(program, arguments, "");
        assert!(
            output.status.success(),
            "{program} {arguments:?}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
    }

    #[track_caller]
    fn compile(&self, source: &str, binary: &str) {
        self.succeed(
            "g++",
            &["-std=c++17", "-Wall", "-Werror", "-o", binary, source],
        );
    }

    #[track_caller]
    fn holds(&self, file: &str, wanted: &str) {
        let text = self.read(file);
        assert!(text.contains(wanted), "no {wanted:?} in {file}:\n{text}");
    }

    /// Puts top-level keys into the manifest of `echo`.
    fn set(&self, keys: &str) {
        self.edit(
            "echo/problem.toml",
            "limits =",
            &format!("{keys}\nlimits ="),
        );
    }
}
