//! The canonical layout of text that no format describes.

/// LF line ends, no blanks at the end of a line, and a final newline.
pub(crate) fn tidy(text: Vec<u8>) -> Vec<u8> {
    let untidy = |pair: &[u8]| pair[1] == b'\n' && b" \t\r".contains(&pair[0]);
    if text.last().is_none_or(|&last| last == b'\n') && !text.windows(2).any(untidy) {
        return text;
    }
    let mut tidied = Vec::with_capacity(text.len() + 1);
    for line in text.split_inclusive(|&byte| byte == b'\n') {
        tidied.extend_from_slice(line.trim_ascii_end());
        tidied.push(b'\n');
    }
    tidied
}

/// LF line ends, a final newline and no byte-order mark.
pub(super) fn is_unix_text(text: &[u8]) -> bool {
    !text.contains(&b'\r')
        && text.ends_with(b"\n")
        && encoding_rs::Encoding::for_bom(text).is_none()
}

/// Text in no encoding that people save, so that tidying would damage it.
pub(super) fn is_binary(bytes: &[u8]) -> bool {
    let is_text = str::from_utf8(bytes).is_ok_and(|text| !text.contains('\0'));
    !is_text && encoding_rs::Encoding::for_bom(bytes).is_none()
}

/// [`tidy`], and also UTF-8 without a byte-order mark or blank lines at the end.
pub(super) fn tidy_input(text: &[u8]) -> Vec<u8> {
    let text = casewright_run::files::without_mark(text.into());
    tidy(text.trim_ascii_end().into())
}
