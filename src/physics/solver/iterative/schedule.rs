//! The stages of a sub-step, pipelined over the tiles.
//!
//! Each stage takes up a tile as soon as the stage before has finished with its bodies, and so finds it
//! still in the cache. The result is that of doing each stage everywhere before the next.

use fearless_simd::{Level, dispatch};

use super::{
    bodies::SolverBodies,
    contact_solver::{self, SweepTotals},
    graph::ConstraintGraph,
    integrate::{IntegratePositions, IntegrateVelocities, IntegrationStage, StoreWarmStart},
    recorder::TraceRecorder,
    scan::Scan,
    sub_step::SubStep,
};

pub struct Schedule<'a, 'b, const ROTATION: bool> {
    pub level: Level,
    pub graph: &'a mut ConstraintGraph,
    pub slots: &'a mut SolverBodies,
    pub sub_step: &'a SubStep,
    pub recorder: Option<&'a mut TraceRecorder<'b>>,
    pub totals: &'a mut SweepTotals,
}

impl<const ROTATION: bool> Schedule<'_, '_, ROTATION> {
    /// The last stage is the scan for the next sub-step, if there is one.
    pub fn run(&mut self, mut scan: Option<&mut Scan>) {
        let (mut relaxed, mut finished) = (0, 0);
        for tile in 0..self.graph.tiles() {
            self.integrate::<IntegrateVelocities>(tile);
            self.solve_contacts(tile);
            while relaxed < self.graph.tiles_done_after(tile) {
                self.integrate::<IntegratePositions>(relaxed);
                self.relax_contacts(relaxed);
                while finished < self.graph.tiles_done_after(relaxed) {
                    self.integrate::<StoreWarmStart>(finished);
                    if let Some(scan) = &mut scan {
                        let Self { level, graph, slots, sub_step, .. } = self;
                        scan.tile::<ROTATION>(*level, graph, finished, slots, sub_step, sub_step.h);
                    }
                    finished += 1;
                }
                relaxed += 1;
            }
        }
    }

    fn integrate<T: IntegrationStage>(&mut self, tile: usize) {
        let (work, sub_step) = (&mut self.totals.contact_work, self.sub_step);
        dispatch!(self.level, simd => self.slots.integrate::<_, T, ROTATION>(simd, tile, sub_step, work));
    }

    fn solve_contacts(&mut self, tile: usize) {
        let Self { level, graph, slots, sub_step, totals, .. } = self;
        dispatch!(*level, simd => contact_solver::solve::<_, ROTATION>(simd, graph, tile, slots, sub_step, totals));
        self.record(tile);
    }

    fn relax_contacts(&mut self, tile: usize) {
        let Self { level, graph, slots, totals, .. } = self;
        dispatch!(*level, simd => contact_solver::relax::<_, ROTATION>(simd, graph, tile, slots, totals));
        self.record(tile);
    }

    fn record(&mut self, tile: usize) {
        if let Some(recorder) = &mut self.recorder {
            recorder.record_sweep(self.graph, tile, self.slots);
        }
    }
}
