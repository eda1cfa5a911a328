use crate::schema::{Ink, constants, field, number};

constants!(pub struct RunnerConstants {
    "" {
        /// The lab plays by itself.
        autoplay: bool = false, field("Autoplay");
        /// The upward speed at the start of a jump. A frame is 1/60 s.
        take_off: f64 = 10.0, number("Take-off", "u", "px/frame", 1.0..=20.0).ink(Ink::Orange);
        /// Takes this from the upward speed in each frame.
        gravity: f64 = 0.6, number("Gravity", "g", "px/frame²", 0.05..=3.0).ink(Ink::Purple);
        /// Of the ground, at the start of a run.
        start_speed: f64 = 6.0, number("First speed", "v_0", "px/frame", 1.0..=30.0).ink(Ink::Blue);
        /// Adds this to the speed in each frame.
        acceleration: f64 = 0.001, number("Speed-up", "a", "px/frame²", 0.0..=0.05);
        /// The ground goes no faster.
        top_speed: f64 = 13.0, number("Top speed", r"v_{\max}", "px/frame", 1.0..=30.0);
    }
    "Jump" {
        /// Letting go of the key caps the upward speed at this.
        release_cap: f64 = 5.0, number("Cap on release", "u_r", "px/frame", 0.0..=20.0);
        /// The cap applies only from this height.
        least_jump: f64 = 30.0, number("Least jump", r"y_{\min}", "px", 0.0..=100.0);
        /// Ducking in the air starts the fall at once, this many times as fast.
        dive_factor: f64 = 3.0, number("Dive factor", "m", "", 1.0..=10.0);
        /// After a crash, jump is ignored for this long. Then it starts a new run.
        restart_delay: f64 = 750.0, number("Restart delay", "", "ms", 0.0..=3000.0);
    }
    "Fairness" {
        /// A run begins with no obstacles.
        empty_start: bool = true, field("Empty start");
        /// How long it stays empty.
        empty_time: f64 = 3.0, number("Empty for", "", "s", 0.0..=10.0).when("empty_start", &["true"]);
        /// Groups of cacti come only once the speed can carry a jump over them.
        group_rule: bool = true, field("Groups wait for speed");
        /// The speed from which small cacti come in groups.
        small_groups_from: f64 = 4.0, number("Small from", "", "px/frame", 0.0..=30.0).when("group_rule", &["true"]);
        /// The speed from which large cacti come in groups.
        large_groups_from: f64 = 7.0, number("Large from", "", "px/frame", 0.0..=30.0).when("group_rule", &["true"]);
        /// Every obstacle leaves a gap behind it to land in. Without this, a gap may be anything down to 0.
        gap_rule: bool = true, field("Room to land");
        /// No kind of obstacle comes three times running.
        variety_rule: bool = true, field("No three alike");
        /// Birds come only at speed.
        bird_rule: bool = true, field("Birds wait for speed");
        /// The speed from which birds come.
        birds_from: f64 = 8.5, number("Birds from", "", "px/frame", 0.0..=30.0).when("bird_rule", &["true"]);
    }
    "Obstacles" {
        /// The most cacti side by side.
        largest_group: u32 = 3, number("Largest group", "", "", 1.0..=8.0);
        /// The base gap after cacti.
        cactus_gap: f64 = 120.0, number("Cactus gap", "", "px", 0.0..=600.0);
        /// The base gap after a bird.
        bird_gap: f64 = 150.0, number("Bird gap", "", "px", 0.0..=600.0);
        /// The share of the base gap that counts.
        gap_share: f64 = 0.6, number("Gap share", "c", "", 0.0..=3.0);
        /// The longest gap, as a multiple of the least.
        gap_spread: f64 = 1.5, number("Gap spread", "s", "", 1.0..=4.0);
        /// A bird flies at no height, at this height, or at twice this.
        bird_step: f64 = 25.0, number("Bird height", "", "px", 0.0..=50.0);
        /// A bird comes this much faster or slower than the ground.
        bird_drift: f64 = 0.8, number("Bird drift", "", "px/frame", 0.0..=4.0);
        /// A field narrower than 500 px slows the game, to leave time to react.
        field_width: f64 = 600.0, number("Field width", "L", "px", 240.0..=1200.0).setup();
    }
    "Score and scenery" {
        /// Points for each pixel that is run.
        score_rate: f64 = 0.025, number("Points a pixel", "k", "", 0.001..=1.0).logarithmic();
        /// The score flashes at each multiple of this.
        flash_every: u32 = 100, number("Flash every", "", "points", 10.0..=1000.0).display();
        /// How fast it flashes.
        flash_rate: f64 = 4.0, number("Flashes a second", "", "", 1.0..=8.0).display();
        /// Night falls at each multiple of this.
        night_every: u32 = 700, number("Night every", "", "points", 50.0..=5000.0).display();
        /// How long a night lasts.
        night_length: f64 = 12.0, number("Night lasts", "", "s", 1.0..=60.0).display();
        /// The moon takes the next of these phases each night.
        moon_phases: u32 = 7, number("Moon phases", "", "", 1.0..=28.0).display();
        /// How fast the stars pass.
        star_drift: f64 = 0.3, number("Star drift", "", "px/frame", 0.0..=3.0).display();
        /// Clouds pass at this share of the ground's speed.
        cloud_parallax: f64 = 0.2, number("Cloud parallax", "", "", 0.0..=1.0).display();
        /// While it waits, the duck blinks this many times at most.
        blinks: u32 = 3, number("Blinks", "", "", 0.0..=10.0).display();
    }
});
