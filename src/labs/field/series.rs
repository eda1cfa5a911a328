//! The quantities that the lab records and reads out.

use crate::schema::{Ink, quantities};

quantities! {
    bricks: "Bricks", "", "";
    instances: "Instances drawn", "", "";
    traced: "Bricks traced", "", "";
    first_height: "Lift of the first brick", "", "", ink(Ink::Orange);
    marked_height: "Lift of the selected brick", "", "", ink(Ink::Blue);
}
