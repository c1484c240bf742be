//! Makes inputs from a format: at random, at its boundaries, by mutation, by shrinking, and wrong on purpose.
//! Nothing in this crate has side effects, and the same seed always gives the same bytes.
//!
//! ```
//! use casewright_generators::{Plan, kit::Rng};
//! use casewright_validators::Format;
//!
//! let format = Format::parse("line N in 1..9  line p[N] permutation")?;
//! let input = Plan::random(&format, &["N=3", "p.shape=reversed"])?.generate(&mut Rng::new(1))?;
//! assert_eq!(input, b"3\n3 2 1\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod axis;
mod build;
pub mod cases;
mod explore;
pub mod infer;
mod invalid;
pub mod kit;
mod mutate;
mod nudge;
mod plan;
mod pool;
mod shapes;
mod shrink;

pub use explore::{explore, explore_largest};
pub use invalid::{Violation, violations};
pub use mutate::mutate;
pub use nudge::{Nudge, nudges};
pub use plan::{Plan, parameters};
pub use shrink::{Trial, shrink};
