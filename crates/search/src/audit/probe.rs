//! Something wrong that one of the jury's programs is shown, and what it makes of it.

use anyhow::Result;
use casewright_problem::jury::JuryResult;
use serde::Serialize;

#[derive(Debug, Serialize)]
pub struct Probe {
    pub name: String,
    pub result: Response,
    /// What went wrong.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub detail: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Response {
    Refused,
    /// Accepted, which may be right.
    Doubtful,
    Failed,
    /// No such input could be made, as when other rules imply this one.
    NotTried,
}

impl Probe {
    pub(super) fn new(name: String, result: Response, detail: impl Into<String>) -> Self {
        Self {
            name,
            result,
            detail: detail.into(),
        }
    }

    /// `self` is what to report if the program has accepted. Its crash is a finding too; any other
    /// error is the tool's.
    pub(super) fn unless_refused(self, is_accepted: JuryResult<bool>) -> Result<Self> {
        match is_accepted {
            Ok(true) => Ok(self),
            Ok(false) => Ok(Self::new(self.name, Response::Refused, "")),
            Err(error) => Ok(Self::new(
                self.name,
                Response::Failed,
                error.into_fault()?.to_string(),
            )),
        }
    }
}
