//! Turns frames of any length into fixed steps.

use crate::schema::DT;

#[derive(Clone, Debug, Default)]
pub struct Clock {
    /// Simulated seconds that are due and less than a step.
    accumulator: f64,
}

impl Clock {
    /// At normal speed. More than this is dropped, so a slow frame never causes a fast-forward.
    const MOST_STEPS: f64 = 6.0;

    /// The steps to take for a frame that lasted `elapsed` seconds.
    pub fn tick(&mut self, elapsed: f64, speed: f64) -> u32 {
        self.accumulator += elapsed * speed;
        // Without the nudge, a 1/60 s frame could round down to a single step.
        let due = (self.accumulator / DT + 1e-9).floor();
        self.accumulator -= due * DT;
        due.min(Self::MOST_STEPS * speed.max(1.0)) as u32
    }

    /// How far into the next step the frame is, from 0 to 1.
    pub fn blend(&self) -> f64 {
        (self.accumulator / DT).max(0.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_second_is_120_steps_at_any_frame_rate() {
        for rate in [24, 30, 60, 144, 240] {
            let mut clock = Clock::default();
            assert_eq!((0..rate).map(|_| clock.tick(1.0 / f64::from(rate), 1.0)).sum::<u32>(), 120);
        }
    }

    #[test]
    fn a_long_frame_is_not_made_up_for() {
        let mut clock = Clock::default();
        assert_eq!([clock.tick(5.0, 1.0), clock.tick(1.0 / 60.0, 1.0)], [6, 2]);
    }
}
