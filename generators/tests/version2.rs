//! Digests of what version 2 of `random` and `boundary` writes. Locks depend on these bytes.

use casewright_generators::{Generator, Version, kit::Rng};
use casewright_validators::InputFormat;

mod digest;
use digest::{Digest, assert_digests};

#[test]
fn inputs_are_valid_and_never_change() {
    assert_digests(include_str!("digests/version2.txt"), |source, recipe| {
        let format = InputFormat::parse(source).unwrap();
        let generator = Generator::new(&format, Version::Two, recipe[0], &recipe[1..]).unwrap();
        Digest::of_seeds(|seed| {
            let input = generator.generate(&mut Rng::new(seed), &|| false);
            let input = input.unwrap_or_else(|error| panic!("{source}\n{recipe:?}: {error}"));
            if let Err(fault) = format.validate(&input) {
                panic!("{source}\n{recipe:?}: {}", fault.diagnostic);
            }
            Some(input)
        })
    });
}
