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

const STANDARD: &str = "bits/stdc++.h";
pub(super) const TESTLIB: &str = "testlib.h";
/// The file that is compiled, and the one that the compiler's command writes.
const PRELUDE: &str = "casewright-prelude.cpp";
const OUTPUT: &str = "program";
/// Precompiling costs about as much as it saves in so many builds.
const BUILDS_WITHOUT: usize = 3;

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
    /// `None` unless `source` can use a precompiled header and it is worth having.
    pub(super) fn shortcut(&self, tool: &Tool, source: &Source) -> Option<Shortcut> {
        if self.language.header_flags.is_empty() || !self.language.compile.contains("{flags}") {
            return None;
        }
        let header = Header::first_in(source)?;
        let folder = self.folder_of(tool, source, &header)?;
        let replaces = match header {
            Header::Standard => None,
            Header::Testlib(copy) => Some(copy),
        };
        Some(Shortcut { folder, replaces })
    }

    fn folder_of(&self, tool: &Tool, source: &Source, header: &Header) -> Option<PathBuf> {
        let prelude = prelude_of(source, header);
        let flags = format!(
            "{} {} {}",
            self.flags, self.added.code, self.language.header_flags
        );
        let command = self.language.compile.replace("{flags}", &flags);
        let key = key!("header", prelude.digest(), command, self.identity);

        let cache = &self.env.cache;
        let mut known = self.env.precompiled.0.lock();
        if let Some(folder) = known.get(&key) {
            return folder.clone();
        }
        if let Some(folder) = cache.folder(key) {
            known.insert(key, Some(folder.clone()));
            return Some(folder);
        }
        let builds_key = key!("builds without", key);
        let builds: usize = cache.fact(builds_key).unwrap_or_default();
        if builds < BUILDS_WITHOUT {
            cache.remember(builds_key, &(builds + 1));
            return None;
        }
        // Other threads go on without it meanwhile. A compiler that cannot make it is not asked again soon.
        known.insert(key, None);
        cache.remember(builds_key, &0);
        drop(known);

        let folder = self.precompile(tool, &prelude, header, &command, key);
        let folder = folder.inspect_err(|error| tracing::debug!("{error}")).ok();
        self.env.precompiled.0.lock().insert(key, folder.clone());
        folder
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
