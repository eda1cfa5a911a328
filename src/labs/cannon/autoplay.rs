//! How an automatic cannon aims.

use glam::DVec2;

use super::{CannonConstants, constants::TOP_SPEED, formulas::acceleration, shell::Aim};
use crate::formula::{
    Probe,
    math::{atan2, clamp},
};

/// The shot that lands nearest to `target`; one within `tolerance` ends the search. For a time of flight T, the
/// velocity that gets there is (offset − ½ a T²) / T. Hills and drag spoil some of those shots, so each is
/// simulated by `landing` and corrected for its miss.
pub fn solve(
    k: &CannonConstants,
    from: DVec2,
    target: DVec2,
    wind: DVec2,
    tolerance: f64,
    landing: impl Fn(Aim) -> DVec2,
) -> Option<Aim> {
    const FLIGHT_TIMES: [f64; 6] = [3.5, 4.5, 2.5, 6.0, 1.5, 8.0];
    const CORRECTIONS: u32 = 3;
    let pull = acceleration(Probe::OFF, k, wind);
    let (mut best, mut least_miss) = (None, f64::INFINITY);
    for time in FLIGHT_TIMES {
        let mut aim_point = target;
        for _ in 0..CORRECTIONS {
            let velocity = (aim_point - from) / time - 0.5 * pull * time;
            let aim = Aim {
                angle: atan2(velocity.y.max(0.0), velocity.x).to_degrees(),
                speed: clamp(velocity.length(), 0.0, TOP_SPEED),
            };
            let miss = target - landing(aim);
            if miss.length() < least_miss {
                (best, least_miss) = (Some(aim), miss.length());
            }
            if least_miss < tolerance {
                return best;
            }
            aim_point.x += miss.x;
        }
    }
    best
}
