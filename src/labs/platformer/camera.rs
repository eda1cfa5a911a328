//! The camera that follows the player.

use glam::{DVec2, dvec2};

use super::{PlatformerConstants, state::Platformer, tools};
use crate::{draw::View, formula::math::clamp};

/// The tiles in view at a zoom of 1, if the viewport has their shape.
pub const TILES_IN_VIEW: DVec2 = dvec2(21.0, 12.0);

/// Limited, so that a frame's cost does not depend on the map.
pub fn clamp_zoom(wanted: f64) -> f64 {
    clamp(wanted, 0.3, 4.0)
}

/// The part of the level that is in view.
pub struct FollowCamera {
    pub centre: DVec2,
    half_size: DVec2,
    /// Where the centre is when it only follows the player.
    pub followed: DVec2,
}

impl FollowCamera {
    pub fn new(lab: &Platformer, k: &PlatformerConstants, view: &View) -> Self {
        let per_point = (TILES_IN_VIEW.element_product() / view.size.element_product()).sqrt() * k.cell;
        let half_size = view.size * per_point / (2.0 * clamp_zoom(view.look.zoom));
        let (player, extent) = (&lab.world.player, lab.world.level.size().as_dvec2() * k.cell);
        let stopped = |centre: DVec2| centre.min(extent - half_size).max(half_size);
        let followed = stopped(player.centre_at(view.blend) + half_size * dvec2(0.2, -0.1));
        let pan = if tools::brush(view).is_some() { view.look.pan } else { DVec2::ZERO };
        Self { centre: stopped(followed + pan), half_size, followed }
    }

    pub fn on_plane(&self, at: DVec2) -> DVec2 {
        self.centre + at * self.half_size
    }
}
