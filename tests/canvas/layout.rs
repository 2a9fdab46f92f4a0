use fxloom::assets::Example;
use fxloom::document::{self, Effect, Frame, Input, Node, Pass};
use fxloom::editor::{OpenDocument, Sheet, arrange, frame_rect};
use fxloom::library::Library;

use crate::hands::chain_effect;

#[track_caller]
fn assert_apart(sheet: &Sheet, name: &str) {
    for (index, a) in sheet.cards.iter().enumerate() {
        for b in &sheet.cards[..index] {
            assert!(!a.rect.intersects(b.rect), "{name}: {} lies on {}", a.key, b.key);
        }
    }
}

#[track_caller]
fn assert_flows_right(sheet: &Sheet, name: &str) {
    for wire in sheet.wires.iter().filter(|wire| !wire.hidden) {
        let (from, to) = (sheet.output_pos(wire.from), sheet.input_pos(wire.to));
        assert!(from.x < to.x, "{name}: the wire to {:?} runs backward", sheet.port(wire.to));
    }
}

#[test]
fn nodes_without_a_position_are_laid_out_on_opening_which_is_no_change() {
    let examples =
        Example::all().into_iter().map(|it| (it.title(), document::read(it.text).unwrap()));
    for (name, mut effect) in examples.chain([("chain".to_owned(), chain_effect())]) {
        effect.graph.layout.clear();
        let document = OpenDocument::new(effect, None);
        assert!(!document.is_dirty() && document.undo_label().is_none());
        assert_apart(document.sheet(), &name);
        assert_flows_right(document.sheet(), &name);
    }
}

#[test]
fn placed_nodes_stay_where_they_are() {
    let effect = chain_effect().with_node("late", Node::new("sin")).with_pass(Pass::new("second"));
    let document = OpenDocument::new(effect.clone(), None);
    assert!(effect.graph.layout.iter().all(|(key, at)| document.graph().layout[key] == *at));
    assert_apart(document.sheet(), "chain");
}

#[test]
fn arranging_keeps_a_frames_nodes_together_and_fits_the_frame() {
    let mut effect = chain_effect();
    let frame = Frame { at: (2000, 0), size: (3000, 3000), ..Frame::default() };
    effect.graph.frames.insert("mask".into(), frame);
    effect.graph.layout.extend(
        [("dist", [4000, 100]), ("edge", [2100, 2000])].map(|(id, at)| (id.to_owned(), at)),
    );
    arrange(&mut effect, Library::builtin());
    let frame = frame_rect(&effect.graph.frames["mask"]);
    assert!(frame.width() < 500.0 && frame.height() < 400.0);
    let document = OpenDocument::new(effect, None);
    for card in &document.sheet().cards {
        let is_member = ["dist", "edge"].contains(&card.key.as_str());
        assert_eq!(
            (frame.contains_rect(card.rect), frame.intersects(card.rect)),
            (is_member, is_member)
        );
    }
    assert_flows_right(document.sheet(), "chain");
}

#[test]
fn a_long_chain_that_reads_one_node_throughout_is_laid_out() {
    let mut effect = Effect::default().with_node("n0", Node::new("uv"));
    for index in 1..2000 {
        let previous = Input::link(&format!("n{}", index - 1));
        let node = Node::new("add").with("a", previous).with("b", Input::link("n0"));
        effect = effect.with_node(format!("n{index}"), node);
    }
    let document = OpenDocument::new(effect, None);
    assert_flows_right(document.sheet(), "long chain");
    assert_apart(document.sheet(), "long chain");
}

#[test]
fn a_loop_in_a_file_is_laid_out_and_shown_as_a_fault() {
    let reading = |id| Node::new("sin").with("x", Input::link(id));
    let effect = Effect::default().with_node("a", reading("b")).with_node("b", reading("a"));
    let document = OpenDocument::new(effect.with_node("self", reading("self")), None);
    assert_apart(document.sheet(), "loop");
    assert_eq!(document.sheet().wires.len(), 3);
    assert!(!document.sheet().card("self").unwrap().faults.is_empty());
}
