use crate::schema::{Ink, constants, field, number};

constants!(pub struct StackConstants {
    "" {
        /// The lab plays by itself.
        autoplay: bool = false, field("Autoplay");
        /// Autoplay is early or late by up to this much.
        timing_error: f64 = 20.0, number("Its timing error", "", "ms", 0.0..=300.0).when("autoplay", &["true"]);
        /// Of the first brick.
        start_speed: f64 = 170.0, number("Starting speed", "v_0", "px/s", 10.0..=1000.0).ink(Ink::Blue);
        /// Each brick slides this much faster than the one before.
        speed_gain: f64 = 10.0, number("Gain per brick", "a", "px/s", 0.0..=100.0);
        /// No brick slides faster.
        top_speed: f64 = 520.0, number("Top speed", r"v_{\max}", "px/s", 10.0..=2000.0);
        /// A brick that lands nearer than this to the one below snaps into place.
        tolerance: f64 = 5.0, number("Perfect within", r"\varepsilon", "px", 0.0..=50.0).ink(Ink::Orange);
    }
    "Combo" {
        /// From this many perfect drops in a row, the brick grows.
        combo_needed: u32 = 3, number("Combo to regrow", "c_0", "", 1.0..=20.0);
        /// The most that one perfect drop adds to the width.
        regrowth: f64 = 12.0, number("Regrowth", "r", "px", 0.0..=60.0).ink(Ink::Purple);
        /// Regrowth stops at this share of the field's width.
        widest_share: f64 = 0.6, number("Widest share", "s", "", 0.1..=1.0);
    }
    "Field" {
        /// Between the two edges where the brick turns.
        field_width: f64 = 480.0, number("Field width", "W", "px", 240.0..=1200.0).setup();
        /// Of the part of the tower that is in view.
        field_height: f64 = 420.0, number("Field height", "H", "px", 240.0..=1200.0).display();
        /// Of the bottom brick. A preset with a tower ignores it.
        start_width: f64 = 192.0, number("Starting width", "", "px", 10.0..=240.0).setup();
        /// Of every brick.
        brick_height: f64 = 30.0, number("Brick height", "b", "px", 10.0..=60.0).display();
        /// The brick turns once this share of its width is past an edge.
        overshoot: f64 = 0.3, number("Overshoot", "o", "", 0.0..=1.0);
    }
    "Scrap and camera" {
        /// Pulls down what is cut off.
        scrap_gravity: f64 = 1600.0, number("Scrap gravity", "g", "px/s²", 100.0..=5000.0).display();
        /// Scrap turns away from the tower. The default is 2.4 rad/s.
        scrap_spin: f64 = 137.5, number("Scrap spin", r"\omega", "°/s", 0.0..=720.0).display();
        /// The camera keeps the top of the tower at this share of the field's height.
        camera_share: f64 = 0.5, number("Camera share", "q", "", 0.0..=0.8).display();
        /// How fast the camera closes the gap to its target.
        camera_rate: f64 = 6.0, number("Camera rate", r"\lambda", "s⁻¹", 0.5..=120.0).logarithmic().display();
    }
});
