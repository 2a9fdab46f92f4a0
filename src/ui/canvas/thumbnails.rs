//! The live pictures on the cards, and the numbers behind them. None are drawn yet.

use eframe::egui_wgpu::RenderState;
use egui::{Context, Rect, TextureId};

use super::view::View;
use crate::compile::StepId;
use crate::editor::{Card, OpenDocument};

#[derive(Default)]
pub(super) struct Pictures {}

impl Pictures {
    pub fn draw(
        &mut self,
        _: &Context,
        _: &OpenDocument,
        _: Option<&RenderState>,
        _: &View,
        _: f64,
    ) {
    }

    pub fn tile(&self, _: &Card) -> Option<(TextureId, Rect)> {
        None
    }

    pub fn numbers(&mut self, _: &OpenDocument, _: StepId, _: [f32; 2]) -> Option<[f32; 4]> {
        None
    }
}

/// The output that a card's picture shows: its first.
pub(super) fn step_of(card: &Card) -> Option<StepId> {
    card.outputs.first()?.step
}
