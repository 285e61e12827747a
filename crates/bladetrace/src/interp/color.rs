/// A colour in linear space, with opacity. No channel is limited to 0..=1.
#[doc(alias = "FLinearColor")]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[expect(missing_docs, reason = "channels")]
pub struct LinearColor {
    pub r: f32,
    pub g: f32,
    pub b: f32,
    pub a: f32,
}

impl LinearColor {
    /// A colour from red, green, blue and opacity.
    #[inline]
    pub const fn new(r: f32, g: f32, b: f32, a: f32) -> Self {
        Self { r, g, b, a }
    }
}

impl From<[f32; 4]> for LinearColor {
    #[inline]
    fn from([r, g, b, a]: [f32; 4]) -> Self {
        Self { r, g, b, a }
    }
}

impl From<LinearColor> for [f32; 4] {
    #[inline]
    fn from(LinearColor { r, g, b, a }: LinearColor) -> Self {
        [r, g, b, a]
    }
}
