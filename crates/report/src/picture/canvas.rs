//! What a picture is made of: SVG paths and labels, which the page's style sheet colours by class.

use serde::Serialize;
use std::collections::BTreeMap;
use std::fmt;

/// The size in pixels of a picture. A grid keeps its own proportions.
pub(super) const WIDTH: f64 = 172.0;
pub(super) const HEIGHT: f64 = 124.0;

/// One path for each class, so that a thousand pictures make few elements. They are painted in the order of the names.
#[derive(Debug, Default, Serialize)]
pub(crate) struct Marks(BTreeMap<String, String>);

impl Marks {
    pub(crate) fn add(&mut self, class: &str, path: fmt::Arguments<'_>) {
        self.0
            .entry(class.into())
            .or_default()
            .push_str(&path.to_string());
    }
}

#[derive(Debug, Serialize)]
pub(super) struct Label {
    class: &'static str,
    /// One position, or one for each character.
    x: String,
    y: String,
    text: String,
}

#[derive(Debug, Serialize)]
pub(super) struct Picture {
    pub(super) kind: &'static str,
    /// What the format calls the thing shown.
    pub(super) name: String,
    pub(super) caption: String,
    pub(super) width: f64,
    pub(super) height: f64,
    /// Pixels for each unit of the marks.
    pub(super) scale: f64,
    pub(super) marks: Marks,
    labels: Vec<Label>,
}

impl Picture {
    pub(super) fn new(kind: &'static str, name: &str, caption: String) -> Self {
        let (marks, labels) = Default::default();
        Self {
            kind,
            name: name.into(),
            caption,
            width: WIDTH,
            height: HEIGHT,
            scale: 1.0,
            marks,
            labels,
        }
    }

    pub(super) fn line(&mut self, class: &str, (x1, y1): (f64, f64), (x2, y2): (f64, f64)) {
        self.marks
            .add(class, format_args!("M{x1:.0} {y1:.0}L{x2:.0} {y2:.0}"));
    }

    /// A stroke of no length, which its round ends make a disc.
    pub(super) fn dot(&mut self, class: &str, (x, y): (f64, f64)) {
        self.marks.add(class, format_args!("M{x:.0} {y:.0}h0"));
    }

    pub(super) fn rectangle(
        &mut self,
        class: &str,
        (x, y): (f64, f64),
        (width, height): (f64, f64),
    ) {
        self.marks.add(
            class,
            format_args!("M{x:.1} {y:.1}h{width:.1}v{height:.1}h-{width:.1}z"),
        );
    }

    pub(super) fn label(&mut self, class: &'static str, (x, y): (f64, f64), text: String) {
        self.labels.push(Label {
            class,
            x: format!("{x:.0}"),
            y: format!("{y:.0}"),
            text,
        });
    }

    /// A row of characters, each at its own `x`.
    pub(super) fn letters(&mut self, letters: &[(f64, char)], y: f64) {
        let x = letters
            .iter()
            .map(|(x, _)| x.to_string())
            .collect::<Vec<_>>()
            .join(" ");
        let text = letters.iter().map(|(_, letter)| letter).collect();
        self.labels.extend((!letters.is_empty()).then(|| Label {
            class: "cell",
            x,
            y: y.to_string(),
            text,
        }));
    }
}

/// Where `value` lies between `low` and `high`, from 0 to 1; the middle if they are equal.
pub(super) fn between(value: f64, low: f64, high: f64) -> f64 {
    if high > low {
        (value - low) / (high - low)
    } else {
        0.5
    }
}
