//! Sets a worked formula on the page: lines aligned at their equals signs, and broken to fit.

use std::rc::Rc;

use egui::{Vec2, vec2};

use crate::{
    app::widgets::typeset::{Typeset, Typesetter},
    formula::Worked,
};

/// In ems.
const LINE_GAP: f32 = 0.42;
const HANGING_INDENT: f32 = 1.6;
/// The room for an operator at the end of a row.
const OPERATOR: f32 = 1.1;
/// The least room above and below a baseline, so that lines do not shift with their digits.
const LEAST_EXTENT: Vec2 = vec2(0.78, 0.28);
/// In points: how small the type may get to keep every line whole.
const SMALLEST_UNBROKEN: f32 = 15.0;

pub struct FormulaLayout {
    /// Each with the left end of its baseline, in points from the top left.
    pub pieces: Vec<(Rc<Typeset>, Vec2)>,
    /// An em, in points.
    pub size: f32,
    pub height: f32,
}

impl FormulaLayout {
    /// The type is `largest`, or a little smaller if that saves breaking a line, or as much smaller as the widest
    /// unbreakable piece needs. A broken line ends in its operator, so that it cannot be read as a result.
    pub fn new(worked: &Worked, typesetter: &mut Typesetter, width: f32, largest: f32) -> Self {
        let symbol = typesetter.layout(&worked.symbol);
        let margin = symbol.width();
        let widths = |line: &Vec<String>| line.iter().map(|tex| typesetter.layout(tex).width()).collect();
        let widths: Vec<Vec<f32>> = worked.lines.iter().map(widths).collect();
        let longest = widths.iter().map(|line| line.iter().sum()).fold(1.0, f32::max);
        let widest = widths.iter().flat_map(|line| {
            let ends = |index| OPERATOR * (f32::from(index > 0) * 0.5 + f32::from(index + 1 < line.len()));
            line.iter().enumerate().map(move |(index, width)| width + ends(index))
        });
        let fitted = |ems: f32| largest.min(width / (margin + ems)).floor().max(6.0);
        let is_unbroken = fitted(longest) >= largest.min(SMALLEST_UNBROKEN).floor();
        let size = fitted(if is_unbroken { longest } else { widest.fold(1.0, f32::max) });

        let mut rows = vec![vec![(symbol, 0.0)]];
        for (number, (line, widths)) in worked.lines.iter().zip(widths).enumerate() {
            rows.extend((number > 0).then(Vec::new));
            let mut x = margin;
            for (index, chunk) in line.iter().enumerate() {
                let fits = |ems: f32| (x + ems) * size <= width;
                let mut tex = chunk.as_str();
                if index > 0 && !fits(widths[index..].iter().sum()) && !fits(widths[index] + OPERATOR) {
                    let (operator, operand) = Worked::split_operator(chunk);
                    rows.last_mut().expect("there is a first row").push((typesetter.layout(&operator), x));
                    rows.push(Vec::new());
                    (x, tex) = (margin + HANGING_INDENT, operand);
                }
                let piece = typesetter.layout(tex);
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
