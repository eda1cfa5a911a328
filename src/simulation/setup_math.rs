//! Changes to a setup's sliders and quantities.

use std::sync::Arc;

use super::{Input, Parameter, QuantitySpec, Setup, SliderSpec, State, UserMath, variables::Variables};
use crate::{
    formula::{Expression, Scope},
    lab::{EditableFormula, Fault},
    schema::{Data, Field, Kind, Record, Stored},
};

impl Setup {
    pub fn sliders(&self) -> Vec<SliderSpec> {
        let values = &self.constants[self.lab.constants().len()..];
        self.math.sliders.iter().zip(values).map(|(field, &value)| SliderSpec::of(field, value)).collect()
    }

    /// Events follow their slider, and are dropped if it is gone or no longer takes their value.
    pub fn set_sliders(&mut self, sliders: &[SliderSpec]) -> Result<(), Fault> {
        let fields = sliders
            .iter()
            .enumerate()
            .map(|(index, spec)| spec.field(index))
            .collect::<Result<Arc<[_]>, _>>()?;
        let (first, old) = (self.lab.constants().len(), self.sliders());
        self.events.retain_mut(|event| match &mut event.input {
            Input::Set { constant, value } if *constant >= first => {
                let index = same_slider(&old, *constant - first, sliders);
                *constant = first + index.unwrap_or_default();
                index.is_some_and(|index| fields[index].check(*value).is_ok())
            }
            _ => true,
        });
        self.constants.splice(first.., sliders.iter().map(|slider| slider.value));
        Arc::make_mut(&mut self.math).sliders = fields;
        Ok(())
    }

    pub fn quantities_mut(&mut self) -> &mut Vec<QuantitySpec> {
        &mut Arc::make_mut(&mut self.math).quantities
    }

    /// With the sliders and quantities of `other`. A slider that both have keeps its value here, if it can.
    pub fn with_math_of(&self, other: &Self) -> Self {
        let (mut setup, old, mut sliders) = (self.clone(), self.sliders(), other.sliders());
        for (index, kept) in old.iter().enumerate() {
            if let Some(at) = same_slider(&old, index, &sliders) {
                sliders[at].value = other.math.sliders[at].check(kept.value).unwrap_or(sliders[at].value);
            }
        }
        setup.set_sliders(&sliders).expect("`other` has these sliders");
        setup.math = other.math.clone();
        setup
    }

    /// What was typed in the place of one of the lab's formulas.
    pub fn formula(&self, formula: &EditableFormula) -> Option<String> {
        String::from_data(self.scene.slot(Field::find(self.scene.fields(), formula.key)?).get()?)
    }

    pub fn set_formula(&mut self, formula: &EditableFormula, text: &str) {
        self.edit_scene(|scene| {
            let slot = scene.slot_mut(Field::find(scene.fields(), formula.key).expect("its scene holds it"));
            if text == formula.usual { slot.unset() } else { slot.set(Data::Text(text.to_owned())) }
        });
    }

    /// What a quantity may name. `start` is the first state of this setup.
    pub fn scope(&self, start: &State) -> Scope {
        Variables::new(&Parameter::all(self), &*self.scene, &*start.run, start.quantities.series()).scope
    }

    /// Writes a new name into the typed formulas. `scope` is what a quantity could name before the change.
    pub fn rename_in_formulas(&mut self, scope: &Scope, old: &str, new: &str) {
        for formula in self.lab.info().editable_formulas {
            if let Some(text) = self.formula(formula).filter(|_| formula.own.iter().all(|own| own.key != old))
            {
                self.set_formula(formula, &Expression::renamed(&text, scope, old, new));
            }
        }
        for quantity in self.quantities_mut() {
            quantity.formula = Expression::renamed(&quantity.formula, scope, old, new);
        }
        self.edit_scene(|scene| rename_in_record(scene, &|text| Expression::renamed(text, scope, old, new)));
    }

    /// Removes the quantities of things that have left the scene. A file that had one would not open again.
    pub(super) fn drop_stale_quantities(&mut self) {
        while !self.math.quantities.is_empty()
            && let Some(Fault { key: UserMath::QUANTITIES, index: Some(index), .. }) = self.faults().pop()
        {
            self.quantities_mut().remove(index);
        }
    }
}

fn rename_in_record(record: &mut dyn Record, renamed: &dyn Fn(&str) -> String) {
    for (index, field) in record.fields().iter().enumerate() {
        let slot = record.slot_mut(index);
        if let Some(list) = slot.list_mut() {
            (0..list.count()).for_each(|item| rename_in_record(list.item_mut(item), renamed));
        } else if matches!(field.kind, Kind::Formula)
            && let Some(Data::Text(text)) = slot.get()
        {
            slot.set(Data::Text(renamed(&text)));
        }
    }
}

/// The place in `new` of a slider of `old`: that of its name, or its own place if it has been renamed.
fn same_slider(old: &[SliderSpec], index: usize, new: &[SliderSpec]) -> Option<usize> {
    let is_renamed = || old.len() == new.len() && old.iter().all(|slider| slider.name != new[index].name);
    new.iter().position(|slider| slider.name == old[index].name).or_else(|| is_renamed().then_some(index))
}
