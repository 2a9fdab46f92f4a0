//! Input: constants, time, gradients and the PBR tables.

use std::f32::consts::{E, PI, SQRT_2, TAU};

use super::super::gradients::Keys;
use super::super::slots::color;
use super::super::wire::Detail;
use super::super::wiring::CONSTANTS;
use super::{Call, Field, Formula, Library, Rule, Unsupported, Wire, With};
use crate::types::{ColorSpace, Type, Value};

pub const NODES: &[(&str, Rule)] = &[
    ("Vector1Node", Library("float", &[("X", "value")], &[("Out", "")])),
    ("Vector2Node", With(vector)),
    ("Vector3Node", With(vector)),
    ("Vector4Node", With(vector)),
    ("BooleanNode", With(|call| number(call, call.control("m_Value").is_on().into()))),
    ("IntegerNode", With(|call| number(call, call.control("m_Value").number()))),
    ("SliderNode", With(|call| number(call, call.control("m_Value")["x"].number()))),
    ("ConstantNode", With(constant)),
    ("ColorNode", With(constant_color)),
    ("TimeNode", With(time)),
    ("GradientNode", With(gradient)),
    ("SampleGradient", With(sample_gradient)),
    ("BlackbodyNode", Formula(&[("Out", BLACKBODY)])),
    ("DielectricSpecularNode", With(dielectric_specular)),
    ("MetalReflectanceNode", With(metal_reflectance)),
];

/// Unity's own fit, which is not that of our Blackbody.
const BLACKBODY: &str = "saturate(vec3(56100000 * temperature ^ -1.5 + 148, \
    switch(temperature > 6500, 35200000 * temperature ^ -1.5 + 184, 100.04 * log(temperature) - 623.6), \
    194.18 * log(temperature) - 1448.6) / 255) * min(temperature / 1000, 1)";

fn number(call: &mut Call, number: f32) -> Result<(), Unsupported> {
    let node = call.titled("float", [("value", number.into())]);
    call.set("Out", node.first());
    Ok(())
}

fn vector(call: &mut Call) -> Result<(), Unsupported> {
    let ty = call.ty("Out");
    let width = usize::from(ty.width().unwrap_or(4).max(2));
    let parts = ["x", "y", "z", "w"].into_iter().take(width);
    let parts = Vec::from_iter(parts.map(|name| (name, call.input(name))));
    let numbers: Option<Vec<f32>> = parts.iter().map(|it| Some(it.1.constant()?[0])).collect();
    let wire = match numbers.and_then(|it| Value::from_components(&it)) {
        Some(value) => call.node(CONSTANTS[width - 1], [("value", value.into())]).first(),
        None => call.node("combine", parts).out(CONSTANTS[width - 1]),
    };
    call.set("Out", wire);
    Ok(())
}

fn constant(call: &mut Call) -> Result<(), Unsupported> {
    const GOLDEN_RATIO: f32 = 1.618_034;
    number(call, *[PI, TAU, GOLDEN_RATIO, E, SQRT_2].get(call.choice("m_constant")).unwrap_or(&PI))
}

fn constant_color(call: &mut Call) -> Result<(), Unsupported> {
    let json = call.control("m_Color");
    let is_linear = json["mode"].choice() == 1 && call.version() > 0;
    let node = call.node("color", [("value", color(json["color"].vector(), is_linear).into())]);
    call.set("Out", node.first());
    Ok(())
}

fn time(call: &mut Call) -> Result<(), Unsupported> {
    let time = call.node("time", []).first();
    for (slot, kind) in [("Sine Time", "sin"), ("Cosine Time", "cos")] {
        if call.is_read(slot) {
            let wave = call.node(kind, [("x", time.clone())]).first();
            call.set(slot, wave);
        }
    }
    for slot in ["Delta Time", "Smooth Delta"] {
        if call.is_read(slot) {
            call.warn(format!("{slot} is a sixtieth of a second"));
            call.set(slot, Wire::from(1.0 / 60.0));
        }
    }
    call.set("Time", time);
    Ok(())
}

/// Ours is set on the node that reads it.
fn gradient(call: &mut Call) -> Result<(), Unsupported> {
    call.pass_on(Keys::of_node(call.unity.json).into());
    Ok(())
}

fn sample_gradient(call: &mut Call) -> Result<(), Unsupported> {
    let (gradient, time) = (call.input("Gradient"), call.input("Time"));
    let keys = match &gradient.detail {
        Detail::Gradient(keys) => Some(keys.clone()),
        _ if gradient.param.is_some() => None,
        _ => return Err(Unsupported::new("no wire of fxloom's carries a gradient")),
    };
    if keys.as_ref().is_some_and(|keys| keys.is_perceptual()) {
        call.warn("its colours mix linearly, not perceptually");
    }
    if call.canvas.shared.color_space == ColorSpace::Gamma {
        call.warn("in a Gamma effect its colours mix as they are shown, not as light");
    }
    let mut read = |gradient: Wire| {
        call.node("gradient", [("gradient", gradient), ("t", time.clone())]).first()
    };
    let (mut color, alpha) = match keys.filter(|keys| !keys.fits_one_gradient()) {
        Some(keys) => (read(keys.colors_alone().into()), Some(read(keys.alphas_alone().into()))),
        None => (read(gradient), None),
    };
    // Until 2020.2 the keys were mixed, and then decoded.
    if call.version() == 0 || alpha.is_some() {
        let alpha = call.node("split", [("value", alpha.unwrap_or(color.clone()))]).out("w");
        if call.version() == 0 {
            color = call.node("srgb_to_linear", [("color", color.to(Type::Vec3))]).first();
        }
        color = call.node("with_alpha", [("color", color), ("alpha", alpha)]).first();
    }
    call.set("Out", color);
    Ok(())
}

fn dielectric_specular(call: &mut Call) -> Result<(), Unsupported> {
    let material = call.control("m_Material");
    let index = material["indexOfRefraction"].number().clamp(0.0, 1e6);
    let reflectance = match material["type"].choice() {
        0 => 0.034 + 0.014 * material["range"].number(),
        1 => 0.03,
        2 => 0.02,
        3 => 0.018,
        4 => 0.04,
        _ => ((index - 1.0) / (index + 1.0)).powi(2),
    };
    number(call, reflectance)
}

fn metal_reflectance(call: &mut Call) -> Result<(), Unsupported> {
    // Iron, silver, aluminium, gold, copper, chromium, nickel, titanium, cobalt and platinum.
    const METALS: [[f32; 3]; 10] = [
        [0.560, 0.570, 0.580],
        [0.972, 0.960, 0.915],
        [0.913, 0.921, 0.925],
        [1.000, 0.766, 0.336],
        [0.955, 0.637, 0.538],
        [0.550, 0.556, 0.554],
        [0.660, 0.609, 0.526],
        [0.542, 0.497, 0.449],
        [0.662, 0.655, 0.634],
        [0.672, 0.637, 0.585],
    ];
    let metal = *METALS.get(call.choice("m_Material")).unwrap_or(&METALS[0]);
    let node = call.titled("vec3", [("value", metal.into())]);
    call.set("Out", node.first());
    Ok(())
}
