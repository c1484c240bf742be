//! `pdf`

use super::console::{GOOD, counted, paint};
use super::contest::{Conclusion, Table};
use super::{App, Finding};
use crate::find;
use anyhow::{Result, ensure};
use casewright_problem::Problem;
use casewright_problem::contest::Contest;
use casewright_problem::guard::{Guard, Output};
use casewright_problem::jury::Jury;
use casewright_problem::statement::typesetter::{Typeset, Typesetter};
use casewright_report::booklet::{Chapter, typeset};
use casewright_run::files;
use casewright_run::progress::Progress;
use serde_json::json;
use std::path::PathBuf;

/// Typeset a problem's statement, or a contest's booklet
#[derive(clap::Args)]
#[command(after_help = "Examples:
  casewright pdf castle-defense --out castle.pdf --language ko
  casewright pdf spring --out booklet.pdf")]
pub(super) struct Pdf {
    /// A folder, a bundled name or a contest
    problem: PathBuf,
    /// Where to write it
    #[arg(long, value_name = "FILE.pdf")]
    out: PathBuf,
    /// The code of the statements' language [default: en, else any]
    #[arg(long, value_name = "L")]
    language: Option<String>,
    /// Look for fonts in this folder, and not in the system's
    #[arg(long, value_name = "DIR", env = "CASEWRIGHT_FONTS")]
    fonts: Option<PathBuf>,
}

impl Pdf {
    pub(super) fn run(self, app: &App) -> Result<Finding> {
        let problems = find::problems_behind(&self.problem)?;
        Guard::of(&problems).check(&self.out, Output::Booklet)?;
        if let Some(folder) = &self.fonts {
            ensure!(
                folder.is_dir(),
                "there is no folder {} of fonts",
                folder.display()
            );
        }
        let typesetter = Typesetter::find(self.fonts.as_deref())?;
        let Some(contest) = Contest::find(&self.problem)? else {
            let problem = find::problem(&self.problem)?;
            let chapter = self.chapter(app, &problem, "")?;
            let name = &problem.name;
            let has = &chapter.language;
            if let Some(wanted) = &self.language {
                ensure!(
                    wanted == has,
                    "{name} has no statement.{wanted}.md; try --language {has}"
                );
            }
            return self.write(app, name, &typeset(None, &[chapter], &typesetter)?);
        };
        let mut chapters = Vec::new();
        let table = Table::of(app, &contest, false, |entry, problem| {
            let chapter = self.chapter(app, &problem, &entry.label)?;
            let has = chapter.language.clone();
            if let Some(wanted) = self.language.as_ref().filter(|it| **it != has) {
                let name = &problem.name;
                (app.console).warn(&format!(
                    "{name} has no statement.{wanted}.md, and is in {has}"
                ));
            }
            chapters.push(chapter);
            Ok(Conclusion::fine(format!("in {has}"), json!({})))
        })?;
        if table.show(app)? != Finding::Fine {
            app.console
                .error("nothing was written, since the booklet would lack a problem");
            return Ok(Finding::Incomplete);
        }
        let title = contest.title(self.language.as_deref().unwrap_or("en"));
        self.write(
            app,
            &contest.name,
            &typeset(Some(title), &chapters, &typesetter)?,
        )
    }

    fn chapter(&self, app: &App, problem: &Problem, label: &str) -> Result<Chapter> {
        let jury = Jury::new(problem, &app.env);
        Chapter::of(&jury, label, self.language.as_deref())
    }

    fn write(&self, app: &App, name: &str, document: &Typeset) -> Result<Finding> {
        files::write_atomically(&self.out, &document.bytes)?;
        let name = paint(GOOD, name);
        let pages = counted(document.pages, "page");
        (app.console).say(format_args!("{name}: {pages} in {}", self.out.display()))?;
        Ok(Finding::Fine)
    }
}
