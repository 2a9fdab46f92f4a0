//! Renaming what is on the canvas. A card's title stands for different things on different cards.

use super::{Card, CardKind, OpenDocument};
use crate::document::{Edit, Frame, Input, Note, Sink, is_subgraph_file};

const WRITING: u64 = u64::from_be_bytes(*b"any note");

/// Something with a name or a text that is typed on the canvas.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RenameTarget {
    /// By its layout key.
    Card(String),
    Frame(String),
    Note(String),
    Param(String),
    Output(String),
}

impl OpenDocument {
    /// Does nothing if it has gone since. Changes to a note join one step, until the gesture ends.
    pub fn rename(&mut self, named: &RenameTarget, text: &str) {
        let (graph, to) = (self.graph(), text.trim().to_owned());
        let edit = match named.clone() {
            RenameTarget::Card(key) => {
                self.graph_view().card(&key).and_then(|card| retitle(card, to))
            }
            RenameTarget::Frame(id) => graph.frames.get(&id).map(|frame| Edit::SetFrame {
                frame: Some(Frame { title: to, ..frame.clone() }),
                id,
            }),
            RenameTarget::Note(id) => graph.notes.get(&id).map(|note| Edit::SetNote {
                note: Some(Note { text: text.to_owned(), ..note.clone() }),
                id,
            }),
            RenameTarget::Param(from) => Some(Edit::RenameParam { from, to }),
            RenameTarget::Output(from) => Some(Edit::RenameOutput { from, to }),
        };
        match edit {
            Some(edit @ Edit::SetNote { .. }) => self.edit_during(WRITING, edit),
            edit => edit.is_some_and(|edit| self.edit(edit)),
        };
    }
}

fn retitle(card: &Card, to: String) -> Option<Edit> {
    let label = |id: &str| Edit::SetLabel {
        id: id.to_owned(),
        label: Some(to.clone()).filter(|label| !label.is_empty()),
    };
    let is_labelled = card.node.as_ref().is_some_and(|node| node.label.is_some());
    let subgraph = card.subgraph().filter(|name| !is_labelled && !is_subgraph_file(name));
    let given = card.inputs.first().and_then(|row| row.input.as_ref());
    Some(match (&card.sink, card.form, given, subgraph) {
        _ if to == card.title => return None,
        (Sink::Outputs, ..) => return None,
        (Sink::Pass(index), ..) => Edit::RenamePass { index: *index, name: to },
        (_, CardKind::Parameter, Some(Input::Param(from)), _) => {
            Edit::RenameParam { from: from.clone(), to }
        }
        (_, CardKind::NamedReroute, Some(Input::Link(source)), _) => label(&source.node),
        (.., Some(from)) => Edit::RenameSubgraph { from: from.to_owned(), to },
        (Sink::Node(id), ..) => label(id),
    })
}
