//! What every command needs in order to compile and run programs.

use super::language::Language;
use super::precompiled::Precompiled;
use super::toolchain::{MissingTool, Tool, stamp};
use crate::bundle::Bundle;
use crate::cache::Cache;
use crate::digest::{Digest, key};
use crate::process::{self, Launch};
use crate::progress::Progress;
use anyhow::{Result, anyhow, ensure};
use parking_lot::Mutex;
use std::collections::HashMap;
use std::ffi::OsString;
use std::path::Path;
use std::sync::Arc;

pub struct Environment {
    pub cache: Cache,
    pub progress: Arc<dyn Progress + Send>,
    /// Changes with the binary, so that results of its own code are not kept across releases.
    pub salt: Digest,
    pub(super) bundles: &'static [Bundle],
    pub(super) precompiled: Precompiled,
    /// What the compiler said of each build that has failed, so that one that was tried ahead is not tried twice.
    pub(super) complaints: Mutex<HashMap<Digest, String>>,
    contained: bool,
    /// By the names of the tool and its language.
    tools: Mutex<HashMap<[String; 2], Result<Tool, MissingTool>>>,
}

impl Environment {
    pub fn new(
        progress: Arc<dyn Progress + Send>,
        bundles: &'static [Bundle],
        contained: bool,
    ) -> Result<Self> {
        let binary = stamp(&std::env::current_exe().unwrap_or_default());
        Ok(Self {
            cache: Cache::open()?,
            progress,
            salt: key!(env!("CARGO_PKG_VERSION"), binary),
            bundles,
            precompiled: Precompiled::default(),
            complaints: Mutex::default(),
            contained,
            tools: Mutex::default(),
        })
    }

    pub fn is_contained(&self) -> bool {
        self.contained
    }

    pub fn ensure_containment(&self) -> Result<()> {
        match process::containment_available() {
            Err(lack) if self.contained => Err(anyhow!(
                "programs cannot be contained here: {lack}\nto run them anyway, pass --uncontained; for your own programs, `casewright trust` is enough once"
            )),
            _ => Ok(()),
        }
    }

    /// Refuses to keep answers where every contained program could read them.
    pub fn ensure_private(&self, folder: &Path) -> Result<()> {
        ensure!(
            !(self.contained && process::is_readable_by_all(folder)),
            "{} lies among the system's files, where a solution could read the answers; move it elsewhere",
            folder.display()
        );
        Ok(())
    }

    pub(super) fn tool(&self, name: &str, language: &Language) -> Result<Tool> {
        let mut tools = self.tools.lock();
        let names = [name.into(), language.name.clone()];
        if !tools.contains_key(&names) {
            let found = match Tool::find(name, language, &self.cache) {
                Ok(tool) => Ok(tool),
                Err(error) => Err(error.downcast()?),
            };
            tools.insert(names.clone(), found);
        }
        Ok(tools[&names].clone()?)
    }

    /// `tool` is the program that the command starts with, unless that is a compiled one.
    pub(super) fn launch(&self, mut command: Vec<OsString>, tool: Option<&Tool>) -> Launch {
        if let Some(tool) = tool {
            command[0] = tool.path.clone().into();
        }
        let readable = tool.iter().flat_map(|tool| &tool.readable);
        Launch {
            command,
            // Python would otherwise order its sets differently in every run.
            environment: vec![("PYTHONHASHSEED".into(), "0".into())],
            readable: readable.map(OsString::from).collect(),
            contained: self.contained,
            ..Launch::default()
        }
    }
}
