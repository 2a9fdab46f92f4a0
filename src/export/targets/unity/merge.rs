//! Brings a material that Unity has saved up to date, keeping what was tuned there.

use super::material::{LINEAR_COLORS, color_text};
use super::yaml::{Node, Yaml, field, has_merge_conflict};
use crate::export::Merge;
use crate::types::{ColorSpace, srgb_from_linear};

const TEXTURES: &str = "m_TexEnvs";
const COLORS: &str = "m_Colors";
const LISTS: [&str; 3] = [TEXTURES, "m_Floats", COLORS];
const INSTANCING: [&str; 2] = ["Material", "m_EnableInstancingVariants"];
const SHADER: [&str; 2] = ["Material", "m_Shader"];

/// Unity's own conversions move a colour by a few of a float's last digits.
const ROUNDING: f32 = 2e-6;

pub fn material(merge: Merge<'_>) -> Option<String> {
    let mut merger = Merger {
        earlier: Yaml::new(merge.earlier.unwrap_or_default()),
        found: Yaml::new(merge.found),
        wanted: Yaml::new(merge.wanted),
        obsolete: merge.obsolete,
    };
    if has_merge_conflict(merge.found) || !merger.is_whole() {
        return None;
    }
    let before = merger.found.text();
    merger.merge_settings();
    LISTS.into_iter().for_each(|list| merger.merge_list(list));
    let after = merger.found.text();
    Some(if after == before { merge.found.to_owned() } else { after })
}

struct Merger<'a> {
    /// Empty after an older release, whose values cannot be told from tuned ones, and so stay.
    earlier: Yaml,
    found: Yaml,
    wanted: Yaml,
    obsolete: &'a [String],
}

impl Merger<'_> {
    /// Whether the saved file has every part of a material, in Unity's text format.
    fn is_whole(&self) -> bool {
        LISTS.iter().all(|name| list(&self.found, name).is_some())
            && self.found.find(&SHADER).is_some()
    }

    fn merge_settings(&mut self) {
        let earlier_shader = self.earlier.value_at(&SHADER);
        if let Some((node, wanted)) = self.found.find(&SHADER).zip(self.wanted.value_at(&SHADER)) {
            self.follow(&node, earlier_shader.as_deref(), &wanted);
        }
        let Some(wanted) = self.wanted.find(&INSTANCING) else { return };
        // Older releases left it off.
        let earlier = self.earlier.value_at(&INSTANCING).unwrap_or("0".to_owned());
        match (self.found.find(&INSTANCING), self.found.find(&SHADER)) {
            (Some(node), _) => self.follow(&node, Some(&earlier), &self.wanted.value(&wanted)),
            (None, Some(shader)) => self.found.insert(shader.end, &self.wanted, &wanted),
            (None, None) => {}
        }
    }

    fn merge_list(&mut self, name: &str) {
        for property in names(&self.wanted, name) {
            self.merge_property(name, &property);
        }
        for property in names(&self.earlier, name) {
            if item(&self.wanted, name, &property).is_none() {
                self.drop_property(name, &property);
            }
        }
    }

    fn merge_property(&mut self, name: &str, property: &str) {
        let Some(wanted) = value(&self.wanted, name, property) else { return };
        let Some(node) = value_node(&self.found, name, property) else {
            return self.add_property(name, property);
        };
        let (found, earlier) = (self.found.value(&node), value(&self.earlier, name, property));
        let is_gone =
            field(&found, "guid").is_some_and(|id| self.obsolete.iter().any(|it| it == id));
        let is_unset = earlier.is_none() && field(&found, "fileID") == Some("0");
        if is_gone || is_unset {
            self.follow(&node, Some(&found), &wanted);
        } else if name == COLORS && earlier.as_ref().is_some_and(|it| !is_same(it, &found)) {
            self.keep_color(&node, property);
        } else {
            self.follow(&node, earlier.as_deref(), &wanted);
        }
    }

    /// Takes the wanted value, unless the one that is there was tuned.
    fn follow(&mut self, node: &Node, earlier: Option<&str>, wanted: &str) {
        let found = self.found.value(node);
        if earlier.is_some_and(|it| is_same(it, &found)) && !is_same(&found, wanted) {
            self.found.set_value(node, wanted);
        }
    }

    /// A tuned colour must look the same after its property has become HDR, or has ceased to be.
    fn keep_color(&mut self, node: &Node, property: &str) {
        let [was_linear, is_linear] = [&self.earlier, &self.wanted].map(|yaml| {
            let names = yaml.value_at(&["Material", "stringTagMap", LINEAR_COLORS]);
            names.is_some_and(|it| it.split(' ').any(|name| name == property))
        });
        let Ok(color @ [r, g, b, a]) = <[f32; 4]>::try_from(numbers(&self.found.value(node)))
        else {
            return;
        };
        let converted = match (was_linear, is_linear) {
            (false, true) => ColorSpace::Linear.decode(color),
            (true, false) => [srgb_from_linear(r), srgb_from_linear(g), srgb_from_linear(b), a],
            _ => return,
        };
        self.found.set_value(node, &color_text(converted));
    }

    fn add_property(&mut self, name: &str, property: &str) {
        // A Material Variant lists only what it does not take from its parent.
        let parent = self.found.value_at(&["Material", "m_Parent"]).unwrap_or_default();
        let wanted =
            item(&self.wanted, name, property).filter(|_| field(&parent, "guid").is_none());
        let Some((node, wanted)) = list(&self.found, name).zip(wanted) else { return };
        let later = self.found.children(&node).find(|it| self.found.key(it) > property);
        if self.found.value(&node) == "[]" {
            self.found.set_value(&node, "");
            self.found.insert(node.start + 1, &self.wanted, &wanted);
        } else {
            self.found.insert(later.map_or(node.end, |it| it.start), &self.wanted, &wanted);
        }
    }

    /// A tuned value stays, as in Unity, in case the parameter comes back.
    fn drop_property(&mut self, name: &str, property: &str) {
        let [earlier, found] = [&self.earlier, &self.found].map(|it| value(it, name, property));
        let is_untouched =
            earlier.zip(found).is_some_and(|(earlier, found)| is_same(&earlier, &found));
        let Some(node) = item(&self.found, name, property).filter(|_| is_untouched) else { return };
        self.found.remove(&node);
        if let Some(emptied) = list(&self.found, name).filter(|it| it.len() == 1) {
            self.found.set_value(&emptied, "[]");
        }
    }
}

fn list(yaml: &Yaml, name: &str) -> Option<Node> {
    yaml.find(&["Material", "m_SavedProperties", name])
}

fn names(yaml: &Yaml, name: &str) -> Vec<String> {
    let Some(list) = list(yaml, name) else { return Vec::new() };
    yaml.children(&list).map(|item| yaml.key(&item).to_owned()).collect()
}

fn item(yaml: &Yaml, name: &str, property: &str) -> Option<Node> {
    yaml.child(&list(yaml, name)?, property)
}

/// A texture's tiling and offset are the user's alone.
fn value_node(yaml: &Yaml, name: &str, property: &str) -> Option<Node> {
    let item = item(yaml, name, property)?;
    if name == TEXTURES { yaml.child(&item, "m_Texture") } else { Some(item) }
}

fn value(yaml: &Yaml, name: &str, property: &str) -> Option<String> {
    Some(yaml.value(&value_node(yaml, name, property)?))
}

fn numbers(value: &str) -> Vec<f32> {
    value.split([' ', ',', '{', '}']).filter_map(|word| word.parse().ok()).collect()
}

/// Of two references, numbers or colours, however they are spelt.
fn is_same(one: &str, other: &str) -> bool {
    if field(one, "fileID").is_some() {
        return ["fileID", "guid"].iter().all(|key| field(one, key) == field(other, key));
    }
    let is_near = |(a, b): (&f32, &f32)| a == b || (a - b).abs() <= ROUNDING * a.abs().min(b.abs());
    let (one, other) = (numbers(one), numbers(other));
    one.len() == other.len() && one.iter().zip(&other).all(is_near)
}
