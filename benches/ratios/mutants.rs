//! Mutation testing, with nothing in the cache.

use crate::bench::Bench;
use crate::rivals::{Rivals, Work};
use anyhow::Result;
use std::time::Instant;

pub(crate) fn run(bench: &Bench, rivals: &Rivals<'_>) -> Result<()> {
    bench.random_castles("mutated", 30, "solutions/accepted/breadth-first.cpp")?;
    let work = Work {
        title: "Test 150 C++ mutants on 30 tests",
        prepare: "$CW build mutated",
        // It exits with 1, since random tests miss some bounds.
        ours: "$CW audit mutated --mutants --sample 150 --time 0 || [ $? = 1 ]",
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
