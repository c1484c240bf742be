//! Ctrl-C, SIGTERM and faults of the machine, turned into a flag that long work checks.

use std::sync::atomic::{AtomicBool, Ordering};

/// What shells report for a command ended by Ctrl-C.
const EXIT_CODE: i32 = 130;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// The error of work that stopped because the user asked it to, or the machine failed.
#[derive(Debug, thiserror::Error)]
#[error("interrupted")]
pub struct Interrupted;

/// Makes the first Ctrl-C or SIGTERM stop every run with [`Interrupted`], and the second exit at once.
pub fn watch_interrupts() {
    // Without a handler the signal simply ends the tool, which is an acceptable way to stop.
    let _ = ctrlc::set_handler(|| {
        if INTERRUPTED.swap(true, Ordering::Relaxed) {
            std::process::exit(EXIT_CODE);
        }
    });
}

pub(super) fn stop() {
    INTERRUPTED.store(true, Ordering::Relaxed);
}

/// Whether the tool has to stop.
pub fn interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

pub fn check() -> Result<(), Interrupted> {
    match interrupted() {
        true => Err(Interrupted),
        false => Ok(()),
    }
}
