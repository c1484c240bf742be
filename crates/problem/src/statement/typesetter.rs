//! Runs `casewright-pdf`, which turns Typst source into a PDF.

use anyhow::{Context, Result, anyhow, bail};
use casewright_run::cache::Files;
use casewright_run::files;
use casewright_run::process::{self, Ending, Invocation, Launch, Limits, Runner};
use std::env;
use std::path::{self, Path};
use std::time::Duration;

const PROGRAM: &str = "casewright-pdf";
const DOCUMENT: &str = "document.pdf";
/// The exit codes by which it refuses the source, and a casewright of another version.
const REFUSED: i32 = 1;
const OTHER_VERSION: i32 = 3;

const LIMITS: Limits = Limits {
    cpu: Duration::from_secs(60),
    wall: Duration::from_secs(120),
    memory: 4 << 30,
    output: files::MAX_DATA,
    stack: None,
};

/// The variables by which a user's own fonts are found.
#[rustfmt::skip]
const FONT_VARIABLES: [&str; 7] = [
    "HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "FONTCONFIG_FILE", "USERPROFILE", "APPDATA", "LOCALAPPDATA",
];

pub struct Typeset {
    pub bytes: Vec<u8>,
    pub pages: usize,
}

#[derive(Debug, thiserror::Error)]
pub enum TypesetError {
    /// Something in the document is at fault, such as a damaged picture.
    #[error("{0}")]
    Refused(String),
    #[error(transparent)]
    Failed(#[from] anyhow::Error),
}

pub struct Typesetter(Launch);

impl Typesetter {
    /// Takes the program that `CASEWRIGHT_PDF` names, or looks beside the running program and then
    /// on the PATH. `fonts` replaces the system's folders of fonts.
    pub fn find(fonts: Option<&Path>) -> Result<Self> {
        let found = match env::var_os("CASEWRIGHT_PDF") {
            Some(named) => which::which(named),
            None => which::which(env::current_exe()?.with_file_name(PROGRAM))
                .or_else(|_| which::which(PROGRAM)),
        };
        let Ok(program) = found else {
            bail!("the program {PROGRAM} is missing; {}", how_to_install());
        };
        let version = env!("CARGO_PKG_VERSION");
        let mut command = vec![path::absolute(program)?.into(), version.into()];
        if let Some(folder) = fonts {
            command.push(path::absolute(folder)?.into());
        }
        let inherited = |name: &&str| Some((name.to_string(), env::var_os(name)?));
        Ok(Self(Launch {
            command,
            environment: FONT_VARIABLES.iter().filter_map(inherited).collect(),
            reserves_address_space: true,
            ..Launch::default()
        }))
    }

    /// `pictures` holds the files that `source` names.
    pub fn run(&self, source: &str, pictures: &Files) -> Result<Typeset, TypesetError> {
        let mut runner = Runner::start(&self.0)?;
        for (name, bytes) in pictures {
            files::write_atomically(&runner.scratch.join(name), bytes)?;
        }
        let run = runner.run(&Invocation::default(), source.as_bytes(), &LIMITS)?;
        process::check_interrupt().map_err(anyhow::Error::from)?;
        let said = String::from_utf8_lossy(&run.stderr).trim().to_owned();
        let stopped = |limit: String| {
            anyhow!(
                "typesetting was stopped at its limit of {limit}; look for a huge picture, table or sample"
            )
        };
        let failure = match run.ending {
            Ending::Exited(0) => return Ok(result(&runner.scratch, &run.stdout)?),
            Ending::Exited(REFUSED) => return Err(TypesetError::Refused(said)),
            Ending::Exited(OTHER_VERSION) => anyhow!("{said}; {}", how_to_install()),
            Ending::OverCpu | Ending::OverWall => {
                stopped(format!("{} seconds", LIMITS.cpu.as_secs()))
            }
            Ending::OverMemory => stopped(format!("{} GB of memory", LIMITS.memory >> 30)),
            ending => anyhow!("{PROGRAM} {ending}: {said}"),
        };
        Err(failure.into())
    }
}

fn result(folder: &Path, stdout: &[u8]) -> Result<Typeset> {
    let pages = String::from_utf8_lossy(stdout).trim().parse().ok();
    Ok(Typeset {
        pages: pages.with_context(|| format!("{PROGRAM} made no PDF; {}", how_to_install()))?,
        bytes: files::read(&folder.join(DOCUMENT), files::MAX_DATA)?,
    })
}

/// Names the source that this program was built from, which is a clone or Cargo's own copy of a Git
/// repository. Either holds the matching version.
fn how_to_install() -> String {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("pdf");
    if source.join("Cargo.toml").is_file() {
        let source = files::shell_word(&source.to_string_lossy());
        return format!("install it with: cargo install --locked --path {source}");
    }
    "take it from the release archive, or install it in a clone with: cargo install --locked --path crates/pdf".into()
}
