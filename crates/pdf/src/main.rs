//! The typesetter that `casewright pdf` runs. It is a program of its own because Typst is slow to build, and so that
//! it can be held to limits of time and memory.
//!
//! Usage: `casewright-pdf VERSION [FONTS]`, where the version is casewright's.
//! It reads Typst source from standard input and its pictures from the working
//! folder, writes `document.pdf` there, and prints the number of pages.

mod fonts;
mod world;

use fonts::Fonts;
use std::collections::BTreeMap;
use std::error::Error;
use std::process::ExitCode;
use std::{env, fs, io};
use walkdir::WalkDir;

const DOCUMENT: &str = "document.pdf";
const VERSION: &str = env!("CARGO_PKG_VERSION");
/// The exit codes for a start by hand and for a casewright of another version. A refused source gives 1.
const MISUSED: u8 = 2;
const OTHER_VERSION: u8 = 3;

/// The contents of pictures, by their names in the source.
type Pictures = BTreeMap<String, Vec<u8>>;

fn main() -> ExitCode {
    let mut arguments = env::args_os().skip(1);
    let wanted = arguments.next().unwrap_or_default();
    let wanted = wanted.to_string_lossy();
    if !wanted.starts_with(|it: char| it.is_ascii_digit()) {
        eprintln!("casewright-pdf {VERSION} is started by casewright; run `casewright pdf --help`");
        return ExitCode::from(MISUSED);
    }
    // The source is written for one version of Typst.
    if wanted != VERSION {
        eprintln!("casewright-pdf has version {VERSION}, and casewright needs {wanted}");
        return ExitCode::from(OTHER_VERSION);
    }
    match typeset(&Fonts::new(arguments.next().map(Into::into))) {
        Ok(pages) => {
            println!("{pages}");
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn typeset(fonts: &Fonts) -> Result<usize, Box<dyn Error>> {
    let source = io::read_to_string(io::stdin())?;
    let document = world::compile(&source, &read_pictures()?, fonts)?;
    fs::write(DOCUMENT, document.bytes)?;
    Ok(document.pages)
}

fn read_pictures() -> io::Result<Pictures> {
    let mut pictures = Pictures::new();
    for entry in WalkDir::new(".") {
        let path = entry?.into_path();
        if let (true, Ok(name)) = (path.is_file(), path.strip_prefix(".")) {
            pictures.insert(name.to_string_lossy().replace('\\', "/"), fs::read(&path)?);
        }
    }
    Ok(pictures)
}
