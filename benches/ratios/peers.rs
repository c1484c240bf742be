//! The steps of a setter's day, in casewright and in three other tools, on one problem.
//!
//! Each tool has a script in `peers/` that lays the problem out in its own way.

use crate::bench::{Bench, RUNS, quote, repository};
use crate::row;
use anyhow::{Result, ensure};
use std::path::Path;

/// Shell commands and paths, within the tool's copy of the problem.
struct Tool {
    name: &'static str,
    program: &'static str,
    folder: &'static str,
    /// Builds the tests and judges all five solutions. It fails unless each gets its declared verdict.
    judge: &'static str,
    solution: &'static str,
    checker: &'static str,
    /// Adds the file `$NAME.in` as a test.
    add_test: &'static str,
    /// The statement, and the command that typesets it.
    pdf: Option<(&'static str, &'static str)>,
}

const OURS: Tool = Tool {
    name: "casewright",
    program: "casewright",
    folder: "casewright",
    judge: "$CW judge .",
    solution: "solutions/dijkstra.cpp",
    checker: "checker.cpp",
    add_test: r#"sed -i "/# more/i { file = '$NAME.in' }," problem.toml"#,
    pdf: Some(("statement.en.md", "$CW pdf . --out routes.pdf")),
};

const PEERS: [Tool; 3] = [
    Tool {
        name: "BAPCtools",
        program: "bt",
folder: "bapctools",
        // Its exit code also counts warnings, so the verdicts are read instead.
        judge: "bt run --no-bar -j$(nproc) &> log || true
                [ $(grep -cE '^(accepted/.* AC|wrong_answer/.* WA|time_limit_exceeded/.* TLE) ' log) = 5 ]",
        solution: "submissions/accepted/dijkstra.cpp",
        checker: "output_validator/checker.cpp",
        add_test: r#"mv $NAME.in generators; sed -i "/# more/i \      - $NAME: { copy: $NAME }" generators/generators.yaml"#,
        pdf: Some(("statement/problem.en.tex", "rm -f *.pdf; bt pdf --no-bar || true; test -s problem.en.pdf")),
    },
    Tool {
        name: "rbx",
        program: "rbx",
folder: "rbx",
        judge: "rbx run --fail-fast",
        solution: "solutions/dijkstra.cpp",
        checker: "checker.cpp",
        add_test: "echo \"@copy $NAME.in\" >> plan.txt",
        pdf: Some(("statement.rbx.tex", "rbx statements build")),
    },
    Tool {
        name: "pisek",
        program: "pisek",
folder: "pisek",
        judge: "pisek --plain test -j$(nproc)",
        solution: "solutions/dijkstra.cpp",
        checker: "judge/checker.cpp",
        add_test: "true",
        pdf: None,
    },
];

/// A change to the problem and the command that follows it, unless the tool has none.
type Step = fn(&Tool) -> Option<(String, &'static str)>;

const STEPS: [(&str, Step); 5] = [
    ("Nothing changed", |tool| Some((String::new(), tool.judge))),
    ("An edited solution", |tool| {
        let edit = format!(
            r#"sed -i -E "s/return 1[0-9]+;/return 1$RANDOM;/" {}"#,
            tool.solution
        );
        Some((edit, tool.judge))
    }),
    ("An edited checker", |tool| {
        Some((renumber(tool.checker), tool.judge))
    }),
    ("One new test", |tool| {
        let write = r#"NAME=new$RANDOM; printf '2 1\n1 2 %d\n' $((RANDOM + 1)) > $NAME.in"#;
        Some((format!("{write}; {}", tool.add_test), tool.judge))
    }),
    ("An edited statement to PDF", |tool| {
        let (statement, typeset) = tool.pdf?;
        Some((renumber(statement), typeset))
    }),
];

fn renumber(file: &str) -> String {
    format!(r#"sed -i -E "s/edit [0-9]+/edit $RANDOM/" {file}"#)
}

pub(crate) fn run(bench: &Bench, testlib: &Path) -> Result<()> {
    let is_installed = |peer: &&Tool| which::which(peer.program).is_ok();
    ensure!(
        PEERS.iter().any(|peer| is_installed(&peer)),
        "none of bt, rbx and pisek is on the PATH"
    );
    let (peers, testlib) = (quote(&repository("benches/ratios/peers"))?, quote(testlib)?);
    bench.run(&format!(
        "cp -r {peers} peers; cp {peers}/../plain/reader.h peers/common; cp {testlib} peers/common/testlib.h
         cd peers/common; g++ -o ../generator generator.cpp
         sed 's/Length = long long/Length = int/' solutions/dijkstra.cpp > solutions/overflow.cpp"
    ))?;
    let ours = times(bench, &OURS)?;
    let titles = ["First build and judge"]
        .into_iter()
        .chain(STEPS.map(|(title, _)| title));
    for peer in PEERS.iter().filter(is_installed) {
        for ((title, ours), theirs) in titles.clone().zip(&ours).zip(times(bench, peer)?) {
            if let Some((ours, theirs)) = ours.zip(theirs) {
                row(title, peer.name, ours, theirs);
            }
        }
    }
    Ok(())
}

/// Of the first run, which has no cache of any kind, and then of each step.
fn times(bench: &Bench, tool: &Tool) -> Result<Vec<Option<f64>>> {
    // pisek removes the temporary folder if it leaves that empty.
    let enter = format!(
        "unset CASEWRIGHT_FRESH; cd peers; export COMMON=$PWD/common; cd {}; mkdir -p routes cache/kept
         export CASEWRIGHT_CACHE=$PWD/cache XDG_CACHE_HOME=$PWD/cache XDG_CONFIG_HOME=$PWD/cache TMPDIR=$PWD/cache
         cd routes\n",
        tool.folder
    );
    let time = |runs, change: &str, command: &str| {
        bench.least_of(
            runs,
            &format!("{enter}{change}"),
            &format!("{enter}{command}"),
        )
    };
    let setup = "TESTS=$(../../generator | cut -d' ' -f1); source ../setup";
    let mut times = vec![Some(time(1, setup, tool.judge)?)];
    for (_, step) in STEPS {
        let timed = step(tool).map(|(change, command)| time(RUNS, &change, command));
        times.push(timed.transpose()?);
    }
    Ok(times)
}
