//! Time and peak memory at a usual size and at ten times that.

use crate::INTEGERS;
use crate::bench::Bench;
use anyhow::{Context, Result};

const REFERENCE: &str = "solutions/accepted/sorted-targets.cpp";

/// Seconds and megabytes, as GNU time reports them.
fn cost(bench: &Bench, prepare: &str, arguments: &str) -> Result<(f64, f64)> {
    let seconds = bench.time(
        prepare,
        &format!("/usr/bin/time -f %M -o peak $CW {arguments}"),
    )?;
    Ok((
        seconds,
        bench
            .run("cat peak")?
            .trim()
            .parse::<f64>()
            .context("GNU time is needed")?
            / 1024.0,
    ))
}

pub(crate) fn run(bench: &Bench) -> Result<()> {
    bench.problem("integers", INTEGERS, 2)?;
    bench.problem("tree", "line N in 1..2e6  tree edges on 1..N: u, v", 2)?;
    let mut costs = Vec::new();
    for scale in [1, 10] {
        let (vertices, castles) = (200_000 * scale, format!("castles-{scale}"));
        bench.run(&format!(
            "$CW gen integers random N={} > integers.in",
            5_056_000 * scale
        ))?;
        bench.random_castles(&castles, 1000 * scale, REFERENCE)?;
        costs.push([
            cost(bench, "", "validate integers integers.in")?,
            cost(
                bench,
                "",
                &format!("gen tree random N={vertices} > tree.in"),
            )?,
            cost(bench, "", "validate tree tree.in")?,
            cost(
                bench,
                &format!("$CW build {castles}; rm -rf suites"),
                &format!("build {castles} --seed $SRANDOM"),
            )?,
        ]);
    }
    let works = [
        "Validate 50 MB of integers",
        "Generate a tree of 200,000 vertices",
        "Validate that tree",
        "Build 1,000 tests",
    ];
    println!("| Work | Time | Memory | Time at 10× | Memory at 10× |\n|---|---|---|---|---|");
    for (index, work) in works.into_iter().enumerate() {
        let ((seconds, memory), (longer, larger)) = (costs[0][index], costs[1][index]);
        println!("| {work} | {seconds:.3} s | {memory:.0} MB | {longer:.2} s | {larger:.0} MB |");
    }
    Ok(())
}
