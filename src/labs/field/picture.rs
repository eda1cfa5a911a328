//! The field as seen at one instant: its camera, its draw call, and the numbers of one brick.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3, dvec2, dvec3};

use super::{
    BrickField, amplitude, bricks,
    constants::{Constants, Layout},
    formulas,
    layout::{self, BODY, Brick},
};
use crate::kit::{
    Anchor, Batch, Camera, DT, Drawing, Fog, FogCurve, Ink, Instances, Lighting, Mesh, ObjectId, Probe, Ray,
    Record, Shader, Uniform, View, math::clamp, seconds, toy,
};

static SHADER: Shader = Shader {
    name: "field",
    vertex: include_str!("../../../shaders/field.vert"),
    fragment: include_str!("../../../shaders/field.frag"),
};

/// A face of a brick.
#[derive(Clone, Copy)]
pub struct Picked {
    brick: usize,
    /// Its place in `Mesh::FACES`.
    face: usize,
}

impl Picked {
    const FACES: usize = Mesh::FACES.len();

    pub fn top_of(brick: usize) -> Self {
        Self { brick, face: 4 }
    }

    pub fn id(self) -> ObjectId {
        ObjectId((self.brick * Self::FACES + self.face) as u64)
    }

    fn from_id(ObjectId(id): ObjectId) -> Self {
        Self { brick: id as usize / Self::FACES, face: id as usize % Self::FACES }
    }
}

pub struct Picture<'a> {
    field: &'a BrickField,
    k: &'a Constants,
    view: &'a View,
    time: f64,
    /// Yaw and pitch, in degrees.
    pub angles: (f64, f64),
    distance: f64,
    far: f64,
    camera: Camera,
}

impl<'a> Picture<'a> {
    pub const PITCH_RANGE: (f64, f64) = (0.15_f64.to_degrees(), 1.35_f64.to_degrees());
    /// The grid size that the far plane is given for.
    const USUAL_GRID: f64 = 24.0;

    pub fn new(field: &'a BrickField, k: &'a Constants, view: &'a View) -> Self {
        let time = (seconds(field.steps) - (1.0 - view.blend) * DT).max(0.0);
        let circled = if k.reduced_motion { 0.0 } else { k.orbit_rate * time };
        let yaw = view.look.yaw.unwrap_or(30.0 + circled.to_degrees() % 360.0);
        let usual_pitch = if k.scene == Layout::Wave { 36.0 } else { 22.0 };
        let pitch = clamp(view.look.pitch.unwrap_or(usual_pitch), Self::PITCH_RANGE.0, Self::PITCH_RANGE.1);

        let (radius, height) = (field.bricks.radius, field.bricks.height);
        let fitting = (1.68 * radius * (1.6 / view.aspect()).max(1.0)).max(2.0 * height) + 6.0;
        let distance = (fitting / view.look.zoom).max(3.0);
        // A wide field looks centred when the camera aims a little below it.
        let target = DVec3::Y * (0.48 * height - 0.15 * radius / view.look.zoom.max(1.0));
        let eye = target + distance * Camera::orbit_direction(yaw.to_radians(), pitch.to_radians());
        let far = k.far * (f64::from(k.grid_size) / Self::USUAL_GRID).max(1.0) / view.look.zoom.min(1.0);
        let camera = Camera::perspective(eye, target, k.fov.to_radians(), view.aspect(), k.near, far);
        Self { field, k, view, time, angles: (yaw, pitch), distance, far, camera }
    }

    pub fn draw(&self, probe: Probe) -> Drawing {
        let k = self.lit_constants();
        let to_light = dvec3(k.light_x, k.light_y, k.light_z).normalize();
        let halfway = (to_light + dvec3(0.0, 0.5, 0.85)).normalize();
        let Constants { ambient, diffuse, specular, shininess, .. } = k;
        let start = k.fog_start * self.distance;

        let mut drawing = Drawing::new(self.camera, self.view.theme.sky);
        drawing.lighting =
            Lighting { ambient, sky: k.sky_light, diffuse, specular, shininess, to_light, halfway };
        drawing.fog = Some(Fog {
            curve: FogCurve::Depth,
            start,
            end: start * (1.0 + k.fog_length),
            strength: k.fog_strength,
        });
        let data = self.field.bricks.instances.clone();
        drawing.readout(bricks::QUANTITY, data.len() as f64);
        let instances = Instances::Shaded { shader: &SHADER, data, uniforms: self.uniforms() };
        drawing.world.push(Batch { mesh: layout::mesh(), instances });
        self.follow(&k, &mut drawing, probe);
        drawing
    }

    /// The constants with each lighting term that is switched off made zero, which is how it shows in the formulas.
    fn lit_constants(&self) -> Constants {
        let k = self.k;
        Constants {
            ambient: k.ambient * f64::from(k.ambient_on),
            sky_light: k.sky_light * f64::from(k.sky_on),
            diffuse: k.diffuse * f64::from(k.diffuse_on),
            specular: k.specular * f64::from(k.specular_on),
            ..k.clone()
        }
    }

    fn uniforms(&self) -> Vec<(&'static str, Uniform)> {
        const LONG_AGO: f64 = 1e5;
        let k = self.k;
        let constants = k.fields().iter().map(|field| field.key()).zip(k.numbers());
        let derived = [
            ("layer_height", BODY.y),
            ("wave_amplitude", amplitude(k) * f64::from(k.scene == Layout::Wave)),
            ("wave_turn", k.angular_frequency * self.time % TAU),
            ("bump_amplitude", amplitude(k) * f64::from(self.view.pointer.is_some())),
            ("aspect", self.view.aspect()),
            ("since_rebuild", self.field.rebuilt.map_or(LONG_AGO, |rebuilt| self.time - seconds(rebuilt))),
        ];
        let pointer = ("pointer", Uniform::Vec2(self.view.pointer.unwrap_or_default()));
        constants.chain(derived).map(|(name, value)| (name, Uniform::Float(value))).chain([pointer]).collect()
    }

    /// How far the brick is lifted from its layer, unless it has not yet appeared.
    fn height(&self, brick: &Brick, probe: Probe) -> Option<f64> {
        let lift = self.field.lift(self.k, brick, self.time, probe);
        let clip = self.camera.clip(brick.place.with_y(BODY.y * brick.layer + lift.total()));
        let bump = self.view.pointer.filter(|_| clip.w > 0.0).map_or(0.0, |pointer| {
            let gap = (dvec2(clip.x, clip.y) / clip.w - pointer) * dvec2(self.view.aspect(), 1.0);
            formulas::bump(probe, self.k, amplitude(self.k), gap)
        });
        let height = formulas::height(probe, lift.wave, bump, lift.fall, lift.bounce);
        lift.visible.then_some(height)
    }

    /// Works out the followed brick as the shaders do, and marks it.
    fn follow(&self, k: &Constants, drawing: &mut Drawing, probe: Probe) {
        let bricks = &self.field.bricks;
        let picked =
            self.view.selection.map(Picked::from_id).filter(|picked| picked.brick < bricks.instances.len());
        let picked = picked.unwrap_or(Picked::top_of(bricks.favourite));
        let subject = [format!("Brick {}", picked.brick)];
        let probe = probe.about(&subject);
        let Some(brick) = bricks.get(picked.brick) else { return };
        let Some(height) = self.height(&brick, probe) else { return };
        let in_world = |probe, corner| {
            formulas::world(
                probe,
                formulas::turned(probe, corner, brick.yaw),
                brick.place,
                brick.layer,
                height,
            )
        };

        let face = Mesh::FACES[picked.face].as_dvec3();
        let across = dvec3(face.y, face.z, face.x);
        let on_face = |offset: DVec3| (face + offset + DVec3::Y) * BODY / 2.0;
        let corners = [across + face.cross(across), across - face.cross(across)];
        let corners = [corners[0], corners[1], -corners[0], -corners[1]].map(on_face);
        let corner = in_world(probe, corners[0]);
        let seen = self.camera.view.transform_point3(corner);
        formulas::screen_y(probe, formulas::focal(probe, k), seen);
        formulas::depth(probe, k, self.far, seen);

        let Lighting { to_light, halfway, .. } = drawing.lighting;
        let (centre, normal) =
            (in_world(Probe::OFF, on_face(DVec3::ZERO)), formulas::turned(Probe::OFF, face, brick.yaw));
        let brightness = formulas::brightness(probe, k, normal, to_light);
        let colour =
            formulas::colour(probe, brightness, brick.albedo, formulas::highlight(probe, k, normal, halfway));
        let fog = formulas::fog(probe, k, self.camera.clip(centre).w, k.fog_start * self.distance);
        formulas::pixel(probe, k, colour, drawing.sky.channels(), fog);

        if self.view.shows("outline") {
            let outline = corners.map(|corner| in_world(Probe::OFF, corner));
            drawing.polygon(outline).colour(toy::BLACK).width(4.5);
            drawing.polygon(outline).colour(toy::WHITE);
            drawing.dot(corner).colour(toy::WHITE);
        }
        if self.view.shows("light") {
            let length = 0.16 * self.distance;
            for (name, direction, ink) in
                [("n", normal, Ink::Red), ("l", to_light, Ink::Orange), ("h", halfway, Ink::Purple)]
            {
                drawing.arrow(centre, centre + direction * length).ink(ink);
                drawing.label(centre + direction * length, Anchor::Above, name).ink(ink);
            }
        }
    }

    /// The nearest brick under a viewport point.
    pub fn pick(&self, at: DVec2) -> Option<Picked> {
        let ray = self.camera.ray(at);
        let hits = self.field.bricks.instances.iter().enumerate().filter_map(|(index, &instance)| {
            let brick = Brick::from(instance);
            // Most of a large field is nowhere near the ray, whatever its height.
            let aside = dvec2(ray.direction.x, ray.direction.z).normalize_or_zero();
            if aside.perp_dot(dvec2(brick.place.x - ray.origin.x, brick.place.z - ray.origin.z)).abs()
                > BODY.x
            {
                return None;
            }
            let centre = brick.place.with_y(BODY.y * (brick.layer + 0.5) + self.height(&brick, Probe::OFF)?);
            let unturned = |vector| formulas::turned(Probe::OFF, vector, -brick.yaw);
            let local = Ray { origin: unturned(ray.origin - centre), direction: unturned(ray.direction) };
            let distance = local.enters(-BODY / 2.0, BODY / 2.0)?;
            let hit = (local.origin + local.direction * distance) / BODY;
            let outwards = |face: &usize| Mesh::FACES[*face].as_dvec3().dot(hit);
            let face = (0..Picked::FACES).max_by(|a, b| outwards(a).total_cmp(&outwards(b)))?;
            Some((distance, Picked { brick: index, face }))
        });
        hits.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, picked)| picked)
    }
}
