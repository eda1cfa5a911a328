use crate::schema::{Ink, constants, field, number};

constants!(pub struct RacerConstants {
    "" {
        /// The fastest that the car goes forwards.
        top_speed: f64 = 260.0, number("Top speed", r"v_{\max}", "px/s", 20.0..=1000.0).ink(Ink::Blue);
        /// How fast the keys turn the car.
        turn_rate: f64 = 170.0, number("Turning speed", r"\omega", "°/s", 10.0..=720.0).ink(Ink::Orange);
        /// The rate at which speed is lost with all four corners on grass.
        grass_friction: f64 = 4.0, number("Friction of grass", r"\mu_g", "s⁻¹", 0.0..=200.0).usually(0.0, 12.0).ink(Ink::Green);
        /// Races against a second car. It gives way, so it changes no lap time.
        rival: bool = true, field("Rival").setup();
        /// The rival's top speed, as a share of yours.
        rival_pace: f64 = 0.8, number("Rival's pace", "", "", 0.2..=1.5).when("rival", &["true"]);
        /// Drives by itself, aiming at a point ahead on the road.
        autoplay: bool = false, field("Autoplay");
    }
    "The car" {
        /// How fast the engine adds speed, forwards or backwards.
        acceleration: f64 = 280.0, number("Acceleration", "a", "px/s²", 10.0..=2000.0).ink(Ink::Red);
        /// The fastest that it goes backwards, as a share of the top speed.
        reverse: f64 = 0.4, number("Reverse speed", "b", "", 0.05..=1.0);
        /// The rate at which speed is lost with all four corners on the road.
        road_friction: f64 = 0.6, number("Friction of road", r"\mu_r", "s⁻¹", 0.0..=10.0).ink(Ink::Purple);
        /// From nose to tail.
        car_length: f64 = 50.0, number("Car length", "", "px", 16.0..=90.0).setup();
        /// From side to side.
        car_width: f64 = 28.0, number("Car width", "", "px", 10.0..=50.0).setup();
    }
    "The race" {
        /// Of the road. Checkpoints reach a little beyond it.
        road_width: f64 = 88.0, number("Road width", "", "px", 30.0..=160.0).setup();
        /// The race ends after this many.
        race_laps: u32 = 3, number("Laps", "", "", 1.0..=99.0).setup();
    }
});
