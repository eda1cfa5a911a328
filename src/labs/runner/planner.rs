//! How the next obstacle can be passed, worked out from the parabola and the boxes. Autoplay follows it.

use super::{
    RunnerConstants,
    collider::{DUCKING, Hitboxes, STANDING},
    course::{Course, Obstacle},
    formulas,
    player::{self, Player, RunnerInput},
};
use crate::formula::Probe;

/// The times, in frames from now, between which a held jump must begin. It is empty if they are reversed.
#[derive(Clone, Copy, Debug)]
pub struct TakeOffWindow {
    pub earliest: f64,
    pub latest: f64,
    /// How high the player's underside must get.
    pub clearance: f64,
    /// Not even a dive is back on the ground before this.
    landing: f64,
}

impl TakeOffWindow {
    fn is_open(self) -> bool {
        self.earliest <= self.latest
    }

    pub fn middle(self) -> f64 {
        self.earliest.midpoint(self.latest)
    }

    pub fn milliseconds(self, probe: Probe) -> f64 {
        formulas::window(probe, self.earliest, self.latest)
    }

    /// The intersection of two windows.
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
pub enum Impossibility {
    Height,
    Width,
    /// There is no time to land before the obstacle after it, and one jump cannot clear both.
    Spacing,
}

#[derive(Clone, Copy, Debug)]
pub enum Manoeuvre {
    RunUnder,
    Duck,
    Jump(TakeOffWindow, Option<Impossibility>),
}

/// The way past the next obstacle, once one is on the field.
pub fn plan<'a>(
    probe: Probe,
    k: &RunnerConstants,
    course: &'a Course,
    pace: f64,
) -> Option<(&'a Obstacle, Manoeuvre)> {
    let mut ahead = course.ahead();
    let next = ahead.next().filter(|next| next.x < k.field_width)?;
    let manoeuvre = match manoeuvre_for(probe, k, next, pace) {
        Manoeuvre::Jump(first, None) => {
            match ahead.next().map(|after| manoeuvre_for(Probe::OFF, k, after, pace)) {
                Some(Manoeuvre::Jump(second, None)) if second.latest < first.landing => {
                    let both = first.and(second);
                    Manoeuvre::Jump(both, (!both.is_open()).then_some(Impossibility::Spacing))
                }
                _ => Manoeuvre::Jump(first, None),
            }
        }
        manoeuvre => manoeuvre,
    };
    if let Manoeuvre::Jump(window, _) = manoeuvre {
        window.milliseconds(probe);
    }
    Some((next, manoeuvre))
}

fn manoeuvre_for(probe: Probe, k: &RunnerConstants, obstacle: &Obstacle, pace: f64) -> Manoeuvre {
    let underside = obstacle.collider().boxes().map(|part| part.min().y).fold(f64::INFINITY, f64::min);
    let fits_under =
        |shape: &'static Hitboxes| player::on_the_ground(shape).boxes().all(|part| part.max().y <= underside);
    if fits_under(&STANDING) {
        return Manoeuvre::RunUnder;
    } else if fits_under(&DUCKING) {
        return Manoeuvre::Duck;
    }
    let (apex, apex_time) = (formulas::apex(Probe::OFF, k), formulas::apex_time(Probe::OFF, k));
    let speed = obstacle.closing_speed(pace);
    let ours: Vec<_> = player::on_the_ground(&STANDING).boxes().collect();
    let mut window =
        TakeOffWindow { earliest: f64::MIN, latest: f64::MAX, clearance: 0.0, landing: f64::MIN };
    // Each of the player's boxes must be above each of the obstacle's for as long as the two are level.
    for theirs in obstacle.collider().boxes() {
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
                // The probe keeps the last evaluation, so record only a pair that narrows the window.
                times(probe.only_if(earliest > window.earliest), probe.only_if(latest < window.latest));
            }
            let landing = departure + clearance / (k.dive_factor * k.take_off);
            window = window.and(TakeOffWindow { earliest, latest, clearance, landing });
        }
    }
    let impossibility = if window.clearance > apex {
        Some(Impossibility::Height)
    } else {
        (!window.is_open()).then_some(Impossibility::Width)
    };
    Manoeuvre::Jump(window, impossibility)
}

/// Jumping early in the window lands soonest, which leaves the most time for the obstacle after.
pub fn autoplay(k: &RunnerConstants, course: &Course, player: &Player, pace: f64) -> RunnerInput {
    /// Both in frames.
    const MARGIN: f64 = 2.0;
    const DUCK_AHEAD: f64 = 20.0;
    let idle = RunnerInput { jump_held: true, ..RunnerInput::default() };
    let frames_to = |obstacle: &Obstacle| (obstacle.x - player::X) / obstacle.closing_speed(pace);
    // No jump begins longer before an obstacle than it lasts.
    let horizon = DUCK_AHEAD + 2.0 * formulas::apex_time(Probe::OFF, k) + STANDING.size.x / pace;
    if player.rise.is_some() || course.ahead().next().is_none_or(|next| frames_to(next) > horizon) {
        return idle;
    }
    match plan(Probe::OFF, k, course, pace) {
        Some((next, Manoeuvre::Duck)) => RunnerInput { duck: frames_to(next) < DUCK_AHEAD, ..idle },
        Some((_, Manoeuvre::Jump(window, _))) => {
            RunnerInput { jump_pressed: window.middle().min(window.earliest + MARGIN) <= 0.0, ..idle }
        }
        _ => idle,
    }
}
