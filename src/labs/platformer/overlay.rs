//! The math drawn over the level.

use glam::{DVec2, IVec2, dvec2};

use super::{
    PlatformerConstants, formulas,
    level::{cell_at, probe_points},
    state::Platformer,
    tools,
};
use crate::{
    draw::{Anchor, Drawing, Mark, View},
    formula::Probe,
    geometry::Rect,
    lab::Overlay,
    schema::{Ink, Reading},
};

pub const OVERLAYS: &[Overlay] = &[
    Overlay { key: "arc", label: "Jump arc", on_at_start: true },
    Overlay { key: "probes", label: "Probe points", on_at_start: true },
    Overlay { key: "grid", label: "Columns and rows", on_at_start: false },
    Overlay { key: "parallax", label: "Scroll of each layer", on_at_start: false },
    Overlay { key: "frames", label: "Sprite frames", on_at_start: false },
];

/// `in_view` is the first and the last cell that can be seen.
pub fn draw(
    lab: &Platformer,
    k: &PlatformerConstants,
    view: &View,
    in_view: (IVec2, IVec2),
    probe: Probe,
    drawing: &mut Drawing,
) {
    let is_painting = tools::brush(view).is_some();
    if view.shows("grid") || is_painting {
        grid(k, view, in_view, drawing);
    }
    if let Some(at) = view.pointer.filter(|_| is_painting) {
        outline(k, cell_at(k, drawing.camera.on_plane(at), Probe::OFF), drawing).ink(Ink::Plain);
    }
    let player = &lab.world.player;
    let shape = Rect { centre: player.centre_at(view.blend), ..player.shape };
    probes(lab, k, view, shape, probe, drawing);
    arc(lab, k, view, shape, probe, drawing);
}

fn outline<'a>(k: &PlatformerConstants, cell: IVec2, drawing: &'a mut Drawing) -> &'a mut Mark {
    drawing
        .rectangle((cell.as_dvec2() + 0.5) * k.cell, DVec2::splat(k.cell / 2.0), 0.0)
        .ink(Ink::Red)
        .fill(0.15)
}

fn grid(k: &PlatformerConstants, view: &View, (low, high): (IVec2, IVec2), drawing: &mut Drawing) {
    drawing.grid_lines(view, k.cell, 0.35);
    let (corner, every) =
        (drawing.visible_bounds().0, (26.0 / (k.cell * drawing.camera.points_per_unit(view))).ceil() as i32);
    for (axis, anchor, ink) in [(0, Anchor::Above, Ink::Orange), (1, Anchor::Right, Ink::Olive)] {
        for line in (low[axis]..=high[axis]).filter(|line| line % every == 0) {
            let mut place = corner;
            place[axis] = (f64::from(line) + 0.5) * k.cell;
            // In the corner, only the column's number has room.
            if axis == 0 || line > low.y {
                drawing.label(place, anchor, line.to_string()).ink(ink).width(10.0);
            }
        }
    }
}

/// The points that look for tiles, and the look-up of the one under the feet.
fn probes(
    lab: &Platformer,
    k: &PlatformerConstants,
    view: &View,
    shape: Rect,
    probe: Probe,
    drawing: &mut Drawing,
) {
    let (player, level) = (&lab.world.player, &lab.world.level);
    let cell = cell_at(k, shape.centre.with_y(shape.min().y - 1.0), probe);

    let index = level
        .contains(cell)
        .then(|| formulas::index(probe, cell.x.into(), cell.y.into(), level.size().x.into()));
    if !view.shows("probes") {
        return;
    }
    let upwards = if player.velocity.y > 0.0 { 1.0 } else { -1.0 };
    for point in [probe_points(shape, 0, player.facing), probe_points(shape, 1, upwards)].concat() {
        drawing.dot(point).colour(view.theme.backdrop).width(2.6);
        drawing.dot(point).ink(Ink::Red).width(1.7);
    }
    if let Some(index) = index {
        outline(k, cell, drawing).width(1.5);
        let beside = (cell.as_dvec2() + dvec2(1.0, 0.4)) * k.cell;
        drawing
            .measure(beside, Anchor::Right, "i", Reading::new(formulas::index::QUANTITY, index))
            .width(11.0);
    }
}

/// On the ground, the full jump that could begin now. In the air, where the player is heading.
fn arc(
    lab: &Platformer,
    k: &PlatformerConstants,
    view: &View,
    shape: Rect,
    probe: Probe,
    drawing: &mut Drawing,
) {
    let (player, apex) = (&lab.world.player, formulas::apex(probe, k));
    formulas::reach(probe, k);
    if !view.shows("arc")
        || lab.world.outcome.is_some()
        || view.hidden.covers(&formulas::apex::QUANTITY.into())
    {
        return;
    }
    let feet = shape.centre.with_y(shape.min().y);
    let velocity =
        if player.grounded { dvec2(player.facing * k.run_speed, k.jump_speed) } else { player.velocity };
    let at = |time: f64| feet + velocity * time - DVec2::Y * 0.5 * k.gravity * time * time;
    let flight = (k.jump_speed + velocity.y).max(0.0) / k.gravity;
    drawing.curve(40, |share| at(flight * share)).ink(Ink::Green).width(1.5).opacity(0.85).dashed();
    if player.grounded && player.previous == player.shape.centre {
        drawing.measure(at(flight / 2.0), Anchor::Above, "H", Reading::new(formulas::apex::QUANTITY, apex));
    }
}
