//! Bytes to text and back, so that an edited file keeps its encoding and its BOM.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use ropey::{Rope, RopeBuilder};

/// How a file's bytes spell its text.
#[derive(Clone, Copy, Debug)]
pub struct FileEncoding {
    charset: &'static Encoding,
    bom: &'static [u8],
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
        Self { charset: UTF_8, bom: &[], damaged: false }
    }
}

/// Never fails: bytes that are not UTF-8, and have no UTF-16 BOM, are Windows-1252.
pub fn decode(bytes: &[u8]) -> (Cow<'_, str>, FileEncoding) {
    let (charset, bom): (_, &[u8]) = match bytes {
        [0xff, 0xfe, ..] => (UTF_16LE, &[0xff, 0xfe]),
        [0xfe, 0xff, ..] => (UTF_16BE, &[0xfe, 0xff]),
        [0xef, 0xbb, 0xbf, ..] => (UTF_8, &[0xef, 0xbb, 0xbf]),
        _ => (UTF_8, &[]),
    };
    let body = &bytes[bom.len()..];
    let charset =
        if charset == UTF_8 && Encoding::utf8_valid_up_to(body) < body.len() { WINDOWS_1252 } else { charset };
    let (text, damaged) = charset.decode_without_bom_handling(body);
    (text, FileEncoding { charset, bom, damaged })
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
        text.remove(..usize::from(!encoding.bom.is_empty()));
        (text, encoding)
    }
}

/// Decodes the start of a file, which may end in the middle of a character.
pub fn decode_head(bytes: &[u8]) -> Cow<'_, str> {
    let cut = std::str::from_utf8(bytes).err().filter(|error| error.error_len().is_none());
    decode(&bytes[..cut.map_or(bytes.len(), |error| error.valid_up_to())]).0
}

impl FileEncoding {
    pub fn encode(&self, text: &str) -> Result<Vec<u8>, EncodeError> {
        if self.damaged {
            return Err(EncodeError::Damaged(self.charset.name()));
        }
        let mut bytes = self.bom.to_vec();
        if self.charset == UTF_16LE {
            bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes));
        } else if self.charset == UTF_16BE {
            bytes.extend(text.encode_utf16().flat_map(u16::to_be_bytes));
        } else {
            bytes.extend_from_slice(&self.charset.encode(text).0);
        }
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
    fn text_that_would_not_come_back_is_refused() {
        let (_, latin) = decode(b"\xe9");
        assert_eq!(latin.encode("🌍"), Err(EncodeError::Unrepresentable("windows-1252")));
        assert_eq!(latin.encode("Ã©"), Err(EncodeError::Unrepresentable("windows-1252")));
        let (text, odd_length) = decode(b"\xff\xfea\0b");
        assert_eq!(odd_length.encode(&text), Err(EncodeError::Damaged("UTF-16LE")));
    }
}
