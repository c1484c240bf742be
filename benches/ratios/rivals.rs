//! What casewright is measured against: kits of C++ programs, and another build of itself.

use crate::bench::{Bench, quote, repository};
use crate::row;
use anyhow::Result;
use std::path::Path;

const PROGRAMS: [&str; 5] = [
    "castle-generator",
    "castle-validator",
    "integers-generator",
    "integers-validator",
    "checker",
];

pub(crate) struct Rivals<'a> {
    bench: &'a Bench,
    /// Each with its folder and its title.
    kits: Vec<(&'static str, &'static str)>,
    /// The line that makes a script use the other build, which may know only version 1 problems.
    baseline: Option<String>,
}

/// One piece of work, as shell scripts.
pub(crate) struct Work<'a> {
    pub(crate) title: &'a str,
    /// Runs untimed before each attempt.
    pub(crate) prepare: &'a str,
    pub(crate) ours: &'a str,
    /// `KIT` stands for the kit's name.
    pub(crate) theirs: &'a str,
}

impl<'a> Rivals<'a> {
    pub(crate) fn new(
        bench: &'a Bench,
        testlib: Option<&Path>,
        baseline: Option<&Path>,
    ) -> Result<Self> {
        let mut kits = vec![("plain", "plain C++")];
        compile_kit(bench, "plain", None)?;
        if let Some(header) = testlib {
            compile_kit(bench, "testlib", header.parent())?;
            kits.push(("testlib", "testlib"));
        }
        let switch = |binary| format!("CW={binary}; CASEWRIGHT_CACHE+=-baseline; VERSION=1\n");
        let baseline = baseline.map(quote).transpose()?.map(switch);
        Ok(Self {
            bench,
            kits,
            baseline,
        })
    }

    /// Prints a row for each rival.
    pub(crate) fn compare(&self, work: &Work<'_>) -> Result<()> {
        self.compare_by(work, |prepare, ours| self.bench.time(prepare, ours))
    }

    /// `measure` takes the two scripts of casewright's side, and gives its seconds.
    pub(crate) fn compare_by(
        &self,
        work: &Work<'_>,
        measure: impl Fn(&str, &str) -> Result<f64>,
    ) -> Result<()> {
        let ours = self.compare_builds(work, measure)?;
        for (kit, title) in &self.kits {
            let script = work.theirs.replace("KIT", kit);
            let theirs = self.bench.time(work.prepare, &script)?;
            row(work.title, title, ours, theirs);
        }
        Ok(())
    }

    pub(crate) fn has_baseline(&self) -> bool {
        self.baseline.is_some()
    }

    /// Prints the row of the other build alone, and gives the seconds of this one.
    pub(crate) fn compare_builds(
        &self,
        work: &Work<'_>,
        measure: impl Fn(&str, &str) -> Result<f64>,
    ) -> Result<f64> {
        let ours = measure(work.prepare, work.ours)?;
        if let Some(switch) = &self.baseline {
            let [prepare, script] = [work.prepare, work.ours].map(|it| format!("{switch}{it}"));
            row(work.title, "baseline", ours, measure(&prepare, &script)?);
        }
        Ok(ours)
    }
}

fn compile_kit(bench: &Bench, kit: &str, include: Option<&Path>) -> Result<()> {
    let flags = match include {
        Some(folder) => format!("-I{}", quote(&folder.join("."))?),
        None => String::new(),
    };
    let wcmp = include.map(|folder| folder.join("checkers/wcmp.cpp"));
    for program in PROGRAMS {
        let source = match &wcmp {
            Some(wcmp) if program == "checker" && wcmp.exists() => wcmp.clone(),
            _ => repository(&format!("benches/ratios/{kit}/{program}.cpp")),
        };
        bench.compile(&source, &flags, &format!("{kit}-{program}"))?;
    }
    Ok(())
}
