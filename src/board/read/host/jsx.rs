//! JSX elements, whose text is no code: a quote or `/*` in it opens nothing.

use super::tokens::is_in_word;

/// The end of the element that starts at `at`, or `None` if it is none.
///
/// `braces` cuts the code after a `{`, and gives its end.
pub fn element_end(code: &str, mut at: usize, braces: &mut dyn FnMut(usize) -> Option<usize>) -> Option<usize> {
    let (bytes, mut depth) = (code.as_bytes(), 0usize);
    loop {
        at = match *bytes.get(at)? {
            b'<' => {
                let is_closing = bytes.get(at + 1) == Some(&b'/');
                let end = tag_end(code, at + 1 + usize::from(is_closing), braces)?;
                if is_closing {
                    depth = depth.checked_sub(1)?;
                } else if bytes[end - 2] != b'/' {
                    depth += 1;
                }
                if depth == 0 {
                    return Some(end);
                }
                end
            }
            b'{' => braces(at)?,
            // JSX forbids these in text, so this was a comparison or a type.
            b'>' | b'}' => return None,
            _ => at + 1,
        };
    }
}

fn tag_end(code: &str, mut at: usize, braces: &mut dyn FnMut(usize) -> Option<usize>) -> Option<usize> {
    let bytes = code.as_bytes();
    loop {
        at = match *bytes.get(at)? {
            b'>' => return Some(at + 1),
            b'{' => braces(at)?,
            quote @ (b'"' | b'\'') => at + 2 + memchr::memchr(quote, &bytes[at + 1..])?,
            b'/' if bytes.get(at + 1) == Some(&b'*') => at + 2 + code[at..].find("*/")?,
            b'/' if bytes.get(at + 1) == Some(&b'/') => at + memchr::memchr(b'\n', &bytes[at..])?,
            byte if is_in_word(byte) || byte.is_ascii_whitespace() || b"=.:-$/".contains(&byte) => at + 1,
            _ => return None,
        };
    }
}
