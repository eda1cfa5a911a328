//! The lines that the sandbox runs.

use glam::DVec2;

use super::constants::{Constants, SIMPLE};
use crate::{
    geometry::contact::{circle_depth, circles_depth, closest_point, overlap_x, overlap_y},
    kit::{DT, Ink, Section, formula, math::clamp, quantities},
};

const CATTO: &str = "Catto, “Iterative Dynamics with Temporal Coherence” (2005)";

pub const SECTIONS: &[Section] = &[
    Section::new("Falling", &[fall::FORMULA, next_position::FORMULA, capped::FORMULA, damped::FORMULA])
        .when("solver", SIMPLE)
        .reading("Fiedler, “Fix Your Timestep!” (2004)"),
    Section::new(
        "Impact",
        &[
            impulse::FORMULA,
            friction_impulse::FORMULA,
            normal_speed::FORMULA,
            inverse_mass::FORMULA,
            bounce::FORMULA,
            velocity_after::FORMULA,
            push::FORMULA,
        ],
    )
    .when("solver", SIMPLE)
    .reading(CATTO),
    Section::new(
        "Finding the contact",
        &[
            overlap_x::FORMULA,
            overlap_y::FORMULA,
            closest_point::FORMULA,
            circle_depth::FORMULA,
            circles_depth::FORMULA,
        ],
    )
    .when("solver", SIMPLE)
    .reading("Ericson, Real-Time Collision Detection (2004)"),
    Section::new("Floor and walls", &[rebound::FORMULA, floor_drag::FORMULA]).when("solver", SIMPLE),
    Section::new("Energy and the hand", &[kinetic::FORMULA, potential::FORMULA, hand_velocity::FORMULA]),
];

const MOTION: &[&str] = &[".vx", ".vy", ".px", ".py", ".kinetic_energy"];
const MOTION_OR_MASS: &[&str] = &[".vx", ".vy", ".px", ".py", ".kinetic_energy", ".mass"];
const PLACE: &[&str] = &[".x", ".y", ".height"];

quantities! {
    mass: "Mass", "m", "kg";
    position: "Position of the centre", r"\mathbf x", "m", tells(PLACE);
    velocity: "Velocity", r"\mathbf v", "m/s", ink(Ink::Blue), tells(MOTION);
    velocity_a: "Velocity of a", r"\mathbf v_a", "m/s", ink(Ink::Blue), tells(MOTION);
    velocity_b: "Velocity of b", r"\mathbf v_b", "m/s", ink(Ink::Blue), tells(MOTION);
    mass_a: "Mass of a; infinite if it is fixed or held", "m_a", "kg", tells(&[".mass"]);
    mass_b: "Mass of b; infinite if it is fixed or held", "m_b", "kg", tells(&[".mass"]);
    normal: "The contact's normal, from a to b", r"\mathbf n", "";
    depth: "Depth of the overlap", "d", "m";
    pair_restitution: "The pair's restitution", "e_0", "", ink(Ink::Orange), tells(&["restitution", ".restitution"]);
    pair_friction: "The pair's friction", r"\mu", "", ink(Ink::Purple), tells(&["friction", ".friction"]);
    sliding_speed: "Sliding speed", "v_t", "m/s", ink(Ink::Blue), tells(MOTION);
    approach: "Speed towards the floor or wall", "u", "m/s", ink(Ink::Blue), tells(MOTION);
    floor_bounce: "The floor's bounce for this shape", "e_f", "", tells(&["floor_bounce_brick", "floor_bounce_ball"]);
    pointer: "The pointer", r"\mathbf p", "m";
}

formula!(
    /// In each step, gravity takes the same amount off the upward speed.
    #[is("Gravity", "v_y'", "m/s", ink(Ink::Blue), tells(MOTION))]
    fn fall(k: &Constants, velocity: DVec2) -> f64 {
        velocity.y - k.gravity * DT
    }

    /// A body that is too fast is scaled back to the limit, so that it cannot jump over another.
    #[is("Speed limit", r"\mathbf v'", "m/s", ink(Ink::Blue), tells(MOTION))]
    fn capped(k: &Constants, velocity: DVec2) -> DVec2 {
        k.max_speed / velocity.length().max(k.max_speed) * velocity
    }

    /// With no gravity, bodies are slowed a little so that the scene comes to rest.
    #[is("Zero-G damping", r"\mathbf v'", "m/s", ink(Ink::Blue), tells(MOTION))]
    fn damped(k: &Constants, velocity: DVec2) -> DVec2 {
        k.zero_g_damping * velocity
    }

    /// Then the body moves with its new velocity for one step.
    #[is("Move", r"\mathbf x'", "m", tells(PLACE))]
    fn next_position(position: DVec2, velocity: DVec2) -> DVec2 {
        position + DT * velocity
    }

    /// How much one unit of impulse changes the speed at which the two close.
    #[is("Inverse mass", "w", "kg⁻¹", tells(&[".mass"]))]
    fn inverse_mass(mass_a: f64, mass_b: f64) -> f64 {
        1.0 / mass_a + 1.0 / mass_b
    }

    /// Most of the overlap is pushed out at once; each body moves by this divided by its mass.
    #[is("Push apart", "c", "kg·m", tells(&[".mass"]))]
    fn push(k: &Constants, depth: f64, inverse_mass: f64) -> f64 {
        k.correction * (depth - k.slop).max(0.0) / inverse_mass
    }

    /// The relative velocity along the normal. It is negative while the two are closing.
    #[is("Speed along the normal", "v_n", "m/s", ink(Ink::Blue), tells(MOTION))]
    fn normal_speed(velocity_a: DVec2, velocity_b: DVec2, normal: DVec2) -> f64 {
        (velocity_b - velocity_a).dot(normal)
    }

    /// Slow contacts do not bounce, or a stack would never rest.
    #[is("Restitution used", "e", "", ink(Ink::Orange), tells(&["restitution", ".restitution"]))]
    fn bounce(k: &Constants, pair_restitution: f64, normal_speed: f64) -> f64 {
        if normal_speed < -k.bounce_threshold { pair_restitution } else { 0.0 }
    }

    /// The kick that stops two bodies closing and gives a share e of the speed back.
    #[is("Impulse", "j", "N·s", ink(Ink::Red), tells(MOTION_OR_MASS))]
    fn impulse(bounce: f64, normal_speed: f64, inverse_mass: f64) -> f64 {
        -(1.0 + bounce) * normal_speed / inverse_mass
    }

    /// The impulse changes the velocity of b by j over its mass, and that of a the opposite way.
    #[is("Velocity of b after", r"\mathbf v_b'", "m/s", ink(Ink::Blue), tells(MOTION_OR_MASS))]
    fn velocity_after(velocity_b: DVec2, impulse: f64, mass_b: f64, normal: DVec2) -> DVec2 {
        velocity_b + impulse / mass_b * normal
    }

    /// Friction tries to stop the sliding, but gives no more than μ times the normal impulse.
    #[is("Friction impulse", "j_t", "N·s", ink(Ink::Purple), tells(MOTION_OR_MASS))]
    fn friction_impulse(sliding_speed: f64, inverse_mass: f64, pair_friction: f64, impulse: f64) -> f64 {
        clamp(-sliding_speed / inverse_mass, -pair_friction * impulse, pair_friction * impulse)
    }

    /// The floor has a bounce of its own, and stops anything slow.
    #[is("Rebound", "u'", "m/s", ink(Ink::Blue), tells(MOTION))]
    fn rebound(k: &Constants, approach: f64, floor_bounce: f64) -> f64 {
        if approach > k.floor_threshold { floor_bounce * approach } else { 0.0 }
    }

    /// The floor takes a share of the sideways speed at each step, whatever the body weighs.
    #[is("Floor drag", "v_x'", "m/s", ink(Ink::Blue), tells(MOTION))]
    fn floor_drag(k: &Constants, velocity: DVec2) -> f64 {
        k.floor_slip * velocity.x
    }

    /// The energy of moving grows with the square of the speed.
    #[is("Kinetic energy", "K", "J", ink(Ink::Blue), tells(MOTION_OR_MASS))]
    fn kinetic(mass: f64, velocity: DVec2) -> f64 {
        0.5 * mass * velocity.length_squared()
    }

    /// The work that it took to lift the centre from the floor.
    #[is("Potential energy", "U", "J", ink(Ink::Green), tells(&["gravity", ".y", ".height", ".mass"]))]
    fn potential(k: &Constants, mass: f64, position: DVec2) -> f64 {
        mass * k.gravity * position.y
    }

    /// A held body chases the pointer, and keeps this velocity when it is let go.
    #[is("Held body", r"\mathbf v", "m/s", ink(Ink::Blue), tells(MOTION))]
    fn hand_velocity(k: &Constants, pointer: DVec2, position: DVec2) -> DVec2 {
        k.grab_rate * (pointer - position)
    }
);
