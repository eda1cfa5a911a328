//! The quantities that the lab records and reads out.

use crate::schema::{Ink, quantities};

quantities! {
    bricks: "Bricks", "", "";
    first_height: "Height of the first brick", "", "", ink(Ink::Orange);
    marked_height: "Height of the default brick", "", "", ink(Ink::Blue);
}
