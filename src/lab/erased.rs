//! Type-erased labs, so that the workbench treats them all alike.

use std::{any::Any, marker::PhantomData, sync::Arc};

use super::{
    ActionSpec, Actions, AnyAction, Buttons, Edit, Entry, EntryForm, Fault, Game, Import, ImportContent,
    ImportFormat, Imported, Info, Intent, Lab,
    saved::{Loaded, SavedValue},
};
use crate::{
    draw::{Drawing, Gesture, View},
    formula::Probe,
    schema::{Constants, Data, Declared, Field, ObjectId, Record, Rgb, Row, Sliders},
};

/// A kind of lab. Constants travel as numbers, in the order of their declaration, and then the sliders.
pub trait AnyLab: Sync {
    fn info(&self) -> &'static Info;
    fn constants(&self) -> &'static [Field];
    fn actions(&self) -> &'static [ActionSpec];
    fn default_constants(&self) -> Vec<f64>;
    fn default_scene(&self) -> Box<dyn Record>;
    fn import_format(&self) -> Option<ImportFormat>;
    fn import(
        &self,
        content: ImportContent,
        scene: &mut dyn Record,
        constants: &mut Vec<f64>,
        sliders: &Arc<[Field]>,
    ) -> Imported;
    fn remarks(&self, scene: &dyn Record, constants: &[f64], sliders: &Arc<[Field]>) -> Vec<Fault>;
    fn check(&self, scene: &dyn Record, constants: &[f64], sliders: &Arc<[Field]>) -> Vec<Fault>;
    fn scene_size(&self, scene: &dyn Record, constants: &[f64]) -> f64;
    fn complete_edit(
        &self,
        before: &dyn Record,
        scene: &mut dyn Record,
        constants: &mut Vec<f64>,
        sliders: &Arc<[Field]>,
    );
    fn start(&self, scene: &dyn Record, constants: &[f64], sliders: &Arc<[Field]>, seed: u64)
    -> Box<dyn Run>;
}

impl PartialEq for dyn AnyLab {
    fn eq(&self, other: &Self) -> bool {
        self.info().id == other.info().id
    }
}

impl std::fmt::Debug for dyn AnyLab {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(self.info().id)
    }
}

/// A lab's state at one step, with its constants as they then are.
pub trait Run: Send + Sync {
    fn boxed(&self) -> Box<dyn Run>;
    fn constants(&self) -> Vec<f64>;
    fn set(&mut self, constant: usize, value: f64);
    fn apply(&mut self, action: &AnyAction);
    fn step(&mut self, buttons: Buttons, probe: Probe);
    fn halted(&self) -> Option<String>;
    fn series(&self, row: &mut Row);
    fn draw(&self, view: &View, probe: Probe) -> Drawing;
    fn gesture(&self, view: &mut View, gesture: Gesture) -> AnyIntent;
    fn snapshot(&self) -> Arc<dyn Record>;
    fn progress(&self) -> SavedValue;
    fn resume(&mut self, progress: &SavedValue) -> Loaded<()>;
    fn bytes(&self) -> usize;
    fn find(&self, name: &str) -> Option<ObjectId>;
    fn select(&mut self, selection: Option<ObjectId>);
    fn colour(&self, name: &str) -> Option<Rgb>;
    fn entry(&self, view: &View) -> Option<Entry>;
    fn object(&self, entry: Entry) -> Option<ObjectId>;
    fn entry_form(&self, entry: Entry) -> Option<EntryForm>;
    fn iterations(&self) -> Vec<(Box<dyn Run>, f64)>;
    fn game(&self) -> Option<Game>;
}

impl Clone for Box<dyn Run> {
    fn clone(&self) -> Self {
        self.boxed()
    }
}

pub enum AnyIntent {
    Nothing,
    Act(AnyAction),
    Edit(Edit<dyn Record>),
    Set(Vec<(&'static str, f64)>),
}

/// Makes an entry for the list of labs.
pub const fn erase<L: Lab>() -> &'static dyn AnyLab {
    &Erased::<L>(PhantomData)
}

struct Erased<L>(PhantomData<fn() -> L>);

fn constants_of<L: Lab>(values: &[f64], sliders: &Arc<[Field]>) -> L::Constants {
    let mut k = L::Constants::default();
    k.slots_mut().zip(values).for_each(|(slot, &value)| slot.set(Data::Number(value)));
    *k.sliders_mut() =
        Sliders { fields: sliders.clone(), values: values[L::Constants::FIELDS.len()..].to_vec() };
    k
}

fn scene_of<L: Lab>(scene: &dyn Record) -> &L::Scene {
    (scene as &dyn Any).downcast_ref().expect("a scene stays with its own lab")
}

fn scene_of_mut<L: Lab>(scene: &mut dyn Record) -> &mut L::Scene {
    (scene as &mut dyn Any).downcast_mut().expect("a scene stays with its own lab")
}

impl<L: Lab> AnyLab for Erased<L> {
    fn info(&self) -> &'static Info {
        const { &L::INFO }
    }
    fn constants(&self) -> &'static [Field] {
        L::Constants::FIELDS
    }
    fn actions(&self) -> &'static [ActionSpec] {
        L::Action::SPECS
    }
    fn default_constants(&self) -> Vec<f64> {
        L::Constants::default().numbers()
    }
    fn default_scene(&self) -> Box<dyn Record> {
        Box::new(L::Scene::default())
    }
    fn import_format(&self) -> Option<ImportFormat> {
        L::IMPORT.map(|import| match import {
            Import::Map(format, _) => ImportFormat::Map(format),
            Import::Text(extensions, _) => ImportFormat::Text(extensions),
        })
    }
    fn import(
        &self,
        content: ImportContent,
        scene: &mut dyn Record,
        constants: &mut Vec<f64>,
        sliders: &Arc<[Field]>,
    ) -> Imported {
        let (scene, mut k) = (scene_of_mut::<L>(scene), constants_of::<L>(constants, sliders));
        match (L::IMPORT, content) {
            (Some(Import::Map(_, import)), ImportContent::Map(map)) => import(map, scene, &mut k)?,
            (Some(Import::Text(_, import)), ImportContent::Text(text)) => import(text, scene, &mut k)?,
            _ => unreachable!("a file is read in its lab's format"),
        }
        *constants = k.values();
        Ok(())
    }
    fn check(&self, scene: &dyn Record, constants: &[f64], sliders: &Arc<[Field]>) -> Vec<Fault> {
        L::check(scene_of::<L>(scene), &constants_of::<L>(constants, sliders))
    }
    fn remarks(&self, scene: &dyn Record, constants: &[f64], sliders: &Arc<[Field]>) -> Vec<Fault> {
        L::remarks(scene_of::<L>(scene), &constants_of::<L>(constants, sliders))
    }
    fn scene_size(&self, scene: &dyn Record, constants: &[f64]) -> f64 {
        L::scene_size(scene_of::<L>(scene), &constants_of::<L>(constants, &Arc::default()))
    }
    fn complete_edit(
        &self,
        before: &dyn Record,
        scene: &mut dyn Record,
        constants: &mut Vec<f64>,
        sliders: &Arc<[Field]>,
    ) {
        let mut k = constants_of::<L>(constants, sliders);
        L::complete_edit(scene_of::<L>(before), scene_of_mut::<L>(scene), &mut k);
        *constants = k.values();
    }
    fn start(
        &self,
        scene: &dyn Record,
        constants: &[f64],
        sliders: &Arc<[Field]>,
        seed: u64,
    ) -> Box<dyn Run> {
        let k = constants_of::<L>(constants, sliders);
        Box::new(Running { lab: L::start(scene_of::<L>(scene), &k, seed), k })
    }
}

#[derive(Clone)]
struct Running<L: Lab> {
    lab: L,
    k: L::Constants,
}

impl<L: Lab> Run for Running<L> {
    fn boxed(&self) -> Box<dyn Run> {
        Box::new(self.clone())
    }
    fn constants(&self) -> Vec<f64> {
        self.k.values()
    }
    fn set(&mut self, constant: usize, value: f64) {
        match constant.checked_sub(L::Constants::FIELDS.len()) {
            Some(slider) => self.k.sliders_mut().values[slider] = value,
            None => self.k.slot_mut(constant).set(Data::Number(value)),
        }
    }
    fn apply(&mut self, action: &AnyAction) {
        self.lab.apply(&self.k, L::Action::from_erased(action));
    }
    fn step(&mut self, buttons: Buttons, probe: Probe) {
        self.lab.step(&self.k, buttons, probe);
    }
    fn halted(&self) -> Option<String> {
        self.lab.halted()
    }
    fn series(&self, row: &mut Row) {
        self.lab.series(&self.k, row);
    }
    fn draw(&self, view: &View, probe: Probe) -> Drawing {
        self.lab.draw(&self.k, view, probe)
    }
    fn gesture(&self, view: &mut View, gesture: Gesture) -> AnyIntent {
        match self.lab.gesture(&self.k, view, gesture) {
            Intent::Nothing => AnyIntent::Nothing,
            Intent::Act(action) => AnyIntent::Act(action.erase()),
            Intent::Set(values) => AnyIntent::Set(values),
            Intent::Edit(edit) => AnyIntent::Edit(Box::new(|scene| edit(scene_of_mut::<L>(scene)))),
        }
    }
    fn snapshot(&self) -> Arc<dyn Record> {
        Arc::new(self.lab.snapshot(&self.k))
    }
    fn progress(&self) -> SavedValue {
        self.lab.progress()
    }
    fn resume(&mut self, progress: &SavedValue) -> Loaded<()> {
        self.lab.resume(progress)
    }
    fn bytes(&self) -> usize {
        size_of::<Self>() + self.lab.heap_bytes()
    }
    fn find(&self, name: &str) -> Option<ObjectId> {
        self.lab.find(name)
    }
    fn select(&mut self, selection: Option<ObjectId>) {
        self.lab.select(selection);
    }
    fn colour(&self, name: &str) -> Option<Rgb> {
        self.lab.colour(name)
    }
    fn entry(&self, view: &View) -> Option<Entry> {
        self.lab.entry(view)
    }
    fn object(&self, entry: Entry) -> Option<ObjectId> {
        self.lab.object(entry)
    }
    fn entry_form(&self, entry: Entry) -> Option<EntryForm> {
        self.lab.entry_form(&self.k, entry)
    }
    fn iterations(&self) -> Vec<(Box<dyn Run>, f64)> {
        let erased = |(lab, error)| (Box::new(Self { lab, k: self.k.clone() }) as Box<dyn Run>, error);
        self.lab.iterations(&self.k).into_iter().map(erased).collect()
    }
    fn game(&self) -> Option<Game> {
        self.lab.game(&self.k)
    }
}
