//! Paints the canvas from back to front.

mod backdrop;
mod card;
mod plot;
mod rows;
mod view_painter;
mod wires;

use egui::{Color32, Mesh, Shape, Stroke, StrokeKind, Ui};

pub(super) use self::backdrop::{FRAME_COLORS, GRID};
use self::card::CardPainter;
use self::view_painter::ViewPainter;
use super::input::Drag;
use super::view::Detail;
use super::{Canvas, POINTER_ONLY, Target, card_id, hit};
use crate::editor::{Card, GraphView, OpenDocument};
use crate::ui::theme::Tokens;

/// All that decides how the graph looks this frame.
struct PaintContext<'a> {
    document: &'a OpenDocument,
    graph_view: &'a GraphView,
    canvas: &'a Canvas,
    hovered: &'a Target,
    /// The cost of the costliest card, while costs are shown.
    max_weight: Option<f32>,
}

impl Canvas {
    pub(super) fn paint(&mut self, ui: &mut Ui, document: &mut OpenDocument, hovered: &Target) {
        let (graph_view, stack) = (document.graph_view(), hit::stacked(document, &self.view));
        let detail = self.view.detail_among(stack.len());
        let max_weight =
            self.shows_cost.then(|| graph_view.cards.iter().map(weight).fold(1.0, f32::max));
        let scene = PaintContext { document, graph_view, canvas: self, hovered, max_weight };
        let pen = ViewPainter::new(ui, self.view, detail);
        backdrop::paint(ui, &pen, &scene);
        let behind_cards = wires::paint(&pen, &scene);

        let (mut surface, mut edits) = (Vec::new(), Vec::new());
        if detail == Detail::Plain {
            paint_plain(&pen, &scene, &stack);
        } else {
            for index in stack {
                let card = &graph_view.cards[index];
                // Keeps the pointer from the value editors of the cards beneath.
                let response =
                    ui.interact(pen.rect(card.rect), card_id(ui, &card.key), POINTER_ONLY);
                response.widget_info(|| card::describe(card, &scene));
                surface.push(response.id);
                edits.extend(CardPainter::new(&pen, &scene, index).paint(ui));
            }
        }
        pen.painter.extend(behind_cards);
        wires::paint_dragged(ui, &pen, &scene);
        paint_drag(&pen, self.pointer.drag.as_ref());
        self.surface.extend(surface);
        self.just_added = None;
        for edit in edits {
            edit.apply(ui, document);
        }
    }
}

/// One mesh of bare boxes, which costs next to nothing however many there are.
fn paint_plain(pen: &ViewPainter, scene: &PaintContext, stack: &[usize]) {
    let mut mesh = Mesh::default();
    for card in stack.iter().map(|&index| &scene.graph_view.cards[index]) {
        let rect = pen.rect(card.rect).expand(0.5);
        if let Some(outline) = scene.outline(card, pen.tokens) {
            mesh.add_colored_rect(rect.expand(1.5), outline);
        }
        let hue = scene.heat(card, pen.tokens).unwrap_or(hue(card, pen.tokens));
        mesh.add_colored_rect(rect, pen.tokens.node.lerp_to_gamma(hue, 0.5));
    }
    pen.painter.add(mesh);
}

fn paint_drag(pen: &ViewPainter, drag: Option<&Drag>) {
    let (painter, tokens) = (&pen.painter, pen.tokens);
    match drag {
        Some(Drag::Box(select)) => {
            let (fill, stroke) =
                (tokens.accent.gamma_multiply(0.12), Stroke::new(1.0, tokens.accent));
            painter.rect(pen.rect(select.rect), 2, fill, stroke, StrokeKind::Inside);
        }
        Some(Drag::Stroke(stroke)) => {
            let points: Vec<_> = stroke.points.iter().map(|at| pen.view.to_screen(*at)).collect();
            let color = if stroke.cuts { tokens.error } else { tokens.accent };
            painter.extend(Shape::dashed_line(&points, Stroke::new(1.5, color), 6.0, 4.0));
        }
        Some(Drag::Move(moving)) => {
            for guide in &moving.guides {
                let stroke = Stroke::new(1.0, tokens.accent.gamma_multiply(0.7));
                painter.line_segment(guide.map(|at| pen.view.to_screen(at)), stroke);
            }
        }
        _ => {}
    }
}

impl PaintContext<'_> {
    fn is_selected(&self, card: &Card) -> bool {
        self.document.selection().nodes.contains(&card.key)
    }

    fn outline(&self, card: &Card, tokens: &Tokens) -> Option<Color32> {
        let faulty = (!card.diagnostics.is_empty()).then_some(tokens.error);
        self.is_selected(card).then_some(tokens.accent).or(faulty)
    }

    /// From green for the cheapest cards to red for the costliest, while costs are shown.
    fn heat(&self, card: &Card, tokens: &Tokens) -> Option<Color32> {
        let share = (weight(card) / self.max_weight?).sqrt();
        Some(match share {
            0.0 => tokens.node_border,
            ..0.5 => tokens.success.lerp_to_gamma(tokens.warning, share * 2.0),
            _ => tokens.warning.lerp_to_gamma(tokens.error, share * 2.0 - 1.0),
        })
    }
}

/// A card's cost as one number, for the tint.
fn weight(card: &Card) -> f32 {
    const INSTRUCTIONS_A_READ: f32 = 16.0;
    card.cost.instructions as f32 + INSTRUCTIONS_A_READ * card.cost.texture_reads as f32
}

/// The colour that stands for a card: its category's, or the accent for a pass or outputs.
pub(super) fn hue(card: &Card, tokens: &Tokens) -> Color32 {
    match (&card.node, &card.definition) {
        (None, _) => tokens.accent,
        (Some(_), None) => tokens.error,
        (Some(_), Some(_)) => tokens.category_color(card.category()),
    }
}
