//! What a preset says of a match: its ground and its cannons.

use glam::{DVec2, dvec2};

use crate::{
    lab::Fault,
    labs::arcade::pixels::FieldPicture,
    schema::{field, number, record},
};

pub const FIELD: DVec2 = dvec2(160.0, 80.0);
/// The side of a pixel of the ground, in metres.
pub const PIXEL: f64 = 0.2;
const MOST_CRATERS: usize = 20_000;
/// Of the discs that all strokes together are painted with.
const MOST_DABS: usize = 40_000;

record!(
    pub struct BrushStroke {
        /// The brush goes through them in turn.
        points: Vec<DVec2> = Vec::new(), number("Points", "", "m", 0.0..=FIELD.x).required();
        /// The brush is round.
        radius: f64 = 4.0, number("Radius", "r", "m", BrushStroke::FINEST..=40.0);
        /// It takes ground away, where it would add it.
        digs: bool = false, field("Digs");
    }
);

impl BrushStroke {
    pub const FINEST: f64 = 0.4;

    /// The centres of discs that lie close enough to look like one line.
    pub fn dabs(&self) -> impl Iterator<Item = DVec2> {
        let between = |pair: &[DVec2]| {
            let (from, to) = (pair[0], pair[1]);
            let count = (4.0 * from.distance(to) / self.radius).ceil().max(1.0);
            (1..=count as u32).map(move |dab| from.lerp(to, f64::from(dab) / count))
        };
        self.points.first().copied().into_iter().chain(self.points.windows(2).flat_map(between))
    }
}

record!(
    pub struct Crater {
        /// Of its centre.
        position: DVec2 = DVec2::ZERO, number("Position", "", "m", -1000.0..=1000.0).required();
        /// All ground within this is gone.
        radius: f64 = 7.0, number("Radius", "R", "m", 0.1..=40.0);
    }
);

record!(
    pub struct CannonSpec {
        /// From the left of the field.
        x: f64 = 0.0, number("Position x", "x", "m", 0.0..=FIELD.x).required();
        /// Of its foot. If absent, it stands on the highest ground there.
        y: Option<f64> = None, number("Position y", "y", "m", 0.0..=1000.0);
        /// If absent, `full_health`. With 0 it is out of the match.
        health: Option<f64> = None, number("Health", "", "", 0.0..=1000.0);
    }
);

record!(
    pub struct CannonScene {
        /// The outline of the ground from left to right, in a field of 160 m × 80 m. If absent, the seed makes hills.
        ground: Vec<DVec2> = Vec::new(), number("Ground", "", "m", 0.0..=FIELD.x);
        /// In place of `ground`, an imported picture: a PNG in base64. Its opaque pixels are the ground.
        picture: Vec<String> = Vec::new(), field("Picture");
        /// Ground that is painted on, or dug away, in order.
        strokes: Vec<BrushStroke> = Vec::new(), field("Strokes");
        /// Round holes in the ground.
        craters: Vec<Crater> = Vec::new(), field("Craters");
        /// 2 to 4, in the order of their turns. If absent, `players` of them stand evenly spread.
        cannons: Vec<CannonSpec> = Vec::new(), field("Cannons");
    }
);

impl CannonScene {
    pub fn read_picture(&self) -> Result<Option<FieldPicture>, Fault> {
        FieldPicture::read(&self.picture, (FIELD / PIXEL).round().as_ivec2(), 0.0)
    }

    pub fn faults(&self) -> Vec<Fault> {
        let backwards = self.ground.windows(2).position(|pair| pair[1].x < pair[0].x);
        let too_high = self.ground.iter().position(|point| point.y > FIELD.y);
        [
            backwards.map(|index| Fault::at("ground", index + 1, "the outline must run from left to right")),
            too_high
                .map(|index| Fault::at("ground", index, format!("the ground is at most {} m high", FIELD.y))),
            (self.craters.len() > MOST_CRATERS)
                .then(|| Fault::new("craters", format!("the limit is {MOST_CRATERS} craters"))),
            self.read_picture().err(),
            (!self.picture.is_empty() && !self.ground.is_empty())
                .then(|| Fault::new("ground", "a match has a `ground` or a `picture`, and not both")),
            (self.strokes.iter().flat_map(BrushStroke::dabs).nth(MOST_DABS)).map(|_| {
                Fault::new("strokes", "the strokes are longer than the limit of 10,000 times their radius")
            }),
            matches!(self.cannons.len(), 1 | 5..)
                .then(|| Fault::new("cannons", "a match has 2 to 4 cannons")),
        ]
        .into_iter()
        .flatten()
        .collect()
    }
}
