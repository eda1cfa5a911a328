//! What the sweep and fit windows share: choosing a constant to vary, and a series.

use egui::{ComboBox, Ui};

use super::layout::field_name;
use crate::{
    schema::{Effect, Kind, Series},
    session::Session,
    simulation::Parameter,
};

/// In the order of the preset's `controls`.
pub fn variable_parameters(session: &Session) -> Vec<Parameter> {
    let mut parameters = session.visible_parameters();
    parameters.retain(|parameter| {
        matches!(parameter.field.kind, Kind::Number | Kind::Whole)
            && parameter.field.effect != Effect::Display
            && session.may_change(&parameter.series.key())
    });
    if let Some(controls) = &session.presentation().controls {
        parameters
            .sort_by_cached_key(|parameter| controls.iter().position(|key| *key == parameter.series.key()));
    }
    parameters
}

/// A drop-down list of series. Returns the place of the choice, if it changed.
pub fn choose(ui: &mut Ui, name: &str, key: &mut String, options: &[Series]) -> Option<usize> {
    let chosen = options.iter().position(|series| series.key() == *key);
    let mut index = chosen.unwrap_or(0);
    if options.is_empty() {
        return None;
    }
    const WIDTH: f32 = 190.0;
    field_name(ui, name, WIDTH);
    ComboBox::from_id_salt(name)
        .width(WIDTH)
        .height(360.0)
        .show_index(ui, &mut index, options.len(), |index| options[index].label())
        .accessible_name(name);
    *key = options[index].key();
    (chosen != Some(index)).then_some(index)
}

/// Returns the choice, if it changed.
pub fn choose_parameter<'a>(
    ui: &mut Ui,
    key: &mut String,
    options: &'a [Parameter],
) -> Option<&'a Parameter> {
    let series: Vec<Series> = options.iter().map(|parameter| parameter.series.clone()).collect();
    choose(ui, "Vary", key, &series).map(|index| &options[index])
}
