//! The state of a game, its rules, and the scene that it starts from.

use glam::DVec2;

use super::{
    constants::StackConstants,
    cut::{Cut, Span},
    formulas,
};
use crate::{
    formula::Probe,
    lab::{Origin, Random, resume, saved},
    schema::{number, record, seconds},
};

record!(
    pub struct StackScene {
        /// The bricks that already stand, from the bottom, each as [left edge, width]. If absent, one in the middle.
        tower: Vec<DVec2> = Vec::new(), number("Tower", "", "px", -1e6..=1e6);
    }
);

/// A drop that has been made.
#[derive(Clone, Copy, Debug)]
pub struct Landing {
    pub step: u64,
    /// The place in the tower that the brick was meant for.
    pub level: usize,
    /// 1 if it hung over on the right, −1 on the left.
    pub side: f64,
    pub cut: Cut,
}

saved!(Landing { step, level in 1..=1e9, side, cut });

impl Landing {
    pub fn time(&self) -> f64 {
        seconds(self.step)
    }
}

#[derive(Clone)]
pub struct Stack {
    pub(super) origin: Origin<Self>,
    /// Never empty.
    pub(super) tower: Vec<Span>,
    /// The left edge of the sliding brick, which is as wide as the tower's top.
    pub(super) x: f64,
    pub(super) previous_x: f64,
    pub(super) direction: f64,
    pub(super) combo: u32,
    pub(super) camera: f64,
    pub(super) previous_camera: f64,
    /// The last drops, oldest first, for as long as their scrap may be in view.
    pub(super) landings: Vec<Landing>,
    pub(super) drop_asked: bool,
    /// How late autoplay will be with this brick, from −1 to 1 of its timing error.
    pub(super) lateness: f64,
    pub(super) random: Random,
    pub(super) steps: u64,
}

resume!(Stack {
    origin, x, previous_x, direction in -1..=1, combo, camera, previous_camera, landings, drop_asked, lateness,
    random, steps,
} from_scene { tower } if |stack| {
    stack.landings.iter().all(|it| it.level + usize::from(it.cut.kept.is_some()) <= stack.tower.len())
});

impl Stack {
    const LANDINGS_KEPT: usize = 6;

    pub(super) fn height(&self) -> f64 {
        (self.tower.len() - 1) as f64
    }

    pub(super) fn top(&self) -> Span {
        self.tower[self.tower.len() - 1]
    }

    pub(super) fn brick(&self) -> Span {
        Span { left: self.x, ..self.top() }
    }

    pub(super) fn has_missed(&self) -> bool {
        self.landings.last().is_some_and(|landing| landing.cut.kept.is_none())
    }

    /// Bricks come from the left and the right in turn.
    pub(super) fn spawn_brick(&mut self, k: &StackConstants) {
        let width = self.top().width;
        (self.x, self.direction) = if self.tower.len() % 2 == 1 {
            (formulas::turn_left(Probe::OFF, k, width), 1.0)
        } else {
            (formulas::turn_right(Probe::OFF, k, width), -1.0)
        };
        self.previous_x = self.x;
        self.lateness = self.random.between(-1.0, 1.0);
    }

    pub(super) fn slide(&mut self, k: &StackConstants, speed: f64, probe: Probe) {
        let width = self.top().width;
        self.x = formulas::next_x(probe, self.x, self.direction, speed);
        let (leftmost, rightmost) =
            (formulas::turn_left(probe, k, width), formulas::turn_right(probe, k, width));
        if self.x <= leftmost {
            self.direction = 1.0;
        } else if self.x >= rightmost {
            self.direction = -1.0;
        }
    }

    pub(super) fn drop_brick(&mut self, k: &StackConstants, probe: Probe) {
        let cut = Cut::of(probe, k, self.brick(), self.top());
        if self.landings.len() == Self::LANDINGS_KEPT {
            self.landings.remove(0);
        }
        let side = (self.x - self.top().left).signum();
        self.landings.push(Landing { step: self.steps, level: self.tower.len(), side, cut });
        self.combo = if cut.fallen.is_none() { self.combo + 1 } else { 0 };
        let Some(mut kept) = cut.kept else { return };
        if self.combo > 0 {
            let won_back = formulas::won_back(probe, k, kept.width);
            let width = formulas::regrown(probe, k, kept.width, won_back, self.combo.into());
            kept = Span { left: kept.left - (width - kept.width) / 2.0, width };
        }
        self.tower.push(kept);
        self.spawn_brick(k);
    }

    /// Whether the next step would take the brick further from where autoplay aims.
    pub(super) fn autoplay_drops(&self, k: &StackConstants, speed: f64) -> bool {
        let aim = self.top().left + self.direction * speed * self.lateness * k.timing_error / 1000.0;
        let next = formulas::next_x(Probe::OFF, self.x, self.direction, speed);
        (next - aim).abs() > (self.x - aim).abs()
    }
}
