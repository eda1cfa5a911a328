//! Changes to the document, and making the run agree with them.

use super::{Notice, Question, Session, undo_stack::ChangeScope};
use crate::{
    draw::{Gesture, Look, Touch},
    lab::{AnyAction, AnyIntent, Entry, NEW_GAME},
    preset::{Presentation, Preset},
    schema::{Effect, Field, List, Record},
    simulation::{Input, InputEvent, Parameter},
};

impl Session {
    /// Takes a value that the parameter's field has checked. It is refused if it would make the scene faulty.
    pub fn set_parameter(&mut self, parameter: &Parameter, value: f64) -> Result<(), String> {
        let key = parameter.series.key();
        if let Some(constant) = parameter.constant().filter(|_| parameter.field.effect != Effect::Setup) {
            if self.constants()[constant] != value {
                self.push_undo(&key, ChangeScope::Preset);
                self.set_constant(constant, value);
                parameter.set(&mut self.preset_mut().setup, value);
            }
            return Ok(());
        }
        if self.has_built() {
            // By its key, since keeping what was built may move a body in the scene's list.
            self.ask(Question::Built, move |session| {
                session.set_parameter(&session.preset().parameter(&key)?, value)
            });
            return Ok(());
        }
        // A body's starting value restarts the run, and what it did before is worth comparing with.
        let compares =
            parameter.constant().is_none() && !self.undo.is_in_gesture(&key) && self.simulation.end() > 0;
        let before = compares.then(|| self.simulation.clone());
        self.edit(&key, |preset| preset.setup.edit_and_complete(|setup| parameter.set(setup, value)))?;
        before.into_iter().for_each(|before| self.set_ghost(before));
        Ok(())
    }

    /// Changes the present preset, unless that makes its scene faulty. `what` names the gesture.
    pub fn edit(&mut self, what: &str, change: impl FnOnce(&mut Preset)) -> Result<(), String> {
        let mut preset = self.preset().clone();
        change(&mut preset);
        self.replace_preset(what, preset)
    }

    fn replace_preset(&mut self, what: &str, mut preset: Preset) -> Result<(), String> {
        if preset.setup != self.preset().setup {
            if let Some(fault) = preset.setup.faults().first() {
                return Err(fault.to_string());
            }
            if let Some(key) = preset.stale_measurements().first() {
                return Err(format!("`{key}` has measurements; remove them first, under Fit"));
            }
            preset.drop_stale_names();
        }
        let present = self.preset();
        if (&preset.setup, &preset.worksheet, preset.presentation.pause_at)
            != (&present.setup, &present.worksheet, present.presentation.pause_at)
        {
            preset.forget_stale_outcomes(present);
            preset
                .check_worksheet()
                .map_err(|cause| format!("the questions or trials would break: {cause}"))?;
        }
        if self.has_built() && self.restarts(&preset) {
            let (what, before) = (what.to_owned(), self.preset().clone());
            self.ask(Question::Built, move |session| {
                if *session.preset() != before {
                    return Err("What is on screen is now the start. Make your change again.".to_owned());
                }
                session.replace_preset(&what, preset)
            });
        } else if preset != *self.preset() {
            self.push_undo(what, ChangeScope::Preset);
            if preset.worksheet.without_replies() != self.preset().worksheet.without_replies() {
                self.redraft_slide();
            }
            self.apply_preset(preset);
        }
        Ok(())
    }

    pub fn edit_entry(&mut self, entry: Entry, change: impl FnOnce(&mut dyn List)) -> Result<(), String> {
        self.end_gesture();
        let mut renamed = None;
        let scope = self.scope();
        self.edit("entry", |preset| {
            let edit = |scene: &mut dyn Record| {
                let index =
                    Field::find(scene.fields(), entry.list).expect("an entry names a field of its scene");
                let list = scene.slot_mut(index).list_mut().expect("an entry names a list");
                let (count, old) = (list.count(), list.item(entry.index).name());
                change(list);
                renamed = old.zip((list.count() == count).then(|| list.item(entry.index).name()).flatten());
            };
            preset.setup.edit_and_complete(|setup| setup.edit_scene(edit));
            if let Some((old, new)) = renamed.as_ref().filter(|(old, new)| old != new) {
                preset.presentation.rename(old, new);
                preset.rename_measured(|key| {
                    key.rsplit_once('.')
                        .filter(|(owner, _)| owner == old)
                        .map(|(_, value)| format!("{new}.{value}"))
                });
                preset.setup.rename_in_formulas(&scope, old, new);
                preset.worksheet.rename(&scope, old, new);
            }
        })?;
        // Plots keep the old name too, so that an undo brings them back. A plot of a missing name is not drawn.
        let mut plots = Presentation { plots: Some(self.plots.clone()), ..Presentation::default() };
        renamed.iter().for_each(|(old, new)| plots.rename(old, new));
        let added: Vec<String> =
            plots.plots.into_iter().flatten().filter(|plot| !self.plots.contains(plot)).collect();
        self.plots.extend(added);
        Ok(())
    }

    /// The copy is selected. It has no name, unless the lab gives it one.
    pub fn duplicate_entry(&mut self) -> Result<(), String> {
        let Some((entry, _)) = self.selected_entry() else { return Ok(()) };
        let mut last = entry;
        self.edit_entry(entry, |list| {
            list.duplicate(entry.index);
            last.index = list.count() - 1;
            let copy = list.item_mut(last.index);
            Field::find(copy.fields(), "name").into_iter().for_each(|name| copy.slot_mut(name).unset());
        })?;
        self.view.selection = self.simulation.state().run.object(last).or(self.view.selection);
        Ok(())
    }

    pub fn delete_entry(&mut self) -> Result<(), String> {
        let Some((entry, _)) = self.selected_entry() else { return Ok(()) };
        self.edit_entry(entry, |list| list.delete(entry.index))?;
        self.view.selection = None;
        Ok(())
    }

    /// Whether `preset` differs from the present one in a constant that the scene is built from.
    fn rebuilds(&self, preset: &Preset) -> bool {
        self.changes_any(preset, |field| field.effect == Effect::Setup)
    }

    fn changes_any(&self, preset: &Preset, is_wanted: fn(&Field) -> bool) -> bool {
        let values = self.preset().setup.constants.iter().zip(&preset.setup.constants);
        values.zip(self.lab().constants()).any(|((old, new), field)| old != new && is_wanted(field))
    }

    /// Whether the run must start again to agree with `preset`.
    pub(super) fn restarts(&self, preset: &Preset) -> bool {
        let adapted = self.preset().setup.with_math_of(&preset.setup);
        !adapted.differs_only_in_constants(&preset.setup) || self.rebuilds(preset)
    }

    pub(super) fn apply_preset(&mut self, preset: Preset) {
        if preset.presentation.tool != self.presentation().tool {
            (self.view.tool, self.chose_pointing) = (preset.first_tool(), None);
        }
        self.view.shows_engine = preset.shows_engine(self.presenting);
        self.apply_to_run(preset);
        let to_hide = self.preset().hidden(self.simulation.first_state());
        if to_hide != self.to_hide {
            (self.view.hidden, self.to_hide) = (to_hide.clone(), to_hide);
        }
    }

    /// Makes the run agree with `preset`: by events where it can, and otherwise by a restart.
    fn apply_to_run(&mut self, preset: Preset) {
        let old = self.preset().clone();
        if self.restarts(&preset) {
            if self.rebuilds(&preset) {
                self.dismiss_ghost();
            }
            if self.changes_any(&preset, |field| field.reframes) {
                (self.view.look, self.view.selection) = (Look::default(), None);
            }
            *self.preset_mut() = preset;
            return self.restart();
        }
        if old.setup.math != preset.setup.math {
            self.adopt_math(&preset);
        }
        for (constant, &value) in preset.setup.constants.iter().enumerate() {
            if self.preset().setup.constants[constant] != value {
                self.set_constant(constant, value);
            }
        }
        *self.preset_mut() = preset;
        if old.presentation.controls != self.presentation().controls {
            self.refresh_caches();
        }
    }

    pub(super) fn set_constant(&mut self, constant: usize, value: f64) {
        if self.preset().setup.fields()[constant].effect == Effect::Display {
            self.simulation.set_display_constant(constant, value);
            self.ghost.iter_mut().for_each(|ghost| ghost.simulation.set_display_constant(constant, value));
        } else {
            self.input(Input::Set { constant, value });
        }
        self.preset_mut().setup.constants[constant] = value;
    }

    /// An event in the run. In the past it forks the run, and the old one stays as the ghost.
    pub fn input(&mut self, input: Input) {
        if self.simulation.now() < self.simulation.end() {
            self.set_ghost(self.simulation.clone());
        }
        if !matches!(input, Input::Set { .. }) {
            self.close_inspector();
            if self.has_built_later() {
                self.push_undo_with_run();
                self.notice = Some(Notice::BuiltCleared);
            }
        }
        if self.is_building(&input) {
            self.undo.future.clear();
        }
        self.simulation.input(input);
    }

    /// Starts again. If the person has changed a constant on the way, the run so far stays as the ghost.
    pub fn start_again(&mut self) {
        let is_change = |event: &InputEvent| {
            event.by_person && event.step > 0 && matches!(event.input, Input::Set { .. })
        };
        if self.simulation.events().iter().any(is_change) {
            self.set_ghost(self.simulation.clone());
        }
        if self.has_built() {
            self.push_undo_with_run();
            self.notice = Some(Notice::BuiltCleared);
        }
        self.restart();
    }

    /// Starts again and plays. A game of chance gets a new seed from the run's first event, so the preset stays as it is.
    pub fn play_again(&mut self) {
        self.start_again();
        if let Some(action) = self.lab().actions().iter().position(|action| action.key == NEW_GAME) {
            self.games_started += 1;
            self.dismiss_ghost();
            self.input(Input::Act(AnyAction { index: action, arguments: vec![self.games_started.into()] }));
        }
        self.play();
    }

    pub fn gesture(&mut self, gesture: Gesture) -> Result<(), String> {
        let moves_camera =
            matches!(gesture.touch, Touch::Zoom { .. } | Touch::Pan { .. } | Touch::Orbit { .. });
        if self.is_pointing() && !moves_camera {
            return Ok(());
        }
        let run = &self.simulation.state().run;
        let is_live = self.is_playing() && self.simulation.now() >= self.simulation.end();
        match run.gesture(&mut self.view, gesture) {
            AnyIntent::Nothing => {}
            _ if self.is_pointing() => {}
            // A pointer that only passes over must not wake a paused game or fork a replay.
            AnyIntent::Act(_) if gesture.touch == Touch::Hover && !is_live => {}
            AnyIntent::Act(action) => self.play_input(Input::Act(action)),
            AnyIntent::Set(values) if values.iter().all(|(key, _)| self.may_change(key)) => {
                self.push_undo("drag", ChangeScope::Preset);
                for (key, value) in values {
                    let constant =
                        Field::find(self.lab().constants(), key).expect("a lab names its own constants");
                    self.set_constant(constant, value);
                }
            }
            AnyIntent::Set(_) => {}
            AnyIntent::Edit(edit) => {
                self.edit("scene", |preset| preset.setup.edit_and_complete(|setup| setup.edit_scene(edit)))?
            }
        }
        Ok(())
    }
}
