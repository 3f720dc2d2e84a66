//! Cutting the input into frames, and finding the next one after garbage.

use std::io::{BufRead, Read};

use crate::board::MAX_BYTES;

/// The largest file, with room for JSON's escapes.
pub const MAX_FRAME: usize = MAX_BYTES + MAX_BYTES / 2;
/// How much is kept from each end of a line that is too long to be a header.
const KEPT: usize = 2048;

#[derive(Debug, PartialEq)]
pub enum Frame {
    Body(Vec<u8>),
    /// A header that no body can be read for, and why.
    BadHeader(String),
    /// The two ends of something that was passed over in search of a header.
    Skipped(Vec<u8>),
}

pub struct Frames<R> {
    input: R,
    length: Option<usize>,
    has_other_headers: bool,
    /// The rest of a bad header is still to come.
    is_lost: bool,
}

impl<R: BufRead> Frames<R> {
    pub fn new(input: R) -> Self {
        Self { input, length: None, has_other_headers: false, is_lost: false }
    }

    /// The next line, less its middle if it is long. `None` at the end of the input.
    fn line(&mut self) -> Option<Vec<u8>> {
        let mut line = Vec::new();
        while !line.ends_with(b"\n") {
            if self.input.by_ref().take(1 << 16).read_until(b'\n', &mut line).ok()? == 0 {
                return None;
            }
            if line.len() > 2 * KEPT {
                line.drain(KEPT..line.len() - KEPT);
            }
        }
        Some(line)
    }
}

impl<R: BufRead> Iterator for Frames<R> {
    type Item = Frame;

    fn next(&mut self) -> Option<Frame> {
        const NAME: &[u8] = b"content-length:";
        loop {
            let line = self.line()?;
            let line = line.trim_ascii();
            if line.is_empty() {
                let lacks_length = std::mem::take(&mut self.has_other_headers) && !self.is_lost;
                let Some(length) = self.length.take() else {
                    if lacks_length {
                        self.is_lost = true;
                        return Some(Frame::BadHeader("A message has no Content-Length header.".into()));
                    }
                    continue;
                };
                let mut body = Vec::with_capacity(length);
                return (self.input.by_ref().take(length as u64).read_to_end(&mut body).ok()? == length)
                    .then_some(Frame::Body(body));
            }
            // A body that was not read has no newline after it, so the next header may be glued to its end.
            let Some(at) = memchr::memmem::rfind(&line.to_ascii_lowercase(), NAME) else {
                self.has_other_headers = true;
                if line.contains(&b'"') {
                    return Some(Frame::Skipped(line.into()));
                }
                continue;
            };
            let value = String::from_utf8_lossy(line[at + NAME.len()..].trim_ascii());
            self.length = value.parse().ok().filter(|&length| length <= MAX_FRAME);
            self.is_lost = self.length.is_none();
            if self.is_lost {
                let value = crate::text::wording::quoted(&value);
                return Some(Frame::BadHeader(format!(
                    "Content-Length is {value}. It must be a number of bytes, at most {} MiB.",
                    MAX_FRAME >> 20
                )));
            }
            if at > 0 {
                return Some(Frame::Skipped(line[..at].into()));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_next_frame_is_found_after_any_garbage() {
        let input = b"content-type: x\r\ncontent-LENGTH: 2\r\n\r\n{}Content-Length: 99999999999\r\n\r\n{\"a\":1}Content-Length: 1\r\n\r\n7Content-Length: 5\r\n\r\nab";
        let frames: Vec<Frame> = Frames::new(&input[..]).collect();
        let too_long =
            Frame::BadHeader("Content-Length is '99999999999'. It must be a number of bytes, at most 96 MiB.".into());
        assert_eq!(
            frames,
            [Frame::Body(b"{}".into()), too_long, Frame::Skipped(b"{\"a\":1}".into()), Frame::Body(b"7".into())]
        );
    }
}
