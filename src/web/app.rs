//! The workbench as eframe's app, with what eframe leaves undone in a browser.

use std::cell::RefCell;

use egui::{Context, FullOutput, OutputCommand, ViewportCommand, accesskit::TreeUpdate};
use serde_json::json;

use crate::{app::Workbench, platform::page};

thread_local! {
    /// Outside eframe, so that it outlives a canvas whose WebGL context is lost.
    pub static WORKBENCH: RefCell<Option<(Workbench, Context)>> = const { RefCell::new(None) };
}

/// Does nothing before the start, or after a panic has left the workbench borrowed.
pub fn with_workbench(work: impl FnOnce(&mut Workbench, &Context)) {
    WORKBENCH.with(|cell| {
        if let Ok(Some((workbench, context))) = cell.try_borrow_mut().as_deref_mut() {
            work(workbench, context);
        }
    });
}

#[derive(Default)]
pub struct BrowserApp {
    title: String,
}

impl eframe::App for BrowserApp {
    fn logic(&mut self, _: &Context, frame: &mut eframe::Frame) {
        // The page hears of a lost context a little later, and then starts again on a new canvas.
        if !page::context_is_lost() {
            with_workbench(|workbench, context| {
                workbench.files.gl = frame.gl().cloned();
                workbench.logic(context);
            });
        }
    }

    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        if page::context_is_lost() {
            return;
        }
        with_workbench(|workbench, _| {
            workbench.draw(ui);
            let title = workbench.window_title();
            if title != self.title {
                page::set_title(&title);
                self.title = title;
            }
        });
    }

    fn output_hook(&mut self, context: &Context, output: &mut FullOutput) {
        for viewport in output.viewport_output.values() {
            for command in &viewport.commands {
                if let ViewportCommand::Fullscreen(on) = command {
                    page::set_full_screen(*on);
                }
            }
        }
        output.platform_output.commands.retain(|command| {
            let OutputCommand::CopyText(text) = command else { return true };
            page::copy(text);
            false
        });
        let tree = output.platform_output.accesskit_update.as_ref();
        page::drawn(tree.map(|tree| widgets_as_json(tree, context.zoom_factor().into())));
    }
}

/// Places are in CSS pixels.
fn widgets_as_json(tree: &TreeUpdate, zoom: f64) -> String {
    let widgets = tree.nodes.iter().filter_map(|(_, node)| {
        let rect = node.bounds()?;
        let rect = [rect.x0, rect.y0, rect.x1, rect.y1].map(|side| side * zoom);
        Some(json!({ "role": format!("{:?}", node.role()), "label": node.label(), "value": node.value(), "rect": rect }))
    });
    widgets.collect::<serde_json::Value>().to_string()
}
