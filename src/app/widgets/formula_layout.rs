//! Sets a worked formula on the page: lines aligned at their equals signs, and broken to fit.

use std::rc::Rc;

use egui::{Vec2, vec2};

use crate::{
    app::widgets::typeset::{Typeset, Typesetter},
    formula::Worked,
};

/// In ems.
const LINE_GAP: f32 = 0.42;
const HANGING_INDENT: f32 = 1.0;
/// The least room above and below a baseline, so that lines do not shift with their digits.
const LEAST_EXTENT: Vec2 = vec2(0.78, 0.28);

pub struct FormulaLayout {
    /// Each with the left end of its baseline, in points from the top left.
    pub pieces: Vec<(Rc<Typeset>, Vec2)>,
    /// An em, in points.
    pub size: f32,
    pub height: f32,
}

impl FormulaLayout {
    /// The type is `largest`, or as much smaller as the widest unbreakable piece needs.
    pub fn new(worked: &Worked, typesetter: &mut Typesetter, width: f32, largest: f32) -> Self {
        let symbol = typesetter.layout(&worked.symbol);
        let lines: Vec<Vec<_>> =
            worked.lines.iter().map(|line| line.iter().map(|tex| typesetter.layout(tex)).collect()).collect();
        let margin = symbol.width();
        let reach = |(index, piece): (usize, &Rc<Typeset>)| {
            margin + piece.width() + if index > 0 { HANGING_INDENT } else { 0.0 }
        };
        let widest = lines.iter().flat_map(|line| line.iter().enumerate().map(reach)).fold(1.0, f32::max);
        let size = largest.min(width / widest).floor().max(6.0);

        let mut rows = vec![vec![(symbol, 0.0)]];
        for (number, line) in lines.into_iter().enumerate() {
            let mut x = margin;
            for (index, piece) in line.into_iter().enumerate() {
                let overflows = index > 0 && (x + piece.width()) * size > width;
                if overflows || index == 0 && number > 0 {
                    rows.push(Vec::new());
                }
                if overflows {
                    x = margin + HANGING_INDENT;
                }
                let next = x + piece.width();
                rows.last_mut().expect("there is a first row").push((piece, std::mem::replace(&mut x, next)));
            }
        }
        let (mut pieces, mut y) = (Vec::new(), 0.0);
        for row in rows {
            let extent = row.iter().fold(LEAST_EXTENT, |extent, (piece, _)| extent.max(piece.extent()));
            pieces.extend(row.into_iter().map(|(piece, x)| (piece, vec2(x, y + extent.x) * size)));
            y += extent.x + extent.y + LINE_GAP;
        }
        Self { pieces, size, height: (y - LINE_GAP) * size }
    }
}
