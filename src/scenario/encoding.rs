//! From a file's bytes to text, and back.

use crate::diagnostic::Diagnostic;
use crate::problem::{Problems, Source, Span};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use std::sync::Arc;

/// The detector takes a country's domain as a hint. A Western one keeps a file with only a few accents in
/// Windows-1252, which would otherwise be a toss-up with the other Latin encodings.
const WESTERN_DOMAIN: &[u8] = b"uk";

pub(super) struct Decoded {
    /// With `\n` for every line end.
    pub text: String,
    pub encoding: &'static Encoding,
    /// The first in the file.
    pub line_end: &'static str,
    has_invalid_bytes: bool,
}

impl Decoded {
    pub fn of(bytes: &[u8]) -> Self {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        Self::with(detector.guess(Some(WESTERN_DOMAIN), Utf8Detection::Allow), bytes)
    }

    /// A byte-order mark overrules `encoding`.
    pub fn with(encoding: &'static Encoding, bytes: &[u8]) -> Self {
        let (text, encoding, has_invalid_bytes) = encoding.decode(bytes);
        Self { text: with_plain_line_ends(&text), encoding, line_end: first_line_end(&text), has_invalid_bytes }
    }

    /// Warns, at the line that shows it, if the text may not be what its author sees.
    pub fn warn_if_doubtful(&self, file_name: &str, bytes: &[u8], problems: &mut Problems) {
        let encoding = self.encoding.name();
        let (message, start) = if self.has_invalid_bytes {
            (format!("{file_name} has bytes that are not {encoding}"), self.text.find(char::REPLACEMENT_CHARACTER))
        } else if let (None, Err(invalid)) = (Encoding::for_bom(bytes), str::from_utf8(bytes)) {
            let before = self.encoding.decode(&bytes[..invalid.valid_up_to()]).0;
            let start = with_plain_line_ends(&before).len();
            (format!("{file_name} is not UTF-8, and was read as {encoding}"), Some(start))
        } else {
            return;
        };
        let start = self.text.floor_char_boundary(start.unwrap_or(0));
        let source = Arc::new(Source { name: file_name.to_owned(), text: self.text.clone() });
        let diagnostic = Diagnostic::new(message).hint("check that its names read right, and save it as UTF-8");
        problems.warning_at(Some(&Span::new(&source, start..start)), diagnostic);
    }
}

fn first_line_end(text: &str) -> &'static str {
    let from_line_end = text.trim_start_matches(|c| c != '\r' && c != '\n');
    ["\r\n", "\r"].into_iter().find(|end| from_line_end.starts_with(end)).unwrap_or("\n")
}

fn with_plain_line_ends(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// Where in a file's `bytes` the first `chars` characters of its [`Decoded::text`] end.
pub(super) fn byte_offset(bytes: &[u8], encoding: &'static Encoding, chars: usize) -> usize {
    let line_feed = encoded("\n", encoding);
    let mut decoder = encoding.new_decoder_without_bom_handling();
    let mut offset = Encoding::for_bom(bytes).map_or(0, |(_, length)| length);
    let mut decoded = String::with_capacity(16);
    let mut seen = 0;
    while seen < chars && offset < bytes.len() {
        decoded.clear();
        let _ = decoder.decode_to_string(&bytes[offset..=offset], &mut decoded, false);
        seen += decoded.chars().count();
        offset += 1;
        if decoded.ends_with('\r') && bytes[offset..].starts_with(&line_feed) {
            offset += line_feed.len();
        }
    }
    offset
}

/// TOML text as bytes. A character that the encoding lacks becomes an escape, so it must be inside double quotes.
pub(super) fn encoded(toml: &str, encoding: &'static Encoding) -> Vec<u8> {
    use encoding_rs::{UTF_16BE, UTF_16LE};
    // encoding_rs reads UTF-16 but does not write it.
    if encoding == UTF_16LE || encoding == UTF_16BE {
        let unit_bytes = if encoding == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
        return toml.encode_utf16().flat_map(unit_bytes).collect();
    }
    let bytes_of = |c: char| match encoding.encode(&c.to_string()) {
        (bytes, _, false) => bytes.into_owned(),
        _ => format!("\\U{:08X}", u32::from(c)).into_bytes(),
    };
    toml.chars().flat_map(bytes_of).collect()
}
