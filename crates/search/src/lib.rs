//! Evidence on how strong a suite is, and the search for inputs that make it stronger.
//!
//! There is one [`engine`]. It draws inputs from [`candidates`] in rounds, for one of the
//! [`objectives`] to review. Each command only chooses these parts and acts on the finds:
//!
//! | Command | Candidates | Objective |
//! |---|---|---|
//! | [`stress()`] | The suite, worst cases, the usual mix | The first failure of one solution |
//! | [`compare()`] | The samples, worst cases, the usual mix or a generator | The first disagreement |
//! | [`slowest()`] | Scaled-down patterns; then the suite, worst cases, mutations | Cost |
//! | [`MutationScore`] | The usual mix | A failure of each of many solutions |
//! | [`harden()`] | Worst cases, patterns, corners, the usual mix | Variety, extremes, other answers, bounds, then as for mutants |
//!
//! A [`guide`] makes a share of the draws from what a traced program did on earlier ones.
//!
//! Nothing here knows any problem or type of task: solutions run through [`casewright_problem::task`].

mod answer_kinds;
mod answers;
mod audit;
mod candidates;
mod compare;
mod context;
mod deadline;
mod declared;
mod dispute;
mod effort;
mod engine;
mod failure;
mod faults;
mod feedback;
mod guarantee;
mod guide;
mod harden;
mod independence;
mod mutants;
mod objectives;
mod save;
mod slowest;
mod solver;
mod space;
mod stored;
mod stress;
mod substitute;
mod timeouts;
mod tokens;

pub use audit::{Audit, Hole, HoleKind, Probe, Rejection, Response};
pub use compare::{Comparison, Inputs, compare};
pub use context::{Context, Options};
pub use failure::{Failure, Find, Report};
pub use harden::{Budget, Hardened, Settings, harden};
pub use mutants::{MutationScore, accepted_sources};
pub use save::{FolderLock, PackageFiles, Question, Saver, Undone};
pub use slowest::slowest;
pub use solver::Solver;
pub use stress::{stress, try_input};
