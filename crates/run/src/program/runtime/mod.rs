//! The code that is built into a program for a search: a server, and the calls that trace it.

use super::Source;
use super::compiler::AddedFlags;
use super::imports::{ending, is_python};
use super::language::Language;
use super::source::split;
use crate::process::Serving;
use std::path::Path;
use std::time::Duration;

const NATIVE_FILE: &str = "casewright-runtime.c";
const SERVER: &str = concat!(
    include_str!("common.c"),
    include_str!("snapshot.c"),
    include_str!("server.c")
);
const TRACING: &str = include_str!("trace.c");
const PYTHON_FILE: &str = "casewright_server.py";
/// With its number, the name of each text that a Python program may have.
pub const PYTHON_VARIANT: &str = "casewright-variant-";
const JAVA_FILE: &str = "CasewrightServer.java";

/// A search that has gone on for so long is likely to go on for much longer.
const MAX_COLD_RUNS: usize = 500;

/// What a program is built with beyond its own code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Runtime {
    Nothing,
    Server,
    /// The server too.
    Tracing,
}

impl Source {
    /// A Python program whose main file has one of these texts in each [variant](super::Program::variant).
    /// `None` under a grader, which imports that file.
    pub fn with_python_variants(&self, texts: &[(u32, String)]) -> Option<Self> {
        if self.grader.is_some() {
            return None;
        }
        let folder = Path::new(split(&self.main).0);
        let mut source = self.with_text(&self.main, include_str!("casewright_variants.py"));
        for (variant, text) in texts.iter().chain([&(0, self.text_of(&self.main))]) {
            let file = folder.join(format!("{PYTHON_VARIANT}{variant}"));
            source
                .files
                .insert(file.to_str()?.into(), Self::bytes_of(text));
        }
        Some(source)
    }
}

/// How the programs of a language stay warm.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ServerKind {
    Native,
    Python,
    Java,
}

impl ServerKind {
    /// `None` where the language's commands leave no place for a server.
    pub(super) fn of(source: &Source, language: &Language) -> Option<Self> {
        // A server would answer in place of the script that runs the program.
        if matches!(language.run.split(' ').next(), Some("sh" | "bash")) {
            return None;
        }
        // The server of Python is written in Python 3.
        let is_python_3 = is_python(&source.main) && !language.run.starts_with("python2");
        let kind = if language.is_native() && language.compile.contains("{flags}") {
            Self::Native
        } else if is_python_3 && language.run.contains(" {build}/{source}") {
            Self::Python
        } else if ending(&source.main) == "java" && language.run.contains(" {class}") {
            Self::Java
        } else {
            return None;
        };
        let is_fit = cfg!(target_os = "linux") && !source.mentions(kind.beyond_its_reach());
        is_fit.then_some(kind)
    }

    /// With these words, a program reaches what a server neither resets nor sees. Such a program gets no server.
    fn beyond_its_reach(self) -> &'static [&'static str] {
        match self {
            Self::Native => &["mprotect", "MAP_FIXED"],
            Self::Python => &[
                "__del__",
                "weakref",
                "ctypes",
                "cffi",
                "_thread",
                "concurrent",
            ],
            Self::Java => &[
                "System.exit",
                "Runtime.",
                "FileDescriptor",
                "/dev/std",
                "setDefault",
                "setPropert",
                "SecurityManager",
                "ClassLoader",
                "Unsafe",
            ],
        }
    }

    /// A virtual machine makes its runs within its one process.
    pub(super) fn serving(self) -> Option<Serving> {
        match self {
            Self::Native => Some(Serving::MarkedForks),
            Self::Python => Some(Serving::AnyForks),
            Self::Java => None,
        }
    }

    /// One warm run in so many is repeated as an ordinary one, which costs a search about a twentieth of its time.
    pub(super) fn runs_for_each_check(self) -> usize {
        match self {
            Self::Native => 128,
            Self::Python => 512,
            Self::Java => 1024,
        }
    }

    /// After so many ordinary runs, the time that they have lost is about that of another build.
    pub(super) fn runs_worth_a_build(self, build_time: Option<Duration>) -> usize {
        match (self, build_time) {
            // Each loses about a millisecond.
            (Self::Native, Some(time)) => (time.as_millis() as usize).min(MAX_COLD_RUNS),
            (Self::Native, None) => MAX_COLD_RUNS,
            (Self::Python, _) => 5,
            (Self::Java, _) => 10,
        }
    }

    /// Adds the runtime to `source`, and gives the further flags for the compiler.
    pub(super) fn add(
        self,
        runtime: Runtime,
        source: &mut Source,
        language: &Language,
    ) -> AddedFlags {
        let (file, text) = match (self, runtime) {
            (Self::Native, Runtime::Tracing) => (NATIVE_FILE, &*[SERVER, TRACING].concat()),
            (Self::Native, _) => (NATIVE_FILE, SERVER),
            (Self::Python, _) => (PYTHON_FILE, include_str!("casewright_server.py")),
            (Self::Java, _) => (JAVA_FILE, include_str!("CasewrightServer.java")),
        };
        source.files.insert(file.into(), text.into());
        source
            .units
            .extend((self == Self::Java).then(|| file.into()));
        let mut flags = AddedFlags::default();
        if self == Self::Native {
            flags.link = language.link_flags.replace("{file}", file);
            if runtime == Runtime::Tracing {
                flags.code.clone_from(&language.trace_flags);
            }
        }
        flags
    }

    /// The command of the server, from that of an ordinary run.
    pub(super) fn command(self, run: &str) -> String {
        match self {
            Self::Native => run.into(),
            Self::Python => run.replacen(
                " {build}/{source}",
                &format!(" {{build}}/{PYTHON_FILE} {{build}}/{{source}}"),
                1,
            ),
            Self::Java => run.replacen(
                " {class}",
                " --add-opens java.base/java.io=ALL-UNNAMED CasewrightServer {build} {class}",
                1,
            ),
        }
    }
}
