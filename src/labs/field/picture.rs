//! Draws the field.

use super::{constants::Layout, frame::FieldFrame, instancing, lod::Drawn, series};
use crate::{
    draw::{Drawing, Pipeline, View},
    formula::Probe,
};

impl FieldFrame<'_> {
    /// `whole` is the view of the whole viewport.
    pub fn draw(&self, whole: &View, probe: Probe) -> Drawing {
        let (k, depth) = (&self.k, self.field.bricks.radius.max(3.0).min(self.distance));
        let mut drawing = Drawing::new(self.camera, self.view.theme.sky);
        self.light_up(&mut drawing);
        let depth_range = (self.distance - depth, self.distance + 1.3 * depth);
        drawing.pipeline =
            Pipeline { renderer: k.renderer, surface: k.show, depth_test: k.depth_test, depth_range };
        if k.scene == Layout::Single {
            self.draw_single(&mut drawing, whole, probe);
        } else {
            self.draw_many(&mut drawing, probe);
        }
        drawing
    }

    fn draw_many(&self, drawing: &mut Drawing, probe: Probe) {
        let (bricks, picked) = (&self.field.bricks, self.field.followed(self.view.selection));
        let (brick, (batch, drawn)) = (bricks.instances[picked.brick].into(), self.batch());
        let subject = [format!("Brick {}, vertex {}", picked.brick, picked.vertex)];
        drawing.readout(series::bricks::QUANTITY, bricks.instances.len() as f64);
        match drawn {
            Drawn::Traced { bricks } => drawing.readout(series::traced::QUANTITY, bricks as f64),
            _ => drawing.readout(series::instances::QUANTITY, batch.count() as f64),
        }
        if matches!(drawn, Drawn::Instanced) {
            let id =
                self.region().map_or(Some(picked.brick), |it| it.position(picked.brick, bricks.grid_size));
            instancing::follow(probe.about(&[format!("Brick {}", picked.brick)]), &batch, &brick, id);
        }
        drawing.world.push(batch);

        let probe = probe.about(&subject);
        let Some(model) = self.placing(&brick, probe) else { return };
        let (position, normal) = self.field.shape.vertex(picked.vertex);
        let (point, normal) = (model.transform_point3(position), model.transform_vector3(normal));
        self.pixel_colour(
            probe,
            brick.albedo,
            self.light_at(probe, point, normal),
            self.camera.clip(point).w,
        );
        self.follow(drawing, probe, model, picked.vertex, normal);
    }
}
