//! Runs `casewright-pdf`, which turns Typst source into a PDF.

use anyhow::{Context, Result, bail};
use casewright_run::cache::Files;
use casewright_run::files;
use casewright_run::process::{Ending, Invocation, Launch, Limits, Runner};
use std::path::{Path, PathBuf};
use std::time::Duration;

const PROGRAM: &str = "casewright-pdf";
const DOCUMENT: &str = "document.pdf";

const LIMITS: Limits = Limits {
    cpu: Duration::from_secs(60),
    wall: Duration::from_secs(120),
    memory: 4 << 30,
    output: files::MAX_DATA,
    stack: None,
};

/// The variables by which a user's own fonts are found.
const FONT_VARIABLES: [&str; 4] = ["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "USERPROFILE"];

pub struct Typeset {
    pub bytes: Vec<u8>,
    pub pages: usize,
}

pub struct Typesetter(Launch);

impl Typesetter {
    /// Looks beside the running program, and then on the PATH. `fonts` replaces the system's folders of fonts.
    pub fn find(fonts: Option<&Path>) -> Result<Self> {
        let beside = std::env::current_exe()?.with_file_name(PROGRAM);
        let program: PathBuf = which::which(beside)
            .or_else(|_| which::which(PROGRAM))
            .ok()
            .with_context(|| format!("a PDF needs the program {PROGRAM}; install it, in a clone, with: cargo install --locked --path crates/pdf"))?;
        let mut command = vec![std::path::absolute(program)?.into()];
        if let Some(folder) = fonts {
            command.push(std::path::absolute(folder)?.into());
        }
        let inherited = |name: &&str| Some((name.to_string(), std::env::var_os(name)?));
        Ok(Self(Launch {
            command,
            environment: FONT_VARIABLES.iter().filter_map(inherited).collect(),
            reserves_address_space: true,
            ..Launch::default()
        }))
    }

    pub(super) fn run(&self, source: &str, pictures: &Files) -> Result<Typeset> {
        let mut runner = Runner::start(&self.0)?;
        for (name, bytes) in pictures {
            files::write_atomically(&runner.scratch().join(name), bytes)?;
        }
        let run = runner.run(&Invocation::default(), source.as_bytes(), &LIMITS)?;
        match run.ending {
            Ending::Exited(0) => Ok(Typeset {
                bytes: files::read(&runner.scratch().join(DOCUMENT), files::MAX_DATA)?,
                pages: String::from_utf8_lossy(&run.stdout).trim().parse()?,
            }),
            Ending::Exited(1) => bail!("{}", String::from_utf8_lossy(&run.stderr).trim()),
            ending => bail!("{PROGRAM} {ending}"),
        }
    }
}
