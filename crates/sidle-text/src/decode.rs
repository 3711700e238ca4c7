use std::borrow::Cow;
use std::fmt;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// Why bytes are not text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DecodeError {
    /// UTF-16 that ends in half a character.
    CutOff,
    /// It holds a zero, as images and archives do.
    Binary,
}

/// Text from UTF-8 or UTF-16, with or without a byte-order mark, or failing those from Latin-1.
/// UTF-8 is not copied.
///
/// ```
/// assert_eq!(sidle_text::decode(b"Caf\xe9".into()).unwrap(), "Café");
/// assert_eq!(sidle_text::decode(b"\xff\xfe#\0.\0".into()).unwrap(), "#.");
/// ```
pub fn decode(bytes: Cow<'_, [u8]>) -> Result<Cow<'_, str>, DecodeError> {
    let (encoding, mark) = Encoding::for_bom(&bytes).unwrap_or(match *bytes {
        [1..=255, 0, ..] => (UTF_16LE, 0),
        [0, 1..=255, ..] => (UTF_16BE, 0),
        _ => (UTF_8, 0),
    });
    let latin1 = |bytes: &[u8]| encoding_rs::mem::decode_latin1(&bytes[mark..]).into_owned().into();
    let mut text = match bytes {
        _ if encoding != UTF_8 && bytes.len() % 2 == 1 => return Err(DecodeError::CutOff),
        _ if encoding != UTF_8 => {
            encoding.decode_without_bom_handling(&bytes).0.into_owned().into()
        }
        Cow::Borrowed(bytes) => str::from_utf8(bytes).map_or_else(|_| latin1(bytes), Cow::Borrowed),
        Cow::Owned(bytes) => {
            String::from_utf8(bytes).map_or_else(|error| latin1(error.as_bytes()), Cow::Owned)
        }
    };
    let marks = text.len() - text.trim_start_matches('\u{feff}').len();
    match &mut text {
        Cow::Borrowed(text) => *text = &text[marks..],
        Cow::Owned(text) => drop(text.drain(..marks)),
    }
    if text.contains('\0') { Err(DecodeError::Binary) } else { Ok(text) }
}

impl fmt::Display for DecodeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::CutOff => "the UTF-16 text is cut off",
            Self::Binary => "this is not a text file",
        })
    }
}

impl std::error::Error for DecodeError {}
