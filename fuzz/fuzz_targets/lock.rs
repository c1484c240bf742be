//! Any text is a lock or is refused.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    drop(casewright_problem::lock::Lock::parse(text).map_err(|mistake| mistake.to_string()));
});
