//! Shows the link to the open document, as text and as a QR code, and asks for the site that it leads to.

use std::str::FromStr;

use anyhow::Result;
use egui::{
    Color32, Context, Label, Mesh, Rect, RichText, Sense, Ui, Vec2, WidgetInfo, accesskit::Role, vec2,
};
use qrcode::{EcLevel, QrCode};

use super::layout::{answer_buttons, text_line};
use crate::{
    app::{
        command::Command,
        request::Request,
        style::GAP,
        widgets::{announce, bold, screen_room},
    },
    platform::desktop::own_site,
    preset::{
        Document,
        link::{self, Site},
    },
    session::Session,
};

pub struct ShareDialog {
    document: Document,
    slide: usize,
    /// A whole lesson makes a code that only the front row can scan.
    only_slide: bool,
    site: Option<Site>,
    /// Absent in a browser, where the site is the page's own address.
    typed_site: Option<String>,
    site_fault: Option<&'static str>,
    /// Absent until a site is named.
    link: Option<Result<String>>,
    /// Absent if there is no link, or it is too long for one.
    code: Option<QrCode>,
}

#[derive(Clone, Copy)]
enum ShareAnswer {
    Copy,
    SaveFile,
    Close,
}

impl ShareDialog {
    /// The room that the words take, beside the code or under it.
    const WORDS: f32 = 300.0;

    /// Copies a link to what a save would write, if a site is known.
    pub fn new(context: &Context, session: &Session, remembered: Option<Site>) -> Self {
        let own: Option<Site> = own_site().and_then(|address| address.parse().ok());
        let mut dialog = Self {
            document: session.document_as_seen(),
            slide: session.slide(),
            only_slide: false,
            typed_site: own.is_none().then(|| remembered.as_ref().map(Site::to_string).unwrap_or_default()),
            site: own.or(remembered),
            site_fault: None,
            link: None,
            code: None,
        };
        dialog.make_and_copy(context);
        dialog
    }

    fn make_and_copy(&mut self, context: &Context) {
        let Some(site) = &self.site else { return };
        let slide = self.only_slide.then(|| self.document.clone().only_slide(self.slide));
        self.code = None;
        if let Ok(link) = self.link.insert(link::make(site, slide.as_ref().unwrap_or(&self.document))) {
            // A screen has no scratches, and the least correction gives the largest modules.
            self.code = QrCode::with_error_correction_level(&*link, EcLevel::L).ok();
            context.copy_text(link.clone());
        }
    }

    pub fn ui(mut self: Box<Self>, ui: &mut Ui, requests: &mut Vec<Request>) -> Option<Box<Self>> {
        let room = screen_room(ui.ctx());
        let answer = match &self.code {
            None => self.words(ui),
            Some(code) if room.x > room.y => {
                let side = room.y.min(room.x - Self::WORDS - 2.0 * GAP);
                ui.set_width(side + Self::WORDS + 2.0 * GAP);
                let mut column = ui.available_rect_before_wrap();
                column.min.x = column.max.x - Self::WORDS;
                code_ui(ui, code, side);
                ui.scope_builder(egui::UiBuilder::new().max_rect(column), |ui| self.words(ui)).inner
            }
            Some(code) => {
                ui.set_width(room.x);
                ui.vertical_centered(|ui| code_ui(ui, code, room.x.min(room.y - Self::WORDS)));
                self.words(ui)
            }
        };
        match answer {
            Some(ShareAnswer::Copy) => match self.typed_site.as_deref().map(Site::from_str).transpose() {
                Ok(typed) => {
                    requests.extend(typed.clone().map(Request::SetSite));
                    (self.site, self.site_fault) = (typed.or(self.site.take()), None);
                    self.make_and_copy(ui.ctx());
                }
                Err(fault) => self.site_fault = Some(fault),
            },
            Some(ShareAnswer::SaveFile) => {
                requests.push(Request::Command(Command::SaveAs));
                return None;
            }
            Some(ShareAnswer::Close) => return None,
            None => {}
        }
        Some(self)
    }

    fn words(&mut self, ui: &mut Ui) -> Option<ShareAnswer> {
        use ShareAnswer::{Close, Copy, SaveFile};
        ui.heading("Share");
        ui.add(Label::new(bold(self.document.name())).truncate());
        if self.document.slides.len() > 1 && ui.checkbox(&mut self.only_slide, "Only this slide").changed() {
            self.make_and_copy(ui.ctx());
        }
        let answers: &[_] = match &self.link {
            None => {
                ui.label(
                    "A link holds all of this, and opens it in a browser. Give the address at which your school has \
                     put Bricklab's browser version. You are asked only once.",
                );
                &[(Copy, "Make the link"), (SaveFile, "Save a file…"), (Close, "Cancel")]
            }
            Some(Ok(link)) => {
                announce(&ui.label(if self.code.is_some() {
                    "The link is copied. Paste it into a message, or let the class scan the code."
                } else {
                    "The link is copied. Paste it into a message: it is too long for a QR code."
                }));
                ui.add(
                    Label::new(RichText::new(link).monospace()).truncate().show_tooltip_when_elided(false),
                );
                ui.weak(format!("All the work is in its {} characters, and no server sees it.", link.len()));
                &[(Close, "Close"), (Copy, "Copy again")]
            }
            Some(Err(error)) => {
                announce(&ui.label(format!("No link was made: {error:#}.")));
                return answer_buttons(ui, &[(SaveFile, "Save a file…"), (Close, "Close")]);
            }
        };
        let mut is_entered = false;
        if let Some(typed) = &mut self.typed_site {
            ui.label("The site's address");
            is_entered = text_line(ui, "Site", typed, self.link.is_none());
        }
        if let Some(fault) = self.site_fault {
            announce(&ui.colored_label(ui.visuals().error_fg_color, fault));
        }
        answer_buttons(ui, answers).or(is_entered.then_some(Copy))
    }
}

/// Black on white in either theme, and with sharp edges: that is what scanners read best.
fn code_ui(ui: &mut Ui, code: &QrCode, side: f32) {
    /// In modules, as the standard asks.
    const QUIET_ZONE: usize = 4;
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(side.max(0.0)), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, "QR code of the link"));
    ui.painter().rect_filled(rect, GAP, Color32::WHITE);
    let (width, scale) = (code.width(), ui.pixels_per_point());
    let module = rect.width() / (width + 2 * QUIET_ZONE) as f32;
    let corner = |column: usize, row: usize| {
        let place = vec2((QUIET_ZONE + column) as f32, (QUIET_ZONE + row) as f32);
        ((rect.min + module * place) * scale).round() / scale
    };
    let mut mesh = Mesh::default();
    for (index, _) in code.to_colors().iter().enumerate().filter(|(_, it)| **it == qrcode::Color::Dark) {
        let (column, row) = (index % width, index / width);
        let square = Rect::from_min_max(corner(column, row), corner(column + 1, row + 1));
        mesh.add_colored_rect(square, Color32::BLACK);
    }
    ui.painter().add(mesh);
}
