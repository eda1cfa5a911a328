//! Changes to the document, and their undoing. Undo restores the document; rewinding moves time.

use super::{Ghost, Session};
use crate::{
    kit::{AnyIntent, Deed, Effect, Entry, Field, Gesture, Hidden, List, NEW_GAME, Touch},
    preset::{Document, Preset, Staging},
    simulation::{Event, Input, Knob, Simulation},
};

/// A document to go back to.
struct Memory {
    document: Document,
    slide: usize,
    reach: Reach,
}

/// How much of the document a change touched.
#[derive(Clone, Copy, PartialEq)]
enum Reach {
    /// One live or display constant.
    Constant(usize),
    /// Anything else in the open slide.
    Preset,
    Slides,
}

#[derive(Default)]
pub struct UndoStack {
    past: Vec<Memory>,
    future: Vec<Memory>,
    /// What is being changed by the gesture under way. All of one gesture is undone at once.
    gesture: Option<String>,
}

impl UndoStack {
    const DEPTH: usize = 200;
}

impl Session {
    pub fn can_undo(&self) -> bool {
        !self.undo.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undo.future.is_empty()
    }

    pub fn undo(&mut self) {
        let undone = self.undo.past.pop().map(|memory| self.exchange(memory));
        self.undo.future.extend(undone);
    }

    pub fn redo(&mut self) {
        let redone = self.undo.future.pop().map(|memory| self.exchange(memory));
        self.undo.past.extend(redone);
    }

    /// Goes back to a memory, and returns the way forward again.
    fn exchange(&mut self, Memory { mut document, slide, reach }: Memory) -> Memory {
        self.end_gesture();
        let mut left = Memory { document: self.document.clone(), slide: self.slide, reach };
        if reach == Reach::Slides || slide != self.slide {
            self.document = document;
            self.go_to_slide(slide);
            return Memory { reach: Reach::Slides, ..left };
        }
        // A rewind may have gone back to before a slider was moved, so only what the change touched is restored.
        let constants = &mut document.slides[slide].preset.setup.constants;
        if let Reach::Constant(constant) = reach {
            left.document.slides[slide].preset.setup.constants[constant] =
                self.simulation.constants_by(u64::MAX)[constant];
            self.send(constant, constants[constant]);
            return left;
        }
        for (index, _) in
            self.lab().constants().iter().enumerate().filter(|(_, it)| it.effect != Effect::Setup)
        {
            constants[index] = self.preset().setup.constants[index];
        }
        self.follow(document.slides[slide].preset.clone());
        self.document = document;
        left
    }

    /// The next change is a new step to undo.
    pub fn end_gesture(&mut self) {
        self.undo.gesture = None;
    }

    fn remember(&mut self, what: &str, reach: Reach) {
        if self.undo.gesture.replace(what.to_owned()).as_deref() != Some(what) {
            self.undo.future.clear();
            self.undo.past.push(Memory { document: self.document.clone(), slide: self.slide, reach });
            self.undo.past.drain(..self.undo.past.len().saturating_sub(UndoStack::DEPTH));
        }
    }

    /// Takes a value that the knob's field has checked. It is refused if the scene cannot bear it.
    pub fn set(&mut self, knob: &Knob, value: f64) -> Result<(), String> {
        let key = knob.series.key();
        if let Some(constant) = knob.constant().filter(|_| knob.field.effect != Effect::Setup) {
            if self.constants()[constant] != value {
                self.remember(&key, Reach::Constant(constant));
                self.send(constant, value);
                knob.set(&mut self.preset_mut().setup, value);
            }
            return Ok(());
        }
        // A body's starting value restarts the run, and what it did before is worth comparing with.
        let compares = knob.constant().is_none()
            && self.undo.gesture.as_ref() != Some(&key)
            && self.simulation.end() > 0;
        let before = compares.then(|| self.simulation.clone());
        self.edit(&key, |preset| knob.set(&mut preset.setup, value))?;
        before.into_iter().for_each(|before| self.haunt(before));
        Ok(())
    }

    /// Changes the present preset, unless that makes its scene faulty. `what` names the gesture.
    pub fn edit(&mut self, what: &str, change: impl FnOnce(&mut Preset)) -> Result<(), String> {
        let mut preset = self.preset().clone();
        change(&mut preset);
        if preset.setup != self.preset().setup {
            if let Some(fault) = preset.setup.faults().first() {
                return Err(fault.to_string());
            }
            preset.drop_stale_names();
        }
        if preset != *self.preset() {
            self.remember(what, Reach::Preset);
            self.follow(preset);
        }
        Ok(())
    }

    pub fn edit_entry(&mut self, entry: Entry, change: impl FnOnce(&mut dyn List)) -> Result<(), String> {
        self.end_gesture();
        let mut renamed = None;
        self.edit("entry", |preset| {
            preset.setup.edit_scene(|scene| {
                let index =
                    Field::find(scene.fields(), entry.list).expect("an entry names a field of its scene");
                let list = scene.slot_mut(index).list_mut().expect("an entry names a list");
                let (count, old) = (list.count(), list.item(entry.index).name());
                change(list);
                renamed = old.zip((list.count() == count).then(|| list.item(entry.index).name()).flatten());
            });
            renamed.iter().for_each(|(old, new)| preset.staging.rename(old, new));
        })?;
        // The old name stays beside the new, for an undo. A plot of what does not exist is not drawn.
        let mut plots = Staging { plots: Some(self.plots.clone()), ..Staging::default() };
        renamed.iter().for_each(|(old, new)| plots.rename(old, new));
        let added: Vec<String> =
            plots.plots.into_iter().flatten().filter(|plot| !self.plots.contains(plot)).collect();
        self.plots.extend(added);
        Ok(())
    }

    /// The copy has no name, and lies on the original: a drag takes the topmost, which is the copy.
    pub fn duplicate_entry(&mut self) -> Result<(), String> {
        let Some((entry, _)) = self.selected_entry() else { return Ok(()) };
        self.edit_entry(entry, |list| {
            list.duplicate(entry.index);
            let copy = list.item_mut(list.count() - 1);
            Field::find(copy.fields(), "name").into_iter().for_each(|name| copy.slot_mut(name).unset());
        })
    }

    pub fn delete_entry(&mut self) -> Result<(), String> {
        let Some((entry, _)) = self.selected_entry() else { return Ok(()) };
        self.edit_entry(entry, |list| list.delete(entry.index))?;
        self.view.selection = None;
        Ok(())
    }

    /// Changes the list of slides, and opens the one whose place `change` returns.
    pub fn edit_slides(&mut self, change: impl FnOnce(&mut Document, usize) -> usize) {
        self.end_gesture();
        self.keep_arrangement();
        self.remember("slides", Reach::Slides);
        let slide = change(&mut self.document, self.slide);
        self.go_to_slide(slide);
    }

    pub fn retitle_lesson(&mut self, title: String) {
        self.remember("lesson", Reach::Preset);
        self.document.lesson = Some(title);
    }

    /// Makes the run agree with `preset`: by events where it can, and otherwise by a restart.
    fn follow(&mut self, preset: Preset) {
        let (old, fields) = (self.preset().clone(), self.lab().constants());
        let changed: Vec<usize> =
            (0..fields.len()).filter(|&at| old.setup.constants[at] != preset.setup.constants[at]).collect();
        let rebuilds = changed.iter().any(|&constant| fields[constant].effect == Effect::Setup);
        if old.staging.hidden != preset.staging.hidden {
            self.view.hidden = Hidden(preset.staging.hidden.clone());
        }
        if rebuilds || !old.setup.differs_only_in_constants(&preset.setup) {
            *self.preset_mut() = preset;
            self.ghost.take_if(|ghost| !ghost.pinned && rebuilds);
            return self.restart();
        }
        changed.into_iter().for_each(|constant| self.send(constant, preset.setup.constants[constant]));
        *self.preset_mut() = preset;
        if old.staging.controls != self.staging().controls {
            self.take_stock();
        }
    }

    fn send(&mut self, constant: usize, value: f64) {
        if self.lab().constants()[constant].effect == Effect::Display {
            self.simulation.display(constant, value);
            self.ghost.iter_mut().for_each(|ghost| ghost.simulation.display(constant, value));
        } else {
            self.input(Input::Set { constant, value });
        }
        self.preset_mut().setup.constants[constant] = value;
    }

    /// An event in the run. In the past it forks the run, and the old one stays as the ghost.
    pub fn input(&mut self, input: Input) {
        if self.simulation.now() < self.simulation.end() {
            self.haunt(self.simulation.clone());
        }
        if !matches!(input, Input::Set { .. }) {
            self.close_step();
        }
        self.simulation.input(input);
    }

    /// Starts again. If the person has changed a constant on the way, the run so far stays as the ghost.
    pub fn start_again(&mut self) {
        let is_change =
            |event: &Event| event.by_person && event.step > 0 && matches!(event.input, Input::Set { .. });
        if self.simulation.events().iter().any(is_change) {
            self.haunt(self.simulation.clone());
        }
        self.restart();
    }

    /// Starts again and plays. A game of chance is dealt anew by the run's first event, so the preset stays as it is.
    pub fn play_again(&mut self) {
        self.start_again();
        if let Some(action) = self.lab().actions().iter().position(|action| action.key == NEW_GAME) {
            self.games_dealt += 1;
            self.ghost.take_if(|ghost| !ghost.pinned);
            self.input(Input::Act(Deed { action, arguments: vec![self.games_dealt.into()] }));
        }
        self.play();
    }

    fn haunt(&mut self, simulation: Simulation) {
        if !self.ghost.as_ref().is_some_and(|ghost| ghost.pinned) {
            self.ghost = Some(Ghost { simulation, pinned: false, label: "earlier run".to_owned() });
        }
    }

    /// Keeps the run as it is now, to compare later ones with.
    pub fn pin(&mut self) {
        self.ghost =
            Some(Ghost { simulation: self.simulation.clone(), pinned: true, label: "pinned run".to_owned() });
    }

    /// Starts again, with a ghost that has the other option of a choice.
    pub fn compare(&mut self, knob: &Knob) -> Result<(), String> {
        let mut other = self.preset().setup.clone();
        let present = knob.get(&other.constants, &*other.scene).unwrap_or(0.0);
        knob.set(&mut other, 1.0 - present);
        if let Some(fault) = other.faults().first() {
            return Err(fault.to_string());
        }
        let label =
            format!("{} {}", knob.field.spell(1.0 - present), knob.field.quantity.label.to_lowercase());
        self.ghost = Some(Ghost { simulation: Simulation::new(other), pinned: true, label });
        self.restart();
        self.play();
        Ok(())
    }

    pub fn gesture(&mut self, gesture: Gesture) -> Result<(), String> {
        let run = &self.simulation.state().run;
        let is_live = self.is_playing() && self.simulation.now() >= self.simulation.end();
        match run.gesture(&mut self.view, gesture) {
            AnyIntent::Nothing => {}
            // A pointer that only passes over must not wake a paused game or fork a replay.
            AnyIntent::Act(_) if gesture.touch == Touch::Hover && !is_live => {}
            AnyIntent::Act(deed) => self.play_input(Input::Act(deed)),
            AnyIntent::Edit(edit) => self.edit("scene", |preset| preset.setup.edit_scene(edit))?,
        }
        Ok(())
    }
}
