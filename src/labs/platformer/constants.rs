use crate::schema::{Ink, constants, field, number};

pub const MOST_LEVELS: usize = 9;

constants!(pub struct PlatformerConstants {
    "" {
        /// Pulls the player and the monsters down.
        gravity: f64 = 1800.0, number("Gravity", "g", "px/s²", 100.0..=8000.0).ink(Ink::Purple);
        /// The upward speed at take-off.
        jump_speed: f64 = 700.0, number("Jump speed", "v_0", "px/s", 0.0..=5000.0).usually(200.0, 1200.0).ink(Ink::Green);
        /// The fastest that the player runs.
        run_speed: f64 = 220.0, number("Running speed", "u", "px/s", 20.0..=20000.0).usually(20.0, 600.0).ink(Ink::Blue);
        /// Plays by itself, by trying moves on a copy of the game.
        autoplay: bool = false, field("Autoplay");
    }
    "Levels" {
        /// The level to play or paint first. Past the last, it is the last.
        start_level: u32 = 1, number("Start at level", "", "", 1.0..=MOST_LEVELS as f64).usually(1.0, 3.0).setup();
    }
    "Feel" {
        /// The time from standing to full speed.
        run_up: f64 = 0.12, number("Run-up time", "T", "s", 0.01..=2.0);
        /// Letting go of the jump key caps the upward speed at this share of the jump speed.
        jump_cut: f64 = 0.45, number("Short jump", "", "", 0.0..=1.0);
        /// A jump still counts this long after leaving a ledge, or if pressed this long before landing.
        grace: f64 = 0.08, number("Grace time", "", "s", 0.0..=0.5);
        /// The running sprite goes on to its next frame after this distance.
        frame_distance: f64 = 10.0, number("Distance per frame", "d", "px", 1.0..=100.0).ink(Ink::Orange);
        /// Nothing falls faster.
        fall_speed: f64 = 1000.0, number("Top falling speed", r"v_{\max}", "px/s", 50.0..=20000.0).usually(50.0, 2000.0);
    }
    "Monsters" {
        /// Their number is topped up to this.
        monsters: u32 = 3, number("Monsters", "", "", 0.0..=30.0);
        /// New ones appear ahead within this distance, and those further away go.
        monster_range: f64 = 640.0, number("Monster range", "", "px", 150.0..=2000.0);
        /// How fast they walk.
        monster_speed: f64 = 55.0, number("Monster speed", "", "px/s", 0.0..=400.0);
        /// The side of a monster.
        monster_size: f64 = 20.0, number("Monster size", "", "px", 8.0..=32.0).setup();
        /// The upward speed after landing on one.
        stomp_speed: f64 = 420.0, number("Rebound", "", "px/s", 0.0..=1500.0);
    }
    "Sizes" {
        /// The side of a tile.
        cell: f64 = 32.0, number("Tile size", "c", "px", 16.0..=64.0).setup();
        /// Of the box that collides.
        player_width: f64 = 20.0, number("Player width", "", "px", 8.0..=32.0).setup();
        /// Of the box that collides.
        player_height: f64 = 30.0, number("Player height", "", "px", 8.0..=32.0).setup();
    }
    "Background" {
        /// How fast the mountains and clouds scroll, as a share of the ground's speed.
        far_parallax: f64 = 0.2, number("Far layer", "p_1", "", 0.0..=1.0).display();
        /// How fast the hills scroll.
        near_parallax: f64 = 0.5, number("Near layer", "p_2", "", 0.0..=1.0).display();
    }
});
