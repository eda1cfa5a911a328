//! The track: a centre line, rocks and perhaps a picture in the preset, and a pixel mask made from them.

use glam::{DVec2, dvec2};

use super::RacerConstants;
use crate::{
    geometry::{Circle, Mask, Segment},
    lab::Fault,
    labs::arcade::pixels::FieldPicture,
    schema::{field, number, record},
};

pub const FIELD: DVec2 = dvec2(960.0, 600.0);
/// The distance between samples of the centre line.
pub const SPACING: f64 = 4.0;
/// How far a checkpoint reaches beyond each edge of the road.
const VERGE: f64 = 22.0;
pub const MOST_POINTS: usize = 150;
const MOST_ROCKS: usize = 200;

const LAKESIDE: [[f64; 2]; 12] = [
    [400.0, 85.0],
    [620.0, 85.0],
    [815.0, 125.0],
    [875.0, 300.0],
    [800.0, 490.0],
    [650.0, 495.0],
    [550.0, 365.0],
    [415.0, 365.0],
    [315.0, 495.0],
    [155.0, 490.0],
    [85.0, 300.0],
    [170.0, 115.0],
];

record!(
    pub struct Rock {
        /// Of its centre.
        position: DVec2 = DVec2::ZERO, number("Position", "", "px", 0.0..=FIELD.x).required();
        /// A rock is a circle.
        radius: f64 = 16.0, number("Radius", "r", "px", 4.0..=120.0);
    }
);

record!(
    pub struct RacerScene {
        /// 3 to 150 points in a field of 960 × 600. The road is a smooth loop through them, and starts at the first.
        centre_line: Vec<DVec2> = LAKESIDE.map(DVec2::from).into(), number("Centre line", "", "px", 0.0..=FIELD.x);
        /// Where the car starts. If absent, on the start line.
        car: Option<DVec2> = None, number("Car", "", "px", 0.0..=FIELD.x);
        /// The way it faces, anticlockwise from the x axis. If absent, along the road.
        heading: Option<f64> = None, number("Heading", "", "°", -360.0..=360.0);
        /// An imported picture: a PNG in base64. Its opaque pixels are the road, and the centre line then places only the checkpoints and the automatic cars.
        picture: Vec<String> = Vec::new(), field("Picture");
        /// At most 200.
        rocks: Vec<Rock> = Vec::new(), field("Rocks");
    }
);

pub fn read_picture(lines: &[String]) -> Result<Option<FieldPicture>, Fault> {
    FieldPicture::read(lines, FIELD.as_ivec2(), 0.5)
}

impl RacerScene {
    pub fn faults(&self) -> Vec<Fault> {
        let (line, mut faults) = (&self.centre_line, Vec::from_iter(read_picture(&self.picture).err()));
        if !(3..=MOST_POINTS).contains(&line.len()) {
            faults.push(Fault::new(
                "centre_line",
                format!("a centre line has 3 to {MOST_POINTS} points, not {}", line.len()),
            ));
        } else if line.iter().all(|point| point.distance(line[0]) < 50.0) {
            faults.push(Fault::new(
                "centre_line",
                "the centre line's points are too close together to make a loop",
            ));
        }
        if self.rocks.len() > MOST_ROCKS {
            faults.push(Fault::new(
                "rocks",
                format!("{} rocks are more than the limit of {MOST_ROCKS}", self.rocks.len()),
            ));
        }
        let rocks = self.rocks.iter().map(|rock| rock.position).collect();
        for (key, points) in
            [("centre_line", line.clone()), ("rocks", rocks), ("car", Vec::from_iter(self.car))]
        {
            let outside = points.iter().position(|point| point.y > FIELD.y);
            faults.extend(outside.map(|index| Fault::at(key, index, format!("y is at most {}", FIELD.y))));
        }
        faults
    }
}

pub struct Track {
    pub scene: RacerScene,
    /// The centre line, every `SPACING` along it.
    pub samples: Vec<DVec2>,
    pub road: Mask,
    pub picture: Option<FieldPicture>,
    pub rocks: Vec<Circle>,
    /// From the left of the road to the right. The last is the start line.
    pub checkpoints: [Segment; 4],
}

/// A Catmull–Rom spline through the points, sampled evenly.
fn smooth_loop(points: &[DVec2]) -> Vec<DVec2> {
    const PIECES: u32 = 40;
    let (mut samples, mut last, mut to_next_sample) = (vec![points[0]], points[0], SPACING);
    for index in 0..points.len() {
        let [a, b, c, d] = [points.len() - 1, 0, 1, 2].map(|offset| points[(index + offset) % points.len()]);
        for t in (1..=PIECES).map(|piece| f64::from(piece) / f64::from(PIECES)) {
            let next =
                b + 0.5 * t * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a)));
            while last.distance(next) >= to_next_sample {
                last += (next - last).normalize() * to_next_sample;
                samples.push(last);
                to_next_sample = SPACING;
            }
            to_next_sample -= last.distance(next);
            last = next;
        }
    }
    samples
}

impl Track {
    pub fn new(scene: &RacerScene, k: &RacerConstants) -> Self {
        let samples = smooth_loop(&scene.centre_line);
        let picture = read_picture(&scene.picture).expect("the scene was checked");
        let drawn = || {
            let (mut road, radius) = (Mask::empty(FIELD.as_ivec2()), k.road_width / 2.0);
            samples.iter().for_each(|&centre| road.fill_circle(Circle { centre, radius }, true));
            road
        };
        let road = picture.as_ref().map_or_else(drawn, FieldPicture::solid);
        let rocks =
            scene.rocks.iter().map(|rock| Circle { centre: rock.position, radius: rock.radius }).collect();
        let blank = Segment::new(DVec2::ZERO, DVec2::ZERO);
        let mut track = Self { scene: scene.clone(), samples, road, picture, rocks, checkpoints: [blank; 4] };
        track.checkpoints = [1, 2, 3, 4].map(|quarter| {
            let index = track.samples.len() * quarter / 4;
            let left = track.direction(index).perp() * (k.road_width / 2.0 + VERGE);
            Segment::new(track.at(index) + left, track.at(index) - left)
        });
        track
    }

    /// The index wraps round the loop.
    pub fn at(&self, index: usize) -> DVec2 {
        self.samples[index % self.samples.len()]
    }

    pub fn direction(&self, index: usize) -> DVec2 {
        (self.at(index + 2) - self.at(index + self.samples.len() - 2)).normalize_or(DVec2::X)
    }

    /// Which of `indices` is nearest to a point.
    pub fn nearest(&self, indices: std::ops::Range<usize>, point: DVec2) -> usize {
        let gap = |index: &usize| self.at(*index).distance_squared(point);
        indices.min_by(|a, b| gap(a).total_cmp(&gap(b))).unwrap_or(0) % self.samples.len()
    }
}
