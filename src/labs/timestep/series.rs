//! The quantities that the lab records and reads out.

use crate::schema::quantities;

quantities! {
    x: "Distance", "x", "m";
    error: "RMS error", "", "m";
    clock: "Game time", "", "s";
    last_frame: "Last frame", "", "ms";
}
