//! The panels round the canvas.

mod bake;
mod buffer;
mod clock;
mod effect;
pub(super) mod engine;
mod form;
mod inspector;
mod layer;
mod list;
pub(super) mod new_graph;
mod params;
mod pass_state;
mod passes;
mod preview;
mod scene;
mod time_bar;
mod timeline;

pub(super) use layer::layer_title;
pub(super) use pass_state::{blend_title, blends};

use std::path::Path;

use eframe::egui_wgpu::RenderState;
use egui::{Context, Ui};

use crate::editor::{GraphCommand, OpenDocument};
use crate::render::BufferImages;
use crate::render::Preview;
use crate::types::SceneInput;

/// What the panels remember about one open document.
#[derive(Default)]
pub struct Panels {
    clock: clock::Clock,
    preview: preview::PreviewPanel,
    timeline: timeline::Timeline,
    /// The timeline is in view, and has the controls for time that are otherwise under the preview.
    pub(super) has_timeline: bool,
    params: params::ParamsPanel,
    passes: passes::PassesPanel,
    inspector: inspector::Inspector,
    pending_file: scene::PendingFile,
    bake: bake::BakeDialog,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PanelCommand {
    PlayPause,
    StepForward,
    StepBack,
    Rewind,
    Loop,
    ResetView,
    HighlightNan,
    CompareVariants,
    Bake,
}

impl PanelCommand {
    #[cfg(feature = "internals")]
    pub const ALL: [Self; 9] = [
        Self::PlayPause,
        Self::StepForward,
        Self::StepBack,
        Self::Rewind,
        Self::Loop,
        Self::ResetView,
        Self::HighlightNan,
        Self::CompareVariants,
        Self::Bake,
    ];

    pub fn title(self) -> &'static str {
        match self {
            Self::PlayPause => "Play or Pause",
            Self::StepForward => "Next Frame",
            Self::StepBack => "Previous Frame",
            Self::Rewind => "Rewind",
            Self::Loop => "Loop Time",
            Self::ResetView => "Reset Preview View",
            Self::HighlightNan => "Highlight NaN and Infinity",
            Self::CompareVariants => "Compare Variants",
            Self::Bake => "Bake…",
        }
    }
}

impl Panels {
    /// Call it once a frame, before any panel and whether or not one is in view.
    pub fn update(
        &mut self,
        ctx: &Context,
        document: &mut OpenDocument,
        gpu: Option<&RenderState>,
    ) {
        self.clock.follow(document);
        let now = ctx.input(|input| input.time);
        if self.preview.is_catching_up(ctx) {
            self.clock.hold(now);
        }
        self.clock.tick(now, self.moves(document));
        document.set_progress(self.clock.progress());
        if self.clock.is_resting() {
            ctx.request_repaint();
        }
        self.inspector.update(ctx, document);
        self.pending_file.update(ctx, document);
        self.bake.show(ctx, document, gpu);
    }

    /// Whether anything depends on time. A node that no pass reaches still has a thumbnail.
    fn moves(&self, document: &OpenDocument) -> bool {
        let steps = &document.scope_compiled().program.steps;
        self.preview.scene_info().is_some_and(|scene_info| scene_info.animates)
            || SceneInput::ALL.into_iter().any(|input| input.is_timed() && steps.reads(input))
    }

    pub fn run(&mut self, command: PanelCommand, document: &mut OpenDocument) {
        match command {
            PanelCommand::PlayPause => self.clock.playing ^= true,
            PanelCommand::StepForward => self.clock.step(1),
            PanelCommand::StepBack => self.clock.step(-1),
            PanelCommand::Rewind => self.clock.rewind(),
            PanelCommand::Loop => self.clock.toggle_loop(document),
            PanelCommand::ResetView => self.preview.reset_view(document),
            PanelCommand::HighlightNan => self.preview.highlights ^= true,
            PanelCommand::CompareVariants => {
                document.compare_variants(!document.compares_variants())
            }
            PanelCommand::Bake => self.bake.open(document, &self.clock, self.moves(document)),
        }
    }

    /// Whether a command that switches something has it on.
    pub fn is_on(&self, command: PanelCommand) -> bool {
        match command {
            PanelCommand::Loop => self.clock.is_looping(),
            PanelCommand::HighlightNan => self.preview.highlights,
            _ => false,
        }
    }

    /// In seconds.
    pub fn time(&self) -> f64 {
        self.clock.time()
    }

    /// What the effect's buffers hold in the preview.
    pub fn buffers(&self) -> BufferImages {
        self.preview.buffers()
    }

    /// The renderer of the preview, once that has been in view.
    #[cfg(feature = "internals")]
    pub fn renderer(&self) -> Option<&Preview> {
        self.preview.renderer()
    }

    pub fn baking(&self) -> Option<&bake::Baking> {
        self.bake.under_way()
    }

    /// Puts the model in `file` in the scene once it has been read, or else says what is wrong.
    pub fn use_model(&mut self, ctx: &Context, file: &Path) {
        self.pending_file.start(ctx, scene::SceneFile::Model, file);
    }

    pub fn preview(&mut self, ui: &mut Ui, document: &mut OpenDocument, gpu: Option<&RenderState>) {
        let all = ui.available_rect_before_wrap();
        let (toolbar, rest) = all.split_top_bottom_at_y(all.top() + form::BAR_HEIGHT);
        let bar_height = if self.has_timeline { 0.0 } else { time_bar::height(document) };
        let (picture, time) = rest.split_top_bottom_at_y(all.bottom() - bar_height);
        if !self.has_timeline {
            time_bar::show(ui, time, &mut self.clock, document);
        }
        if let Some(command) = self.preview.toolbar(&mut form::bar(ui, toolbar, "tools"), document)
        {
            self.run(command, document);
        }
        if picture.height() >= 1.0 && picture.width() >= 1.0 {
            self.preview.show(
                ui,
                picture,
                document,
                gpu,
                (&mut self.clock, &mut self.pending_file),
            );
        }
        ui.advance_cursor_after_rect(all);
    }

    pub fn timeline(&mut self, ui: &mut Ui, document: &mut OpenDocument) {
        self.timeline.show(ui, document, &mut self.clock);
    }

    pub fn timeline_tools(&mut self, ui: &mut Ui, document: &mut OpenDocument) {
        time_bar::tools(ui, &mut self.clock, document);
    }

    /// Whether the artist is working on keys, so that this command means them and not nodes.
    pub fn takes(&self, command: GraphCommand) -> bool {
        self.has_timeline && self.timeline.takes(command)
    }

    pub fn run_on_keys(&mut self, command: GraphCommand, document: &mut OpenDocument) {
        self.timeline.run(command, document);
    }

    pub fn params(&mut self, ui: &mut Ui, document: &mut OpenDocument) {
        self.params.show(ui, document);
    }

    pub fn passes(&mut self, ui: &mut Ui, document: &mut OpenDocument) {
        form::body(ui, "passes", |ui| self.passes.show(ui, document));
    }

    pub fn inspector(&mut self, ui: &mut Ui, document: &mut OpenDocument) {
        form::body(ui, "inspector", |ui| self.inspector.show(ui, document));
    }

    pub fn scene(&mut self, ui: &mut Ui, document: &mut OpenDocument) {
        let mut context = scene::SceneContext {
            scene_info: self.preview.scene_info(),
            pending_file: &mut self.pending_file,
        };
        form::body(ui, "scene", |ui| scene::show(ui, document, &mut context));
    }

    pub fn effect(&mut self, ui: &mut Ui, document: &mut OpenDocument) {
        form::body(ui, "effect", |ui| effect::show(ui, document));
    }
}
