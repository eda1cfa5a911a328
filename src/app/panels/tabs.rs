//! Which panels are open, and the buttons that open them.

use egui::{Button, Ui, vec2};

use super::math::MathPanel;
use crate::{
    app::{
        command::Command,
        panel_context::PanelContext,
        preferences::{Preferences, Tab},
        style::{self, GAP},
    },
    render::colour,
    session::Session,
};

const PANELS: [Tab; 3] = [Tab::Controls, Tab::Plots, Tab::Math];

fn label(tab: Tab) -> &'static str {
    match tab {
        Tab::Scene => "Scene",
        Tab::Controls => "Controls",
        Tab::Plots => "Plots",
        Tab::Math => "Math",
    }
}

/// A slide of a lesson is there to be studied, whatever its lab.
fn is_game(session: &Session) -> bool {
    session.document().lesson.is_none() && session.simulation.state().run.game().is_some()
}

/// A game leaves its board the room, unless its preset is about some plots or formulas.
fn is_usually_open(session: &Session, tab: Tab) -> bool {
    let has_own_math =
        || session.presentation().formulas.is_some() || !session.preset().setup.math.quantities.is_empty();
    let has_own_plots = || session.presentation().plots.is_some() || session.plots != session.info().plots;
    match tab {
        Tab::Scene | Tab::Controls => true,
        Tab::Plots => !session.plots.is_empty() && (!is_game(session) || has_own_plots()),
        Tab::Math => !is_game(session) || has_own_math(),
    }
}

/// A presentation offers no panel that would be empty.
fn is_offered(cx: &PanelContext, tab: Tab) -> bool {
    match tab {
        Tab::Scene | Tab::Controls => true,
        Tab::Plots => !cx.presenting || !cx.session.plots.is_empty() || cx.session.step_inspector().is_some(),
        Tab::Math => MathPanel::has_content(cx),
    }
}

/// In a wide window. The step inspector needs the plots' place.
pub fn is_open(cx: &PanelContext, preferences: &Preferences, tab: Tab) -> bool {
    let chosen = preferences.panels(is_game(cx.session)).open.get(&tab).copied();
    tab == Tab::Plots && cx.session.step_inspector().is_some()
        || is_offered(cx, tab) && chosen.unwrap_or_else(|| is_usually_open(cx.session, tab))
}

/// The one that a narrow window shows.
pub fn current(cx: &PanelContext, preferences: &Preferences) -> Tab {
    if cx.session.step_inspector().is_some() {
        return Tab::Plots;
    }
    let is_game = is_game(cx.session);
    let chosen = preferences.panels(is_game).tab.filter(|&tab| is_offered(cx, tab));
    chosen.unwrap_or(if is_game { Tab::Scene } else { Tab::Controls })
}

/// It shows the four corners of a frame.
pub fn scene_alone_button(ui: &mut Ui, cx: &mut PanelContext) {
    cx.command_widget(ui, Command::SceneAlone, |ui| {
        let response = ui.add(Button::new("").min_size(vec2(30.0, 28.0)));
        for way in [vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(1.0, 1.0), vec2(-1.0, 1.0)] {
            let corner =
                [vec2(2.5, 6.0), vec2(6.5, 6.0), vec2(6.5, 2.0)].map(|at| response.rect.center() + at * way);
            ui.painter().line(corner.into(), (1.5, ui.visuals().text_color()));
        }
        response.accessible_name(Command::SceneAlone.label())
    });
}

/// For a wide window, laid out from the right.
pub fn fold_buttons(ui: &mut Ui, cx: &mut PanelContext, preferences: &mut Preferences) {
    scene_alone_button(ui, cx);
    // Quieter than Play, which shares their bar.
    ui.visuals_mut().selection.bg_fill = colour(cx.theme.accent).gamma_multiply(0.3);
    ui.visuals_mut().selection.stroke.color = colour(cx.theme.text);
    for tab in PANELS.into_iter().rev() {
        let open = is_open(cx, preferences, tab);
        let button = ui.add_enabled(is_offered(cx, tab), Button::new(label(tab)).selected(open));
        if button.on_hover_text(if open { "Fold this panel away" } else { "Open this panel" }).clicked() {
            let departure = Some(!open).filter(|&open| open != is_usually_open(cx.session, tab));
            preferences.change_panels(is_game(cx.session), |choices| {
                choices.open.remove(&tab);
                choices.open.extend(departure.map(|open| (tab, open)));
            });
            if tab == Tab::Plots {
                cx.session.close_inspector();
            }
        }
    }
}

/// For a narrow window, sharing the width that is left.
pub fn tab_buttons(ui: &mut Ui, cx: &mut PanelContext, preferences: &mut Preferences) {
    let (current, width) = (current(cx, preferences), (ui.available_width() - 1.5 * GAP) / 4.0);
    ui.spacing_mut().item_spacing.x = GAP / 2.0;
    ui.spacing_mut().button_padding.x = 0.0;
    ui.horizontal(|ui| {
        for tab in [Tab::Scene].into_iter().chain(PANELS) {
            let button = Button::new(label(tab)).selected(tab == current);
            let sized = |ui: &mut Ui| ui.add_sized(vec2(width.floor(), style::FINGER_HEIGHT), button);
            if ui.add_enabled_ui(is_offered(cx, tab), sized).inner.clicked() {
                preferences.change_panels(is_game(cx.session), |choices| choices.tab = Some(tab));
                cx.session.close_inspector();
            }
        }
    });
}
