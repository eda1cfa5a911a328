use crate::schema::{Field, Ink, choice, constants, field, number};

choice!(
    pub enum CannonMode {
        Match = "match",
        Range = "range",
    }
);

pub const TOP_SPEED: f64 = 100.0;

const fn in_match(field: &Field) -> Field {
    field.when("mode", &["match"])
}

constants!(pub struct CannonConstants {
    "" {
        /// A match on hills, or one cannon on a flat practice range with no wind.
        mode: CannonMode = CannonMode::Match, field("Mode").setup();
        /// Above the ground. The next shot on the range uses it.
        angle: f64 = 45.0, number("Angle", r"\theta", "°", 0.0..=90.0).ink(Ink::Orange).when("mode", &["range"]);
        /// The speed at which that shot leaves the barrel.
        muzzle_speed: f64 = 30.0, number("Muzzle speed", "v", "m/s", 0.0..=TOP_SPEED).ink(Ink::Blue).when("mode", &["range"]);
        /// Pulls shells and cannons down.
        gravity: f64 = 9.81, number("Gravity", "g", "m/s²", 0.0..=100.0).usually(0.0, 30.0).ink(Ink::Purple).chips(&[("Earth", 9.81), ("Mars", 3.71), ("Moon", 1.62)]);
        /// The air slows a shell by this times the square of its speed.
        drag: f64 = 0.0, number("Drag", "c", "m⁻¹", 0.0..=10.0).usually(0.0, 0.05).ink(Ink::Red);
        /// The wind's acceleration across is drawn at random up to this, either way.
        strongest_wind: f64 = 3.0, in_match(&number("Strongest wind", "", "m/s²", 0.0..=20.0).ink(Ink::Green));
        /// Every cannon plays by itself.
        autoplay: bool = false, in_match(&field("Autoplay"));
    }
    "Players" {
        /// How many cannons there are, unless the scene lists them.
        players: u32 = 2, in_match(&number("Players", "", "", 2.0..=4.0).setup());
        /// The first cannon plays by itself.
        red_automatic: bool = false, in_match(&field("Red is automatic"));
        /// The second does.
        blue_automatic: bool = true, in_match(&field("Blue is automatic"));
        /// The third does.
        yellow_automatic: bool = true, in_match(&field("Yellow is automatic"));
        /// The fourth does.
        purple_automatic: bool = true, in_match(&field("Purple is automatic"));
        /// An automatic cannon gets its speed wrong by up to this share.
        aim_error: f64 = 0.06, in_match(&number("Aiming error", "", "", 0.0..=0.5));
    }
    "Damage" {
        /// What each cannon starts with.
        full_health: f64 = 150.0, in_match(&number("Health", "", "", 1.0..=1000.0).setup());
        /// Of a crater, and of the blast.
        blast_radius: f64 = 7.0, in_match(&number("Blast radius", "R", "m", 0.5..=40.0).ink(Ink::Orange));
        /// At the centre of a blast.
        centre_damage: f64 = 100.0, in_match(&number("Blast damage", "D_0", "", 0.0..=500.0));
        /// The damage of a direct hit, for each joule that the shell brings.
        damage_per_joule: f64 = 0.01, in_match(&number("Damage a joule", "k", "J⁻¹", 0.0..=0.2));
        /// It changes the damage, and not the flight.
        shell_mass: f64 = 5.0, in_match(&number("Shell mass", "m", "kg", 0.1..=50.0));
    }
    "Hills and wind" {
        /// From the lowest valley to the highest hill, at most.
        hill_height: f64 = 34.0, in_match(&number("Hill height", "", "m", 0.0..=55.0).setup());
        /// The wind's acceleration up or down, as a share of the strongest wind.
        updraught: f64 = 0.4, in_match(&number("Updraught", "", "", 0.0..=1.0));
        /// The time between changes of the wind.
        wind_period: f64 = 20.0, in_match(&number("Wind changes every", "", "s", 1.0..=120.0));
        /// A shell that has flown this long is lost, so that a turn always ends.
        longest_flight: f64 = 30.0, in_match(&number("Longest flight", "", "s", 1.0..=300.0));
    }
    "Walking and aiming" {
        /// How fast a cannon walks.
        walk_speed: f64 = 6.0, in_match(&number("Walking speed", "", "m/s", 0.0..=30.0));
        /// It walks in hops of this height.
        hop_height: f64 = 0.5, in_match(&number("Hop height", "h", "m", 0.0..=3.0));
        /// Steeper ground stops it.
        steepest: f64 = 45.0, in_match(&number("Steepest slope", r"\beta", "°", 0.0..=80.0));
        /// How fast the keys turn the barrel. They change the speed by half as many metres a second.
        aim_rate: f64 = 40.0, in_match(&number("Aiming speed", "", "°/s", 5.0..=360.0));
    }
});
