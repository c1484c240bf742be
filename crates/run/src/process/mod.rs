//! Runs other programs under limits and, on Linux, contained.
//!
//! This is the only module that spawns programs, and the only one that differs by platform.

mod allocator;
mod dialogue;
mod files;
mod interrupts;
mod launch;
pub(crate) mod machine;
mod outcome;
mod scratch;
mod stderr;

#[cfg_attr(
    all(
        target_os = "linux",
        any(target_arch = "x86_64", target_arch = "aarch64")
    ),
    path = "linux/mod.rs"
)]
#[cfg_attr(
    not(all(
        target_os = "linux",
        any(target_arch = "x86_64", target_arch = "aarch64")
    )),
    path = "portable/mod.rs"
)]
mod platform;

#[cfg(all(
    test,
    target_os = "linux",
    any(target_arch = "x86_64", target_arch = "aarch64")
))]
#[allow(dead_code, unreachable_pub, reason = "here only its own tests call it")]
mod portable;

pub use allocator::Allocator;
pub(crate) use dialogue::Party;
pub use dialogue::{Communication, Dialogue, Interaction, Side, Stall, Wiring};
pub(crate) use files::make_executable;
pub use interrupts::{Interrupted, check as check_interrupt, interrupted, watch_interrupts};
pub use launch::{Invocation, Launch, Serving};
pub(crate) use launch::{NoContainment, search_path};
pub use machine::MachineFault;
pub(crate) use outcome::Served;
pub use outcome::{Ending, Limits, Run};
pub use platform::{Runner, containment_available, exchange_folders, serve_if_supervisor};
pub(crate) use platform::{Server, communicate, interact, is_readable_by_all};
pub use scratch::Scratch;
