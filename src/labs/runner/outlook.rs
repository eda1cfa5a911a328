//! How the next obstacle can be passed, worked out from the parabola and the boxes. Autoplay follows it.

use super::{
    RunnerConstants,
    course::{Course, Obstacle},
    formulas,
    player::{self, Controls, Player},
    shape::{DUCKING, STANDING, Shape},
};
use crate::formula::Probe;

/// The times, in frames from now, between which a held jump must begin. It is empty if they are reversed.
#[derive(Clone, Copy, Debug)]
pub struct Window {
    pub earliest: f64,
    pub latest: f64,
    /// How high the player's underside must get.
    pub clearance: f64,
    /// Not even a dive is back on the ground before this.
    landing: f64,
}

impl Window {
    fn is_open(self) -> bool {
        self.earliest <= self.latest
    }

    pub fn middle(self) -> f64 {
        self.earliest.midpoint(self.latest)
    }

    pub fn milliseconds(self, probe: Probe) -> f64 {
        formulas::window(probe, self.earliest, self.latest)
    }

    /// The jumps that are in both.
    fn and(self, other: Self) -> Self {
        Self {
            earliest: self.earliest.max(other.earliest),
            latest: self.latest.min(other.latest),
            clearance: self.clearance.max(other.clearance),
            landing: self.landing.max(other.landing),
        }
    }
}

/// Why no jump will do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Snag {
    Height,
    Width,
    /// There is no time to land before the obstacle after it, and one jump cannot clear both.
    Spacing,
}

#[derive(Clone, Copy, Debug)]
pub enum Way {
    RunUnder,
    Duck,
    Jump(Window, Option<Snag>),
}

/// The way past the next obstacle, once one is on the field.
pub fn outlook<'a>(
    probe: Probe,
    k: &RunnerConstants,
    course: &'a Course,
    pace: f64,
) -> Option<(&'a Obstacle, Way)> {
    let mut ahead = course.ahead();
    let next = ahead.next().filter(|next| next.x < k.field_width)?;
    let way = match way_past(probe, k, next, pace) {
        Way::Jump(first, None) => match ahead.next().map(|after| way_past(Probe::OFF, k, after, pace)) {
            Some(Way::Jump(second, None)) if second.latest < first.landing => {
                let both = first.and(second);
                Way::Jump(both, (!both.is_open()).then_some(Snag::Spacing))
            }
            _ => Way::Jump(first, None),
        },
        way => way,
    };
    if let Way::Jump(window, _) = way {
        window.milliseconds(probe);
    }
    Some((next, way))
}

fn way_past(probe: Probe, k: &RunnerConstants, obstacle: &Obstacle, pace: f64) -> Way {
    let underside = obstacle.body().boxes().map(|part| part.min().y).fold(f64::INFINITY, f64::min);
    let fits_under =
        |shape: &'static Shape| player::on_the_ground(shape).boxes().all(|part| part.max().y <= underside);
    if fits_under(&STANDING) {
        return Way::RunUnder;
    } else if fits_under(&DUCKING) {
        return Way::Duck;
    }
    let (apex, apex_time) = (formulas::apex(Probe::OFF, k), formulas::apex_time(Probe::OFF, k));
    let speed = obstacle.closing_speed(pace);
    let ours: Vec<_> = player::on_the_ground(&STANDING).boxes().collect();
    let mut window = Window { earliest: f64::MIN, latest: f64::MAX, clearance: 0.0, landing: f64::MIN };
    // Each of the player's boxes must be above each of the obstacle's for as long as the two are level.
    for theirs in obstacle.body().boxes() {
        for ours in ours.iter().filter(|ours| ours.min().y < theirs.max().y) {
            let clearance = theirs.max().y - ours.min().y;
            let arrival = (theirs.min().x - ours.max().x) / speed;
            let departure = (theirs.max().x - ours.min().x) / speed;
            let times = |early: Probe, late: Probe| {
                let half_hang = formulas::half_hang(late, k, apex, clearance.min(apex));
                let earliest = formulas::earliest(early, departure, apex_time, half_hang);
                (earliest, formulas::latest(late, arrival, apex_time, half_hang))
            };
            let (earliest, latest) = times(Probe::OFF, Probe::OFF);
            if probe.is_on() {
                // The panel is left with the pairs that decide.
                times(probe.only_if(earliest > window.earliest), probe.only_if(latest < window.latest));
            }
            let landing = departure + clearance / (k.dive_factor * k.take_off);
            window = window.and(Window { earliest, latest, clearance, landing });
        }
    }
    let snag =
        if window.clearance > apex { Some(Snag::Height) } else { (!window.is_open()).then_some(Snag::Width) };
    Way::Jump(window, snag)
}

/// Jumping early in the window lands soonest, which leaves the most time for the obstacle after.
pub fn autoplay(k: &RunnerConstants, course: &Course, player: &Player, pace: f64) -> Controls {
    /// Both in frames.
    const MARGIN: f64 = 2.0;
    const DUCK_AHEAD: f64 = 20.0;
    let idle = Controls { jump_held: true, ..Controls::default() };
    let frames_to = |obstacle: &Obstacle| (obstacle.x - player::X) / obstacle.closing_speed(pace);
    // No jump begins longer before an obstacle than it lasts.
    let horizon = DUCK_AHEAD + 2.0 * formulas::apex_time(Probe::OFF, k) + STANDING.size.x / pace;
    if player.rise.is_some() || course.ahead().next().is_none_or(|next| frames_to(next) > horizon) {
        return idle;
    }
    match outlook(Probe::OFF, k, course, pace) {
        Some((next, Way::Duck)) => Controls { duck: frames_to(next) < DUCK_AHEAD, ..idle },
        Some((_, Way::Jump(window, _))) => {
            Controls { jump_pressed: window.middle().min(window.earliest + MARGIN) <= 0.0, ..idle }
        }
        _ => idle,
    }
}
