//! From a file's bytes to its text.

use std::borrow::Cow;

/// The text, with every line ended by `\n`.
pub(super) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, String> {
    if let [b'P', b'K', 3, 4, ..] | [0xD0, 0xCF, 0x11, 0xE0, ..] = bytes {
        return Err("this is a workbook or an archive; save the sheet as CSV".into());
    }
    let text = sidle_text::decode(bytes.into()).map_err(|error| error.to_string())?;
    Ok(if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n").into()
    } else {
        text
    })
}
