//! Time and peak memory at a usual size and at ten times that.

use crate::INTEGERS;
use crate::bench::Bench;
use anyhow::{Context, Result};

const REFERENCE: &str = "solutions/accepted/sorted-targets.cpp";

/// What is timed, what is done before, and the command. `$S` is 1 or 10, and `$P` is a problem of 300 times `$S` tests.
#[rustfmt::skip]
const WORKS: [(&str, &str, &str); 18] = [
    ("`gen` 50 MB of integers", "", "gen integers random N=$((5056000 * S)) > integers.in"),
    ("`validate` them", "", "validate integers integers.in"),
    ("`infer` their format", "", "infer integers.in"),
    ("`check` them as an output", "echo -e '1\\n1' > one.in", "check integers one.in integers.in integers.in"),
    ("`gen` a tree of 200,000 vertices", "", "gen tree random N=$((200000 * S)) > tree.in"),
    ("`validate` it", "", "validate tree tree.in"),
    ("`build` 300 tests", "$CW solve $P <($CW gen $P)", "build $P"),
    ("`verify` them", "", "verify $P"),
    ("`judge` a solution on them", "$CW judge $P", "judge $P"),
    ("`run` it on one", "", "run $P $P/solutions/accepted/sorted-targets.cpp --test samples/random"),
    ("`time`", "", "time $P"),
    ("`audit`", "", "audit $P || [ $? = 1 ]"),
    ("`report`", "", "report $P --out report.html"),
    ("`export`", "", "export $P --format kattis --out $P.zip"),
    ("`import` that", "", "import $P.zip --out imported-$S"),
    ("`list`", "", "list"),
    ("`stress` with 3,000 inputs", "$CW stress $P $P/solutions/accepted/sorted-targets.cpp --inputs 900",
        "stress $P $P/solutions/accepted/sorted-targets.cpp --inputs $((3000 * S)) --time 99 --seed 1"),
    ("`harden` with an effort of 1", "", "harden $P --effort $S --seed 1"),
];

/// Seconds and megabytes, as GNU time reports them.
fn cost(bench: &Bench, scale: usize, prepare: &str, arguments: &str) -> Result<(f64, f64)> {
    let variables = format!("S={scale}; P=castles-{scale}\n");
    let timed = format!("{variables}/usr/bin/time --quiet -f %M -o peak $CW {arguments}");
    let seconds = bench.least_of(1, &format!("{variables}{prepare}"), &timed)?;
    let peak = bench.run("cat peak")?;
    let kilobytes: f64 = peak.trim().parse().context("GNU time is needed")?;
    Ok((seconds, kilobytes / 1024.0))
}

pub(crate) fn run(bench: &Bench) -> Result<()> {
    bench.problem("integers", INTEGERS, 2)?;
    bench.problem("tree", "line N in 1..2e6  tree edges on 1..N: u, v", 2)?;
    let mut costs = Vec::new();
    for scale in [1, 10] {
        bench.random_castles(&format!("castles-{scale}"), 300 * scale, REFERENCE)?;
        let each = WORKS
            .iter()
            .map(|(_, prepare, command)| cost(bench, scale, prepare, command));
        costs.push(each.collect::<Result<Vec<_>>>()?);
    }
    println!("| Work | Time | Memory | Time at 10× | Memory at 10× |\n|---|---|---|---|---|");
    for (index, (work, ..)) in WORKS.into_iter().enumerate() {
        let ((seconds, memory), (longer, larger)) = (costs[0][index], costs[1][index]);
        println!("| {work} | {seconds:.2} s | {memory:.0} MB | {longer:.2} s | {larger:.0} MB |");
    }
    Ok(())
}
