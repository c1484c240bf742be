//! Whether an input meets the problem's guarantee about the answer.

use anyhow::Result;
use casewright_problem::jury::Jury;
use casewright_problem::{Group, Role};
use casewright_run::Error;

/// Whether the reference's answer meets the guarantee; `None` if the reference fails on the input.
pub(super) fn is_met(jury: &Jury<'_>, input: &[u8], group: Option<&Group>) -> Result<Option<bool>> {
    match jury.check_guarantee(input, group) {
        Err(Error::Fault(fault)) if fault.role == Role::Reference => Ok(None),
        validity => Ok(Some(validity?.is_ok())),
    }
}
