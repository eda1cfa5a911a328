//! Randomness that comes from the seed alone.

use rand::SeedableRng;

use super::saved::{Hexadecimal, Loaded, Saved, SavedValue};

/// Decoration has a stream of its own, so that changing how things look never changes what happens.
#[derive(Clone, Copy)]
pub enum Stream {
    Rules,
    Decoration,
}

/// Draws from the generator's raw output, so that a seed outlives changes to `rand`'s distributions.
#[derive(Clone, Debug)]
pub struct Random(rand_pcg::Pcg32);

impl Random {
    pub fn new(seed: u64, stream: Stream) -> Self {
        Self(rand_pcg::Pcg32::seed_from_u64(seed << 1 | stream as u64))
    }

    /// Uniform in [0, 1).
    pub fn unit(&mut self) -> f64 {
        f64::from(rand::Rng::next_u32(&mut self.0)) / (f64::from(u32::MAX) + 1.0)
    }

    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.unit()
    }

    /// Uniform in `0..count`.
    pub fn below(&mut self, count: usize) -> usize {
        (self.unit() * count as f64) as usize
    }

    pub fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())]
    }
}

impl Saved for Random {
    fn save(&self) -> SavedValue {
        [self.0.state(), self.0.stream()].map(Hexadecimal).save()
    }

    fn load(value: &SavedValue) -> Loaded<Self> {
        let [Hexadecimal(state), Hexadecimal(stream)] = Saved::load(value)?;
        Ok(Self(rand_pcg::Pcg32::from_state(state, stream)))
    }
}
