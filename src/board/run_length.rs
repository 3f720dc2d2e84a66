//! Run-length text, as Sokoban rows and moves use it: `3#`, `2(3(#-)#)`.

const DEEPEST_GROUP: usize = 32;

/// How many characters the text stands for, at most `usize::MAX`; `None` if it is not well formed.
pub fn length(text: &str) -> Option<usize> {
    let mut groups: Vec<(usize, usize)> = Vec::new();
    let (mut total, mut times) = (0usize, None::<usize>);
    for c in text.chars() {
        match c {
            '0'..='9' => times = Some(times.unwrap_or(0).saturating_mul(10).saturating_add(c as usize - '0' as usize)),
            '\n' | '\r' => {}
            _ if times == Some(0) => return None,
            '(' if groups.len() == DEEPEST_GROUP => return None,
            '(' => groups.push((std::mem::take(&mut total), times.take().unwrap_or(1))),
            // An empty group would take time to repeat while adding nothing to the length.
            ')' if times.is_some() || total == 0 => return None,
            ')' => {
                let (before, times) = groups.pop()?;
                total = before.saturating_add(total.saturating_mul(times));
            }
            _ => total = total.saturating_add(times.take().unwrap_or(1)),
        }
    }
    (groups.is_empty() && times.is_none()).then_some(total)
}

/// Calls `visit` once for each character that the text stands for. Check [`length`] first.
pub fn expand<'a>(text: &'a str, visit: &mut impl FnMut(&'a str)) {
    // For each open group: where its body starts, and how many more times it is due.
    let mut groups: Vec<(usize, usize)> = Vec::new();
    let (mut at, mut times) = (0, 0usize);
    while let Some(c) = text[at..].chars().next() {
        let symbol = &text[at..at + c.len_utf8()];
        at += symbol.len();
        match c {
            '0'..='9' => times = times.saturating_mul(10).saturating_add(c as usize - '0' as usize),
            '\n' | '\r' => {}
            '(' => groups.push((at, std::mem::take(&mut times).saturating_sub(1))),
            ')' => {
                if let Some((start, due @ 1..)) = groups.pop() {
                    groups.push((start, due - 1));
                    at = start;
                }
            }
            _ => (0..std::mem::take(&mut times).max(1)).for_each(|_| visit(symbol)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn groups_nest() {
        let mut out = String::new();
        expand("2(3(dr)R)u", &mut |symbol| out.push_str(symbol));
        assert_eq!(out, "drdrdrRdrdrdrRu");
        assert_eq!(length("2(3(dr)R)u"), Some(15));
    }

    #[test]
    fn bombs_are_measured_without_being_expanded() {
        assert_eq!(length("99999(99999(99999(99999(99999#))))"), Some(usize::MAX));
        assert_eq!(["3(#", "#)", "#3", "0#", "999(999())"].map(length), [None; 5]);
    }
}
