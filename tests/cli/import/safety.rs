//! Zips, links, limits, and the promise to overwrite nothing.

use super::*;
use std::fs::{self, File};
use std::io::Write;
use zip::write::{SimpleFileOptions, ZipWriter};

/// Writes `package.zip`. A text that starts with `->` makes a link.
fn zipped(entries: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::new();
    let mut zip = ZipWriter::new(File::create(sandbox.path().join("package.zip")).unwrap());
    let options = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for (name, text) in entries {
        if let Some(target) = text.strip_prefix("->") {
            zip.add_symlink(name, target, options).unwrap();
        } else {
            zip.start_file(name, options).unwrap();
            zip.write_all(text.as_bytes()).unwrap();
        }
    }
    zip.finish().unwrap();
    sandbox
}

fn import_zip(sandbox: &Sandbox) -> Outcome {
    sandbox.run(&["import", "package.zip", "--out", "new/twice"])
}

fn entries(sandbox: &Sandbox) -> usize {
    sandbox.path().read_dir().unwrap().count()
}

#[test]
fn a_zip_may_have_an_outer_folder_backslashes_and_links() {
    let sandbox = zipped(&[
        ("top\\problem.yaml", "\u{feff}name: Twice\r\n"),
        ("top/data/sample/1.in", "1\n"),
        ("top/data/sample/1.ans", "2\n"),
        ("top/data/secret", "->sample"),
        ("__MACOSX/top/problem.yaml", ""),
    ]);
    import_zip(&sandbox)
        .exits(0)
        .says("Imported top")
        .says("2 tests");
    assert_eq!(sandbox.read("new/twice/tests/samples/1.ans"), "2\n");
}

#[test]
fn paths_and_links_that_lead_out_of_a_zip_are_left_out() {
    let sandbox = zipped(&[
        ("1.in", "1\n"),
        ("1.out", "2\n"),
        ("../../stray.py", RIGHT),
        ("2.in", "->../private.txt"),
        ("3.in", "->3.in"),
    ]);
    sandbox.write("private.txt", "1\n");
    import_zip(&sandbox)
        .exits(0)
        .says("1 test,")
        .says("../../stray.py: its path leads out")
        .says("2.in, 3.in: it is a link to nothing");
    assert_eq!(entries(&sandbox), 3);
}

#[cfg(unix)]
#[test]
fn a_link_may_lead_into_the_repository_but_no_further() {
    let sandbox = package(&[("1.in", "1\n"), ("1.out", "2\n")]);
    sandbox.write("shared/right.py", RIGHT);
    sandbox.write(".hidden/key.txt", "key");
    for (link, target) in [
        ("right.py", "../shared/right.py"),
        ("key.h", "../.hidden/key.txt"),
    ] {
        std::os::unix::fs::symlink(target, sandbox.path().join("package").join(link)).unwrap();
    }
    import(&sandbox)
        .exits(0)
        .says("key.h, right.py: it is a link that leads out");
    sandbox.write(".git/HEAD", "");
    sandbox
        .run(&["import", "package", "--out", "again"])
        .exits(0)
        .says("key.h: it is a link");
    assert_eq!(sandbox.read("again/right.py"), RIGHT);
    assert!(!sandbox.path().join("again/key.h").exists());
}

/// Sets the unpacked size that the directory of `package.zip` gives for each entry.
fn claim_size(sandbox: &Sandbox, size: u32) {
    let mut bytes = fs::read(sandbox.path().join("package.zip")).unwrap();
    for at in 0..bytes.len() {
        if bytes[at..].starts_with(b"PK\x01\x02") {
            bytes[at + 24..at + 28].copy_from_slice(&size.to_le_bytes());
        }
    }
    sandbox.write("package.zip", bytes);
}

#[test]
fn a_zip_past_the_limit_is_refused_before_anything_is_written() {
    let sandbox = zipped(&[("1.in", "1\n"), ("1.out", "2\n"), ("2.in", "2\n")]);
    claim_size(&sandbox, 4_000_000_000);
    import_zip(&sandbox).exits(2).says("limit of 8 GB");
    assert_eq!(entries(&sandbox), 1);
}

#[test]
fn a_zip_that_hides_its_size_leaves_nothing_behind() {
    let sandbox = zipped(&[("1.in", "123456\n"), ("1.out", "246912\n")]);
    claim_size(&sandbox, 2);
    import_zip(&sandbox).exits(2).says("package.zip");
    assert_eq!(entries(&sandbox), 1);
}

#[test]
fn nothing_is_overwritten() {
    let sandbox = package(&[("1.in", "1\n"), ("1.out", "2\n")]);
    sandbox.write("twice/notes.txt", "mine");
    import(&sandbox).exits(2).says("already exists");
    assert_eq!(sandbox.path().join("twice").read_dir().unwrap().count(), 1);
    fs::remove_file(sandbox.path().join("twice/notes.txt")).unwrap();
    import(&sandbox).exits(0);
}

#[test]
fn what_is_not_one_package_is_explained() {
    let sandbox = package(&[("notes.txt", "")]);
    import(&sandbox).exits(2).says("has no problem.yaml");
    sandbox
        .run(&["import", "package/notes.txt", "--out", "x"])
        .exits(2)
        .says("neither a folder nor a zip");
    sandbox.write("package/a/problem.xml", "");
    sandbox.write("package/b/task.yaml", "");
    import(&sandbox)
        .exits(2)
        .says("holds 2 problems; import one at a time: a, b");
}
