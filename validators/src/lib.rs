//! The format language of casewright: one description of an input, and a reader that holds files
//! to it. Output checkers live here too. Nothing in this crate has side effects.
//!
//! ```
//! use casewright_validators::InputFormat;
//!
//! let format = InputFormat::parse("line N in 1..4  line a[N] in 0..9")?;
//! assert!(format.validate(b"2\n7 8\n").is_ok());
//! assert_eq!(format.validate(b"5\n").unwrap_err().diagnostic.message, "N is 5, outside 1..4");
//! # Ok::<(), casewright_validators::Diagnostic>(())
//! ```

#![warn(missing_docs)]

// Modules depend only on those in the rows below their own:
//
//   answer
//   parse, read, cpp, prose
//   print
//   eval, coverage
//   format
//   property, long
//   formula, pattern, checker
//   value, diagnostic, components

mod answer;
mod checker;
mod components;
mod coverage;
pub mod cpp;
mod diagnostic;
pub mod eval;
pub mod format;
mod formula;
mod long;
mod parse;
mod pattern;
mod print;
mod property;
pub mod prose;
mod read;
mod value;

pub use answer::AnswerCondition;
pub use checker::{Checker, Mismatch};
pub use components::Components;
pub use coverage::{Coverage, Reach};
pub use diagnostic::{Diagnostic, did_you_mean};
pub use eval::Cell;
pub use format::InputFormat;
pub use formula::Interval;
pub use parse::{Builder, KEYWORDS, Keyword, MAX_BLOCKS, Stated, Verb};
pub use print::Syntax;
pub use property::has_directed_cycle;
pub use read::{Fault, Layout, Note, ReadError, ReadOptions, Reading, Rule};
pub use value::{Int, Record, Value, decimal};
