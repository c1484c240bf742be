//! What a generator written in Rust may use: the pinned [`Rng`] and an argument reader.

mod args;
mod rng;
#[cfg(test)]
mod standalone_stream;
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

#[cfg(test)]
mod tests {
    use super::*;

    /// Every lock depends on these draws.
    #[test]
    fn draws_are_pinned() {
        let mut rng = Rng::new(0);
        assert_eq!(
            [rng.bits(), rng.bits()],
            [0xd640_5f89_2fef_003e, 0xa1a5_091f_e8b8_5b7f]
        );
        let mut rng = Rng::new(1);
        let ranges = [9, 999_999_999, u64::MAX / 3 * 2, u64::MAX].map(|most| rng.up_to(most));
        assert_eq!(
            ranges,
            [
                3,
                294_927_325,
                11_266_695_984_560_961_062,
                15_787_497_398_399_704_360
            ]
        );
        assert_eq!(
            [(); 8].map(|()| rng.weighted(&[1, 0, 3, 6])),
            [2, 3, 3, 3, 3, 3, 2, 2]
        );
        let mut items = [0, 1, 2, 3, 4, 5, 6, 7];
        rng.shuffle(&mut items);
        assert_eq!(items, [0, 3, 2, 7, 5, 4, 1, 6]);
    }

    #[test]
    fn both_streams_agree() {
        let key = std::array::from_fn(|byte| byte as u8 * 7);
        let (mut ours, mut theirs) = (
            standalone_stream::Stream::new(key),
            stream::Stream::new(key),
        );
        for _ in 0..1000 {
            assert_eq!(ours.next_u64(), theirs.next_u64());
        }
    }
}
