//! egui's own fonts, less the one for emoji, which would be a twelfth of the browser's download.

use egui::{FontData, FontDefinitions, FontFamily, FontTweak};
use epaint_default_fonts::{EMOJI_ICON, HACK_REGULAR, UBUNTU_LIGHT};

pub(crate) fn definitions() -> FontDefinitions {
    let icons = FontTweak { scale: 0.9, ..FontTweak::default() };
    let data = [
        ("text", FontData::from_static(UBUNTU_LIGHT)),
        ("code", FontData::from_static(HACK_REGULAR)),
        ("icons", FontData::from_static(EMOJI_ICON).tweak(icons)),
    ];
    let families = [
        (FontFamily::Proportional, ["text", "icons", "code"]),
        (FontFamily::Monospace, ["code", "text", "icons"]),
    ];
    FontDefinitions {
        font_data: data.map(|(name, font)| (name.into(), font.into())).into(),
        families: families.map(|(family, names)| (family, names.map(String::from).into())).into(),
    }
}

#[cfg(test)]
mod tests {
    use crate::theme;

    #[test]
    fn every_symbol_of_the_interface_has_a_glyph() {
        let egui = egui::Context::default();
        theme::apply(&egui);
        let _ = egui.run_ui(egui::RawInput::default(), |ui| {
            for font in [theme::BODY, theme::CODE] {
                let glyph = |symbol: char| {
                    let text =
                        ui.painter().layout_no_wrap(symbol.into(), font.clone(), theme::TEXT);
                    text.rows[0].glyphs[0].uv_rect.min
                };
                for symbol in "°µ×•…›→⏭⏮⏸▶●⟲".chars() {
                    assert_ne!(glyph(symbol), glyph('\u{10fffd}'), "{symbol}");
                }
            }
        });
    }
}
