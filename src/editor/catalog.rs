//! What node search offers, how it ranks it, and adding the choice to the graph.

use std::cmp::Reverse;
use std::path::Path;
use std::sync::Arc;

use egui::emath::{Pos2, vec2};
use nucleo_matcher::{Config, Matcher};

use super::measure::measure;
use super::query::{MatchQuality, Query};
use super::{
    BufferPreset, Card, CardKind, GraphView, InputRow, LayerPreset, OpenDocument, Refusal,
    Selection, Transaction, pill, reader,
};
use crate::disk::{has_extension, resolve};
use crate::document::{Domain, Input, Link, Node, Port, Scope, link_path, load, read_text};
use crate::library::{CATEGORIES, PLACEHOLDER_KIND};
use crate::types::Type;

/// Folders beside an effect whose subgraph files are offered.
const SUBGRAPH_FOLDERS: [&str; 3] = ["", "nodes", "subgraphs"];

/// The end of a wire that was dropped on the empty canvas.
#[derive(Clone, Debug, PartialEq)]
pub enum LooseEnd {
    From(Link),
    To(Port),
}

#[derive(Clone, Debug)]
pub enum Addition {
    Node(Box<Card>),
    Layer(LayerPreset),
    Buffer(BufferPreset),
    Frame,
    Note,
    /// Something already on the canvas, to go to.
    Existing(Selection),
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub title: String,
    pub category: String,
    pub help: String,
    /// Other names that find it.
    pub aliases: Vec<String>,
    pub addition: Addition,
}

impl Entry {
    fn new(title: &str, category: &str, help: &str, addition: Addition) -> Self {
        let (title, category, help) = (title.to_owned(), category.to_owned(), help.to_owned());
        Self { title, category, help, aliases: Vec::new(), addition }
    }

    /// The rows that a loose wire could join, the likeliest first: inputs or outputs, by its end.
    pub fn fitting_rows(&self, graph_view: &GraphView, end: &LooseEnd) -> Vec<usize> {
        let Addition::Node(card) = &self.addition else { return Vec::new() };
        match end {
            LooseEnd::From(link) => card.fitting_inputs(
                graph_view.output(link).and_then(|pin| graph_view.output_at(pin).1.ty),
            ),
            LooseEnd::To(port) => graph_view
                .input(port)
                .map_or(Vec::new(), |it| card.fitting_outputs(graph_view.input_at(it).1)),
        }
    }

    /// The other name that `query` finds it by, if that fits better than the title.
    pub fn alias_for(&self, query: &str) -> Option<&str> {
        let query = Query::new(query);
        let best = self.aliases.iter().rev().max_by_key(|alias| query.fit(alias))?;
        (query.fit(&self.title).is_none() && query.fit(best).is_some()).then_some(best)
    }

    /// Higher is better: how well it fits, whether by its title, and a fuzzy score.
    fn rank(&self, query: &Query, matcher: &mut Matcher) -> Option<(MatchQuality, bool, u32)> {
        let names = || {
            let aliases = self.aliases.iter().map(|alias| (alias, false));
            aliases.chain([(&self.title, true)])
        };
        let by_name = names().filter_map(|(name, is_title)| Some((query.fit(name)?, is_title, 0)));
        let by_help = || query.is_in(&format!("{} {}", self.category, self.help));
        by_name.max().or_else(|| by_help().then_some((MatchQuality::Help, false, 0))).or_else(
            || {
                let scores = names().filter_map(|(name, is_title)| {
                    Some((MatchQuality::Abbreviation, is_title, query.abbreviates(name, matcher)?))
                });
                scores.max()
            },
        )
    }
}

pub struct Catalog {
    pub entries: Vec<Entry>,
}

impl Catalog {
    /// All that can be added or, for a loose wire, all that fits it.
    pub fn additions(document: &OpenDocument, end: Option<&LooseEnd>) -> Self {
        let mut entries = own_entries(document);
        let mut listed: Vec<_> = document.library().definitions().collect();
        let rank = |category: &str| CATEGORIES.iter().position(|known| *known == category);
        listed
            .sort_by_key(|it| (rank(&it.category).unwrap_or(usize::MAX), &it.category, &it.title));
        // The first three mean nothing until they name something, and are offered by that name.
        let unnamed = ["parameter", "named_reroute", Node::SUBGRAPH_KIND, PLACEHOLDER_KIND];
        for definition in listed.into_iter().filter(|it| !unnamed.contains(&it.kind.as_str())) {
            let mut node = Node::new(&definition.kind);
            if Node::BUFFER_KINDS.contains(&node.kind.as_str()) {
                let Some(first) = document.effect().buffers.keys().next() else { continue };
                node = node.with_setting(Node::BUFFER_SETTING, first);
            }
            let card = Addition::Node(loose_card(document, node));
            let aliases = definition.aliases.iter().chain([&definition.kind]).cloned().collect();
            let entry = Entry::new(&definition.title, &definition.category, &definition.help, card);
            entries.push(Entry { aliases, ..entry });
        }
        if document.effect().domain == Domain::Surface && *document.scope() == Scope::Root {
            let presets = LayerPreset::ALL.map(|preset| {
                Entry::new(preset.title(), "Layer", preset.help(), Addition::Layer(preset))
            });
            // Among layers, Flash means the layer rather than the node of that name.
            let has_layers = document.effect().passes.iter().any(|pass| pass.layer.is_some());
            let at = if has_layers { 0 } else { entries.len() };
            entries.splice(at..at, presets);
        }
        if *document.scope() == Scope::Root {
            entries.extend(BufferPreset::ALL.map(|preset| Entry {
                aliases: vec!["buffer".to_owned(), "feedback".to_owned()],
                ..Entry::new(preset.title(), "Buffer", preset.help(), Addition::Buffer(preset))
            }));
        }
        let frame = Entry::new("Frame", "Graph", "A titled box round nodes.", Addition::Frame);
        entries.push(Entry { aliases: vec!["group".to_owned()], ..frame });
        let note = Entry::new("Note", "Graph", "Text on the canvas.", Addition::Note);
        entries.push(Entry { aliases: vec!["comment".to_owned(), "sticky".to_owned()], ..note });
        if let Some(end) = end {
            entries.retain(|entry| !entry.fitting_rows(document.graph_view(), end).is_empty());
        }
        Self { entries }
    }

    /// All that is on the canvas. Nodes are also found by id, by kind and by their parameters.
    pub fn existing(document: &OpenDocument) -> Self {
        let cards = document.graph_view().cards.iter().map(|card| {
            let kind = card.definition.as_ref().map(|definition| &*definition.title);
            let params = card.inputs.iter().filter_map(InputRow::param);
            let place = Addition::Existing(Selection::of_nodes([&card.key]));
            let aliases = params.chain(kind).chain([&*card.key]).map(str::to_owned).collect();
            Entry { aliases, ..Entry::new(&card.title, card.category(), "", place) }
        });
        let frames = document.graph().frames.iter().map(|(id, frame)| {
            Entry::new(&frame.title, "Frame", "", Addition::Existing(Selection::of_frame(id)))
        });
        let notes = document.graph().notes.iter().map(|(id, note)| {
            let title = note.text.lines().next().unwrap_or_default();
            Entry::new(title, "Note", &note.text, Addition::Existing(Selection::of_note(id)))
        });
        Self { entries: frames.chain(cards).chain(notes).collect() }
    }

    /// The indices of the entries that match, best first.
    pub fn search(&self, query: &str) -> Vec<usize> {
        if query.trim().is_empty() {
            return (0..self.entries.len()).collect();
        }
        let (query, mut matcher) = (Query::new(query), Matcher::new(Config::DEFAULT));
        let mut found = Vec::new();
        for (index, entry) in self.entries.iter().enumerate() {
            let rank = entry.rank(&query, &mut matcher);
            found.extend(rank.map(|rank| (Reverse(rank), entry.title.len(), index)));
        }
        found.sort_unstable();
        found.into_iter().map(|(.., index)| index).collect()
    }
}

/// The card that a node would have, before it is in the graph.
fn loose_card(document: &OpenDocument, node: Node) -> Box<Card> {
    let mut card = Card::of_node("", &Arc::new(node), None, document.effect(), document.library());
    measure(&mut card);
    Box::new(card)
}

/// The parameters, named nodes and subgraphs of this effect, and the subgraph files beside it.
fn own_entries(document: &OpenDocument) -> Vec<Entry> {
    let typed = |node, ty: Option<Type>| {
        let mut card = loose_card(document, node);
        card.outputs.iter_mut().for_each(|output| output.ty = ty);
        card.inputs.clear();
        Addition::Node(card)
    };
    let mut entries = Vec::new();
    for (name, param) in document.graph().ordered_params() {
        let help = param.help.as_deref().unwrap_or("Reads this parameter.");
        let addition = match reader(name, &param.value) {
            node if node == pill(name) => typed(node, param.value.ty()),
            node => Addition::Node(loose_card(document, node)),
        };
        entries.push(Entry::new(name, "Parameter", help, addition));
    }
    for card in document.graph_view().cards.iter().filter(|card| card.form == CardKind::Box) {
        let label = card.node.as_ref().and_then(|node| node.label.as_ref());
        if let Some((label, output)) = label.zip(card.outputs.first()) {
            let node = Node::new("named_reroute").with("value", Input::Link(card.link(0)));
            let help = "Reads the node of this name, without a wire across the canvas.";
            entries.push(Entry::new(label, "Named Reroute", help, typed(node, output.ty)));
        }
    }
    for name in document.effect().subgraphs.keys().cloned().chain(subgraph_files(document)) {
        let card = loose_card(document, Node::of_subgraph(&name));
        if card.definition.is_some() {
            let (title, help) = (card.title.clone(), format!("The subgraph {name}."));
            entries.push(Entry::new(&title, "Subgraph", &help, Addition::Node(card)));
        }
    }
    entries
}

fn subgraph_files(document: &OpenDocument) -> Vec<String> {
    let is_subgraph = |file: &Path| {
        has_extension(file, "ron")
            && file.is_file()
            && document.path().is_none_or(|own| resolve(own) != resolve(file))
            // Avoids parsing effects that cannot be subgraphs.
            && read_text(file).is_ok_and(|text| text.contains("outputs"))
            && load(file).is_ok_and(|effect| !effect.graph.outputs.is_empty())
    };
    let folders = SUBGRAPH_FOLDERS.map(|name| document.folder().join(name));
    let files = folders.iter().flat_map(|folder| folder.read_dir()).flatten().flatten();
    let files = files.map(|file| file.path()).filter(|file| is_subgraph(file));
    let mut links: Vec<String> = files.map(|file| link_path(&file, document.folder())).collect();
    links.sort();
    links
}

impl Transaction<'_> {
    /// Adds a node with its corner at `at`, and selects it. Returns its id.
    pub fn add_selected(&mut self, node: Node, at: Pos2) -> Result<String, Refusal> {
        self.check_subgraph_file(&node)?;
        let id = self.add_node(node, at)?;
        self.selection = Selection::of_nodes([&id]);
        Ok(id)
    }

    /// Adds a catalog's card at `at`. With a loose wire, the pin of that row lands there, wired.
    /// Returns the card's first output, unless the wire now carries it on.
    pub fn add_card(
        &mut self,
        card: &Card,
        at: Pos2,
        wire: Option<(&LooseEnd, usize)>,
    ) -> Result<Option<Link>, Refusal> {
        let Some(node) = card.node.as_deref().cloned() else { return Ok(None) };
        let corner = match wire {
            Some((LooseEnd::From(_), row)) => card.inputs.get(row).map(|it| card.input_pin(it)),
            Some((LooseEnd::To(_), row)) => card.outputs.get(row).map(|it| card.output_pin(it)),
            None => None,
        };
        let id = self.add_selected(node, at - corner.map_or(vec2(20.0, 14.0), Pos2::to_vec2))?;
        match wire {
            Some((LooseEnd::To(port), row)) => {
                return self
                    .connect(Link { node: id, ..card.link(row) }, port.clone())
                    .map(|()| None);
            }
            Some((LooseEnd::From(link), row)) if row < card.inputs.len() => {
                self.connect(link.clone(), Port::node(&id, &card.inputs[row].name))?;
            }
            _ => {}
        }
        Ok(Some(Link { node: id, output: None }))
    }
}
