//! Wrapped text that may run from right to left.
//!
//! egui shapes a Hebrew or Arabic word well, but knows no order of words: by itself it turns 123 into 321, and
//! stacks a paragraph's lines from the bottom up.

use std::{ops::Range, sync::Arc};

use egui::{
    Align, FontSelection, Galley, Label, Rect, Sense, Ui, WidgetInfo, WidgetText, accesskit::Role,
    text::LayoutJob, vec2,
};
use unicode_bidi::{BidiClass, Level, ParagraphBidiInfo};

/// A word, or one character that is no letter. It has one direction and one format, so egui can be left to it.
struct TextRun {
    galley: Arc<Galley>,
    level: Level,
    first: char,
}

pub fn label(ui: &mut Ui, text: impl Into<WidgetText>) -> Rect {
    let job = text.into().into_layout_job(ui.style(), FontSelection::Default, Align::BOTTOM);
    let bidi = ParagraphBidiInfo::new(&job.text, None);
    if !bidi.has_rtl() {
        return ui.add(Label::new(job).wrap()).rect;
    }
    let (pieces, width) = (pieces(ui, &job, &bidi), ui.available_width());
    let height = pieces.iter().map(|piece| piece.galley.size().y).fold(0.0, f32::max);
    let lines = lines(&pieces, width);
    let (rect, response) = ui.allocate_exact_size(vec2(width, height * lines.len() as f32), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, &job.text));
    for (row, line) in lines.into_iter().enumerate() {
        let indent = if bidi.paragraph_level.is_rtl() { width - width_of(line) } else { 0.0 };
        let mut place = rect.min + vec2(indent, height * row as f32);
        for index in ParagraphBidiInfo::reorder_visual(&Vec::from_iter(line.iter().map(|piece| piece.level)))
        {
            ui.painter().galley(place, line[index].galley.clone(), ui.visuals().text_color());
            place.x += line[index].galley.size().x;
        }
    }
    rect
}

/// In reading order.
fn pieces(ui: &Ui, job: &LayoutJob, bidi: &ParagraphBidiInfo) -> Vec<TextRun> {
    use BidiClass::{AL, BN, L, NSM, R};
    let is_letter = |at: usize| matches!(bidi.original_classes[at], L | R | AL | NSM | BN);
    let mut pieces = Vec::new();
    for section in &job.sections {
        let (start, end) = (section.byte_range.start.0, section.byte_range.end.0);
        let letters: Vec<(usize, char)> =
            job.text[start..end].char_indices().map(|(at, letter)| (start + at, letter)).collect();
        for word in letters
            .chunk_by(|&(a, _), &(b, _)| is_letter(a) && is_letter(b) && bidi.levels[a] == bidi.levels[b])
        {
            let (level, first) = (bidi.levels[word[0].0], word[0].1);
            let shown = word.iter().filter(|(_, letter)| *letter != '\n');
            let text =
                shown.map(|&(_, letter)| if level.is_rtl() { mirrored(letter) } else { letter }).collect();
            let galley = ui.painter().layout_job(LayoutJob::single_section(text, section.format.clone()));
            pieces.push(TextRun { galley, level, first });
        }
    }
    pieces
}

fn mirrored(sign: char) -> char {
    const PAIRS: [[char; 2]; 6] = [['(', ')'], ['[', ']'], ['{', '}'], ['<', '>'], ['≤', '≥'], ['«', '»']];
    PAIRS
        .iter()
        .find(|pair| pair.contains(&sign))
        .map_or(sign, |&[left, right]| if sign == left { right } else { left })
}

fn width_of(pieces: &[TextRun]) -> f32 {
    pieces.iter().map(|piece| piece.galley.size().x).sum()
}

/// Breaks at a space where it can, and leaves that space out.
fn lines(mut pieces: &[TextRun], width: f32) -> Vec<&[TextRun]> {
    let mut lines = Vec::new();
    while !pieces.is_empty() {
        let mut used = 0.0;
        let overflow = pieces.iter().position(|piece| {
            used += piece.galley.size().x;
            used > width || piece.first == '\n'
        });
        let gap: Range<usize> = overflow.map_or(pieces.len()..pieces.len(), |overflow| {
            let space = pieces[..=overflow].iter().rposition(|piece| matches!(piece.first, ' ' | '\n'));
            space.map_or(overflow.max(1)..overflow.max(1), |space| space..space + 1)
        });
        lines.push(&pieces[..gap.start]);
        pieces = &pieces[gap.end..];
    }
    lines
}
