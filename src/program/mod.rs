//! Programs in any language: gathering their sources, compiling them once, and running them many times.

mod compile;
mod environment;
mod folder;
mod imports;
mod java;
mod job;
mod language;
mod run;
mod source;
mod toolchain;

pub(crate) use compile::{Build, CompileError};
pub(crate) use environment::Environment;
pub(crate) use folder::Folder;
pub(crate) use java::java_names;
pub(crate) use language::{Language, LanguageEdit, Languages};
pub(crate) use run::{Call, Interacted, Player, Program, interact, quote_stderr};
pub(crate) use source::{Grader, SearchPath, Source, resolve, split};
pub(crate) use toolchain::MissingTool;

use run::{Engine, Process};
