//! The plots under the viewport, and the menu that chooses them.

use egui::{Align, Align2, Button, FontId, Layout, Rect, ScrollArea, Ui, Vec2, vec2};

use crate::{
    app::{
        command::Command,
        panel_context::PanelContext,
        plots::chart::Chart,
        request::Request,
        style::{self, GAP},
        widgets::{self, chip, glyph_button, right_to_left},
    },
    preset::Presentation,
    render::colour,
};

pub struct PlotsPanel {
    /// How many seconds are in view; `None` for the whole run.
    pub span: Option<u64>,
    /// The step under the pointer, in any plot against time.
    cursor: Option<u64>,
    /// The series on the x axis of new plots, if not time.
    across: Option<String>,
}

impl Default for PlotsPanel {
    fn default() -> Self {
        Self { span: Some(10), cursor: None, across: None }
    }
}

const SPANS: [(&str, Option<u64>); 4] =
    [("2 s", Some(2)), ("10 s", Some(10)), ("1 min", Some(60)), ("All", None)];

impl PlotsPanel {
    pub fn ui(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        const MENU_WIDTH: f32 = 26.0;
        let whole = ui.max_rect();
        let (area, side) = whole.split_left_right_at_x(whole.right() - MENU_WIDTH);
        let charts = Chart::all(cx.session);
        let scrolled = ScrollArea::vertical().min_scrolled_height(0.0).auto_shrink(false);
        let cursor = scrolled
            .show(&mut widgets::clipped_ui(ui, "charts", area), |ui| self.charts_ui(ui, cx, &charts))
            .inner;
        if std::mem::replace(&mut self.cursor, cursor) != cursor {
            ui.ctx().request_repaint();
        }
        if charts.is_empty() {
            ui.painter().text(
                area.center(),
                Align2::CENTER_CENTER,
                "Add a plot with +",
                FontId::proportional(14.0),
                colour(cx.theme.muted),
            );
        }
        let ui = &mut widgets::clipped_ui(ui, "add", side);
        let button = widgets::sticky_menu(ui, "+", |ui| self.plot_menu(ui, cx));
        let size = button.rect.size();
        button.accessible_name("Choose plots").on_hover_text("Choose what is plotted");
        if !charts.is_empty() {
            cx.command_widget(ui, Command::ReadGraph, |ui| {
                ui.add(Button::new("∫").min_size(size)).accessible_name(Command::ReadGraph.label())
            });
        }
    }

    /// In as few rows as leave each chart readable. Returns the step under the pointer.
    fn charts_ui(&mut self, ui: &mut Ui, cx: &mut PanelContext, charts: &[Chart]) -> Option<u64> {
        const SMALLEST: Vec2 = vec2(170.0, 120.0);
        /// A card's margins, its button and the gap after it.
        const BESIDE_THE_LEGEND: f32 = 44.0;
        let room = ui.available_size();
        let least =
            |chart: &Chart| (chart.least_legend_width(ui, cx.session) + BESIDE_THE_LEGEND).max(SMALLEST.x);
        let charts: Vec<(&Chart, f32)> = charts.iter().map(|chart| (chart, least(chart))).collect();
        let spare = |row: &[(&Chart, f32)]| room.x - row.iter().map(|(_, least)| least).sum::<f32>();
        // A tablet's tab is high enough to give each chart the whole width.
        let fewest_rows =
            if room.y > 0.5 * room.x { ((room.y / 200.0) as usize).min(charts.len()) } else { 1 };
        let mut counts = (fewest_rows.max(1)..=charts.len()).map(|rows| charts.len().div_ceil(rows));
        let rows = charts
            .chunks(counts.find(|&count| charts.chunks(count).all(|row| spare(row) >= 0.0)).unwrap_or(1));
        let height = ((room.y + GAP) / rows.len() as f32 - GAP).max(SMALLEST.y.min(room.y)).floor();
        ui.spacing_mut().item_spacing.y = GAP;
        let mut cursor = None;
        for row in rows {
            let mut corner = ui.allocate_space(vec2(room.x, height)).1.min;
            let weights: f32 = row.iter().map(|(chart, _)| chart.weight()).sum();
            for (chart, least) in row {
                let width = least + spare(row) * chart.weight() / weights;
                let card = Rect::from_min_size(corner, vec2(width - GAP, height));
                cursor = self.chart_card(ui, cx, chart, card).or(cursor);
                corner.x += width;
            }
        }
        cursor
    }

    /// Returns the step under the pointer.
    fn chart_card(&mut self, ui: &mut Ui, cx: &mut PanelContext, chart: &Chart, card: Rect) -> Option<u64> {
        ui.painter().rect_filled(card, style::ROUNDING, colour(cx.theme.card));
        let inside = card.shrink2(vec2(6.0, 3.0));
        if inside.width() < 60.0 || inside.height() < 44.0 {
            return None;
        }
        let mut ui = widgets::clipped_ui(ui, &chart.title(), inside);
        ui.spacing_mut().interact_size.y = 18.0;
        ui.spacing_mut().item_spacing = vec2(2.0, 0.0);
        ui.horizontal_top(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
                if !cx.presenting
                    && glyph_button(ui, "×", &format!("Close the plot of {}", chart.title())).clicked()
                {
                    cx.session.plots.retain(|entry| !chart.holds(entry));
                }
                chart.legend(ui, cx.session, self.cursor.unwrap_or(cx.session.simulation.now()));
            });
        });
        let plot = ui.available_rect_before_wrap();
        let pointed = chart.show(&mut ui, cx.session, self.span, self.cursor);
        chart_buttons(&mut widgets::clipped_ui(&mut ui, "buttons", plot), cx, chart);
        let (step, clicked) = pointed?;
        if clicked {
            cx.session.seek(step);
        }
        Some(step)
    }

    fn plot_menu(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        ui.set_width(300.0);
        widgets::caption(ui, "Time in view");
        ui.horizontal(|ui| {
            for (label, span) in SPANS {
                if chip(ui, self.span == span, label).clicked() {
                    self.span = span;
                }
            }
        });
        let columns = cx.session.simulation.columns();
        self.across.take_if(|key| columns.iter().all(|series| series.key() != *key));
        widgets::caption(ui, "Series");
        ScrollArea::vertical().max_height(340.0).show(ui, |ui| {
            for series in columns {
                let key = series.key();
                let entry = self
                    .across
                    .as_ref()
                    .map_or_else(|| key.clone(), |across| format!("{key}{}{across}", Presentation::VERSUS));
                ui.horizontal(|ui| {
                    widgets::list_checkbox(ui, &series.label(), &mut cx.session.plots, entry)
                        .accessible_name(format!("Plot {}", series.label()));
                    let is_across = self.across.as_ref() == Some(&key);
                    let across = right_to_left(ui, |ui| {
                        ui.add_space(GAP);
                        chip(ui, is_across, "x axis")
                            .accessible_name(format!("Plot against {}", series.label()))
                    });
                    if across
                        .on_hover_text(
                            "Put this on the x axis of the series that you tick next, in place of time",
                        )
                        .clicked()
                    {
                        self.across = (!is_across).then_some(key);
                    }
                });
            }
        });
    }
}

/// Over the plot's top right corner. Read would cover a part of every plot, so it waits for the pointer.
fn chart_buttons(ui: &mut Ui, cx: &mut PanelContext, chart: &Chart) {
    let is_pointed_at = ui.rect_contains_pointer(ui.max_rect());
    let row = vec2(ui.available_width(), 22.0);
    ui.allocate_ui_with_layout(row, Layout::right_to_left(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = GAP / 2.0;
        if let Some(line) = chart.lines().iter().find(|line| line.dots.is_some())
            && chip(ui, true, "Fit…").on_hover_text(Command::Fit.help()).clicked()
        {
            cx.requests.push(Request::Fit(line.series.key()));
        }
        if is_pointed_at
            && chip(ui, false, "Read").on_hover_text(Command::ReadGraph.tooltip(ui.ctx())).clicked()
        {
            cx.requests.push(Request::ReadGraph(chart.title()));
        }
    });
}
