//! The Passes panel, its presets, and the effect's own settings.

use fxloom::compile::{Mode, compile};
use fxloom::document::{Camera, Domain, Effect, Pass, SceneMesh};
use fxloom::library::Library;
use fxloom::render::render_effect;
use fxloom::types::{
    Blend, BlendFactor, ColorMask, ColorSpace, Compare, Cull, RenderState, Stencil, StencilOp,
    Value,
};
use fxloom::ui::Pane;

use crate::ui_support::Editor;
use crate::{disc, open};

fn drawn(editor: &Editor) -> Vec<String> {
    editor.document().preview().program().passes.iter().map(|pass| pass.name.clone()).collect()
}

#[test]
fn passes_are_added_renamed_reordered_and_deleted() {
    let mut editor = open(&disc(), Pane::Passes);
    editor.pick("Add Pass", "Empty Pass");
    editor.fill("Pass name", "glow");
    assert_eq!(editor.pass_names(), ["main", "glow"]);
    editor.seek("Pass main");
    editor.drag(editor.within("Pass main", [0.2, 0.5]), editor.within("Pass glow", [0.2, 0.9]));
    assert_eq!(drawn(&editor), ["glow", "main"]);
    editor.tap("Delete glow");
    assert_eq!(editor.pass_names(), ["main"]);
    assert_eq!(editor.undo_all(), 4);
}

#[test]
fn what_a_preset_adds_is_wholly_in_view_and_clear_of_the_minimap() {
    // The minimap shows only while something is out of view.
    let mut effect = disc();
    effect.graph.nodes.insert("far".into(), fxloom::document::Node::new("time").into());
    effect.graph.layout.insert("far".into(), [-6000, 0]);
    let mut editor = open(&effect, Pane::Passes);
    editor.pick("Add Pass", "Outline");
    let added = &editor.document().selection().nodes;
    assert_eq!(added.len(), 2);
    for card in added.iter().map(|key| editor.card(key)) {
        assert!(editor.canvas().rect().contains_rect(card));
        assert!(!editor.rect("Graph overview").intersects(card));
    }
}

#[test]
fn disabling_is_saved_and_soloing_is_not() {
    let mut editor = open(&disc().with_pass(Pass::new("glow")), Pane::Passes);
    editor.click("Solo glow");
    assert_eq!(drawn(&editor), ["glow"]);
    assert!(editor.shows("Solo: glow") && !editor.document().is_dirty());
    editor.click("Solo glow");
    editor.click("Disable glow");
    assert_eq!(drawn(&editor), ["main"]);
    assert!(editor.document().is_dirty());
}

#[test]
fn every_part_of_the_render_state_can_be_set() {
    let mut editor = open(&disc(), Pane::Passes);
    for button in ["Shading Lit", "Fog", "Cull Off", "Depth write On", "Colour mask A", "Stencil"] {
        editor.tap(button);
    }
    let menus = [
        ("Blend", "Custom"),
        ("Source", "Destination colour"),
        ("Destination", "1 − source alpha"),
        ("Depth test", "Greater"),
        ("Compare", "Not equal"),
        ("On pass", "Replace"),
        ("On fail", "Invert"),
        ("On depth fail", "Increment"),
    ];
    for (menu, option) in menus {
        editor.pick(menu, option);
    }
    for (field, text) in
        [("Depth bias", "-3"), ("Reference", "300"), ("Read mask", "15"), ("Write mask", "-1")]
    {
        editor.fill(field, text);
    }
    let expected = RenderState {
        shading: fxloom::types::Shading::Lit,
        fog: false,
        blend: Blend::Custom {
            source: BlendFactor::DstColor,
            destination: BlendFactor::OneMinusSrcAlpha,
        },
        cull: Cull::Off,
        depth_test: Compare::Greater,
        depth_write: Some(true),
        depth_bias: -3,
        color_mask: ColorMask(true, true, true, false),
        stencil: Some(Stencil {
            reference: 255,
            compare: Compare::NotEqual,
            pass: StencilOp::Replace,
            fail: StencilOp::Invert,
            depth_fail: StencilOp::Increment,
            read_mask: 15,
            write_mask: 0,
        }),
    };
    assert_eq!(editor.effect().passes[0].state, expected);
}

#[test]
fn each_preset_is_sound_laid_out_and_one_step_even_when_added_twice() {
    let mut editor = open(&disc(), Pane::Passes);
    for title in ["Outline", "X-Ray", "Planar Shadow", "Outline"] {
        editor.pick("Add Pass", title);
    }
    assert_eq!(editor.pass_names(), ["x-ray", "main", "outline", "shadow", "outline 2"]);
    assert_eq!(compile(editor.effect(), Library::builtin(), Mode::Export).diagnostics, []);
    let cards = &editor.document().graph_view().cards;
    for (index, card) in cards.iter().enumerate() {
        assert!(
            cards[..index].iter().all(|other| !other.rect.intersects(card.rect)),
            "{}",
            card.key
        );
    }
    assert_eq!(editor.undo_all(), 4);
}

/// A white character with this preset added, and how its pixels differ with that pass off.
fn pixels_of(title: &str, stage: impl FnOnce(&mut Effect)) -> Vec<([u8; 4], [u8; 4])> {
    let white =
        Effect::default().with_pass(Pass::new("main").with("color", Value::Color([1.0; 4])));
    let mut editor = open(&white, Pane::Passes);
    editor.pick("Add Pass", title);
    let mut effect = editor.effect().clone();
    assert_eq!(effect.scene.mesh, SceneMesh::Character);
    stage(&mut effect);
    let render = |effect: &Effect| {
        render_effect(effect, Library::builtin(), "".as_ref(), [160, 160], 0.0).unwrap().to_srgb8()
    };
    let with = render(&effect);
    effect.passes.retain(|pass| pass.name == "main");
    let without = render(&effect);
    without.pixels().zip(with.pixels()).map(|(a, b)| (a.0, b.0)).filter(|(a, b)| a != b).collect()
}

#[test]
fn the_outline_draws_a_dark_rim_outside_the_mesh() {
    let pixels = pixels_of("Outline", |_| {});
    let rim =
        pixels.iter().filter(|(before, after)| before[3] == 0 && after[3] > 128 && after[0] < 30);
    assert!(rim.count() > 150);
}

#[test]
fn the_x_ray_shows_only_where_something_else_hides_the_mesh() {
    assert_eq!(pixels_of("X-Ray", |effect| effect.scene.props = false), []);
    let waist_deep = |effect: &mut Effect| {
        effect.scene.ground =
            Some(fxloom::document::Ground { y: 0.7, color: Some((0.0, 0.0, 0.0, 1.0)) });
        effect.scene.camera =
            Some(Camera { eye: (0.0, 3.0, 3.0), look_at: (0.0, 0.6, 0.0), ..Camera::default() });
    };
    let pixels = pixels_of("X-Ray", waist_deep);
    assert!(
        pixels.iter().filter(|(_, after)| after[2] > after[0].saturating_add(40)).count() > 200
    );
}

#[test]
fn the_planar_shadow_darkens_the_ground_once() {
    let white_ground = |effect: &mut Effect| {
        effect.scene.ground.as_mut().unwrap().color = Some((1.0, 1.0, 1.0, 1.0))
    };
    let pixels = pixels_of("Planar Shadow", white_ground);
    assert!(pixels.len() > 200);
    // Half the light of white is 188 in sRGB.
    assert_eq!(
        pixels.iter().map(|(_, after)| after[0].abs_diff(188) <= 1 || after[0] > 188).min(),
        Some(true)
    );
    assert!(pixels.iter().any(|(_, after)| after[0].abs_diff(188) <= 1));
}

#[test]
fn the_effect_panel_sets_domain_colour_space_and_padding() {
    let mut editor = open(&disc(), Pane::Effect);
    assert!(!editor.shows("Padding"));
    editor.pick("Domain", "Sprite or UI");
    editor.click("Colour space Linear");
    editor.fill("Padding", "1/8");
    let effect = editor.effect();
    assert_eq!(
        (effect.domain, effect.color_space, effect.sprite_padding),
        (Domain::Sprite, ColorSpace::Linear, 0.125)
    );
}

#[test]
fn the_settings_are_those_of_the_pass_selected_on_the_canvas() {
    let mut editor = open(&disc().with_pass(Pass::new("glow")), Pane::Passes);
    editor.select(".glow");
    editor.pick("Blend", "Additive");
    let blends: Vec<Blend> = editor.effect().passes.iter().map(|pass| pass.state.blend).collect();
    assert_eq!(blends, [Blend::Opaque, Blend::Additive]);
}
