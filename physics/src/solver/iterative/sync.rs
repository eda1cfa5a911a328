//! Brings what the solver remembers into line with whatever was changed since the last step.

use std::sync::atomic::{AtomicBool, Ordering};

use super::{
    IterativeSolver,
    bodies::BodyStore,
    body_table::{BodyTable, Edits},
    graph::ConstraintGraph,
    sub_step::SubStep,
    tiles::tile_of,
};
use crate::{Body, BodyId, Halt, Joint, Shape, StepSettings, World, simd::Vector, solver::threads::Threads};

/// In m/s and rad/s. Past these, single precision and the search for impacts cannot follow a body.
const MAX_SPEED: f64 = 2000.0;
const MAX_SPIN: f64 = 2000.0;
const MAX_BALL_SPIN: f64 = 200_000.0;

impl IterativeSolver {
    /// `last` are the settings of the last step, if what it left can be trusted. Tells whether the loads may have
    /// changed, because bodies have.
    pub(super) fn sync(
        &mut self,
        world: &World,
        settings: &StepSettings,
        last: Option<StepSettings>,
        threads: Threads,
    ) -> Result<bool, Halt> {
        let (bodies, mut pinned) =
            (&world.bodies, world.joints.iter().filter_map(Joint::non_colliding).collect::<Vec<_>>());
        pinned.sort_unstable();
        let keeps_slots = last
            .is_some_and(|last| (last.rotation, last.arena) == (settings.rotation, settings.arena))
            && pinned == self.store.table.pinned
            && !self.graph.wants_new_tiles();
        let is_edited = !(keeps_slots && self.read(bodies, settings, threads));
        if is_edited {
            bodies.iter().try_for_each(check_speed)?;
            if !(keeps_slots && self.edit(bodies, settings)) {
                self.rebuild(
                    bodies,
                    pinned,
                    settings,
                    last.is_some_and(|last| last.rotation == settings.rotation),
                );
            }
            self.read(bodies, settings, threads);
            self.body_forces = Default::default();
        }
        let material = |it: &StepSettings| (it.restitution, it.friction, it.static_friction);
        if last.is_some_and(|last| material(&last) != material(settings)) {
            let table = &self.store.table;
            threads.for_each(self.graph.sets.iter_mut(), |set| set.repack(table, settings));
        }
        // The last step looked ahead for impacts with its own settings.
        if last != Some(*settings) {
            let (all, sub_step) = (self.store.all(), SubStep::new(settings));
            all.table
                .slot_of_body
                .iter()
                .for_each(|&slot| self.graph.add_candidates_of(slot, &all, &sub_step));
        }
        Ok(is_edited)
    }

    /// False if the bodies are not those in the table, or one is too fast.
    fn read(&mut self, bodies: &[Body], settings: &StepSettings, threads: Threads) -> bool {
        if bodies.len() != self.store.table.slot_of_body.len() {
            return false;
        }
        let (fits, mut disturbed) = (AtomicBool::new(true), vec![Vec::new(); self.store.table.filled.len()]);
        threads.for_each(self.store.tiles().zip(&mut disturbed), |(mut tile, disturbed)| {
            if !tile.read(bodies, settings, |body| check_speed(body).is_ok(), disturbed) {
                fits.store(false, Ordering::Relaxed);
            }
        });
        let (all, sub_step) = (self.store.all(), SubStep::new(settings));
        disturbed.into_iter().flatten().for_each(|slot| self.graph.add_candidates_of(slot, &all, &sub_step));
        fits.into_inner()
    }

    /// Each tile writes its own bodies, which its thread's cache holds.
    pub(super) fn write(&mut self, mut bodies: &mut [Body], settings: &StepSettings, threads: Threads) {
        let tiles: Vec<_> = self.store.tiles().collect();
        let mut runs: Vec<_> = tiles.iter().map(|_| Vec::new()).collect();
        for slots in tiles[0].table.slot_of_body.chunk_by(|&a, &b| tile_of(a) == tile_of(b)) {
            runs[tile_of(slots[0])]
                .push((slots, bodies.split_off_mut(..slots.len()).expect("each has a slot")));
        }
        threads.for_each(tiles.iter().zip(runs), |(tile, runs)| {
            runs.into_iter().for_each(|(slots, bodies)| tile.write(slots, bodies, settings));
        });
    }

    /// Touches only the pairs of the bodies that were added, changed or removed. False if there is no room for that.
    fn edit(&mut self, bodies: &[Body], settings: &StepSettings) -> bool {
        let tile_for = |body: &Body| self.graph.tile_near(body.position);
        let Some((table, Edits { removed, changed, added })) =
            self.store.table.edited(bodies, settings.rotation, tile_for)
        else {
            return false;
        };
        let mut all = self.store.all();
        for slot in removed {
            self.graph.remove_body(slot, &mut all);
            all.clear(slot, Vector::default());
        }
        self.store.table = table;
        let mut all = self.store.all();
        changed.iter().chain(&added).for_each(|&slot| all.define(slot, bodies));
        self.graph.redefine_pairs(&changed, all.table, settings);
        true
    }

    fn rebuild(
        &mut self,
        bodies: &[Body],
        pinned: Vec<[BodyId; 2]>,
        settings: &StepSettings,
        inherits: bool,
    ) {
        let mut store = BodyStore::new(BodyTable::new(bodies, pinned, settings.rotation), bodies, settings);
        store.tiles().for_each(|mut tile| _ = tile.read(bodies, settings, |_| true, &mut Vec::new()));
        let mut graph = ConstraintGraph::new(&mut store.all(), settings, &SubStep::new(settings));
        if inherits {
            graph.inherit(&store.table, &self.graph, &self.store.table);
        }
        graph.sets.iter_mut().for_each(|set| set.repack(&store.table, settings));
        (self.store, self.graph) = (store, graph);
    }
}

#[inline]
fn check_speed(body: &Body) -> Result<(), Halt> {
    let limit = if matches!(body.shape, Shape::Ball { .. }) { MAX_BALL_SPIN } else { MAX_SPIN };
    if body.velocity.length_squared() > MAX_SPEED * MAX_SPEED {
        Err(Halt::TooFast { body: body.id, limit: MAX_SPEED })
    } else if body.spin.abs() > limit {
        Err(Halt::SpinsTooFast { body: body.id, limit })
    } else {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use glam::dvec2;

    use super::*;
    use crate::{Arena, BodyType, Processor};

    #[test]
    fn an_edit_leaves_the_pairs_of_other_bodies_where_they_are() {
        let arena = Arena { size: dvec2(100.0, 3.0), walls: true, floor: true };
        let (dt, gravity, attraction, restitution, friction, static_friction) =
            (0.01, 9.81, 0.0, 0.2, 0.5, 0.0);
        let (rigid, iterations, rotation) = (false, 10, true);
        let settings = StepSettings {
            dt,
            gravity,
            attraction,
            restitution,
            friction,
            static_friction,
            rigid,
            iterations,
            rotation,
            arena,
        };
        let ball = |id| {
            Body::new(
                BodyId(id),
                Shape::Ball { radius: 0.1, inertia: 0.5 },
                1.0,
                dvec2(1.0 + f64::from(id), 0.1),
            )
        };
        let (mut world, mut solver) =
            (World { bodies: (0..40).map(ball).collect(), ..World::default() }, IterativeSolver::default());
        let mut step = |world: &mut World| {
            solver.step(Processor::default(), world, &settings, None).unwrap();
            let slot = solver.store.table.slot_of(BodyId(39)).unwrap();
            (slot, solver.graph.sets[0].pairs_of(slot).to_vec())
        };
        let start = step(&mut world);
        assert_eq!(start.1.len(), 1);
        world.bodies.drain(..3);
        assert_eq!(step(&mut world), start);
        world.bodies.push(ball(40));
        assert_eq!(step(&mut world), start);
        world.bodies[0].body_type = BodyType::Kinematic;
        assert_eq!(step(&mut world).0, start.0);
    }
}
