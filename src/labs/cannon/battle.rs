//! The rules of a match.

use std::sync::Arc;

use glam::{DVec2, dvec2};

use super::{
    CannonConstants, autoplay,
    constants::TOP_SPEED,
    formulas,
    scene::{CannonScene, CannonSpec, Crater, FIELD},
    shell::{Aim, Shell, Shot},
    terrain::Terrain,
};
use crate::{
    formula::{Probe, math::clamp},
    geometry::{Circle, Segment},
    lab::{Random, Stream, resume, saved},
    schema::{DT, seconds, step_at},
};

pub const NAMES: [&str; 4] = ["Red", "Blue", "Yellow", "Purple"];
/// A cannon is hit as a circle of this radius, whose centre is this far above its foot.
pub const RADIUS: f64 = 2.6;

#[derive(Clone, Copy)]
pub struct Combatant {
    pub foot: DVec2,
    upward_speed: f64,
    pub health: f64,
    pub aim: Aim,
    pub shots: u32,
}

saved!(Combatant { foot in -1e6..=1e6, upward_speed in -1e6..=1e6, health, aim, shots });

impl Combatant {
    pub fn body(&self) -> Circle {
        Circle { centre: self.foot + DVec2::Y * RADIUS, radius: RADIUS }
    }

    pub fn is_alive(&self) -> bool {
        self.health > 0.0
    }
}

/// What a person asks for in one step. Each number is −1, 0 or 1.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct CannonInput {
    pub walk: f64,
    pub raise: f64,
    pub power: f64,
    pub fire: bool,
}

/// The last blast, and what it did to each cannon.
#[derive(Clone)]
pub struct Explosion {
    pub step: u64,
    pub circle: Circle,
    pub damage: Vec<f64>,
}

saved!(Explosion { step, circle, damage });

/// How a step of a flight ends it.
#[derive(Clone, Copy)]
pub enum FlightEnd {
    Ground,
    Cannon(usize),
    Lost,
}

#[derive(Clone)]
pub struct Battle {
    pub terrain: Terrain,
    pub players: Vec<Combatant>,
    /// Whose turn it is.
    pub turn: usize,
    pub wind: DVec2,
    pub explosion: Option<Explosion>,
    /// Each cannon's last shot, to correct its next one by.
    pub last_shots: [Option<Arc<Shot>>; NAMES.len()],
    /// Whether a person has done anything yet, or a shot has been fired.
    pub begun: bool,
    /// What an automatic cannon is turning its barrel to.
    plan: Option<Aim>,
    /// The wind as a fraction of the strongest on each axis, and the steps since it was last chosen at random.
    gust: (DVec2, u64),
    random: Random,
}

resume!(Battle {
    players, turn, wind, explosion, last_shots, begun, plan, gust, random,
} from_scene { terrain } if |battle| (battle.turn + 1..=NAMES.len()).contains(&battle.players.len()));

impl Battle {
    pub fn new(scene: &CannonScene, k: &CannonConstants, seed: u64) -> Self {
        let mut random = Random::new(seed, Stream::Rules);
        let terrain = Terrain::new(scene, k, &mut random);
        let spread = |index: u32| {
            let x = FIELD.x * (0.12 + 0.76 * f64::from(index) / f64::from(k.players - 1));
            let footing = terrain.footing(x, 2.0 * RADIUS);
            CannonSpec { x: footing.map_or(x, |it| it.x), y: footing.map(|it| it.y), health: None }
        };
        let placed = if scene.cannons.is_empty() {
            (0..k.players).map(spread).collect()
        } else {
            scene.cannons.clone()
        };
        let player = |&CannonSpec { x, y, health }: &CannonSpec| {
            let x = inside(x);
            let on_top = || terrain.slide(dvec2(x, FIELD.y + 1.0), DVec2::NEG_Y * (FIELD.y + 1.0)).0;
            let aim = Aim { angle: if x < FIELD.x / 2.0 { 50.0 } else { 130.0 }, speed: 30.0 };
            let foot = y.map_or_else(on_top, |y| terrain.above(dvec2(x, y)));
            Combatant { foot, upward_speed: 0.0, health: health.unwrap_or(k.full_health), aim, shots: 0 }
        };
        let players: Vec<Combatant> = placed.iter().map(player).collect();
        let turn = players.iter().position(Combatant::is_alive).unwrap_or(0);
        let mut battle = Self {
            terrain,
            players,
            turn,
            wind: DVec2::ZERO,
            explosion: None,
            last_shots: Default::default(),
            begun: false,
            plan: None,
            gust: (DVec2::ZERO, 0),
            random,
        };
        battle.update_wind(k);
        battle
    }

    pub fn is_automatic(&self, k: &CannonConstants, player: usize) -> bool {
        k.autoplay || [k.red_automatic, k.blue_automatic, k.yellow_automatic, k.purple_automatic][player]
    }

    pub fn survivors(&self) -> impl Iterator<Item = usize> {
        (0..self.players.len()).filter(|&index| self.players[index].is_alive())
    }

    pub fn is_undecided(&self) -> bool {
        self.survivors().count() > 1
    }

    /// The last cannon may still be falling to its own end.
    pub fn is_over(&self) -> bool {
        !self.is_undecided() && self.survivors().all(|index| self.players[index].upward_speed == 0.0)
    }

    /// Whether a shot left the field, or flew too long, and so never burst.
    pub fn has_lost(&self, shot: &Shot) -> bool {
        !shot.is_flying() && self.explosion.as_ref().is_none_or(|it| it.circle.centre != shot.shell.position)
    }

    /// Whether a person may aim and fire now.
    pub fn accepts_input(&self, k: &CannonConstants, shot: Option<&Shot>) -> bool {
        !self.is_automatic(k, self.turn) && self.is_undecided() && !shot.is_some_and(Shot::is_flying)
    }

    pub fn step(
        &mut self,
        k: &CannonConstants,
        controls: CannonInput,
        shot: &mut Option<Shot>,
        now: u64,
        probe: Probe,
    ) {
        self.update_wind(k);
        if let Some(shot) = shot.as_mut().filter(|shot| shot.is_flying()) {
            let (shell, ending) = self.fly(k, shot.shell, shot.steps, probe);
            shot.advance(shell, ending.map(|(share, _)| share));
            if let Some((_, ending)) = ending {
                self.last_shots[self.turn] = Some(Arc::new(shot.clone()));
                self.explode(k, shell, ending, now, probe);
                self.pass_turn();
            }
        } else if !self.players[self.turn].is_alive() {
            self.pass_turn();
        } else if self.is_undecided() {
            let fires = if self.is_automatic(k, self.turn) {
                self.follow_plan(k, now)
            } else {
                self.apply_input(k, controls, probe)
            };
            if fires {
                let player = &mut self.players[self.turn];
                player.shots += 1;
                *shot = Some(Shot::new(player.body().centre, player.aim, probe));
                self.begun = true;
            }
        }
        self.apply_gravity(k);
    }

    fn update_wind(&mut self, k: &CannonConstants) {
        let (gust, age) = &mut self.gust;
        if *age == 0 || *age > step_at(k.wind_period) {
            (*gust, *age) = (dvec2(self.random.between(-1.0, 1.0), self.random.between(-1.0, 1.0)), 0);
        }
        *age += 1;
        self.wind = *gust * dvec2(1.0, k.updraught) * k.strongest_wind;
    }

    fn pass_turn(&mut self) {
        let next = self.survivors().find(|&index| index > self.turn).or(self.survivors().next());
        (self.turn, self.plan) = (next.unwrap_or(self.turn), None);
    }

    /// Returns whether the cannon fires.
    fn apply_input(&mut self, k: &CannonConstants, controls: CannonInput, probe: Probe) -> bool {
        /// How far ahead the slope is measured.
        const STRIDE: f64 = 1.6;
        self.begun |= controls != CannonInput::default();
        let player = &mut self.players[self.turn];
        let Aim { angle, speed } = player.aim;
        let faces_right = if controls.walk == 0.0 { angle <= 90.0 } else { controls.walk > 0.0 };
        // Stopping short of upright keeps the way that it faces.
        let elevation = clamp(angle.min(180.0 - angle) + controls.raise * k.aim_rate * DT, 0.0, 89.9);
        if controls.walk != 0.0 || controls.raise != 0.0 {
            player.aim.angle = if faces_right { elevation } else { 180.0 - elevation };
        }
        player.aim.speed = clamp(speed + controls.power * k.aim_rate / 2.0 * DT, 0.0, TOP_SPEED);
        if controls.walk != 0.0 {
            let ahead = self.terrain.above(player.foot + DVec2::X * controls.walk * STRIDE);
            if formulas::walkable(probe, k, ahead.y - player.foot.y, STRIDE) {
                let wanted = inside(player.foot.x + controls.walk * k.walk_speed * DT);
                player.foot = self.terrain.slide(player.foot, DVec2::X * (wanted - player.foot.x)).0;
                if player.upward_speed == 0.0 {
                    player.upward_speed = formulas::hop_speed(probe, k);
                }
            }
        }
        controls.fire
    }

    /// Pauses after an explosion, then turns the barrel as fast as the keys would. Returns whether it is on target.
    fn follow_plan(&mut self, k: &CannonConstants, now: u64) -> bool {
        const WAIT: f64 = 1.0;
        if self.explosion.as_ref().is_some_and(|explosion| seconds(now.saturating_sub(explosion.step)) < WAIT)
        {
            return false;
        }
        let plan = self.plan.unwrap_or_else(|| {
            let Aim { angle, speed } = self.aim_at_nearest_enemy(k);
            Aim {
                angle,
                speed: (speed * (1.0 + k.aim_error * self.random.between(-1.0, 1.0))).min(TOP_SPEED),
            }
        });
        let (aim, most) = (&mut self.players[self.turn].aim, k.aim_rate * DT);
        aim.angle = clamp(plan.angle, aim.angle - most, aim.angle + most);
        aim.speed = clamp(plan.speed, aim.speed - most / 2.0, aim.speed + most / 2.0);
        self.plan = Some(plan);
        *aim == plan
    }

    fn aim_at_nearest_enemy(&self, k: &CannonConstants) -> Aim {
        let player = &self.players[self.turn];
        let from = player.body().centre;
        let enemies = self
            .survivors()
            .filter(|&index| index != self.turn)
            .map(|index| self.players[index].body().centre);
        let target = enemies.min_by(|a, b| a.distance(from).total_cmp(&b.distance(from)));
        let landing = |aim| self.predict_landing(k, from, aim);
        target
            .and_then(|target| autoplay::solve(k, from, target, self.wind, 1.1 * RADIUS, landing))
            .unwrap_or(player.aim)
    }

    fn predict_landing(&self, k: &CannonConstants, from: DVec2, aim: Aim) -> DVec2 {
        const MOST_STEPS: u64 = 1200;
        let mut shell = Shell { position: from, velocity: aim.velocity(Probe::OFF) };
        for age in 0..MOST_STEPS {
            let ending;
            (shell, ending) = self.fly(k, shell, age, Probe::OFF);
            if ending.is_some() {
                break;
            }
        }
        shell.position
    }

    /// One step of a shell of the cannon whose turn it is. The whole of its path is tested, so it passes through
    /// nothing. If the flight ends, it says how, and after what share of the step.
    pub fn fly(
        &self,
        k: &CannonConstants,
        shell: Shell,
        age: u64,
        probe: Probe,
    ) -> (Shell, Option<(f64, FlightEnd)>) {
        let next = shell.stepped(k, self.wind, probe);
        let path = Segment::new(shell.position, next.position);
        let cannons = self.survivors().filter_map(|index| {
            // A shell begins inside its own cannon.
            let share =
                path.enters(self.players[index].body()).filter(|&share| share > 0.0 || index != self.turn)?;
            Some((share, FlightEnd::Cannon(index)))
        });
        let ground = self.terrain.sweep(path).map(|share| (share, FlightEnd::Ground));
        let has_left = !(0.0..=FIELD.x).contains(&next.position.x)
            || next.position.y < 0.0
            || seconds(age) >= k.longest_flight;
        let ending = cannons
            .chain(ground)
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .or(has_left.then_some((1.0, FlightEnd::Lost)));
        let ended = |(share, _)| Shell {
            position: path.at(share),
            velocity: shell.velocity.lerp(next.velocity, share),
        };
        (ending.map_or(next, ended), ending)
    }

    fn explode(&mut self, k: &CannonConstants, shell: Shell, ending: FlightEnd, now: u64, probe: Probe) {
        if matches!(ending, FlightEnd::Lost) {
            return;
        }
        let gap = |player: &Combatant| player.body().centre.distance(shell.position);
        let nearest =
            self.survivors().min_by(|&a, &b| gap(&self.players[a]).total_cmp(&gap(&self.players[b])));
        let mut damage = vec![0.0; self.players.len()];
        for (index, player) in self.players.iter_mut().enumerate().filter(|(_, player)| player.is_alive()) {
            let subject = [NAMES[index].to_owned()];
            let probe = probe.only_if(Some(index) == nearest).highlight(f64::MAX).about(&subject);
            damage[index] = formulas::blast_damage(probe, k, gap(player));
            if matches!(ending, FlightEnd::Cannon(hit) if hit == index) {
                damage[index] += formulas::direct_damage(probe, k, shell.velocity);
            }
            player.health = (player.health - damage[index]).max(0.0);
        }
        if shell.position.y - k.blast_radius < FIELD.y {
            self.terrain.cut(Crater { position: shell.position, radius: k.blast_radius });
        }
        self.explosion = Some(Explosion {
            step: now,
            circle: Circle { centre: shell.position, radius: k.blast_radius },
            damage,
        });
    }

    /// Cannons fall until they stand, or out of the field.
    fn apply_gravity(&mut self, k: &CannonConstants) {
        for player in self.players.iter_mut().filter(|player| player.foot.y > -2.0 * RADIUS) {
            player.upward_speed = if k.gravity > 0.0 { player.upward_speed - k.gravity * DT } else { 0.0 };
            let (foot, stopped) = self.terrain.slide(player.foot, DVec2::Y * player.upward_speed * DT);
            player.foot = foot;
            if stopped {
                player.upward_speed = 0.0;
            } else if foot.y < 0.0 {
                player.health = 0.0;
            }
        }
    }

    pub fn snapshot(&self) -> CannonScene {
        let placed = |player: &Combatant| CannonSpec {
            x: player.foot.x,
            y: Some(clamp(player.foot.y, 0.0, 1000.0)),
            health: Some(player.health),
        };
        CannonScene {
            craters: self.terrain.craters.to_vec(),
            cannons: self.players.iter().map(placed).collect(),
            ..(*self.terrain.scene).clone()
        }
    }
}

fn inside(x: f64) -> f64 {
    clamp(x, RADIUS, FIELD.x - RADIUS)
}
