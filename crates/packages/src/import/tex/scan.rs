//! Takes pieces of TeX from the front of a text.

/// Takes the text up to `end`, and `end` itself. What follows a backslash ends nothing.
pub(super) fn until<'t>(rest: &mut &'t str, end: &str) -> &'t str {
    let (mut letters, mut stop) = (rest.char_indices(), rest.len());
    while let Some((at, letter)) = letters.next() {
        if rest[at..].starts_with(end) {
            stop = at;
            break;
        } else if letter == '\\' {
            letters.next();
        }
    }
    let taken = &rest[..stop];
    *rest = rest.get(stop + end.len()..).unwrap_or_default();
    taken
}

/// Takes the text up to the `close` that matches an `open` already taken.
pub(super) fn balanced<'t>(rest: &mut &'t str, open: &str, close: &str) -> &'t str {
    let (whole, mut unclosed, mut length) = (*rest, 1, 0);
    while unclosed > 0 && !rest.is_empty() {
        length = whole.len() - rest.len();
        let piece = until(rest, close);
        length += piece.len();
        unclosed += piece.matches(open).count() - piece.matches(&format!("\\{open}")).count();
        unclosed -= 1;
    }
    &whole[..length]
}

/// Takes the next argument in braces, after any in brackets.
pub(super) fn argument<'t>(rest: &mut &'t str) -> &'t str {
    option(rest);
    let Some(inside) = rest.trim_start().strip_prefix('{') else {
        return "";
    };
    *rest = inside;
    balanced(rest, "{", "}")
}

pub(super) fn option<'t>(rest: &mut &'t str) -> Option<&'t str> {
    *rest = rest.strip_prefix('[')?;
    Some(until(rest, "]"))
}
