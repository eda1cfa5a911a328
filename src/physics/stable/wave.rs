//! The kicks, the drift and the sweeps of a sub-step, as one wave that passes over the tiles.
//!
//! Each stage takes up a tile as soon as the stage before has finished with its bodies, and so finds it
//! still in the cache. The result is that of doing each stage everywhere before the next.

use fearless_simd::{Level, dispatch};

use super::Pace;
use super::graph::Graph;
use super::lookout::Lookout;
use super::recorder::Recorder;
use super::slots::Slots;
use super::sweeps::{self, Tally};

pub struct Wave<'a, 'b, const TURN: bool> {
    pub level: Level,
    pub graph: &'a mut Graph,
    pub slots: &'a mut Slots,
    pub pace: &'a Pace,
    pub recorder: Option<&'a mut Recorder<'b>>,
    pub tally: &'a mut Tally,
}

impl<const TURN: bool> Wave<'_, '_, TURN> {
    /// The lookout for the next sub-step rides at the back of the wave.
    pub fn pass(&mut self, mut lookout: Option<&mut Lookout>) {
        let (mut drifted, mut ended) = (0, 0);
        for tile in 0..self.graph.tiles() {
            self.advance::<false, false, true>(tile);
            self.solve(tile);
            while drifted < self.graph.cleared_by(tile) {
                self.advance::<true, true, true>(drifted);
                self.relax(drifted);
                while ended < self.graph.cleared_by(drifted) {
                    self.advance::<true, false, false>(ended);
                    if let Some(lookout) = &mut lookout {
                        lookout.scan::<TURN>(
                            self.level,
                            self.graph,
                            ended,
                            self.slots,
                            self.pace,
                            self.pace.h,
                        );
                    }
                    ended += 1;
                }
                drifted += 1;
            }
        }
    }

    fn advance<const END: bool, const DRIFT: bool, const BEGIN: bool>(&mut self, tile: usize) {
        let (work, pace) = (&mut self.tally.contact_work, self.pace);
        dispatch!(self.level, simd => self.slots.advance::<_, TURN, END, DRIFT, BEGIN>(simd, tile, pace, work));
    }

    fn solve(&mut self, tile: usize) {
        let Self { level, graph, slots, pace, tally, .. } = self;
        dispatch!(*level, simd => sweeps::solve::<_, TURN>(simd, graph, tile, slots, pace, tally));
        self.record(tile);
    }

    fn relax(&mut self, tile: usize) {
        let Self { level, graph, slots, tally, .. } = self;
        dispatch!(*level, simd => sweeps::relax::<_, TURN>(simd, graph, tile, slots, tally));
        self.record(tile);
    }

    fn record(&mut self, tile: usize) {
        if let Some(recorder) = &mut self.recorder {
            recorder.note_sweep(self.graph, tile, self.slots);
        }
    }
}
