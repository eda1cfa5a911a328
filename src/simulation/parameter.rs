//! A number that can be set by name: a constant, or a starting value of a named thing such as `A.mass`.

use crate::schema::{Data, Field, Kind, Quantity, Record, Series, Slot};

#[derive(Clone, Debug)]
pub struct Parameter {
    pub series: Series,
    /// Of a single number, even where the scene holds a pair.
    pub field: Field,
    location: ParameterLocation,
}

#[derive(Clone, Copy, Debug)]
enum ParameterLocation {
    Constant(usize),
    Owned { list: usize, item: usize, field: usize, part: Option<usize> },
}

impl Parameter {
    pub(super) fn listed(constants: &[Field], scene: &dyn Record) -> Vec<Self> {
        let constants = constants.iter().enumerate();
        let mut parameters: Vec<Self> = constants
            .map(|(index, &field)| Self {
                series: field.quantity.into(),
                field,
                location: ParameterLocation::Constant(index),
            })
            .collect();
        for list in 0..scene.fields().len() {
            let Some(items) = scene.slot(list).list() else { continue };
            for item in 0..items.count() {
                Self::add_owned(&mut parameters, items.item(item), list, item);
            }
        }
        parameters
    }

    fn add_owned(parameters: &mut Vec<Self>, record: &dyn Record, list: usize, item: usize) {
        let Some(name) = record.name() else { return };
        for (index, declared) in record.fields().iter().enumerate().filter(|(_, field)| record.applies(field))
        {
            let parts = match (declared.kind, declared.parts) {
                (Kind::Number | Kind::Whole | Kind::Flag, _) => vec![(declared.quantity, None)],
                (Kind::Formula, _) if record.number(index).is_some() => vec![(declared.quantity, None)],
                (Kind::Pair, Some(parts)) => vec![(parts[0], Some(0)), (parts[1], Some(1))],
                _ => continue,
            };
            parameters.extend(parts.into_iter().map(|(quantity, part): (Quantity, _)| Self {
                series: quantity.of(&name),
                field: declared.as_part(quantity),
                location: ParameterLocation::Owned { list, item, field: index, part },
            }));
        }
    }

    /// Its place among the lab's constants and the sliders, if it is one.
    pub fn constant(&self) -> Option<usize> {
        if let ParameterLocation::Constant(index) = self.location { Some(index) } else { None }
    }

    /// `None` where the scene leaves the value to the lab, as with a mass that follows from a size.
    pub fn get(&self, constants: &[f64], scene: &dyn Record) -> Option<f64> {
        match self.location {
            ParameterLocation::Constant(index) => Some(constants[index]),
            ParameterLocation::Owned { list, item, field, part } => {
                let items = scene.slot(list).list().filter(|items| item < items.count())?;
                match (items.item(item).slot(field).get()?, part) {
                    (Data::Number(value), _) => Some(value),
                    (Data::Pair(pair), Some(part)) => Some(pair[part]),
                    _ => None,
                }
            }
        }
    }

    pub(super) fn set_in_scene(&self, scene: &mut dyn Record, value: f64) {
        if let ParameterLocation::Owned { list, item, field, part } = self.location {
            let items = scene.slot_mut(list).list_mut().expect("the parameter was found in this list");
            set_part(items.item_mut(item).slot_mut(field), part, value);
        }
    }
}

fn set_part(slot: &mut dyn Slot, part: Option<usize>, value: f64) {
    let Some(part) = part else { return slot.set(Data::Number(value)) };
    let mut pair = if let Some(Data::Pair(pair)) = slot.get() { pair } else { glam::DVec2::ZERO };
    pair[part] = value;
    slot.set(Data::Pair(pair));
}
