//! The lessons' answers, worked out as a class would from the numbers in the notes, and compared with the runs.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use bricklab::{
    preset::{Preset, builtin},
    schema::DT,
    simulation::State,
};

use crate::support::{series, set};

/// As the mechanics lessons take it.
pub const G: f64 = 10.0;
pub const EARTH: f64 = 9.81;

/// The screen shows three digits.
#[track_caller]
pub fn assert_agrees(what: &str, actual: f64, expected: f64) {
    let tolerance = (5e-4 * expected.abs()).max(1e-4);
    assert!((actual - expected).abs() <= tolerance, "{what} is {actual}, not {expected}");
}

struct Exercise(Preset);

/// Gives a lesson's slides by their numbers on screen.
fn lesson(name: &str) -> impl Fn(usize) -> Exercise {
    let document = builtin::find(&format!("lessons/{name}")).unwrap().document();
    move |number| Exercise(document.slides[number - 1].preset.clone())
}

impl Exercise {
    /// Moves a slider, which the slide must offer.
    #[track_caller]
    fn with(mut self, key: &str, value: f64) -> Self {
        assert!(self.0.presentation.controls.iter().flatten().any(|it| it == key), "no slider for {key}");
        set(&mut self.0, key, &value.to_string());
        self
    }

    fn pause(&self) -> f64 {
        self.0.presentation.pause_at.expect("the slide stops itself")
    }

    fn states_until(&self, seconds: f64, mut look: impl FnMut(&State)) -> State {
        let mut state = self.0.setup.start();
        for _ in 0..(seconds / DT).round() as u64 {
            self.0.setup.advance(&mut state).unwrap();
            look(&state);
        }
        state
    }

    #[track_caller]
    fn at(&self, seconds: f64, answers: &[(&str, f64)]) -> &Self {
        let state = self.states_until(seconds, |_| {});
        for &(key, expected) in answers {
            assert_agrees(key, series(&state, key), expected);
        }
        self
    }

    /// Where the slide stops itself.
    #[track_caller]
    fn ends(&self, answers: &[(&str, f64)]) {
        self.at(self.pause(), answers);
    }

    /// A series after each step, up to the pause.
    fn plot(&self, key: &str) -> Vec<f64> {
        let mut values = Vec::new();
        self.states_until(self.pause(), |state| values.push(series(state, key)));
        values
    }

    fn least(&self, key: &str) -> f64 {
        self.plot(key).into_iter().fold(f64::INFINITY, f64::min)
    }

    fn most(&self, key: &str) -> f64 {
        self.plot(key).into_iter().fold(f64::NEG_INFINITY, f64::max)
    }

    /// Twice the time between the first two changes of sign in a velocity.
    #[track_caller]
    fn has_period(&self, velocity: &str, expected: f64) {
        let values = self.plot(velocity);
        let pairs = values.windows(2).enumerate().filter(|(_, pair)| pair[0] * pair[1] < 0.0);
        let turns: Vec<f64> = pairs.map(|(step, pair)| step as f64 + pair[0] / (pair[0] - pair[1])).collect();
        assert_agrees("the period", 2.0 * (turns[1] - turns[0]) * DT, expected);
    }
}

#[test]
fn motion_graphs() {
    let slide = lesson("motion-graphs");
    slide(1).ends(&[("Cart.x", 1.0 + 2.0 * 3.0)]);
    slide(2).at(0.0, &[("Cart.x", 8.0)]).ends(&[("Cart.x", 2.0), ("Cart.vx", (2.0 - 8.0) / 4.0)]);
    let level = (4.0 - 1.0) / (2.0 - 1.0);
    slide(3).at(level, &[("Fast.x", 1.0 + 2.0 * level), ("Slow.x", 1.0 + 2.0 * level)]);
    slide(4).ends(&[("Cart.vx", 4.0), ("Cart.ax", 1.0)]);
    slide(5).at(2.0, &[("area", 2.0 * 2.0 / 2.0)]).ends(&[("area", 4.0 * 4.0 / 2.0), ("Cart.x", 9.0)]);
    slide(6)
        .at(4.0 / 2.0, &[("Cart.vx", 0.0), ("Cart.x", 1.0 + 4.0 * 4.0 / (2.0 * 2.0))])
        .ends(&[("Cart.vx", -4.0), ("Cart.x", 1.0)]);
    slide(7).ends(&[("Ball.vy", 0.0), ("Ball.ay", -G)]);
    slide(8).ends(&[("distance", 2.0 * 3.0), ("displacement", 2.0 * 2.0 - 2.0 * 1.0)]);
    let speed = 2.0 * (9.0 - 1.0) / 4.0;
    slide(9)
        .with("Cart.speed", speed)
        .with("Push.fx", -speed / 4.0)
        .ends(&[("Cart.x", 9.0), ("Cart.vx", 0.0)]);
}

#[test]
fn newtons_laws() {
    let slide = lesson("newtons-laws");
    slide(1).ends(&[("Cart.vx", 2.0), ("Cart.net_force_x", 0.0)]);
    slide(2).ends(&[("Cart.vx", 2.0), ("Cart.friction_force", 10.0)]);
    slide(3).ends(&[("Cart.ax", 10.0 / 2.0), ("Cart.vx", 10.0 / 2.0 * 1.2)]);
    slide(4).ends(&[("Cart.ax", (10.0 - 4.0) / 2.0)]);
    slide(4).with("Cart.mass", 4.0).ends(&[("Cart.ax", 1.5)]);
    slide(5).ends(&[("Cart.vx", 10.0 / 4.0 * 2.0)]);
    slide(6).ends(&[("Heavy.ay", -G), ("Light.ay", -G), ("Heavy.vy", -G * 0.7)]);
    slide(7).ends(&[("Rider.ay", 2.0), ("Rider.normal_force", 50.0 * (G + 2.0))]);
    slide(8).at(0.0, &[("Light.ax", -12.0), ("Heavy.ax", 12.0 / 3.0)]).ends(&[("momentum_x", 0.0)]);
    let a = 20.0 / (3.0 + 2.0);
    slide(9).ends(&[("Trailer.ax", a), ("Bar.force", 2.0 * a)]);
}

#[test]
fn friction_and_ramps() {
    let (slide, weight) = (lesson("friction-and-ramps"), 5.0 * G);
    slide(1).ends(&[("Crate.friction_force", 20.0), ("Crate.vx", 0.0)]);
    slide(2).ends(&[("Crate.friction_force", 0.4 * weight), ("Crate.ax", (35.0 - 0.4 * weight) / 5.0)]);
    slide(2).with("Pull.fx", 0.6 * weight - 0.1).ends(&[("Crate.vx", 0.0)]);
    slide(2).with("Pull.fx", 0.6 * weight + 0.1).ends(&[("Crate.ax", (0.2 * weight + 0.1) / 5.0)]);
    let normal = weight - 20.0;
    slide(3).ends(&[("Crate.normal_force", normal), ("Crate.ax", (20.0 - 0.4 * normal) / 5.0)]);
    slide(4).ends(&[("Block.normal_force", weight * 0.75_f64.sqrt()), ("Block.speed", G * 0.5)]);
    slide(4).with("Block.mass", 20.0).ends(&[("Block.speed", G * 0.5)]);
    slide(5).ends(&[("Block.normal_force", weight * 0.8), ("Block.friction_force", weight * 0.6)]);

    let steepest = libm::atan(0.5).to_degrees();
    slide(6).with("Ramp.slope", steepest.floor()).ends(&[("steepest", steepest), ("Block.speed", 0.0)]);
    let (sin, cos) = libm::sincos(steepest.ceil().to_radians());
    slide(6).with("Ramp.slope", steepest.ceil()).ends(&[("Block.speed", G * (sin - 0.5 * cos) * 2.0)]);

    let (down, up) = (G * (0.6 - 0.5 * 0.8), G * (0.6 + 0.5 * 0.8));
    slide(7).ends(&[("Block.friction_force", 0.5 * weight * 0.8), ("Block.speed", down * 1.5)]);
    slide(8).at(5.0 / up, &[("Block.speed", 0.0)]).ends(&[("Block.speed", down * (1.6 - 5.0 / up))]);
}

#[test]
fn ropes_and_pulleys() {
    let slide = lesson("ropes-and-pulleys");
    slide(1).ends(&[("Rope.force", 2.0 * G)]);
    slide(2).ends(&[("Upper.force", (2.0 + 3.0) * G), ("Lower.force", 3.0 * G)]);
    let each = 2.0 * G / (2.0 * libm::sin(PI / 6.0));
    slide(3).ends(&[("Left.force", each), ("Right.force", each)]);
    slide(4).ends(&[("Right.vy", 0.0), ("Rope.force", 2.0 * G)]);
    let a = G * (3.0 - 2.0) / (3.0 + 2.0);
    slide(5).ends(&[("Left.ay", a), ("Rope.force", 2.0 * (G + a))]);
    for (number, friction) in [(6, 0.0), (7, 0.5)] {
        let a = G * (2.0 - friction * 3.0) / (3.0 + 2.0);
        slide(number).ends(&[("Cart.ax", a), ("Rope.force", 2.0 * (G - a))]);
    }
    slide(7).with("Weight.mass", 0.5 * 3.0).ends(&[("Cart.vx", 0.0)]);
    slide(8).ends(&[("Rope.force", (5.0 + 1.0) * G / 2.0)]);
    let chosen = slide(9).with("Left.mass", 30.0 / (G + 5.0)).with("Right.mass", 30.0 / (G - 5.0));
    chosen.ends(&[("Left.ay", 5.0), ("Rope.force", 30.0)]);
}

#[test]
fn springs_and_pendulums() {
    let slide = lesson("springs-and-pendulums");
    slide(1).ends(&[("stretch", 2.0 * G / 40.0)]);
    slide(1).with("Block.mass", 4.0).ends(&[("stretch", 4.0 * G / 40.0)]);
    let spring = |mass: f64, stiffness: f64| TAU * (mass / stiffness).sqrt();
    slide(2).has_period("Block.vx", spring(1.0, 40.0));
    slide(3).has_period("Block.vx", spring(4.0, 40.0));
    slide(3).with("Spring.stiffness", 160.0).has_period("Block.vx", spring(1.0, 40.0));
    slide(4).has_period("Block.vx", spring(4.0, 40.0));
    let energy: f64 = 50.0 * 0.8 * 0.8 / 2.0;
    slide(5).at(0.0, &[("spring_energy", energy)]).ends(&[("fastest", (2.0 * energy / 2.0).sqrt())]);

    // The exact period: the small swing's, over the arithmetic-geometric mean of 1 and cos(θ/2).
    let pendulum = |length: f64, swing: f64| {
        let means = |(a, b): (f64, f64), _| (a.midpoint(b), (a * b).sqrt());
        TAU * (length / G).sqrt() / (0..5).fold((1.0, libm::cos(swing / 2.0)), means).0
    };
    let small = 10_f64.to_radians();
    slide(6).has_period("Bob.vx", pendulum(1.0, small));
    slide(6).with("Bob.mass", 5.0).has_period("Bob.vx", pendulum(1.0, small));
    slide(7).has_period("Short.vx", pendulum(1.0, small));
    slide(7).has_period("Long.vx", 2.0 * pendulum(1.0, small));
    let fastest = (2.0 * G * 1.8).sqrt();
    slide(8).ends(&[("fastest", fastest)]);
    slide(8).has_period("Bob.vx", pendulum(1.8, FRAC_PI_2));
    let together = fastest / (1.0 + 2.0);
    assert_agrees("the speed after the hit", slide(9).most("Block.speed"), together);
    slide(9).ends(&[("rise", together * together / (2.0 * G))]);
}

#[test]
fn circles_and_orbits() {
    let slide = lesson("circles-and-orbits");
    let tension = |speed: f64| 2.0 * speed * speed / 1.5;
    slide(1).ends(&[("String.force", tension(3.0)), ("Ball.speed", 3.0)]);
    slide(2).ends(&[("String.force", tension(6.0))]);
    slide(2).with("Ball.speed", (75.0_f64 * 1.5 / 2.0).sqrt()).ends(&[("String.force", 75.0)]);
    slide(3).ends(&[("Ball.vx", 3.0), ("Ball.vy", 0.0)]);
    slide(4).ends(&[("most", 8.0 * 8.0 + G), ("least", (8.0 * 8.0 - 4.0 * G) - G)]);
    let needed = (5.0 * G * 2.0).sqrt();
    assert_eq!(slide(5).least("Ball.normal_force"), 0.0);
    assert_eq!(slide(5).with("Ball.speed", needed - 0.1).least("Ball.normal_force"), 0.0);
    assert!(slide(5).with("Ball.speed", needed + 0.1).least("Ball.normal_force") > 0.0);

    let (pull, speed) = (8.0 / (2.0 * 2.0), (8.0_f64 / 2.0).sqrt());
    slide(6).at(0.0, &[("Planet.net_force_x", -pull)]);
    slide(6).with("Planet.speed", speed).at(1.5, &[("Planet.speed", speed)]).ends(&[("Planet.speed", speed)]);
    let inner_year = TAU * (1.0_f64 / 64.0).sqrt();
    slide(7).has_period("Inner.vx", inner_year);
    slide(7).has_period("Outer.vy", 8.0 * inner_year);
    slide(8).ends(&[("fastest", 1.0 * 3.0 / 1.0)]);
    slide(9).ends(&[("total_energy", 5.0 * 5.0 / 2.0 - 18.0), ("Probe.speed", 5.0)]);
    slide(9).with("Probe.speed", (2.0_f64 * 18.0).sqrt()).ends(&[("total_energy", 0.0)]);
}

#[test]
fn torque_and_rolling() {
    let slide = lesson("torque-and-rolling");
    assert!(slide(1).least("Plank.angle") > 0.0, "Red's side goes down");
    slide(1).with("Blue.along", 2.0 + 3.0 * 1.0 / 2.0).ends(&[("Plank.angle", 0.0)]);
    let upright = (6.0 * G * 2.0 + 4.0 * G * 1.0) / 4.0;
    slide(2).ends(&[("Rope.force", upright), ("Hinge.force", (6.0 + 4.0) * G - upright)]);
    slide(3).ends(&[("Rope.force", upright / libm::sin(PI / 6.0))]);
    slide(4).ends(&[("omega", 3.0 / (0.5 * 4.0) * 2.0)]);
    slide(5).ends(&[("omega", 3.0 / 4.0 * 2.0)]);
    let rolling = |share: f64| G * 0.5 / (1.0 + share);
    slide(6).ends(&[("Disc.speed", rolling(0.5) * 1.2), ("Disc.friction_force", 3.0 * (5.0 - rolling(0.5)))]);
    let speeds = [("Sphere.speed", 0.4), ("Disc.speed", 0.5), ("Hoop.speed", 1.0)]
        .map(|(key, share)| (key, rolling(share) * 1.2));
    slide(7).ends(&speeds);
    slide(7).with("Hoop.mass", 9.0).with("Hoop.radius", 0.15).ends(&speeds);
    let rolls = [("Ball.vx", 5.0), ("rim", 5.0)];
    slide(8).at(0.5, &[("Ball.vx", 7.0 - 2.0 * 0.5), ("rim", 5.0 * 0.5)]).at(7.0 / (2.0 + 5.0), &rolls);
    slide(8).with("friction", 0.8).ends(&rolls);
}

#[test]
fn collisions() {
    let slide = lesson("collisions");
    let after = |e: f64, (ma, ua): (f64, f64), (mb, ub): (f64, f64)| {
        let (centre, parting) = ((ma * ua + mb * ub) / (ma + mb), e * (ua - ub) / (ma + mb));
        [("A.vx", centre - mb * parting), ("B.vx", centre + ma * parting)]
    };
    slide(1).ends(&[("A.px", 2.0 * 1.5)]);
    slide(2).ends(&after(1.0, (2.0, 2.0), (2.0, 0.0)));
    slide(3).ends(&after(1.0, (6.0, 2.0), (2.0, 0.0)));
    slide(4).ends(&after(1.0, (2.0, 2.0), (6.0, 0.0)));
    slide(5).ends(&[("momentum_x", 2.0 * 2.0)]);
    slide(6).ends(&after(0.0, (2.0, 2.0), (2.0, 0.0)));
    slide(7).at(0.0, &[("kinetic_energy", 4.0)]).ends(&[("kinetic_energy", 2.0)]);
    slide(7).with("restitution", 1.0).ends(&[("kinetic_energy", 4.0), ("momentum_x", 4.0)]);
    slide(8).ends(&after(0.0, (4.0, 1.0), (2.0, -2.0)));
    slide(9).ends(&[("First.vx", 0.0), ("Last.vx", 1.5)]);
    slide(10).with("B.mass", 4.0).ends(&[("A.vx", 0.0)]);
    slide(10).with("restitution", 0.0).with("B.vx", -2.0).ends(&[("A.vx", 0.0), ("B.vx", 0.0)]);
    for mass in [14.0, 100.0] {
        slide(10).with("restitution", 1.0).with("A.mass", mass).ends(&after(1.0, (mass, 2.0), (2.0, 0.0)));
    }
}

#[test]
fn energy() {
    let slide = lesson("energy");
    slide(1).ends(&[("kinetic_energy", G * 1.8), ("Ball.vy", -(2.0 * G * 1.8).sqrt())]);
    slide(2).ends(&[("Ball.last_peak", 2.0)]);
    slide(3).ends(&[("Ball.last_peak", 0.8 * 0.8 * 2.0)]);
    slide(4).at(1.25, &[("Ball.last_peak", 0.7 * 0.7 * 2.0)]);
    slide(5).at(3.0, &[("Ball.last_peak", 0.7 * 0.7 * 2.0)]);
    let stops = |speed: f64| [("Brick.x", 0.5 + speed * speed / (2.0 * 0.2 * EARTH))];
    slide(6).ends(&stops(2.0));
    slide(7).ends(&stops(4.0));
    slide(8).ends(&stops(3.0));
    slide(8).with("Brick.mass", 8.0).ends(&stops(3.0));
    let (sin, cos) = libm::sincos(25_f64.to_radians());
    slide(9).with("friction", sin / cos + 0.01).at(1.0, &[("Brick.speed", 0.0)]);
    slide(9).with("friction", sin / cos - 0.01).at(1.0, &[("Brick.speed", 0.01 * EARTH * cos)]);
}

#[test]
fn stacks() {
    let slide = lesson("stacks");
    slide(1).at(1.0, &[("Brick.normal_force", 4.0 * EARTH)]);
    slide(2).at(1.0, &[("Lower.normal_force", 8.0 * EARTH)]);
}

#[test]
fn projectiles() {
    let slide = lesson("projectiles");
    let time = 2.0 * 20.0 * 0.5 / G;
    slide(3).ends(&[("flight_time", time), ("range", 20.0 * 0.75_f64.sqrt() * time)]);
}
