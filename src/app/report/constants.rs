//! The constants that a report lists for a slide.

use super::math::SvgMath;
use crate::{
    app::widgets::sentence_case,
    export::html::{element, text},
    schema::{Effect, Kind, Series, numbers},
    session::Session,
    simulation::Parameter,
};

/// Those that the window offers first. After the run, so are any that the slide sets: before it, a slide that keeps one
/// from the student may be asking for it.
pub fn list(session: &Session, has_run: bool, math: &mut SvgMath) -> String {
    let (constants, defaults) = (session.shown_constants(), session.lab().default_constants());
    let controls = session.presentation().controls.as_ref();
    let is_listed = |parameter: &Parameter| {
        let index = parameter.constant().filter(|_| parameter.field.effect != Effect::Display);
        let is_set = index.is_some_and(|index| defaults.get(index) != Some(&constants[index]));
        match controls {
            Some(controls) => controls.contains(&parameter.series.key()) || has_run && is_set,
            None => is_set || index.is_some() && parameter.field.group.is_empty(),
        }
    };
    // The start of a series is given, even where its end is asked for.
    let is_hidden = |series: &Series| {
        session.hides_start_of(series)
            || session.view.hidden.covers(series) && !session.simulation.columns().contains(series)
    };
    let item = |parameter: Parameter| {
        let (field, value) = (&parameter.field, session.parameter_value(&parameter, &constants)?);
        let value = match field.kind {
            _ if is_hidden(&parameter.series) => "?".to_owned(),
            Kind::Flag => if value == 0.0 { "No" } else { "Yes" }.to_owned(),
            Kind::Choice(_) => sentence_case(&field.spell(value)),
            _ => numbers::show(value, 6),
        };
        let value = text("b", "", &numbers::with_unit(&value, session.info().unit(&field.quantity)));
        let symbol = match field.quantity.symbol {
            "" => String::new(),
            symbol => math.formula(&format!("{symbol} = {{}}")),
        };
        Some(element("li", "", &(text("span", "", &parameter.series.label()) + &symbol + &value)))
    };
    let items: String = session.visible_parameters().into_iter().filter(is_listed).filter_map(item).collect();
    element("ul", "constants", &items)
}
