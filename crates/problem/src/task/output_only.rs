//! Output-only tasks, where a solution may be a folder of outputs.

use super::{Attempt, Case};
use crate::jury::{Check, Jury, JuryResult};
use crate::names::TestName;
use casewright_run::files;
use casewright_run::program::{Folder, resolve};

#[derive(Clone, Debug)]
pub struct Outputs {
    pub label: String,
    pub folder: Folder,
    /// A folder inside that one, or nothing.
    pub below: String,
}

impl Outputs {
    /// Judges `GROUP/TEST.out`, or else `TEST.out`.
    pub fn attempt(&self, jury: &Jury<'_>, test: &TestName, case: Case<'_>) -> JuryResult<Attempt> {
        let names = [format!("{test}.out"), format!("{}.out", test.test)];
        let mut paths = names.iter().filter_map(|name| resolve(&self.below, name));
        let Some(path) = paths.find(|path| self.folder.has(path)) else {
            let check = Check::rejected(format!("there is no {}", names[1]));
            return Ok(Attempt::checked(check, None));
        };
        let output = files::without_mark(self.folder.read(&path, files::MAX_DATA)?);
        let check = jury.check(case, &output)?;
        Ok(Attempt {
            output,
            ..Attempt::checked(check, None)
        })
    }
}
