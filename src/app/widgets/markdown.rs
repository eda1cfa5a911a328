//! A preset's notes: paragraphs, lists, emphasis and code.

use egui::{FontId, TextFormat, Ui, text::LayoutJob};
use pulldown_cmark::{Event, Tag, TagEnd};

use super::bidi;
use crate::{preset::notes::note_events, render::BOLD};

const INDENT: f32 = 16.0;

pub fn show(ui: &mut Ui, text: &str, size: f32) {
    let (mut job, mut bullet) = (LayoutJob::default(), None);
    let (mut strong, mut slanted) = (0, 0);
    // For each open list, the number of its next item if it has numbers.
    let mut lists: Vec<Option<u64>> = Vec::new();
    for event in note_events(text) {
        let font_id = if strong > 0 { FontId::new(size, BOLD.clone()) } else { FontId::proportional(size) };
        let format = TextFormat {
            font_id,
            color: ui.visuals().text_color(),
            italics: slanted > 0,
            ..TextFormat::default()
        };
        let depth = lists.len();
        let mut flush = |job: &mut LayoutJob| paragraph(ui, std::mem::take(job), &mut bullet, depth, size);
        match event {
            Event::Text(words) | Event::InlineMath(words) | Event::DisplayMath(words) => {
                job.append(&with_units_attached(&words), 0.0, format);
            }
            Event::Code(code) => {
                job.append(&code, 0.0, TextFormat { font_id: FontId::monospace(size - 1.0), ..format });
            }
            Event::SoftBreak => job.append(" ", 0.0, format),
            Event::HardBreak => job.append("\n", 0.0, format),
            Event::Start(Tag::Strong | Tag::Heading { .. }) => strong += 1,
            Event::Start(Tag::Emphasis) => slanted += 1,
            Event::End(TagEnd::Strong) => strong -= 1,
            Event::End(TagEnd::Emphasis) => slanted -= 1,
            Event::End(TagEnd::Heading(_)) => {
                strong -= 1;
                flush(&mut job);
            }
            Event::Start(Tag::List(first)) => {
                flush(&mut job);
                lists.push(first);
            }
            Event::End(TagEnd::List(_)) => _ = lists.pop(),
            Event::Start(Tag::Item) => {
                let number =
                    lists.last_mut().and_then(Option::as_mut).map(|next| std::mem::replace(next, *next + 1));
                bullet = Some(number.map_or_else(|| "•".to_owned(), |number| format!("{number}.")));
            }
            Event::End(TagEnd::Paragraph | TagEnd::Item | TagEnd::CodeBlock | TagEnd::HtmlBlock) => {
                flush(&mut job);
            }
            _ => {}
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

fn paragraph(ui: &mut Ui, job: LayoutJob, bullet: &mut Option<String>, depth: usize, size: f32) {
    if job.is_empty() {
        return;
    }
    let indent = INDENT * depth.min(4) as f32;
    let margin = egui::Margin { left: indent as i8, ..egui::Margin::ZERO };
    let text = egui::Frame::new().inner_margin(margin).show(ui, |ui| bidi::label(ui, job)).inner;
    if let Some(bullet) = bullet.take() {
        let place = text.left_top() - egui::vec2(4.0, 0.0);
        ui.painter().text(
            place,
            egui::Align2::RIGHT_TOP,
            bullet,
            FontId::proportional(size),
            ui.visuals().weak_text_color(),
        );
    }
}
