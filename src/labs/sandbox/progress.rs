//! What a snapshot of the sandbox holds beyond its scene. A body is known here by its place in that scene.

use glam::DVec2;

use super::{Sandbox, tracker::Tracker};
use crate::{
    lab::{
        Random, saved,
        saving::{LoadError, Loaded, Resume, Saved, SavedValue},
    },
    physics::{JointKind, trace::Report},
};

struct SandboxProgress {
    /// The held body, and the pointer.
    hand: Option<(usize, DVec2)>,
    followed: Option<usize>,
    random: Random,
    reference_speed: f64,
    steps: u64,
    supplied: f64,
    impact_loss: f64,
    friction_loss: f64,
    damping_loss: f64,
    applied_work: f64,
    impact_count: u32,
    /// For each named body that is still there.
    trackers: Vec<TrackerProgress>,
    /// For each rope over a wheel.
    windings: Vec<[f64; 2]>,
}

saved!(SandboxProgress {
    hand, followed, random, steps, reference_speed in 0.1..=1e30, supplied, impact_loss, friction_loss, damping_loss,
    applied_work, impact_count, trackers, windings,
});

struct TrackerProgress {
    last_peak: Option<f64>,
    risen: bool,
    textbook_place: DVec2,
    textbook_velocity: DVec2,
    textbook_holds: bool,
}

saved!(TrackerProgress { last_peak, risen, textbook_place, textbook_velocity, textbook_holds });

impl Resume for Sandbox {
    fn progress(&self) -> SavedValue {
        let Report { impact_loss, friction_loss, damping_loss, applied_work, impacts, .. } =
            self.ledger.total;
        let named = self.trackers.iter().filter(|it| it.name.is_some() && self.body(it.id).is_some());
        let tracker = |&Tracker { last_peak, risen, textbook, .. }: &Tracker| TrackerProgress {
            last_peak,
            risen,
            textbook_place: textbook.underside,
            textbook_velocity: textbook.velocity,
            textbook_holds: textbook.holds,
        };
        let windings = self.world.joints.iter().filter_map(|joint| {
            let (JointKind::Pulley(pulley), poses) = (joint.kind, self.world.poses(joint)) else {
                return None;
            };
            Some(pulley.winding(joint.points(&poses), &poses[2]))
        });
        let progress = SandboxProgress {
            hand: self.hand.and_then(|(id, pointer)| Some((self.index(id)?, pointer))),
            followed: self.default_selection.and_then(|id| self.index(id)),
            random: self.random.clone(),
            reference_speed: self.reference_speed,
            steps: self.earlier_steps + self.steps,
            supplied: self.ledger.supplied,
            impact_loss,
            friction_loss,
            damping_loss,
            applied_work,
            impact_count: impacts.min(1_000_000_000),
            trackers: named.map(tracker).collect(),
            windings: windings.collect(),
        };
        progress.save()
    }

    fn resume(&mut self, progress: &SavedValue) -> Loaded<()> {
        let stored = SandboxProgress::load(progress)?;
        // A run that goes on is not settled again.
        for body in self.unsettled.iter() {
            let index = self.index(body.id).expect("nothing has been removed yet");
            (self.world.bodies[index], self.previous[index]) = (body.clone(), (body.position, body.angle));
        }
        let id = |index: usize| {
            self.world
                .bodies
                .get(index)
                .map(|body| body.id)
                .ok_or_else(|| LoadError::new("there is no such body"))
        };
        let (followed, held) =
            (stored.followed.map(id).transpose()?, stored.hand.map(|(index, _)| id(index)).transpose()?);
        if let Some((id, (_, pointer))) = held.zip(stored.hand) {
            self.hold(id, pointer);
        }
        self.follow_by_default(followed);
        self.earlier_steps = stored.steps;
        (self.random, self.reference_speed, self.ledger.supplied) =
            (stored.random, stored.reference_speed, stored.supplied);
        let SandboxProgress {
            impact_loss,
            friction_loss,
            damping_loss,
            applied_work,
            impact_count: impacts,
            ..
        } = stored;
        self.ledger.total =
            Report { impacts, impact_loss, friction_loss, damping_loss, applied_work, ..Report::default() };
        for (tracker, stored) in self.trackers.iter_mut().zip(stored.trackers) {
            (tracker.last_peak, tracker.risen) = (stored.last_peak, stored.risen);
            (tracker.textbook.underside, tracker.textbook.velocity) =
                (stored.textbook_place, stored.textbook_velocity);
            tracker.textbook.holds = stored.textbook_holds;
        }
        let mut windings = stored.windings.into_iter();
        for index in 0..self.world.joints.len() {
            let poses = self.world.poses(&self.world.joints[index]);
            let points = self.world.joints[index].points(&poses);
            if let JointKind::Pulley(pulley) = &mut self.world.joints[index].kind
                && let Some(winding) = windings.next()
            {
                pulley.set_winding(winding, points, &poses[2]);
            }
        }
        Ok(())
    }
}
