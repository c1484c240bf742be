//! Keeps a bounded part of a program's standard error.

use std::io::{self, Write};

const HEAD_BYTES: usize = 12 * 1024;
const TAIL_BYTES: usize = 4 * 1024;
const GAP: &[u8] = b"\n[...]\n";

/// The beginning of a stream, where a compiler's first error is, and its end, where a crash is explained.
#[derive(Default)]
pub(super) struct Excerpt {
    head: Vec<u8>,
    tail: Vec<u8>,
    has_gap: bool,
}

impl Excerpt {
    pub(super) fn into_bytes(self) -> Vec<u8> {
        let gap = if self.has_gap { GAP } else { &[] };
        [&self.head, gap, &self.tail].concat()
    }
}

impl Write for Excerpt {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let (head, rest) = bytes.split_at(bytes.len().min(HEAD_BYTES - self.head.len()));
        self.head.extend_from_slice(head);
        self.tail.extend_from_slice(rest);
        let excess = self.tail.len().saturating_sub(TAIL_BYTES);
        self.tail.drain(..excess);
        self.has_gap |= excess > 0;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn excerpt(text: &[u8]) -> Vec<u8> {
        let mut excerpt = Excerpt::default();
        text.chunks(1000)
            .for_each(|chunk| excerpt.write_all(chunk).unwrap());
        excerpt.into_bytes()
    }

    #[test]
    fn only_the_middle_of_a_long_stream_is_dropped() {
        let text: Vec<u8> = (0..100_000_u32).map(|index| (index % 251) as u8).collect();
        let fitting = &text[..HEAD_BYTES + TAIL_BYTES];
        assert_eq!(excerpt(fitting), fitting);
        assert_eq!(
            excerpt(&text),
            [&text[..HEAD_BYTES], GAP, &text[text.len() - TAIL_BYTES..]].concat()
        );
    }
}
