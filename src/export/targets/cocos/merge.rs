//! Merges an export into a material that Cocos's editor has saved.
//!
//! The editor writes `_props`, `_defines` and `_states` for every pass, and leaves out what equals
//! the effect's default. All passes take their properties from the first.

use serde_json::{Map, Value};

use crate::export::write::bundle::Merge;

/// Under this key of `__editorExtras__`, fxloom's own text has the default of every property.
pub const DEFAULTS: &str = "fxloomDefaults";

const INSTANCING: &str = "USE_INSTANCING";

pub fn merge(versions: Merge<'_>) -> Option<String> {
    let read = |text: &str| serde_json::from_str::<Value>(text.trim_start_matches('\u{feff}')).ok();
    let (found, wanted) = (read(versions.found)?, read(versions.wanted)?);
    let earlier = versions.earlier.and_then(read);
    if found["__type__"] != "cc.Material" {
        return None;
    }
    let effect = |material: &Value| material["_effectAsset"]["__uuid__"].clone();
    if effect(&found) != effect(&wanted) {
        let was_switched = earlier.is_some_and(|it| effect(&it) == effect(&wanted));
        return (was_switched && effect(&found).is_string()).then(|| versions.found.to_owned());
    }

    let mut merged = found.clone();
    let props = first_pass(&mut merged, "_props")?;
    for (name, default) in defaults(&wanted).as_object().into_iter().flatten() {
        let tuned = tuned(name, &found, earlier.as_ref(), versions.obsolete);
        let value = tuned.filter(|it| fits(it, default)).or(wanted["_props"][0].get(name));
        let value = value.unwrap_or(default);
        if !is_same(props.get(name).unwrap_or(default), value) {
            _ = match is_same(value, default) {
                true => props.remove(name),
                false => props.insert(name.clone(), value.clone()),
            };
        }
    }
    // What was tuned outlasts its parameter, which may come back.
    props.retain(|name, _| {
        defaults(&wanted).get(name).is_some()
            || tuned(name, &found, earlier.as_ref(), versions.obsolete).is_some()
    });
    merge_instancing(&mut merged, earlier.as_ref(), &wanted)?;
    if merged == found {
        return Some(versions.found.to_owned());
    }
    if let Some(extras) = merged.get_mut("__editorExtras__").and_then(Value::as_object_mut) {
        extras.remove(DEFAULTS);
    }
    Some(format!("{merged:#}\n"))
}

fn defaults(material: &Value) -> &Value {
    &material["__editorExtras__"][DEFAULTS]
}

fn first_pass<'a>(material: &'a mut Value, key: &str) -> Option<&'a mut Map<String, Value>> {
    let passes = material[key].as_array_mut()?;
    if passes.is_empty() {
        passes.push(Map::new().into());
    }
    passes[0].as_object_mut()
}

/// The property's value, if it was changed in the editor.
fn tuned<'a>(
    name: &str,
    found: &'a Value,
    earlier: Option<&'a Value>,
    obsolete: &[String],
) -> Option<&'a Value> {
    let stored = found["_props"][0].get(name);
    let id = stored.and_then(|it| it["__uuid__"].as_str()?.split('@').next());
    if id.is_some_and(|id| obsolete.iter().any(|it| it == id)) {
        return None;
    }
    let Some((earlier, default)) = earlier.and_then(|it| Some((it, defaults(it).get(name)?)))
    else {
        return stored;
    };
    let value = stored.unwrap_or(default);
    (!is_same(value, earlier["_props"][0].get(name).unwrap_or(default))).then_some(value)
}

/// Cocos fails on a value of a type that the parameter no longer has.
fn fits(value: &Value, default: &Value) -> bool {
    fn kind(value: &Value) -> &str {
        match value["__type__"].as_str() {
            Some("cc.Color") => "cc.Vec4",
            Some(class) => class,
            None if value.is_number() => "number",
            None if value.is_null() || value["__uuid__"].is_string() => "texture",
            None => "other",
        }
    }
    kind(value) == kind(default)
}

/// The editor's one tick sets the macro in every pass.
fn merge_instancing(merged: &mut Value, earlier: Option<&Value>, wanted: &Value) -> Option<()> {
    let is_on = |material: &Value| material["_defines"][0][INSTANCING] == true;
    if is_on(merged) != earlier.is_some_and(is_on) || is_on(merged) == is_on(wanted) {
        return Some(());
    }
    let passes = merged["_defines"].as_array_mut().into_iter().flatten();
    passes.filter_map(Value::as_object_mut).for_each(|pass| _ = pass.remove(INSTANCING));
    if is_on(wanted) {
        first_pass(merged, "_defines")?.insert(INSTANCING.to_owned(), true.into());
    }
    Some(())
}

/// The editor writes 1.0 as 1, and may leave out the type that a link expects.
fn is_same(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Number(_), Value::Number(_)) => {
            a.as_f64().map(|it| it as f32) == b.as_f64().map(|it| it as f32)
        }
        (Value::Object(a), Value::Object(b)) => {
            let mut keys = a.keys().chain(b.keys()).filter(|&key| key != "__expectedType__");
            keys.all(|key| a.get(key).zip(b.get(key)).is_some_and(|(a, b)| is_same(a, b)))
        }
        _ => a == b,
    }
}
