//! `judge` on a folder or a zip of students' work.

use super::{WRONG, contest, scored};
use crate::common::Sandbox;
use insta::assert_snapshot;
use std::io::{Cursor, Write};

const RIGHT: &[u8] = b"read -r n\necho $((n + n))\n";
const C_MAIN: &[u8] =
    b"#include <stdio.h>\n#include \"add.h\"\nint main() { printf(\"%d\\n\", add(3, 3)); }";
const C_HEADER: &[u8] = b"int add(int, int);";
const C_HELPER: &[u8] = b"// For main().\nint add(int a, int b) { return a + b; }";
const PYTHON_MAIN: &[u8] = b"from calc import double\nprint(double(int(input())))\n";
const PYTHON_HELPER: &[u8] = b"def double(n): return 2 * n\nif __name__ == '__main__': print(0)\n";

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        let options = zip::write::SimpleFileOptions::default();
        zip.start_file(*name, options).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Makes the zips that the library refuses to write. The two texts have one length.
fn patched(mut zip: Vec<u8>, old: &[u8], new: &[u8]) -> Vec<u8> {
    while let Some(at) = zip.windows(old.len()).position(|it| it == old) {
        zip[at..at + old.len()].copy_from_slice(new);
    }
    zip
}

/// The exit code, and the student, source, verdict and remark of each row.
fn marks(sandbox: &Sandbox, arguments: &str) -> String {
    let outcome = sandbox.line(&format!("judge {arguments} --csv marks.csv"));
    assert!(sandbox.path().join("marks.csv").exists(), "{outcome:?}");
    let text = sandbox.read("marks.csv");
    let mut lines = vec![format!("exit {}", outcome.code)];
    for row in csv::Reader::from_reader(text.as_bytes()).into_records() {
        let row = row.unwrap();
        let [.., remark, student] = Vec::from_iter(&row)[..] else {
            panic!("{text}")
        };
        let line = format!("{student} | {} | {} | {remark}", &row[0], &row[1]);
        lines.push(line.trim_end_matches([' ', '|']).into());
    }
    lines.join("\n")
}

/// Judges the files as a folder and as a zip, which have to agree.
fn marks_of(files: &[(&str, &[u8])]) -> String {
    let sandbox = Sandbox::with_one_test();
    sandbox.edit("twice/problem.toml", "time = 1", "time = 30");
    for (name, bytes) in files {
        sandbox.write(&format!("c/{name}"), bytes);
    }
    sandbox.write("c.zip", zip(files));
    let of_folder = marks(&sandbox, "twice c");
    assert_eq!(
        marks(&sandbox, "twice c.zip").replace(" c.zip", " c"),
        of_folder
    );
    of_folder
}

#[test]
fn the_table_keeps_its_columns_and_holds_no_formula() {
    let sandbox = scored();
    sandbox.write("=c/s10/main.sh", WRONG);
    sandbox.write("=c/s9/김민수.sh", RIGHT);
    sandbox.write("=c/@s/a,b;=1+1.sh", RIGHT);
    sandbox.line("judge twice =c --csv marks.csv").exits(1);
    let measured = regex_lite::Regex::new(r",\d+\.\d{3},\d+,").unwrap();
    let text = sandbox.read("marks.csv");
    assert_snapshot!(measured.replace_all(text.strip_prefix('\u{feff}').unwrap(), ",S,MB,"), @r#"
    source,verdict,score,subtask samples,subtask secret,seconds,memory MB,remark,student
    "'=c/@s/a,b;'=1+1.sh",AC,100,30,70,S,MB,,'@s
    '=c/s9/김민수.sh,AC,100,30,70,S,MB,,s9
    '=c/s10/main.sh,WA,30,30,0,S,MB,"test secret/twenty: line 1: expected `40`, found `0`",s10
    "#);
}

#[test]
fn a_project_of_several_files_is_one_row() {
    let java = b"package hw; import util.*;\npublic class Main { public static void main(String[] a) { System.out.println(Adder.add(new java.util.Scanner(System.in).nextInt())); } }";
    let adder =
        b"package util; public class Adder { public static int add(int n) { return n + n; } }";
    assert_snapshot!(marks_of(&[
        ("hw/ann/src/main.c", C_MAIN),
        ("hw/ann/include/add.h", C_HEADER),
        ("hw/ann/src/sums.c", C_HELPER),
        ("hw/ann/scratch.c", b"not C at all"),
        ("hw/ann/build/CMakeFiles/id.c", b"int main() {}"),
        ("hw/bob/src/module-info.java", b"module hw {}"),
        ("hw/bob/src/hw/Main.java", java),
        ("hw/bob/src/util/Adder.java", adder),
        ("hw/bob/test/AdderTest.java", b"import org.junit.Test; class AdderTest {}"),
        ("hw/cat/solve.py", PYTHON_MAIN),
        ("hw/cat/calc/__init__.py", b"from calc.core import double\n"),
        ("hw/cat/calc/core.py", PYTHON_HELPER),
        ("hw/cat/main.py", b"print('Hi, PyCharm')\n"),
        ("hw/cat/test_solve.py", b"import solve\n"),
        ("hw/.DS_Store", b""),
        ("__MACOSX/hw/cat/._main.py", b"clutter"),
    ]), @r#"
    exit 0
    ann | c/hw/ann/src/main.c | AC
    bob | c/hw/bob/src/hw/Main.java | AC
    cat | c/hw/cat/solve.py | AC
    "#);
}

#[test]
fn every_student_has_a_row() {
    let nested = zip(&[("main.sh", RIGHT)]);
    assert_snapshot!(marks_of(&[
        ("README.md", b""),
        ("ann.zip", &zip(&[("hw/inner.zip", &nested)])),
        ("bob.sh.txt", RIGHT),
        ("bob.pdf", b""),
        ("cat.docx", b""),
        ("dan/hw.zip", &nested),
        ("dan/main.sh", RIGHT),
        ("eve/one.sh", RIGHT),
        ("eve/two.sh", WRONG.as_bytes()),
        ("fay/hw.zip", b"cut short"),
        ("gus/other.sh", b"read -r n; echo 0"),
        ("gus/twice.sh", RIGHT),
        ("hal/big.sh", &vec![b'#'; (4 << 20) + 1]),
        ("main.sh", b"echo 0"),
    ]), @r#"
    exit 2
    ann | c/ann.zip/hw/inner.zip/main.sh | AC
    bob | c/bob.sh.txt | AC
    dan | c/dan/hw.zip/main.sh | AC
    gus | c/gus/twice.sh | AC
    main | c/main.sh | WA | test samples/sample: line 1: expected `6`, found `0`
    cat | c/cat.docx |  | there is no source in a known language, only cat.docx
    eve | c/eve |  | it is not clear which to judge of one.sh, two.sh; choose with --only, or pass --each
    fay | c/fay |  | c/fay/hw.zip: it is damaged, or no zip (invalid Zip archive: Could not find EOCD)
    hal | c/hal |  | c/hal/big.sh: it is over 4 MB
    "#);
}

#[test]
fn moodles_download_works_with_and_without_folders() {
    assert_snapshot!(marks_of(&[
        ("Ann Lee_1_assignsubmission_file/main.py", PYTHON_MAIN),
        ("Ann Lee_1_assignsubmission_file/calc.py", PYTHON_HELPER),
        ("Ann Lee_1_assignsubmission_onlinetext/onlinetext.html", b"<p>Hello</p>"),
        ("Ann Lee_2_assignsubmission_file_/hw1.zip", &zip(&[("a.sh", b"echo 7")])),
        ("Bob_3_assignsubmission_file_main.py.txt", PYTHON_MAIN),
        ("Bob_3_assignsubmission_file_calc.py", PYTHON_HELPER),
        ("Cat_4_assignsubmission_onlinetext_onlinetext.html", b"<p>print(6)</p>"),
    ]), @r#"
    exit 2
    Ann Lee_1 | c/Ann Lee_1_assignsubmission_file/main.py | AC
    Ann Lee_2 | c/Ann Lee_2_assignsubmission_file_/hw1.zip/a.sh | WA | test samples/sample: line 1: expected `6`, found `7`
    Bob_3 | c/Bob_3_assignsubmission_file_main.py.txt | AC
    Cat_4 | c/Cat_4_assignsubmission_onlinetext_onlinetext.html |  | it is online text or a link, and not a file
    "#);
}

#[test]
fn canvass_download_works_with_late_and_renumbered_files() {
    assert_snapshot!(marks_of(&[
        ("leeann_11_901_main-2.c", C_MAIN),
        ("leeann_11_902_add-1.c", C_HELPER),
        ("leeann_11_903_add-1.h", C_HEADER),
        ("leeann_LATE_12_904_main-1.py", PYTHON_MAIN),
        ("leeann_LATE_12_905_calc-1.py", PYTHON_HELPER),
        ("parkbob_13_text.html", b"<p>print(6)</p>"),
        ("yoocat_14_906_a.sh", RIGHT),
        ("yoocat_14_907_a-1.sh", WRONG.as_bytes()),
    ]), @r#"
    exit 2
    leeann_11 | c/leeann_11_901_main-2.c | AC
    leeann_12 | c/leeann_LATE_12_904_main-1.py | AC
    parkbob_13 | c/parkbob_13_text.html |  | it is online text or a link, and not a file
    yoocat_14 | c/yoocat_14_906_a.sh |  | it is not clear which to judge of a.sh, a-1.sh; choose with --only, or pass --each
    "#);
}

#[test]
fn one_students_project_is_not_taken_for_a_class() {
    assert_snapshot!(marks_of(&[
        ("ann/main.py", PYTHON_MAIN),
        ("ann/calc.py", PYTHON_HELPER),
    ]), @r#"
    exit 0
    ann | c/ann/main.py | AC
    "#);
}

#[test]
fn a_program_is_judged_even_if_it_is_named_like_a_test() {
    let rows = marks_of(&[
        ("ann/add_test.c", C_MAIN),
        ("ann/add.h", C_HEADER),
        ("ann/add.c", C_HELPER),
        ("bob/test_1.py", PYTHON_MAIN),
        ("bob/calc.py", PYTHON_HELPER),
    ]);
    assert_eq!(
        rows,
        "exit 0\nann | c/ann/add_test.c | AC\nbob | c/bob/test_1.py | AC"
    );
}

#[test]
fn a_students_own_grader_gives_way_to_the_problems() {
    let sandbox = Sandbox::with_one_test();
    sandbox.write("twice/sample.ans", "6\n");
    sandbox.edit("twice/problem.toml", "reference = \"twice.sh\"", "");
    sandbox.declare("graders = ['grader.c', 'grader.py']");
    sandbox.write("twice/add.h", C_HEADER);
    sandbox.write("twice/grader.c", C_MAIN);
    sandbox.write(
        "twice/grader.py",
        "import solution\nprint(solution.double(3))\n",
    );
    sandbox.write("c/ann/grader.c", C_MAIN);
    sandbox.write(
        "c/ann/try.c",
        "int add(int, int); int main() { return add(1, 2); }",
    );
    sandbox.write("c/ann/mine.c", C_HELPER);
    sandbox.write("c/bob/solution.py", PYTHON_HELPER);
    sandbox.write(
        "c/bob/try.py",
        "import solution\nsolution.double(int(input()))\n",
    );
    assert_eq!(
        marks(&sandbox, "twice c"),
        "exit 0\nann | c/ann/mine.c | AC\nbob | c/bob/solution.py | AC"
    );
}

#[test]
fn a_classmates_file_earns_nothing() {
    assert_snapshot!(marks_of(&[
        ("ann.py", b"print(6)\n"),
        ("bob.py", b"import ann\n"),
    ]), @r#"
    exit 2
    ann | c/ann.py | AC
    bob | c/bob.py |  | it uses ann.py, which counts as another student's; pass --each to allow that
    "#);
}

#[test]
fn a_setters_folder_has_a_row_for_each_program() {
    let sandbox = Sandbox::with_one_test();
    for folder in ["solutions", "mine"] {
        sandbox.write(&format!("{folder}/main.sh"), RIGHT);
        sandbox.write(&format!("{folder}/wrong/a.sh"), "echo 1");
        sandbox.write(&format!("{folder}/wrong/b.sh"), "echo 2");
    }
    sandbox.write("solutions/editorial.pdf", "");
    let rows = marks(&sandbox, "twice solutions");
    assert_eq!(
        marks(&sandbox, "twice mine --each"),
        rows.replace("solutions", "mine")
    );
    assert_snapshot!(rows, @r#"
    exit 1
    main | solutions/main.sh | AC
    wrong | solutions/wrong/a.sh | WA | test samples/sample: line 1: expected `6`, found `1`
    wrong | solutions/wrong/b.sh | WA | test samples/sample: line 1: expected `6`, found `2`
    "#);
}

#[test]
fn a_projects_failure_can_be_repeated_alone() {
    let sandbox = Sandbox::with_one_test();
    let files: [(&str, &[u8]); 4] = [
        ("it's/main.c.txt", C_MAIN),
        ("it's/add.h", C_HEADER),
        ("it's/add.c", b"int add(int a, int b) { return a * b; }"),
        ("other/a.sh", RIGHT),
    ];
    for (name, bytes) in files {
        sandbox.write(&format!("c/{name}"), bytes);
    }
    sandbox.write("c.zip", zip(&files));
    for class in ["c", "c.zip"] {
        let command = sandbox.run(&["judge", "twice", class]).reproduction();
        let json = sandbox.shell(&format!("{command} --json")).exits(1).json();
        assert_eq!(json["solutions"].as_array().unwrap().len(), 1);
        assert_eq!(json["solutions"][0]["student"], "it's");
        assert_eq!(json["solutions"][0]["verdict"], "WA");
    }
    sandbox.line("judge twice c.zip/other/a.sh").exits(0);
}

#[test]
fn odd_zips_cost_only_their_own_student() {
    let sandbox = Sandbox::with_one_test();
    let mut deep = zip(&[("a.sh", RIGHT)]);
    for _ in 0..3 {
        deep = zip(&[("z.zip", &deep)]);
    }
    // The sizes of a file of 0x123456 bytes are replaced, so that the zip states too much or too little.
    let size = 0x12_3456_u32.to_le_bytes();
    let stating = |name, stated: u32| {
        patched(
            zip(&[(name, &vec![0; 0x12_3456])]),
            &size,
            &stated.to_le_bytes(),
        )
    };
    let class = zip(&[
        ("ann/1.sh", RIGHT),
        ("ann/2.sh", WRONG.as_bytes()),
        ("bob/z.zip", &deep),
        ("cat/z.zip", &stating("more.zip", 300 << 20)),
        ("dan/z.zip", &stating("a.sh", 10)),
        ("../eve\\a.sh", RIGHT),
    ]);
    sandbox.write("c.zip", patched(class, b"ann/2.sh", b"ann/1.sh"));
    assert_snapshot!(marks(&sandbox, "twice c.zip"), @r#"
    exit 2
    eve | c.zip/eve/a.sh | AC
    ann | c.zip/ann |  | c.zip/ann/1.sh: two different files have this name
    bob | c.zip/bob |  | c.zip/bob/z.zip/z.zip/z.zip/z.zip: it lies inside 3 other zips
    cat | c.zip/cat |  | c.zip/cat/z.zip: it holds more than the limit of 10,000 files and 256 MB
    dan | c.zip/dan |  | c.zip/dan/z.zip/a.sh: it cannot be unpacked (File is larger than its declared uncompressed size)
    "#);
}

#[test]
fn names_that_are_not_utf8_need_their_encoding() {
    let sandbox = Sandbox::with_one_test();
    let class = zip(&[("WXYZ/a.sh", RIGHT), ("민수/a.sh", RIGHT)]);
    sandbox.write("c.zip", patched(class, b"WXYZ", b"\xc7\xd0\xbb\xfd"));
    assert_snapshot!(sandbox.line("judge twice c.zip").exits(2).stderr, @"error: c.zip: the name �л�/a.sh is not UTF-8; give the encoding with --encoding, such as cp949 for Korean Windows, cp932 for Japanese, gbk for Chinese, cp866 for Russian or cp437 for English");
    assert_snapshot!(marks(&sandbox, "twice c.zip --encoding cp949"), @r#"
    exit 0
    민수 | c.zip/민수/a.sh | AC
    학생 | c.zip/학생/a.sh | AC
    "#);
}

#[test]
fn outputs_may_come_in_a_zip_and_from_a_class() {
    let sandbox = Sandbox::new();
    sandbox.line("new p --type output-only").exits(0);
    let [first, second] = [1, 2].map(|it| sandbox.read(&format!("p/solutions/right/{it}.out")));
    let mine = zip(&[("1.out", first.as_bytes()), ("2.out", second.as_bytes())]);
    sandbox.write("mine.zip", &mine);
    sandbox.write("c/ann.zip", &mine);
    sandbox.write("c/bob/outputs/1.out", &first);
    assert_snapshot!(marks(&sandbox, "p mine.zip c"), @r#"
    exit 1
    mine | mine.zip | AC
    ann | c/ann.zip | AC
    bob | c/bob/outputs | WA | test given/2: there is no 2.out
    "#);
}

#[test]
fn a_contest_takes_one_zip() {
    let sandbox = contest();
    sandbox.edit(
        "twice/problem.toml",
        "\"secret\"",
        "\"secret\"\npoints = 70",
    );
    sandbox.edit(
        "again/problem.toml",
        "\"secret\"",
        "\"secret\"\npoints = 30",
    );
    let class = zip(&[
        ("ann/A.sh", RIGHT),
        ("ann/again/main.sh", RIGHT),
        ("bob/hw.zip", &zip(&[("problem_b.sh", RIGHT)])),
        ("cat_A.sh", WRONG.as_bytes()),
        ("cat_B.sh", RIGHT),
        ("dan/A.sh", RIGHT),
        ("dan/second.sh", RIGHT),
    ]);
    sandbox.write("c.zip", class);
    sandbox.line("judge . c.zip --csv marks.csv").exits(2);
    assert_snapshot!(sandbox.read("marks.csv").trim_start_matches('\u{feff}'), @r#"
    student,A verdict,A score,B verdict,B score,accepted,score,remark
    ann,AC,70,AC,30,2,100,
    bob,,,AC,30,1,30,A: nothing was handed in
    cat,WA,0,AC,30,1,30,"A: test secret/twenty: line 1: expected `40`, found `0`"
    dan,AC,70,,,,,B: no program is named for again; look at second.sh
    "#);
}

#[test]
fn a_missing_interpreter_costs_the_others_nothing() {
    let sandbox = Sandbox::with_one_test();
    sandbox.declare("languages.python.run = 'no-such-python {source}'");
    sandbox.write("class/a.py", "print(6)\n");
    sandbox.write("class/b.sh", RIGHT);
    assert_snapshot!(marks(&sandbox, "twice class"), @r#"
    exit 2
    b | class/b.sh | AC
    a | class/a.py |  | `no-such-python` is needed for python and is not on the PATH; install Python 3 (on Debian or Ubuntu: apt install python3)
    "#);
}

#[test]
fn a_class_of_several_batches_keeps_its_order() {
    let sandbox = Sandbox::with_one_test();
    for number in 0..70 {
        sandbox.write(&format!("class/{number}.sh"), format!("echo {number}\n"));
    }
    let json = sandbox.line("judge twice class --json").exits(1).json();
    let solutions = json["solutions"].as_array().unwrap();
    assert_eq!(solutions.len(), 70);
    assert_eq!(solutions[69]["source"], "class/69.sh");
    assert_eq!(solutions[6]["verdict"], "AC");
}
