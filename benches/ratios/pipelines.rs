//! Building, judging and stressing with ordinary programs, as a user's own problem has them.

use crate::bench::{Bench, quote, repository};
use crate::rivals::{Rivals, Work};
use anyhow::{Context, Result};

/// The commands are for the shell loops, which start each runtime as casewright does.
struct Language {
    name: &'static str,
    /// How many tests or inputs a row takes, so that none lasts long.
    count: usize,
    castle_source: &'static str,
    castle_command: &'static str,
    sum_source: &'static str,
    sum_command: &'static str,
}

const LANGUAGES: [Language; 3] = [
    Language {
        name: "C++",
        count: 200,
        castle_source: "solutions/accepted/sorted-targets.cpp",
        castle_command: "./castle",
        sum_source: "sum.cpp",
        sum_command: "./sum",
    },
    Language {
        name: "Python",
        count: 50,
        castle_source: "solutions/accepted/target_sets.py",
        castle_command: "python3 castles-50/solutions/accepted/target_sets.py",
        sum_source: "sum.py",
        sum_command: "python3 sums/sum.py",
    },
    Language {
        name: "Java",
        count: 40,
        castle_source: "solutions/accepted/enemy-list.java",
        castle_command: "java -XX:+UseSerialGC -XX:-UsePerfData -cp classes Main",
        sum_source: "Sum.java",
        sum_command: "java -XX:+UseSerialGC -XX:-UsePerfData -cp classes Sum",
    },
];

const SUMS: &str = "version = 1
name = 'sums'
reference = 'sum.cpp'
limits = { time = 2, memory = 256 }
groups = [{ name = 'all', tests = [{ generate = 'random' }] }]";

pub(crate) fn run(bench: &Bench, rivals: &Rivals<'_>) -> Result<()> {
    prepare(bench)?;
    for language in &LANGUAGES {
        let problem = format!("castles-{}", language.count);
        bench.random_castles(&problem, language.count, language.castle_source)?;
        build(rivals, language, &problem)?;
        judge(rivals, language, &problem)?;
        stress(bench, rivals, language)?;
    }
    Ok(())
}

fn prepare(bench: &Bench) -> Result<()> {
    let [cpp, _, java] = &LANGUAGES;
    let castle = |source| repository("problems/castle-defense").join(source);
    let programs = quote(&repository("benches/ratios/programs"))?;
    bench.run(&format!(
        "cp -r {programs} sums; cp {} Main.java; javac -d classes Main.java sums/Sum.java
         echo 'line N in 1..100  line a[N] in 1..1e9' > sums/input.format",
        quote(&castle(java.castle_source))?
    ))?;
    std::fs::write(bench.path("sums/problem.toml"), SUMS)?;
    bench.compile(&castle(cpp.castle_source), "", "castle")?;
    bench.compile(&bench.path("sums/sum.cpp"), "", "sum")
}

/// Both sides have compiled beforehand. A new seed keeps every test out of the cache.
fn build(rivals: &Rivals<'_>, language: &Language, problem: &str) -> Result<()> {
    let (name, count, solve) = (language.name, language.count, language.castle_command);
    let make = format!(
        "./KIT-castle-generator $0 > t/$0.in && ./KIT-castle-validator < t/$0.in \
         && {solve} < t/$0.in > t/$0.ans"
    );
    rivals.compare(&Work {
        title: &format!("Build {count} tests, {name} reference"),
        prepare: &format!("$CW build {problem}; rm -rf suites t; mkdir t"),
        ours: &format!("$CW build {problem} --seed $SRANDOM"),
        theirs: &format!("seq {count} | xargs -P2 -n1 sh -c '{make}'"),
    })
}

/// The shell loop gets the very tests that casewright judges.
fn judge(rivals: &Rivals<'_>, language: &Language, problem: &str) -> Result<()> {
    let (name, count, solve) = (language.name, language.count, language.castle_command);
    let ours = format!("$CW judge {problem} {}", language.castle_source);
    let check = "./KIT-checker $test out ${test%.in}.ans";
    rivals.compare(&Work {
        title: &format!("Judge a {name} solution on {count} tests"),
        prepare: &format!("$CW build {problem}; {ours}"),
        ours: &ours,
        theirs: &format!(
            "for test in suites/{problem}/*/*.in; do {solve} < $test > out; {check}; done"
        ),
    })
}

/// The problem is so light that it does not matter which inputs `stress` chooses.
fn stress(bench: &Bench, rivals: &Rivals<'_>, language: &Language) -> Result<()> {
    let (name, count, solve) = (language.name, language.count, language.sum_command);
    let round = format!(
        "./KIT-integers-generator 50 > in; ./sum < in > ans; {solve} < in > out
         ./KIT-checker in out ans"
    );
    let source = language.sum_source;
    let work = Work {
        title: &format!("Stress a {name} solution with {count} inputs"),
        prepare: "",
        ours: &format!("$CW stress sums sums/{source} --time 5 --seed 1 --json"),
        theirs: &format!("for i in $(seq {count}); do {round}; done"),
    };
    rivals.compare_by(&work, |_, ours| {
        let report: serde_json::Value = serde_json::from_str(&bench.run(ours)?)?;
        let rate = report["inputs_per_second"].as_f64();
        Ok(count as f64 / rate.context("stress gave no rate")?)
    })
}
