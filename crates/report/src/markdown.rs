//! A statement's Markdown as HTML that can neither run nor fetch anything.

use base64::prelude::{BASE64_STANDARD, Engine};
use casewright_problem::names::InnerPath;
use casewright_problem::statement::math;
use casewright_run::program::Folder;
use pulldown_cmark::{
    CodeBlockKind, Event, HeadingLevel, LinkType, Options, Parser, Tag, TagEnd, html,
};

/// The raw HTML that is let through, as Markdown has no other way to say it.
const PLAIN_TAGS: [&str; 7] = [
    "<sub>", "</sub>", "<sup>", "</sup>", "<br>", "<br/>", "<br />",
];
const MAX_IMAGE: u64 = 8 << 20;

/// Raw HTML and the addresses of links are shown as text. Images are taken from `folder` alone.
pub(super) fn to_html<'a>(markdown: &'a str, folder: &Folder) -> String {
    // What takes the place of the end of each link and image that is open.
    let mut endings = Vec::new();
    let disarm = |event: Event<'a>| match event {
        Event::InlineHtml(tag) if PLAIN_TAGS.contains(&&*tag) => Event::InlineHtml(tag),
        Event::InlineHtml(text) | Event::Html(text) => Event::Text(text),
        Event::Start(Tag::HtmlBlock) => Event::Start(Tag::CodeBlock(CodeBlockKind::Indented)),
        Event::End(TagEnd::HtmlBlock) => Event::End(TagEnd::CodeBlock),
        Event::Start(Tag::Link {
            link_type,
            dest_url,
            ..
        }) => {
            let is_own_text = matches!(link_type, LinkType::Autolink | LinkType::Email);
            endings.push(Event::Text(if is_own_text {
                "".into()
            } else {
                format!(" ({dest_url})").into()
            }));
            Event::Text("".into())
        }
        Event::Start(Tag::Image {
            link_type,
            dest_url,
            title,
            id,
        }) => match embedded(&dest_url, folder) {
            Some(data) => {
                endings.push(Event::End(TagEnd::Image));
                Event::Start(Tag::Image {
                    link_type,
                    dest_url: data.into(),
                    title,
                    id,
                })
            }
            None => {
                endings.push(Event::Text(format!(" ({dest_url})]").into()));
                Event::Text("[image not shown: ".into())
            }
        },
        Event::End(TagEnd::Link | TagEnd::Image) => endings.pop().unwrap_or(Event::Text("".into())),
        Event::Start(Tag::Heading {
            level,
            id,
            classes,
            attrs,
        }) => Event::Start(Tag::Heading {
            level: below_title(level),
            id,
            classes,
            attrs,
        }),
        Event::End(TagEnd::Heading(level)) => Event::End(TagEnd::Heading(below_title(level))),
        Event::InlineMath(ref tex) | Event::DisplayMath(ref tex) => {
            let set = math::to_mathml(tex, matches!(event, Event::DisplayMath(_)));
            set.map_or(event, |markup| Event::InlineHtml(markup.into()))
        }
        other => other,
    };
    let options = Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_MATH;
    let mut page = String::new();
    html::push_html(&mut page, Parser::new_ext(markdown, options).map(disarm));
    page
}

/// The page has the first three levels for itself, the section and the statement's title.
fn below_title(level: HeadingLevel) -> HeadingLevel {
    HeadingLevel::try_from((level as usize + 2).max(4)).unwrap_or(HeadingLevel::H6)
}

/// A `data:` address. An SVG is safe among these, since as an image it may not run scripts or load other files.
fn embedded(address: &str, folder: &Folder) -> Option<String> {
    let path = InnerPath::try_from(address.to_owned()).ok()?;
    let kind = match path.rsplit_once('.')?.1.to_ascii_lowercase().as_str() {
        "png" => "png",
        "jpg" | "jpeg" => "jpeg",
        "gif" => "gif",
        "webp" => "webp",
        "svg" => "svg+xml",
        _ => return None,
    };
    Some(format!(
        "data:image/{kind};base64,{}",
        BASE64_STANDARD.encode(folder.read(&path, MAX_IMAGE).ok()?)
    ))
}
