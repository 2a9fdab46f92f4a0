//! Which part of the graph is on the screen, and the wheel and trackpad that change it.

use egui::{Event, InputState, MouseWheelUnit, Pos2, Rect, Vec2};

const MIN_ZOOM: f32 = 0.02;
const MAX_ZOOM: f32 = 3.0;
/// One notch of the wheel.
pub(super) const ZOOM_STEP: f32 = 1.15;
/// Further out, labels are hard to read.
const LEGIBLE_ZOOM: f32 = 0.6;
/// For a graph that is not legible whole.
const OPENING_ZOOM: f32 = 0.7;
/// Each reads every card near it, and a pile can have thousands.
const MAX_VIEWS_TRIED: usize = 200;
/// The room round a graph on the screen. Its top is under the tools.
const MARGIN: Vec2 = Vec2::new(24.0, 44.0);
/// Further out, cards keep only their titles and pictures.
const DETAILED_ZOOM: f32 = 0.33;
/// Further out, cards are plain boxes.
const PLAIN_ZOOM: f32 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Detail {
    Plain,
    Titled,
    Full,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct View {
    pub screen: Rect,
    /// The point of the graph in the middle of the screen.
    pub center: Pos2,
    zoom: f32,
    /// Until the artist touches the canvas, it follows the size of its pane.
    pub touched: bool,
    /// It was fitted to the whole graph, and follows its pane by staying so.
    shows_all: bool,
}

impl Default for View {
    fn default() -> Self {
        Self { screen: Rect::ZERO, center: Pos2::ZERO, zoom: 1.0, touched: false, shows_all: false }
    }
}

impl View {
    pub fn zoom(&self) -> f32 {
        self.zoom
    }

    pub fn detail(&self) -> Detail {
        match self.zoom {
            zoom if zoom < PLAIN_ZOOM => Detail::Plain,
            zoom if zoom < DETAILED_ZOOM => Detail::Titled,
            _ => Detail::Full,
        }
    }

    /// The detail with this many cards on the screen: a crowd is painted with less.
    pub fn detail_among(&self, cards: usize) -> Detail {
        const CROWD: usize = 300;
        const PILE: usize = 1000;
        match self.detail() {
            detail if cards <= CROWD => detail,
            Detail::Full if cards <= PILE => Detail::Titled,
            _ => Detail::Plain,
        }
    }

    pub fn to_screen(self, at: Pos2) -> Pos2 {
        self.screen.center() + (at - self.center) * self.zoom
    }

    pub fn to_graph(self, at: Pos2) -> Pos2 {
        self.center + (at - self.screen.center()) / self.zoom
    }

    pub fn rect_to_screen(self, rect: Rect) -> Rect {
        Rect::from_min_max(self.to_screen(rect.min), self.to_screen(rect.max))
    }

    /// The part of the graph that is on the screen.
    pub fn visible(&self) -> Rect {
        Rect::from_center_size(self.center, self.screen.size() / self.zoom)
    }

    /// Returns whether the graph should be opened anew, for the new size.
    pub fn resize(&mut self, screen: Rect) -> bool {
        std::mem::replace(&mut self.screen, screen).size() != screen.size() && !self.touched
    }

    /// Moves the graph by this much on the screen.
    pub fn pan(&mut self, by: Vec2) {
        self.center -= by / self.zoom;
        self.touched = true;
    }

    /// Zooms about a point of the screen, which stays on its point of the graph.
    pub fn zoom_by(&mut self, factor: f32, about: Pos2) {
        let fixed = self.to_graph(about);
        self.zoom = (self.zoom * factor).clamp(MIN_ZOOM, MAX_ZOOM);
        self.pan(about - self.to_screen(fixed));
    }

    /// Shows all of `bounds`, at no more than full size.
    pub fn fit(&mut self, bounds: Option<Rect>) {
        let Some(bounds) = bounds else { return };
        let room = (self.screen.size() - 2.0 * MARGIN).max(Vec2::splat(1.0));
        self.zoom = (room / bounds.size()).min_elem().clamp(MIN_ZOOM, 1.0);
        self.center = bounds.center();
    }

    /// The graph then stays whole when a panel opens or closes.
    pub fn fit_all(&mut self, bounds: Option<Rect>) {
        self.fit(bounds);
        (self.touched, self.shows_all) = (false, true);
    }

    /// The first view of a graph: all of it if that is legible, and otherwise the fullest view of
    /// `cards` that shows where it ends.
    pub fn open(&mut self, bounds: Option<Rect>, end: Option<Rect>, cards: &[Rect]) {
        self.fit(bounds);
        if let Some(end) = end.filter(|_| end == bounds) {
            // A new graph grows to the left of its pass.
            self.center.x = (end.right() + 60.0 - self.visible().width() / 2.0).min(self.center.x);
        }
        let Some((bounds, end)) =
            bounds.zip(end).filter(|_| self.zoom < LEGIBLE_ZOOM && !self.shows_all)
        else {
            return;
        };
        self.zoom = OPENING_ZOOM;
        let size = ((self.screen.size() - 2.0 * MARGIN) / self.zoom).max(end.size());
        let centers =
            |round: Rect, slack: Vec2| Rect::from_center_size(round.center(), slack.abs());
        let (showing_end, within) =
            (centers(end, size - end.size()), centers(bounds, bounds.size() - size));
        let near: Vec<_> =
            cards.iter().filter(|it| end.expand2(size).contains_rect(**it)).collect();
        let shown = |center: &Pos2| {
            let view = Rect::from_center_size(*center, size);
            near.iter().filter(|it| view.contains_rect(***it)).map(|it| it.area()).sum::<f32>()
        };
        // The fullest view has a card against its top edge.
        let tried = near.iter().step_by(1 + near.len() / MAX_VIEWS_TRIED);
        let tops = tried.map(|it| it.top() + size.y / 2.0 - 1.0).chain([end.center().y]);
        let views = tops.map(|y| Pos2::new(end.right() - size.x / 2.0, y));
        let views = views.map(|center| showing_end.clamp(within.clamp(center)));
        let fullest = views.map(|it| (shown(&it), it)).max_by(|a, b| a.0.total_cmp(&b.0));
        self.center = fullest.map_or(end.center(), |(_, center)| center);
    }

    /// Pans no further than it takes to show `bounds`, or as much of it as fits.
    pub fn approach(&mut self, bounds: Rect) {
        let slack = (self.visible().size() - bounds.size() - Vec2::splat(40.0)).abs();
        self.center = Rect::from_center_size(bounds.center(), slack).clamp(self.center);
    }

    /// Brings `bounds` into view at a readable size, disturbing the view as little as it can.
    pub fn reveal(&mut self, bounds: Rect) {
        let fits = (self.visible().size() - bounds.size()).min_elem() > 0.0;
        if !fits || self.zoom < LEGIBLE_ZOOM {
            self.fit(Some(bounds));
        } else if self.visible().intersects(bounds) {
            self.approach(bounds);
        } else {
            self.center = bounds.center();
        }
        self.touched = true;
    }

    /// A wheel zooms, as in other node editors. A trackpad pans, and zooms with a pinch.
    pub fn scroll(&mut self, input: &InputState, pointer: Pos2) {
        const POINTS_A_NOTCH: f32 = 50.0;
        for event in &input.events {
            match *event {
                Event::Zoom(factor) if factor.is_finite() => self.zoom_by(factor, pointer),
                Event::MouseWheel { unit, delta, modifiers, .. } if delta.is_finite() => {
                    let is_trackpad = unit == MouseWheelUnit::Point;
                    let points = if is_trackpad { delta } else { delta * POINTS_A_NOTCH };
                    let pans = is_trackpad || delta.x != 0.0 || modifiers.shift;
                    if modifiers.command || modifiers.ctrl || !pans {
                        self.zoom_by(ZOOM_STEP.powf(points.y / POINTS_A_NOTCH), pointer);
                    } else {
                        self.pan(points);
                    }
                }
                _ => {}
            }
        }
    }
}
