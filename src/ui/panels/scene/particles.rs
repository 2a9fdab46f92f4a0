//! The rows for the preview's particle emitter.

use egui::Ui;

use crate::document::{Emitter, Scene};
use crate::library::Hint;
use crate::ui::panels::form;
use crate::ui::widgets::{self, Change};

pub fn show(ui: &mut Ui, scene: &mut Scene) -> Change {
    let help = "Draws the effect on billboards, which supply a colour, an age and custom data.";
    let switched =
        form::optional(ui, "Emit particles", help, &mut scene.particles, Emitter::default());
    if switched.changed {
        scene.camera = None;
    }
    let Some(emitter) = &mut scene.particles else { return switched };

    let field = form::row(ui, "Count", "How many are alive at once.").range(Some((1.0, 256.0)));
    let mut change = form::whole(ui, &field, (1, Emitter::MAX_COUNT as i32), &mut emitter.count);
    change |= form::number(ui, "Lifetime", "In seconds.", (0.1, 8.0), &mut emitter.lifetime);
    change |=
        form::number(ui, "Launch speed", "In units a second.", (0.0, 5.0), &mut emitter.speed);
    let field = form::row(ui, "Spread", "Half the angle of the cone that they leave in.");
    let field = field.range(Some((0.0, 180.0))).hint(Some(Hint::Degrees));
    change |= widgets::number(ui, &field, &mut emitter.spread);
    change |= form::number(ui, "Start size", "", (0.0, 3.0), &mut emitter.start_size);
    change |= form::number(ui, "End size", "", (0.0, 3.0), &mut emitter.end_size);
    change |= form::color(ui, "Start colour", "", &mut emitter.start_color);
    change |= form::color(ui, "End colour", "", &mut emitter.end_color);
    if change.changed {
        emitter.lifetime = emitter.lifetime.max(0.01);
    }
    switched | change
}
