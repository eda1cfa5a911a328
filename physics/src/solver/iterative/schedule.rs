//! The stages of a sub-step, and which of them the tiles can do side by side.
//!
//! A pair within a tile touches no other tile's rows. The few on the seams are solved between the tiles' stages, on
//! one thread, so the whole is still one Gauss-Seidel sweep, in an order that the threads do not change.

use fearless_simd::{Level, dispatch};

use super::{
    bodies::{BodyStore, SolverBodies},
    contact_solver::{self, SweepTotals},
    graph::{ConstraintGraph, Refits},
    impacts::{self, ImpactOutput, ImpactSolver},
    integrate::{IntegratePositions, IntegrateVelocities, StoreWarmStart},
    pair_set::PairSet,
    pair_sets::PairSets,
    recorder::{ContactLog, TraceRecorder},
    sub_step::SubStep,
};
use crate::{StepSettings, simd::Lanes, solver::threads::Threads};

#[derive(Clone, Copy)]
pub enum Stage {
    Repack,
    BeginStep,
    ForgetLooseAabbs,
    ClearWarmStart,
    /// After multiplying the stored impulses by this.
    AddToWarmStart(f32),
    /// Looking this far ahead.
    FindMoved(f32),
    IntegrateVelocities,
    Solve {
        iteration: u32,
    },
    IntegratePositions,
    Relax,
    StoreWarmStart,
}

/// What a set of pairs, and its tile, give in the course of a step. No two share a cache line.
#[derive(Default)]
#[repr(align(64))]
pub struct SetOutput {
    pub totals: SweepTotals,
    pub impacts: ImpactOutput,
    refits: Refits,
}

pub struct Schedule<'a, 'b, const ROTATION: bool> {
    pub kernels: Kernels<'a, ROTATION>,
    pub threads: Threads,
    pub store: &'a mut BodyStore,
    pub graph: &'a mut ConstraintGraph,
    pub outputs: Vec<SetOutput>,
    pub recorder: Option<TraceRecorder<'b>>,
    /// Working space.
    pub seam_bodies: Vec<u32>,
}

impl<const ROTATION: bool> Schedule<'_, '_, ROTATION> {
    /// Each tile goes through all these while it is in the cache.
    pub fn on_tiles(&mut self, stages: &[Stage]) {
        let (kernels, mut logs) = (&self.kernels, self.recorder.iter_mut().flat_map(|it| &mut it.logs));
        let tiles = self
            .store
            .tiles()
            .zip(&mut self.graph.sets)
            .zip(&mut self.outputs)
            .map(|tile| (tile, logs.next()));
        self.threads.for_each(tiles, |(((mut bodies, pairs), output), mut log)| {
            stages
                .iter()
                .for_each(|&stage| kernels.run(stage, &mut bodies, pairs, output, log.as_deref_mut()));
        });
    }

    pub fn on_seams(&mut self, stage: Stage) {
        let (pairs, log) =
            (self.graph.sets.last_mut(), self.recorder.as_mut().and_then(|it| it.logs.last_mut()));
        if let Some((pairs, output)) = pairs.filter(|it| !it.batches.is_empty()).zip(self.outputs.last_mut())
        {
            self.kernels.run(stage, &mut self.store.all(), pairs, output, log);
        }
    }

    /// A sweep of the seams while the tiles are between kicks: `Solve` before they begin theirs, or `Relax` after.
    /// So a tile can go through a whole sub-step without waiting for the others.
    pub fn on_seams_between_kicks(&mut self, sweep: Stage) {
        let is_next = matches!(sweep, Stage::Solve { .. });
        let Some(seams) = self.graph.sets.last_mut().filter(|seams| !seams.batches.is_empty()) else {
            return;
        };
        if is_next {
            seams.list_bodies(&mut self.seam_bodies);
        }
        let mut all = self.store.all();
        self.seam_bodies.iter().for_each(|&slot| all.open_kick(slot, is_next));
        self.on_seams(sweep);
        let mut all = self.store.all();
        self.seam_bodies.iter().for_each(|&slot| all.close_kick(slot, is_next));
    }

    /// Multiplies the stored impulses by `factor`, and sets each body's warm start to their sum.
    pub fn rebuild_warm_start(&mut self, factor: f32) {
        self.on_tiles(&[Stage::ClearWarmStart, Stage::AddToWarmStart(factor)]);
        self.on_seams(Stage::AddToWarmStart(factor));
    }

    /// Gives the bodies that have moved their new pairs, and bounces what meets in the sub-step that begins at `start`.
    pub fn resolve_impacts(&mut self, start: f64) {
        let kernels @ Kernels { settings, sub_step, .. } = self.kernels;
        let (whole, outputs) = self.outputs.split_last_mut().expect("the seams have an output");
        if outputs.iter().all(|it| it.refits.moved.is_empty())
            && self.graph.sets.iter().all(|it| it.candidates.is_empty())
        {
            return;
        }
        let all = &mut self.store.all();
        outputs
            .iter_mut()
            .for_each(|output| self.graph.search(&mut output.refits, 0.0, all, settings, sub_step));

        let logs = self.recorder.as_mut().map_or(&mut [][..], |it| &mut it.logs);
        let (seams, sets) = self.graph.sets.split_last_mut().expect("the seams have a set");
        let (has_seams, mut own_logs) = (sets.len() > 1, logs.chunks_mut(1));
        let tiles = self
            .store
            .tiles()
            .zip(sets.chunks_mut(1))
            .zip(&mut *outputs)
            .zip(0..)
            .map(|tile| (tile, own_logs.next()));
        self.threads.for_each(tiles, |((((mut bodies, set), output), tile), log)| {
            output.refits.apply(0.0, &mut set[0], &mut bodies, settings, sub_step);
            if has_seams && !set[0].candidates.is_empty() {
                let (logs, bodies, output) = (log.unwrap_or_default(), &mut bodies, &mut output.impacts);
                ImpactSolver { kernels, sets: PairSets(set), logs, bodies, output, start }
                    .resolve_within(tile, seams);
            }
        });
        outputs.iter_mut().for_each(|output| whole.impacts.deferred.append(&mut output.impacts.deferred));
        impacts::resolve_all(kernels, self.graph, logs, &mut self.store.all(), &mut whole.impacts, start);
    }
}

#[derive(Clone, Copy)]
pub struct Kernels<'a, const ROTATION: bool> {
    pub level: Level,
    pub settings: &'a StepSettings,
    pub sub_step: &'a SubStep,
}

impl<const ROTATION: bool> Kernels<'_, ROTATION> {
    fn run(
        &self,
        stage: Stage,
        bodies: &mut SolverBodies,
        pairs: &mut PairSet,
        output: &mut SetOutput,
        log: Option<&mut ContactLog>,
    ) {
        let (Self { level, settings, sub_step }, SetOutput { totals, refits, .. }) = (*self, output);
        let work = &mut totals.contact_work;
        match stage {
            Stage::Repack => pairs.repack(bodies.table, settings),
            Stage::BeginStep => pairs.begin_step(settings.iterations),
            Stage::ForgetLooseAabbs => bodies.forget_loose_aabbs(),
            Stage::ClearWarmStart => bodies.warm_start.0.fill(Lanes::default()),
            Stage::AddToWarmStart(factor) => {
                dispatch!(level, simd => contact_solver::add_to_warm_start::<_, ROTATION>(simd, pairs, bodies, factor))
            }
            Stage::FindMoved(ahead) => {
                dispatch!(level, simd => bodies.find_moved(simd, ahead, &mut refits.moved));
                refits
                    .moved
                    .iter_mut()
                    .for_each(|(slot, aabb)| *aabb = bodies.renew_fat_aabb(*slot, 0.0, sub_step));
            }
            Stage::IntegrateVelocities => {
                dispatch!(level, simd => bodies.integrate::<_, IntegrateVelocities>(simd, sub_step, work))
            }
            Stage::Solve { iteration } => {
                dispatch!(level, simd => contact_solver::solve::<_, ROTATION>(simd, pairs, bodies, sub_step, iteration, totals))
            }
            Stage::IntegratePositions => {
                dispatch!(level, simd => bodies.integrate::<_, IntegratePositions>(simd, sub_step, work))
            }
            Stage::Relax => {
                dispatch!(level, simd => contact_solver::relax::<_, ROTATION>(simd, pairs, bodies, totals))
            }
            Stage::StoreWarmStart => {
                dispatch!(level, simd => bodies.integrate::<_, StoreWarmStart>(simd, sub_step, work))
            }
        }
        if let (Some(log), Stage::Solve { .. } | Stage::Relax) = (log, stage) {
            log.record_sweep(pairs);
        }
    }
}
