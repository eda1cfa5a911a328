//! TeX into glyphs and rules on egui's painter.

use std::{collections::BTreeMap, rc::Rc};

use egui::{Color32, FontFamily, FontId, Painter, Pos2, Rect, Sense, Stroke, Ui, Vec2, vec2};
use ratex_parser::ParseError;
use ratex_types::display_item::{DisplayItem, DisplayList};

use super::outline;

/// RaTeX has no ids for symbols, so one is encoded in the blue channel of a colour. Zero is plain text.
pub fn tagged(tag: usize, tex: &str) -> String {
    u8::try_from(tag + 1)
        .map_or_else(|_| tex.to_owned(), |blue| format!(r"\textcolor{{#0000{blue:02x}}}{{{tex}}}"))
}

fn tag_of(colour: &ratex_types::color::Color) -> Option<usize> {
    ((colour.b * 255.0).round() as usize).checked_sub(1)
}

/// A piece of laid-out TeX, measured in ems.
pub struct Typeset(DisplayList);

#[derive(Default)]
pub struct Typesetter {
    cache: BTreeMap<String, Rc<Typeset>>,
}

impl Typesetter {
    /// Numbers change with every frame, so the cache is emptied now and then.
    const MOST_CACHED: usize = 2000;

    /// Panics on TeX that does not parse. It is all made by this program, and the tests typeset it.
    pub fn layout(&mut self, tex: &str) -> Rc<Typeset> {
        match self.try_layout(tex) {
            Ok(typeset) => typeset,
            // A typed formula may be nested deeper than RaTeX goes.
            Err(error) if error.message == ParseError::recursion_limit_exceeded().message => {
                self.layout(r"\cdots")
            }
            Err(error) => panic!("cannot typeset {tex}: {error}"),
        }
    }

    /// TeX that a person wrote, unless it does not parse or would not fit any page.
    pub fn layout_typed(&mut self, tex: &str) -> Option<Rc<Typeset>> {
        const MOST_BYTES: usize = 4000;
        const MOST_EMS: f32 = 200.0;
        // A macro can grow without bound, and a note has no need of one.
        let has_macro = tex
            .split('\\')
            .skip(1)
            .filter_map(|rest| rest.split(|it: char| !it.is_ascii_alphabetic()).next())
            .any(|command| {
                ["def", "let", "command"].iter().any(|ending| command.ends_with(ending))
                    && command != "bullet"
            });
        let typeset = (tex.len() <= MOST_BYTES && !has_macro).then(|| self.try_layout(tex).ok())??;
        (typeset.extent().abs().max_elem().max(typeset.width().abs()) <= MOST_EMS).then_some(typeset)
    }

    fn try_layout(&mut self, tex: &str) -> Result<Rc<Typeset>, ParseError> {
        if let Some(known) = self.cache.get(tex) {
            return Ok(known.clone());
        }
        if self.cache.len() >= Self::MOST_CACHED {
            self.cache.clear();
        }
        let layout =
            ratex_layout::layout(&ratex_parser::parse(tex)?, &ratex_layout::LayoutOptions::default());
        let typeset = Rc::new(Typeset(ratex_layout::to_display_list(&layout)));
        self.cache.insert(tex.to_owned(), typeset.clone());
        Ok(typeset)
    }

    /// A symbol beside a label.
    pub fn symbol(&mut self, ui: &mut Ui, tex: &str, ink: Color32) {
        const SIZE: f32 = 17.0;
        let typeset = self.layout(tex);
        let (rect, _) = ui.allocate_exact_size(vec2(typeset.width() * SIZE + 3.0, 20.0), Sense::hover());
        typeset.paint(ui.painter(), rect.left_center() + vec2(0.0, 4.5), SIZE, |_| ink);
    }
}

impl Typeset {
    pub fn display_list(&self) -> &DisplayList {
        &self.0
    }

    pub fn width(&self) -> f32 {
        self.0.width as f32
    }

    /// Above and below the baseline.
    pub fn extent(&self) -> Vec2 {
        vec2(self.0.height as f32, self.0.depth as f32)
    }

    /// `origin` is the left end of the baseline, and `size` an em in points. Returns where each tagged glyph is.
    pub fn paint(
        &self,
        painter: &Painter,
        origin: Pos2,
        size: f32,
        ink: impl Fn(Option<usize>) -> Color32,
    ) -> Vec<(usize, Rect)> {
        let place = |x: f64, y: f64| origin + vec2(x as f32, (y - self.0.height) as f32) * size;
        let mut tags: Vec<(usize, Rect)> = Vec::new();
        for item in &self.0.items {
            match item {
                DisplayItem::GlyphPath { x, y, scale, font, char_code, color } => {
                    let known = ratex_font::FontId::parse(font)
                        .filter(|_| crate::render::MATH_FACES.contains(&font.as_str()));
                    let (letter, family) = match known {
                        Some(face) => (
                            ratex_font::katex_ttf_glyph_char(face, *char_code),
                            FontFamily::Name(font.as_str().into()),
                        ),
                        None => (char::from_u32(*char_code).unwrap_or('?'), FontFamily::Proportional),
                    };
                    // Half points, so that the font atlas holds few sizes.
                    let em = (2.0 * size * *scale as f32).round() / 2.0;
                    let (at, ink) = (place(*x, *y), ink(tag_of(color)));
                    let galley = painter.layout_no_wrap(letter.to_string(), FontId::new(em, family), ink);
                    let baseline = galley.rows[0].glyphs.first().map_or(0.0, |glyph| glyph.pos.y);
                    let rect =
                        Rect::from_min_max(at - vec2(0.0, 0.75 * em), at + vec2(galley.size().x, 0.25 * em));
                    painter.galley(at - vec2(0.0, baseline), galley, ink);
                    match (tag_of(color), tags.last_mut()) {
                        (Some(tag), Some((last, joined)))
                            if tag == *last && joined.expand(0.5 * size).intersects(rect) =>
                        {
                            *joined = joined.union(rect);
                        }
                        (tag, _) => tags.extend(tag.map(|tag| (tag, rect))),
                    }
                }
                DisplayItem::Line { x, y, width, thickness, color, .. } => {
                    let stroke = Stroke::new((*thickness as f32 * size).max(1.0), ink(tag_of(color)));
                    painter.line_segment([place(*x, *y), place(x + width, *y)], stroke);
                }
                DisplayItem::Rect { x, y, width, height, color } => {
                    painter.rect_filled(
                        Rect::from_two_pos(place(*x, *y), place(x + width, y + height)),
                        0.0,
                        ink(tag_of(color)),
                    );
                }
                DisplayItem::Path { x, y, commands, color, .. } => {
                    outline::fill(painter, commands, |dx, dy| place(x + dx, y + dy), ink(tag_of(color)));
                }
            }
        }
        tags
    }
}
