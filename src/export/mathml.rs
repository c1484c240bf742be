//! Formulas as MathML, which browsers set with no script.

use pulldown_latex::config::DisplayMode;
use pulldown_latex::{Parser, RenderConfig, Storage, push_mathml};

const MAX_LENGTH: usize = 2000;
/// The converter would expand a macro that names itself for ever.
const DEFINERS: [&str; 4] = ["def", "command", "\\let", "\\futurelet"];

/// `None` if the TeX is not understood.
pub(super) fn from_tex(tex: &str, is_display: bool) -> Option<String> {
    if tex.len() > MAX_LENGTH || DEFINERS.iter().any(|word| tex.contains(word)) {
        return None;
    }
    let storage = Storage::new();
    let events: Vec<_> = Parser::new(tex, &storage).collect();
    if events.iter().any(Result::is_err) {
        return None;
    }
    let config = RenderConfig {
        display_mode: if is_display {
            DisplayMode::Block
        } else {
            DisplayMode::Inline
        },
        ..RenderConfig::default()
    };
    let mut markup = String::new();
    push_mathml(&mut markup, events.into_iter(), config).ok()?;
    // The converter writes some signs as they are, and one entity that XML lacks.
    let markup = markup.replace("<</", "&lt;</").replace("&nbsp;", "&#160;");
    is_only_mathml(&markup).then_some(markup)
}

/// The author's text must not have become an element of the page.
fn is_only_mathml(markup: &str) -> bool {
    let Ok(document) = roxmltree::Document::parse(markup) else {
        return false;
    };
    let mut elements = document.descendants().filter(|node| node.is_element());
    elements.all(|element| {
        let name = element.tag_name().name();
        let mut attributes = element.attributes().map(|it| it.name().to_lowercase());
        name.starts_with('m')
            && name != "meta"
            && attributes.all(|name| !name.starts_with("on") && name != "href")
    })
}
