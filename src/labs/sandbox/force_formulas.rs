//! The cards of typed forces.
#![expect(dead_code, reason = "what is typed is worked out in place of these functions")]

use crate::{
    formula::formula,
    schema::{Ink, ValueRef::Own, quantities},
};

quantities! {
    given_force: "The force that is given", "F", "N";
}

// Each stands in for whatever has been typed.
formula!(
    /// The force to the right, from a formula of your own.
    #[is("Force law, x", "F_x", "N", ink(Ink::Orange), reveals(&[Own("ax"), Own("net_force_x"), Own("mass")]))]
    fn force_law_x(given_force: f64) -> f64 {
        given_force
    }

    /// The force upwards, from a formula of your own.
    #[is("Force law, y", "F_y", "N", ink(Ink::Orange), reveals(&[Own("ay"), Own("net_force_y"), Own("mass")]))]
    fn force_law_y(given_force: f64) -> f64 {
        given_force
    }
);
