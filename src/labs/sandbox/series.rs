//! What the sandbox measures.

use crate::schema::{
    Ink, Quantity,
    ValueRef::{self, Any, Computed, Constant, Own},
    quantities,
};

/// What the arrow of a net force or an acceleration gives away.
const NET: &[ValueRef] = &[
    Own("ax"),
    Own("ay"),
    Own("net_force_x"),
    Own("net_force_y"),
    Constant("gravity"),
    Computed("second_law"),
    Computed("centripetal"),
    Computed("ramp_acceleration"),
    Computed("rolling_acceleration"),
    Computed("atwood_acceleration"),
];

/// What a total of energy, or a loss of it, gives away.
const ENERGY: &[ValueRef] = &[
    Any("vx"),
    Any("vy"),
    Any("speed"),
    Any("spin"),
    Any("mass"),
    Any("kinetic_energy"),
    Any("y"),
    Any("height"),
    Any("last_peak"),
    Any("potential_energy"),
    Computed("kinetic_energy"),
    Computed("potential_energy"),
    Computed("spring_energy"),
    Computed("total_energy"),
];

quantities! {
    bodies: "Bodies", "", "";
    contacts: "Contacts per step", "", "", ink(Ink::Blue);
    impacts: "Bounces per step", "", "", ink(Ink::Red);
    kinetic_energy: "Kinetic energy", "K", "J", ink(Ink::Blue), reveals(&[Any("vx"), Any("vy"), Any("speed"), Any("spin"), Any("mass"), Any("kinetic_energy"), Computed("kinetic")]);
    potential_energy: "Potential energy", "U", "J", ink(Ink::Green), reveals(&[Any("y"), Any("height"), Any("mass"), Any("potential_energy"), Constant("gravity"), Computed("potential")]);
    total_energy: "Total energy", "E", "J", reveals(ENERGY);
    momentum_x: "Total momentum x", "p_x", "kg·m/s", ink(Ink::Purple), reveals(&[Computed("momentum"), Any("vx"), Any("speed"), Any("px"), Any("mass")]);
    momentum_y: "Total momentum y", "p_y", "kg·m/s", ink(Ink::Olive), reveals(&[Computed("momentum"), Any("vy"), Any("speed"), Any("py"), Any("mass")]);
    max_penetration: "Deepest overlap", "", "m", ink(Ink::Red);

    angular_momentum: "Angular momentum", "L", "kg·m²/s", ink(Ink::Purple), reveals(&[Any("spin"), Any("mass")]);
    centre_x: "Centre of mass x", r"\bar x", "m", reveals(&[Any("x")]);
    centre_y: "Centre of mass y", r"\bar y", "m", reveals(&[Any("y"), Any("height")]);
    spring_energy: "Spring energy", "U_s", "J", ink(Ink::Olive), reveals(&[Any("length"), Any("stiffness")]);
    applied_work: "Applied work", "W", "J", ink(Ink::Orange), reveals(ENERGY);
    impact_count: "Bounces so far", "", "", ink(Ink::Red);
    lost_to_damping: "Lost to damping", "", "J", ink(Ink::Orange), reveals(ENERGY);
    rigid_bodies: "Solved rigidly", "", "";
    swept_bodies: "Solved by sweeps", "", "";

    force: "Force", "T", "N", ink(Ink::Olive), reveals(&[Own("force_b"), Computed("atwood_tension"), Computed("hooke")]);
    force_b: "Force at the far end", "T_b", "N", ink(Ink::Olive), reveals(&[Own("force")]);
    length: "Length", "L", "m";
    applied_force: "Applied force", "F", "N", ink(Ink::Orange), reveals(&[Own("fx"), Own("fy")]);
    pull: "Attraction", "F_G", "N", ink(Ink::Green), reveals(&[Constant("attraction"), Own("mass"), Computed("gravitation")]);

    closing: "Closing speed left", "", "m/s", ink(Ink::Red), reveals(&[Constant("gravity")]);
    lost_in_impacts: "Lost in impacts", "", "J", ink(Ink::Red), reveals(ENERGY);
    lost_to_friction: "Lost to friction", "", "J", ink(Ink::Purple), reveals(ENERGY);
    energy_error: "Numerical error", "", "J", ink(Ink::Muted);

    textbook_height: "Height in theory", "h", "m", ink(Ink::Plain), reveals(&[Own("y"), Own("height"), Own("last_peak")]);
    textbook_vx: "Velocity x in theory", "v_x", "m/s", ink(Ink::Plain), reveals(&[Own("vx"), Own("speed")]);
    x: "Position x", "x", "m";
    y: "Position y", "y", "m", reveals(&[Own("height")]);
    vx: "Velocity x", "v_x", "m/s", ink(Ink::Blue), reveals(&[Own("speed")]);
    vy: "Velocity y", "v_y", "m/s", ink(Ink::Blue), reveals(&[Own("speed")]);
    speed: "Speed", "v", "m/s", ink(Ink::Blue), reveals(&[Own("vx"), Own("vy")]);
    spin: "Spin", r"\omega", "°/s";
    ax: "Acceleration x", "a_x", "m/s²", ink(Ink::Orange), reveals(&[Own("net_force_x")]);
    ay: "Acceleration y", "a_y", "m/s²", ink(Ink::Orange), reveals(&[Own("net_force_y"), Constant("gravity")]);
    net_force_x: "Net force x", "F_x", "N", ink(Ink::Red), reveals(&[Own("ax"), Own("mass")]);
    net_force_y: "Net force y", "F_y", "N", ink(Ink::Red), reveals(&[Own("ay"), Own("mass"), Constant("gravity")]);
    net_force: "Net force", r"\Sigma F", "N", reveals(NET);
    acceleration: "Acceleration", "a", "m/s²", ink(Ink::Orange), reveals(NET);
    force_component: "Component of a force", "F", "N", reveals(&[Own("slope"), Computed("slope_pull")]);
    torque: "Torque", r"\tau", "N·m";
    net_torque: "Net torque", r"\Sigma\tau", "N·m", reveals(&[Own("spin"), Computed("torque_law")]);
    applied_torque: "Applied torque", r"\tau", "N·m", ink(Ink::Orange), reveals(&[Own("torque")]);
    angle: "Angle", r"\theta", "°";
    height: "Height", "h", "m", ink(Ink::Green), reveals(&[Own("y")]);
    last_peak: "Last peak", "", "m", ink(Ink::Orange), reveals(&[Own("y"), Own("height")]);
    px: "Momentum x", "p_x", "kg·m/s", ink(Ink::Purple), reveals(&[Own("vx"), Own("speed"), Own("mass"), Computed("momentum"), Computed("momentum_x")]);
    py: "Momentum y", "p_y", "kg·m/s", ink(Ink::Olive), reveals(&[Own("vy"), Own("speed"), Own("mass"), Computed("momentum"), Computed("momentum_y")]);
}

pub const POSITION: [Quantity; 2] = [x::QUANTITY, y::QUANTITY];
pub const VELOCITY: [Quantity; 2] = [vx::QUANTITY, vy::QUANTITY];
