//! The names that a preset's presentation uses: of constants, series, formulas, overlays and bodies.

use toml_edit::Item;

use super::{
    lookup::{NameKind, lookup},
    model::Preset,
    presentation::Presentation,
    reader::{Reader, TableEntry, entry, keys},
};
use crate::{
    lab::meters,
    schema::Series,
    simulation::{Parameter, UserMath},
};

impl Reader<'_> {
    /// Checks the presentation's names and gives them their proper spelling. Series are known only to a started run.
    pub fn check_names(
        &mut self,
        Preset { setup, presentation, .. }: &mut Preset,
        entries: &[TableEntry],
        offset: usize,
        can_start: bool,
    ) {
        let info = setup.lab.info();
        let place = |key: &str, index: usize| {
            let Some(list) = entry(entries, key) else { return offset };
            list.item.get(index).and_then(Item::span).map_or(list.offset, |span| span.start)
        };
        let mut check = |key: &str, kind: NameKind, names: Option<&mut Vec<String>>, known: &[String]| {
            for (index, name) in names.into_iter().flatten().enumerate() {
                let proper = |key: &str| Ok(known[lookup(kind, key, known)?].clone());
                match if key == "plots" { proper_plot(name, proper) } else { proper(name) } {
                    Ok(found) => *name = found,
                    Err(message) => self.problems.push((self.base_offset + place(key, index), message)),
                }
            }
        };
        let own = setup.math.quantities.iter().map(|quantity| quantity.name.clone());
        let formulas: Vec<String> = info.foldable().map(str::to_owned).chain(own).collect();
        let overlays: Vec<String> = info.overlays.iter().map(|overlay| overlay.key.to_owned()).collect();
        check("formulas", NameKind::Formula, presentation.formulas.as_mut(), &formulas);
        check("overlays", NameKind::Overlay, presentation.overlays.as_mut(), &overlays);
        let tools: Vec<String> = info.run_tools().map(|tool| tool.key.to_owned()).collect();
        let mut tool = Vec::from_iter(presentation.tool.take());
        check("tool", NameKind::Tool, Some(&mut tool), &tools);
        presentation.tool = tool.pop();
        if !can_start {
            return;
        }
        // A slide that states neither names nor a scene has those of the slide before, which were checked there.
        let scene_keys = keys(setup.scene.fields());
        let matters = |entry: &TableEntry| {
            ["controls", "plots", "hidden", "select", "constants", UserMath::SLIDERS, UserMath::QUANTITIES]
                .contains(&entry.key)
                || scene_keys.contains(&entry.key)
        };
        if !entries.iter().any(matters) {
            return;
        }
        let parameters: Vec<String> =
            Parameter::all(setup).iter().map(|parameter| parameter.series.key()).collect();
        let editable = info.editable_formulas.iter().map(|formula| formula.key.to_owned());
        let controls: Vec<String> = parameters.iter().cloned().chain(editable).collect();
        check("controls", NameKind::Constant, presentation.controls.as_mut(), &controls);
        if presentation.plots.is_none() && presentation.hidden.is_empty() && presentation.select.is_none() {
            return;
        }
        let start = self.last_start.get_or_insert_with(|| setup.start());
        let series: Vec<String> =
            start.series().into_iter().chain(meters::ALL.map(Series::from)).map(|it| it.key()).collect();
        check("plots", NameKind::Series, presentation.plots.as_mut(), &series);
        check(
            "hidden",
            NameKind::Value,
            Some(&mut presentation.hidden),
            &[parameters, series, formulas].concat(),
        );
        setup.selection = presentation.select.as_ref().and_then(|name| start.run.find(name));
        if let Some(name) = presentation.select.as_ref().filter(|name| start.run.find(name).is_none()) {
            self.report(place("select", 0), format!("there is nothing called `{name}` to select"));
        }
    }
}

/// An entry of `plots` as the window spells it. A plot is against time unless it says otherwise.
fn proper_plot(entry: &str, proper: impl Fn(&str) -> Result<String, String>) -> Result<String, String> {
    let lower = entry.to_ascii_lowercase();
    let split = |text: &str, word: &str| text.find(word).map(|at| (&entry[..at], &entry[at + word.len()..]));
    let sides = split(entry, Presentation::VERSUS)
        .or_else(|| [" vs ", " vs. ", " versus "].into_iter().find_map(|word| split(&lower, word)));
    // A body's name may hold one of those words.
    let (Err(_), Some((up, across))) = (proper(entry), sides) else { return proper(entry) };
    let is_time = ["time", "t"].contains(&across.trim().to_lowercase().as_str());
    match proper(across) {
        Err(_) if is_time => proper(up),
        across => Ok([proper(up)?, across?].join(Presentation::VERSUS)),
    }
}
