//! The obstacles, and the five rules that keep them fair.

use glam::dvec2;

use super::{
    RunnerConstants,
    collider::{self, Hitbox},
    formulas::{self, FRAMES_PER_STEP},
    player,
};
use crate::{
    formula::Probe,
    lab::{Random, saved, saved_enum},
    schema::{choice, field, number, record},
};

choice!(
    pub enum ObstacleKind {
        SmallCactus = "small_cactus",
        LargeCactus = "large_cactus",
        Bird = "bird",
    }
);

saved_enum!(ObstacleKind { SmallCactus = "small_cactus", LargeCactus = "large_cactus", Bird = "bird" });

record!(
    pub struct Obstacle {
        /// What it is.
        kind: ObstacleKind = ObstacleKind::SmallCactus, field("Kind");
        /// How many stand side by side.
        count: u32 = 1, number("Count", "", "", 1.0..=8.0);
        /// Its left edge. The player's is at 50.
        x: f64 = 600.0, number("Left edge", "", "px", -1e3..=1e6);
        /// From the ground to its underside.
        altitude: f64 = 0.0, number("Altitude", "", "px", 0.0..=100.0);
        /// How much faster than the ground it comes.
        drift: f64 = 0.0, number("Drift", "", "px/frame", -4.0..=4.0);
    }
);

saved!(Obstacle { kind, count in 1..=8, x, altitude, drift });

impl Obstacle {
    pub fn collider(&self) -> Hitbox {
        let shape = match self.kind {
            ObstacleKind::SmallCactus => &collider::SMALL_CACTUS,
            ObstacleKind::LargeCactus => &collider::LARGE_CACTUS,
            ObstacleKind::Bird => &collider::BIRD,
        };
        Hitbox { shape, count: self.count, at: dvec2(self.x, self.altitude) }
    }

    pub fn width(&self) -> f64 {
        self.collider().shape.size.x * f64::from(self.count)
    }

    /// In px a frame. Even the slowest bird comes nearer.
    pub fn closing_speed(&self, pace: f64) -> f64 {
        (pace + self.drift).max(0.2)
    }
}

#[derive(Clone, Debug)]
pub struct Course {
    /// In the order that they were made. The last one stays, since the next is measured from it.
    pub obstacles: Vec<Obstacle>,
    /// The gap after the last obstacle, once it has been chosen.
    gap: Option<f64>,
    /// How many obstacles in a row have been of the last one's kind.
    streak: u32,
    pub made: u32,
}

saved!(Course { obstacles, gap, streak, made });

impl Course {
    /// Obstacles are made and dropped this far outside the field.
    const OFF_SCREEN_MARGIN: f64 = 30.0;

    pub fn new(mut obstacles: Vec<Obstacle>) -> Self {
        obstacles.sort_by(|a, b| a.x.total_cmp(&b.x));
        let last = obstacles.last().map(|last| last.kind);
        let streak = obstacles.iter().rev().take_while(|obstacle| Some(obstacle.kind) == last).count() as u32;
        Self { obstacles, gap: None, streak, made: 0 }
    }

    /// Those that the player has not yet passed, nearest first.
    pub fn ahead(&self) -> impl Iterator<Item = &Obstacle> {
        self.obstacles.iter().filter(|obstacle| obstacle.x + obstacle.width() > player::X + 1.0)
    }

    pub fn advance(
        &mut self,
        probe: Probe,
        k: &RunnerConstants,
        pace: f64,
        time_run: f64,
        random: &mut Random,
    ) {
        for obstacle in &mut self.obstacles {
            obstacle.x -= obstacle.closing_speed(pace) * FRAMES_PER_STEP;
        }
        if matches!(self.obstacles.as_slice(), [first, _, ..] if first.x + first.width() < -Self::OFF_SCREEN_MARGIN)
        {
            self.obstacles.remove(0);
        }
        let entrance = k.field_width + Self::OFF_SCREEN_MARGIN;
        let x = match self.obstacles.last() {
            Some(last) => {
                last.x
                    + last.width()
                    + *self.gap.get_or_insert_with(|| gap_after(probe, k, last, pace, random))
            }
            None if k.empty_start && time_run < k.empty_time => return,
            None => entrance,
        };
        if x <= entrance {
            self.add(k, x, pace, random);
        }
    }

    fn add(&mut self, k: &RunnerConstants, x: f64, pace: f64, random: &mut Random) {
        let last = self.obstacles.last().map(|last| last.kind);
        let kinds: Vec<ObstacleKind> =
            [ObstacleKind::SmallCactus, ObstacleKind::LargeCactus, ObstacleKind::Bird]
                .into_iter()
                .filter(|&kind| !(k.variety_rule && Some(kind) == last && self.streak >= 2))
                .filter(|&kind| !(k.bird_rule && kind == ObstacleKind::Bird && pace < k.birds_from))
                .collect();
        let mut obstacle = Obstacle { kind: random.pick(&kinds), x, ..Obstacle::default() };
        let groups_from = if obstacle.kind == ObstacleKind::SmallCactus {
            k.small_groups_from
        } else {
            k.large_groups_from
        };
        if obstacle.kind == ObstacleKind::Bird {
            obstacle.altitude = k.bird_step * random.pick(&[0.0, 1.0, 2.0]);
            obstacle.drift = k.bird_drift * random.pick(&[-1.0, 1.0]);
        } else if !k.group_rule || pace >= groups_from {
            obstacle.count += random.below(k.largest_group as usize) as u32;
        }
        self.streak = if Some(obstacle.kind) == last { self.streak + 1 } else { 1 };
        (self.gap, self.made) = (None, self.made + 1);
        self.obstacles.push(obstacle);
    }
}

fn gap_after(probe: Probe, k: &RunnerConstants, obstacle: &Obstacle, pace: f64, random: &mut Random) -> f64 {
    let base = if obstacle.kind == ObstacleKind::Bird { k.bird_gap } else { k.cactus_gap };
    let least = formulas::least_gap(probe, k, obstacle.width(), pace, base);
    if k.gap_rule {
        formulas::gap(probe, k, least, random.unit())
    } else {
        random.between(0.0, k.gap_spread * least)
    }
}
