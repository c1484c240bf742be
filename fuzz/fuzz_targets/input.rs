//! Any bytes are read or refused, and the canonical form of a valid input is strictly valid and
//! means the same.

#![no_main]

use casewright_validators::{InputFormat, ReadOptions};
use std::fs;
use std::path::Path;
use std::sync::LazyLock;

static FORMATS: LazyLock<Vec<InputFormat>> = LazyLock::new(|| {
    let here = Path::new(env!("CARGO_MANIFEST_DIR"));
    let folders = ["formats", "../generators/tests/formats"].map(|folder| here.join(folder));
    let entries = folders
        .iter()
        .flat_map(|folder| fs::read_dir(folder).unwrap());
    let sources = entries.map(|entry| fs::read_to_string(entry.unwrap().path()).unwrap());
    sources
        .map(|source| InputFormat::parse(&source).unwrap())
        .collect()
});

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let options = ReadOptions {
        strict: false,
        canonical: true,
        record: true,
    };
    for format in FORMATS.iter() {
        match format.read_bytes(input, options) {
            Ok(reading) => {
                assert_eq!(reading.notes.is_empty(), reading.canonical == input);
                assert!(format.validate(&reading.canonical).is_ok());
                assert_eq!(format.record(&reading.canonical).unwrap(), reading.record);
            }
            Err(fault) => drop(fault.diagnostic.to_string()),
        }
    }
});
