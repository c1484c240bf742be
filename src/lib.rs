//! The `casewright` command, which builds online-judge test data and shows that it catches wrong solutions.
//!
//! Its layers are described in `docs/architecture.md`.

mod bundled;
mod cache;
mod cli;
mod contest;
mod digest;
mod export;
mod files;
mod import;
mod judge;
mod jury;
mod layout;
mod lock;
mod names;
#[cfg(feature = "pdf")]
mod pdf;
mod problem;
mod process;
mod program;
mod progress;
mod report;
mod scaffold;
mod search;
mod shard;
mod statement;
mod suite;
mod task;
mod toml_file;

pub use cli::main;
pub use lock::check_lock;
