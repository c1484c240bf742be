//! What is wrong with one of the problem's own programs.

use crate::problem::Role;
use casewright_run::Error;
use casewright_run::process::{Ending, Run};
use casewright_run::program::{Program, quote_stderr};

/// One of the problem's own programs misbehaved.
#[derive(Debug, thiserror::Error)]
#[error("the {role} {program} {what}")]
pub struct JuryFault {
    pub role: Role,
    pub program: String,
    what: String,
    /// How its run ended, if that is the fault.
    pub ending: Option<Ending>,
}

/// The result of work that runs the jury's programs.
pub type JuryResult<T> = Result<T, Error<JuryFault>>;

impl From<JuryFault> for Error<JuryFault> {
    fn from(fault: JuryFault) -> Self {
        Self::Fault(fault)
    }
}

impl JuryFault {
    /// `what` continues "the checker x.cpp ...".
    pub fn new(role: Role, program: impl Into<String>, what: impl Into<String>) -> Self {
        Self {
            role,
            program: program.into(),
            what: what.into(),
            ending: None,
        }
    }

    /// Whether it is only that the reference took too much time or memory.
    pub fn is_slow_reference(&self) -> bool {
        let limits = [Ending::OverCpu, Ending::OverWall, Ending::OverMemory];
        self.role == Role::Reference && self.ending.is_some_and(|it| limits.contains(&it))
    }

    /// The program did not end as its role requires.
    pub(crate) fn of_run(role: Role, program: &Program, run: &Run) -> Self {
        let what = format!("{}{}", run.ending, quote_stderr(&run.stderr));
        Self {
            ending: Some(run.ending),
            ..Self::new(role, &program.label, what)
        }
    }
}
