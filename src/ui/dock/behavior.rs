//! How the dock's panes and tab bars are drawn.

use egui::{
    Align2, Color32, FontId, Id, Rect, Response, Sense, Stroke, StrokeKind, Ui, UiBuilder, Visuals,
    WidgetInfo, WidgetText, WidgetType, vec2,
};
use egui_tiles::{
    Behavior, ResizeState, SimplificationOptions, TabState, Tabs, TileId, Tiles, UiResponse,
};

use super::{Contents, GAP, Pane};
use crate::ui::controls::icon_button;
use crate::ui::theme::{TEXT_SIZE, Tokens, icon};

pub struct DockBehavior<'a> {
    pub contents: &'a mut dyn Contents,
    pub tokens: &'static Tokens,
    /// Each group with its tabs. The tree takes a group out of its tiles while showing it.
    pub groups: Vec<(TileId, Vec<TileId>)>,
    pub closed: Option<TileId>,
    pub timeline_home: Pane,
    pub moves_timeline: bool,
}

impl Behavior<Pane> for DockBehavior<'_> {
    fn pane_ui(&mut self, ui: &mut Ui, _: TileId, pane: &mut Pane) -> UiResponse {
        let rect = ui.max_rect();
        ui.painter().rect_filled(rect, 0.0, self.tokens.panel);
        let mut inside = ui.new_child(UiBuilder::new().max_rect(rect));
        inside.shrink_clip_rect(rect);
        self.contents.pane(&mut inside, *pane);
        UiResponse::None
    }

    fn tab_title_for_pane(&mut self, pane: &Pane) -> WidgetText {
        pane.title().into()
    }

    fn tab_ui(
        &mut self,
        tiles: &mut Tiles<Pane>,
        ui: &mut Ui,
        id: Id,
        tile: TileId,
        state: &TabState,
    ) -> Response {
        let title = tiles.get_pane(&tile).map_or_else(|| "Group".to_owned(), |pane| pane.title());
        let text = ui.painter().layout_no_wrap(
            title.clone(),
            FontId::proportional(TEXT_SIZE),
            Color32::PLACEHOLDER,
        );
        let (_, rect) = ui.allocate_space(vec2(text.size().x + 20.0, ui.available_height()));
        let response = ui.interact(rect, id, Sense::click_and_drag());
        response.widget_info(|| {
            WidgetInfo::selected(WidgetType::Button, true, state.active, format!("{title} panel"))
        });
        let is_lit = state.active || response.hovered();
        let color = if is_lit { self.tokens.text_strong } else { self.tokens.text_weak };
        let corner = Align2::CENTER_CENTER.align_size_within_rect(text.size(), rect).min;
        ui.painter().galley(corner, text, color);
        if state.active && !self.groups.iter().any(|(_, tabs)| *tabs == [tile]) {
            let line = rect.shrink2(vec2(9.0, 0.0)).with_min_y(rect.bottom() - 2.0);
            ui.painter().rect_filled(line, 1.0, self.tokens.accent);
        }
        response
    }

    fn top_bar_right_ui(
        &mut self,
        tiles: &Tiles<Pane>,
        ui: &mut Ui,
        group: TileId,
        tabs: &Tabs,
        _: &mut f32,
    ) {
        let bar = ui.max_rect();
        ui.painter().hline(bar.x_range(), bar.bottom() - 0.5, Stroke::new(1.0, self.tokens.border));
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.add_space(4.0);
        let Some(&pane) = tabs.active.and_then(|tile| tiles.get_pane(&tile)) else { return };
        let has_graph = tabs.children.iter().any(|tab| tiles.get_pane(tab) == Some(&Pane::Graph));
        if !has_graph && icon_button(ui, icon::X, &format!("Hide {}", pane.title())).clicked() {
            self.closed = Some(group);
        }
        if pane == Pane::Timeline {
            let (sign, label) = match self.timeline_home {
                Pane::Graph => (icon::ARROWS_OUT_SIMPLE, "Move Under the Graph"),
                _ => (icon::ARROWS_IN_SIMPLE, "Move Under the Preview"),
            };
            self.moves_timeline = icon_button(ui, sign, label).clicked();
        }
        self.contents.tools(ui, pane);
    }

    /// Rounds a group's corners by painting the window's colour over them.
    fn paint_on_top_of_tile(
        &self,
        painter: &egui::Painter,
        _: &egui::Style,
        tile: TileId,
        rect: Rect,
    ) {
        if self.groups.iter().any(|(group, _)| *group == tile) {
            let mask = Stroke::new(GAP - 1.0, self.tokens.chrome);
            painter.with_clip_rect(rect).rect_stroke(rect, 6.0, mask, StrokeKind::Outside);
        }
    }

    fn tab_bar_height(&self, _: &egui::Style) -> f32 {
        28.0
    }

    fn gap_width(&self, _: &egui::Style) -> f32 {
        GAP
    }

    fn min_size(&self) -> f32 {
        120.0
    }

    fn tab_bar_color(&self, _: &Visuals) -> Color32 {
        self.tokens.panel
    }

    fn resize_stroke(&self, _: &egui::Style, state: ResizeState) -> Stroke {
        match state {
            ResizeState::Idle => Stroke::NONE,
            ResizeState::Hovering | ResizeState::Dragging => Stroke::new(2.0, self.tokens.accent),
        }
    }

    fn drag_preview_color(&self, _: &Visuals) -> Color32 {
        self.tokens.accent.gamma_multiply(0.25)
    }

    fn simplification_options(&self) -> SimplificationOptions {
        SimplificationOptions { all_panes_must_have_tabs: true, ..SimplificationOptions::default() }
    }
}
