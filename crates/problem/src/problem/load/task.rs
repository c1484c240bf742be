//! The keys that choose the type of task, and which of them go together.

use super::{Checked, Loader};
use crate::problem::{Protocol, TaskSpec};

const MAX_PASSES: u32 = 100;

impl Loader<'_> {
    pub(super) fn task(&self) -> Checked<TaskSpec> {
        let manifest = self.manifest;
        let interactor = manifest.interactor.as_ref();
        let interactor = interactor.map(|at| self.testlib_or_kattis(at, &at.get_ref().0));
        let files = manifest.files.as_ref().map(|files| files.get_ref());
        let output_only = manifest.output_only.as_ref();
        let task = TaskSpec {
            interactor: interactor.transpose()?,
            passes: manifest.passes.as_ref().map_or(1, |it| *it.get_ref()),
            graders: self.files(&manifest.graders)?,
            input_file: files.and_then(|it| Some(it.input.as_ref()?.to_string())),
            output_file: files.and_then(|it| Some(it.output.as_ref()?.to_string())),
            output_only: output_only.is_some_and(|it| *it.get_ref()),
        };
        self.check_passes(&task)?;
        self.check_combination(&task)?;
        Ok(task)
    }

    fn check_passes(&self, task: &TaskSpec) -> Checked<()> {
        let Some(at) = &self.manifest.passes else {
            return Ok(());
        };
        if !(1..=MAX_PASSES).contains(&task.passes) {
            return Err(self.mistake(at, format!("`passes` is from 1 to {MAX_PASSES}")));
        }
        let has_program = self.checker()?.program().is_some();
        if task.passes > 1 && task.interactor.is_none() && !has_program {
            let message =
                "several passes need a checker program or an interactor, to write nextpass.in";
            return Err(self.mistake(at, message));
        }
        Ok(())
    }

    fn check_combination(&self, task: &TaskSpec) -> Checked<()> {
        let manifest = self.manifest;
        let protocol = task.interactor.as_ref().map(|it| it.protocol);
        if let (Some(Protocol::Kattis), Some(at)) = (protocol, &manifest.checker) {
            let message = "a Kattis interactor gives the verdict itself, so no checker would run";
            return Err(self.mistake(at, message));
        }
        if let Some(at) = &manifest.files {
            if task.interactor.is_some() {
                let message = "an interactor talks over the standard streams, not through `files`";
                return Err(self.mistake(at, message));
            } else if task.input_file == task.output_file {
                return Err(self.mistake(at, "`input` and `output` need two different names"));
            }
        }
        match &manifest.output_only {
            Some(at) if task.output_only && task.has_dialogue() => {
                Err(self.mistake(at, "an output-only task has no `interactor` or `passes`"))
            }
            _ => Ok(()),
        }
    }
}
