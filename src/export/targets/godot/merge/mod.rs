//! Merges an export into a material or a scene that Godot's editor has saved.
//!
//! A value that differs from the last export's was tuned, and stays. The rest follow the graph.

mod values;

use super::layers::LAYER_MARK;
use crate::assets::tres::{Document, Part, Section, parts};
use crate::export::write::bundle::Merge;
use values::{Folder, RESOURCE, Value, add};

const PARAMETER: &str = "shader_parameter/";

pub fn merge(Merge { earlier, found, wanted, obsolete }: Merge<'_>) -> Option<String> {
    let parse = |text| Document::parse(text).ok();
    let saved = parse(found)?;
    if earlier == Some(wanted) && !saved.sections.is_empty() {
        return Some(found.to_owned());
    }
    let earlier = match earlier {
        Some(text) => Some(parse(text)?),
        None => None,
    };
    let wanted = parse(wanted)?;
    let folder = Folder::of(&saved, &wanted, obsolete)?;
    let mut merger =
        Merger { folder, earlier: earlier.as_ref(), wanted: &wanted, merged: saved.clone() };
    if wanted.sections.iter().any(|it| it.kind == "resource") {
        merger.passes()?;
    } else {
        merger.nodes()?;
    }
    let mut merged = merger.merged;
    if merged == saved {
        return Some(found.to_owned());
    }
    merged.drop_unused();
    // The count of resources is optional, and would be wrong.
    merged
        .sections
        .iter_mut()
        .take(1)
        .for_each(|it| it.attributes.retain(|it| it.0 != "load_steps"));
    Some(merged.to_string())
}

struct Merger<'a> {
    folder: Folder<'a>,
    earlier: Option<&'a Document>,
    wanted: &'a Document,
    merged: Document,
}

impl<'a> Merger<'a> {
    /// `None` if the material no longer uses the effect.
    fn passes(&mut self) -> Option<()> {
        let wanted = chain(self.wanted);
        let earlier = self.earlier.map(chain);
        let first = chain(&self.merged).first().copied();
        first.filter(|it| self.is_pass(Some(&self.merged), it, wanted[0]))?;
        let is_unchanged = earlier.as_ref().is_some_and(|earlier| {
            earlier.len() == wanted.len()
                && wanted.iter().zip(earlier).all(|(pass, it)| self.is_pass(self.earlier, it, pass))
        });
        if !is_unchanged {
            self.link_passes(&wanted);
        }
        for pass in wanted {
            let own = chain(&self.merged)
                .into_iter()
                .find(|it| self.is_pass(Some(&self.merged), it, pass));
            let before = earlier.iter().flatten().find(|it| self.is_pass(self.earlier, it, pass));
            if let Some(place) = own.map(Place::of) {
                self.properties(&place, before.copied(), pass);
            }
        }
        Some(())
    }

    /// Whether `section` has the shader of the `wanted` pass.
    fn is_pass(&self, document: Option<&Document>, section: &Section, wanted: &Section) -> bool {
        let shader = document.and_then(|document| document.value(section, "shader"));
        self.folder.is_same(shader, self.wanted.value(wanted, "shader"))
    }

    /// The graph's later passes in its order, and then those that were added in Godot.
    fn link_passes(&mut self, wanted: &[&Section]) {
        let found = Vec::from_iter(chain(&self.merged).into_iter().cloned());
        let Some((first, later)) = found.split_first() else { return };
        let mut order: Vec<Place> = vec![Place::of(first)];
        for pass in &wanted[1..] {
            let kept = later.iter().find(|it| self.is_pass(Some(&self.merged), it, pass));
            order.push(kept.map_or_else(|| self.new_pass(pass), Place::of));
        }
        let added =
            later.iter().filter(|it| !self.folder.is_obsolete(self.merged.value(it, "shader")));
        let added = Vec::from_iter(added.map(Place::of).filter(|place| !order.contains(place)));
        order.extend(added);
        if order.iter().cloned().eq(found.iter().map(Place::of)) {
            return;
        }
        // It may end in a material that has a file of its own.
        let mut next = found.last().and_then(|it| it.get("next_pass")).map(str::to_owned);
        for place in order.iter().rev() {
            let Some(index) = place.index(&self.merged) else { continue };
            let mut section = self.merged.sections.remove(index);
            section.set("next_pass", next, 0);
            next = section.attribute("id").map(|id| Part::Internal(id).to_string());
            // A resource comes before the one that refers to it.
            let main = order[0].index(&self.merged).unwrap_or(self.merged.sections.len());
            self.merged.sections.insert(main, section);
        }
    }

    fn new_pass(&mut self, wanted: &Section) -> Place {
        let mut pass = wanted.clone();
        pass.set("next_pass", None, 0);
        for (_, text) in &mut pass.properties {
            *text = self.folder.copy(Value { document: self.wanted, text }, &mut self.merged, None);
        }
        Place { kind: pass.kind.clone(), keys: [Some(add(&mut self.merged, pass)), None] }
    }

    /// `None` if the effect now needs nodes of other types.
    fn nodes(&mut self) -> Option<()> {
        for node in self.wanted.sections.iter().filter(|it| it.kind == "node") {
            let place = Place::of(node);
            let section = |document: &'a Document| document.sections.get(place.index(document)?);
            let earlier = self.earlier.and_then(section);
            let known = earlier.or_else(|| self.merged.sections.get(place.index(&self.merged)?));
            if known.is_none() && is_layer(node) {
                self.add_layer(node);
            } else if known.and_then(|it| it.attribute("type")) != node.attribute("type") {
                return None;
            }
            self.properties(&place, earlier, node);
        }
        for layer in self.earlier.into_iter().flat_map(|it| &it.sections).filter(|it| is_layer(it))
        {
            if Place::of(layer).index(self.wanted).is_none() {
                self.remove_layer(layer);
            }
        }
        Some(())
    }

    fn add_layer(&mut self, wanted: &Section) {
        let last = self.merged.sections.iter().rposition(|it| it.kind == "node");
        let empty = Section { properties: Vec::new(), ..wanted.clone() };
        self.merged.sections.insert(last.map_or(self.merged.sections.len(), |it| it + 1), empty);
    }

    /// One that the game has put nodes under stays for them, without its mesh and material.
    fn remove_layer(&mut self, earlier: &Section) {
        let place = Place::of(earlier);
        let mut parents = self.merged.sections.iter().filter_map(|it| it.attribute("parent"));
        if parents.any(|parent| Some(parent) == earlier.attribute("name")) {
            let empty = Section { properties: Vec::new(), ..earlier.clone() };
            self.properties(&place, Some(earlier), &empty);
        } else {
            self.merged.sections.retain(|it| Place::of(it) != place);
        }
    }

    fn properties(&mut self, place: &Place, earlier: Option<&Section>, wanted: &Section) {
        let Some(found) = place.index(&self.merged).map(|it| self.merged.sections[it].clone())
        else {
            return;
        };
        let others = found.properties.iter().filter(|(key, _)| wanted.get(key).is_none());
        let mut before: Option<&str> = None;
        for (key, _) in wanted.properties.iter().chain(others).filter(|it| it.0 != "next_pass") {
            let new = self.wanted.value(wanted, key);
            if self.follows_graph(key, earlier, &found, wanted) {
                let text = new.map(|it| self.folder.copy(it, &mut self.merged, found.get(key)));
                if let Some(index) = place.index(&self.merged) {
                    // A parameter must come after the shader, and a script's variable after that.
                    let section = &mut self.merged.sections[index];
                    let after = section.properties.iter().position(|it| Some(&*it.0) == before);
                    section.set(key, text, after.map_or(0, |index| index + 1));
                }
            }
            let section = place.index(&self.merged).map(|index| &self.merged.sections[index]);
            before = section.and_then(|it| it.get(key)).map(|_| key.as_str()).or(before);
        }
    }

    fn follows_graph(
        &self,
        key: &str,
        earlier: Option<&Section>,
        found: &Section,
        wanted: &Section,
    ) -> bool {
        let (old, new) = (self.merged.value(found, key), self.wanted.value(wanted, key));
        if self.folder.is_same(old, new) {
            return false;
        }
        let last = self.earlier.zip(earlier).and_then(|(document, it)| document.value(it, key));
        // Godot saves every uniform, with those that the scripts fill, and those of later passes.
        let parameter = key.strip_prefix(PARAMETER).filter(|name| !name.starts_with("fx_"));
        if parameter.is_some() && found.kind == "resource" {
            match (old, new) {
                (Some(old), Some(new)) if old.kind() == new.kind() => {}
                (None, Some(new)) if new.kind() == RESOURCE && has_parameters(found) => {}
                _ => return true,
            }
        }
        let is_untouched = match self.earlier {
            Some(_) => self.folder.is_same(old, last),
            None => old.is_none(),
        };
        is_untouched || self.folder.is_obsolete(old)
    }
}

fn is_layer(node: &Section) -> bool {
    node.get(LAYER_MARK).is_some()
}

/// A material that was saved while its shader had an error has none, though none was cleared.
fn has_parameters(material: &Section) -> bool {
    material.properties.iter().any(|(key, _)| key.starts_with(PARAMETER))
}

/// The main material, and each later pass that lies in its file.
fn chain(document: &Document) -> Vec<&Section> {
    let next = |pass: &&Section| match parts(pass.get("next_pass")?)[..] {
        [part @ Part::Internal(_)] => document.target(part),
        _ => None,
    };
    let first = document.sections.iter().find(|it| it.kind == "resource");
    std::iter::successors(first, next).take(document.sections.len()).collect()
}

/// Names a section, whose index changes as resources are added.
#[derive(Clone, PartialEq)]
struct Place {
    kind: String,
    keys: [Option<String>; 2],
}

impl Place {
    fn of(section: &Section) -> Self {
        // A scene's root has no parent, and may have been renamed.
        let keys = match section.attribute("parent") {
            Some(parent) => [Some(parent), section.attribute("name")],
            None => [section.attribute("id"), None],
        };
        Self { kind: section.kind.clone(), keys: keys.map(|key| key.map(str::to_owned)) }
    }

    fn index(&self, document: &Document) -> Option<usize> {
        document.sections.iter().position(|section| Self::of(section) == *self)
    }
}
