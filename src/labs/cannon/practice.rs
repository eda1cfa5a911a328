//! The practice range: shots over flat ground, beside the textbook's parabola.

use std::sync::Arc;

use glam::{DVec2, dvec2};

use super::{
    CannonConstants,
    formulas::{aim_angle, aim_speed, textbook_peak, textbook_range, textbook_time},
    series::{flight_time, peak, range},
    shell::{Aim, Shell, Shot},
    sprites,
};
use crate::{
    draw::{Anchor, Camera, Drawing, View},
    formula::{Probe, math::clamp},
    lab::saved,
    labs::arcade::Stage,
    schema::{DT, Ink, Reading, toy},
};

#[derive(Clone, Default)]
pub struct PracticeRange {
    /// The shots before the last, to compare it with.
    earlier: Vec<Arc<Shot>>,
}

saved!(PracticeRange { earlier });

pub fn aim(k: &CannonConstants) -> Aim {
    Aim { angle: k.angle, speed: k.muzzle_speed }
}

/// The share of a step after which a shell is back at the ground, along the parabola of that step.
fn landing_share(before: Shell, after: Shell) -> f64 {
    let (height, rise) = (before.position.y, before.velocity.y * DT);
    let bend = (before.velocity.y - after.velocity.y) * DT;
    let root = (rise * rise + 2.0 * bend * height).max(0.0).sqrt();
    // Of the two forms of the root, each is free of cancellation on one side.
    clamp(if rise < 0.0 { 2.0 * height / (root - rise) } else { (rise + root) / bend }, 0.0, 1.0)
}

impl PracticeRange {
    const MOST_KEPT: usize = 6;

    /// The first shot fires by itself.
    pub fn step(&mut self, k: &CannonConstants, fire: bool, shot: &mut Option<Shot>, probe: Probe) {
        if fire || shot.is_none() {
            self.earlier.extend(shot.replace(Shot::new(DVec2::ZERO, aim(k), probe)).map(Arc::new));
            self.earlier.drain(..self.earlier.len().saturating_sub(Self::MOST_KEPT));
        }
        let Some(shot) = shot.as_mut().filter(|shot| shot.is_flying()) else { return };
        let (before, after) = (shot.shell, shot.shell.stepped(k, DVec2::ZERO, probe));
        if after.position.y >= 0.0 {
            return shot.advance(after, None);
        }
        let share = landing_share(before, after);
        let position = before.position.lerp(after.position, share).with_y(0.0);
        shot.advance(Shell { position, velocity: before.velocity.lerp(after.velocity, share) }, Some(share));
    }

    pub fn draw(
        &self,
        k: &CannonConstants,
        shot: Option<&Shot>,
        steps: u64,
        view: &View,
        probe: Probe,
    ) -> Drawing {
        let (min, max) = bounds(k);
        let point = 1.0 / Camera::flat(min, max, view).points_per_unit(view);
        let mut stage = Stage::new((min, max), 12.0 * point, steps, view);
        stage.drawing.sky = view.theme.backdrop;
        let (low, high) = stage.visible_bounds();
        let turf = view.theme.backdrop.towards(toy::GREEN, 0.3);
        stage.flat_rect(low, high.with_y(0.0), turf);
        sprites::cannon(&mut stage, DVec2::ZERO, 11.0 * point, k.angle, toy::RED);
        let mut drawing = stage.finish();
        if view.shows("grid") {
            drawing.graph_paper(view, "m");
        }
        aim(k).velocity(probe);
        theory(k, view, probe, &mut drawing);
        for earlier in &self.earlier {
            sprites::trail(earlier, view, &mut drawing).ink(Ink::Muted).width(1.3);
            let top = earlier.trail.iter().copied().max_by(|a, b| a.y.total_cmp(&b.y)).unwrap_or_default();
            // Label it with its angle or its speed, whichever differs from the shot that is set up now.
            let Aim { angle, speed } = earlier.aim;
            let (quantity, value) = if speed == k.muzzle_speed {
                (aim_angle::QUANTITY, angle)
            } else {
                (aim_speed::QUANTITY, speed)
            };
            drawing
                .measure(top, Anchor::Above, "", Reading::new(quantity.ink(Ink::Muted), value))
                .width(11.0)
                .fill(0.0);
        }
        let velocity_scale =
            80.0 * point / k.muzzle_speed.max(shot.map_or(0.0, |shot| shot.aim.speed)).max(1e-9);
        if view.shows("vectors") {
            sprites::launch(DVec2::ZERO, aim(k), velocity_scale, view, &mut drawing);
        }
        drawing.spread_labels(view);
        if let Some(shot) = shot {
            sprites::flight(k, shot, DVec2::ZERO, velocity_scale, view, &mut drawing);
            if !shot.is_flying() {
                let reading = Reading::new(range::QUANTITY, shot.range());
                drawing.measure(
                    shot.shell.position - DVec2::Y * 15.0 * point,
                    Anchor::Below,
                    "range",
                    reading,
                );
                drawing.readout(range::QUANTITY, shot.range());
            }
            drawing.readout(peak::QUANTITY, shot.peak());
            drawing.readout(flight_time::QUANTITY, shot.time());
        }
        drawing
    }
}

/// Room for the longest and the highest shot at this speed, so that changing the angle keeps the scale.
pub fn bounds(k: &CannonConstants) -> (DVec2, DVec2) {
    let longest = clamp(k.muzzle_speed.powi(2) / k.gravity.max(0.5), 2.0, 20_000.0);
    (dvec2(-0.1, -0.08) * longest, dvec2(1.11, 0.53) * longest)
}

/// With no gravity there is no parabola.
fn theory(k: &CannonConstants, view: &View, probe: Probe, drawing: &mut Drawing) {
    if k.gravity < 1e-6 {
        return;
    }
    let (range, peak) = (textbook_range(probe, k), textbook_peak(probe, k));
    textbook_time(probe, k);
    if view.shows("textbook") && !view.hidden.covers(&textbook_range::QUANTITY.into()) {
        let at = |share: f64| dvec2(range * share, 4.0 * peak * share * (1.0 - share));
        drawing.curve(64, at).ink(Ink::Green).dashed();
        drawing.label(at(0.8), Anchor::Right, "  theory").ink(Ink::Green).fill(0.0);
    }
}
