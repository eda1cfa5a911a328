//! The sandbox: bricks and balls in a box, under gravity, impulses and friction.

mod constants;
mod formulas;
mod groups;
mod picture;
mod pointer;
mod scene;
mod selection;
mod series;
mod simple;

use std::sync::Arc;

use glam::{DVec2, dvec2};

use self::{
    constants::{Constants, Solver},
    groups::Group,
    scene::{BRICK_HEIGHT, BodySpec, Form, MAX_BODIES, STUD_WIDTH, Scene},
    selection::Selection,
    series::Named,
};
use crate::{
    kit::{
        Buttons, Drawing, Fault, Gesture, Info, Intent, Lab, Moment, ObjectId, Probe, Random, Rgb, Row,
        Stream, View, actions, meters, toy,
    },
    physics::{
        Body, BodyId, Motion, Shape,
        trace::{Party, Report, Trace},
    },
};

actions!(pub enum Action {
    /// Adds a brick at a point.
    Drop { x, y } = "drop";
    /// Takes hold of the body at a point.
    Grab { x, y } = "grab";
    /// Moves the hand to a point.
    Drag { x, y } = "drag";
    /// Lets go; the body keeps its velocity.
    LetGo = "let_go";
    /// Builds a wall on the right, on top of whatever is there.
    Wall = "wall", "Build a wall";
    /// Launches a wrecking ball from the left.
    Ball = "ball", "Launch a ball";
    /// Removes every body.
    Clear = "clear", "Clear";
});

#[derive(Clone)]
pub struct Sandbox {
    /// In order of creation, so their ids ascend.
    bodies: Vec<Body>,
    /// Each body's position and angle a step ago, to draw between steps.
    previous: Vec<(DVec2, f64)>,
    /// By id, for every body that there has been.
    colours: Arc<Vec<Rgb>>,
    named: Vec<Named>,
    /// The body that is held, and where the pointer is.
    hand: Option<(BodyId, DVec2)>,
    /// The body that the formulas follow when nothing is selected.
    favourite: Option<BodyId>,
    random: Random,
    report: Report,
}

impl Sandbox {
    fn index(&self, id: BodyId) -> Option<usize> {
        self.bodies.binary_search_by_key(&id, |body| body.id).ok()
    }

    fn body(&self, id: BodyId) -> Option<&Body> {
        self.index(id).map(|index| &self.bodies[index])
    }

    fn given_name(&self, id: BodyId) -> Option<&String> {
        self.named.iter().find(|named| named.id == id).map(|named| &named.name)
    }

    fn name(&self, party: Party) -> String {
        match party {
            Party::Side(side) => {
                format!("{side:?}").replace("Left", "Left wall").replace("Right", "Right wall")
            }
            Party::Body(id) => self.given_name(id).cloned().unwrap_or_else(|| {
                let is_ball = self.body(id).is_some_and(|body| matches!(body.shape, Shape::Ball { .. }));
                format!("{} {}", if is_ball { "Ball" } else { "Brick" }, id.0 + 1)
            }),
        }
    }

    /// What is selected, if it is still there, or else something worth following.
    fn followed(&self, selection: Option<ObjectId>) -> Option<Selection> {
        let chosen = selection.map(Selection::from).filter(|chosen| self.body(chosen.body()).is_some());
        chosen.or(self.favourite.map(Selection::Body))
    }

    /// The topmost body at a point, or within `slack` of it.
    fn body_at(&self, point: DVec2, slack: f64) -> Option<&Body> {
        let distance = |body: &Body| match body.shape {
            Shape::Ball { radius } => (point.distance(body.position) - radius).max(0.0),
            Shape::Brick { half_size } => {
                let local = DVec2::from_angle(-body.angle).rotate(point - body.position);
                (local.abs() - half_size).max(DVec2::ZERO).length()
            }
        };
        let near = self
            .bodies
            .iter()
            .rev()
            .filter(|body| (point - body.position).abs().cmple(body.reach() + slack).all());
        near.filter(|body| distance(body) <= slack).min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    fn add(&mut self, k: &Constants, spec: &BodySpec) {
        if self.bodies.len() >= MAX_BODIES {
            return;
        }
        let id = BodyId(self.colours.len() as u32);
        let body = spec.body(id, k);
        Arc::make_mut(&mut self.colours).push(spec.paint(id));
        self.named.extend(spec.name.clone().map(|name| Named::new(name, &body)));
        self.previous.push((body.position, body.angle));
        if !spec.fixed {
            self.favourite = Some(id);
        }
        self.bodies.push(body);
    }

    fn add_group(&mut self, k: &Constants, group: &Group) {
        let mut random = self.random.clone();
        group.bodies(&mut random, |spec| self.add(k, &spec));
        self.random = random;
    }

    /// Adds a body, moved as far as it takes to be inside the world.
    fn add_inside(&mut self, k: &Constants, spec: BodySpec) {
        let reach = spec.body(BodyId(0), k).reach();
        self.add(k, &BodySpec { position: inside(k, spec.position, reach), ..spec });
    }

    fn build_wall(&mut self, k: &Constants) {
        let brick = dvec2(4.0 * STUD_WIDTH, BRICK_HEIGHT);
        let columns = (0.3 * k.width / brick.x).clamp(1.0, 3.0).floor();
        let (left, right) = (0.6 * k.width, 0.6 * k.width + columns * brick.x);
        let beneath = self
            .bodies
            .iter()
            .filter(|body| (left - body.reach().x..right + body.reach().x).contains(&body.position.x));
        let bottom = beneath.fold(0.0, |top: f64, body| top.max(body.position.y + body.reach().y));
        let rows = ((k.height - bottom) / brick.y).min(8.0) as u32;
        self.add_group(
            k,
            &Group {
                at: dvec2(left, bottom),
                columns: Some(columns as u32),
                rows: Some(rows),
                ..Group::default()
            },
        );
    }

    fn let_go(&mut self) {
        if let Some(index) = self.hand.take().and_then(|(id, _)| self.index(id)) {
            self.bodies[index].motion = Motion::Free;
        }
    }

    /// The step that is about to run, in detail.
    fn trace(&self, k: &Constants) -> Trace {
        let mut trace = Trace::default();
        self.clone().advance(k, Probe::OFF, Some(&mut trace));
        trace
    }

    fn advance(&mut self, k: &Constants, probe: Probe, trace: Option<&mut Trace>) {
        self.previous.clear();
        self.previous.extend(self.bodies.iter().map(|body| (body.position, body.angle)));
        if let Some((id, pointer)) = self.hand {
            let (index, subject) =
                (self.index(id).expect("a held body exists"), [self.name(Party::Body(id))]);
            let body = &mut self.bodies[index];
            body.velocity = formulas::hand_velocity(
                probe.about(&subject),
                k,
                inside(k, pointer, body.reach()),
                body.position,
            );
        }
        let followed = self.followed(probe.selection()).filter(|_| probe.is_on());
        let followed_body = followed.and_then(|followed| self.body(followed.body())).cloned();
        let subject: Vec<String> = followed_body.iter().map(|body| self.name(Party::Body(body.id))).collect();
        if let Some(body) = &followed_body {
            series::kinetic(body, probe.about(&subject));
            formulas::potential(probe.about(&subject), k, body.mass, body.position);
        }
        match k.solver {
            Solver::Simple => {
                followed_body
                    .into_iter()
                    .for_each(|mut body| simple::travel(probe.about(&subject), k, &mut body));
                let (report, replay) = simple::step(k, &mut self.bodies, followed, trace);
                self.report = report;
                if let Some((impulse, pair)) = replay.pair {
                    let subjects = pair.each_ref().map(|body| self.name(Party::Body(body.id)));
                    simple::replay_pair(probe.highlight(impulse).about(&subjects), k, pair);
                }
                if let Some((side, body)) = replay.side {
                    let subjects = [Party::Side(side), Party::Body(body.id)].map(|party| self.name(party));
                    simple::replay_side(probe.about(&subjects), k, side, body);
                }
            }
        }
        for named in &mut self.named {
            if let Ok(index) = self.bodies.binary_search_by_key(&named.id, |body| body.id) {
                named.watch(&self.bodies[index]);
            }
        }
    }
}

/// The nearest place to `point` where a body of this reach is inside the world.
fn inside(k: &Constants, point: DVec2, reach: DVec2) -> DVec2 {
    if k.walls { point.min(k.arena().size - reach).max(reach) } else { point.with_y(point.y.max(reach.y)) }
}

impl Lab for Sandbox {
    const INFO: Info = Info {
        id: "sandbox",
        title: "Sandbox",
        teaches: "Gravity, impulses, friction and iterative solvers",
        length_unit: "m",
        axes: "x to the right and y up, from the bottom left of the box; angles anticlockwise",
        first_preset: "wrecking-ball",
        sections: formulas::SECTIONS,
        formulas: &["fall", "impulse"],
        plots: &["contacts", "frame_time"],
        meters: &[meters::STEP_TIME],
        tools: pointer::TOOLS,
        overlays: picture::OVERLAYS,
        moment: Some(Moment { label: "Next impact", series: "impacts" }),
        ..Info::BLANK
    };
    type Constants = Constants;
    type Scene = Scene;
    type Action = Action;

    fn check(scene: &Scene, k: &Constants) -> Vec<Fault> {
        scene.faults(k)
    }

    fn start(scene: &Scene, k: &Constants, seed: u64) -> Self {
        let mut sandbox = Self {
            bodies: Vec::new(),
            previous: Vec::new(),
            colours: Arc::default(),
            named: Vec::new(),
            hand: None,
            favourite: None,
            random: Random::new(seed, Stream::Rules),
            report: Report::default(),
        };
        scene.bodies.iter().for_each(|spec| sandbox.add(k, spec));
        let first_free = sandbox.bodies.iter().find(|body| body.motion == Motion::Free).map(|body| body.id);
        scene.groups.iter().for_each(|group| sandbox.add_group(k, group));
        sandbox.favourite = first_free.or(sandbox.favourite);
        sandbox
    }

    fn apply(&mut self, k: &Constants, action: Action) {
        match action {
            Action::Drop { x, y } => {
                let (studs, colour) = (self.random.pick(&[2, 4]), self.random.pick(&toy::RAINBOW));
                self.add_inside(
                    k,
                    BodySpec {
                        position: dvec2(x, y),
                        studs: Some(studs),
                        colour: Some(colour),
                        ..BodySpec::default()
                    },
                );
            }
            Action::Grab { x, y } => {
                self.let_go();
                let grabbed = self
                    .body_at(dvec2(x, y), 0.0)
                    .filter(|body| body.motion == Motion::Free)
                    .map(|body| body.id);
                if let Some(index) = grabbed.and_then(|id| self.index(id)) {
                    let body = &mut self.bodies[index];
                    (body.motion, body.spin) = (Motion::Held, 0.0);
                    (self.hand, self.favourite) = (Some((body.id, dvec2(x, y))), Some(body.id));
                }
            }
            Action::Drag { x, y } => self.hand = self.hand.map(|(id, _)| (id, dvec2(x, y))),
            Action::LetGo => self.let_go(),
            Action::Wall => self.build_wall(k),
            Action::Ball => {
                let (position, velocity) = (dvec2(0.3, 0.7), DVec2::from_angle(0.2) * k.launch_speed);
                self.add_inside(
                    k,
                    BodySpec { shape: Some(Form::Ball), position, velocity, ..BodySpec::default() },
                );
            }
            Action::Clear => {
                self.bodies.clear();
                self.previous.clear();
                (self.hand, self.favourite, self.report) = (None, None, Report::default());
            }
        }
    }

    fn step(&mut self, k: &Constants, _: Buttons, probe: Probe) {
        self.advance(k, probe, None);
    }

    fn series(&self, k: &Constants, row: &mut Row) {
        series::fill(self, k, row);
    }

    fn draw(&self, k: &Constants, view: &View, _: Probe) -> Drawing {
        picture::draw(self, k, view)
    }

    fn gesture(&self, k: &Constants, view: &mut View, gesture: Gesture) -> Intent<Self> {
        pointer::answer(self, k, view, gesture)
    }

    fn snapshot(&self, _: &Constants) -> Scene {
        let spec = |body: &Body| {
            BodySpec::of(body, self.given_name(body.id).cloned(), self.colours[body.id.0 as usize])
        };
        Scene { bodies: self.bodies.iter().map(spec).collect(), groups: Vec::new() }
    }

    fn heap_bytes(&self) -> usize {
        size_of_val(self.bodies.as_slice())
            + size_of_val(self.previous.as_slice())
            + 2 * size_of_val(self.named.as_slice())
    }

    fn find(&self, name: &str) -> Option<ObjectId> {
        let named = self.named.iter().find(|named| named.name.to_lowercase() == name.to_lowercase())?;
        Some(Selection::Body(named.id).into())
    }
}
