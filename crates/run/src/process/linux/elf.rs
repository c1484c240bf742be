//! Reads how much memory an executable asks for before it starts.

use std::fs::File;
use std::mem::offset_of;
use std::os::unix::fs::FileExt;
use std::path::Path;

use libc::{Elf64_Ehdr as Header, Elf64_Phdr as Segment};

/// The magic number, then the marks of a 64-bit little-endian file.
const SIGNATURE: &[u8] = b"\x7fELF\x02\x01";

/// The size of the program's code and static data once loaded, or `None` if it is not a 64-bit ELF file.
pub(super) fn loaded_size(program: &Path) -> Option<u64> {
    let file = File::open(program).ok()?;
    let number = |start: u64, offset: usize, width: usize| {
        let mut bytes = [0; 8];
        file.read_exact_at(&mut bytes[..width], start.checked_add(offset as u64)?)
            .ok()?;
        Some(u64::from_le_bytes(bytes))
    };
    if !number(0, 0, 8)?.to_le_bytes().starts_with(SIGNATURE) {
        return None;
    }
    let table = number(0, offset_of!(Header, e_phoff), 8)?;
    let mut total = 0_u64;
    for index in 0..number(0, offset_of!(Header, e_phnum), 2)? {
        let segment = table.checked_add(index * size_of::<Segment>() as u64)?;
        if number(segment, offset_of!(Segment, p_type), 4)? == u64::from(libc::PT_LOAD) {
            total = total.saturating_add(number(segment, offset_of!(Segment, p_memsz), 8)?);
        }
    }
    Some(total)
}
