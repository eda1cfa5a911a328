//! Wrapped text that may run from right to left, and may leave room for math.
//!
//! egui shapes a Hebrew or Arabic word well, but knows no order of words: by itself it turns 123 into 321, and
//! stacks a paragraph's lines from the bottom up.

use std::{ops::Range, sync::Arc};

use egui::{
    Align, FontSelection, Galley, Label, Pos2, Rect, Response, Sense, Ui, Vec2, WidgetInfo, WidgetText,
    accesskit::Role, text::LayoutJob, vec2,
};
use unicode_bidi::{BidiClass, Level, ParagraphBidiInfo};

/// A word, or one character that is no letter. It has one direction and one format, so egui can be left to it.
struct TextRun {
    /// An inline box has none.
    galley: Option<Arc<Galley>>,
    level: Level,
    first: char,
    /// In bytes of the text.
    at: usize,
    width: f32,
    /// Above and below the baseline.
    extent: Vec2,
}

/// Room that stands in for a part of the text, and is never broken.
pub struct InlineBox {
    pub text: Range<usize>,
    pub width: f32,
    /// Above and below the baseline.
    pub extent: Vec2,
}

/// Where a word or an inline box went.
pub struct PlacedRun {
    /// In bytes of the text.
    pub at: usize,
    /// The left end of its baseline.
    pub origin: Pos2,
    pub rect: Rect,
}

pub fn label(ui: &mut Ui, text: impl Into<WidgetText>) -> Rect {
    let job = text.into().into_layout_job(ui.style(), FontSelection::Default, Align::BOTTOM);
    if !ParagraphBidiInfo::new(&job.text, None).has_rtl() {
        return ui.add(Label::new(job).wrap()).rect;
    }
    flow(ui, &job, &[]).0.rect
}

/// Paints the text word by word. `boxes` are in the text's order, and are left for the caller to fill.
pub fn flow(ui: &mut Ui, job: &LayoutJob, boxes: &[InlineBox]) -> (Response, Vec<PlacedRun>) {
    let bidi = ParagraphBidiInfo::new(&job.text, None);
    let (pieces, width) = (pieces(ui, job, &bidi, boxes), ui.available_width());
    let words = pieces.iter().filter(|piece| piece.galley.is_some());
    let least = words.fold(Vec2::ZERO, |extent, piece| extent.max(piece.extent));
    let extent = |line: &[TextRun]| line.iter().fold(least, |extent, piece| extent.max(piece.extent)).round();
    let lines = lines(&pieces, width);
    let height = lines.iter().map(|line| extent(line).x + extent(line).y).sum();
    let (rect, response) = ui.allocate_exact_size(vec2(width, height), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, &job.text));
    let (mut placed, mut top) = (Vec::new(), 0.0);
    for line in lines {
        let indent = if bidi.paragraph_level.is_rtl() { width - width_of(line) } else { 0.0 };
        let mut origin = rect.min + vec2(indent, top + extent(line).x);
        for index in ParagraphBidiInfo::reorder_visual(&Vec::from_iter(line.iter().map(|piece| piece.level)))
        {
            let TextRun { galley, at, width, extent, .. } = &line[index];
            let rect = Rect::from_min_max(origin - vec2(0.0, extent.x), origin + vec2(*width, extent.y));
            if let Some(galley) = galley {
                ui.painter().galley(rect.min, galley.clone(), ui.visuals().text_color());
            }
            placed.push(PlacedRun { at: *at, origin, rect });
            origin.x += width;
        }
        top += extent(line).x + extent(line).y;
    }
    (response, placed)
}

pub fn unwrapped_width(ui: &Ui, job: &LayoutJob, boxes: &[InlineBox]) -> f32 {
    width_of(&pieces(ui, job, &ParagraphBidiInfo::new(&job.text, None), boxes))
}

/// In reading order.
fn pieces(ui: &Ui, job: &LayoutJob, bidi: &ParagraphBidiInfo, boxes: &[InlineBox]) -> Vec<TextRun> {
    use BidiClass::{AL, BN, L, NSM, R};
    // Chinese and Japanese have no spaces, and may break anywhere.
    let is_letter = |&(at, letter): &(usize, char)| {
        matches!(bidi.original_classes[at], L | R | AL | NSM | BN)
            && !('\u{2e80}'..='\u{9fff}').contains(&letter)
    };
    let boxed = |at: usize| {
        Some(boxes.partition_point(|it| it.text.end <= at))
            .filter(|&index| boxes.get(index).is_some_and(|it| it.text.contains(&at)))
    };
    let are_joined = |a: &(usize, char), b: &(usize, char)| match (boxed(a.0), boxed(b.0)) {
        (None, None) => is_letter(a) && is_letter(b) && bidi.levels[a.0] == bidi.levels[b.0],
        (first, second) => first == second,
    };
    let mut pieces = Vec::new();
    for section in &job.sections {
        let (start, end) = (section.byte_range.start.0, section.byte_range.end.0);
        let letters: Vec<(usize, char)> =
            job.text[start..end].char_indices().map(|(at, letter)| (start + at, letter)).collect();
        for word in letters.chunk_by(are_joined) {
            let ((at, first), level) = (word[0], bidi.levels[word[0].0]);
            if let Some(&InlineBox { width, extent, .. }) = boxed(at).map(|index| &boxes[index]) {
                pieces.push(TextRun { galley: None, level, first: '$', at, width, extent });
                continue;
            }
            let shown = word.iter().filter(|(_, letter)| *letter != '\n');
            let text =
                shown.map(|&(_, letter)| if level.is_rtl() { mirrored(letter) } else { letter }).collect();
            let galley = ui.painter().layout_job(LayoutJob::single_section(text, section.format.clone()));
            let baseline = galley.rows[0].glyphs.first().map(|glyph| glyph.pos.y);
            let extent = baseline.map_or(Vec2::ZERO, |baseline| vec2(baseline, galley.size().y - baseline));
            pieces.push(TextRun { width: galley.size().x, galley: Some(galley), level, first, at, extent });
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
    pieces.iter().map(|piece| piece.width).sum()
}

/// Breaks at a space where it can, and leaves that space out.
fn lines(mut pieces: &[TextRun], width: f32) -> Vec<&[TextRun]> {
    let mut lines = Vec::new();
    while !pieces.is_empty() {
        let mut used = 0.0;
        let overflow = pieces.iter().position(|piece| {
            used += piece.width;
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
