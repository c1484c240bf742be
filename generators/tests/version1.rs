//! Digests of what version 1 of `random` and `boundary` writes. Locks depend on these bytes.

use casewright_generators::{Plan, kit::Rng};
use casewright_validators::Format;

mod digest;
use digest::{Digest, assert_digests};

#[test]
fn released_bytes_never_change() {
    assert_digests(include_str!("digests/version1.txt"), |source, recipe| {
        let format = Format::parse(source).unwrap();
        let plan = match recipe {
            ["random", arguments @ ..] => Plan::random(&format, arguments),
            ["boundary", arguments @ ..] => Plan::boundary(&format, arguments),
            _ => panic!("{recipe:?} is not a built-in generator"),
        };
        let plan = plan.unwrap();
        Digest::of_seeds(|seed| plan.generate(&mut Rng::new(seed)).ok())
    });
}
