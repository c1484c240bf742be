//! `prime`

use super::definition::{Breach, Check, Definition, Parameter, Verdict};
use crate::formula::is_prime;
use crate::value::Int;

pub(super) const PRIME: Definition = Definition {
    keyword: "prime",
    parameter: Parameter::None,
    check: Check::Integer(check),
    english: "{name} is a prime number",
    korean: "{topic} 소수(素數)이다",
    cpp: Some(("require_prime", include_str!("prime.cpp"))),
};

fn check(value: Int) -> Verdict {
    if value > u64::MAX.into() {
        return Breach::at(0, 0, format!("is {value}, but a prime must be below 2^64"));
    }
    if !is_prime(value) {
        return Breach::at(0, 0, format!("is {value}, which is not a prime"));
    }
    Ok(())
}
