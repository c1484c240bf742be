//! What a generator written in Rust may use: the pinned [`Rng`] and an argument reader.

mod args;
mod rng;
mod stream;

pub use args::{Args, run};
pub use rng::Rng;

/// This module as one file that needs only the standard library.
pub const SOURCE: &str = concat!(
    "mod stream {\n",
    include_str!("standalone_stream.rs"),
    "}\nmod rng {\n",
    include_str!("rng.rs"),
    "}\nmod args {\n",
    include_str!("args.rs"),
    "}\npub use self::{args::*, rng::*};\n",
);
