//! Switches multisampling (MSAA) off while it makes a software renderer too slow, and on again when there is time.

use std::time::Duration;

/// What the world layer may take of a frame, so that the whole window keeps about 40 a second.
const BUDGET: Duration = Duration::from_millis(14);
/// What multisampling multiplies the cost by, at worst, plus a margin for hysteresis.
const COST_FACTOR: u32 = 5;
/// Frames in a row that must agree before the choice changes: one slow frame means nothing.
const FRAMES_TO_SWITCH: u32 = 6;

pub struct AdaptiveMsaa {
    pub is_on: bool,
    streak: u32,
    /// Doubles each time that multisampling is switched off, so that a scene at the limit does not flicker.
    frames_to_retry: u32,
}

impl Default for AdaptiveMsaa {
    fn default() -> Self {
        Self { is_on: true, streak: 0, frames_to_retry: 5 * FRAMES_TO_SWITCH }
    }
}

impl AdaptiveMsaa {
    /// Takes the time of a frame that was drawn with the current setting.
    pub fn record(&mut self, cost: Duration) {
        let (should_switch, needed) = match self.is_on {
            true => (cost > BUDGET, FRAMES_TO_SWITCH),
            false => (cost * COST_FACTOR < BUDGET, self.frames_to_retry),
        };
        self.streak = if should_switch { self.streak + 1 } else { 0 };
        if self.streak >= needed {
            self.frames_to_retry = self.frames_to_retry.saturating_mul(if self.is_on { 2 } else { 1 });
            (self.is_on, self.streak) = (!self.is_on, 0);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(msaa: &mut AdaptiveMsaa, frames: u32, milliseconds: u64) -> bool {
        (0..frames).for_each(|_| msaa.record(Duration::from_millis(milliseconds)));
        msaa.is_on
    }

    #[test]
    fn multisampling_goes_when_it_is_slow_and_returns_when_there_is_room() {
        let msaa = &mut AdaptiveMsaa::default();
        assert!(after(msaa, 2, 300) && after(msaa, 100, 8), "a hiccup changes nothing");
        assert!(!after(msaa, 6, 30));
        assert!(!after(msaa, 1000, 10), "it would be slow again");
        assert!(after(msaa, 60, 2));
    }
}
