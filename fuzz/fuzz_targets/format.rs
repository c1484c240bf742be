//! Any text parses or is refused, and whatever is generated from a format is valid for it.

#![no_main]

use casewright_generators::{explore, kit::Rng, mutate};
use casewright_validators::Format;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (source, constraint) = text.split_once('@').unwrap_or((text, ""));
    let format = match Format::parse(source) {
        Ok(format) => format.constrained(constraint).unwrap_or(format),
        Err(mistake) => return drop(mistake.to_string()),
    };
    let mut rng = Rng::new(0);
    let Some(input) = explore(&format, 300, &mut rng) else {
        return;
    };
    let check = |input: &[u8]| {
        let fault = format.validate(input).err().map(|fault| fault.diagnostic);
        assert!(
            fault.is_none(),
            "{fault:?} in {:?}",
            String::from_utf8_lossy(input)
        );
    };
    check(&input);
    mutate(&format, &format.record(&input).unwrap(), 300, &mut rng).inspect(|mutant| check(mutant));
});
