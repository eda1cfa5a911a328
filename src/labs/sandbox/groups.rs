//! Walls, pyramids, columns and rain: many bodies from one line of a preset.

use std::f64::consts::TAU;

use glam::{DVec2, dvec2};

use super::{
    body_spec::{self, BodySpec, Misplacement, ShapeKind},
    constants::SandboxConstants,
    defaults::{BRICK_HEIGHT, STUD_WIDTH},
};
use crate::{
    lab::Random,
    schema::{Rgb, choice, field, number, record, toy},
};

choice!(
    pub enum GroupKind {
        Wall = "wall",
        Pyramid = "pyramid",
        Column = "column",
        Rain = "rain",
    }
);

const MOST: f64 = 1e6;

record!(
    pub struct BodyGroup {
        /// A wall is laid in running bond; a pyramid loses a brick with each row; rain is a loose grid.
        kind: GroupKind = GroupKind::Wall, field("Kind").required();
        /// The bottom left corner.
        at: DVec2 = DVec2::ZERO, number("At", "", "m", -MOST..=MOST).required();
        /// Bodies across. If absent, 1, or for a pyramid as many as it has rows.
        columns: Option<u32> = None, number("Columns", "", "", 1.0..=MOST).usually(1.0, 30.0);
        /// Bodies upwards. If absent, 1, or for a pyramid as many as it has columns.
        rows: Option<u32> = None, number("Rows", "", "", 1.0..=MOST).usually(1.0, 30.0);
        /// The width of each brick. If absent, 4 in a wall and 2 elsewhere.
        studs: Option<u32> = None, number("Studs", "", "", 1.0..=100.0);
        /// Makes rain of balls with this radius.
        radius: Option<f64> = None, number("Radius", "r", "m", 0.005..=10.0).when("kind", &["rain"]);
        /// Of each body. If absent, 1 kg for a ball, and for a brick 1 kg a stud.
        mass: Option<f64> = None, number("Mass", "m", "kg", body_spec::LIGHTEST..=1e6).logarithmic();
        /// Rain starts at this speed, each body in a random direction.
        speed: Option<f64> = None, number("Speed", "v", "m/s", 0.0..=100.0).when("kind", &["rain"]);
        /// Of every body. If absent, they take the rainbow's.
        colour: Option<Rgb> = None, field("Colour");
        /// Fixed bodies never move.
        fixed: bool = false, field("Fixed");
    }
);

impl BodyGroup {
    /// The room that each drop of rain has, as a multiple of its size.
    const RAIN_SPACING: f64 = 1.5;

    fn grid(&self) -> (u32, u32) {
        match (self.kind, self.columns.or(self.rows).unwrap_or(1)) {
            (GroupKind::Pyramid, base) => (base, self.rows.unwrap_or(base).min(base)),
            _ => (self.columns.unwrap_or(1), self.rows.unwrap_or(1)),
        }
    }

    fn brick_studs(&self) -> u32 {
        self.studs.unwrap_or(if self.kind == GroupKind::Wall { 4 } else { 2 })
    }

    fn size(&self) -> DVec2 {
        self.radius.map_or(dvec2(f64::from(self.brick_studs()) * STUD_WIDTH, BRICK_HEIGHT), |radius| {
            DVec2::splat(2.0 * radius)
        })
    }

    fn spacing(&self) -> DVec2 {
        match self.kind {
            GroupKind::Wall | GroupKind::Pyramid => self.size(),
            GroupKind::Column => self.size() + DVec2::X * STUD_WIDTH,
            GroupKind::Rain => self.size() * Self::RAIN_SPACING,
        }
    }

    pub fn count(&self) -> usize {
        let (columns, rows) = (self.grid().0 as usize, self.grid().1 as usize);
        match self.kind {
            GroupKind::Wall => columns * rows + rows / 2,
            GroupKind::Pyramid => columns * rows - rows * (rows - 1) / 2,
            GroupKind::Column | GroupKind::Rain => columns * rows,
        }
    }

    pub fn fault(&self, k: &SandboxConstants) -> Option<String> {
        if self.kind != GroupKind::Rain && (self.radius.is_some() || self.speed.is_some()) {
            return Some("only rain takes `radius` or `speed`".to_owned());
        }
        let (columns, rows) = self.grid();
        let extent = dvec2(columns.into(), rows.into()) * self.spacing();
        // A quarter of a body: a half brick's centre is that far in from the end of a wall.
        let margin = self.size() / 4.0;
        let unused = if self.kind == GroupKind::Column { self.spacing() - self.size() } else { DVec2::ZERO };
        let (low, high) = (self.at + margin, self.at + extent - unused - margin);
        let (DVec2 { x, y }, width, height) = (extent, k.width, k.height);
        Some(match body_spec::misplaced(low, high, self.size(), k)? {
            Misplacement::BelowFloor => format!(
                "part of this group, which is {x:.2} m × {y:.2} m, is below the floor, which is at y = 0"
            ),
            Misplacement::TooLarge | Misplacement::Outside => format!(
                "part of this group, which is {x:.2} m × {y:.2} m, lies outside the box, which is {width} m × {height} m; change it, or `width` and `height`"
            ),
        })
    }

    /// Row by row from the bottom.
    pub fn bodies(&self, random: &mut Random, mut add: impl FnMut(BodySpec)) {
        let ((columns, rows), size, spacing) = (self.grid(), self.size(), self.spacing());
        for row in 0..rows {
            let bottom = f64::from(row) * spacing.y;
            let stripe = toy::RAINBOW[row as usize / (rows as usize / 20 + 1) % toy::RAINBOW.len()];
            let body = |left: f64, width: f64| BodySpec {
                position: Some(self.at + dvec2(left + width / 2.0, bottom + size.y / 2.0)),
                shape: Some(if self.radius.is_some() { ShapeKind::Ball } else { ShapeKind::Brick }),
                radius: self.radius,
                size: self.radius.is_none().then_some(size.with_x(width)),
                mass: self
                    .mass
                    .map(|mass| (mass * width / size.x).max(body_spec::LIGHTEST))
                    .or(self.radius.map(|_| 1.0)),
                colour: self.colour.or((!self.fixed).then_some(stripe)),
                fixed: self.fixed,
                ..BodySpec::default()
            };
            let whole = |column: u32, shift: f64| body((f64::from(column) + shift) * spacing.x, size.x);
            match self.kind {
                GroupKind::Wall if row % 2 == 1 => {
                    add(body(0.0, size.x / 2.0));
                    (0..columns - 1).for_each(|column| add(whole(column, 0.5)));
                    add(body((f64::from(columns) - 0.5) * size.x, size.x / 2.0));
                }
                GroupKind::Wall | GroupKind::Column => {
                    (0..columns).for_each(|column| add(whole(column, 0.0)));
                }
                GroupKind::Pyramid => {
                    (0..columns - row).for_each(|column| add(whole(column, f64::from(row) / 2.0)));
                }
                GroupKind::Rain => (0..columns).for_each(|column| {
                    let mut drop = whole(column, 0.0);
                    let jitter = (spacing - size) * dvec2(random.unit(), random.unit());
                    drop.position = drop.position.map(|at| at + jitter);
                    drop.velocity = DVec2::from_angle(random.between(0.0, TAU)) * self.speed.unwrap_or(0.0);
                    add(drop);
                }),
            }
        }
    }
}
