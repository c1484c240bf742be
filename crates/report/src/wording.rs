//! Numbers, lists and excerpts as the page words them.

/// "1 test", "200,000 vertices".
pub(super) fn counted(count: usize, thing: &str) -> String {
    let digits = count.to_string();
    let thousands: Vec<_> = digits
        .as_bytes()
        .rchunks(3)
        .rev()
        .map(String::from_utf8_lossy)
        .collect();
    let things = match thing {
        _ if count == 1 => thing.into(),
        "vertex" => "vertices".into(),
        "leaf" => "leaves".into(),
        _ => format!("{thing}s"),
    };
    format!("{} {things}", thousands.join(","))
}

/// The first few names, and how many more there are.
pub(super) fn listed(names: &[String]) -> String {
    const SHOWN: usize = 5;
    if names.len() <= SHOWN {
        return names.join(", ");
    }
    format!(
        "{} and {} more",
        names[..SHOWN].join(", "),
        names.len() - SHOWN
    )
}

pub(super) fn size(bytes: u64) -> String {
    match bytes {
        ..1024 => format!("{bytes} B"),
        1024..1_048_576 => format!("{:.1} KB", bytes as f64 / 1024.0),
        _ => format!("{:.1} MB", bytes as f64 / 1_048_576.0),
    }
}

pub(super) fn duration(seconds: f64) -> String {
    if seconds < 1.0 {
        format!("{:.0} ms", 1000.0 * seconds)
    } else {
        format!("{seconds:.2} s")
    }
}

/// The top left corner of a file, with `…` wherever something is left out.
pub(super) fn excerpt(bytes: &[u8], lines: usize, columns: usize) -> String {
    let clip = |line: &[u8]| {
        // No character is longer than four bytes.
        let text = String::from_utf8_lossy(&line[..line.len().min(4 * (columns + 1))]);
        let mut characters = text.chars().map(|c| if c.is_control() { ' ' } else { c });
        let mut start: String = characters.by_ref().take(columns).collect();
        start.extend(characters.next().map(|_| '…'));
        start
    };
    let mut rest = bytes.trim_ascii_end().split(|&byte| byte == b'\n');
    let mut shown: Vec<_> = rest.by_ref().take(lines).map(clip).collect();
    shown.extend(rest.next().map(|_| "…".into()));
    shown.join("\n")
}

/// The first two lines and the last, since Java gives the cause of a crash first and Python last.
pub(super) fn reason(text: &str) -> String {
    let mut lines: Vec<_> = text.lines().collect();
    if lines.len() > 4 {
        lines.splice(2..lines.len() - 1, ["  | …"]);
    }
    excerpt(lines.join("\n").as_bytes(), 4, 200)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_excerpt_marks_what_it_leaves_out() {
        assert_eq!(
            excerpt("가나다라\nab\ncd\n".as_bytes(), 2, 3),
            "가나다…\nab\n…"
        );
        assert_eq!(excerpt(b"abc\nab\n", 2, 3), "abc\nab");
    }
}
