//! The quantities that the lab records and reads out.

use crate::schema::{
    Ink,
    ValueRef::{Computed, Constant},
    quantities,
};

quantities! {
    shell_x: "Shell x", "x", "m", ink(Ink::Blue), reveals(&[Computed("range")]);
    shell_y: "Shell y", "y", "m", ink(Ink::Red), reveals(&[Computed("peak")]);
    shell_vx: "Speed across", "v_x", "m/s", ink(Ink::Blue);
    shell_vy: "Speed up", "v_y", "m/s", ink(Ink::Orange);
    shell_ax: "Acceleration across", "a_x", "m/s²", ink(Ink::Green), reveals(&[Constant("drag")]);
    shell_ay: "Acceleration up", "a_y", "m/s²", ink(Ink::Purple), reveals(&[Constant("gravity"), Constant("drag")]);
    impact_speed: "Speed at impact", "", "m/s", ink(Ink::Olive), reveals(&[Constant("muzzle_speed")]);
    range: "Range", "", "m", ink(Ink::Red);
    peak: "Greatest height", "", "m";
    flight_time: "Time of flight", "", "s";
    landed: "A flight ended", "", "";
    wind_x: "Wind x", "w_x", "m/s²", ink(Ink::Green);
    wind_y: "Wind y", "w_y", "m/s²", ink(Ink::Green);
    turn: "Whose turn, from 1", "", "";
    survivors: "Survivors", "", "";
    shots: "Shots fired", "", "";
    health: "Health", "", "HP";
    x: "Position x", "x", "m";
    y: "Position y", "y", "m";
    damage: "Damage", "", "", ink(Ink::Red);
}
