//! Compiles `<bits/stdc++.h>` once for each set of flags, since parsing it takes most of a short program's build.
//!
//! GCC takes a precompiled header wherever it finds one on the search path, and gives the same program as without it.

use super::Source;
use super::compiler::Compiler;
use super::imports::{HEADERS, ending};
use super::job::Job;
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

const HEADER: &str = "bits/stdc++.h";
/// The file that is compiled, and the one that the compiler's command writes.
const PRELUDE: &str = "casewright-prelude.cpp";
const OUTPUT: &str = "program";
/// Precompiling costs about as much as it saves in so many builds.
const BUILDS_WITHOUT: usize = 3;

/// A `#define` or `#pragma` before the header can change what it means, so only comments may stand there.
static STARTS_WITH_HEADER: LazyLock<Regex> = LazyLock::new(|| {
    let comments = r"(?:\s|//[^\n\\]*\n|/\*(?:[^*]|\*+[^*/])*\*+/)*";
    let pattern = format!(r#"\A{comments}#\s*include\s*[<"]bits/stdc\+\+\.h[>"]"#);
    Regex::new(&pattern).expect("the pattern is a constant")
});

/// The folder of each header that this process has checked or made. It is `None` while the header is
/// being made, and where that has failed.
#[derive(Default)]
pub(super) struct Precompiled(Mutex<HashMap<Digest, Option<PathBuf>>>);

impl Compiler<'_> {
    /// A folder to search for the precompiled header, if `source` can use one and it is worth having.
    pub(super) fn precompiled_header(&self, tool: &Tool, source: &Source) -> Option<PathBuf> {
        let can_precompile =
            !self.language.header_flags.is_empty() && self.language.compile.contains("{flags}");
        if !can_precompile || !STARTS_WITH_HEADER.is_match(&source.text()) {
            return None;
        }
        let prelude = prelude_of(source);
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

        let folder = self.precompile(tool, &prelude, &command, key);
        let folder = folder.inspect_err(|error| tracing::debug!("{error}")).ok();
        self.env.precompiled.0.lock().insert(key, folder.clone());
        folder
    }

    fn precompile(
        &self,
        tool: &Tool,
        prelude: &Source,
        command: &str,
        key: Digest,
    ) -> Result<PathBuf> {
        let job = Job::new(prelude, self.language);
        let (runner, run) = self.run(tool, &job, command, None)?;
        ensure!(
            run.ending == Ending::Exited(0),
            "<{HEADER}> cannot be precompiled"
        );
        let files = Files::from([
            (
                format!("{HEADER}.gch"),
                fs::read(runner.scratch.join(OUTPUT))?,
            ),
            // For a second inclusion, and for a file in which the compiler turns the other down.
            (HEADER.into(), format!("#include_next <{HEADER}>\n").into()),
        ]);
        self.env.cache.put_folder(key, &files)
    }
}

/// The header alone, among those files of `source` that could hide one of the system's headers.
fn prelude_of(source: &Source) -> Source {
    let mut prelude = Source::standalone(PRELUDE, format!("#include <{HEADER}>\n").as_bytes());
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
    use super::STARTS_WITH_HEADER;

    #[test]
    fn only_comments_may_stand_before_the_header() {
        let header = "#include <bits/stdc++.h>\nint main() {}\n";
        let allows = |before: &str| STARTS_WITH_HEADER.is_match(&format!("{before}{header}"));
        for before in ["", "\r\n", "// O(n)\r\n", "/* a * b **/ /**/\n"] {
            assert!(allows(before), "{before:?}");
        }
        let changes = ["#define int long long\n", "#pragma GCC target(\"avx2\")\n"];
        let hides = ["/* */ int a; /* */\n", "// goes on \\\n", "/* open\n"];
        for before in changes.into_iter().chain(hides) {
            assert!(!allows(before), "{before:?}");
        }
    }
}
