//! The alternatives for the sizes, which all belong to one part.

use super::{Place, Places};
use crate::patterns::alternative::Rank::{Classic, Core, Low, Plain, Rare};
use crate::patterns::alternative::{Alternative, Kind, Part, Value};
use casewright_validators::format::Expr;
use casewright_validators::{InputFormat, Int};

/// Only so many sizes are made small in turn.
const MAX_LOPSIDED: usize = 4;

struct Size {
    key: String,
    span: Int,
    /// Whether it is the length of a word that another word came before.
    is_later_word: bool,
}

impl Size {
    fn value(&self, is_halved: bool) -> Value {
        let span = self.span;
        Value::Size { span, is_halved }
    }
}

/// The key that sets the length of a word, unless a formula fixes that.
pub(super) fn length_key(format: &InputFormat, word: &Place<'_>) -> Option<String> {
    match (&word.variable.low.expr, &word.variable.high.expr) {
        (low, high) if low != high => Some(format!("{}.length", word.key)),
        (&Expr::Number(slot), _) => Some(format.names[slot].clone()),
        _ => None,
    }
}

/// The count of cases, and all the others.
fn sizes(places: &Places<'_>) -> (Option<Size>, Vec<Size>) {
    let (mut cases, mut sizes) = (None, Vec::new());
    let size = |place: &Place<'_>, key| Size {
        key,
        span: place.high - place.low,
        is_later_word: false,
    };
    for place in &places.sizes {
        match Some(place.variable.slot) == places.case_count {
            true => cases = Some(size(place, place.key.clone())),
            false => sizes.push(size(place, place.key.clone())),
        }
    }
    for (index, word) in places.words.iter().enumerate() {
        let Some(key) = length_key(places.format, word) else {
            continue;
        };
        if sizes.iter().all(|size| size.key != key) {
            sizes.push(size(word, key.clone()));
        }
        if let Some(size) = sizes.iter_mut().find(|size| size.key == key) {
            let is_shared = length_key(places.format, &places.words[0]) == Some(key);
            size.is_later_word = index > 0 && word.count == 1 && !is_shared;
        }
    }
    sizes.retain(|size| size.span > 0);
    (cases, sizes)
}

pub(super) fn of(places: &Places<'_>) -> Part {
    let (cases, sizes) = sizes(places);
    let fewest = places.case_count.and_then(|it| places.format.extent(it));
    let one_case = if fewest.is_some_and(|(low, _)| low < 1) {
        "1"
    } else {
        "min"
    };
    // With nothing else to grow, the cases are the size.
    let count = |many: bool| match &cases {
        Some(cases) if many || sizes.is_empty() => Some((&cases.key, cases.value(false))),
        Some(cases) => Some((&cases.key, Value::Text(one_case.into()))),
        None => None,
    };
    let all = |rank, name, about: &str, many, value: &dyn Fn(&Size) -> Value| {
        let values = sizes.iter().map(|size| (&size.key, value(size)));
        let start = Alternative::new(rank, name, about);
        (values.chain(count(many))).fold(start, |it, (key, value)| it.with_value(key, value))
    };
    let text = |text: &'static str| move |_: &Size| Value::Text(text.into());
    let largest = |size: &Size| size.value(false);
    // A pattern of half the length of its text is the slowest to look for.
    let usual = |size: &Size| size.value(size.is_later_word);
    let mut alternatives = vec![
        all(Plain, "", "Largest sizes", false, &usual),
        all(Low, "smallest", "Least sizes", false, &text("min")),
        all(Classic, "", "Every size at its greatest", false, &largest),
        all(Rare, "half", "Half the greatest sizes", false, &|it| {
            it.value(true)
        }),
    ];
    if cases.is_some() {
        alternatives.extend([
            all(Core, "many-cases", "The most cases", true, &largest),
            all(
                Core,
                "many-cases",
                "Many small cases",
                true,
                &text("min..min+7"),
            ),
            all(
                Classic,
                "many-cases",
                "Many least cases",
                true,
                &text("min"),
            ),
        ]);
    }
    // Whoever clears a table for each case pays for the largest that it has been.
    if let (Some(cases), [size, ..]) = (cases.as_ref().filter(|it| it.span >= 100), &sizes[..]) {
        let about = "A large case among many small ones";
        // Each may take half of a total.
        let count = cases.span.min(size.span / 2);
        let mix = format!("min:{},min+{}:1", 1 + count / 30, size.span / 2);
        let mixed = all(Classic, "mixed-cases", about, true, &text("min"));
        alternatives.push(
            mixed
                .with(&size.key, mix)
                .with(&cases.key, format!("min+{count}")),
        );
    }
    let lopsided = sizes.iter().take(MAX_LOPSIDED).filter(|_| sizes.len() > 1);
    for size in lopsided {
        let root = format!("min+{}", size.span.isqrt());
        for (rank, value, about) in [
            (Core, "min", "at its least"),
            (Classic, "min+2..min+9", "small"),
            (Classic, &root, "at the root of its greatest"),
        ] {
            let about = format!("{} {about}, other sizes largest", size.key);
            alternatives
                .push(all(rank, "lopsided", &about, false, &largest).with(&size.key, value));
        }
    }
    Part {
        kind: Kind::Sizes,
        alternatives,
    }
}
