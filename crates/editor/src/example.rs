//! Draws inputs that are small enough to show beside the cursor.

use casewright_generators::kit::Rng;
use casewright_generators::{Cases, Explorer, Generator};
use casewright_validators::InputFormat;
use itertools::Itertools;
use std::time::{Duration, Instant};

/// The editor waits for an answer, so a format that is hard to draw gets no example.
const PATIENCE: Duration = Duration::from_secs(1);
/// In bytes. The first of these that the format allows is taken.
const SIZES: [usize; 3] = [80, 2 << 10, 1 << 20];
const DRAWS: u64 = 12;
const MAX_RECIPE_BYTES: usize = 64 << 20;
const LINES: usize = 16;
const WIDTH: usize = 72;

fn deadline() -> impl Fn() -> bool {
    let start = Instant::now();
    move || start.elapsed() > PATIENCE
}

/// In Markdown. The most varied of a few small inputs shows most of a format.
pub(crate) fn of_format(format: &InputFormat) -> String {
    let explorer = Explorer::new(format, Cases::stated(format));
    let is_late = deadline();
    let most_varied = |size: usize| {
        let draw = |seed| explorer.explore_until(&is_late, size, &mut Rng::new(seed));
        let variety = |input: &Vec<u8>| input.split(u8::is_ascii_whitespace).unique().count();
        (0..DRAWS).filter_map(draw).max_by_key(variety)
    };
    match SIZES.into_iter().find_map(most_varied) {
        Some(input) => shown("An input of this format:", &input),
        None => "No small input of this format could be drawn.".into(),
    }
}

/// In Markdown.
pub(crate) fn of_generator(generator: Generator<'_>) -> String {
    let generator = generator.limited_to(MAX_RECIPE_BYTES);
    match generator.generate(&mut Rng::new(0), &deadline()) {
        Ok(input) => shown(
            &format!(
                "An input of this recipe under the whole format, of {} bytes:",
                input.len()
            ),
            &input,
        ),
        Err(error) => shown("No input was drawn:", error.to_string().as_bytes()),
    }
}

/// The text is indented, since a fence could be closed by the input's own letters.
pub(crate) fn shown(title: &str, text: &[u8]) -> String {
    let text = String::from_utf8_lossy(text);
    let cut = |line: &str| match line.char_indices().nth(WIDTH) {
        Some((end, _)) => format!("    {}…", &line[..end]),
        None => format!("    {line}"),
    };
    let more = text.lines().nth(LINES).map(|_| "    …".into());
    let lines = text.lines().take(LINES).map(cut).chain(more).join("\n");
    format!("{title}\n\n{lines}\n")
}
