//! A language server for `input.format`, and for the recipes in `problem.toml`. It runs no program of a problem.

mod document;
mod example;
mod format;
mod recipe;
mod server;

pub use server::serve;

/// One word that an editor may offer.
struct Completion {
    word: String,
    /// What it means or allows.
    detail: String,
}
