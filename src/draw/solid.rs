//! A lit shape placed in the world.

use bytemuck::{Pod, Zeroable};
use glam::{DQuat, DVec3, Quat, Vec3};

use crate::schema::Rgb;

/// One placed copy of a mesh: scaled, then turned, then moved. Laid out as `shaders/solid.vert` reads it.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Solid {
    pub centre: Vec3,
    /// How far in from a box's edges the light bends as if they were rounded.
    pub bevel: f32,
    pub size: Vec3,
    /// From 0, lit like everything else, to 1, its own colour whatever the light.
    pub glow: f32,
    pub turn: Quat,
    pub colour: Vec3,
    pub opacity: f32,
}

impl Solid {
    pub fn new(centre: DVec3, size: DVec3, colour: Rgb) -> Self {
        let (centre, size, colour) = (centre.as_vec3(), size.as_vec3(), colour.channels().as_vec3());
        Self { centre, bevel: 0.0, size, glow: 0.0, turn: Quat::IDENTITY, colour, opacity: 1.0 }
    }

    pub fn between(min: DVec3, max: DVec3, colour: Rgb) -> Self {
        Self::new((min + max) / 2.0, max - min, colour)
    }

    pub fn turned(self, turn: DQuat) -> Self {
        Self { turn: turn.as_quat(), ..self }
    }

    pub fn bevelled(self, bevel: f64) -> Self {
        Self { bevel: bevel as f32, ..self }
    }

    pub fn glowing(self, glow: f64) -> Self {
        Self { glow: glow as f32, ..self }
    }

    /// Whether it is one flat colour, whatever the light.
    pub fn is_unlit(&self) -> bool {
        self.glow >= 1.0 && self.bevel == 0.0
    }
}
