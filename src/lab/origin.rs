//! Starting a game again with another seed.

use std::sync::Arc;

use super::{
    Lab,
    saved::{Hexadecimal, LoadError, Loaded, Saved, SavedValue, check_keys},
    saved_scene::{load_record, save_record},
};

/// What a game started from, kept so that playing again can start it with another seed.
#[derive(Clone)]
pub struct Origin<L: Lab> {
    pub scene: Arc<L::Scene>,
    pub seed: u64,
}

/// The key of the action that calls `Origin::new_game`. A game without randomness needs none.
pub const NEW_GAME: &str = "new_game";

impl<L: Lab> Origin<L> {
    pub fn new(scene: &L::Scene, seed: u64) -> Self {
        Self { scene: Arc::new(scene.clone()), seed }
    }

    /// The same scene, with a different seed for each number.
    pub fn new_game(&self, k: &L::Constants, number: f64) -> L {
        /// Odd and large, so that the games of one seed are not those of the next.
        const STRIDE: u64 = 0x9e37_79b9_7f4a_7c15;
        L::start(&self.scene, k, self.seed.wrapping_add(STRIDE.wrapping_mul(number as u64)))
    }
}

/// A snapshot's own scene is a game half played, so it stores this one too.
impl<L: Lab> Saved for Origin<L> {
    fn save(&self) -> SavedValue {
        let scene = save_record(&*self.scene, &L::Scene::default());
        SavedValue::from_iter([("seed", Hexadecimal(self.seed).save()), ("scene", scene)])
    }

    fn load(value: &SavedValue) -> Loaded<Self> {
        check_keys(value, &["seed", "scene"])?;
        let Hexadecimal(seed) = Saved::load(&value["seed"]).map_err(|error| error.under("seed"))?;
        let mut scene = L::Scene::default();
        load_record(&mut scene, &value["scene"]).map_err(|error| error.under("scene"))?;
        match L::check(&scene, &L::Constants::default()).first() {
            Some(fault) => Err(LoadError::new(fault.to_string()).under("scene")),
            None => Ok(Self { scene: Arc::new(scene), seed }),
        }
    }
}
