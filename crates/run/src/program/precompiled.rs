//! Compiles `<bits/stdc++.h>` and `testlib.h` once for each set of flags, since parsing them takes much of a short
//! program's build.
//!
//! GCC takes a precompiled header wherever it finds one on the search path, and gives the same program as without it.

use super::Source;
use super::compiler::Compiler;
use super::imports::{HEADERS, ending};
use super::job::Job;
use super::source::split;
use super::toolchain::Tool;
use crate::cache::Files;
use crate::digest::{Digest, key};
use crate::process::Ending;
use anyhow::{Result, ensure};
use parking_lot::Mutex;
use regex_lite::Regex;
use std::collections::HashMap;
use std::fs;
use std::path::PathBuf;
use std::sync::LazyLock;
use std::thread;

const STANDARD: &str = "bits/stdc++.h";
pub(super) const TESTLIB: &str = "testlib.h";
/// The file that is compiled, and the one that the compiler's command writes.
const PRELUDE: &str = "casewright-prelude.cpp";
const OUTPUT: &str = "program";

/// A `#define` or `#pragma` before the header can change what it means, so only comments may stand there.
static FIRST_INCLUDE: LazyLock<Regex> = LazyLock::new(|| {
    let comments = r"(?:\s|//[^\n\\]*\n|/\*(?:[^*]|\*+[^*/])*\*+/)*";
    let pattern = format!(r#"\A{comments}#\s*include\s*([<"])([^>"\n]+)[>"]"#);
    Regex::new(&pattern).expect("the pattern is a constant")
});

/// A header that is worth precompiling.
#[derive(Debug, PartialEq)]
enum Header {
    Standard,
    /// With its path among the files of the source.
    Testlib(String),
}

impl Header {
    /// Precompiling costs about as much as it saves in three builds. A jury's program that is built twice is being worked on.
    fn builds_without(&self) -> usize {
        match self {
            Self::Standard => 3,
            Self::Testlib(_) => 1,
        }
    }

    fn shortcut(self, folder: PathBuf) -> Shortcut {
        let replaces = match self {
            Self::Standard => None,
            Self::Testlib(copy) => Some(copy),
        };
        Shortcut { folder, replaces }
    }

    /// The one that `source` starts with.
    fn first_in(source: &Source) -> Option<Self> {
        let text = source.text();
        let (_, [opening, name]) = FIRST_INCLUDE.captures(&text)?.extract();
        if name == STANDARD {
            return Some(Self::Standard);
        }
        let mut copies = source.files.keys().filter(|it| split(it).1 == TESTLIB);
        let (Some(copy), None) = (copies.next(), copies.next()) else {
            return None;
        };
        let folder = split(copy).0;
        let is_found = folder.is_empty() || (opening == "\"" && folder == split(&source.main).0);
        (name == TESTLIB && is_found).then(|| Self::Testlib(copy.clone()))
    }
}

enum Stock {
    Held(PathBuf),
    NotYet,
    /// The caller is to make it.
    Due,
}

/// Where a build finds a precompiled header.
pub(super) struct Shortcut {
    pub(super) folder: PathBuf,
    /// The source's own copy of the header, which the compiler would find first.
    pub(super) replaces: Option<String>,
}

/// The folder of each header that this process has checked or made. It is `None` while the header is
/// being made, and where that has failed.
#[derive(Default)]
pub(super) struct Precompiled(Mutex<HashMap<Digest, Option<PathBuf>>>);

impl Compiler<'_> {
    /// Does `build` with the precompiled header that `source` can use, if there is one. One that has become worth
    /// having is made meanwhile, for later builds.
    pub(super) fn with_shortcut<T>(
        &self,
        tool: &Tool,
        source: &Source,
        build: impl FnOnce(Option<Shortcut>) -> T,
    ) -> T {
        let can_precompile =
            !self.language.header_flags.is_empty() && self.language.compile.contains("{flags}");
        let Some(header) = can_precompile.then(|| Header::first_in(source)).flatten() else {
            return build(None);
        };
        let prelude = prelude_of(source, &header);
        let flags = format!(
            "{} {} {}",
            self.flags, self.added.code, self.language.header_flags
        );
        let command = self.language.compile.replace("{flags}", &flags);
        let key = key!("header", prelude.digest(), command, self.identity);

        match self.stock_of(key, &header) {
            Stock::Held(folder) => build(Some(header.shortcut(folder))),
            Stock::NotYet => build(None),
            Stock::Due => thread::scope(|scope| {
                // A thread that cannot be started costs only the header.
                let _ = thread::Builder::new().spawn_scoped(scope, || {
                    let folder = self.precompile(tool, &prelude, &header, &command, key);
                    let folder = folder.inspect_err(|error| tracing::debug!("{error}")).ok();
                    self.env.precompiled.0.lock().insert(key, folder);
                });
                build(None)
            }),
        }
    }

    /// Counts a build that has to do without the header.
    fn stock_of(&self, key: Digest, header: &Header) -> Stock {
        let cache = &self.env.cache;
        let mut known = self.env.precompiled.0.lock();
        if let Some(folder) = known.get(&key) {
            return folder.clone().map_or(Stock::NotYet, Stock::Held);
        }
        if let Some(folder) = cache.folder(key) {
            known.insert(key, Some(folder.clone()));
            return Stock::Held(folder);
        }
        let builds_key = key!("builds without", key);
        let builds: usize = cache.fact(builds_key).unwrap_or_default();
        if builds < header.builds_without() {
            cache.remember(builds_key, &(builds + 1));
            return Stock::NotYet;
        }
        // Other threads go on without it meanwhile. A compiler that cannot make it is not asked again at once.
        known.insert(key, None);
        cache.remember(builds_key, &0);
        Stock::Due
    }

    fn precompile(
        &self,
        tool: &Tool,
        prelude: &Source,
        header: &Header,
        command: &str,
        key: Digest,
    ) -> Result<PathBuf> {
        let job = Job::new(prelude, self.language);
        let (runner, run) = self.run(tool, &job, command, None)?;
        // The plain text serves a second inclusion, and a file in which the compiler turns the other down.
        let (name, text) = match header {
            Header::Standard => (STANDARD, format!("#include_next <{STANDARD}>\n").into()),
            Header::Testlib(copy) => (TESTLIB, job.files[copy].clone()),
        };
        ensure!(
            run.ending == Ending::Exited(0),
            "{name} cannot be precompiled"
        );
        let compiled = fs::read(runner.scratch.join(OUTPUT))?;
        let files = Files::from([(format!("{name}.gch"), compiled), (name.into(), text)]);
        self.env.cache.put_folder(key, &files)
    }
}

/// The header alone, among those files of `source` that could hide one of the system's headers.
fn prelude_of(source: &Source, header: &Header) -> Source {
    let line = match header {
        Header::Standard => format!("#include <{STANDARD}>\n"),
        Header::Testlib(copy) => format!("#include \"{copy}\"\n"),
    };
    let mut prelude = Source::standalone(PRELUDE, line.as_bytes());
    for (name, bytes) in &source.files {
        let ending = ending(name);
        if ending.is_empty() || HEADERS.contains(&ending.as_str()) {
            prelude.files.insert(name.clone(), bytes.clone());
        }
    }
    prelude
}

#[cfg(test)]
mod tests {
    use super::{Header, Source};

    #[test]
    fn only_comments_may_stand_before_the_header() {
        let header = "#include <bits/stdc++.h>\nint main() {}\n";
        let allows = |before: &str| {
            let source = Source::standalone("a.cpp", format!("{before}{header}").as_bytes());
            Header::first_in(&source) == Some(Header::Standard)
        };
        for before in ["", "\r\n", "// O(n)\r\n", "/* a * b **/ /**/\n"] {
            assert!(allows(before), "{before:?}");
        }
        let changes = ["#define int long long\n", "#pragma GCC target(\"avx2\")\n"];
        let hides = ["/* */ int a; /* */\n", "// goes on \\\n", "/* open\n"];
        for before in changes.into_iter().chain(hides) {
            assert!(!allows(before), "{before:?}");
        }
    }

    #[test]
    fn testlib_counts_only_where_the_compiler_would_find_it() {
        let takes = |include: &str, copies: &[&str]| {
            let mut source =
                Source::standalone("a/b.cpp", format!("#include {include}").as_bytes());
            for copy in copies {
                source.files.insert(copy.to_string(), Vec::new());
            }
            Header::first_in(&source).is_some()
        };
        assert!(takes("\"testlib.h\"", &["a/testlib.h"]));
        assert!(takes("<testlib.h>", &["testlib.h"]));
        assert!(!takes("<testlib.h>", &["a/testlib.h"]));
        assert!(!takes("\"testlib.h\"", &["c/testlib.h"]));
        assert!(!takes("\"testlib.h\"", &["a/testlib.h", "testlib.h"]));
    }
}
