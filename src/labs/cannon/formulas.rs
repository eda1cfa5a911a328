use glam::{DVec2, dvec2};

use super::CannonConstants;
use crate::{
    formula::{
        formula,
        math::{cos, sin, tan},
    },
    lab::Section,
    labs::arcade::pixels::is_solid,
    schema::{
        DT, Ink,
        ValueRef::{Computed, Constant},
        quantities,
    },
};

pub const SECTIONS: &[Section] = &[
    Section::new(
        "In theory, with no air",
        &[textbook_range::FORMULA, textbook_peak::FORMULA, textbook_time::FORMULA],
    )
    .when("mode", &["range"]),
    Section::new(
        "The flight",
        &[launch::FORMULA, acceleration::FORMULA, next_velocity::FORMULA, next_position::FORMULA],
    ),
    Section::new("The last hit", &[blast_damage::FORMULA, direct_damage::FORMULA]).when("mode", &["match"]),
    Section::new("The pixel under test", &[is_solid::FORMULA]).when("mode", &["match"]),
    Section::new("Walking", &[walkable::FORMULA, hop_speed::FORMULA]).when("mode", &["match"]),
];

quantities! {
    aim_angle: "Angle of the barrel", r"\theta", "°", ink(Ink::Orange), stands_for("angle"), reveals(&[Constant("angle")]);
    aim_speed: "Muzzle speed", "v", "m/s", ink(Ink::Blue), stands_for("muzzle_speed"), reveals(&[Constant("muzzle_speed")]);
    wind: "The wind's acceleration", r"\mathbf w", "m/s²", ink(Ink::Green);
    velocity: "Velocity of the shell", r"\mathbf v", "m/s", ink(Ink::Blue);
    position: "Position of the shell", r"\mathbf p", "m", reveals(&[Computed("range")]);
    distance: "From the burst to the cannon", "d", "m";
    rise: "How much higher the ground is ahead", r"\Delta y", "m";
    run: "How far ahead that is", r"\Delta x", "m";
}

formula!(
    /// The cosine and sine of the angle share the speed between across and up.
    #[is("Launch velocity", r"\mathbf v_0", "m/s", ink(Ink::Blue), reveals(&[Constant("angle"), Constant("muzzle_speed")]))]
    fn launch(aim_speed: f64, aim_angle: f64) -> DVec2 {
        aim_speed * dvec2(cos(aim_angle.to_radians()), sin(aim_angle.to_radians()))
    }

    /// Wind and gravity are both accelerations, so they add as vectors.
    #[is("Acceleration", r"\mathbf a", "m/s²", reveals(&[Constant("gravity")]))]
    fn acceleration(k: &CannonConstants, wind: DVec2) -> DVec2 {
        wind + dvec2(0.0, -k.gravity)
    }

    /// The acceleration adds a little velocity at every step.
    #[is("Velocity after the step", r"\mathbf v'", "m/s", ink(Ink::Blue))]
    fn next_velocity(velocity: DVec2, acceleration: DVec2) -> DVec2 {
        velocity + acceleration * DT
    }

    /// Moving at the mean of the two velocities is exact while the acceleration is steady.
    #[is("Position after the step", r"\mathbf p'", "m", reveals(&[Computed("range")]))]
    fn next_position(position: DVec2, velocity: DVec2, next_velocity: DVec2) -> DVec2 {
        position + (velocity + next_velocity) / 2.0 * DT
    }

    /// The speed across, times the time of flight.
    #[is("Range", "R", "m", ink(Ink::Green), reveals(&[Computed("range")]))]
    fn textbook_range(k: &CannonConstants) -> f64 {
        k.muzzle_speed.powi(2) * sin(2.0 * k.angle.to_radians()) / k.gravity
    }

    /// Only the upward part of the velocity decides the height.
    #[is("Greatest height", "H", "m", ink(Ink::Green), reveals(&[Computed("peak")]))]
    fn textbook_peak(k: &CannonConstants) -> f64 {
        (k.muzzle_speed * sin(k.angle.to_radians())).powi(2) / (2.0 * k.gravity)
    }

    /// It takes as long to come down as to go up.
    #[is("Time of flight", "T", "s", ink(Ink::Green), reveals(&[Computed("flight_time")]))]
    fn textbook_time(k: &CannonConstants) -> f64 {
        2.0 * k.muzzle_speed * sin(k.angle.to_radians()) / k.gravity
    }

    /// It falls evenly from the centre of the blast to nothing at its edge.
    #[is("Blast damage", "D_b", "", ink(Ink::Orange))]
    fn blast_damage(k: &CannonConstants, distance: f64) -> f64 {
        k.centre_damage * (1.0 - distance / k.blast_radius).max(0.0)
    }

    /// A direct hit adds damage in proportion to the shell's kinetic energy.
    #[is("Direct damage", "D_d", "", ink(Ink::Red))]
    fn direct_damage(k: &CannonConstants, velocity: DVec2) -> f64 {
        k.damage_per_joule * (0.5 * k.shell_mass * velocity.length_squared())
    }

    /// A cannon walks on while the slope ahead is gentle enough.
    #[is("Gentle enough", r"\text{go}", "")]
    fn walkable(k: &CannonConstants, rise: f64, run: f64) -> bool {
        rise / run <= tan(k.steepest.to_radians())
    }

    /// The upward speed that just reaches the height of a hop.
    #[is("Speed of a hop", "v_h", "m/s")]
    fn hop_speed(k: &CannonConstants) -> f64 {
        (2.0 * k.gravity * k.hop_height).sqrt()
    }
);
