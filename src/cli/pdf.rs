//! `pdf`

use super::console::{GOOD, counted, paint};
use super::contest::{Conclusion, Table};
use super::{App, Finding};
use crate::find;
use anyhow::{Result, bail};
use casewright_problem::contest::Contest;
use casewright_problem::guard::Output;
use casewright_problem::jury::Jury;
use casewright_problem::statement::typesetter::Typesetter;
use casewright_report::booklet::{Chapter, typeset};
use casewright_run::files;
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
        find::guard(&problems).check(&self.out, Output::Booklet)?;
        if let Some(folder) = self.fonts.as_ref().filter(|it| !it.is_dir()) {
            bail!("there is no folder {} of fonts", folder.display());
        }
        let typesetter = Typesetter::find(self.fonts.as_deref())?;
        let language = self.language.as_deref();
        let write = |name: &str, title, chapters: &[Chapter]| {
            let document = typeset(title, chapters, &typesetter)?;
            files::write_atomically(&self.out, &document.bytes)?;
            let name = paint(GOOD, name);
            let pages = counted(document.pages, "page");
            app.say(format_args!("{name}: {pages} in {}", self.out.display()))?;
            Ok(Finding::Fine)
        };
        let contest = Contest::find(&self.problem)?;
        let Some(contest) = &contest else {
            let (label, problem) = &problems[0];
            let chapter = Chapter::of(&Jury::new(problem, &app.env), label, language)?;
            let name = &problem.name;
            let has = &chapter.language;
            if let Some(wanted) = language.filter(|it| it != has) {
                bail!("{name} has no statement.{wanted}.md; try --language {has}");
            }
            return write(name, None, &[chapter]);
        };
        let mut chapters = Vec::new();
        let table = Table::of(app, contest, |entry, problem| {
            let chapter = Chapter::of(&Jury::new(&problem, &app.env), &entry.label, language)?;
            let has = chapter.language.clone();
            if let Some(wanted) = language.filter(|it| *it != has) {
                let name = &problem.name;
                app.warn(format!(
                    "{name} has no statement.{wanted}.md, and is in {has}"
                ));
            }
            chapters.push(chapter);
            Ok(Conclusion::fine(format!("in {has}"), json!({})))
        })?;
        if table.show(app)? != Finding::Fine {
            app.error("nothing was written, since the booklet would lack a problem");
            return Ok(Finding::Incomplete);
        }
        let title = contest.title(language.unwrap_or("en"));
        write(&contest.name, Some(title), &chapters)
    }
}
