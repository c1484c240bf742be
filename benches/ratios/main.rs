//! Times casewright and its rivals side by side, and prints the ratios as a Markdown table.

mod bench;
mod bulk;
mod growth;
mod interaction;
mod mutants;
mod peers;
mod pipelines;
mod rivals;
mod solvers;

use anyhow::Result;
use bench::Bench;
use clap::{Parser, ValueEnum};
use rivals::Rivals;
use std::path::PathBuf;

const INTEGERS: &str = "line N in 1..1e8  line a[N] in 1..1e9";

#[derive(Parser)]
struct Options {
    /// Also compare with programs built on this testlib.h
    #[arg(long, value_name = "FILE")]
    testlib: Option<PathBuf>,
    /// Also compare with this build of casewright
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// Compare the solvers with the C++ files here whose names start with a problem's name
    #[arg(long, value_name = "DIR")]
    solvers: Option<PathBuf>,
    /// Measure this part alone
    #[arg(long, value_name = "PART")]
    only: Option<Part>,
    /// Measure growth to ten times the usual size instead
    #[arg(long)]
    growth: bool,
    /// Compare a setter's day with those of BAPCtools, rbx and pisek that are on the PATH, instead
    #[arg(long, requires = "testlib")]
    peers: bool,
    /// Passed by `cargo bench`
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    Pipelines,
    Mutants,
    Interaction,
    Bulk,
    Solvers,
}

fn row(work: &str, against: &str, ours: f64, theirs: f64) {
    let (ratio, ours, theirs) = (theirs / ours, 1000.0 * ours, 1000.0 * theirs);
    println!("| {work} | {against} | {ours:.1} ms | {theirs:.0} ms | {ratio:.2}× |");
}

fn main() -> Result<()> {
    let (options, bench) = (Options::parse(), Bench::new()?);
    if options.growth {
        return growth::run(&bench);
    }
    let (testlib, baseline) = (options.testlib.as_deref(), options.baseline.as_deref());
    println!("| Work | Against | casewright | Theirs | Ratio |\n|---|---|---|---|---|");
    if let Some(testlib) = testlib.filter(|_| options.peers) {
        return peers::run(&bench, testlib);
    }
    let rivals = Rivals::new(&bench, testlib, baseline)?;
    for &part in Part::value_variants() {
        match part {
            _ if options.only.is_some_and(|only| only != part) => {}
            Part::Pipelines => pipelines::run(&bench, &rivals)?,
            Part::Mutants if rivals.has_baseline() => mutants::run(&bench, &rivals)?,
            Part::Mutants => {}
            Part::Interaction => interaction::run(&bench)?,
            Part::Bulk => bulk::run(&bench, &rivals)?,
            Part::Solvers => solvers::run(&bench, options.solvers.as_deref())?,
        }
    }
    Ok(())
}
