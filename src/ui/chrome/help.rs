//! The two dialogs of the Help menu. Each returns whether it is still open.

use egui::{Align, Context, Frame, Layout, Margin, RichText, ScrollArea, Ui};

use super::logo;
use crate::ui::commands::{Menu, menus};
use crate::ui::controls::{dialog, dialog_buttons, primary_button};
use crate::ui::theme;

/// The menus in each column, paired to give columns of about one height.
const COLUMNS: [&[&str]; 4] = [&["File", "View"], &["Edit", "Help"], &["Node"], &["Window"]];

fn closable(ctx: &Context, title: &str, width: f32, contents: impl FnOnce(&mut Ui)) -> bool {
    let shown = dialog(ctx, title, width, |ui| {
        contents(ui);
        dialog_buttons(ui, |ui| primary_button(ui, "Close").clicked())
    });
    !(shown.inner || shown.should_close())
}

pub fn shortcuts(ctx: &Context) -> bool {
    let room = ctx.content_rect().size();
    closable(ctx, "Keyboard Shortcuts", (room.x - 80.0).min(1060.0), |ui| {
        let height = (room.y - 170.0).min(440.0);
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
            ui.spacing_mut().item_spacing = egui::vec2(28.0, 0.0);
            ui.columns(COLUMNS.len(), |columns| {
                for (ui, titles) in columns.iter_mut().zip(COLUMNS) {
                    let menus = menus().iter().filter(|menu| titles.contains(&menu.title));
                    menus.for_each(|menu| shortcut_list(ui, menu));
                }
            });
        });
    })
}

fn shortcut_list(ui: &mut Ui, menu: &Menu) {
    let tokens = theme::tokens(ui);
    ui.add_space(8.0);
    ui.label(theme::title(menu.title).color(tokens.accent));
    ui.add_space(4.0);
    ui.spacing_mut().interact_size.y = 20.0;
    for entry in menu.entries().into_iter().filter(|entry| !entry.keys.is_empty()) {
        ui.horizontal(|ui| {
            ui.label(entry.command.title());
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let cap = Frame::NONE
                    .fill(tokens.control)
                    .corner_radius(3)
                    .inner_margin(Margin::symmetric(5, 0));
                let keys = RichText::new(entry.command.keys_text(ui)).small().strong();
                cap.outer_margin(Margin::symmetric(0, 2)).show(ui, |ui| ui.label(keys));
            });
        });
    }
}

pub fn about(ctx: &Context, adapter: Option<wgpu::AdapterInfo>) -> bool {
    closable(ctx, "About fxloom", 400.0, |ui| {
        ui.horizontal(|ui| {
            logo::show(ui, 56.0);
            ui.add_space(6.0);
            ui.vertical(|ui| {
                ui.label(theme::title(concat!("Version ", env!("CARGO_PKG_VERSION"))));
                ui.label(concat!(env!("CARGO_PKG_DESCRIPTION"), "."));
                if let Some(adapter) = adapter {
                    ui.weak(format!("Drawing with {} through {}.", adapter.name, adapter.backend));
                }
            });
        });
    })
}
