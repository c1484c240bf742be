//! Holds an input to a format.

mod fault;
mod locate;
mod number;
mod scanner;
mod structure;
mod values;
mod walk;

pub use fault::{Fault, Layout, Note, Rule};

use crate::coverage::Coverage;
use crate::tree::Format;
use crate::value::Record;
use encoding_rs::{Encoding, UTF_8};
use scanner::{Mark, Scanner};
use std::io::{self, Cursor, Read, Seek, SeekFrom};
use walk::Reader;

/// What to demand of an input, and what to take from it.
#[derive(Clone, Copy, Debug, Default)]
pub struct ReadOptions {
    /// Refuse every [`Layout`].
    pub strict: bool,
    /// Fill [`Reading::canonical`].
    pub canonical: bool,
    /// Fill [`Reading::record`].
    pub record: bool,
}

/// What a valid input holds.
#[derive(Clone, Debug)]
pub struct Reading {
    /// How its layout departs from the canonical one.
    pub notes: Vec<Note>,
    /// The bounds that it reaches.
    pub coverage: Coverage,
    /// The same tokens in the canonical layout, if asked for.
    pub canonical: Vec<u8>,
    /// Where each case begins in `canonical`.
    pub case_starts: Vec<usize>,
    /// Its values, if asked for.
    pub record: Record,
}

impl Format {
    /// Reads an input in one pass, and once more to place a fault. Memory is constant, unless the options or the
    /// format (`distinct`, a graph, a formula with an index) need elements kept.
    pub fn read(
        &self,
        mut source: impl Read + Seek,
        options: ReadOptions,
    ) -> io::Result<Result<Reading, Box<Fault>>> {
        let mut start = Vec::new();
        source.by_ref().take(3).read_to_end(&mut start)?;
        let size = source.seek(SeekFrom::End(0))?;

        let mut text = locate::decoded(&mut source)?;
        let mut scanner = Scanner::new(&mut text, size);
        scanner.echo = options.canonical.then(Vec::new);
        if let Some((encoding, _)) = Encoding::for_bom(&start) {
            scanner.note(
                if encoding == UTF_8 {
                    Layout::ByteOrderMark
                } else {
                    Layout::Utf16
                },
                scanner.mark(),
            );
        }
        let mut reader = Reader::new(self, scanner, options.record);
        let outcome = reader.file();
        let empty = reader.scanner.only_blanks_since(Mark {
            line: 1,
            ..Mark::default()
        });
        let Reader {
            scanner:
                Scanner {
                    notes,
                    echo,
                    failure,
                    ..
                },
            coverage,
            case,
            case_starts,
            ..
        } = reader;
        drop(text);
        failure.map_or(Ok(()), Err)?;

        Ok(match (outcome, notes.first().filter(|_| options.strict)) {
            (Err(mut objection), _) => {
                if empty && objection.ended {
                    objection.message = objection.message.replacen("ends where", "is empty;", 1);
                }
                Err(Box::new(locate::locate(&mut source, *objection, case)?))
            }
            (Ok(_), Some(&(layout, mark))) => {
                let diagnostic = locate::excerpt(
                    &mut source,
                    mark,
                    format!("the layout is not canonical: {layout}"),
                )?;
                Err(Box::new(Fault {
                    rule: Rule::Layout,
                    diagnostic,
                }))
            }
            (Ok(record), None) => {
                let notes = notes
                    .into_iter()
                    .map(|(layout, mark)| Note {
                        layout,
                        line: mark.line,
                    })
                    .collect();
                Ok(Reading {
                    notes,
                    coverage,
                    canonical: echo.unwrap_or_default(),
                    case_starts,
                    record,
                })
            }
        })
    }

    /// [`read`](Self::read) for an input in memory.
    pub fn read_bytes(&self, input: &[u8], options: ReadOptions) -> Result<Reading, Box<Fault>> {
        self.read(Cursor::new(input), options)
            .expect("reading from memory cannot fail")
    }

    /// The coverage of an input that is valid to the byte.
    pub fn validate(&self, input: &[u8]) -> Result<Coverage, Box<Fault>> {
        self.read_bytes(
            input,
            ReadOptions {
                strict: true,
                ..ReadOptions::default()
            },
        )
        .map(|reading| reading.coverage)
    }

    /// The values of a valid input in any layout.
    pub fn record(&self, input: &[u8]) -> Result<Record, Box<Fault>> {
        self.read_bytes(
            input,
            ReadOptions {
                record: true,
                ..ReadOptions::default()
            },
        )
        .map(|reading| reading.record)
    }
}
