use crate::schema::{Ink, choice, constants, field, number};

choice!(
    pub enum Integrator {
        ExplicitEuler = "explicit_euler",
        SemiImplicitEuler = "semi_implicit_euler",
        Verlet = "verlet",
    }
);

constants!(pub struct TimestepConstants {
    "" {
        /// How many frames a second the imagined computer draws.
        fps: f64 = 30.0, number("Frame rate", "f", "Hz", 10.0..=240.0).logarithmic().chips(&[("Slow", 15.0), ("Usual", 60.0), ("Fast", 144.0)]);
        /// A frame is longer or shorter than usual by up to this share.
        jitter: f64 = 0.3, number("Jitter", "j", "", 0.0..=0.9);
        /// How long the occasional long frame takes. 0 means that there is none.
        long_frame: f64 = 0.3, number("Long frame", "", "s", 0.0..=1.0).ink(Ink::Red);
        /// How all three loops move the ball on by a step.
        integrator: Integrator = Integrator::SemiImplicitEuler, field("Integrator");
    }
    "The loops" {
        /// The frame rate that the first loop's author took for granted.
        assumed_fps: f64 = 60.0, number("Assumed frame rate", "f_0", "Hz", 10.0..=240.0).logarithmic().ink(Ink::Orange);
        /// How many steps a second the third loop takes.
        step_rate: f64 = 240.0, number("Fixed step rate", "f_s", "Hz", 2.0..=1000.0).logarithmic().ink(Ink::Green);
        /// Draws the third ball between its last two steps, by what is left in the accumulator.
        interpolate: bool = true, field("Interpolate");
        /// The time from one long frame to the next.
        long_frame_every: f64 = 1.7, number("Long frame every", "", "s", 0.5..=10.0);
    }
    "The ball" {
        /// Pulls the ball down.
        gravity: f64 = 9.81, number("Gravity", "g", "m/s²", 0.1..=50.0).setup();
        /// The ball starts here, and should return here after every bounce.
        drop_height: f64 = 2.0, number("Drop height", "y_0", "m", 0.1..=10.0).setup();
        /// How fast it should move along the lane.
        speed: f64 = 2.0, number("Speed along", "u", "m/s", 0.1..=20.0).setup();
        /// How long the lane should take. Then all three start again.
        race_time: f64 = 6.0, number("Length of a race", "", "s", 1.0..=60.0).setup();
    }
});
