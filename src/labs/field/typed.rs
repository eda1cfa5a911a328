//! The wave and the light as the user may type them.

use std::sync::Arc;

use glam::{DVec2, dvec2};

use super::{constants::FieldConstants, formulas, light};
use crate::{
    formula::{Expression, TypedFunction},
    lab::{EditableFormula, Fault},
    schema::{Constants, Ink, Quantity, field, record},
};

record!(
    pub struct FieldScene {
        /// A brick's height, from `x`, `z`, `r` and `t`. If absent, the formula `wave`.
        wave_formula: Option<String> = None, field("Wave formula");
        /// A face's brightness, from `nx`, `ny`, `nz`, `facing` and `t`. If absent, the formula `brightness`.
        light_formula: Option<String> = None, field("Light formula");
        /// The `v`, `vt`, `vn` and `f` lines of an OBJ file, for `mesh_shape = "imported"`.
        mesh: Vec<String> = Vec::new(), field("Mesh");
    }
);

pub const WAVE: EditableFormula = EditableFormula {
    key: "wave_formula",
    result: formulas::wave::QUANTITY,
    usual: "wave_height (0.5 + 0.5 sin(wave_number r - angular_frequency t))",
    own: &[
        Quantity::new("x", "The brick's x", "x", ""),
        Quantity::new("z", "The brick's z", "z", ""),
        Quantity::new("r", "Distance from the centre", "r", ""),
        TIME,
    ],
};

pub const LIGHT: EditableFormula = EditableFormula {
    key: "light_formula",
    result: light::brightness::QUANTITY,
    usual: "ambient + sky_light (0.5 + 0.5 ny) + diffuse max(facing, 0)",
    own: &[
        Quantity::new("nx", "The normal's x", "n_x", "").ink(Ink::Red),
        Quantity::new("ny", "The normal's y", "n_y", "").ink(Ink::Red),
        Quantity::new("nz", "The normal's z", "n_z", "").ink(Ink::Red),
        Quantity::new("facing", "The cosine of the angle to the sun", r"(\mathbf n\cdot\mathbf l)", ""),
        TIME,
    ],
};

const TIME: Quantity = Quantity { key: "t", ..formulas::time::QUANTITY };

#[derive(Clone)]
pub struct TypedFormulas {
    pub scene: Arc<FieldScene>,
    wave: Option<Arc<Expression>>,
    light: Option<Arc<Expression>>,
}

impl TypedFormulas {
    pub fn new(scene: &FieldScene, k: &FieldConstants) -> Result<Self, Fault> {
        Ok(Self {
            wave: WAVE.parse(scene.wave_formula.as_deref(), k)?.map(Arc::new),
            light: LIGHT.parse(scene.light_formula.as_deref(), k)?.map(Arc::new),
            scene: Arc::new(scene.clone()),
        })
    }

    pub fn wave(&self, k: &FieldConstants, time: f64) -> Option<TypedFunction> {
        Some(at_time("typed_wave", &WAVE, self.wave.clone()?, k, time))
    }

    pub fn light(&self, k: &FieldConstants, time: f64) -> Option<TypedFunction> {
        Some(at_time("typed_light", &LIGHT, self.light.clone()?, k, time))
    }
}

/// The time is the last of a formula's own names, and the others are its arguments.
fn at_time(
    name: &'static str,
    formula: &EditableFormula,
    expression: Arc<Expression>,
    k: &FieldConstants,
    time: f64,
) -> TypedFunction {
    TypedFunction {
        name,
        expression,
        replaces: formula.result.key,
        arguments: &formula.own[..formula.own.len() - 1],
        constants: [vec![time], k.values()].concat(),
    }
}

/// What the levels of detail need to know of a wave.
#[derive(Clone, Copy)]
pub struct WaveShape {
    pub floor: f64,
    /// From trough to crest.
    pub height: f64,
    pub wave_number: f64,
}

impl WaveShape {
    /// `None` if the wave may be unbounded or have holes.
    pub fn of(wave: &TypedFunction, half_width: f64) -> Option<Self> {
        const SAMPLES: u32 = 64;
        let side = [-half_width, half_width];
        let [floor, top] = wave.bounds(&[side, side, [0.0, DVec2::splat(half_width).length()]])?;
        let at = |place: DVec2| wave.value(&[place.x, place.y, place.length()]);
        // Irrational strides spread the samples evenly, and fall in step with no wave.
        let place = |index| {
            ((dvec2(0.754_877_666, 0.569_840_291) * f64::from(index)).fract() * 2.0 - 1.0)
                * (half_width - 1.0)
        };
        let slope = |place| dvec2(at(place + DVec2::X), at(place + DVec2::Y)) - at(place);
        let mean_square =
            (1..=SAMPLES).map(|index| slope(place(index)).length_squared()).sum::<f64>() / f64::from(SAMPLES);
        // That of the sine which is as high and as steep.
        let wave_number = (8.0 * mean_square).sqrt() / (top - floor).max(1e-9);
        Some(Self { floor, height: top - floor, wave_number })
    }
}
