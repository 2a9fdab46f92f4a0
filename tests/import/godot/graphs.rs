//! What the imported graphs are made of.

use fxloom::document::{Domain, Effect, Input, Node, Role};
use fxloom::import::{Imported, Project, import_file};
use fxloom::types::{Blend, ColorSpace, Compare, Cull, Filter, Shading, StencilOp, Value, Wrap};

use super::visual::{OUTPUT, Visual};
use crate::{import_text, kinds};

/// A billboard with a frame, a varying, an Expression and its own light().
pub fn three_stages() -> Visual {
    let mut shader = Visual::new("varyings/place = \"0,4\"; varyings/band = \"1,0\"");
    shader.enter("vertex");
    let [model, vertex] = ["model_matrix", "vertex"].map(|name| shader.input(name));
    let place = shader.add("TransformVecMult", "", &[model, vertex]);
    shader.add("VaryingSetter", "varying_name = \"place\"; varying_type = 4", &[place]);
    let billboard = shader.add("Billboard", "billboard_type = 2; keep_scale = true", &[]);
    shader.wire(billboard, (OUTPUT, 10));

    shader.enter("fragment");
    let (frame, _) = shader.add("Frame", "title = \"Rock\"; tint_color_enabled = true", &[]);
    let rock =
        format!("linked_parent_graph_frame = {frame}; parameter_name = \"rock\"; texture_type = 1");
    let rock = shader.add("TextureParameterTriplanar", &rock, &[]);
    shader.wire(rock, (OUTPUT, 0));
    let global = shader.add("GlobalExpression", "", &[]);
    let helper =
        "uniform float count = 6.0;\nfloat stripes(float x) { return 0.5 + 0.5 * sin(x * count); }";
    shader.set(global.0, "expression", &format!("\"{helper}\""));
    let place = shader.add("VaryingGetter", "varying_name = \"place\"; varying_type = 4", &[]);
    let band = shader.expression(
        ["0,4,at;", "0,0,band;"],
        "band = stripes(at.y + UV.x);\nMETALLIC = 0.2;",
        &[place],
    );
    shader.add("VaryingSetter", "varying_name = \"band\"", &[band]);
    let fades =
        ["ProximityFade", "DistanceFade", "Fresnel"].map(|class| shader.add(class, "", &[]));
    let glow = shader.add("VectorCompose", "", &fades);
    let behind = shader.add("WorldPositionFromDepth", "", &[]);
    let behind = shader.add("VectorFunc", "function = 1", &[behind]);
    let glow = shader.add("Mix", "default_input_values = [2, 0.1]; op_type = 4", &[glow, behind]);
    let glow = shader.add(
        "VectorOp",
        "default_input_values = [1, Vector3(0.2, 0.3, 0.3)]; operator = 2",
        &[glow],
    );
    shader.wire(glow, (OUTPUT, 5));

    shader.enter("light");
    let [normal, light, color, shadow] =
        ["normal", "light", "light_color", "attenuation"].map(|it| shader.input(it));
    let facing = shader.add("DotProduct", "", &[normal, light]);
    let band = shader.add("VaryingGetter", "varying_name = \"band\"", &[]);
    let lit = shader.add("SmoothStep", "default_input_values = [0, -0.5]", &[]);
    shader.wire(facing, (lit.0, 2));
    let diffuse = shader.add("FloatOp", "operator = 2", &[lit, band]);
    let shine = shader.add("VectorOp", "operator = 2", &[color, shadow]);
    let shine = shader.add(
        "VectorOp",
        "default_input_values = [1, Vector3(0.03, 0, 0)]; operator = 2",
        &[shine],
    );
    shader.wire(diffuse, (OUTPUT, 0));
    shader.wire(shine, (OUTPUT, 1));
    shader
}

fn whole(name: &str, text: &str) -> Imported {
    let imported = import_text(name, text).unwrap();
    assert!(imported.missing.is_empty(), "{:?}", imported.missing);
    imported
}

fn own_source(name: &str) -> Imported {
    import_file(&super::sources().join(name), &Project::new(&super::sources())).unwrap()
}

fn labelled<'a>(effect: &'a Effect, label: &str) -> (&'a String, &'a Node) {
    let found = effect.graph.nodes.iter().find(|it| it.1.label.as_deref() == Some(label));
    found
        .map(|(id, node)| (id, &**node))
        .unwrap_or_else(|| panic!("no {label} in {:?}", effect.graph.nodes))
}

#[test]
fn conversions_that_meet_leave_no_nodes() {
    let mut shader = Visual::new("flags/unshaded = true");
    let uv = shader.input("uv");
    let bend = shader.add("Reroute", "port_type = 3", &[uv]);
    let texel = shader.add("Texture", "expanded_output_ports = [0]", &[bend]);
    shader.wire(texel, (OUTPUT, 0));
    shader.wire((texel.0, 4), (OUTPUT, 1));
    let effect = whole("a.tres", &shader.text()).effect;
    assert_eq!(kinds(&effect), ["reroute", "sample_texture", "uv"]);
    assert_eq!(effect.passes[0].inputs["color"], Input::link("sample_texture.rgb"));
    assert_eq!(effect.passes[0].inputs["alpha"], Input::link("sample_texture.a"));
    let [uv, texture] = ["uv", "sample_texture"].map(|id| effect.graph.layout[id]);
    assert!(uv[0] < texture[0] && uv[1] == texture[1]);
}

#[test]
fn stages_frames_varyings_and_expressions_keep_their_names() {
    let effect = whole("a.tres", &three_stages().text()).effect;
    let mut titles = Vec::from_iter(effect.graph.frames.values().map(|it| it.title.as_str()));
    titles.sort_unstable();
    assert_eq!(titles, ["Fragment", "Light", "Rock", "Vertex"]);
    let (_, place) = labelled(&effect, "place");
    assert_eq!(
        (place.kind.as_str(), &place.inputs["value"]),
        ("per_vertex", &Input::link("position"))
    );
    let (_, code) = labelled(&effect, "Expression");
    assert!(
        matches!(&code.settings["code"], Value::Text(text) if text.contains("stripes(at.y + UV.x)"))
    );
    assert_eq!(code.inputs["count"], Input::param("count"));
    assert!(effect.passes[0].inputs.contains_key("metallic"));
}

#[test]
fn a_comment_frames_the_nodes_that_lie_on_it() {
    let mut shader = Visual::new("flags/unshaded = true");
    let inside = shader.add("Vec3Constant", "", &[]);
    shader.add("FloatConstant", "", &[]);
    let (comment, _) = shader.add(
        "Comment",
        "size = Vector2(300, 200); title = \"Sky\"; description = \"Blue\"",
        &[],
    );
    shader.set(comment, "position", "Vector2(-1850, -60)");
    shader.wire(inside, (OUTPUT, 0));
    let graph = whole("a.tres", &shader.text()).effect.graph;
    let frame = &graph.frames["sky"];
    let is_inside =
        |id: &str| (frame.at.0..frame.at.0 + frame.size.0).contains(&graph.layout[id][0]);
    assert!(is_inside("vec3") && !is_inside("float"));
    assert!(graph.notes.values().any(|note| note.text == "Blue"));
}

#[test]
fn statements_become_nodes_and_expressions() {
    let text = "shader_type spatial; render_mode unshaded;
        uniform sampler2D clouds; uniform float speed = 2.0;
        void fragment() {
            float cover = texture(clouds, UV).r;
            float pulse = sin(TIME * speed) * 0.5 - (cover - -1.0);
            ALBEDO = vec3(max(pulse, cover));
        }";
    let effect = whole("a.gdshader", text).effect;
    assert_eq!(kinds(&effect), ["expression", "max", "sample_texture", "time"]);
    assert_eq!(labelled(&effect, "cover").1.kind, "sample_texture");
    let formula = &labelled(&effect, "pulse").1.settings["expression"];
    assert_eq!(*formula, Value::Text("sin(time * speed) * 0.5 - (cover - -1)".into()));
}

#[test]
fn a_material_gives_values_and_further_passes() {
    let Imported { effect, missing, .. } = own_source("rippled.tres");
    assert!(missing.is_empty());
    let params = &effect.graph.params;
    let names = Vec::from_iter(effect.graph.ordered_params().into_iter().map(|it| it.0.as_str()));
    assert_eq!(names, ["height", "tint", "ramp", "bumps", "polish", "style", "tint 2"]);
    assert_eq!(
        (&params["height"].value, params["height"].range),
        (&Value::Float(0.03), Some((0.0, 0.2)))
    );
    assert_eq!(params["tint"].value, Value::Color([0.9, 0.7, 0.8, 1.0]));
    assert_eq!(params["tint"].group.as_deref(), Some("Surface / Colours"));
    assert_eq!(params["tint"].help.as_deref(), Some("Multiplies the ramp."));
    assert!(matches!(params["ramp"].value, Value::Gradient(_)));
    assert!(params["polish"].per_instance && params["polish"].group.is_none());
    assert_eq!(params["style"].help.as_deref(), Some("0: Plain, 1: Holes"));
    let states = Vec::from_iter(effect.passes.iter().map(|it| (it.state.shading, it.state.cull)));
    assert_eq!(states, [(Shading::Lit, Cull::Off), (Shading::Unlit, Cull::Front)]);
    assert!(
        effect
            .graph
            .notes
            .values()
            .any(|it| it.text == "A rippling surface.\nIt shows both sides.")
    );
}

#[test]
fn a_canvas_item_is_a_gamma_sprite() {
    let effect = own_source("sprite.gdshader").effect;
    assert_eq!((effect.domain, effect.color_space), (Domain::Sprite, ColorSpace::Gamma));
    assert_eq!(effect.graph.params["sprite"].role, Role::Sprite);
    assert_eq!(labelled(&effect, "Loop").1.kind, "code");
}

#[test]
fn a_quad_over_the_screen_is_a_fullscreen_effect() {
    let text = "shader_type spatial; render_mode unshaded, fog_disabled;
        void vertex() { POSITION = vec4(VERTEX.xy, 1.0, 1.0); }
        void fragment() { ALBEDO = vec3(SCREEN_UV, 0.0); }";
    assert_eq!(whole("a.gdshader", text).effect.domain, Domain::Fullscreen);
}

#[test]
fn an_alpha_that_may_leave_its_range_is_warned_of() {
    let warns = |alpha: &str| {
        let text = format!("shader_type spatial; void fragment() {{ ALPHA = {alpha}; }}");
        whole("a.gdshader", &text).warnings.iter().any(|it| it.contains("clamped"))
    };
    assert!(warns("UV.x + UV.y") && warns("clamp(TIME, 0.0, 2.0)"));
    assert!(!warns("UV.x * smoothstep(1.0, 2.0, TIME)"));
}

#[test]
fn a_depth_prepass_is_an_opaque_pass_before_the_blended_one() {
    let text =
        "shader_type spatial; render_mode depth_prepass_alpha; void fragment() { ALPHA = UV.x; }";
    let passes = whole("a.gdshader", text).effect.passes;
    let each = Vec::from_iter(passes.iter().map(|it| (it.state.blend, it.inputs["clip"].clone())));
    assert_eq!(
        each,
        [(Blend::Opaque, Input::link("solid")), (Blend::Alpha, Input::link("see_through"))]
    );
}

#[test]
fn a_name_with_underscores_keeps_its_wire_into_code() {
    let text = "shader_type spatial; render_mode unshaded; void fragment() {
        mat2 __turn_ = mat2(UV, UV.yx); vec2 turned = UV * __turn_; ALBEDO = vec3(turned.x, TIME, UV.y); }";
    let effect = whole("a.gdshader", text).effect;
    assert!(labelled(&effect, "turned").1.inputs["_turn"].as_link().is_some());
    let formula = &labelled(&effect, "ALBEDO").1.settings["expression"];
    assert_eq!(*formula, Value::Text("vec3(turned.x, time, UV.y)".into()));
}

#[test]
fn render_modes_become_the_state() {
    let text = "shader_type spatial; render_mode blend_mul, depth_test_inverted, depth_draw_always, fog_disabled;
        stencil_mode write, compare_less, 7;";
    let state = whole("a.gdshader", text).effect.passes[0].state;
    assert_eq!((state.blend, state.depth_test), (Blend::Multiply, Compare::Greater));
    assert!(state.writes_depth() && !state.fog);
    let stencil = state.stencil.unwrap();
    assert_eq!(
        (stencil.reference, stencil.compare, stencil.pass),
        (7, Compare::Less, StencilOp::Replace)
    );
}

#[test]
fn a_texture_takes_its_hints_and_its_import_settings() {
    let folder = tempfile::tempdir().unwrap();
    image::RgbImage::new(2, 2).save(folder.path().join("found.png")).unwrap();
    std::fs::write(folder.path().join("found.png.import"), "[params]\nmipmaps/generate=false\n")
        .unwrap();
    let material = r#"[gd_resource type="ShaderMaterial" format=3]
[ext_resource type="Texture2D" path="res://found.png" id="1"]
[ext_resource type="Texture2D" path="res://lost.png" id="2"]
[sub_resource type="Shader" id="3"]
code = "shader_type spatial;
uniform sampler2D found : filter_nearest_mipmap, repeat_disable;
uniform sampler2D lost : source_color;"
[resource]
shader = SubResource("3")
shader_parameter/found = ExtResource("1")
shader_parameter/lost = ExtResource("2")
"#;
    std::fs::write(folder.path().join("a.tres"), material).unwrap();
    let imported =
        import_file(&folder.path().join("a.tres"), &Project::new(folder.path())).unwrap();
    let [Value::Texture(found), Value::Texture(lost)] =
        ["found", "lost"].map(|it| &imported.effect.graph.params[it].value)
    else {
        panic!("they are not textures")
    };
    assert!(found.path.ends_with("/found.png") && !found.color && !found.mipmaps);
    assert_eq!((found.filter, found.wrap), (Filter::Nearest, Wrap::Clamp));
    assert!(lost.path.is_empty() && lost.color && imported.missing.is_empty());
    assert!(imported.warnings[0].starts_with("res://lost.png"), "{:?}", imported.warnings);
}
