//! The quantities that the lab records and reads out.

use crate::schema::{Ink, quantities};

quantities! {
    x: "Position x", "x", "px";
    y: "Position y", "y", "px";
    heading: "Heading", r"\alpha", "°", ink(Ink::Orange);
    rock_depth: "Depth in rocks", "", "px", ink(Ink::Red);
    checkpoints: "Checkpoints in this lap", "", "";
    laps: "Laps", "", "";
    laps_left: "Laps to go", "", "";
    lap_time: "This lap", "", "s";
    place: "Place", "", "";
    rival_speed: "The rival's speed", "", "px/s", ink(Ink::Red);
    best_lap: "Best lap", "", "s", ink(Ink::Purple);
}
