//! Notes and questions on screen: paragraphs, lists, math, links and tables.

use egui::{Align2, FontId, Margin, TextFormat, Ui, vec2};
use pulldown_cmark::{Event, Tag, TagEnd};

use super::{paragraph::Paragraph, text_table::text_table, typeset::Typesetter};
use crate::{preset::notes::note_events, render::BOLD};

const INDENT: f32 = 16.0;

/// What is open at a point in the text.
#[derive(Default)]
struct MarkdownState {
    paragraph: Paragraph,
    bullet: Option<String>,
    strong: u32,
    slanted: u32,
    /// For each list, the number of its next item if it has numbers.
    lists: Vec<Option<u64>>,
    table: Vec<Vec<Paragraph>>,
}

pub fn show(ui: &mut Ui, typesetter: &mut Typesetter, text: &str, size: f32) {
    let mut open = MarkdownState::default();
    for event in note_events(text) {
        let font_id =
            if open.strong > 0 { FontId::new(size, BOLD.clone()) } else { FontId::proportional(size) };
        let format = TextFormat {
            italics: open.slanted > 0,
            ..TextFormat::simple(font_id, ui.visuals().text_color())
        };
        match event {
            Event::Text(words) => open.paragraph.add_text(ui, &with_units_attached(&words), format),
            Event::Code(code) => {
                open.paragraph.add_text(
                    ui,
                    &code,
                    TextFormat { font_id: FontId::monospace(size - 1.0), ..format },
                );
            }
            Event::InlineMath(tex) => open.paragraph.add_math(ui, typesetter, &tex, r"\textstyle", format),
            Event::DisplayMath(tex) => {
                open.flush(ui, size);
                open.paragraph.add_math(ui, typesetter, &tex, r"\displaystyle", format);
                open.flush(ui, size);
            }
            Event::SoftBreak if open.paragraph.is_empty() => {}
            Event::SoftBreak => open.paragraph.add_text(ui, " ", format),
            Event::HardBreak => open.paragraph.add_text(ui, "\n", format),
            Event::Rule => _ = ui.separator(),
            Event::Start(tag) => open.start(ui, tag, size),
            Event::End(tag) => open.end(ui, tag, size),
            _ => {}
        }
    }
}

impl MarkdownState {
    fn start(&mut self, ui: &mut Ui, tag: Tag, size: f32) {
        match tag {
            Tag::Strong | Tag::Heading { .. } => self.strong += 1,
            Tag::Emphasis => self.slanted += 1,
            Tag::Link { dest_url, .. } => self.paragraph.start_link(dest_url.into_string()),
            Tag::List(first) => {
                self.flush(ui, size);
                self.lists.push(first);
            }
            Tag::Item => {
                let next = self.lists.last_mut().and_then(Option::as_mut);
                let number = next.map(|next| std::mem::replace(next, *next + 1));
                self.bullet = Some(number.map_or_else(|| "•".to_owned(), |number| format!("{number}.")));
            }
            Tag::Table(_) => self.flush(ui, size),
            Tag::TableHead | Tag::TableRow => {
                self.strong += u32::from(tag == Tag::TableHead);
                self.table.push(Vec::new());
            }
            _ => {}
        }
    }

    fn end(&mut self, ui: &mut Ui, tag: TagEnd, size: f32) {
        match tag {
            TagEnd::Strong | TagEnd::TableHead => self.strong -= 1,
            TagEnd::Emphasis => self.slanted -= 1,
            TagEnd::Link => self.paragraph.end_link(),
            TagEnd::Heading(_) => {
                self.strong -= 1;
                self.flush(ui, size);
            }
            TagEnd::List(_) => _ = self.lists.pop(),
            TagEnd::Paragraph | TagEnd::Item | TagEnd::CodeBlock => self.flush(ui, size),
            TagEnd::TableCell => {
                let cell = std::mem::take(&mut self.paragraph);
                self.table.last_mut().expect("a cell is in a row").push(cell);
            }
            TagEnd::Table => {
                let rows = std::mem::take(&mut self.table);
                text_table(ui, &rows, Paragraph::width, |ui, _, cell| _ = cell.show(ui));
            }
            _ => {}
        }
    }

    /// Shows the paragraph so far. In a table's cell, it goes on to the cell's end.
    fn flush(&mut self, ui: &mut Ui, size: f32) {
        if self.paragraph.is_empty() || !self.table.is_empty() {
            return;
        }
        let margin = Margin { left: (INDENT * self.lists.len().min(4) as f32) as i8, ..Margin::ZERO };
        let paragraph = std::mem::take(&mut self.paragraph);
        let text = egui::Frame::new().inner_margin(margin).show(ui, |ui| paragraph.show(ui)).inner;
        if let Some(bullet) = self.bullet.take() {
            let (place, ink) = (text.left_top() - vec2(4.0, 0.0), ui.visuals().weak_text_color());
            ui.painter().text(place, Align2::RIGHT_TOP, bullet, FontId::proportional(size), ink);
        }
    }
}

/// Keeps a line from breaking between a number and its unit, as in 2 m/s.
fn with_units_attached(words: &str) -> String {
    let is_before_a_unit = |at: usize| {
        words[..at].ends_with(|letter: char| letter.is_ascii_digit())
            && words[at + 1..].starts_with(|letter: char| letter.is_ascii_alphabetic())
    };
    words
        .char_indices()
        .map(|(at, letter)| if letter == ' ' && is_before_a_unit(at) { '\u{a0}' } else { letter })
        .collect()
}
