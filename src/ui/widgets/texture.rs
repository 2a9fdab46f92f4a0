//! A texture slot, and the path field that it shares with the scene's files.

use std::path::{Path, PathBuf};

use egui::{Align, Align2, Color32, Id, Rect, RichText, Sense, Ui, Vec2, WidgetInfo, WidgetType};
use egui::{Context, Response, TextureHandle, pos2, vec2};

use super::color::{paint_checker, popup};
use super::pictures::{Picture, picture};
use super::{Change, Field, ROW_HEIGHT, button, checkbox, segments, text};
use crate::assets::{IMAGE_EXTENSIONS, MESH_EXTENSIONS};
use crate::disk::resolve;
use crate::document::link_path;
use crate::types::{Dimension, Filter, TextureValue, Wrap};
use crate::ui::file_dialog::{self, Request};
use crate::ui::theme::{self, icon};

pub const WRAPS: [(Wrap, &str); 3] =
    [(Wrap::Repeat, "Repeat"), (Wrap::Clamp, "Clamp"), (Wrap::Mirror, "Mirror")];
pub const FILTERS: [(Filter, &str); 2] = [(Filter::Linear, "Linear"), (Filter::Nearest, "Nearest")];

const WIDTH: f32 = 248.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FileKind {
    Image,
    Model,
}

impl FileKind {
    /// Opens the file dialog, whose answer [`Self::chosen`] gives.
    pub fn ask(self, ui: &Ui, id: Id, folder: &Path) {
        let request = match self {
            Self::Image => Request::open("Choose an Image").filter("Images", &IMAGE_EXTENSIONS),
            Self::Model => Request::open("Choose a Model").filter("Models", &MESH_EXTENSIONS),
        };
        file_dialog::ask(ui.ctx(), id, request.in_folder(folder));
    }

    /// The file that was just chosen for `id`, as a graph in `folder` names it.
    pub fn chosen(ui: &Ui, id: Id, folder: &Path) -> Option<String> {
        file_dialog::answer(ui.ctx(), id).map(|file| link_path(&file, folder))
    }
}

/// A path to type, with a button to browse for it.
pub fn file_path(ui: &mut Ui, field: &Field, kind: FileKind, path: &mut String) -> Change {
    let (line, browse) = field.split_square();
    let browse = button(ui, &field.part("browse").within(browse), icon::FOLDER_OPEN, false);
    if browse.on_hover_text("Browse").clicked() {
        kind.ask(ui, field.id, field.folder);
    }
    if let Some(chosen) = FileKind::chosen(ui, field.id, field.folder) {
        return Change::set(path, chosen);
    }
    let mut typed = if path.starts_with("../") && file_dialog::is_avoided(ui, field.folder) {
        resolve(&field.folder.join(&*path)).display().to_string()
    } else {
        path.clone()
    };
    if !text(ui, &field.within(line), &mut typed).changed {
        return Change::NONE;
    }
    // Windows puts quotes round a copied path.
    let typed = typed.trim().trim_matches('"').replace('\\', "/");
    let file = Path::new(&typed);
    Change::set(path, if file.is_absolute() { link_path(file, field.folder) } else { typed })
}

/// Runs `show`, in which the slot under the pointer takes one of the dropped `images`. Returns the rest.
pub fn offering(ctx: &Context, images: Vec<PathBuf>, show: impl FnOnce()) -> Vec<PathBuf> {
    with_offer(ctx, |offer| *offer = images);
    show();
    with_offer(ctx, std::mem::take)
}

fn with_offer<R>(ctx: &Context, change: impl FnOnce(&mut Vec<PathBuf>) -> R) -> R {
    ctx.data_mut(|data| change(data.get_temp_mut_or_default(Id::new("dropped images"))))
}

/// Takes an image that was dropped on `slot`, if it is one that `suits`.
pub fn dropped_on(slot: &Response, suits: impl FnOnce(&Path) -> bool) -> Option<PathBuf> {
    with_offer(&slot.ctx, |offer| offer.pop_if(|file| slot.contains_pointer() && suits(file)))
}

pub(super) fn texture(ui: &mut Ui, field: &Field, texture: &mut TextureValue) -> Change {
    let field = field.after_caption(ui);
    let response = ui.interact(field.rect, field.id, Sense::click());
    response.widget_info(|| WidgetInfo {
        current_text_value: Some(texture.path.clone()),
        ..WidgetInfo::labeled(WidgetType::Button, ui.is_enabled(), field.name())
    });
    // The file dialog closes the popup, so the slot itself waits for the answer.
    let chosen = FileKind::chosen(ui, field.id.with("path"), field.folder);
    let chosen =
        chosen.or_else(|| Some(link_path(&dropped_on(&response, |_| true)?, field.folder)));
    let mut change = chosen.map_or(Change::NONE, |path| Change::set(&mut texture.path, path));
    let shown = popup(ui, &response, 290.0).show(|ui| settings(ui, &field, texture));
    change |= shown.map_or(Change::NONE, |shown| shown.inner);
    if ui.is_rect_visible(field.rect) {
        field.paint_control(ui, &response);
        paint_slot(ui, &field, texture);
    }
    change
}

fn picture_of(ui: &Ui, field: &Field, texture: &TextureValue) -> Option<Picture> {
    (!texture.path.is_empty()).then(|| picture(ui.ctx(), texture.file(field.folder)))
}

fn paint_slot(ui: &Ui, field: &Field, texture: &TextureValue) {
    let tokens = theme::tokens(ui.ctx());
    let (square, rest) = field.rect.split_left_right_at_x(field.rect.left() + field.rect.height());
    let (sign, color) = match picture_of(ui, field, texture) {
        None => (icon::IMAGE, tokens.text_weak),
        Some(Picture::Loading) => (icon::IMAGE, tokens.text_strong),
        Some(Picture::Failed(_)) => (icon::WARNING, tokens.error),
        Some(Picture::Ready { small, .. }) => {
            paint_picture(ui, square.shrink(2.0 * field.scale), &small);
            ("", tokens.text_strong)
        }
    };
    field.paint_text(ui, sign, square, Align::Center, color);
    let name = texture.path.rsplit('/').next().filter(|name| !name.is_empty());
    let rest = rest.shrink2(vec2(2.0 * field.scale, 0.0));
    field.paint_text(ui, name.unwrap_or("Built in"), rest, Align::Min, color);
}

fn paint_picture(ui: &Ui, within: Rect, picture: &TextureHandle) {
    let size = picture.size_vec2();
    let size = size * (within.size() / size).min_elem();
    let rect = Align2::CENTER_CENTER.align_size_within_rect(size, within);
    paint_checker(ui, rect, 0.into());
    let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
    ui.painter().image(picture.id(), rect, whole, Color32::WHITE);
}

fn settings(ui: &mut Ui, slot: &Field, texture: &mut TextureValue) -> Change {
    ui.set_width(WIDTH);
    describe(ui, picture_of(ui, slot, texture));
    let name = slot.name();
    let owner = Field::new(slot.id, Rect::NOTHING, &name).folder(slot.folder);
    let line = |ui: &mut Ui, caption: &'static str| {
        let rect = ui.allocate_space(vec2(WIDTH, ROW_HEIGHT)).1;
        let (title, rect) = rect.split_left_right_at_x(rect.left() + 58.0);
        owner.paint_text(ui, caption, title, Align::Min, theme::tokens(ui.ctx()).text);
        Field { rect, ..owner }
    };
    let field = line(ui, "File");
    let field = field.part("path").caption("Built in");
    let mut change = file_path(ui, &field, FileKind::Image, &mut texture.path);
    let field = line(ui, "Holds");
    change |= segments(ui, &field, &mut texture.color, &[(true, "Colour"), (false, "Data")]);
    if texture.dimension != Dimension::Cube {
        let field = line(ui, "Wrap");
        change |= segments(ui, &field, &mut texture.wrap, &WRAPS);
    }
    let field = line(ui, "Filter");
    change |= segments(ui, &field, &mut texture.filter, &FILTERS);
    if texture.dimension == Dimension::D3 {
        let field = line(ui, "Slices");
        let field = field.part("slices").caption("Automatic, or columns × rows");
        return change | slices(ui, &field, &mut texture.slices);
    }
    let field = line(ui, "");
    change | checkbox(ui, &field.part("mipmaps").caption("Mipmaps"), &mut texture.mipmaps)
}

/// Two numbers with anything between them, or nothing to go by the sheet's size.
fn slices(ui: &mut Ui, field: &Field, grid: &mut Option<(u32, u32)>) -> Change {
    let mut typed = grid.map(|(columns, rows)| format!("{columns} × {rows}")).unwrap_or_default();
    if !text(ui, field, &mut typed).changed {
        return Change::NONE;
    }
    let numbers = typed.split(|it: char| !it.is_ascii_digit()).filter_map(|it| it.parse().ok());
    match Vec::from_iter(numbers)[..] {
        [] => Change::set(grid, None),
        [columns, rows] if columns > 0 && rows > 0 => Change::set(grid, Some((columns, rows))),
        _ => Change::NONE,
    }
}

fn describe(ui: &mut Ui, picture: Option<Picture>) {
    match picture {
        None => drop(ui.weak("With no file, the port reads its built-in image.")),
        Some(Picture::Loading) => drop(ui.weak("Reading the image…")),
        Some(Picture::Failed(error)) => drop(ui.colored_label(ui.visuals().error_fg_color, error)),
        Some(Picture::Ready { small, size: [width, height] }) => {
            let rect = ui.allocate_space(Vec2::new(WIDTH, 128.0)).1;
            paint_picture(ui, rect, &small);
            ui.vertical_centered(|ui| {
                ui.label(RichText::new(format!("{width} × {height}")).small().weak())
            });
        }
    }
}
