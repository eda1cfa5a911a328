//! A game's start, pause and game-over cards, and its record.

use egui::{Button, FontId, Label, Rect, Ui, Vec2, vec2};

use crate::{
    app::{
        command::Command,
        panel_context::PanelContext,
        preferences::Preferences,
        style::{GAP, ROUNDING},
        widgets,
    },
    lab::{Game, Phase, Score},
    render::{BOLD, colour},
    schema::{Quantity, Reading},
};

struct CardText {
    headline: String,
    detail: String,
}

/// Stores each result that counts if it is the best, and returns the best as read-outs.
pub fn keep_records(cx: &PanelContext, preferences: &mut Preferences, game: &Game) -> Vec<Reading> {
    let keep = |score: Score| {
        let key = [cx.session.record_key(), score.record.suffix].concat();
        if game.counts && cx.session.simulation.counts_for_record() {
            preferences.submit_score(&key, score);
        }
        let best = Quantity { label: score.record.label, key: "record", ..score.quantity };
        preferences.record(&key).map(|value| Reading::new(best, value))
    };
    std::iter::once(game.score).chain(game.second_score).filter_map(keep).collect()
}

fn card_text(cx: &PanelContext, game: &Game, hint: &str) -> Option<CardText> {
    let card =
        |headline: &str, detail: &str| Some(CardText { headline: headline.into(), detail: detail.into() });
    let session = &*cx.session;
    match &game.phase {
        // Someone who is inspecting a rewound run is not playing.
        _ if !session.is_playing() && session.simulation.now() < session.simulation.end() => None,
        // Nor is someone who has chosen another tool to work on the scene.
        _ if session.visible_tools().first().is_some_and(|tool| tool.key != session.view.tool) => None,
        Phase::Ready(task) => card(task, hint),
        Phase::Playing if session.is_playing() || session.playback.inspecting => None,
        Phase::Playing => card("Paused", "Press P to go on"),
        Phase::Over(headline) => {
            let result = Reading::new(game.score.quantity, game.score.value).text(&session.view.hidden);
            card(headline, &format!("{}: {result}", game.score.quantity.label))
        }
    }
}

/// It stands at the right end of the read-outs' row, which a play field keeps clear. Returns its place.
pub fn game_card(
    ui: &mut Ui,
    cx: &mut PanelContext,
    viewport: Rect,
    game: &Game,
    hint: &str,
) -> Option<Rect> {
    const MARGIN: f32 = 6.0;
    const PADDING: Vec2 = vec2(10.0, 3.0);
    const BUTTON: Vec2 = vec2(132.0, 26.0);
    let CardText { headline, detail } = card_text(cx, game, hint)?;
    let is_over = cx.session.is_game_over();
    let frame = 2.0 * PADDING + if is_over { vec2(2.0 * GAP + BUTTON.x, 0.0) } else { Vec2::ZERO };
    let (ink, room) = (colour(cx.theme.on_accent), (viewport.width() - 2.0 * MARGIN - frame.x).max(40.0));
    let fonts = [(headline, FontId::new(13.5, BOLD.clone())), (detail, FontId::proportional(12.5))];
    let written = fonts.into_iter().filter(|(text, _)| !text.is_empty());
    let lines: Vec<_> = written.map(|(text, font)| ui.painter().layout(text, font, ink, room)).collect();
    let stacked = |all: Vec2, line: Vec2| vec2(all.x.max(line.x), all.y + line.y);
    let size = lines.iter().map(|line| line.size()).fold(Vec2::ZERO, stacked) + frame;
    let place = Rect::from_min_size(viewport.right_top() + vec2(-MARGIN - size.x, MARGIN), size);

    ui.painter().rect_filled(place, ROUNDING, colour(cx.theme.accent));
    let mut text = widgets::clipped_ui(ui, "card", place.shrink2(PADDING));
    text.spacing_mut().item_spacing.y = 0.0;
    lines.into_iter().for_each(|line| widgets::announce(&text.add(Label::new(line))));
    if is_over {
        let centre = place.right_center() - vec2(PADDING.x / 2.0 + BUTTON.x / 2.0, 0.0);
        let (label, keys) = (Command::PlayAgain.label(), Command::PlayAgain.keys(ui.ctx()));
        let button = Button::new(label).shortcut_text(keys).min_size(BUTTON);
        let ui = &mut widgets::clipped_ui(ui, "again", Rect::from_center_size(centre, BUTTON));
        cx.command_widget(ui, Command::PlayAgain, |ui| ui.add(button).accessible_name(label));
    }
    Some(place)
}
