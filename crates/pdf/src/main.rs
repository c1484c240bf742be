//! The typesetter that `casewright pdf` runs. It is a program of its own because Typst is slow to build, and so that
//! it can be held to limits of time and memory.
//!
//! Usage: `casewright-pdf [FONTS]`. It reads Typst source from standard input and its pictures from the working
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

/// The contents of pictures, by their names in the source.
type Pictures = BTreeMap<String, Vec<u8>>;

fn main() -> ExitCode {
    match typeset() {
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

fn typeset() -> Result<usize, Box<dyn Error>> {
    let fonts = Fonts::new(env::args_os().nth(1).map(Into::into));
    let source = io::read_to_string(io::stdin())?;
    let document = world::compile(&source, &read_pictures()?, &fonts)?;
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
