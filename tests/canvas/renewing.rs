//! An edit keeps the cards of unchanged nodes, and they must end up as if they were made afresh.

use fastrand::Rng;
use fxloom::assets::Example;
use fxloom::document::{self, Edit, Input, Link, Node};
use fxloom::editor::{GraphView, OpenDocument};

pub fn described(graph_view: &GraphView) -> Vec<String> {
    let cards = graph_view.cards.iter().map(|card| {
        let inputs = card.inputs.iter();
        let inputs: Vec<_> = inputs
            .map(|row| (&row.input, row.wire, row.ty, row.given, row.faulty, row.rect))
            .collect();
        let facts = (&card.key, &card.title, card.rect, card.thumbnail, card.width, card.cost);
        format!("{facts:?} {inputs:?} {:?} {:?}", card.outputs, card.diagnostics)
    });
    cards.chain([format!("{:?}", graph_view.wires)]).collect()
}

pub fn edit_at_random(document: &mut OpenDocument, random: &mut Rng) {
    let graph_view = GraphView::clone(document.graph_view());
    let cards = Vec::from_iter(graph_view.cards.iter().filter(|it| !it.key.starts_with("loose")));
    let [card, source] = [(); 2].map(|()| *random.choice(&cards).unwrap());
    let Some(row) = random.choice(&card.inputs) else { return };
    let wire = source.link(random.usize(..3));
    let stray = Link { output: Some("stray".into()), ..wire.clone() };
    let set = |input| Edit::SetInput { port: card.port(row), input };
    match random.u8(..8) {
        0 => document.undo(),
        1 => _ = document.edit(set(None)),
        2 => _ = document.edit(set(Some(Input::Link(stray)))),
        3 => {
            let kind = random.choice(["named_reroute", "reroute", "split", "lost"]).unwrap();
            let node = Node { collapsed: random.bool(), ..Node::new(kind) };
            let node = node.with("value", Input::Link(wire));
            document.change("Add", |transaction| transaction.add_node(node, egui::Pos2::ZERO));
        }
        _ => _ = document.edit(set(Some(Input::Link(wire)))),
    }
}

#[test]
fn after_any_edit_the_view_is_what_a_new_one_would_be() {
    for (seed, example) in (0..).zip(Example::all().into_iter().step_by(4)) {
        let mut random = Rng::with_seed(seed);
        let mut open = OpenDocument::new(document::read(example.text).unwrap(), None);
        for _ in 0..80 {
            edit_at_random(&mut open, &mut random);
            let fresh =
                GraphView::new(open.effect(), open.scope(), open.library(), open.compiled());
            for (kept, fresh) in described(open.graph_view()).into_iter().zip(described(&fresh)) {
                assert_eq!(kept, fresh, "{}", example.name);
            }
        }
        assert!(open.revision() > 20, "{}: too few edits were accepted", example.name);
    }
}

#[test]
fn the_fault_of_a_misspelt_field_comes_and_goes_with_it() {
    let read = |fields: &str| {
        document::read(&format!("Effect(version: 1, nodes: {{}}, passes: [], {fields})")).unwrap()
    };
    for fields in ["domian: Sprite", "scene: (blom: 1)"] {
        let mut open = OpenDocument::new(read(fields), None);
        assert_eq!(open.compiled().diagnostics.len(), 1, "{fields}");
        open.replace(read(""));
        assert_eq!(open.compiled().diagnostics, [], "{fields}");
        open.undo();
        assert_eq!(open.compiled().diagnostics.len(), 1, "{fields}");
    }
}
