//! A function that the interpreter lacks is expanded on the tape, and gives the same numbers.

use std::path::Path;

use fxloom::compile::{Mode, compile};
use fxloom::document::{Effect, Input, Node};
use fxloom::library::{Library, PortType};
use fxloom::render::{Renderer, Shot};
use fxloom::types::Type;

use crate::support::*;

/// Why the outputs of the node "it" differ between the two renderers, if they do.
fn difference(renderers: &mut [Renderer; 2], effect: &Effect) -> Option<String> {
    let graph = compile(effect, Library::builtin(), Mode::Preview);
    let outputs = graph.nodes.get("it")?.outputs.iter().filter(|it| it.ty.width().is_some());
    let steps = Vec::from_iter(outputs.map(|it| it.step));
    if steps.is_empty() {
        return None;
    }
    let shot = Shot::new(&graph.program, &effect.scene, Path::new(""), [8, 8], 0.3);
    let compiled = renderers[0].values(&shot, &steps).unwrap().concat();
    let taped = match renderers[1].values(&shot, &steps) {
        Ok(taped) => taped.concat(),
        Err(error) => return Some(error.to_string()),
    };
    let apart = compiled.iter().zip(&taped).filter(|(a, b)| !is_near(**a, **b, 2.0 / 255.0));
    let apart = Vec::from_iter(apart);
    // The two round differently, which can flip a pixel on a hard edge.
    (apart.len() > 2 * steps.len()).then(|| format!("{} pixels, as {:?}", apart.len(), apart[0]))
}

fn renderers() -> [Renderer; 2] {
    [Renderer::new(&gpu()), Renderer::expanding(&gpu()).unwrap()]
}

/// With a node "varied" that differs in every pixel and every component.
fn with_varied(node: Node) -> Effect {
    let nodes = r#"nodes: {
        "uv": (kind: "uv"),
        "varied": (kind: "multiply_add", inputs: {"a": Link("uv"), "b": Vec3(0.83, -0.61, 0.4), "c": Vec3(0.07, 0.79, 0.31)}),
    }, passes: []"#;
    effect(nodes).with_node("it", node)
}

#[test]
fn every_kind_runs_on_an_interpreter_that_lacks_it() {
    let (mut renderers, mut wrong) = (renderers(), Vec::new());
    // A model's maps are not among what an interpreter has ahead.
    let draws = |kind: &str| !["model_material", "placeholder"].contains(&kind);
    // Nor are cubemaps and 3D textures, which would take the slots of 2D ones.
    let is_layered = |ty: &PortType| matches!(ty, PortType::Fixed(Type::Cubemap | Type::Texture3d));
    let kinds = Library::builtin().definitions().filter(|it| draws(&it.kind));
    for kind in kinds.filter(|it| !it.inputs.iter().any(|port| is_layered(&port.ty))) {
        let takes_numbers = |ty: &PortType| match ty {
            PortType::Fixed(ty) => [Type::Float, Type::Vec3, Type::Vec4].contains(ty),
            PortType::Choice(_) => false,
            _ => true,
        };
        let mut node = Node::new(&kind.kind);
        for port in kind.inputs.iter().filter(|port| takes_numbers(&port.ty)).take(1) {
            node = node.with(&port.name, Input::link("varied"));
        }
        if kind.kind == "volume" {
            // More would take too long for a thumbnail.
            node = node.with("steps", 16.0);
        }
        let found = difference(&mut renderers, &with_varied(node));
        wrong.extend(found.map(|why| format!("{}: {why}", kind.kind)));
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn branches_loops_and_parts_of_values_are_expanded() {
    let bodies = [
        "if x.x > 0.5 { if x.y > 0.4 { return x; } } else { return x.zyx; } return -x;",
        "var sum = x;
        for (var i = 0; i < 5; i++) {
            if f32(i) > x.x * 6.0 { break; }
            if i == i32(x.y * 4.0) { continue; }
            for (var j = 0; j < 2; j++) { sum.y += 0.1; if sum.y > 1.1 { return sum.yxz; } }
            sum.z *= 1.5;
        }
        return sum;",
        "var list = array(x, x.yzx, x * 2.0); let at = i32(x.x * 8.0) / 3;
        list[at].y = 7.0; var last = list[2 - at]; last[at] = x[2 - at]; return last + list[1];",
        // These are too long to unroll.
        "var a = x; var b = x.yzx; var list = array(x, b);
        for (var i = 300; i > 0; i -= 2) {
            if f32(i) < x.x * 300.0 { break; }
            if i % 7 == i32(x.y * 7.0) { continue; }
            let held = a; a = b; b = held;
            list[i % 3 / 2].y += 0.01 * a.x;
        }
        return a + 2.0 * b + list[0] - list[1];",
        "var sum = 0.0;
        for (var i = 0; i < 200; i++) {
            if i > 0 && sum > 9.0 * x.x { return vec3f(sum, f32(i), x.z); }
            if f32(i) > 250.0 * x.y { break; }
            sum += 0.03;
        }
        return vec3f(-sum);",
        "var sum = x;
        for (var i = 0; i < 5; i++) {
            for (var j = 0; j < 95; j++) { if f32(j) < x.x * 100.0 { sum += sin(x * f32(i)) / 100.0; } }
            sum = sum.yzx;
        }
        return sum + dpdy(x);",
        // Few pixels reach the long parts of this, so most jump over them.
        "var sum = x;
        if x.y > 0.7 {
            for (var i = 0; i < 40; i++) { sum += sin(sum.yzx) / 40.0; }
            if x.x > 0.5 { return sum; }
        }
        if x.y > 0.3 { return -sum; }
        for (var i = 0; i < 3; i++) {
            if f32(i) > 4.0 * x.x { continue; }
            for (var j = 0; j < 40; j++) { sum += cos(sum.zxy) / 40.0; }
            if sum.x > 2.0 { break; }
        }
        return sum;",
        "let m = mat3x3f(x, x.zxy * 2.0, vec3f(0.2, 0.9, x.x));
        return (transpose(m) * m - m * 0.5) * x + x * m * determinant(m);",
        "let m = mat4x4f(x.xyzx, x.zzyx, vec4f(0.2, 0.9, x.xy), vec4f(1.0, x.yy, 3.0));
        return vec3f(determinant(m), f32(all(x.xy > vec2f(0.3))), f32(any(x > vec3f(0.7))));",
        "return refract(normalize(x), vec3f(0.0, 0.0, -1.0), 0.8) + reflect(x.xy, x.yx).xyx + atan(x);",
    ];
    let mut renderers = renderers();
    for body in bodies {
        let code = format!("fn it(x: vec3f) -> vec3f {{ {body} }}");
        let effect = with_varied(
            Node::new("code").with("x", Input::link("varied")).with_setting("code", code),
        );
        compiled(&effect, Mode::Preview);
        assert_eq!(difference(&mut renderers, &effect), None, "{body}");
    }
}
