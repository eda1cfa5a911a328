//! The lines that the solvers run, and the measures of a body. `laws` has the rest of the textbook.

use glam::DVec2;

use super::constants::SandboxConstants;
use crate::{
    formula::{formula, math::clamp},
    schema::{
        DT, Ink,
        ValueRef::{self, Computed, Constant, Own},
        quantities,
    },
};

pub const MOTION: &[ValueRef] =
    &[Own("speed"), Own("vx"), Own("vy"), Own("px"), Own("py"), Own("kinetic_energy")];
pub const MOTION_OR_MASS: &[ValueRef] =
    &[Own("speed"), Own("vx"), Own("vy"), Own("px"), Own("py"), Own("kinetic_energy"), Own("mass")];
pub const PLACE: &[ValueRef] = &[Own("x"), Own("y"), Own("height")];
/// What a normal force gives away.
pub const PRESSING: &[ValueRef] = &[
    Own("normal_force"),
    Own("mass"),
    Own("fy"),
    Constant("gravity"),
    Computed("normal_force"),
    Computed("centripetal"),
];
/// What a friction force does.
pub const FRICTION: &[ValueRef] = &[
    Own("friction_force"),
    Own("normal_force"),
    Own("mass"),
    Own("fx"),
    Own("force"),
    Own("friction"),
    Own("static_friction"),
    Constant("friction"),
    Constant("static_friction"),
    Constant("gravity"),
    Computed("friction_force"),
    Computed("normal_force"),
    Computed("slope_pull"),
];

quantities! {
    mass: "Mass of {1}", "m", "kg";
    position: "Position of the centre", r"\mathbf x", "m", reveals(PLACE);
    velocity: "Velocity, right and up", r"\mathbf v", "m/s", ink(Ink::Blue), reveals(MOTION);
    velocity_a: "Velocity of {1}", r"\mathbf v_a", "m/s", ink(Ink::Blue), reveals(MOTION);
    velocity_b: "Velocity of {2}", r"\mathbf v_b", "m/s", ink(Ink::Blue), reveals(MOTION);
    mass_a: "Mass of {1}; infinite if it is fixed or held", "m_a", "kg", reveals(&[Own("mass")]);
    mass_b: "Mass of {2}; infinite if it is fixed or held", "m_b", "kg", reveals(&[Own("mass")]);
    normal: "The contact's normal, from {1} to {2}", r"\mathbf n", "";
    depth: "Depth of the overlap", "d", "m";
    pair_restitution: "The pair's restitution", "e_0", "", ink(Ink::Orange), stands_for("restitution"), reveals(&[Constant("restitution"), Own("restitution")]);
    pair_friction: "Coefficient of friction", r"\mu", "", ink(Ink::Purple), stands_for("friction"), reveals(&[Constant("friction"), Own("friction"), Constant("static_friction"), Own("static_friction")]);
    sliding_speed: "Sliding speed", "v_t", "m/s", ink(Ink::Blue), reveals(MOTION);
    approach: "Speed towards the floor or wall", "u", "m/s", ink(Ink::Blue), reveals(MOTION);
    floor_bounce: "The floor's bounce for this shape", "e_f", "", stands_for("floor_bounce_brick"), reveals(&[Constant("floor_bounce_brick"), Constant("floor_bounce_ball")]);
    solver_vy: "The upward speed that the solver gave", r"v_{\mathrm{solver}}", "m/s", ink(Ink::Blue), reveals(MOTION);
    solver_impulse: "The impulse that the solver applied", r"j_{\mathrm{solver}}", "N·s", ink(Ink::Red), reveals(MOTION_OR_MASS);
    pressing: "The normal impulse that the solver gives in a step", "J_n", "N·s", ink(Ink::Red), reveals(PRESSING);
    gripping: "The friction impulse that the solver gives in a step", "J_t", "N·s", ink(Ink::Purple), reveals(FRICTION);
    underside: "Height of the underside", "h", "m", ink(Ink::Green), reveals(PLACE);
    centre_height: "Height of the centre", "y", "m", reveals(&[Own("x"), Own("y"), Own("height"), Computed("centre_y")]);
    slope: "Slope of the surface", r"\theta", "°";
    inertia: "Moment of inertia", "I", "kg·m²", reveals(&[Own("mass")]);
    spin: "Spin, anticlockwise", r"\omega", "rad/s", reveals(MOTION);
    pointer: "The pointer", r"\mathbf q", "m";
}

formula!(
    /// In each step, gravity takes the same amount off the upward speed.
    #[is("Falling", "v_y'", "m/s", ink(Ink::Blue), reveals(MOTION))]
    fn fall(k: &SandboxConstants, velocity: DVec2) -> f64 {
        velocity.y - k.gravity * DT
    }

    /// A body that is too fast is scaled back to the limit, so that it cannot jump over another.
    #[is("Speed limit", r"\mathbf v'", "m/s", ink(Ink::Blue), reveals(MOTION))]
    fn capped(k: &SandboxConstants, velocity: DVec2) -> DVec2 {
        k.max_speed / velocity.length().max(k.max_speed) * velocity
    }

    /// With no gravity, bodies are slowed a little so that the scene comes to rest.
    #[is("Zero-G damping", r"\mathbf v'", "m/s", ink(Ink::Blue), reveals(MOTION))]
    fn damped(k: &SandboxConstants, velocity: DVec2) -> DVec2 {
        k.zero_g_damping * velocity
    }

    /// Then the body moves with its new velocity for one step.
    #[is("Move", r"\mathbf x'", "m", reveals(PLACE))]
    fn next_position(position: DVec2, velocity: DVec2) -> DVec2 {
        position + DT * velocity
    }

    /// How much one unit of impulse changes the speed at which the two close.
    #[is("Inverse mass", "w", "kg⁻¹", reveals(&[Own("mass")]))]
    fn inverse_mass(mass_a: f64, mass_b: f64) -> f64 {
        1.0 / mass_a + 1.0 / mass_b
    }

    /// Most of the overlap is pushed out at once; each body moves by this divided by its mass.
    #[is("Push apart", "c", "kg·m", reveals(&[Own("mass")]))]
    fn push(k: &SandboxConstants, depth: f64, inverse_mass: f64) -> f64 {
        k.correction * (depth - k.slop).max(0.0) / inverse_mass
    }

    /// The relative velocity along the normal. It is negative while the two are closing.
    #[is("Speed along the normal", "v_n", "m/s", ink(Ink::Blue), reveals(MOTION))]
    fn normal_speed(velocity_a: DVec2, velocity_b: DVec2, normal: DVec2) -> f64 {
        (velocity_b - velocity_a).dot(normal)
    }

    /// Slow contacts do not bounce, or a stack would never rest.
    #[is("Restitution used", "e", "", ink(Ink::Orange), stands_for("restitution"), reveals(&[Constant("restitution"), Own("restitution")]))]
    fn bounce(k: &SandboxConstants, pair_restitution: f64, normal_speed: f64) -> f64 {
        if normal_speed < -k.bounce_threshold { pair_restitution } else { 0.0 }
    }

    /// The kick that stops two bodies closing and gives a share e of the speed back.
    #[is("Impulse", "j", "N·s", ink(Ink::Red), reveals(MOTION_OR_MASS))]
    fn impulse(bounce: f64, normal_speed: f64, inverse_mass: f64) -> f64 {
        -(1.0 + bounce) * normal_speed / inverse_mass
    }

    /// The impulse changes the velocity of b by j over its mass, and that of a the opposite way.
    #[is("Velocity of b after", r"\mathbf v_b'", "m/s", ink(Ink::Blue), reveals(MOTION_OR_MASS))]
    fn velocity_after(velocity_b: DVec2, impulse: f64, mass_b: f64, normal: DVec2) -> DVec2 {
        velocity_b + impulse / mass_b * normal
    }

    /// Friction tries to stop the sliding, but gives no more than μ times the normal impulse.
    #[is("Friction impulse", "j_t", "N·s", ink(Ink::Purple), reveals(MOTION_OR_MASS))]
    fn friction_impulse(sliding_speed: f64, inverse_mass: f64, pair_friction: f64, impulse: f64) -> f64 {
        clamp(-sliding_speed / inverse_mass, -pair_friction * impulse, pair_friction * impulse)
    }

    /// The floor has a bounce of its own, and stops anything slow.
    #[is("Rebound", "u'", "m/s", ink(Ink::Blue), reveals(MOTION))]
    fn rebound(k: &SandboxConstants, approach: f64, floor_bounce: f64) -> f64 {
        if approach > k.floor_threshold { floor_bounce * approach } else { 0.0 }
    }

    /// The floor takes a share of the sideways speed at each step, whatever the body weighs.
    #[is("Floor drag", "v_x'", "m/s", ink(Ink::Blue), reveals(MOTION))]
    fn floor_drag(k: &SandboxConstants, velocity: DVec2) -> f64 {
        k.floor_slip * velocity.x
    }

    /// The solver's result, less the textbook's. In free flight it is only rounding.
    #[is("Solver against theory", r"\Delta v", "m/s", reveals(MOTION))]
    fn fall_gap(solver_vy: f64, fall: f64) -> f64 {
        solver_vy - fall
    }

    /// If nothing is in its way, a body climbs until its upward motion has all become height.
    #[is("Top of the flight", "H", "m", ink(Ink::Orange), reveals(&[Own("last_peak"), Own("height"), Own("y"), Own("vy"), Own("speed"), Constant("gravity")]))]
    fn flight_top(k: &SandboxConstants, underside: f64, velocity: DVec2) -> f64 {
        underside + velocity.y.powi(2) / (2.0 * k.gravity)
    }

    /// The impulse that the solver applied, less the textbook's.
    #[is("Solver against theory", r"\Delta j", "N·s", reveals(MOTION_OR_MASS))]
    fn impulse_gap(solver_impulse: f64, impulse: f64) -> f64 {
        solver_impulse - impulse
    }

    /// Of the energy in the closing motion, an impact gives back only the share e².
    #[is("Energy lost", "Q", "J", ink(Ink::Red), reveals(MOTION_OR_MASS))]
    fn impact_loss(bounce: f64, normal_speed: f64, inverse_mass: f64) -> f64 {
        (1.0 - bounce.powi(2)) * normal_speed.powi(2) / (2.0 * inverse_mass)
    }

    /// The pull of gravity on the body.
    #[is("Weight", "W", "N", ink(Ink::Green), reveals(&[Constant("gravity"), Own("mass")]))]
    fn weight(k: &SandboxConstants, mass: f64) -> f64 {
        mass * k.gravity
    }

    /// How hard the surface presses on the body. A force is an impulse spread over time.
    #[is("Normal force", "F_n", "N", ink(Ink::Red), reveals(PRESSING))]
    fn normal_force(pressing: f64) -> f64 {
        pressing / DT
    }

    /// Coulomb's law: the most friction that the contact can give.
    #[is("Friction limit", r"F_{\max}", "N", ink(Ink::Purple), reveals(FRICTION))]
    fn friction_limit(pair_friction: f64, normal_force: f64) -> f64 {
        pair_friction * normal_force
    }

    /// The friction that the contact gives: the limit while it slides, and just enough while it grips.
    #[is("Friction force", "F_t", "N", ink(Ink::Purple), reveals(FRICTION))]
    fn friction_force(gripping: f64) -> f64 {
        gripping.abs() / DT
    }

    /// On the level, friction slows any sliding brick at μg, whatever it weighs.
    #[is("Distance left to slide", "s", "m", reveals(&[Constant("friction"), Own("friction"), Own("vx"), Own("speed"), Constant("gravity")]))]
    fn stopping_distance(k: &SandboxConstants, velocity: DVec2, pair_friction: f64) -> f64 {
        velocity.x.powi(2) / (2.0 * pair_friction * k.gravity)
    }

    /// Each iteration is a sub-step. Halving its length makes a stack four times as stiff.
    #[is("Sub-step", "h", "s", ink(Ink::Olive), reveals(&[Constant("solver_iterations")]))]
    fn sub_step(k: &SandboxConstants) -> f64 {
        DT / f64::from(k.solver_iterations)
    }

    /// An impact moves momentum from one body to the other, and leaves the sum alone.
    #[is("Momentum", r"\mathbf p", "kg·m/s", ink(Ink::Purple), reveals(&[Own("speed"), Own("vx"), Own("vy"), Own("px"), Own("py"), Own("kinetic_energy"), Own("mass"), Computed("momentum_x"), Computed("momentum_y"), Computed("momentum_balance")]))]
    fn momentum(mass: f64, velocity: DVec2) -> DVec2 {
        mass * velocity
    }

    /// A turning body has energy in its spin as well.
    #[is("Energy of spin", r"K_\omega", "J", ink(Ink::Blue), reveals(&[Own("spin"), Own("speed"), Own("vx"), Own("vy"), Own("mass"), Own("kinetic_energy"), Computed("kinetic_energy")]))]
    fn spin_energy(inertia: f64, spin: f64) -> f64 {
        0.5 * inertia * spin.powi(2)
    }

    /// The energy of moving grows with the square of the speed.
    #[is("Kinetic energy", "K", "J", ink(Ink::Blue), reveals(&[Computed("kinetic_energy"), Own("kinetic_energy"), Own("speed"), Own("vx"), Own("vy"), Own("mass")]))]
    fn kinetic(mass: f64, velocity: DVec2) -> f64 {
        0.5 * mass * velocity.length_squared()
    }

    /// The work that it took to lift the centre from the floor.
    #[is("Potential energy", "U", "J", ink(Ink::Green), reveals(&[Own("potential_energy"), Constant("gravity"), Computed("potential_energy"), Computed("total_energy"), Own("y"), Own("height"), Own("mass")]))]
    fn potential(k: &SandboxConstants, mass: f64, centre_height: f64) -> f64 {
        mass * k.gravity * centre_height
    }

    /// A held body chases the pointer, and keeps this velocity when it is let go.
    #[is("Held body", r"\mathbf v", "m/s", ink(Ink::Blue), reveals(MOTION))]
    fn hand_velocity(k: &SandboxConstants, pointer: DVec2, position: DVec2) -> DVec2 {
        k.grab_rate * (pointer - position)
    }
);
