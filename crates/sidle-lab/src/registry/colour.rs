/// The colour that stands for a resolver in every pane, chart and page. It prints as `#rrggbb`.
///
/// The built-in ones are of middle lightness, to show on dark and on white, and were chosen to lie
/// far apart under simulated protanopia, deuteranopia and tritanopia. The viewer's five default
/// resolvers have the five that lie furthest apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Colour([u8; 3]);

impl Colour {
    /// For resolvers from outside, in the order that they are handed out.
    pub(super) const SPARE: [Self; 2] = [Self::hex(0xb42490), Self::hex(0xcca8c0)];

    /// For those that come after the spare colours have run out.
    pub(super) const GREY: Self = Self::hex(0x8c8c8c);

    /// A colour from its sRGB digits, as in `Colour::hex(0x30ccfc)`.
    pub const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self([red, green, blue])
    }

    /// Red, green and blue, in sRGB.
    pub const fn rgb(self) -> [u8; 3] {
        self.0
    }
}

impl std::fmt::Display for Colour {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}
