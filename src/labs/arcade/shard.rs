//! Pieces that fly off for show. Each follows its parabola from the time alone, so none is ever stepped.

use glam::{DVec2, dvec2};

use super::Stage;
use crate::{
    formula::{Probe, formula},
    lab::saved,
    schema::{Rgb, quantities},
};

quantities! {
    thrown_from: "Where it broke off", r"\mathbf p_0", "px";
    thrown_at: "Its velocity then", r"\mathbf v_0", "px/s";
    pull: "Gravity on it", "g", "px/s²";
    age: "Time since then", "t", "s";
}

formula!(
    /// A loose piece keeps its speed across while gravity bends its path into a parabola.
    #[is("Position of a loose piece", r"\mathbf p", "px")]
    fn loose_piece(thrown_from: DVec2, thrown_at: DVec2, pull: f64, age: f64) -> DVec2 {
        thrown_from + age * thrown_at - dvec2(0.0, 0.5 * pull * age.powi(2))
    }
);

#[derive(Clone, Copy, Debug)]
pub struct Shard {
    /// In seconds from the start of the run.
    pub born: f64,
    pub centre: DVec2,
    pub size: DVec2,
    pub velocity: DVec2,
    /// In radians a second, anticlockwise.
    pub spin: f64,
    pub colour: Rgb,
}

saved!(Shard { born, centre, size, velocity, spin, colour });

impl Shard {
    /// Its centre and angle at the time `now`.
    pub fn pose(&self, probe: Probe, gravity: f64, now: f64) -> (DVec2, f64) {
        let age = (now - self.born).max(0.0);
        (loose_piece(probe, self.centre, self.velocity, gravity, age), self.spin * age)
    }

    /// Draws it in front of everything, fading over `life` seconds.
    pub fn fade(&self, stage: &mut Stage, probe: Probe, gravity: f64, life: f64) {
        if let Some(faded) = stage.progress(self.born, life) {
            let (centre, angle) = self.pose(probe, gravity, stage.now);
            stage.foreground_rect(centre, self.size, angle, self.colour, 1.0 - faded);
        }
    }
}
