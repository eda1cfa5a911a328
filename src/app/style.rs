//! The theme's colours, type sizes and spacing, as egui's style.

use egui::{
    Context, CornerRadius, FontId, Frame, Margin, Rect, Stroke, Style, TextStyle, ThemePreference, Ui,
    Visuals, pos2,
    style::{HandleShape, ScrollAnimation},
    vec2,
};

use crate::{
    draw::Theme,
    render::{BOLD, colour},
    schema::Ink,
};

/// All spacing is a multiple of half of this.
pub const GAP: f32 = 8.0;
pub const CONTROL_HEIGHT: f32 = 24.0;
/// Of a control that is mostly pressed with a finger.
pub const FINGER_HEIGHT: f32 = 36.0;
pub const ROUNDING: u8 = 6;

/// A brick and its two studs, in a unit square.
pub const LOGO: [Rect; 3] = [
    Rect::from_min_max(pos2(0.06, 0.36), pos2(0.94, 0.86)),
    Rect::from_min_max(pos2(0.18, 0.19), pos2(0.42, 0.42)),
    Rect::from_min_max(pos2(0.58, 0.19), pos2(0.82, 0.42)),
];

pub fn install(context: &Context) {
    context.style_mut_of(egui::Theme::Dark, |style| apply_theme(style, &Theme::DARK));
    context.style_mut_of(egui::Theme::Light, |style| apply_theme(style, &Theme::LIGHT));
}

pub fn set_theme(ui: &mut Ui, theme: &Theme) {
    let (context, wanted) = (ui.ctx().clone(), egui::Theme::from_dark_mode(theme.dark));
    // A window that is given a theme no longer hears of changes to the system's.
    context.set_theme(if context.system_theme() == Some(wanted) {
        ThemePreference::System
    } else {
        wanted.into()
    });
    ui.set_style(context.global_style());
}

pub fn set_reduced_motion(context: &Context, on: bool) {
    let scrolling = if on { ScrollAnimation::none() } else { ScrollAnimation::default() };
    context.all_styles_mut(|style| style.scroll_animation = scrolling);
}

/// Whether the window has no room for panels on both sides of the scene, as on a phone or an upright tablet.
pub fn is_compact(context: &Context) -> bool {
    let size = context.content_rect().size();
    size.x < 900.0 || size.y < 480.0
}

/// Zooms so that the screen is about 1200 × 675 points, however many pixels it has.
pub fn fit_to_screen(context: &Context) {
    const POINTS: egui::Vec2 = vec2(1200.0, 675.0);
    let unzoomed = context.content_rect().size() * context.zoom_factor();
    context.set_zoom_factor(((unzoomed / POINTS).min_elem().max(1.0) * 20.0 + 0.1).floor() / 20.0);
}

fn apply_theme(style: &mut Style, theme: &Theme) {
    style.text_styles.extend([
        (TextStyle::Small, FontId::proportional(12.0)),
        (TextStyle::Body, FontId::proportional(14.0)),
        (TextStyle::Button, FontId::proportional(14.0)),
        (TextStyle::Heading, FontId::new(17.0, BOLD.clone())),
        (TextStyle::Monospace, FontId::monospace(13.0)),
    ]);
    style.animation_time = 0.0;
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.35;
    let spacing = &mut style.spacing;
    spacing.item_spacing = vec2(GAP, GAP / 2.0);
    spacing.button_padding = vec2(GAP, 3.0);
    spacing.interact_size = vec2(CONTROL_HEIGHT, CONTROL_HEIGHT);
    spacing.slider_rail_height = 5.0;
    spacing.menu_margin = Margin::same(GAP as i8);
    spacing.window_margin = Margin::same(2 * GAP as i8);
    spacing.tooltip_width = 340.0;
    spacing.icon_width = 16.0;
    spacing.scroll = egui::style::ScrollStyle { foreground_color: false, ..egui::style::ScrollStyle::thin() };

    let mut visuals = if theme.dark { Visuals::dark() } else { Visuals::light() };
    let border = Stroke::new(1.0, colour(theme.border));
    (visuals.panel_fill, visuals.window_fill, visuals.window_stroke) =
        (colour(theme.panel), colour(theme.panel), border);
    (visuals.extreme_bg_color, visuals.faint_bg_color) = (colour(theme.card), colour(theme.card));
    (visuals.weak_text_color, visuals.error_fg_color) =
        (Some(colour(theme.muted)), colour(theme.ink(Ink::Red)));
    visuals.selection.bg_fill = colour(theme.accent);
    visuals.selection.stroke = Stroke::new(1.0, colour(theme.on_accent));
    (visuals.window_corner_radius, visuals.menu_corner_radius) =
        (CornerRadius::same(10), CornerRadius::same(8));
    (visuals.slider_trailing_fill, visuals.handle_shape) = (true, HandleShape::Circle);
    let widgets = &mut visuals.widgets;
    let focus = Stroke::new(1.5, colour(theme.ink(Ink::Blue)));
    for (widget, fill, edge) in [
        (&mut widgets.noninteractive, theme.panel, border),
        (&mut widgets.inactive, theme.control, Stroke::NONE),
        (&mut widgets.hovered, theme.control_hover, Stroke::NONE),
        (&mut widgets.active, theme.control_hover, focus),
        (&mut widgets.open, theme.control_hover, Stroke::NONE),
    ] {
        (widget.bg_fill, widget.weak_bg_fill, widget.bg_stroke) = (colour(fill), colour(fill), edge);
        widget.fg_stroke = Stroke::new(1.5, colour(theme.text));
        (widget.corner_radius, widget.expansion) = (CornerRadius::same(ROUNDING), 0.0);
    }
    style.visuals = visuals;
}

pub fn panel(theme: &Theme) -> Frame {
    Frame::new().fill(colour(theme.panel)).inner_margin(Margin { left: 12, right: 4, top: 8, bottom: 8 })
}

pub fn bar(theme: &Theme) -> Frame {
    Frame::new().fill(colour(theme.panel)).inner_margin(Margin::symmetric(GAP as i8, 6))
}

pub fn card(theme: &Theme) -> Frame {
    Frame::new().fill(colour(theme.card)).corner_radius(8).inner_margin(Margin::symmetric(10, 6))
}
