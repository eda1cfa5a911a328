//! Whether the run is playing, and how fast.

use crate::simulation::Clock;

pub struct Playback {
    pub(super) playing: bool,
    pub speed: f64,
    /// Playing until just before the lab's next breakpoint.
    pub(super) stops_at_breakpoint: bool,
    /// Paused by stepping or seeking, so a game shows no "Paused" card.
    pub inspecting: bool,
    pub(super) clock: Clock,
    /// Whether the last frame was played too, so that the time since then is a frame's.
    pub(super) was_playing: bool,
    /// How many steps have been played since the game ended.
    pub(super) steps_since_game_over: u64,
    pub(super) stats: FrameStats,
    /// The share of the chosen speed that the run has lately kept.
    pub achieved_speed: f64,
}

/// Totals since the frame rate was last worked out.
#[derive(Default)]
pub(super) struct FrameStats {
    pub(super) seconds: f64,
    pub(super) frames: u32,
    pub(super) steps: u32,
    pub(super) steps_wanted: f64,
}

impl Playback {
    pub const SPEEDS: [f64; 7] = [0.02, 0.1, 0.25, 0.5, 1.0, 2.0, 4.0];

    pub(super) fn new(playing: bool) -> Self {
        Self {
            playing,
            speed: 1.0,
            stops_at_breakpoint: false,
            inspecting: false,
            clock: Clock::default(),
            was_playing: false,
            steps_since_game_over: 0,
            stats: FrameStats::default(),
            achieved_speed: 1.0,
        }
    }
}
