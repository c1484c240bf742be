//! Evidence on how strong a suite is, and the search for inputs that make it stronger.
//!
//! There is one search loop, in [`engine`]. It draws inputs from [`candidates`], and shows them to
//! one of the [`objectives`]. Each command only chooses these parts and acts on the finds:
//!
//! | Command | Candidates | Objective |
//! |---|---|---|
//! | [`stress()`] | The suite, then the usual mix | The first failure of one solution |
//! | [`compare()`] | The samples, then the usual mix or a generator | The first disagreement |
//! | [`slowest()`] | The suite, large draws, mutations of the costliest | Cost |
//! | [`MutationScore`] | The usual mix | A failure of each of many solutions |
//! | [`harden()`] | The usual mix, and corners | Bounds, then as for mutants |
//!
//! Nothing here knows any problem or type of task: solutions run through [`crate::task`].

mod answers;
mod audit;
mod candidates;
mod compare;
mod context;
mod deadline;
mod declared;
mod engine;
mod error;
mod failure;
mod harden;
mod independence;
mod mutants;
mod objectives;
mod save;
mod slowest;
mod solver;
mod space;
mod stress;
mod timeouts;

pub(crate) use audit::{Audit, Probe, Rejection, Response};
pub(crate) use compare::{Comparison, Inputs, compare};
pub(crate) use context::{Context, Options};
pub(crate) use failure::{Failure, Find, Report};
pub(crate) use harden::{Hardened, harden};
pub(crate) use mutants::{MutationScore, accepted_sources};
pub(crate) use save::{FolderLock, Saver};
pub(crate) use slowest::slowest;
pub(crate) use solver::Solver;
pub(crate) use stress::stress;
