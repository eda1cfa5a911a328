//! Wrapped text with math and links in it.

use std::{ops::Range, rc::Rc};

use egui::{
    CursorIcon, FontId, OpenUrl, Rect, Sense, Stroke, TextFormat, Ui, WidgetInfo, accesskit::Role,
    text::LayoutJob,
};

use super::{
    bidi::{self, InlineBox},
    typeset::{Typeset, Typesetter},
};

/// TeX's letters are smaller than the text's, at the same size.
const MATH_SCALE: f32 = 1.15;

/// Each range is in bytes of the text.
#[derive(Default)]
pub struct Paragraph {
    job: LayoutJob,
    /// Each with its size of type. The text holds its TeX, for screen readers.
    math: Vec<(Range<usize>, Rc<Typeset>, f32)>,
    links: Vec<(Range<usize>, String)>,
    open_link: Option<(usize, String)>,
}

impl Paragraph {
    pub fn is_empty(&self) -> bool {
        self.job.text.is_empty()
    }

    pub fn add_text(&mut self, ui: &Ui, text: &str, mut format: TextFormat) {
        if self.open_link.is_some() {
            format.color = ui.visuals().hyperlink_color;
            format.underline = Stroke::new(1.0, format.color);
        }
        self.job.append(text, 0.0, format);
    }

    /// TeX that cannot be typeset shows as it was typed, in the colour of an error.
    pub fn add_math(
        &mut self,
        ui: &Ui,
        typesetter: &mut Typesetter,
        tex: &str,
        style: &str,
        format: TextFormat,
    ) {
        let (start, size) = (self.job.text.len(), format.font_id.size);
        let Some(typeset) = typesetter.layout_typed(&format!("{style} {tex}")) else {
            let format = TextFormat::simple(FontId::monospace(size - 1.0), ui.visuals().error_fg_color);
            return self.job.append(&format!("${tex}$"), 0.0, format);
        };
        self.job.append(tex, 0.0, format);
        self.math.push((start..self.job.text.len(), typeset, MATH_SCALE * size));
    }

    pub fn start_link(&mut self, address: String) {
        self.open_link = Some((self.job.text.len(), address));
    }

    pub fn end_link(&mut self) {
        let end = self.job.text.len();
        self.links.extend(self.open_link.take().map(|(start, address)| (start..end, address)));
    }

    /// On one line.
    pub fn width(&self, ui: &Ui) -> f32 {
        bidi::unwrapped_width(ui, &self.job, &self.boxes(f32::INFINITY))
    }

    /// Math that is wider than `width` is set smaller.
    fn boxes(&self, width: f32) -> Vec<InlineBox> {
        let inline = |(text, typeset, size): &(Range<usize>, Rc<Typeset>, f32)| {
            let size = fitted(typeset, *size, width);
            InlineBox { text: text.clone(), width: typeset.width() * size, extent: typeset.extent() * size }
        };
        self.math.iter().map(inline).collect()
    }

    pub fn show(&self, ui: &mut Ui) -> Rect {
        if self.math.is_empty() && self.links.is_empty() {
            return bidi::label(ui, self.job.clone());
        }
        let (width, ink) = (ui.available_width(), ui.visuals().text_color());
        let (response, words) = bidi::flow(ui, &self.job, &self.boxes(width));
        for (text, typeset, size) in &self.math {
            for word in words.iter().filter(|word| word.at == text.start && ui.is_rect_visible(word.rect)) {
                typeset.paint(ui.painter(), word.origin, fitted(typeset, *size, width), |_| ink);
            }
        }
        for (text, address) in &self.links {
            let linked: Vec<_> = words.iter().filter(|word| text.contains(&word.at)).collect();
            for line in linked.chunk_by(|a, b| a.origin.y == b.origin.y) {
                let rect = line.iter().fold(Rect::NOTHING, |rect, word| rect.union(word.rect));
                let link = ui.interact(rect, response.id.with(line[0].at), Sense::click());
                link.widget_info(|| WidgetInfo::labeled(Role::Link, true, &self.job.text[text.clone()]));
                if link.on_hover_cursor(CursorIcon::PointingHand).on_hover_text(address).clicked() {
                    ui.ctx().open_url(OpenUrl::new_tab(address));
                }
            }
        }
        response.rect
    }
}

fn fitted(typeset: &Typeset, size: f32, width: f32) -> f32 {
    const SMALLEST: f32 = 6.0;
    size.min(width / typeset.width().max(1.0)).max(SMALLEST)
}
