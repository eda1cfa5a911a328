//! TeX into glyphs and rules on egui's painter.

use std::{collections::HashMap, rc::Rc};

use egui::{Color32, FontFamily, FontId, Painter, Pos2, Rect, Sense, Stroke, Ui, Vec2, pos2, vec2};
use ratex_types::{
    display_item::{DisplayItem, DisplayList},
    path_command::PathCommand,
};

/// RaTeX has no ids for symbols, so one rides in the blue channel of a colour. Zero is plain text.
pub fn tagged(tag: usize, tex: &str) -> String {
    format!(r"\textcolor{{#0000{:02x}}}{{{tex}}}", tag + 1)
}

fn tag_of(colour: &ratex_types::color::Color) -> Option<usize> {
    ((colour.b * 255.0).round() as usize).checked_sub(1)
}

/// A piece of laid-out TeX, measured in ems.
pub struct Typeset(DisplayList);

#[derive(Default)]
pub struct Typesetter {
    cache: HashMap<String, Rc<Typeset>>,
}

impl Typesetter {
    /// Numbers change with every frame, so the cache is emptied now and then.
    const MOST_CACHED: usize = 2000;

    /// Panics on TeX that does not parse. It all comes from declarations, which the tests typeset.
    pub fn layout(&mut self, tex: &str) -> Rc<Typeset> {
        if let Some(known) = self.cache.get(tex) {
            return known.clone();
        }
        if self.cache.len() >= Self::MOST_CACHED {
            self.cache.clear();
        }
        let nodes = ratex_parser::parse(tex).unwrap_or_else(|error| panic!("cannot typeset {tex}: {error}"));
        let layout = ratex_layout::layout(&nodes, &ratex_layout::LayoutOptions::default());
        self.cache
            .entry(tex.to_owned())
            .or_insert(Rc::new(Typeset(ratex_layout::to_display_list(&layout))))
            .clone()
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
                    fill(painter, &outlines(commands, |dx, dy| place(x + dx, y + dy)), ink(tag_of(color)));
                }
            }
        }
        tags
    }
}

/// Tall brackets and roots come as outlines, and epaint fills only convex ones. So they are filled a row of
/// pixels at a time, each end pixel as strongly as it is covered.
fn fill(painter: &Painter, outlines: &[Vec<Pos2>], ink: Color32) {
    let scale = painter.pixels_per_point();
    let edges: Vec<[Pos2; 2]> = outlines
        .iter()
        .flat_map(|points| points.windows(2))
        .map(|edge| [edge[0] * scale, edge[1] * scale])
        .collect();
    let (bounds, mut mesh) = (Rect::from_points(edges.as_flattened()), egui::Mesh::default());
    for row in bounds.top().floor() as i32..bounds.bottom().ceil() as i32 {
        for [from, to] in spans(&edges, row as f32 + 0.5) {
            for column in from.floor() as i32..to.ceil() as i32 {
                let (x, row) = (column as f32, row as f32);
                let cover = to.min(x + 1.0) - from.max(x);
                mesh.add_colored_rect(
                    Rect::from_min_size(pos2(x, row), Vec2::splat(1.0)) / scale,
                    ink.gamma_multiply(cover.sqrt()),
                );
            }
        }
    }
    painter.add(mesh);
}

/// The stretches of a row that are inside, by the non-zero rule: a tall bar is made of pieces that overlap.
fn spans(edges: &[[Pos2; 2]], y: f32) -> Vec<[f32; 2]> {
    let crossing = |&[a, b]: &[Pos2; 2]| {
        ((a.y < y) != (b.y < y))
            .then(|| (a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y), if a.y < y { 1 } else { -1 }))
    };
    let mut crossings: Vec<(f32, i32)> = edges.iter().filter_map(crossing).collect();
    crossings.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut winding = 0;
    let inside = crossings.windows(2).filter(|pair| {
        winding += pair[0].1;
        winding != 0
    });
    inside.map(|pair| [pair[0].0, pair[1].0]).collect()
}

fn outlines(commands: &[PathCommand], place: impl Fn(f64, f64) -> Pos2) -> Vec<Vec<Pos2>> {
    const PIECES: u8 = 8;
    let mut outlines: Vec<Vec<Pos2>> = Vec::new();
    for command in commands {
        if matches!(command, PathCommand::MoveTo { .. }) {
            outlines.push(Vec::new());
        }
        let Some(points) = outlines.last_mut() else { continue };
        let from = points.last().copied().unwrap_or(pos2(0.0, 0.0));
        let controls = match *command {
            PathCommand::MoveTo { x, y } | PathCommand::LineTo { x, y } => {
                points.push(place(x, y));
                continue;
            }
            PathCommand::Close => {
                points.extend(points.first().copied());
                continue;
            }
            PathCommand::QuadTo { x1, y1, x, y } => vec![from, place(x1, y1), place(x, y)],
            PathCommand::CubicTo { x1, y1, x2, y2, x, y } => {
                vec![from, place(x1, y1), place(x2, y2), place(x, y)]
            }
        };
        points.extend((1..=PIECES).map(|piece| on_curve(&controls, f32::from(piece) / f32::from(PIECES))));
    }
    outlines
}

/// De Casteljau's construction.
fn on_curve(controls: &[Pos2], t: f32) -> Pos2 {
    match controls {
        [point] => *point,
        _ => on_curve(&controls.windows(2).map(|pair| pair[0].lerp(pair[1], t)).collect::<Vec<_>>(), t),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tall_bar_is_solid() {
        let typeset = Typesetter::default().layout(r"\left|\begin{pmatrix}1\\2\end{pmatrix}\right.");
        let DisplayItem::Path { commands, .. } = &typeset.0.items[0] else { panic!("the bar is not a path") };
        let outlines = outlines(commands, |x, y| pos2(x as f32, y as f32));
        let edges: Vec<[Pos2; 2]> =
            outlines.iter().flat_map(|points| points.windows(2)).map(|edge| [edge[0], edge[1]]).collect();
        let width: f32 = spans(&edges, Rect::from_points(edges.as_flattened()).center().y)
            .iter()
            .map(|[from, to]| to - from)
            .sum();
        assert!(width > 0.035, "{width} em");
    }
}
