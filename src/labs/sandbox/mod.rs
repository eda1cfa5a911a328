//! The sandbox: rigid bodies under gravity, impacts, friction, joints and applied forces.

mod body_spec;
mod builder;
mod constants;
mod defaults;
mod energy;
mod explain;
mod force_arrows;
mod force_cards;
mod force_expression;
mod force_formulas;
mod force_spec;
mod formulas;
mod free_body;
mod groups;
mod joint_picture;
mod joint_spec;
mod laws;
mod loads;
mod marks;
mod names;
mod overlay;
mod picture;
mod placement;
mod pointer;
mod progress;
mod sample;
mod scene;
mod sections;
mod selection;
mod series;
mod sidebar;
mod simple;
mod state;
mod step;
mod tracker;

use glam::dvec2;

pub use self::state::Sandbox;
use self::{
    body_spec::BodySpec, builder::Part, constants::SandboxConstants, scene::SandboxScene,
    selection::Selection, tracker::Tracker,
};
use crate::{
    draw::{Drawing, Gesture, Touch, View},
    formula::Probe,
    lab::{Breakpoint, Buttons, Entry, EntryForm, Fault, Info, Intent, Lab, actions, meters},
    physics::Body,
    schema::{ObjectId, Rgb, Row},
};

actions!(pub enum SandboxAction {
    /// Adds a brick at a point.
    Drop { x, y } = "drop";
    /// Takes hold of the body at a point.
    Grab { x, y } = "grab";
    /// Moves the hand to a point.
    Drag { x, y } = "drag";
    /// Lets go; the body keeps its velocity.
    LetGo = "let_go";
    /// Builds a wall on the right, on top of whatever is there.
    Wall = "wall", "Wall";
    /// Launches a wrecking ball from the left.
    Ball = "ball", "Ball";
    /// Removes every body.
    Clear = "clear", "Clear";
});

impl Lab for Sandbox {
    const INFO: Info = Info {
        id: "sandbox",
        title: "Sandbox",
        teaches: "Forces, impacts, friction, ropes, springs and solvers",
        length_unit: "m",
        axes: "x to the right and y up, from the bottom left of the box; angles anticlockwise",
        first_preset: "wrecking-ball",
        sections: sections::SECTIONS,
        tables: &[explain::WORKED, explain::LOG],
        formulas: &["second_law", "impulse"],
        plots: &["kinetic_energy", "potential_energy"],
        meters: &[meters::STEP_TIME],
        tools: pointer::TOOLS,
        engine_keys: &[
            "solver",
            "solver_iterations",
            "contacts",
            "max_penetration",
            "rigid_bodies",
            "step_time",
        ],
        editing_tools: builder::EDITING_TOOLS,
        palette: builder::PALETTE,
        new_scene_constants: &[("rotation", "true")],
        building_actions: &["drop", "drag", "wall", "ball", "clear"],
        overlays: overlay::OVERLAYS,
        breakpoint: Some(Breakpoint { label: "Next impact", series: "impacts" }),
        iteration_error: Some(series::closing::QUANTITY),
        format_1_constants: &[("ball_inertia", "disc")],
        ..Info::BLANK
    };
    type Constants = SandboxConstants;
    type Scene = SandboxScene;
    type Action = SandboxAction;

    fn check(scene: &SandboxScene, k: &SandboxConstants) -> Vec<Fault> {
        scene.faults(k)
    }

    fn scene_size(scene: &SandboxScene, _: &SandboxConstants) -> f64 {
        scene.body_count() as f64 / scene::MAX_BODIES as f64
    }

    fn start(scene: &SandboxScene, k: &SandboxConstants, seed: u64) -> Self {
        let mut sandbox = Self::new(scene, k, seed);
        sandbox.find_starting_loads(k);
        sandbox
    }

    fn remarks(scene: &SandboxScene, k: &SandboxConstants) -> Vec<Fault> {
        scene.remarks(k)
    }

    fn halted(&self) -> Option<String> {
        self.halt.map(|halt| explain::halt(self, halt))
    }

    fn apply(&mut self, k: &SandboxConstants, action: SandboxAction) {
        let adds_bodies =
            matches!(action, SandboxAction::Drop { .. } | SandboxAction::Wall | SandboxAction::Ball);
        let error = adds_bodies.then(|| self.ledger.error(&self.world));
        match action {
            SandboxAction::Drop { x, y } => self.drop_brick(k, dvec2(x, y)),
            SandboxAction::Grab { x, y } => self.grab(dvec2(x, y)),
            SandboxAction::Drag { x, y } => self.hand = self.hand.map(|(id, _)| (id, dvec2(x, y))),
            SandboxAction::LetGo => self.let_go(),
            SandboxAction::Wall => self.build_wall(k),
            SandboxAction::Ball => self.launch_ball(k),
            SandboxAction::Clear => self.clear(),
        }
        if let Some(error) = error {
            self.ledger.restore_error(error, &self.world);
        }
    }

    fn step(&mut self, k: &SandboxConstants, _: Buttons, probe: Probe) {
        self.advance(k, probe);
    }

    fn series(&self, k: &SandboxConstants, row: &mut Row) {
        sample::fill(self, k, row);
    }

    fn draw(&self, k: &SandboxConstants, view: &View, probe: Probe) -> Drawing {
        if let Some(tracker) =
            self.followed(view.selection).and_then(|followed| self.tracker(followed.body()))
        {
            explain::log(self, probe, tracker);
        }
        let mut drawing = picture::draw(self, k, view);
        builder::draw(self, k, view, &mut drawing);
        drawing
    }

    fn gesture(&self, k: &SandboxConstants, view: &mut View, gesture: Gesture) -> Intent<Self> {
        let is_click = matches!(gesture.touch, Touch::Press | Touch::Release { tap: true });
        if is_click && self.hand.is_none() && sidebar::covers(view, gesture.at) {
            return Intent::Nothing;
        }
        pointer::answer(self, k, view, gesture)
    }

    fn snapshot(&self, _: &SandboxConstants) -> SandboxScene {
        let spec = |body: &Body| {
            BodySpec::of(body, self.given_name(body.id).cloned(), self.colours[body.id.0 as usize])
        };
        let joints = self
            .joint_specs
            .iter()
            .zip(&self.world.joints)
            .map(|(spec, joint)| spec.as_now(joint, &self.world));
        let forces = self
            .force_specs
            .iter()
            .zip(&self.world.forces)
            .filter(|(_, force)| force.on.is_none_or(|id| self.body(id).is_some()));
        SandboxScene {
            bodies: self.world.bodies.iter().map(spec).collect(),
            groups: Vec::new(),
            joints: joints.collect(),
            forces: forces.map(|(spec, _)| spec.clone()).collect(),
        }
    }

    fn heap_bytes(&self) -> usize {
        let tracked: usize = self.trackers.iter().map(Tracker::bytes).sum();
        size_of_val(self.world.bodies.as_slice())
            + size_of_val(self.previous.as_slice())
            + size_of_val(self.world.joints.as_slice())
            + self.solver.bytes()
            + tracked
    }

    fn colour(&self, name: &str) -> Option<Rgb> {
        let tracker = self.trackers.iter().find(|it| it.name.as_deref() == Some(name))?;
        Some(self.colours[tracker.id.0 as usize])
    }

    fn find(&self, name: &str) -> Option<ObjectId> {
        let is_called = |tracker: &&Tracker| {
            tracker.name.as_ref().is_some_and(|own| own.to_lowercase() == name.to_lowercase())
        };
        let id = self.body(self.trackers.iter().find(is_called)?.id)?.id;
        Some(Selection::Body(id).into())
    }

    fn entry(&self, view: &View) -> Option<Entry> {
        Part::selected(self, view).map(Part::entry)
    }

    fn object(&self, entry: Entry) -> Option<ObjectId> {
        Some(Part::of(entry)?.object(self))
    }

    fn entry_form(&self, k: &SandboxConstants, entry: Entry) -> Option<EntryForm> {
        builder::form(self, k, Part::of(entry)?)
    }

    fn complete_edit(before: &SandboxScene, scene: &mut SandboxScene, k: &mut SandboxConstants) {
        builder::complete_edit(before, scene, k);
    }

    fn iterations(&self, k: &SandboxConstants) -> Vec<(Self, f64)> {
        self.step_iterations(k)
    }
}
