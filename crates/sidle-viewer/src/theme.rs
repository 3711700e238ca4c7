//! Colours and type. The level is grey or nearly so, so that bright colour always means a resolver.

use egui::{Color32, CornerRadius, FontId, Stroke, TextStyle, vec2};
use sidle::{Layers, Material, Obstacle};

use crate::session::Driver;

const fn hex(rgb: u32) -> Color32 {
    let [_, red, green, blue] = rgb.to_be_bytes();
    Color32::from_rgb(red, green, blue)
}

pub(crate) const BACKGROUND: Color32 = hex(0x0b0d12);
pub(crate) const PANEL: Color32 = hex(0x151922);
pub(crate) const RAISED: Color32 = hex(0x232937);
pub(crate) const LIT: Color32 = hex(0x39435a);

pub(crate) const FLOOR: Color32 = hex(0x171b24);
pub(crate) const FLOOR_SEAM: Color32 = hex(0x202632);
pub(crate) const WALL: Color32 = hex(0x414b60);
pub(crate) const WALL_SEAM: Color32 = hex(0x373f52);
pub(crate) const WALL_EDGE: Color32 = hex(0x8290ad);
pub(crate) const ONE_WAY: Color32 = hex(0x252c3a);
pub(crate) const ONE_WAY_EDGE: Color32 = hex(0xb4c0da);
pub(crate) const TRIGGER: Color32 = hex(0x3d3419);
pub(crate) const TRIGGER_EDGE: Color32 = hex(0xc2a24a);
pub(crate) const SOLID_OUTSIDE: Color32 = hex(0x272d3b);
pub(crate) const OPEN_OUTSIDE: Color32 = hex(0x10131a);

/// Over a level's art, so that bodies and marks stand out from it.
pub(crate) const ART_VEIL: Color32 = Color32::from_rgba_premultiplied(3, 4, 6, 70);

pub(crate) const TEXT: Color32 = hex(0xe6eaf2);
pub(crate) const DIM_TEXT: Color32 = hex(0x9aa4b8);
pub(crate) const MARK: Color32 = hex(0xf4f6fb);
pub(crate) const FAULT: Color32 = hex(0xff8fa8);
pub(crate) const WARNING: Color32 = hex(0xffd98a);

/// Behind text that lies over the level.
pub(crate) const PLATE: Color32 = hex(0x0d1016);

pub(crate) const SMALL: FontId = FontId::proportional(12.0);
pub(crate) const BODY: FontId = FontId::proportional(13.5);
pub(crate) const CODE: FontId = FontId::monospace(12.5);
pub(crate) const SMALL_CODE: FontId = FontId::monospace(10.5);

/// What a tile or a shape of this material is filled with.
pub(crate) fn fill_of(material: Material) -> Color32 {
    match material {
        _ if material.layers() == Layers::NONE => FLOOR,
        _ if material.is_trigger() => TRIGGER,
        _ if material.facing().is_some() => ONE_WAY,
        _ => WALL,
    }
}

/// The same over art, which shows through it.
pub(crate) fn tint_of(material: Material) -> Color32 {
    match fill_of(material) {
        FLOOR => Color32::TRANSPARENT,
        TRIGGER => faded(TRIGGER_EDGE, 0.15),
        ONE_WAY => faded(ONE_WAY_EDGE, 0.03),
        _ => faded(WALL_EDGE, 0.1),
    }
}

/// The same from so far that no edges are drawn, so the fill alone has to tell things apart.
pub(crate) fn far_fill(material: Material, has_art: bool) -> Color32 {
    match fill_of(material) {
        ONE_WAY => ONE_WAY_EDGE,
        fill if !has_art => fill,
        FLOOR => Color32::TRANSPARENT,
        TRIGGER => TRIGGER_EDGE.gamma_multiply(0.4),
        _ => wall_edge(true).gamma_multiply(0.4),
    }
}

pub(crate) fn shape_fill(shape: &Obstacle<'_>, has_art: bool) -> Color32 {
    match shape.material() {
        // It may lie over walls, which must show through it.
        trigger if trigger.is_trigger() => faded(TRIGGER_EDGE, if has_art { 0.15 } else { 0.06 }),
        line if shape.vertices().len() == 2 => {
            if line.facing().is_some() {
                ONE_WAY_EDGE
            } else {
                wall_edge(has_art)
            }
        }
        material if has_art => tint_of(material),
        material => fill_of(material),
    }
}

pub(crate) fn wall_edge(has_art: bool) -> Color32 {
    if has_art { hex(0xdfe6f5) } else { WALL_EDGE }
}

/// A resolver's colour comes from the registry, so it is the same in reports and charts.
pub(crate) fn colour_of(driver: &Driver) -> Color32 {
    match driver {
        Driver::Resolver(choice) => {
            let [red, green, blue] = choice.entry().colour().rgb();
            Color32::from_rgb(red, green, blue)
        }
        Driver::Trace => TEXT,
    }
}

/// Black or white, whichever reads better on `ground`.
pub(crate) fn ink_on(ground: Color32) -> Color32 {
    if ground.intensity() > 0.48 { BACKGROUND } else { Color32::WHITE }
}

/// `colour`, letting through all but `opacity` of what is behind it. The desktop's frame is blended
/// in linear light, which egui's own fading does not allow for.
pub(crate) fn faded(colour: Color32, opacity: f32) -> Color32 {
    // A browser's is not. This power makes it look alike on the level's dark floor.
    if cfg!(target_arch = "wasm32") {
        return colour.gamma_multiply(opacity.powf(0.7));
    }
    let dim = |channel: u8| (f32::from(channel) * opacity.powf(1.0 / 2.2)) as u8;
    let alpha = (opacity * 255.0) as u8;
    Color32::from_rgba_premultiplied(dim(colour.r()), dim(colour.g()), dim(colour.b()), alpha)
}

pub(crate) fn apply(egui: &egui::Context) {
    egui.set_fonts(crate::fonts::definitions());
    egui.set_theme(egui::Theme::Dark);
    // The viewer has its own keys for this, since it also scales itself to a large window.
    egui.options_mut(|options| options.zoom_with_keyboard = false);
    egui.global_style_mut(|style| {
        style.text_styles.extend([
            (TextStyle::Small, SMALL),
            (TextStyle::Body, BODY),
            (TextStyle::Button, BODY),
            (TextStyle::Monospace, CODE),
            (TextStyle::Heading, FontId::proportional(17.0)),
        ]);
        // Every animation is a string of frames that a window at rest would not have drawn.
        style.animation_time = 0.0;
        style.interaction.selectable_labels = false;
        style.spacing.item_spacing = vec2(6.0, 5.0);
        style.spacing.button_padding = vec2(7.0, 2.0);
        style.spacing.interact_size.y = 20.0;
        // A menu is cut short only by the window.
        style.spacing.combo_height = 1000.0;
        style.spacing.default_area_size.y = 1020.0;
        // egui hides a scroll bar until it is pointed at, and a list then seems to end at its edge.
        let scroll = &mut style.spacing.scroll;
        (scroll.floating_width, scroll.floating_allocated_width) = (4.0, 6.0);
        (scroll.dormant_handle_opacity, scroll.active_handle_opacity) = (0.5, 0.7);

        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill) = (PANEL, PANEL);
        visuals.window_stroke = Stroke::new(1.0, LIT);
        visuals.extreme_bg_color = BACKGROUND;
        visuals.weak_text_color = Some(DIM_TEXT);
        (visuals.warn_fg_color, visuals.error_fg_color) = (WARNING, FAULT);
        visuals.selection.bg_fill = hex(0x4b5a7c);
        visuals.selection.stroke = Stroke::new(1.0, Color32::WHITE);
        visuals.slider_trailing_fill = true;
        visuals.text_cursor.blink = false;
        let widgets = &mut visuals.widgets;
        widgets.noninteractive.bg_stroke.color = RAISED;
        for (look, fill) in [
            (&mut widgets.noninteractive, PANEL),
            (&mut widgets.inactive, RAISED),
            (&mut widgets.hovered, LIT),
            (&mut widgets.active, LIT),
            (&mut widgets.open, LIT),
        ] {
            (look.bg_fill, look.weak_bg_fill) = (fill, fill);
            look.fg_stroke.color = TEXT;
            look.corner_radius = CornerRadius::same(4);
        }
    });
}
