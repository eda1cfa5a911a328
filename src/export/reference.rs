//! The docs' tables, written from the declarations. A test keeps the pages equal to them.

use crate::{
    draw::Look,
    lab::{AnyLab, ControlId, Info},
    preset::{MeasuredSeries, Presentation, QuestionSpec, TrialColumn, builtin},
    schema::{Condition, Declared, Effect, Field, Kind, Record},
    simulation::Setup,
};

fn table<const N: usize>(
    title: &str,
    headings: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> String {
    let line =
        |cells: [String; N]| format!("| {} |\n", cells.map(|cell| cell.replace('|', r"\|")).join(" | "));
    let body: String = rows.into_iter().map(line).collect();
    if body.is_empty() {
        return body;
    }
    format!(
        "\n{title}\n\n{}{}{body}",
        line(headings.map(str::to_owned)),
        line(headings.map(|_| "---".to_owned()))
    )
}

fn code(key: &str) -> String {
    format!("`{key}`")
}

fn math(tex: &str) -> String {
    if tex.is_empty() { String::new() } else { format!("${tex}$") }
}

fn takes(field: &Field) -> String {
    match field.kind {
        Kind::Number if field.max == f64::MAX => "a number".to_owned(),
        Kind::Number | Kind::Whole | Kind::Flag | Kind::Choice(_) => field.range_text(),
        Kind::Pair => format!("a pair, each {}", field.range_text()),
        Kind::Pairs => format!("a list of pairs, each {}", field.range_text()),
        Kind::Text => "text".to_owned(),
        Kind::Formula => "a number or a formula".to_owned(),
        Kind::Colour => "a colour".to_owned(),
        Kind::Words => "a list of texts".to_owned(),
        Kind::List(_) => format!("`[[{}]]` tables", field.key()),
    }
}

fn keys(title: &str, fields: &[Field]) -> String {
    let row = |field: &Field| {
        [
            code(field.key()),
            takes(field),
            format!("{}{}", field.help(), if field.required { " Required." } else { "" }),
        ]
    };
    let lists = fields.iter().filter_map(|field| match field.kind {
        Kind::List(inner) => Some(keys(&format!("### `[[{}]]`", field.key()), inner)),
        _ => None,
    });
    table(title, ["key", "takes", "meaning"], fields.iter().map(row)) + &lists.collect::<String>()
}

fn spelled(condition: Condition) -> String {
    format!("`{}` is {}", condition.key, condition.values.join(" or "))
}

/// `text`, and when the window shows the control, if not always.
fn with_visibility(text: &str, info: &Info, control: ControlId) -> String {
    let visibility = info.visibility.iter().filter(|rule| rule.controls.contains(&control));
    let conditions: Vec<String> = visibility.map(|rule| spelled(rule.condition)).collect();
    if conditions.is_empty() {
        text.to_owned()
    } else {
        format!("{text} (when {})", conditions.join(" and "))
    }
}

/// The keys that every preset may hold.
pub fn common_keys() -> String {
    keys("### Presentation", Presentation::FIELDS)
        + &keys("### `[camera]`", Look::FIELDS)
        + &keys("### `[[measurements]]`", MeasuredSeries::FIELDS)
        + &keys("### `[[questions]]`", QuestionSpec::FIELDS)
        + &keys("### `[[trials]]`", TrialColumn::FIELDS)
}

pub fn lab(lab: &'static dyn AnyLab) -> String {
    let info = lab.info();
    let presets: Vec<_> = builtin::all().into_iter().filter(|preset| preset.folder == info.id).collect();
    let constant = |(field, default): (&Field, f64)| {
        let condition = field.condition.map(|it| format!(" Applies when {}.", spelled(it)));
        let effect = match field.effect {
            Effect::Live => "",
            Effect::Setup => " Restarts the run.",
            Effect::Display => " Picture only.",
        };
        let meaning = format!("{}{}{effect}", field.help(), condition.unwrap_or_default());
        [code(field.key()), math(field.quantity.symbol), field.spell(default), field.range_text(), meaning]
    };
    // The first preset may name things, which shows the series that a name brings.
    let first = presets.iter().find(|preset| preset.stem == info.first_preset);
    let setup =
        first.map_or_else(|| Setup::new(lab), |preset| preset.document().slides.remove(0).preset.setup);
    let mut series = setup.start().series();
    let owner = series.iter().find_map(|series| series.owner.clone());
    series.retain(|series| series.owner.is_none() || series.owner == owner);
    let series = series.iter().map(|series| {
        let key = format!("{}{}", if series.owner.is_some() { "NAME." } else { "" }, series.quantity.key);
        [code(&key), series.quantity.unit.to_owned(), series.quantity.label.to_owned()]
    });
    let formulas =
        info.all_formulas().map(|it| [code(it.key()), math(it.result.symbol), it.meaning.to_owned()]);
    let actions = lab.actions().iter().map(|it| {
        [code(it.key), it.arguments.join(", "), with_visibility(it.help, info, ControlId::Action(it.key))]
    });
    [
        table(
            "## Presets",
            ["name", "title"],
            presets.iter().map(|it| [code(&it.name()), it.summary().title]),
        ),
        table(
            "## Constants",
            ["key", "symbol", "default", "range", "meaning"],
            lab.constants().iter().zip(lab.default_constants()).map(constant),
        ),
        keys(
            if info.editable_formulas.is_empty() { "## Scene" } else { "## Formulas under `[constants]`" },
            Record::fields(&*lab.default_scene()),
        ),
        table("## Series", ["key", "unit", "meaning"], series),
        table("## Formulas", ["key", "symbol", "meaning"], formulas),
        table(
            "## Tables",
            ["key, for `formulas`", "shows"],
            info.tables.iter().map(|it| [code(it.key), it.meaning.to_owned()]),
        ),
        table(
            "## Buttons",
            ["`press`, `release`", "keys"],
            info.buttons.iter().map(|it| {
                [code(it.key), with_visibility(&it.keys.join(", "), info, ControlId::Button(it.key))]
            }),
        ),
        table("## Actions", ["`action`", "numbers", "meaning"], actions),
        table(
            "## Overlays",
            ["key", "shows"],
            info.overlays
                .iter()
                .map(|it| [code(it.key), with_visibility(it.label, info, ControlId::Overlay(it.key))]),
        ),
    ]
    .concat()
}
