//! The system's allocator, except that running out of memory ends the tool as any other failure does.

#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::io::Write;

/// Exits with 2 and a message, where the standard allocator would abort.
pub struct Allocator;

fn or_exit(memory: *mut u8) -> *mut u8 {
    if memory.is_null() {
        // Standard error is not buffered, so this allocates nothing.
        let _ = std::io::stderr().write_all(b"error: this machine has run out of memory\n");
        std::process::exit(2);
    }
    memory
}

// SAFETY: each call goes to `System` with the caller's own arguments, and its result comes back unchanged.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller keeps the same contract.
        or_exit(unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller keeps the same contract.
        or_exit(unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, memory: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: the caller keeps the same contract.
        or_exit(unsafe { System.realloc(memory, layout, size) })
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        // SAFETY: the caller keeps the same contract.
        unsafe { System.dealloc(memory, layout) }
    }
}

/// Whether the system grants this many bytes. They are never touched, so asking costs no memory.
pub(super) fn can_reserve(bytes: u64) -> bool {
    let size = usize::try_from(bytes.max(1)).unwrap_or(usize::MAX);
    let Ok(layout) = Layout::array::<u8>(size) else {
        return false;
    };
    // SAFETY: the size is not zero. The optimiser would drop an allocation that it sees go unused.
    let memory = std::hint::black_box(unsafe { System.alloc(layout) });
    if !memory.is_null() {
        // SAFETY: it has just been allocated with this layout.
        unsafe { System.dealloc(memory, layout) };
    }
    !memory.is_null()
}
