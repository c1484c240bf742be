//! The printer, which writes what is inferred: its text parses to the tree that it came from.

use casewright_validators::InputFormat;
use std::fs;
use std::path::Path;

pub(crate) fn assert_round_trip(format: &InputFormat) {
    let text = format.print(&[]);
    let again = InputFormat::parse(&text).unwrap_or_else(|error| panic!("{text}\n{error}"));
    let tree =
        |it: &InputFormat| format!("{:?}", (&it.body, &it.names, &it.indexed, &it.constants));
    assert_eq!(tree(&again), tree(format), "{text}");
}

/// Every `.format` file below a folder of the repository.
pub(crate) fn formats_under(folder: &str) -> Vec<InputFormat> {
    let mut pending = vec![
        Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("../..")
            .join(folder),
    ];
    let mut files = Vec::new();
    while let Some(path) = pending.pop() {
        if path.is_dir() {
            pending.extend(
                fs::read_dir(path)
                    .unwrap()
                    .map(|entry| entry.unwrap().path()),
            );
        } else if path.extension().is_some_and(|ending| ending == "format") {
            files.push(path);
        }
    }
    assert!(!files.is_empty(), "{folder}");
    files.sort();
    let parse = |path| InputFormat::parse(&fs::read_to_string(path).unwrap()).unwrap();
    files.iter().map(parse).collect()
}

#[test]
fn every_format_of_the_repository_survives_printing() {
    for folder in [
        "crates",
        "examples",
        "fuzz/formats",
        "generators",
        "problems",
        "tests",
    ] {
        formats_under(folder).iter().for_each(assert_round_trip);
    }
}

#[test]
fn each_construct_is_printed_as_it_is_written() {
    for source in [
        "const A = 0.50\nline x in -A..A decimals 1..2 total <= 9\nvar t = A\nset t = t + x",
        "repeat 2 {\n  line X in 1..9\n  const Y = 2\n}\nconst X = 3\nline Y in 1..X",
        "cases T in 1..9 total <= 5 {\n  const A = 1\n  text s of \" -~\" length A\n}",
        "line N in 2..9\nline a[i in 2..N] in 1..i-1, b[i in N..2*N-1] in 0..9 distinct sorted descending",
        "line p[i in 0..4] in 0..4 distinct sorted, q[3] permutation, r in 2..9 digits 2 prime",
        "line a[2] in 1..9\nrepeat i in 1..2 {\n  line x in 1..9 distinct from a, y in 1..9 distinct\n}",
        "line s[2] of \"()\" length 2..8 balanced distinct, t from s, u of {\"a\", \"\\\"\"}, v of \"ba-\"",
        "line s of \"a-a---0-2\", t of \"-+\", u of \"*+,-\"",
        "grid g[2][3] of \".#\" total <= 6 connected \".\"\ngrid h[1][1] in 0..9 distinct",
        "tree t on 0..8 degree <= 3: u, v, w in 1..9\ngraph g[8] on 1..10 simple acyclic connected: a, b",
        "rows r[i in 1..3] distinct disjoint: l in i..9, h in l..9",
        "line N in 1..9\nrequire N != 2 else \"not \\\"two\\\"\"",
    ] {
        let format = InputFormat::parse(source).unwrap();
        assert_eq!(format.print(&[]).trim_end(), source);
        assert_round_trip(&format);
    }
}

#[test]
fn constraints_are_printed_as_bounds_and_rules() {
    let source = r#"line N in 1..99, K in 1..N choose op { line "add" line "cut" }"#;
    let mut format = InputFormat::parse(source).unwrap();
    for constraint in ["K < 5", "N % 2 == 0", r#"op == "add""#] {
        format = format.constrained(constraint).unwrap();
    }
    let wanted = r#"line N in 1..99, K in 1..min(N, 4)  # sizes
choose op {
  line "add"  # grows
  line "cut"
}
require op != "cut"
require N % 2 == 0
"#;
    assert_eq!(
        format.print(&["sizes", "", "grows"].map(String::from)),
        wanted
    );
}
