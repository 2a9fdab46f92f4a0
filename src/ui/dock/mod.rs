//! The arrangement of the panels, which the artist changes by dragging their tabs.

mod behavior;

use egui::Ui;
use egui_tiles::{Container, Linear, LinearDir, Tile, TileId, Tiles, Tree};
use serde::{Deserialize, Serialize};

use super::theme;
use behavior::DockBehavior;

pub const GAP: f32 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Pane {
    Graph,
    Preview,
    Timeline,
    Parameters,
    Inspector,
    Passes,
    Scene,
    Effect,
    Code,
    Faults,
    Export,
}

impl Pane {
    pub const ALL: [Self; 11] = [
        Self::Graph,
        Self::Preview,
        Self::Timeline,
        Self::Parameters,
        Self::Inspector,
        Self::Passes,
        Self::Scene,
        Self::Effect,
        Self::Code,
        Self::Faults,
        Self::Export,
    ];

    pub fn title(self) -> String {
        format!("{self:?}")
    }
}

/// What the dock shows in its panes.
pub trait Contents {
    fn pane(&mut self, ui: &mut Ui, pane: Pane);

    /// Buttons at the right of the tab bar above `pane`, added from the right.
    fn tools(&mut self, ui: &mut Ui, pane: Pane);
}

/// Every pane is always in the tree. Closing a group of tabs only hides it, so it keeps its place.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Dock(Tree<Pane>);

impl Default for Dock {
    fn default() -> Self {
        let mut tiles = Tiles::default();
        let groups: [&[Pane]; 4] = [
            &[Pane::Graph],
            &[Pane::Code, Pane::Faults, Pane::Export],
            &[Pane::Preview],
            &[Pane::Parameters, Pane::Inspector, Pane::Passes, Pane::Scene, Pane::Effect],
        ];
        let [graph, output, preview, properties] = groups.map(|panes| {
            let panes = panes.iter().map(|&pane| tiles.insert_pane(pane)).collect();
            tiles.insert_tab_tile(panes)
        });
        tiles.set_visible(output, false);
        let mut split = |direction, halves, share| {
            tiles.insert_container(Linear::new_binary(direction, halves, share))
        };
        let left = split(LinearDir::Vertical, [graph, output], 0.6);
        let right = split(LinearDir::Vertical, [preview, properties], 0.56);
        let root = split(LinearDir::Horizontal, [left, right], 0.70);
        let mut dock = Self(Tree::new("dock", root, tiles));
        dock.put_timeline_under(Pane::Preview);
        dock.offer_timeline(false);
        dock
    }
}

impl Dock {
    /// A stored arrangement may come from a version with other panes.
    pub fn or_default(mut self) -> Self {
        if self.0.tiles.find_pane(&Pane::Timeline).is_none() {
            self.0.tiles.recompute_next_tile_id();
            self.put_timeline_under(Pane::Preview);
        }
        let is_whole = Pane::ALL.iter().all(|pane| self.0.tiles.find_pane(pane).is_some());
        if is_whole { self } else { Self::default() }
    }

    /// Gives the timeline a group of its own, which takes its room from the whole column.
    fn put_timeline_under(&mut self, pane: Pane) {
        let share = if pane == Pane::Preview { 0.95 } else { 0.55 };
        if let Some(timeline) = self.0.tiles.find_pane(&Pane::Timeline) {
            self.0.remove_recursively(timeline);
        }
        let Some(above) = self.group_of(pane) else { return };
        let (parent, tiles) = (self.0.tiles.parent_of(above), &mut self.0.tiles);
        let timeline = tiles.insert_pane(Pane::Timeline);
        let group = tiles.insert_tab_tile(vec![timeline]);
        if let Some(Tile::Container(Container::Linear(column))) =
            parent.and_then(|it| tiles.get_mut(it))
            && column.dir == LinearDir::Vertical
        {
            let place = column.children.iter().position(|&child| child == above).unwrap_or(0);
            column.children.insert(place + 1, group);
            column.shares.set_share(group, share * column.shares[above]);
            return;
        }
        let column = Linear::new_binary(LinearDir::Vertical, [above, group], 1.0 / (1.0 + share));
        let column = tiles.insert_container(column);
        match parent.and_then(|parent| tiles.get_mut(parent)) {
            Some(Tile::Container(parent)) => _ = parent.replace_child(above, column),
            _ => self.0.root = Some(column),
        }
    }

    /// Shows the timeline or, unless it shares its group with other panes, hides it.
    pub fn offer_timeline(&mut self, is_wanted: bool) {
        let group = self.group_of(Pane::Timeline);
        let tabs = group.and_then(|group| self.0.tiles.get_container(group));
        match group.filter(|_| tabs.is_some_and(|tabs| tabs.num_children() == 1)) {
            _ if is_wanted => self.reveal(Pane::Timeline),
            Some(group) => self.hide(group),
            None => {}
        }
    }

    /// Where the timeline's button moves it to: the one of its two homes that it is not in.
    fn other_timeline_home(&self) -> Pane {
        let column = |pane| self.group_of(pane).and_then(|group| self.0.tiles.parent_of(group));
        if column(Pane::Timeline) == column(Pane::Graph) { Pane::Preview } else { Pane::Graph }
    }

    pub fn is_showing(&self, pane: Pane) -> bool {
        self.0.tiles.find_pane(&pane).is_some_and(|tile| self.0.active_tiles().contains(&tile))
    }

    pub fn reveal(&mut self, pane: Pane) {
        let mut next = self.0.tiles.find_pane(&pane);
        while let Some(tile) = next {
            self.0.set_visible(tile, true);
            next = self.0.tiles.parent_of(tile);
        }
        self.0.make_active(|_, tile| *tile == Tile::Pane(pane));
    }

    pub fn toggle(&mut self, pane: Pane) {
        match self.group_of(pane) {
            Some(group) if self.is_showing(pane) => self.hide(group),
            _ => self.reveal(pane),
        }
    }

    fn group_of(&self, pane: Pane) -> Option<TileId> {
        self.0.tiles.parent_of(self.0.tiles.find_pane(&pane)?)
    }

    /// The graph cannot be hidden; it comes to the front of its group instead.
    fn hide(&mut self, group: TileId) {
        if self.group_of(Pane::Graph) == Some(group) {
            self.reveal(Pane::Graph);
        } else {
            self.0.set_visible(group, false);
        }
    }

    pub fn show(&mut self, ui: &mut Ui, contents: &mut dyn Contents) {
        let tiles = &self.0.tiles;
        let groups = tiles.iter().filter_map(|(&id, tile)| match tile {
            Tile::Container(Container::Tabs(tabs)) => Some((id, tabs.children.clone())),
            _ => None,
        });
        let mut behavior = DockBehavior {
            contents,
            tokens: theme::tokens(ui.ctx()),
            groups: groups.collect(),
            closed: None,
            timeline_home: self.other_timeline_home(),
            moves_timeline: false,
        };
        self.0.ui(&mut behavior, ui);
        if let Some(group) = behavior.closed {
            self.hide(group);
        }
        if behavior.moves_timeline {
            self.put_timeline_under(behavior.timeline_home);
            ui.ctx().request_repaint();
        }
    }
}
