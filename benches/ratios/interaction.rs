//! An interactive test, against the same two programs on bare pipes.

use crate::bench::{Bench, quote, repository};
use crate::row;
use anyhow::Result;

const MANIFEST: &str = "version = 2
name = 'talk'
interactor = 'ask.cpp'
limits = { time = 30, memory = 64, jury_time = 30 }
groups = [{ name = 'all', tests = [{ file = 'count.in' }] }]";

pub(crate) fn run(bench: &Bench) -> Result<()> {
    let programs = quote(&repository("benches/ratios/programs"))?;
    bench.run(&format!(
        "cp -r {programs} talk; echo 100000 > talk/count.in; mkfifo replies"
    ))?;
    std::fs::write(bench.path("talk/problem.toml"), MANIFEST)?;
    for name in ["ask", "echo"] {
        bench.compile(&bench.path(&format!("talk/{name}.cpp")), "", name)?;
    }
    let judge = "$CW judge talk talk/echo.cpp";
    bench.run(judge)?;
    let ours = bench.time("", judge)?;
    let bare = "set -o pipefail; ./ask talk/count.in < replies | ./echo > replies";
    let title = "100,000 exchanges with an interactor";
    row(title, "two bare pipes", ours, bench.time("", bare)?);
    Ok(())
}
