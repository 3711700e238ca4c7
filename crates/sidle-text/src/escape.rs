//! Keeps a name from a file plain text, wherever it is written.

/// Spells out control characters and those that reorder text, so that `text` cannot drive a
/// terminal or pass for another line of output.
pub fn terminal(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for character in text.chars() {
        if is_unprintable(character) {
            plain.extend(character.escape_default());
        } else {
            plain.push(character);
        }
    }
    plain
}

/// Makes `text` fit for the content or a quoted attribute of an SVG or HTML element.
///
/// ```
/// assert_eq!(sidle_text::escape::markup("<b>R&D"), "&lt;b&gt;R&amp;D");
/// ```
pub fn markup(text: &str) -> String {
    terminal(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
        .replace('\'', "&#39;")
}

/// Makes `text` one word of a POSIX shell command, with quotes only if it needs them.
///
/// ```
/// assert_eq!(sidle_text::escape::shell("layer:Tile Layer 1"), "'layer:Tile Layer 1'");
/// ```
pub fn shell(text: &str) -> String {
    let is_bare = |c: char| c.is_ascii_alphanumeric() || "_-+=:,./@".contains(c);
    if !text.is_empty() && text.chars().all(is_bare) {
        return text.to_owned();
    }
    let quoted = |text: &str| format!("'{}'", text.replace('\'', r"'\''"));
    if !text.chars().any(is_unprintable) {
        return quoted(text);
    }
    // The shell must get the very same characters, and the terminal none of them.
    let spell = |c: char| match c == '\\' || is_unprintable(c) {
        true => c.to_string().bytes().map(|byte| format!(r"\0{byte:03o}")).collect(),
        false => c.to_string(),
    };
    format!("\"$(printf %b {})\"", quoted(&text.chars().map(spell).collect::<String>()))
}

/// Whether [`terminal`] spells this character out.
pub fn is_unprintable(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{61c}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{feff}')
        || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
        || matches!(character, '\u{fffe}' | '\u{ffff}')
}
