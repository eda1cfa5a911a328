use crate::schema::{Ink, choice, constants, field, number};

choice!(
    /// What a brick does to the ball's velocity along the axis of the hit.
    pub enum BounceRule {
        PointAway = "point_away",
        Negate = "negate",
    }
);

constants!(pub struct BreakerConstants {
    "" {
        /// The lab plays by itself.
        autoplay: bool = false, field("Autoplay");
        /// The ball leaves the end of the paddle at this angle from upright. The default is 1.05 rad.
        widest_angle: f64 = 60.16, number("Widest angle", r"\theta_{\max}", "°", 0.0..=80.0).ink(Ink::Orange);
        /// From end to end.
        paddle_width: f64 = 96.0, number("Paddle width", "w", "px", 20.0..=300.0);
        /// The ball is a circle of this radius.
        ball_radius: f64 = 7.0, number("Ball radius", "r", "px", 2.0..=20.0);
        /// Each brick that is hit multiplies the speed by this.
        speed_up: f64 = 1.012, number("Gain per hit", "k", "", 1.0..=1.2);
        /// Hits make the ball no faster than this.
        top_speed: f64 = 760.0, number("Top speed", r"v_{\max}", "px/s", 100.0..=8000.0).logarithmic().ink(Ink::Red);
    }
    "Collisions" {
        /// The ball moves, and is tested, this many times in each step.
        substeps: u32 = 3, number("Sub-steps", "n", "", 1.0..=12.0);
        /// Pointing the velocity away from a brick is safe. Negating it is the classic bug: two hits cancel.
        bounce: BounceRule = BounceRule::PointAway, field("Bounce").compared();
    }
    "Serve" {
        /// The speed of a serve, before the level adds to it.
        base_speed: f64 = 400.0, number("Base speed", "v_0", "px/s", 50.0..=8000.0).logarithmic();
        /// Each level adds this to the speed of a serve.
        level_speed: f64 = 40.0, number("Gain per level", "a", "px/s", 0.0..=200.0);
        /// No serve is faster.
        fastest_serve: f64 = 640.0, number("Fastest serve", "v_s", "px/s", 50.0..=8000.0).logarithmic();
        /// A serve leaves within this angle of upright. The default is 0.45 rad.
        serve_spread: f64 = 25.78, number("Serve spread", r"\alpha_{\max}", "°", 0.0..=80.0);
        /// How fast the keys and autoplay move the paddle.
        paddle_speed: f64 = 620.0, number("Paddle speed", "", "px/s", 50.0..=3000.0).logarithmic();
    }
    "Levels" {
        /// Balls in a game.
        balls: u32 = 3, number("Lives at the start", "", "", 1.0..=9.0).setup();
        /// Bricks in a row. A preset with bricks ignores it for its first board.
        columns: u32 = 10, number("Columns", "", "", 2.0..=20.0).setup();
        /// Rows of bricks, before the level adds one each.
        base_rows: u32 = 4, number("Base rows", "R_0", "", 0.0..=10.0).setup();
        /// No level has more rows.
        most_rows: u32 = 7, number("Most rows", r"R_{\max}", "", 1.0..=12.0).setup();
        /// From this level, the top row is tough.
        tough_from: u32 = 2, number("Tough from level", "", "", 1.0..=20.0).setup();
        /// The hits that a tough brick takes.
        tough_hits: u32 = 2, number("Hits for a tough brick", "", "", 1.0..=9.0).setup();
    }
    "Shards" {
        /// From each brick that breaks.
        shards: u32 = 6, number("Shards", "", "", 0.0..=30.0).display();
        /// Each flies sideways at up to this speed.
        shard_spread: f64 = 180.0, number("Sideways", "", "px/s", 0.0..=600.0).display();
        /// Each flies upwards at up to this speed.
        shard_lift: f64 = 260.0, number("Upwards", "", "px/s", 0.0..=600.0).display();
        /// Pulls them down.
        shard_gravity: f64 = 900.0, number("Shard gravity", "g", "px/s²", 0.0..=3000.0).display();
        /// They fade over this time.
        shard_life: f64 = 0.7, number("Fade", "", "s", 0.1..=3.0).display();
    }
});
