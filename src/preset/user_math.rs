//! `[[sliders]]` and `[[quantities]]`, as a file has them.

use super::reader::{Reader, TableEntry, entry};
use crate::{
    schema::{field, record},
    simulation::{QuantitySpec, Setup, SliderSpec, UserMath},
};

record!(
    /// The user's own math, as a file lists it.
    pub struct MathLists {
        /// Constants of your own.
        sliders: Vec<SliderSpec> = Vec::new(), field("Sliders");
        /// Series of your own.
        quantities: Vec<QuantitySpec> = Vec::new(), field("Quantities");
    }
);

impl MathLists {
    pub fn of(setup: &Setup) -> Self {
        let mut sliders = setup.sliders();
        // A file may have left the range out. It must then be written once the value no longer gives it.
        for slider in &mut sliders {
            slider.range = slider.range.filter(|&range| range != slider.usual_range());
        }
        Self { sliders, quantities: setup.math.quantities.clone() }
    }
}

/// A list that is given replaces the one that a slide has inherited.
pub fn read(reader: &mut Reader, setup: &mut Setup, entries: &[TableEntry]) {
    let mut lists = MathLists::of(setup);
    let problems_before = reader.problems.len();
    reader.record(&mut lists, entries);
    *setup.quantities_mut() = lists.quantities;
    if let Err(fault) = setup.set_sliders(&lists.sliders)
        && reader.problems.len() == problems_before
    {
        let listed = entry(entries, UserMath::SLIDERS).map(|list| reader.listed(list)).unwrap_or_default();
        let place = fault.index.and_then(|index| listed.get(index)).map_or(0, |listed| listed.offset);
        reader.report(place, fault.message);
    }
}
