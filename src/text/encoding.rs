//! Bytes to text and back, so that an edited file keeps its encoding and its BOM.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use ropey::{Rope, RopeBuilder};

/// How a file's bytes spell its text.
#[derive(Clone, Copy, Debug)]
pub struct FileEncoding {
    charset: &'static Encoding,
    has_bom: bool,
    /// Some bytes were not text, so writing the text back would lose them.
    damaged: bool,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum EncodeError {
    #[error("The file is {0}, which cannot hold this text. Save it as UTF-8 first.")]
    Unrepresentable(&'static str),
    #[error("The file is damaged {0}: writing it would lose the bytes that are not text.")]
    Damaged(&'static str),
}

impl Default for FileEncoding {
    fn default() -> Self {
        Self { charset: UTF_8, has_bom: false, damaged: false }
    }
}

/// Never fails: bytes that have no BOM and are not UTF-8 are Windows-1252.
pub fn decode(bytes: &[u8]) -> (Cow<'_, str>, FileEncoding) {
    let unmarked = || (if Encoding::utf8_valid_up_to(bytes) == bytes.len() { UTF_8 } else { WINDOWS_1252 }, 0);
    let (charset, bom_length) = Encoding::for_bom(bytes).unwrap_or_else(unmarked);
    let body = &bytes[bom_length..];
    let (text, damaged) = charset.decode_without_bom_handling(body);
    (text, FileEncoding { charset, has_bom: bom_length > 0, damaged })
}

/// [`decode`], a piece at a time, so that a UTF-8 file is never in memory twice.
#[derive(Default)]
pub struct Decoder {
    text: RopeBuilder,
    /// All from the first byte that is not UTF-8, or not yet.
    pending: Vec<u8>,
}

impl Decoder {
    pub fn push(&mut self, piece: &[u8]) {
        self.pending.extend_from_slice(piece);
        let valid = Encoding::utf8_valid_up_to(&self.pending);
        self.text.append(&UTF_8.decode_without_bom_handling(&self.pending[..valid]).0);
        self.pending.drain(..valid);
    }

    pub fn finish(self) -> (Rope, FileEncoding) {
        let mut text = self.text.finish();
        if !self.pending.is_empty() {
            let mut bytes = self.pending;
            bytes.splice(..0, std::mem::take(&mut text).bytes());
            let (text, encoding) = decode(&bytes);
            return (Rope::from_str(&text), encoding);
        }
        let first = String::from_iter(text.get_char(0));
        let (_, encoding) = decode(first.as_bytes());
        text.remove(..usize::from(encoding.has_bom));
        (text, encoding)
    }
}

/// Decodes the start of a file, which may end in the middle of a character.
pub fn decode_head(bytes: &[u8]) -> Cow<'_, str> {
    let cut = std::str::from_utf8(bytes).err().filter(|error| error.error_len().is_none());
    decode(&bytes[..cut.map_or(bytes.len(), |error| error.valid_up_to())]).0
}

impl FileEncoding {
    pub fn has_utf8_bom(&self) -> bool {
        self.has_bom && self.charset == UTF_8
    }

    pub fn encode(&self, text: &str) -> Result<Vec<u8>, EncodeError> {
        if self.damaged {
            return Err(EncodeError::Damaged(self.charset.name()));
        }
        let parts = [if self.has_bom { "\u{feff}" } else { "" }, text];
        let units = || parts.into_iter().flat_map(str::encode_utf16);
        let bytes: Vec<u8> = if self.charset == UTF_16LE {
            units().flat_map(u16::to_le_bytes).collect()
        } else if self.charset == UTF_16BE {
            units().flat_map(u16::to_be_bytes).collect()
        } else {
            parts.map(|part| self.charset.encode(part).0).concat()
        };
        // Also catches Windows-1252 bytes that happen to be UTF-8, and would come back as other text.
        if decode(&bytes).0 != text {
            return Err(EncodeError::Unrepresentable(self.charset.name()));
        }
        Ok(bytes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_comes_back_byte_for_byte() {
        let files: [&[u8]; 5] =
            [b"\xc3\xa9\n", b"\xef\xbb\xbf\xc3\xa9\n", b"\xff\xfe\xe9\0\n\0", b"\xfe\xff\0\xe9\0\n", b"\xe9\n"];
        for bytes in files {
            let (text, encoding) = decode(bytes);
            assert_eq!(text, "é\n");
            assert_eq!(encoding.encode(&text).unwrap(), bytes);
        }
    }

    #[test]
    fn a_utf8_bom_means_utf8_whatever_follows() {
        let (text, encoding) = decode(b"\xef\xbb\xbf\xc3\xa9\xff");
        assert_eq!((&*text, encoding.encode(&text)), ("é\u{fffd}", Err(EncodeError::Damaged("UTF-8"))));
    }

    #[test]
    fn text_that_would_not_come_back_is_refused() {
        let (_, latin) = decode(b"\xe9");
        assert_eq!(latin.encode("🌍"), Err(EncodeError::Unrepresentable("windows-1252")));
        assert_eq!(latin.encode("Ã©"), Err(EncodeError::Unrepresentable("windows-1252")));
        let (text, odd_length) = decode(b"\xff\xfea\0b");
        assert_eq!(odd_length.encode(&text), Err(EncodeError::Damaged("UTF-16LE")));
    }
}
