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
    joints::{Kick, Mechanism},
    recorder::TraceRecorder,
    scan::Scan,
    sub_step::SubStep,
};
use crate::solver::direct::Unsolved;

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
                    self.scan(finished, scan.as_deref_mut());
                    finished += 1;
                }
                relaxed += 1;
            }
        }
    }

    /// Joints may tie any tile to any other, so here each stage does finish everywhere before the next.
    pub fn run_with_joints(
        &mut self,
        mechanism: &mut Mechanism,
        mut scan: Option<&mut Scan>,
    ) -> Result<(), Unsolved> {
        let (tiles, h) = (0..self.graph.tiles(), self.sub_step.h.into());
        mechanism.begin_sub_step(self.slots);
        tiles.clone().for_each(|tile| self.integrate::<IntegrateVelocities>(tile));
        mechanism.apply_forces(self.slots, h, Kick::First);
        tiles.clone().for_each(|tile| self.solve_contacts(tile));
        mechanism.solve_joints(self.slots, h, Kick::First)?;
        tiles.clone().for_each(|tile| self.integrate::<IntegratePositions>(tile));
        mechanism.apply_forces(self.slots, h, Kick::Second);
        tiles.clone().for_each(|tile| self.relax_contacts(tile));
        mechanism.solve_joints(self.slots, h, Kick::Second)?;
        tiles.clone().for_each(|tile| self.integrate::<StoreWarmStart>(tile));
        tiles.for_each(|tile| self.scan(tile, scan.as_deref_mut()));
        Ok(())
    }

    fn scan(&mut self, tile: usize, scan: Option<&mut Scan>) {
        if let Some(scan) = scan {
            scan.tile::<ROTATION>(self.level, self.graph, tile, self.slots, self.sub_step, self.sub_step.h);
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
