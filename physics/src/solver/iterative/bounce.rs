//! The impulse of one impact.

use super::{
    contact_batch::LaneMaterial,
    jacobian::{AlongNormal, ContactJacobian, Impulse, InverseEffectiveMass, InverseMass, PairVelocity},
};

pub struct Bounce {
    /// An impact on a whole face acts as one impulse at its centre of pressure, which is this far along it.
    pub shift: f32,
    /// Of that point.
    pub jacobian: ContactJacobian<f32>,
    pub closing_speed: f32,
    pub impulse: Impulse<f32>,
    pub impact_loss: f32,
    pub friction_loss: f32,
}

impl Bounce {
    /// `touching` is for each end of the face.
    #[inline]
    pub fn of<const ROTATION: bool>(
        face: ContactJacobian<f32>,
        touching: [bool; 2],
        inverse_mass: &InverseMass<f32>,
        before: PairVelocity<f32>,
        material: LaneMaterial<f32>,
    ) -> Self {
        let may_be_flat = ROTATION && touching == [true; 2] && face.span != 0.0;
        let flat = may_be_flat.then(|| flat_impact(&face, inverse_mass, before, material)).flatten();
        let centre =
            |AlongNormal { middle, skew }| if middle > 0.0 { face.span * skew / middle } else { 0.0 };
        let shift = match (touching, flat) {
            (_, Some(impulse)) => centre(impulse.normal),
            ([true, false], _) => -face.span,
            ([false, true], _) => face.span,
            _ => {
                let stopping = face.normal_speed::<ROTATION>(&before).times(-1.0);
                centre(face.inverse_mass::<ROTATION>(inverse_mass).solve_normal::<ROTATION>(stopping, None))
            }
        };
        let jacobian =
            ContactJacobian { normal_arms: face.normal_arms.map(|arm| arm - shift), span: 0.0, ..face };
        let w = jacobian.inverse_mass::<ROTATION>(inverse_mass);
        let (opening, slip) =
            (jacobian.normal_speed::<ROTATION>(&before).middle, jacobian.slip::<ROTATION>(&before));
        let closing_speed = (-opening).max(0.0);

        let total =
            flat.map_or((1.0 + material.restitution) * closing_speed / w.normal, |it| it.normal.middle);
        let normal = AlongNormal { middle: total, skew: 0.0 };
        let pressed_slip = w.slip_after::<ROTATION>(slip, normal);
        let friction = flat.map_or_else(|| coulomb(&w, pressed_slip, 0.0, total, material), |it| it.friction);
        let impulse = Impulse { normal, friction };
        let after = jacobian.apply::<ROTATION>(inverse_mass, before, impulse);
        // In a flat impact the two impulses act together, and otherwise friction comes second.
        let (last_opening, first_slip) = match flat {
            Some(_) => (jacobian.normal_speed::<ROTATION>(&after).middle, slip),
            None => (opening + w.normal * total, pressed_slip),
        };
        Self {
            shift,
            jacobian,
            closing_speed,
            impulse,
            impact_loss: 0.5 * (closing_speed - last_opening) * total,
            friction_loss: -0.5 * (first_slip + jacobian.slip::<ROTATION>(&after)) * friction,
        }
    }
}

fn coulomb(
    w: &InverseEffectiveMass<f32>,
    slip: f32,
    so_far: f32,
    normal: f32,
    material: LaneMaterial<f32>,
) -> f32 {
    w.solve_friction(slip, so_far, Some(material.static_friction * normal), material.friction * normal)
}

/// The normal and friction impulses of a face that lands flat, solved together, since friction alone would tip it.
/// `None` if it does tip.
fn flat_impact(
    jacobian: &ContactJacobian<f32>,
    inverse_mass: &InverseMass<f32>,
    before: PairVelocity<f32>,
    material: LaneMaterial<f32>,
) -> Option<Impulse<f32>> {
    const MAX_PASSES: u32 = 24;
    let (speed, slip) = (jacobian.normal_speed::<true>(&before), jacobian.slip::<true>(&before));
    if speed.ends::<true>().iter().any(|&speed| speed >= 0.0) {
        return None;
    }
    let (w, mut friction) = (jacobian.inverse_mass::<true>(inverse_mass), 0.0);
    for _ in 0..MAX_PASSES {
        let wanted = speed.times(-1.0 - material.restitution).minus(w.opening_by_friction(friction));
        let normal = w.solve_normal::<true>(wanted, None);
        let next = coulomb(
            &w,
            w.slip_after::<true>(slip, normal) + w.tangent * friction,
            friction,
            normal.middle,
            material,
        );
        if (next - friction).abs() <= 1e-4 * normal.middle {
            return (normal.skew.abs() < normal.middle).then_some(Impulse { normal, friction });
        }
        friction = next;
    }
    None
}
