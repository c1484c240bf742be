//! The same stream as `stream.rs`, for generators that `rustc` compiles without any crates.

#[derive(Clone, Debug)]
pub(super) struct Stream {
    state: [u32; 16],
    block: [u32; 16],
    used: usize,
}

impl Stream {
    pub(super) fn new(key: [u8; 32]) -> Self {
        let mut state = [0; 16];
        let bytes = b"expand 32-byte k".chunks(4).chain(key.chunks(4));
        for (word, four) in state.iter_mut().zip(bytes) {
            *word = u32::from_le_bytes([four[0], four[1], four[2], four[3]]);
        }
        Self {
            state,
            block: [0; 16],
            used: 16,
        }
    }

    pub(super) fn next_u64(&mut self) -> u64 {
        if self.used == 16 {
            self.refill();
        }
        self.used += 2;
        u64::from(self.block[self.used - 1]) << 32 | u64::from(self.block[self.used - 2])
    }

    fn refill(&mut self) {
        let mut x = self.state;
        for round in 0..8 {
            // Odd rounds mix diagonals, even ones columns.
            let skew = round % 2;
            for lane in 0..4 {
                let [a, b, c, d] = [0, 1, 2, 3].map(|row| 4 * row + (lane + row * skew) % 4);
                for (sum, addend, mixed, turn) in
                    [(a, b, d, 16), (c, d, b, 12), (a, b, d, 8), (c, d, b, 7)]
                {
                    x[sum] = x[sum].wrapping_add(x[addend]);
                    x[mixed] = (x[mixed] ^ x[sum]).rotate_left(turn);
                }
            }
        }
        self.block = std::array::from_fn(|word| x[word].wrapping_add(self.state[word]));
        self.state[12] = self.state[12].wrapping_add(1);
        self.state[13] += u32::from(self.state[12] == 0);
        self.used = 0;
    }
}
