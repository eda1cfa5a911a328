//! The bundled fonts: DejaVu Sans for text, Hack for code, and KaTeX's for formulas.

use std::sync::{Arc, LazyLock};

use egui::{Context, FontData, FontDefinitions, FontFamily};

pub static BOLD: LazyLock<FontFamily> = LazyLock::new(|| FontFamily::Name("bold".into()));

macro_rules! math_faces {
    ($($face:literal),*) => {
        /// Each becomes a family of the name that RaTeX's glyphs ask for.
        pub const MATH_FACES: &[&str] = &[$($face),*];
        static MATH_FILES: &[&[u8]] = &[$(include_bytes!(concat!("../../fonts/KaTeX_", $face, ".ttf"))),*];
    };
}

math_faces!(
    "Main-Regular",
    "Main-Bold",
    "Main-Italic",
    "Math-Italic",
    "Math-BoldItalic",
    "AMS-Regular",
    "Size1-Regular",
    "Size2-Regular",
    "Size3-Regular",
    "Size4-Regular"
);

/// The TrueType file of one of `MATH_FACES`.
pub fn math_font(face: &str) -> &'static [u8] {
    MATH_FILES[MATH_FACES.iter().position(|&it| it == face).expect("it is one of the faces")]
}

/// It takes effect in the next pass.
pub fn install_fonts(context: &Context) {
    let mut fonts = FontDefinitions::empty();
    // Like every new family, it is then to fall back on the text font.
    fonts.families.remove(&FontFamily::Monospace);
    let mut add = |name: &str, bytes: FontData, family: FontFamily| {
        fonts.font_data.insert(name.to_owned(), Arc::new(bytes));
        let fallbacks = fonts.families[&FontFamily::Proportional].clone();
        fonts.families.entry(family).or_insert(fallbacks).insert(0, name.to_owned());
    };
    add(
        "sans",
        FontData::from_static(include_bytes!("../../fonts/DejaVuSansCondensed.ttf")),
        FontFamily::Proportional,
    );
    add(
        "bold",
        FontData::from_static(include_bytes!("../../fonts/DejaVuSansCondensed-Bold.ttf")),
        BOLD.clone(),
    );
    add("mono", FontData::from_static(include_bytes!("../../fonts/Hack-Regular.ttf")), FontFamily::Monospace);
    for &face in MATH_FACES {
        add(face, FontData::from_static(math_font(face)), FontFamily::Name(face.into()));
    }
    context.set_fonts(fonts);
}
