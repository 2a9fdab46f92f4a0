//! Properties on their way to the shader: through the uniform block, or instanced attributes.

use fxloom::document::{Domain, Role};
use serde_json::Value as Json;

use super::{Effect, PIXELS_PER_UNIT};
use crate::stage::Stage;
use crate::stand_in::frame::{Draw, Numbers, Scene};

const PLAYBACK: &str = "fx_playback";

/// When a `played` object was played.
const START: f32 = 3599.875;

/// `cc_time`.
pub fn clock(scene: &Scene) -> f32 {
    if scene.has("played") { START + scene.time / 2.0 } else { scene.time }
}

/// The effect's defaults, under what the `.mtl` holds.
pub fn of_material(effect: &Effect, material: &Json) -> Numbers {
    let value = |(name, property): (&String, &Json)| {
        let value = material["_props"][0].get(name).unwrap_or(&property["value"]);
        Some((name.clone(), numbers(value)?))
    };
    effect.properties.iter().filter_map(value).collect()
}

fn numbers(value: &Json) -> Option<Vec<f32>> {
    let number = |it: &Json| it.as_f64().map(|it| it as f32);
    let fields =
        |keys: &str| Vec::from_iter(keys.chars().filter_map(|key| number(&value[key.to_string()])));
    match (value, value["__type__"].as_str()) {
        (Json::Array(numbers), _) => numbers.iter().map(number).collect(),
        (_, Some("cc.Color")) => Some(fields("rgba").iter().map(|it| it / 255.0).collect()),
        (_, Some("cc.Mat4")) => (0..16).map(|it| number(&value[format!("m{it:02}")])).collect(),
        (_, Some(_)) => Some(fields("xyzw")),
        _ => Some(vec![number(value)?]),
    }
}

/// What the game and the effect's component give the object.
pub fn of_object(stage: &Stage, scene: &Scene, shared: &Numbers) -> Numbers {
    let mut own = Numbers::new();
    for (name, given) in scene.values.iter().filter(|it| shared.contains_key(it.0)) {
        let is_point = stage.case.graph.effect.graph.params[&given.name].role == Role::WorldPoint;
        let scale = if is_point && scene.domain == Domain::Sprite { PIXELS_PER_UNIT } else { 1.0 };
        let numbers = given.numbers[..shared[name].len()].iter().map(|it| it * scale);
        own.insert(name.clone(), numbers.collect());
    }
    if scene.has("played") {
        own.insert(PLAYBACK.to_owned(), vec![START, 2.0, 0.0, 1.0]);
    } else if shared.contains_key(PLAYBACK) && shared["fx_timing"][1] == 1.0 {
        own.insert(PLAYBACK.to_owned(), vec![0.0, 1.0, 0.0, 0.0]);
    }
    own
}

/// Gives every vertex the object's attributes, and gives back the values that have none.
pub fn instance(effect: &Effect, mut own: Numbers, draw: &mut Draw) -> Numbers {
    let anchor = own.remove(PLAYBACK).map_or([0.0; 4], |it| [it[0], it[1], it[2], it[3] + 2.0]);
    let (mut values, mut bits) = ([[0.0; 4]; 4], 0);
    own.retain(|name, numbers| {
        let (uniform, first) = effect.target(name);
        let Some(index) = uniform.strip_prefix("fx_values_") else { return true };
        let index: usize = index.parse().unwrap();
        values[index][first..first + numbers.len()].copy_from_slice(numbers);
        bits |= ((1 << numbers.len()) - 1) << (4 * index + first);
        false
    });
    let anchor = [anchor[0], anchor[1], anchor[2], anchor[3] + 4.0 * bits as f32];
    let named =
        values.into_iter().enumerate().map(|(index, it)| (format!("a_fx_values_{index}"), it));
    let vertices = draw.attributes["a_position"].len();
    let all = named.chain([("a_fx_playback".to_owned(), anchor)]);
    draw.attributes.extend(all.map(|(name, numbers)| (name, vec![numbers; vertices])));
    own
}

pub fn block(effect: &Effect, values: &Numbers) -> Vec<f32> {
    let member = |(name, width): (&str, usize)| {
        let mut member = vec![0.0; width];
        // These two are second names, which only the scripts read.
        let values = values.iter().filter(|it| !["fx_autoplay", "fx_progress"].contains(&&**it.0));
        for (property, numbers) in values.filter(|it| effect.target(it.0).0 == name) {
            let first = effect.target(property).1;
            member[first..first + numbers.len()].copy_from_slice(numbers);
        }
        member
    };
    effect.members().into_iter().flat_map(member).collect()
}
