//! Any text parses or is refused. A format can be written as prose and as C++, and whatever is
//! generated from it is valid for it.

#![no_main]

use casewright_generators::{Cases, Explorer, kit::Rng};
use casewright_validators::InputFormat;
use casewright_validators::cpp::{self, Convention};
use casewright_validators::prose::{self, Language, Prose};

const MAX_BYTES: usize = 300;

fn write_out(format: &InputFormat) {
    let prose = Prose::new(format, Language::English);
    prose.limits();
    prose::constraints(format, Language::Korean);
    for variable in format.variables() {
        prose.bound(variable, &variable.low);
        prose.bound(variable, &variable.high);
    }
    format.print(&[]);
    cpp::validator("fuzz", format, &[], Convention::Kattis);
}

fn assert_valid(format: &InputFormat, input: Option<&[u8]>) {
    if let Some(input) = input
        && let Err(fault) = format.validate(input)
    {
        let input = String::from_utf8_lossy(input);
        panic!("{}\nin {input:?}", fault.diagnostic);
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (source, constraint) = text.split_once('@').unwrap_or((text, ""));
    let format = match InputFormat::parse(source) {
        Ok(format) => format.constrained(constraint).unwrap_or(format),
        Err(mistake) => return drop(mistake.to_string()),
    };
    write_out(&format);
    let rng = &mut Rng::new(0);
    let explorer = Explorer::new(&format, Cases::stated(&format));
    let input = explorer.explore(MAX_BYTES, rng);
    assert_valid(&format, input.as_deref());
    if let Some(input) = input {
        let mutant = explorer.mutate(&format.record(&input).unwrap(), MAX_BYTES, rng);
        assert_valid(&format, mutant.as_deref());
    }
});
