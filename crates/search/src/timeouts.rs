//! Keeps a search to the inputs that a slow program, such as a brute force, can solve.
//!
//! After its first time-out the program gets only a short time for each input, and inputs that
//! are as large as one that timed out are mostly passed over.

use super::faults::keep_input;
use anyhow::Result;
use casewright_problem::jury::Jury;
use casewright_run::process::Limits;
use parking_lot::Mutex;
use std::collections::HashMap;
use std::time::{Duration, Instant};

/// The short time is this, and so many times the program's quickest run.
const SHORT_TIME: Duration = Duration::from_millis(50);
const SHORT_FACTOR: u32 = 5;
/// Size only hints at cost, so large inputs are still tried for this share of the time.
const RETRY_SHARE: f64 = 0.1;
/// The most that a tiny input has: 12 numbers below 128.
const TINY: Size = Size {
    tokens: 12,
    bits: 6,
};
const TINY_BYTES: usize = 100;

/// The two things that make an input costly.
#[derive(Clone, Copy)]
struct Size {
    tokens: usize,
    /// The logarithm of the largest number.
    bits: u32,
}

impl Size {
    fn of(input: &[u8]) -> Self {
        let mut size = Self { tokens: 0, bits: 0 };
        for token in input.split(u8::is_ascii_whitespace) {
            let number = str::from_utf8(token).ok().and_then(|it| it.parse().ok());
            match number.map(i64::unsigned_abs) {
                Some(number) => {
                    size.tokens += 1;
                    size.bits = size.bits.max(number.max(1).ilog2());
                }
                None => size.tokens += token.len(),
            }
        }
        size
    }

    fn is_nearly(self, other: Self) -> bool {
        4 * self.tokens >= 3 * other.tokens && self.bits + 1 >= other.bits
    }
}

/// Whether an input has so few and so small values that not even a brute force should take long.
pub(super) fn is_tiny(input: &[u8]) -> bool {
    if input.len() > TINY_BYTES {
        return false;
    }
    let size = Size::of(input);
    size.tokens <= TINY.tokens && size.bits <= TINY.bits
}

#[derive(Default)]
pub(super) struct Timeouts(Mutex<State>);

#[derive(Default)]
struct State {
    /// By the label of a program.
    quickest: HashMap<String, Duration>,
    sizes: Vec<Size>,
    /// When the first time-out ended, and how long the later ones took.
    lost: Option<(Instant, Duration)>,
    /// The shortest input that timed out, and the program that did.
    shortest: Option<(Vec<u8>, String)>,
}

impl Timeouts {
    pub(super) fn any(&self) -> bool {
        self.0.lock().lost.is_some()
    }

    /// Whether an input is better not tried.
    pub(super) fn rule_out(&self, input: &[u8]) -> bool {
        let Some((since, lost)) = self.0.lock().lost else {
            return false;
        };
        let size = Size::of(input);
        lost >= since.elapsed().mul_f64(RETRY_SHARE)
            && self.0.lock().sizes.iter().any(|&it| size.is_nearly(it))
    }

    /// Calls `run` with the limits that the program `label` gets now. `None` is a time-out.
    pub(super) fn watch<T, E>(
        &self,
        label: &str,
        mut limits: Limits,
        input: &[u8],
        run: impl FnOnce(Limits) -> Result<Option<T>, E>,
    ) -> Result<Option<T>, E> {
        let state = self.0.lock();
        if let (Some(_), Some(&time)) = (state.lost, state.quickest.get(label)) {
            limits.cpu = limits.cpu.min(SHORT_TIME + SHORT_FACTOR * time);
        }
        drop(state);
        let start = Instant::now();
        let result = run(limits)?;
        match result {
            Some(_) => self.0.lock().note_run(label, start.elapsed()),
            None => self.0.lock().note_timeout(label, input, start),
        }
        Ok(result)
    }

    /// A time-out on a short input may be a bug, so the shortest is kept for a look.
    pub(super) fn warn(&self, jury: &Jury<'_>) -> Result<()> {
        let state = self.0.lock();
        if let Some((input, label)) = &state.shortest {
            jury.env.progress.warn(&format!(
                "{label} took too much time or memory on some inputs, so the search kept to \
                 smaller ones; the shortest of {} has {} bytes and is kept as {}",
                state.sizes.len(),
                input.len(),
                keep_input(jury, input)?
            ));
        }
        Ok(())
    }
}

impl State {
    fn note_run(&mut self, label: &str, time: Duration) {
        let quickest = self.quickest.entry(label.into()).or_insert(time);
        *quickest = time.min(*quickest);
    }

    fn note_timeout(&mut self, label: &str, input: &[u8], start: Instant) {
        self.sizes.push(Size::of(input));
        let (since, lost) = self.lost.get_or_insert((Instant::now(), SHORT_TIME));
        *lost += start.max(*since).elapsed();
        let shortest = self.shortest.as_ref();
        if shortest.is_none_or(|(other, _)| input.len() < other.len()) {
            self.shortest = Some((input.to_vec(), label.into()));
        }
    }
}
