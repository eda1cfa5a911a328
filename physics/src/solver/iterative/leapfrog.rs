//! A step's sub-steps, as a sequence of stages.

use super::{
    contact_solver::SweepTotals,
    forces::{Kick, KickForces},
    joints::JointSolver,
    pair_set::PairSet,
    schedule::{Kernels, Schedule, Stage},
};
use crate::{Halt, StepSettings, World, trace::Report};

impl<const ROTATION: bool> Schedule<'_, '_, ROTATION> {
    /// With `tightens` it first shrinks the fat AABBs that have become far too large.
    pub fn run(
        &mut self,
        world: &World,
        joints: &mut JointSolver,
        mut forces: Option<&mut KickForces>,
        tightens: bool,
    ) -> Result<Report, Halt> {
        let Kernels { settings: settings @ &StepSettings { iterations, .. }, sub_step, .. } = self.kernels;
        // The shorter the sub-step, the smaller a kick is beside the rounding of the velocity that it is added to.
        let rebuild_every =
            if iterations > 10 { (1600 / (iterations * iterations)).max(1) } else { u32::MAX };
        // All tiles are repacked together, so that no thread waits for another's.
        let repacks = self.graph.sets.iter().map(PairSet::gain_of_repacking).sum::<isize>() > 0;
        let optional = [repacks.then_some(Stage::Repack), tightens.then_some(Stage::ForgetLooseAabbs)];
        // Fat AABBs that will not last the step are renewed now, together.
        let stages =
            optional.into_iter().flatten().chain([Stage::BeginStep, Stage::FindMoved(settings.dt as f32)]);
        self.on_tiles(&stages.collect::<Vec<_>>());
        optional[0].into_iter().chain([Stage::BeginStep]).for_each(|stage| self.on_seams(stage));
        for iteration in 0..iterations {
            self.resolve_impacts(f64::from(iteration) * f64::from(sub_step.h));
            if (iteration + 1).is_multiple_of(rebuild_every) {
                self.rebuild_warm_start(1.0);
            }
            let solve = Stage::Solve { iteration };
            let stages = [
                Stage::IntegrateVelocities,
                solve,
                Stage::IntegratePositions,
                Stage::Relax,
                Stage::StoreWarmStart,
                Stage::FindMoved(sub_step.h),
            ];
            let stages = &stages[..stages.len() - usize::from(iteration + 1 == iterations)];
            if joints.is_empty() && forces.is_none() {
                self.on_seams_between_kicks(solve);
                self.on_tiles(stages);
                self.on_seams_between_kicks(Stage::Relax);
            } else {
                self.kick_with_joints(solve, world, joints, forces.as_deref_mut())?;
                self.on_tiles(&stages[4..]);
            }
            if let Some(recorder) = &mut self.recorder {
                let error = SweepTotals::deepest(self.outputs.iter().map(|output| &output.totals));
                recorder.record_iteration(&self.store.all(), &world.bodies, settings, error);
            }
        }
        let mut report = SweepTotals::report(self.outputs.iter().map(|output| &output.totals));
        self.outputs.iter().for_each(|output| report.add(&output.impacts.report));
        Ok(report)
    }

    /// Both kicks and the drift. Joints may tie any tile to any other, so each stage finishes everywhere first.
    fn kick_with_joints(
        &mut self,
        solve: Stage,
        world: &World,
        joints: &mut JointSolver,
        mut forces: Option<&mut KickForces>,
    ) -> Result<(), Halt> {
        let h = f64::from(self.kernels.sub_step.h);
        forces.iter_mut().for_each(|forces| forces.begin_sub_step(&self.store.all()));
        for (kick, integrate, sweep) in [
            (Kick::First, Stage::IntegrateVelocities, solve),
            (Kick::Second, Stage::IntegratePositions, Stage::Relax),
        ] {
            self.on_tiles(&[integrate]);
            let all = &mut self.store.all();
            forces.iter_mut().try_for_each(|forces| forces.apply(all, h, kick))?;
            joints.warm_start(all);
            self.on_seams(sweep);
            self.on_tiles(&[sweep]);
            let all = &mut self.store.all();
            match kick {
                Kick::First => joints
                    .solve_positions(world, all, h)
                    .map_err(|_| Halt::TooStiff { body: joints.stiffest_body() })?,
                Kick::Second => joints.solve_velocities(all),
            }
            forces.iter_mut().for_each(|forces| forces.book_work(all, h));
        }
        Ok(())
    }
}
