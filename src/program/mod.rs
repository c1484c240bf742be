//! Programs in any language: gathering their sources, compiling them once, and running them many times.

mod compile;
mod environment;
mod folder;
mod imports;
mod java;
mod job;
mod language;
mod run;
mod runtime;
mod source;
mod toolchain;
mod trace;
mod warm;

pub(crate) use compile::{Build, CompileError};
pub(crate) use environment::Environment;
pub(crate) use folder::Folder;
pub(crate) use imports::is_code;
pub(crate) use java::java_names;
pub(crate) use language::{Language, LanguageEdit, Languages};
pub(crate) use run::{Call, Interacted, Player, Program, interact, quote_stderr};
pub(crate) use runtime::Runtime;
pub(crate) use source::{Grader, SearchPath, Source, resolve, split};
pub(crate) use toolchain::MissingTool;
pub(crate) use trace::{TRACE_FILE, Trace};

use run::{Engine, Process};
