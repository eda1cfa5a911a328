//! The quantities that the lab records and reads out.

use crate::schema::{Ink, quantities};

quantities! {
    x: "Position x", "x", "px", ink(Ink::Blue);
    height: "Height of the feet", "y", "px", ink(Ink::Green);
    coins: "Coins", "", "", ink(Ink::Orange);
    stomped: "Monsters landed on", "", "";
    monsters_near: "Monsters near", "", "";
    level: "Level", "", "";
    lives: "Lives", "", "", ink(Ink::Red);
    won: "Won", "", "";
    lost: "Lost", "", "";
    time_taken: "Time taken", "", "s";
}
