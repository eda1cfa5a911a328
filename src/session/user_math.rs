//! Adding, changing and removing the user's sliders and quantities. The run keeps its place and its input.

use super::Session;
use crate::{
    formula::Scope,
    lab::EditableFormula,
    preset::{Presentation, Preset},
    schema::Hidden,
    simulation::{QuantitySpec, SliderSpec},
};

impl Session {
    /// What a quantity or a condition may name.
    pub fn scope(&self) -> Scope {
        self.preset().setup.scope(self.simulation.first_state())
    }

    /// The first of `stem1`, `stem2`, … that nothing is called.
    pub fn unused_name(&self, stem: &str) -> String {
        let scope = self.scope();
        let mut names = (1..=scope.keys().len()).map(|number| format!("{stem}{number}"));
        names.find(|name| scope.find(name).is_none()).expect("the time has none of these names")
    }

    pub fn add_slider(&mut self, name: &str) -> Result<(), String> {
        let slider = SliderSpec { name: name.to_owned(), ..SliderSpec::default() };
        self.set_slider(self.preset().setup.math.sliders.len(), Some(slider))
    }

    /// `None` removes it, and the place after the last adds one.
    pub fn set_slider(&mut self, index: usize, slider: Option<SliderSpec>) -> Result<(), String> {
        let (mut preset, mut sliders) = (self.preset().clone(), self.preset().setup.sliders());
        let new = slider.as_ref().map(|slider| slider.name.clone());
        let old = replace(&mut sliders, index, slider).map(|slider| slider.name);
        preset.setup.set_sliders(&sliders).map_err(|fault| fault.message)?;
        if old.is_none() {
            preset.presentation.controls.iter_mut().for_each(|controls| controls.extend(new.clone()));
        }
        self.end_gesture();
        self.change_math("slider", preset, old.as_deref(), new.as_deref())
    }

    /// `None` removes it, and the place after the last adds one.
    pub fn set_quantity(&mut self, index: usize, quantity: Option<QuantitySpec>) -> Result<(), String> {
        let mut preset = self.preset().clone();
        let new = quantity.as_ref().map(|quantity| quantity.name.clone());
        let old = replace(preset.setup.quantities_mut(), index, quantity).map(|quantity| quantity.name);
        self.change_math("quantity", preset, old.as_deref(), new.as_deref())?;
        if old.is_none() {
            for shown in [&mut self.plots, &mut self.unfolded] {
                shown.retain(|key| Some(key) != new.as_ref());
                shown.extend(new.clone());
            }
        }
        Ok(())
    }

    /// Runs the lab with `text` in the place of one of its formulas, up to the present time.
    pub fn set_formula(&mut self, formula: &EditableFormula, text: &str) -> Result<(), String> {
        let now = self.simulation.seek_target();
        self.edit(formula.key, |preset| preset.setup.set_formula(formula, text))?;
        self.simulation.start_seek(now);
        // At once, or the start would show for a frame.
        self.tick(0.0);
        Ok(())
    }

    /// Takes `preset`, in which what was called `old` is called `new`.
    fn change_math(
        &mut self,
        what: &str,
        mut preset: Preset,
        old: Option<&str>,
        new: Option<&str>,
    ) -> Result<(), String> {
        let changed = old.filter(|&old| Some(old) != new);
        if let Some(old) = changed {
            preset.presentation.rename_key(old, new);
            preset.rename_measured(|key| new.filter(|_| key == old).map(str::to_owned));
            if let Some(new) = new {
                preset.setup.rename_in_formulas(&self.scope(), old, new);
                preset.worksheet.rename(&self.scope(), old, new);
            }
        }
        match (preset.setup.faults().pop(), changed.filter(|_| new.is_none())) {
            (Some(_), Some(old)) => return Err(format!("a formula uses `{old}`; change that first")),
            (Some(fault), None) => return Err(fault.message),
            (None, _) => {}
        }
        let is_revealed = self.view.hidden.0.is_empty();
        self.edit(what, |present| *present = preset)?;
        if is_revealed {
            self.view.hidden = Hidden::default();
        }
        // The old name stays too, so that an undo brings its plot back.
        for (old, shown) in
            changed.into_iter().flat_map(|old| [old; 2]).zip([&mut self.plots, &mut self.unfolded])
        {
            let renamed = shown.iter().filter_map(|entry| Presentation::with_key_renamed(entry, old, new));
            shown.extend(renamed.filter(|entry| !shown.contains(entry)).collect::<Vec<_>>());
        }
        Ok(())
    }

    /// Gives the run and the present preset the sliders and quantities of `preset`.
    pub(super) fn adopt_math(&mut self, preset: &Preset) {
        self.simulation = self.simulation.with_math_of(&preset.setup);
        self.preset_mut().setup = self.preset().setup.with_math_of(&preset.setup);
        self.refresh_caches();
    }
}

/// Returns what was there.
fn replace<T>(list: &mut Vec<T>, index: usize, item: Option<T>) -> Option<T> {
    list.splice(index..list.len().min(index + 1), item).next()
}
