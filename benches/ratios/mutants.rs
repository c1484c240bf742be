//! Mutation testing, with nothing in the cache.

use crate::bench::Bench;
use crate::rivals::{Rivals, Work};
use anyhow::Result;
use std::time::Instant;

const SOURCE: &str = "solutions/accepted/breadth-first.cpp";

pub(crate) fn run(bench: &Bench, rivals: &Rivals<'_>) -> Result<()> {
    // What a build of each mutant costs depends most on the headers.
    compare(bench, rivals, "light", "cstdio")?;
    compare(bench, rivals, "heavy", "bits/stdc++.h")
}

fn compare(bench: &Bench, rivals: &Rivals<'_>, problem: &str, header: &str) -> Result<()> {
    bench.random_castles(problem, 30, SOURCE)?;
    let path = bench.path(problem).join(SOURCE);
    let source = std::fs::read_to_string(&path)?;
    std::fs::write(path, format!("#include <{header}>\n{source}"))?;
    let work = Work {
        title: &format!("Test 150 mutants of C++ with <{header}> on 30 tests"),
        prepare: &format!("$CW build {problem}"),
        // It exits with 1, since random tests miss some bounds.
        ours: &format!("$CW audit {problem} --mutants --sample 150 --time 0 || [ $? = 1 ]"),
        theirs: "",
    };
    // A second run would find every result in the cache.
    rivals.compare_builds(&work, |prepare, script| {
        bench.run(prepare)?;
        let start = Instant::now();
        bench.run(script).map(|_| start.elapsed().as_secs_f64())
    })?;
    Ok(())
}
