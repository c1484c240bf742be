//! Times casewright and its rivals side by side, and prints the ratios as a Markdown table.

mod bench;
mod growth;
mod solvers;

use anyhow::{Context, Result};
use bench::{Bench, SOLUTIONS, quote, repository};
use clap::Parser;
use std::path::{Path, PathBuf};

const INTEGERS: &str = "line N in 1..1e8  line a[N] in 1..1e9";
const PROGRAMS: [&str; 5] = [
    "castle-generator",
    "castle-validator",
    "integers-generator",
    "integers-validator",
    "checker",
];

#[derive(Parser)]
struct Options {
    /// Also compare with programs built on this testlib.h
    #[arg(long, value_name = "FILE")]
    testlib: Option<PathBuf>,
    /// Compare the solvers with the C++ files here whose names start with a problem's name
    #[arg(long, value_name = "DIR")]
    solvers: Option<PathBuf>,
    /// Measure growth to ten times the usual size instead
    #[arg(long)]
    growth: bool,
    /// Passed by `cargo bench`
    #[arg(long, hide = true)]
    bench: bool,
}

fn row(work: &str, against: &str, ours: f64, theirs: f64) {
    println!(
        "| {work} | {against} | {:.2} ms | {:.0} ms | {:.1}× |",
        1000.0 * ours,
        1000.0 * theirs,
        theirs / ours
    );
}

fn main() -> Result<()> {
    let (options, bench) = (Options::parse(), Bench::new()?);
    if options.growth {
        return growth::run(&bench);
    }
    println!("| Work | Against | casewright | Theirs | Ratio |\n|---|---|---|---|---|");
    solvers::run(&bench, options.solvers.as_deref())?;
    bench.problem("integers", INTEGERS)?;
    bench.random_castles("castles", 200)?;
    for (index, source) in SOLUTIONS.into_iter().enumerate() {
        bench.compile(
            &bench.path("castles").join(source),
            "",
            &format!("solution-{index}"),
        )?;
    }
    let mut kits = vec![("plain", "plain C++")];
    compile_kit(&bench, "plain", None)?;
    if let Some(header) = &options.testlib {
        compile_kit(&bench, "testlib", header.parent())?;
        kits.push(("testlib", "testlib"));
    }
    bulk(&bench, &kits)?;
    pipelines(&bench, &kits)?;
    if which::which("bt").is_ok() {
        bapctools(&bench)
    } else {
        Ok(())
    }
}

fn compile_kit(bench: &Bench, kit: &str, include: Option<&Path>) -> Result<()> {
    let flags = include.map_or(Ok(String::new()), |folder| {
        quote(&folder.join(".")).map(|folder| format!("-I{folder}"))
    })?;
    let wcmp = include
        .map(|folder| folder.join("checkers/wcmp.cpp"))
        .filter(|path| path.exists());
    PROGRAMS.into_iter().try_for_each(|program| {
        let own = repository(&format!("benches/ratios/{kit}/{program}.cpp"));
        bench.compile(
            wcmp.as_ref()
                .filter(|_| program == "checker")
                .unwrap_or(&own),
            &flags,
            &format!("{kit}-{program}"),
        )
    })
}

/// Prints a row for each kit. In `theirs`, `KIT` stands for its name.
fn against_kits(
    bench: &Bench,
    kits: &[(&str, &str)],
    work: &str,
    prepare: &str,
    ours: &str,
    theirs: &str,
) -> Result<()> {
    let ours = bench.time(prepare, ours)?;
    kits.iter().try_for_each(|(kit, name)| {
        bench
            .time(prepare, &theirs.replace("KIT", kit))
            .map(|theirs| row(work, name, ours, theirs))
    })
}

fn bulk(bench: &Bench, kits: &[(&str, &str)]) -> Result<()> {
    bench.run("$CW gen integers random N=5056000 > big; cp big same; tr ' ' '\\n' < big > relaid; $CW gen integers random N=1 > one")?;
    let compare = |work, ours: &str, theirs: &str| {
        against_kits(bench, kits, work, "rm -f made", ours, theirs)
    };
    compare(
        "Validate 50 MB of integers",
        "$CW validate integers big --strict",
        "./KIT-integers-validator < big",
    )?;
    compare(
        "Generate 10 million integers",
        "$CW gen integers random N=1e7 > made",
        "./KIT-integers-generator 10000000 > made",
    )?;
    compare(
        "Compare two 50 MB outputs",
        "$CW check integers one same big",
        "./KIT-checker one same big",
    )?;
    compare(
        "The same, laid out differently",
        "$CW check integers one relaid big",
        "./KIT-checker one relaid big",
    )
}

fn pipelines(bench: &Bench, kits: &[(&str, &str)]) -> Result<()> {
    let make = "./KIT-castle-generator $0 > t/$0.in && ./KIT-castle-validator < t/$0.in && ./solution-0 < t/$0.in > t/$0.ans";
    let build = format!("seq 200 | xargs -P2 -n1 sh -c '{make}'");
    against_kits(
        bench,
        kits,
        "Build 200 castle-defense tests",
        "rm -rf suites cache t; mkdir t",
        "$CW build castles",
        &build,
    )?;

    let judge = format!("$CW judge castles {} {}", SOLUTIONS[0], SOLUTIONS[1]);
    let run = "for s in 0 1; do for i in $(seq 200); do ./solution-$s < t/$i.in > out; ./KIT-checker t/$i.in out t/$i.ans; done; done";
    against_kits(
        bench,
        kits,
        "Judge two solutions on them",
        &judge,
        &judge,
        run,
    )?;

    let report = bench.run(&format!(
        "$CW stress castles {} --time 5 --seed 1 --json",
        SOLUTIONS[1]
    ))?;
    let rate = serde_json::from_str::<serde_json::Value>(&report)?["inputs_per_second"]
        .as_f64()
        .context("stress gave no rate")?;
    let round = "./KIT-castle-generator $i > in; ./solution-0 < in > ans; ./solution-1 < in > out; ./KIT-checker in out ans";
    kits.iter().try_for_each(|(kit, name)| {
        let theirs = bench.time(
            "",
            &format!(
                "for i in $(seq 1000); do {}; done",
                round.replace("KIT", kit)
            ),
        )?;
        row(
            "Stress a solution with 1,000 inputs",
            name,
            1000.0 / rate,
            theirs,
        );
        Ok(())
    })
}

fn bapctools(bench: &Bench) -> Result<()> {
    bench
        .run("$CW export castles --format kattis-2025 --out package.zip; python3 -m zipfile -e package.zip package")?;
    let judge = format!("$CW judge castles {} {}", SOLUTIONS[0], SOLUTIONS[1]);
    // Its exit code also counts warnings, such as that PyPy is missing, so the verdicts are read instead.
    let run = "cd package/*/; [ $(bt run --no-bar submissions/accepted/*.cpp 2>&1 | grep -c ' AC ') = 2 ]";
    let theirs = bench.time("", run)?;
    row(
        "Judge two solutions on 200 tests",
        "BAPCtools",
        bench.time("", &judge)?,
        theirs,
    );
    Ok(())
}
