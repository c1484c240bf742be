//! Any bytes are read or refused, and the canonical form of a valid input is strictly valid and means the same.

#![no_main]

use casewright_validators::{Format, ReadOptions};
use std::sync::LazyLock;

static FORMATS: LazyLock<Vec<Format>> = LazyLock::new(|| {
    let folder = std::fs::read_dir(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../generators/tests/formats"
    ))
    .unwrap();
    folder
        .map(|entry| {
            Format::parse(&std::fs::read_to_string(entry.unwrap().path()).unwrap()).unwrap()
        })
        .collect()
});

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    for format in FORMATS.iter() {
        match format.read_bytes(
            input,
            ReadOptions {
                strict: false,
                canonical: true,
                record: true,
            },
        ) {
            Ok(reading) => {
                assert_eq!(reading.notes.is_empty(), reading.canonical == input);
                assert!(format.validate(&reading.canonical).is_ok());
                assert_eq!(format.record(&reading.canonical).unwrap(), reading.record);
            }
            Err(fault) => drop(fault.diagnostic.to_string()),
        }
    }
});
