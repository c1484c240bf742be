//! Finds a compiler or interpreter, the folders that it needs, and its version.

use super::language::Language;
use crate::cache::Cache;
use crate::digest::{Digest, key};
use crate::process::{Ending, Invocation, Launch, Limits, Run, Runner};
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

/// Asking a launcher takes longer than a whole rebuild, so its answer is trusted for this long.
const TRUSTED_FOR: Duration = Duration::from_secs(600);

/// Variables by which launchers choose a version.
const SELECTORS: [&str; 5] = [
    "PATH",
    "PYENV_VERSION",
    "VIRTUAL_ENV",
    "RUSTUP_TOOLCHAIN",
    "JAVA_HOME",
];

/// The files in which they keep the version that is chosen otherwise: the variable that names a folder, that folder's
/// usual name in the user's home, and the file in it.
const SETTINGS: [(&str, &str, &str); 2] = [
    ("RUSTUP_HOME", ".rustup", "settings.toml"),
    ("PYENV_ROOT", ".pyenv", "version"),
];

const PROBE_LIMITS: Limits = Limits {
    cpu: Duration::from_secs(30),
    wall: Duration::from_secs(60),
    memory: 4 << 30,
    output: 1 << 20,
    stack: None,
};

/// How a shell, and so a launcher, ends when it cannot start the real program.
const NOT_STARTED: [Ending; 2] = [Ending::Exited(126), Ending::Exited(127)];

/// A compiler or interpreter is not installed, though a launcher of that name may be.
#[derive(Clone, Debug, thiserror::Error)]
#[error("`{name}` is needed for {language} and {lack}; install {advice}")]
pub struct MissingTool {
    name: String,
    language: String,
    lack: String,
    advice: String,
}

impl MissingTool {
    fn new(name: &str, language: &Language, lack: String) -> Self {
        let advice = match &*language.install {
            "" => "it",
            advice => advice,
        };
        Self {
            name: name.into(),
            language: language.name.clone(),
            lack,
            advice: advice.into(),
        }
    }

    fn of_launcher(name: &str, language: &Language, run: &Run) -> Self {
        let said = String::from_utf8_lossy(&run.stderr);
        let ending = format!("it {}", run.ending);
        let cause = said.trim().lines().next().unwrap_or(&ending);
        Self::new(name, language, format!("does not start ({cause})"))
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Tool {
    pub(super) path: PathBuf,
    pub(super) readable: Vec<PathBuf>,
    /// Covers its file and what it says of its version.
    pub(super) identity: Digest,
    stamp: String,
    asked: SystemTime,
}

/// Changes when the file is replaced.
pub(super) fn stamp(path: &Path) -> String {
    let state = path.metadata().map(|it| (it.len(), it.modified().ok()));
    format!("{:?} {:?}", path.canonicalize().ok(), state.ok())
}

pub(super) fn words(command: &str) -> Result<Vec<String>> {
    shlex::split(command)
        .with_context(|| format!("a quote is never closed in the command `{command}`"))
}

impl Tool {
    pub(super) fn find(name: &str, language: &Language, cache: &Cache) -> Result<Self> {
        let absent = |_| MissingTool::new(name, language, "is not on the PATH".into());
        let on_path = which::which(name).map_err(absent)?;
        let selectors = SELECTORS.map(|variable| std::env::var(variable).unwrap_or_default());
        let settings = SETTINGS.map(|(variable, usual, file)| {
            let folder = std::env::var_os(variable).map(PathBuf::from);
            let folder = folder.unwrap_or_else(|| dirs::home_dir().unwrap_or_default().join(usual));
            stamp(&folder.join(file))
        });
        let choice = Digest::of_parts(selectors.iter().chain(&settings));
        let key = key!("tool", name, stamp(&on_path), language.home, choice);
        let current = |tool: &Self| {
            tool.asked.elapsed().is_ok_and(|age| age < TRUSTED_FOR)
                && tool.stamp == stamp(&tool.path)
        };
        if let Some(tool) = cache.fact(key).filter(current) {
            return Ok(tool);
        }
        let tool = Self::ask(name, std::path::absolute(on_path)?, language)?;
        cache.remember(key, &tool);
        Ok(tool)
    }

    fn ask(name: &str, on_path: PathBuf, language: &Language) -> Result<Self> {
        let mut readable = Vec::new();
        // A row whose compiler was changed, to PyPy say, keeps a `home` that speaks of another program.
        if let [program, arguments @ ..] = &words(&language.home)?[..]
            && program == name
        {
            let run = run(&on_path, arguments)?;
            if run.ending != Ending::Exited(0) {
                return Err(MissingTool::of_launcher(name, language, &run).into());
            }
            let folders = String::from_utf8_lossy(&run.stdout);
            readable.extend(folders.lines().map(PathBuf::from));
            readable.retain(|folder: &PathBuf| folder.is_dir());
        }
        let mut installed = readable.iter().map(|home| home.join("bin").join(name));
        let path = installed.find(|path| path.is_file()).unwrap_or(on_path);
        // The folder above `bin` holds its libraries, unless that would open the user's own files.
        let private = [
            dirs::home_dir(),
            dirs::data_dir(),
            std::env::current_dir().ok(),
            Some(std::env::temp_dir()),
        ];
        let public = |folder: &&Path| private.iter().flatten().all(|own| !own.starts_with(folder));
        let real = path.canonicalize()?;
        let bin = real.parent().filter(|folder| folder.ends_with("bin"));
        readable.extend(bin.and_then(Path::parent).filter(public).map(PathBuf::from));
        readable.retain(|folder| folder != Path::new("/usr"));
        let version = run(&path, &["--version".into()])?;
        if NOT_STARTED.contains(&version.ending) {
            return Err(MissingTool::of_launcher(name, language, &version).into());
        }
        let stamp = stamp(&path);
        let identity = key!(stamp, version.stdout);
        Ok(Self {
            path,
            readable,
            identity,
            stamp,
            asked: SystemTime::now(),
        })
    }
}

/// Runs one of the user's own tools as the user would.
fn run(program: &Path, arguments: &[String]) -> Result<Run> {
    let mut command = vec![program.into()];
    command.extend(arguments.iter().map(Into::into));
    let launch = Launch {
        command,
        environment: std::env::vars_os()
            .filter_map(|(name, value)| Some((name.into_string().ok()?, value)))
            .collect(),
        may_fork: true,
        reserves_address_space: true,
        ..Launch::default()
    };
    Runner::start(&launch)?.run(&Invocation::default(), &[], &PROBE_LIMITS)
}
