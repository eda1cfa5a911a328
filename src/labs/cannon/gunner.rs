//! How an automatic cannon aims.

use glam::DVec2;

use super::{
    CannonConstants,
    battle::{Battle, RADIUS},
    constants::TOP_SPEED,
    formulas::acceleration,
    shell::{Aim, Shell},
};
use crate::formula::{
    Probe,
    math::{atan2, clamp},
};

/// Aims at the nearest enemy. For a time of flight T, the velocity that gets there is (offset − ½ a T²) / T.
/// It flies each such shot in its head, since hills and drag spoil some, and corrects for the miss.
pub fn aim(battle: &Battle, k: &CannonConstants) -> Aim {
    const FLIGHT_TIMES: [f64; 6] = [3.5, 4.5, 2.5, 6.0, 1.5, 8.0];
    const CORRECTIONS: u32 = 3;
    let player = &battle.players[battle.turn];
    let from = player.body().centre;
    let enemies = battle
        .survivors()
        .filter(|&index| index != battle.turn)
        .map(|index| battle.players[index].body().centre);
    let Some(target) = enemies.min_by(|a, b| a.distance(from).total_cmp(&b.distance(from))) else {
        return player.aim;
    };
    let pull = acceleration(Probe::OFF, k, battle.wind);
    let mut best = (player.aim, f64::INFINITY);
    for time in FLIGHT_TIMES {
        let mut mark = target;
        for _ in 0..CORRECTIONS {
            let velocity = (mark - from) / time - 0.5 * pull * time;
            let aim = Aim {
                angle: atan2(velocity.y.max(0.0), velocity.x).to_degrees(),
                speed: clamp(velocity.length(), 0.0, TOP_SPEED),
            };
            let miss = target - landing(battle, k, from, aim);
            if miss.length() < best.1 {
                best = (aim, miss.length());
            }
            if best.1 < 1.1 * RADIUS {
                return best.0;
            }
            mark.x += miss.x;
        }
    }
    best.0
}

fn landing(battle: &Battle, k: &CannonConstants, from: DVec2, aim: Aim) -> DVec2 {
    /// It gives up on a shot after this many steps.
    const PATIENCE: u64 = 1200;
    let mut shell = Shell { position: from, velocity: aim.velocity(Probe::OFF) };
    for age in 0..PATIENCE {
        let ending;
        (shell, ending) = battle.fly(k, shell, age, Probe::OFF);
        if ending.is_some() {
            break;
        }
    }
    shell.position
}
