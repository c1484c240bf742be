//! Formulas in TeX: parsed, and as MathML, which browsers set with no script.

use pulldown_latex::config::DisplayMode;
use pulldown_latex::{Event, Parser, RenderConfig, Storage, push_mathml};

const MAX_LENGTH: usize = 2000;
/// The parser would expand a macro that names itself for ever.
const DEFINERS: [&str; 3] = ["def", "command", "futurelet"];

/// `None` if the TeX is not understood.
pub fn parse<'a>(tex: &'a str, storage: &'a Storage) -> Option<Vec<Event<'a>>> {
    let is_definer = |rest: &str| {
        let name = rest.split(|c: char| !c.is_ascii_alphabetic()).next();
        name.is_some_and(|name| name == "let" || DEFINERS.iter().any(|it| name.ends_with(it)))
    };
    if tex.len() > MAX_LENGTH || tex.split('\\').skip(1).any(is_definer) {
        return None;
    }
    Parser::new(tex, storage).collect::<Result<_, _>>().ok()
}

/// `None` if the TeX is not understood.
pub fn to_mathml(tex: &str, is_display: bool) -> Option<String> {
    let storage = Storage::new();
    let events = parse(tex, &storage)?.into_iter();
    let config = RenderConfig {
        display_mode: if is_display {
            DisplayMode::Block
        } else {
            DisplayMode::Inline
        },
        ..RenderConfig::default()
    };
    let mut markup = String::new();
    push_mathml(&mut markup, events.map(Ok::<_, std::fmt::Error>), config).ok()?;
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
