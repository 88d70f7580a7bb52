//! Splits a line of a list into names.

/// Lines that begin so are comments.
const COMMENTS: [&str; 3] = ["#", "%", "//"];

/// The lines that hold data, without their comments.
pub(super) fn data_lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    let mut rest = text;
    let lines = std::iter::from_fn(move || {
        let end = memchr::memchr2(b'\n', b'\r', rest.as_bytes()).unwrap_or(rest.len());
        let line = (!rest.is_empty()).then(|| &rest[..end]);
        rest = rest.get(end + 1..).unwrap_or_default();
        line
    });
    lines.map(without_comment).filter(|line| !line.is_empty())
}

fn without_comment(line: &str) -> &str {
    let line = line.trim();
    if COMMENTS.iter().any(|mark| line.starts_with(mark)) {
        return "";
    }
    let has_mark = memchr::memchr2(b'#', b'/', line.as_bytes()).is_some() && !line.contains('"');
    let marks = [" # ", "\t# ", " // ", "\t// "].into_iter().filter(|_| has_mark);
    marks.filter_map(|mark| line.find(mark)).min().map_or(line, |end| line[..end].trim_end())
}

/// The names of a line. Where it has a tab, a comma or a semicolon, spaces part no names. A name may be in quotes.
pub(super) fn split<'a>(line: &'a str, names: &mut Vec<&'a str>) {
    names.clear();
    if line.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b' ') {
        return names.extend(line.split_ascii_whitespace());
    }
    let is_strong = |c: char| matches!(c, '\t' | ',' | ';' | '，' | '、');
    let unquoted = || line.split('"').step_by(2);
    let has_strong = unquoted().any(|part| part.contains(is_strong));
    let parts = |c: char| if has_strong { is_strong(c) } else { c.is_whitespace() };
    let mut rest = line.trim_start();
    while !rest.is_empty() {
        let quoted = rest.strip_prefix('"').and_then(|inner| Some(inner.split_at(closing_quote(inner)?)));
        let (name, after) = match quoted {
            Some((name, after)) => (name, &after[1..]),
            None => rest.split_at(rest.find(parts).unwrap_or(rest.len())),
        };
        names.extend(Some(name.trim()).filter(|name| !name.is_empty()));
        rest = after.trim_start_matches(|c: char| parts(c) || c.is_whitespace());
    }
}

/// Within quotes, a spreadsheet writes a quote twice.
fn closing_quote(text: &str) -> Option<usize> {
    let mut from = 0;
    loop {
        let quote = from + text[from..].find('"')?;
        if !text[quote + 1..].starts_with('"') {
            return Some(quote);
        }
        from = quote + 2;
    }
}
