//! Ours at its default, beside each peer at the cheapest setting that sags no more.

use crate::trial::{Case, Kind, Trial};

pub const DEFAULT_ITERATIONS: u32 = 10;
/// A peer that still sags more at the last of these counts at that.
const PEER_SUB_STEPS: [u32; 5] = [2, 4, 8, 16, 32];

/// An engine's trials, by rising number of sub-steps.
pub struct Curve(pub Vec<Trial>);

impl Curve {
    /// Up to the first setting that sags no more than this.
    pub fn of_peer(case: Case, kind: Kind, threads: usize, sag: f64) -> Self {
        let mut trials = Vec::new();
        for sub_steps in PEER_SUB_STEPS {
            if trials.push_mut(Trial::new(case, kind, sub_steps, threads)).sag <= sag {
                break;
            }
        }
        Self(trials)
    }

    /// Runs the two trials that [`Self::at`] reads once more.
    pub fn repeat(&mut self, case: Case) {
        self.0.iter_mut().rev().take(2).for_each(|trial| trial.repeat(case));
    }

    /// The sub-steps and milliseconds for this sag. Between two trials, sag is taken as a power of the sub-steps, and
    /// time as a straight line.
    pub fn at(&self, sag: f64) -> (f64, f64) {
        match &self.0[..] {
            [.., soft, stiff] if stiff.sag < sag => {
                let power = libm::log(soft.sag / sag) / libm::log(soft.sag / stiff.sag);
                let [few, many] = [soft, stiff].map(|trial| f64::from(trial.sub_steps));
                let sub_steps = few * libm::pow(many / few, power);
                let share = (sub_steps - few) / (many - few);
                (sub_steps, soft.milliseconds() + share * (stiff.milliseconds() - soft.milliseconds()))
            }
            [.., last] => (last.sub_steps.into(), last.milliseconds()),
            [] => unreachable!("a curve has a trial"),
        }
    }
}

pub struct Comparison<'a> {
    pub case: Case<'a>,
    /// Its last trial is the default.
    pub ours: Curve,
    pub peers: Vec<Curve>,
}

impl<'a> Comparison<'a> {
    pub fn run(case: Case<'a>, peers: &[Kind]) -> Self {
        let ours =
            [2, 4, DEFAULT_ITERATIONS].map(|iterations| Trial::new(case, Kind::Bricklab, iterations, 1));
        let mut peers: Vec<_> =
            peers.iter().map(|&kind| Curve::of_peer(case, kind, 1, ours[2].sag)).collect();
        let mut ours = Curve(ours.into());
        ours.repeat(case);
        // A second run only matters for the faster peer.
        let time = |peer: &Curve| peer.at(ours.0[2].sag).1;
        if let Some(faster) = peers.iter_mut().min_by(|a, b| time(a).total_cmp(&time(b))) {
            faster.repeat(case);
        }
        Self { case, ours, peers }
    }

    pub fn default(&self) -> &Trial {
        self.ours.0.last().expect("a curve has a trial")
    }

    /// Over the faster peer.
    pub fn speed_up(&self) -> f64 {
        let times = self.peers.iter().map(|peer| peer.at(self.default().sag).1);
        times.fold(f64::INFINITY, f64::min) / self.default().milliseconds()
    }

    /// A row of the manual's table.
    pub fn row(&self) -> String {
        let (ours, mut row) = (self.default(), format!("| {} ", self.case.scene.name));
        row += &format!("| {:.2} | {:.3} ", ours.sag, ours.milliseconds());
        for peer in &self.peers {
            let (sub_steps, time) = peer.at(ours.sag);
            let still_softer = if peer.0.iter().all(|trial| trial.sag > ours.sag) { "*" } else { "" };
            row += &format!("| {time:.3} ({sub_steps:.0}{still_softer}) ");
        }
        row + &format!("| {:.1} |", self.speed_up())
    }
}
