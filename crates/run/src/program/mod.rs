//! Programs in any language: gathering their sources, compiling them once, and running them many times.

mod comments;
mod compile;
mod compiler;
mod environment;
mod folder;
mod imports;
mod java;
mod job;
mod language;
mod package;
mod precompiled;
mod quick_start;
mod run;
mod runtime;
mod source;
mod spot_checks;
mod toolchain;
mod trace;
mod warm;

pub use compile::{Build, CompileError, Compiled};
pub use environment::Environment;
pub use folder::Folder;
pub use imports::is_code;
pub use java::java_names;
pub use language::{Language, LanguageEdit, Languages};
pub use package::Package;
pub use run::{Call, Interacted, Player, Program, communicate, interact, quote_stderr};
pub use runtime::{PYTHON_VARIANT, Runtime};
pub use source::{Grader, SearchPath, Source, resolve, split};
pub use toolchain::MissingTool;
pub use trace::{TRACE_FILE, Trace};

use run::{Body, Process};
