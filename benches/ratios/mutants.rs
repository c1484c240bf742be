//! Mutation testing, with nothing in the cache.

use crate::bench::{Bench, RUNS};
use crate::rivals::{Rivals, Work};
use anyhow::Result;

const SOURCE: &str = "solutions/accepted/breadth-first.cpp";

pub(crate) fn run(bench: &Bench, rivals: &Rivals<'_>) -> Result<()> {
    // What a build of each mutant costs depends most on the headers.
    compare(bench, rivals, "light", "cstdio", RUNS)?;
    // The baseline takes minutes, beside which noise is small.
    compare(bench, rivals, "heavy", "bits/stdc++.h", 1)
}

fn compare(
    bench: &Bench,
    rivals: &Rivals<'_>,
    problem: &str,
    header: &str,
    runs: usize,
) -> Result<()> {
    bench.random_castles(problem, 30, SOURCE)?;
    let path = bench.path(problem).join(SOURCE);
    let source = std::fs::read_to_string(&path)?;
    std::fs::write(path, format!("#include <{header}>\n{source}"))?;
    let work = Work {
        title: &format!("Test 150 mutants of C++ with <{header}> on 30 tests"),
        // A second run would find every result in the cache.
        prepare: &format!("rm -rf \"$CASEWRIGHT_CACHE\"; $CW build {problem}"),
        // It exits with 1, since random tests miss some bounds.
        ours: &format!("$CW audit {problem} --mutants --sample 150 --time 0 || [ $? = 1 ]"),
        theirs: "",
    };
    rivals.compare_builds(&work, |prepare, script| {
        bench.least_of(runs, prepare, script)
    })?;
    Ok(())
}
