//! `judge` on a folder or a zip of submissions.

use super::{WRONG, scored};
use crate::common::Sandbox;
use std::io::Write;

const RIGHT: &str = "read -r n\necho $((n + n))\n";
const CLASS: [(&str, &str); 6] = [
    ("s10/main.sh", WRONG),
    ("s9/김민수.sh", RIGHT),
    ("s9/notes.docx", "not a program"),
    ("s11/a,b;=1+1.c", "int main("),
    ("s9/.hidden.sh", RIGHT),
    ("__MACOSX/s9/._x.sh", "clutter"),
];

/// Without the times and memory, which differ from run to run.
fn marks(sandbox: &Sandbox) -> Vec<String> {
    let text = sandbox.read("marks.csv");
    let rows = csv::ReaderBuilder::new()
        .has_headers(false)
        .from_reader(text.as_bytes());
    let steady = |row: csv::StringRecord| {
        let cells: Vec<_> = row.iter().collect();
        format!("{} | {:.20}", cells[..5].join(" "), cells[7])
    };
    assert!(text.starts_with('\u{feff}'));
    rows.into_records()
        .map(|row| steady(row.unwrap()))
        .collect()
}

#[test]
fn a_folder_and_its_zip_give_the_same_rows() {
    let sandbox = scored();
    let mut zip =
        zip::ZipWriter::new(std::fs::File::create(sandbox.path().join("=c.zip")).unwrap());
    for (name, text) in CLASS {
        sandbox.write(&format!("=c/{name}"), text);
        zip.start_file(name, zip::write::SimpleFileOptions::default())
            .unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap();
    for class in ["=c", "=c.zip"] {
        let outcome = sandbox
            .line(&format!("judge twice {class} --csv marks.csv"))
            .exits(1);
        let skipped = format!("skipped {class}/s9/notes.docx: it is no source");
        let outcome = outcome.says(&skipped).says("1 of 3 sources accepted");
        assert_eq!(
            marks(&sandbox),
            [
                "source verdict score subtask samples subtask secret | remark".into(),
                format!("'{class}/s9/김민수.sh AC 100 30 70 | "),
                format!("'{class}/s10/main.sh WA 30 30 0 | test secret/twenty: "),
                format!("'{class}/s11/a,b;'=1+1.c CE 0 0 0 | a,b;'=1+1.c:1:1: err"),
            ]
        );
        sandbox
            .shell(&outcome.reproduction())
            .exits(1)
            .says("--W--");
    }
}

#[test]
fn one_who_cannot_be_judged_costs_the_others_nothing() {
    let sandbox = scored();
    sandbox.declare("languages.python.run = 'no-such-python {source}'");
    sandbox.write("class/a.py", "print(6)\n");
    sandbox.write("class/b.sh", RIGHT);
    sandbox
        .line("judge twice class --csv marks.csv")
        .exits(2)
        .says("1 more could not be run");
    assert_eq!(
        marks(&sandbox)[1..],
        [
            "class/b.sh AC 100 30 70 | ",
            "class/a.py     | `no-such-python` is "
        ]
    );
}

#[test]
fn using_a_classmates_file_is_pointed_out() {
    let sandbox = Sandbox::new();
    sandbox.echo_problem();
    sandbox.write("class/ann.c", sandbox.read("echo/echo.c"));
    sandbox.write("class/bob.c", "#include \"ann.c\"\n");
    sandbox
        .line("judge echo class")
        .exits(0)
        .says("class/bob.c uses ann.c");
}

#[test]
fn a_class_of_several_batches_keeps_its_order() {
    let sandbox = Sandbox::with_one_test();
    for number in 0..70 {
        sandbox.write(&format!("class/{number}.sh"), format!("echo {number}\n"));
    }
    let json = sandbox.line("judge twice class --json").exits(1).json();
    let solutions = json["solutions"].as_array().unwrap();
    assert_eq!(
        (solutions.len(), &solutions[69]["source"]),
        (70, &"class/69.sh".into())
    );
    assert_eq!(
        solutions.iter().position(|it| it["verdict"] == "AC"),
        Some(6)
    );
}

#[test]
fn slips_on_the_command_line_lose_nothing() {
    let sandbox = scored();
    sandbox.write("class/readme.txt", "");
    sandbox
        .line("judge twice class")
        .exits(2)
        .says("holds no source");
    sandbox.write("a.sh", RIGHT);
    sandbox
        .line("judge twice --csv a.sh a.sh")
        .exits(2)
        .says("would overwrite a.sh");
    assert_eq!(sandbox.read("a.sh"), RIGHT);
}
