//! Input: textures, their samplers, and Triplanar.

use std::sync::Arc;

use super::super::textures::{SamplerState, TextureProperty};
use super::super::wire::Detail;
use super::uv::transformed;
use super::{Call, Field, Lacking, Rule, Space, Transform, Unsupported, Wire, With};
use crate::types::{Type, Value};

const VIRTUAL: Rule = Lacking("fxloom has no virtual textures");

pub const NODES: &[(&str, Rule)] = &[
    ("SampleTexture2DNode", With(|call| sample(call, call.choice("m_MipSamplingMode")))),
    ("SampleTexture2DLODNode", With(|call| sample(call, LEVEL))),
    ("GatherTexture2DNode", With(gather)),
    ("CalculateLevelOfDetailTexture2DNode", With(level_of_detail)),
    ("Texture2DPropertiesNode", With(size)),
    ("Texture2DAssetNode", With(asset)),
    ("SamplerStateNode", With(sampler_state)),
    ("SplitTextureTransformNode", With(split_transform)),
    ("TriplanarNode", With(triplanar)),
    ("SampleCubemapNode", With(sample_cube)),
    ("SampleRawCubemapNode", With(sample_cube)),
    ("CubemapAssetNode", With(cube_asset)),
    ("ReflectionProbeNode", With(reflection_probe)),
    ("SampleVirtualTextureNode", VIRTUAL),
    ("ProceduralVirtualTextureNode", VIRTUAL),
];

const LEVEL: usize = 1;
const GRADIENT: usize = 2;
const BIAS: usize = 3;
const CHANNELS: [(&str, &str, &str); 4] =
    [("R", "r", "x"), ("G", "g", "y"), ("B", "b", "z"), ("A", "a", "w")];

fn property(texture: &Wire) -> Arc<TextureProperty> {
    match &texture.detail {
        Detail::Texture(property) => property.clone(),
        _ => Arc::default(),
    }
}

fn sample(call: &mut Call, mode: usize) -> Result<(), Unsupported> {
    let (texture, uv) = (call.texture("Texture", "Sampler"), call.input("UV"));
    let uv = transformed(call, &texture, uv);
    let is_normal = call.choice("m_TextureType") == 1;
    let is_tangent_normal = is_normal && call.choice("m_NormalMapSpace") == 0;
    let mut ports = vec![("texture", texture), ("uv", uv.clone())];
    let kind = match mode {
        LEVEL => {
            ports.push(("level", call.input("LOD")));
            "sample_texture_level"
        }
        GRADIENT => {
            ports.extend([("per_x", call.input("DDX")), ("per_y", call.input("DDY"))]);
            "sample_texture_gradient"
        }
        BIAS => {
            for (port, text) in [("per_x", "ddx(uv) * 2 ^ bias"), ("per_y", "ddy(uv) * 2 ^ bias")] {
                let pins = [("uv", uv.clone()), ("bias", call.input("Bias"))];
                ports.push((port, call.formula(text, pins, Type::Vec2)));
            }
            "sample_texture_gradient"
        }
        _ if is_tangent_normal => "sample_tangent_normal",
        _ => "sample_texture",
    };
    let node = call.node(kind, ports);
    let mut texel = node.first();
    if is_normal && kind != "sample_tangent_normal" {
        let text = match is_tangent_normal {
            true => "vec3(t.x * 2 - 1, t.y * 2 - 1, sqrt(1 - dot(t.xy * 2 - 1, t.xy * 2 - 1)))",
            false => "t.xyz * 2 - 1",
        };
        texel = call.formula(text, [("t", texel)], Type::Vec3);
    } else if kind == "sample_texture" {
        CHANNELS.into_iter().for_each(|(slot, port, _)| call.set(slot, node.out(port)));
        call.set("RGBA", texel);
        return Ok(());
    }
    set_channels(call, texel);
    Ok(())
}

pub fn set_channels(call: &mut Call, texel: Wire) {
    if CHANNELS.iter().any(|it| call.is_read(it.0)) {
        let parts = call.node("split", [("value", texel.clone())]);
        CHANNELS.into_iter().for_each(|(slot, _, port)| call.set(slot, parts.out(port)));
    }
    call.set("RGBA", texel);
}

/// The red of the four texels round a place: top-left, top-right, bottom-right, bottom-left.
fn gather(call: &mut Call) -> Result<(), Unsupported> {
    let (texture, uv) = (call.texture("Texture", "Sampler"), call.input("UV"));
    let size = call.node("texel_size", [("texture", texture.clone())]).out("size");
    let offset = call.input("Offset");
    let corners = [("x", [-0.5, 0.5]), ("y", [0.5, 0.5]), ("z", [0.5, -0.5]), ("w", [-0.5, -0.5])];
    let reds = corners.map(|(port, corner)| {
        let pins = [
            ("uv", uv.clone()),
            ("size", size.clone()),
            ("corner", corner.into()),
            ("offset", offset.clone()),
        ];
        let text = "(floor(uv * size + corner) + truncate(offset) + 0.5) / size";
        let ports = [("texture", texture.clone()), ("uv", call.formula(text, pins, Type::Vec2))];
        (port, call.node("sample_texture_level", ports).first())
    });
    let texel = call.titled("combine", reds).first();
    set_channels(call, texel);
    Ok(())
}

fn level_of_detail(call: &mut Call) -> Result<(), Unsupported> {
    let (texture, uv) = (call.texture("Texture", "Sampler"), call.input("UV"));
    let size = call.node("texel_size", [("texture", texture)]).out("size");
    let level = "log2(max(length(ddx(uv * size)), length(ddy(uv * size))))";
    let text = match call.control("m_Clamp").is_on() {
        true => format!("clamp({level}, 0, floor(log2(max(size.x, size.y))))"),
        false => level.to_owned(),
    };
    let wire = call.formula(&text, [("uv", uv), ("size", size)], Type::Float);
    call.set("LOD", wire);
    Ok(())
}

fn size(call: &mut Call) -> Result<(), Unsupported> {
    let texture = call.input("Texture");
    let node = call.node("texel_size", [("texture", texture)]);
    for (port, x, y) in [("size", "Width", "Height"), ("texel", "Texel Width", "Texel Height")] {
        if call.is_read(x) || call.is_read(y) {
            let parts = call.node("split", [("value", node.out(port))]);
            call.set(x, parts.out("x"));
            call.set(y, parts.out("y"));
        }
    }
    Ok(())
}

/// The view direction mirrored about the normal, in our axes.
fn reflected(call: &mut Call) -> Wire {
    let (view, normal) = (call.input("ViewDir"), call.input("Normal"));
    let incoming = call.node("negate", [("x", view)]).first();
    let direction = call.node("reflect", [("incoming", incoming), ("normal", normal)]).first();
    call.flip(direction)
}

fn sample_cube(call: &mut Call) -> Result<(), Unsupported> {
    let cubemap = call.texture("Cube", "Sampler");
    let direction = if call.has("ViewDir") {
        reflected(call)
    } else {
        let direction = call.input("Dir");
        call.flip(direction)
    };
    let ports = [("cubemap", cubemap), ("direction", direction), ("level", call.input("LOD"))];
    let node = call.node("sample_cubemap_level", ports);
    call.set("Out", node.first());
    Ok(())
}

/// Unity keeps the roughness r at the level 6r(1.7 - 0.7r).
fn reflection_probe(call: &mut Call) -> Result<(), Unsupported> {
    let direction = reflected(call);
    let roughness =
        call.slot_formula("(1.7 - sqrt(2.89 - 2.8 * saturate(LOD / 6))) / 1.4", Type::Float);
    let node =
        call.node("sample_environment", [("direction", direction), ("roughness", roughness)]);
    call.set("Out", node.first());
    Ok(())
}

fn cube_asset(call: &mut Call) -> Result<(), Unsupported> {
    let image = call.canvas.cubemap(call.control("m_Cubemap"), call.unity.title())?;
    call.pass_on(Value::Texture(image).into());
    Ok(())
}

fn asset(call: &mut Call) -> Result<(), Unsupported> {
    let image = call.canvas.image(call.control("m_Texture"), call.unity.title());
    let image = image.unwrap_or_default();
    let wire = call.node("texture", [("value", Value::Texture(image.clone()).into())]).first();
    let property = TextureProperty { image: Some(image), ..TextureProperty::default() };
    call.pass_on(Wire { detail: Detail::Texture(Arc::new(property)), ..wire });
    Ok(())
}

/// Ours is part of the texture.
fn sampler_state(call: &mut Call) -> Result<(), Unsupported> {
    call.pass_on(SamplerState::of(call.unity.json).into());
    Ok(())
}

fn split_transform(call: &mut Call) -> Result<(), Unsupported> {
    let texture = call.input("In");
    let TextureProperty { image, transform } = &*property(&texture);
    let [tiling, offset] = transform.clone().unwrap_or([[1.0; 2].into(), [0.0; 2].into()]);
    call.set("Tiling", tiling);
    call.set("Offset", offset);
    let bare = TextureProperty { image: image.clone(), transform: None };
    call.set("TextureOnly", Wire { detail: Detail::Texture(Arc::new(bare)), ..texture });
    Ok(())
}

fn triplanar(call: &mut Call) -> Result<(), Unsupported> {
    let ports = [
        ("texture", call.texture("Texture", "Sampler")),
        ("position", call.input("Position")),
        ("normal", call.input("Normal")),
        ("tiling", call.input("Tile")),
        ("sharpness", call.input("Blend")),
    ];
    let wire = if call.choice("m_TextureType") == 1 {
        let space = |field: &str, default| {
            call.control(field).as_u64().map_or(default, |it| Space::numbered(it as usize))
        };
        let (from, to) =
            (space("m_InputSpace", Space::World), space("m_NormalOutputSpace", Space::Tangent));
        let normal = call.node("unity_triplanar_normal", ports).first();
        call.transform(normal, from, to, Transform::Normal)
    } else {
        call.node("unity_triplanar", ports).first()
    };
    call.set("Out", wire);
    Ok(())
}
