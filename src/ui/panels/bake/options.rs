//! The choices of a bake. Those that do not apply to the chosen kind are greyed rather than
//! hidden, so that the dialog does not move under the pointer.

use std::path::{Path, PathBuf};

use egui::Ui;

use crate::assets::MAX_IMAGE_SIDE;
use crate::bake::{Format, MAX_FRAMES, MAX_SUPERSAMPLE, Settings};
use crate::document::{Effect, Link, SavedBake, Scope};
use crate::editor::{OpenDocument, port_title};
use crate::ui::panels::clock::Clock;
use crate::ui::panels::form;
use crate::ui::widgets;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Still,
    Sheet,
    Sequence,
    Gif,
}

#[derive(Clone, Copy, PartialEq)]
enum Depth {
    Eight,
    Sixteen,
    Float,
}

pub struct Options {
    kind: Kind,
    depth: Depth,
    /// All that the dialog sets as it is.
    bake: SavedBake,
    range: Option<[u32; 2]>,
    /// The effect, then each output of each node.
    sources: Vec<(Option<String>, String)>,
}

impl Default for Options {
    fn default() -> Self {
        let (kind, depth) = (Kind::Sheet, Depth::Eight);
        Self { kind, depth, bake: SavedBake::default(), range: None, sources: Vec::new() }
    }
}

impl Options {
    pub fn list_sources(&mut self, document: &OpenDocument) {
        self.sources = sources(document);
    }

    /// Starts from what the preview shows: its node and variant, and its loop or the moment it is
    /// paused at.
    pub fn follow(&mut self, document: &OpenDocument, clock: &Clock, moves: bool) {
        let (effect, bake) = (document.effect(), &mut self.bake);
        if self.sources.is_empty() && !moves {
            self.kind = Kind::Still;
        }
        let shown = document.preview().shown().filter(|_| *document.scope() == Scope::Root);
        bake.node = shown.map(Link::to_string);
        bake.variant = document.variant().map(str::to_owned);
        if let Some((start, end)) = effect.scene.time_loop.filter(|(start, end)| start < end) {
            (bake.start, bake.duration) = (start, Some(end - start));
        } else if effect.timing.duration.is_some() && self.kind != Kind::Still {
            (bake.start, bake.duration) = (0.0, None);
        } else if !clock.playing {
            bake.start = clock.time() as f32;
        }
    }

    pub fn load(&mut self, file: &str, saved: &SavedBake) {
        self.kind = match (saved.sequence, saved.frames) {
            (true, _) => Kind::Sequence,
            (_, 1) => Kind::Still,
            _ => Kind::Sheet,
        };
        self.depth = if saved.sixteen_bits { Depth::Sixteen } else { Depth::Eight };
        (self.bake, self.range) = (saved.clone(), None);
        self.follow_extension(file.as_ref());
    }

    pub fn is_sheet(&self) -> bool {
        self.kind == Kind::Sheet
    }

    pub fn extension(&self) -> &'static str {
        match (self.kind, self.depth) {
            (Kind::Gif, _) => "gif",
            (_, Depth::Float) => "exr",
            _ => "png",
        }
    }

    /// Makes the choices agree with a file name that was typed or chosen.
    pub fn follow_extension(&mut self, file: &Path) {
        let kind = if self.kind == Kind::Gif { Kind::Sheet } else { self.kind };
        let depth = if self.depth == Depth::Float { Depth::Eight } else { self.depth };
        match file.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("gif") => self.kind = Kind::Gif,
            Some("exr") => (self.kind, self.depth) = (kind, Depth::Float),
            Some("png") => (self.kind, self.depth) = (kind, depth),
            _ => {}
        }
    }

    /// The choices that apply to the chosen kind.
    pub fn saved(&self) -> SavedBake {
        let is_still = self.kind == Kind::Still;
        SavedBake {
            frames: if is_still { 1 } else { self.bake.frames },
            duration: self.bake.duration.filter(|_| !is_still),
            sequence: self.kind == Kind::Sequence,
            columns: self.bake.columns.filter(|_| self.is_sheet()),
            sixteen_bits: self.depth == Depth::Sixteen && self.kind != Kind::Gif,
            ..self.bake.clone()
        }
    }

    pub fn settings(&self, effect: &Effect, path: PathBuf) -> Settings {
        let range = self.range.filter(|_| self.kind != Kind::Still);
        let settings = self.saved().settings(effect, path);
        Settings { range: range.map(|[first, last]| first..=last), ..settings }
    }

    pub fn show(&mut self, ui: &mut Ui, effect: &Effect) {
        let sources: Vec<_> =
            self.sources.iter().map(|(link, title)| (link.clone(), &**title)).collect();
        let help = "The whole effect on its scene, or one node's output.";
        form::dropdown(ui, "Bake from", help, &mut self.bake.node, &sources);
        if !effect.variants.is_empty() || self.bake.variant.is_some() {
            let named = effect.variants.keys().map(|name| (Some(name.clone()), name.as_str()));
            let variants = Vec::from_iter([(None, "Base")].into_iter().chain(named));
            form::dropdown(ui, "Variant", "", &mut self.bake.variant, &variants);
        }
        let kinds = [
            (Kind::Still, "Still"),
            (Kind::Sheet, "Flipbook"),
            (Kind::Sequence, "Sequence"),
            (Kind::Gif, "GIF"),
        ];
        let help = "A flipbook is one sheet, in rows from the top-left. A sequence is a file for each frame.";
        form::segments(ui, "Kind", help, &mut self.kind, &kinds);
        let side = (1, MAX_IMAGE_SIDE as i32);
        let mut size = self.bake.size.into();
        pair(ui, ("Frame size", ["width", "height"]), side, &mut size);
        self.bake.size = size.into();
        let backgrounds = [(false, "The scene's"), (true, "Transparent")];
        form::segments(ui, "Background", "", &mut self.bake.transparent, &backgrounds);
        ui.add_space(6.0);
        let field = form::row(ui, "Start time", "In seconds.");
        widgets::number(ui, &field, &mut self.bake.start);
        ui.add_enabled_ui(self.kind != Kind::Still, |ui| self.frames(ui, effect));
        ui.add_space(6.0);
        self.encoding(ui);
        ui.add_space(6.0);
    }

    fn frames(&mut self, ui: &mut Ui, effect: &Effect) {
        let (most, bake) = (MAX_FRAMES as i32, &mut self.bake);
        let (mut seconds, mut fps) = (bake.seconds(effect), bake.fps(effect) as f32);
        let field = form::row(ui, "Duration", "The seconds that the frames span.");
        if widgets::number(ui, &field, &mut seconds).changed && seconds > 0.0 {
            bake.duration = Some(seconds).filter(|&it| Some(it) != effect.timing.duration);
        }
        let help = "The duration stays. With a power of two, the sheet has no spare cells.";
        let field = form::row(ui, "Frames", help);
        form::whole(ui, &field.within(field.column(0, 2)), (1, most), &mut bake.frames);
        let counts = [(8, "8"), (16, "16"), (32, "32"), (64, "64")];
        widgets::segments(
            ui,
            &field.part("usual").within(field.column(1, 2)),
            &mut bake.frames,
            &counts,
        );
        let help = "Frames a second. Changing it changes the duration.";
        if form::number(ui, "Frame rate", help, (1.0, 60.0), &mut fps).changed && fps > 0.0 {
            bake.duration = Some(bake.frames as f32 / fps);
        }
        let mut all = [0, self.bake.frames.saturating_sub(1)];
        form::optional(ui, "Only some frames", "To split a long job.", &mut self.range, all);
        ui.add_enabled_ui(self.range.is_some(), |ui| {
            let range = self.range.as_mut().unwrap_or(&mut all);
            pair(ui, ("Frame range", ["first", "last"]), (0, most), range);
        });
        ui.add_enabled_ui(self.kind == Kind::Sheet, |ui| {
            let field = form::row(
                ui,
                "Columns",
                "Type 0 for a power of two that keeps the sheet near square.",
            );
            let mut columns = self.bake.columns();
            if form::whole(ui, &field, (0, most), &mut columns).changed {
                self.bake.columns = Some(columns).filter(|&columns| columns > 0);
            }
        });
    }

    fn encoding(&mut self, ui: &mut Ui) {
        ui.add_enabled_ui(self.kind != Kind::Gif, |ui| {
            let depths = [
                (Depth::Eight, "PNG 8-bit"),
                (Depth::Sixteen, "PNG 16-bit"),
                (Depth::Float, "EXR"),
            ];
            form::segments(
                ui,
                "Format",
                "EXR is linear, and keeps colours above 1.",
                &mut self.depth,
                &depths,
            );
        });
        let settings = &mut self.bake;
        let alphas = [(false, "Straight"), (true, "Premultiplied")];
        let has_choice = self.depth != Depth::Float || self.kind == Kind::Gif || settings.data;
        ui.add_enabled_ui(has_choice, |ui| {
            let help = "As the engine's blend mode expects it. EXR colour is always premultiplied.";
            let premultiplied = if has_choice { &mut settings.premultiplied } else { &mut true };
            form::segments(ui, "Alpha", help, premultiplied, &alphas);
        });
        let help = "Data keeps the numbers as they are, with no sRGB conversion: for masks, normals and flow maps.";
        form::segments(ui, "Holds", help, &mut settings.data, &[(false, "Colour"), (true, "Data")]);
        let field = form::row(ui, "Supersampling", "Samples along each side of a pixel.");
        let field = field.range(Some((1.0, MAX_SUPERSAMPLE as f32)));
        form::whole(ui, &field, (1, MAX_SUPERSAMPLE as i32), &mut settings.supersample);
    }
}

fn pair(
    ui: &mut Ui,
    (title, parts): (&str, [&str; 2]),
    limits: (i32, i32),
    numbers: &mut [u32; 2],
) {
    let field = form::row(ui, title, "");
    for (index, (number, part)) in numbers.iter_mut().zip(parts).enumerate() {
        form::whole(
            ui,
            &field.part(part).within(field.column(index, 2)).caption(part),
            limits,
            number,
        );
    }
}

fn sources(document: &OpenDocument) -> Vec<(Option<String>, String)> {
    let mut sources = Vec::new();
    for (id, node) in &document.effect().graph.nodes {
        let Some(info) = document.compiled().nodes.get(id) else { continue };
        let title = node.label.as_ref().unwrap_or(&info.definition.title);
        for (index, (port, output)) in info.definition.outputs.iter().zip(&info.outputs).enumerate()
        {
            if output.ty.width().is_some() {
                let link =
                    Link { node: id.clone(), output: (index > 0).then(|| port.name.clone()) };
                let port =
                    (info.outputs.len() > 1).then(|| format!(" · {}", port_title(&port.name)));
                sources.push((
                    Some(link.to_string()),
                    format!("{title}{} ({id})", port.unwrap_or_default()),
                ));
            }
        }
    }
    sources.sort_by(|a, b| a.1.cmp(&b.1));
    sources.insert(0, (None, "The effect".to_owned()));
    sources
}

/// What sound settings will make, in a sentence.
pub fn describe(settings: &Settings) -> String {
    let ([width, height], count) = (settings.size, settings.count());
    let seconds = widgets::format_number((f64::from(count) / settings.fps) as f32, 5);
    let is_gif = settings.check() == Ok(Format::Gif);
    if settings.sequence {
        let first = settings.path_of(*settings.frame_range().start());
        let name = first.file_name().unwrap_or_default().display();
        format!("{count} files from {name} on, lasting {seconds} s.")
    } else if settings.frames == 1 {
        format!("One picture of {width} × {height} pixels.")
    } else if is_gif {
        format!("An animation of {width} × {height} pixels, lasting {seconds} s.")
    } else {
        let [columns, rows] = settings.grid();
        let (width, height) = (width * columns, height * rows);
        let advice = match width.is_power_of_two() && height.is_power_of_two() {
            true => "",
            false => " Its sides are not powers of two, which some engines need to compress it.",
        };
        format!(
            "{columns} × {rows} frames on a sheet of {width} × {height} pixels, lasting {seconds} s.{advice}"
        )
    }
}
