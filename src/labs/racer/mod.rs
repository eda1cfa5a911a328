//! A race seen from above: a turned rectangle on a pixel mask.

mod autoplay;
mod car;
mod constants;
mod formulas;
mod import;
mod picture;
mod pointer;
mod rival;
mod route;
mod scenery;
mod selection;
mod series;
mod state;
mod timing;
mod track;

use std::sync::Arc;

use glam::{DVec2, dvec2};

pub use self::state::{Racer, RacerAction};
use self::{
    autoplay::RacerAutoplay,
    car::{Car, CarInput, CarPose},
    constants::RacerConstants,
    formulas::{lead, on_grass, speed},
    rival::Rival,
    selection::TrackPart,
    series::{
        best_lap, checkpoints, heading, lap_time, laps, laps_left, place, rival_speed, rock_depth, x, y,
    },
    timing::Laps,
    track::{RacerScene, Track},
};
use crate::{
    draw::{Drawing, Gesture, View},
    formula::{Probe, math::atan2},
    lab::{
        Button, Buttons, ControlId, Entry, Fault, Game, Import, Info, Intent, Lab, Phase, Score, VisibleWhen,
    },
    schema::Row,
};

const BUTTONS: &[Button] = &[
    Button { key: "left", label: "Left", keys: &["Left", "A"] },
    Button { key: "drive", label: "Drive", keys: &["Up", "W"] },
    Button { key: "reverse", label: "Reverse", keys: &["Down", "S"] },
    Button { key: "right", label: "Right", keys: &["Right", "D"] },
];
const LEFT: usize = 0;
const DRIVE: usize = 1;
const REVERSE: usize = 2;
const RIGHT: usize = 3;

impl Lab for Racer {
    const INFO: Info = Info {
        id: "racer",
        title: "Racer",
        teaches: "Rotation, sampling a pixel mask, and friction",
        length_unit: "px",
        axes: "x to the right and y up, from the bottom left of the field; headings anticlockwise from x",
        first_preset: "lakeside",
        sections: formulas::SECTIONS,
        formulas: &["turned", "friction"],
        plots: &["speed", "on_grass"],
        buttons: BUTTONS,
        tools: pointer::TOOLS,
        editing_tools: &["road", "rocks", "erase"],
        overlays: picture::OVERLAYS,
        visibility: &[VisibleWhen::new("autoplay", &["true"], &[ControlId::Overlay("aim")])],
        ..Info::BLANK
    };
    type Constants = RacerConstants;
    type Scene = RacerScene;
    type Action = RacerAction;
    const IMPORT: Option<Import<Self>> = Some(Import::Map(&import::FORMAT, import::scene));

    fn check(scene: &RacerScene, _: &RacerConstants) -> Vec<Fault> {
        scene.faults()
    }

    fn start(scene: &RacerScene, k: &RacerConstants, _: u64) -> Self {
        let track = Track::new(scene, k);
        let position = scene.car.unwrap_or(track.at(0));
        let along = track.direction(track.nearest(0..track.samples.len(), position));
        let pose =
            CarPose { position, heading: scene.heading.unwrap_or(atan2(along.y, along.x).to_degrees()) };
        Self {
            autoplay: RacerAutoplay::new(k, &track, position),
            car: Car::parked(k, &track, pose),
            rival: Rival::new(k, &track),
            track: Arc::new(track),
            scenery: Arc::default(),
            previous: pose,
            controls: CarInput::default(),
            laps: Laps::default(),
            pointer_target: None,
            started: false,
        }
    }

    fn apply(&mut self, _: &RacerConstants, action: RacerAction) {
        self.pointer_target = match action {
            RacerAction::Lead { x, y } => Some(dvec2(x, y)),
            RacerAction::LetGo => None,
        };
    }

    fn step(&mut self, k: &RacerConstants, buttons: Buttons, probe: Probe) {
        let keys = CarInput { throttle: buttons.axis(REVERSE, DRIVE), steering: buttons.axis(RIGHT, LEFT) };
        self.autoplay.follow(k, &self.track, self.car.pose.position);
        self.controls = match self.pointer_target {
            _ if self.is_over(k) => CarInput::default(),
            _ if keys != CarInput::default() => keys,
            Some(point) => self.autoplay.drive_to(k, &self.car, point),
            None if k.autoplay => self.autoplay.controls(k, &self.car, DVec2::ZERO),
            None => keys,
        };
        self.started |= self.controls != CarInput::default();
        self.previous = self.car.pose;
        self.car.drive(k, &self.track, self.controls, probe);
        if self.started && !self.is_over(k) {
            self.laps.record(&self.track, self.previous, self.car.pose, probe);
        }
        if self.started && k.rival {
            self.rival.step(k, &self.track, self.car.pose, probe);
            let has_finished = self.rival.checkpoints >= k.race_laps as usize * self.track.checkpoints.len();
            self.rival.has_won |= has_finished && !self.is_over(k);
        }
    }

    fn series(&self, k: &RacerConstants, row: &mut Row) {
        let Car { pose, on_grass, .. } = self.car;
        row.put(x::QUANTITY, pose.position.x);
        row.put(y::QUANTITY, pose.position.y);
        row.put(heading::QUANTITY, pose.heading);
        row.put(speed::QUANTITY, self.car.ground_speed(self.previous));
        row.put(on_grass::QUANTITY, on_grass);
        row.put(rock_depth::QUANTITY, pose.depth(k, &self.track, Probe::OFF));
        row.put(checkpoints::QUANTITY, self.laps.next as f64);
        row.put(laps::QUANTITY, self.laps.times.len() as f64);
        row.put(lap_time::QUANTITY, self.lap_time(k).unwrap_or(f64::NAN));
        row.put(best_lap::QUANTITY, self.laps.best_time().unwrap_or(f64::NAN));
        row.put(place::QUANTITY, self.place(k).unwrap_or(f64::NAN));
        row.put(lead::QUANTITY, self.lead(k, Probe::OFF).unwrap_or(f64::NAN));
        row.put(rival_speed::QUANTITY, if k.rival { self.rival.car.speed } else { f64::NAN });
    }

    fn draw(&self, k: &RacerConstants, view: &View, probe: Probe) -> Drawing {
        let mut drawing = picture::draw(self, k, view, probe);
        self.lead(k, probe);
        for (quantity, value) in [
            (place::QUANTITY, self.place(k)),
            (laps_left::QUANTITY, Some(f64::from(k.race_laps) - self.laps.times.len() as f64)),
            (lap_time::QUANTITY, self.lap_time(k)),
            (best_lap::QUANTITY, self.laps.best_time()),
        ] {
            value.into_iter().for_each(|value| drawing.readout(quantity, value));
        }
        drawing
    }

    fn gesture(&self, _: &RacerConstants, view: &mut View, gesture: Gesture) -> Intent<Self> {
        pointer::handle_gesture(self, view, gesture)
    }

    fn snapshot(&self, _: &RacerConstants) -> RacerScene {
        RacerScene {
            car: Some(self.car.pose.position),
            heading: Some(self.car.pose.heading),
            ..self.track.scene.clone()
        }
    }

    fn heap_bytes(&self) -> usize {
        self.laps.heap_bytes()
    }

    fn entry(&self, view: &View) -> Option<Entry> {
        let TrackPart::Rock(index) = TrackPart::selected(&self.track.scene, view)? else { return None };
        Some(Entry { list: "rocks", index })
    }

    fn game(&self, k: &RacerConstants) -> Option<Game> {
        let headline = match (k.rival, self.rival.has_won) {
            (false, _) => "Race finished",
            (true, false) => "You beat the rival",
            (true, true) => "The rival won",
        };
        let phase = match self.started || k.autoplay {
            _ if self.is_over(k) => Phase::Over(headline.to_owned()),
            true => Phase::Playing,
            false if k.rival => Phase::Ready("Beat the blue car through the checkpoints"),
            false => Phase::Ready("Drive through the four checkpoints in order. Grass is slow"),
        };
        let best = self.laps.best_time();
        let score = Score::low_wins(best_lap::QUANTITY, best.unwrap_or(0.0));
        Some(Game::new(phase, score, best.is_some()))
    }
}
