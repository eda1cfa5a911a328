//! What the sandbox measures.

use crate::schema::{
    Ink, Quantity,
    ValueRef::{Computed, Constant, Own},
    quantities,
};

quantities! {
    bodies: "Bodies", "", "";
    contacts: "Contacts per step", "", "", ink(Ink::Blue);
    impacts: "Bounces per step", "", "", ink(Ink::Red);
    kinetic_energy: "Kinetic energy", "K", "J", ink(Ink::Blue);
    potential_energy: "Potential energy", "U", "J", ink(Ink::Green);
    total_energy: "Kinetic + potential", "E", "J";
    momentum_x: "Total momentum x", "p_x", "kg·m/s", ink(Ink::Purple), reveals(&[Computed("momentum")]);
    momentum_y: "Total momentum y", "p_y", "kg·m/s", ink(Ink::Olive), reveals(&[Computed("momentum")]);
    max_penetration: "Deepest overlap", "", "m", ink(Ink::Red);

    closing: "Closing speed left", "", "m/s", ink(Ink::Red), reveals(&[Constant("gravity")]);
    lost_in_impacts: "Lost in impacts", "", "J", ink(Ink::Red);
    lost_to_friction: "Lost to friction", "", "J", ink(Ink::Purple);
    energy_error: "Numerical error", "", "J", ink(Ink::Muted);

    textbook_height: "Height in theory", "h", "m", ink(Ink::Plain), reveals(&[Own("y"), Own("height"), Own("last_peak")]);
    textbook_vx: "Velocity x in theory", "v_x", "m/s", ink(Ink::Plain), reveals(&[Own("vx")]);
    x: "Position x", "x", "m";
    y: "Position y", "y", "m", reveals(&[Own("height")]);
    vx: "Velocity x", "v_x", "m/s", ink(Ink::Blue);
    vy: "Velocity y", "v_y", "m/s", ink(Ink::Blue);
    angle: "Angle", r"\theta", "°";
    height: "Height", "h", "m", ink(Ink::Green), reveals(&[Own("y")]);
    last_peak: "Last peak", "", "m", ink(Ink::Orange);
    px: "Momentum x", "p_x", "kg·m/s", ink(Ink::Purple), reveals(&[Own("vx"), Own("mass"), Computed("momentum")]);
    py: "Momentum y", "p_y", "kg·m/s", ink(Ink::Olive), reveals(&[Own("vy"), Own("mass"), Computed("momentum")]);
}

pub const POSITION: [Quantity; 2] = [x::QUANTITY, y::QUANTITY];
pub const VELOCITY: [Quantity; 2] = [vx::QUANTITY, vy::QUANTITY];
