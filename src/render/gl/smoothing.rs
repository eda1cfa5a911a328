//! Decides whether moving pictures can afford multisampling where the processor stands in for a GPU.

use std::time::Duration;

/// What the world layer may take of a frame, so that the whole window keeps about 40 a second.
const BUDGET: Duration = Duration::from_millis(14);
/// What multisampling multiplies the cost by, at worst, with room to spare so that the choice stays put.
const SURCHARGE: u32 = 5;
/// Frames in a row that must agree before the choice changes: one slow frame means nothing.
const PATIENCE: u32 = 6;

pub struct Smoothing {
    pub affordable: bool,
    frames_against: u32,
    /// Doubles each time that smoothing is given up, so that a scene at the limit does not flicker.
    wait_to_retry: u32,
}

impl Default for Smoothing {
    fn default() -> Self {
        Self { affordable: true, frames_against: 0, wait_to_retry: 5 * PATIENCE }
    }
}

impl Smoothing {
    /// Takes what a frame cost that was drawn as `affordable` said.
    pub fn record(&mut self, cost: Duration) {
        let (is_against, needed) = match self.affordable {
            true => (cost > BUDGET, PATIENCE),
            false => (cost * SURCHARGE < BUDGET, self.wait_to_retry),
        };
        self.frames_against = if is_against { self.frames_against + 1 } else { 0 };
        if self.frames_against >= needed {
            self.wait_to_retry = self.wait_to_retry.saturating_mul(if self.affordable { 2 } else { 1 });
            (self.affordable, self.frames_against) = (!self.affordable, 0);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(smoothing: &mut Smoothing, frames: u32, milliseconds: u64) -> bool {
        (0..frames).for_each(|_| smoothing.record(Duration::from_millis(milliseconds)));
        smoothing.affordable
    }

    #[test]
    fn smoothing_goes_when_it_is_slow_and_returns_when_there_is_room() {
        let smoothing = &mut Smoothing::default();
        assert!(after(smoothing, 2, 300) && after(smoothing, 100, 8), "a hiccup changes nothing");
        assert!(!after(smoothing, 6, 30));
        assert!(!after(smoothing, 1000, 10), "it would be slow again");
        assert!(after(smoothing, 60, 2));
    }
}
