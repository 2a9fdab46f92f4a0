//! Brings a prefab that Unity has saved up to date. What the graph has changed since the last
//! export follows it, and everything else stays.

use crate::export::Merge;
use crate::export::targets::unity::yaml::{Node, Yaml, field, has_merge_conflict};

const COMPONENTS: &str = "m_Component";
/// The lists that may hold the user's objects beside ours.
const LISTS: [&str; 2] = [COMPONENTS, "m_Children"];

/// One of a file's documents.
struct Object {
    /// `--- !u!CLASS &ID`
    header: String,
    body: Yaml,
}

impl Object {
    fn id(&self) -> &str {
        self.header.split_once('&').map_or("", |(_, id)| id.trim())
    }

    fn fields(&self) -> Vec<Node> {
        self.body.first().map(|class| self.body.children(&class).collect()).unwrap_or_default()
    }

    fn field(&self, name: &str) -> Option<Node> {
        self.body.child(&self.body.first()?, name)
    }

    fn value(&self, name: &str) -> Option<String> {
        Some(self.body.value(&self.field(name)?))
    }

    /// The ids that a field refers to.
    fn ids(&self, name: &str) -> Vec<String> {
        let value = self.value(name).unwrap_or_default();
        let references = value.split('{').filter_map(|it| field(it, "fileID"));
        references.map(str::to_owned).collect()
    }

    /// The id of the game object that it is, or belongs to.
    fn owner(&self) -> String {
        self.ids("m_GameObject").pop().unwrap_or_else(|| self.id().to_owned())
    }

    /// Whether a game object cannot be without it.
    fn is_essential(&self) -> bool {
        LISTS.iter().any(|list| self.field(list).is_some())
    }

    fn set_ids(&mut self, name: &str, ids: &[String]) {
        let label = if name == COMPONENTS { "component: " } else { "" };
        let items = super::list(ids.iter().map(|id| format!("{label}{{fileID: {id}}}")));
        if let Some(node) = self.field(name).filter(|_| self.ids(name) != ids) {
            self.body.replace(&node, &format!("  {name}:{items}"));
        }
    }

    fn follow(&mut self, earlier: Option<&Self>, wanted: &Self) {
        for node in wanted.fields() {
            let name = wanted.body.key(&node);
            if earlier.and_then(|it| it.value(name)) == wanted.value(name) {
                continue;
            }
            if LISTS.contains(&name) {
                let (mut ids, known) = (self.ids(name), earlier.map(|it| it.ids(name)));
                for (place, id) in wanted.ids(name).into_iter().enumerate() {
                    if !ids.contains(&id) && !known.iter().flatten().any(|it| *it == id) {
                        ids.insert(place.min(ids.len()), id);
                    }
                }
                self.set_ids(name, &ids);
            } else if let Some(own) = self.field(name) {
                self.body.remove(&own);
                self.body.insert(own.start, &wanted.body, &node);
            }
        }
    }
}

/// What stands before the first object, and the objects.
fn read(text: &str) -> (&str, Vec<Object>) {
    let starts = Vec::from_iter(text.match_indices("\n--- ").map(|(at, _)| at + 1));
    let ends = starts.iter().copied().skip(1).chain([text.len()]);
    let objects = starts.iter().zip(ends).map(|(&start, end)| {
        let mut lines = text[start..end].split_inclusive('\n');
        let header = lines.next().unwrap_or_default();
        Object { header: header.to_owned(), body: Yaml::new(&String::from_iter(lines)) }
    });
    (&text[..starts.first().copied().unwrap_or(text.len())], objects.collect())
}

fn find<'a>(objects: &'a [Object], id: &str) -> Option<&'a Object> {
    objects.iter().find(|it| it.id() == id)
}

pub fn prefab(merge: Merge<'_>) -> Option<String> {
    let [(_, earlier), (head, mut found), (_, wanted)] =
        [merge.earlier.unwrap_or_default(), merge.found, merge.wanted].map(read);
    if has_merge_conflict(merge.found) || find(&found, wanted.first()?.id()).is_none() {
        return None;
    }
    let text = |objects: &[Object]| {
        let objects = objects.iter().map(|it| it.header.clone() + &it.body.text());
        [head.to_owned()].into_iter().chain(objects).collect::<String>()
    };
    let before = text(&found);
    let gone = earlier.iter().filter(|it| find(&wanted, it.id()).is_none());
    remove(&mut found, &Vec::from_iter(gone));
    for object in wanted {
        let earlier = find(&earlier, object.id());
        match found.iter_mut().find(|it| it.id() == object.id()) {
            Some(own) => own.follow(earlier, &object),
            None if earlier.is_none() => found.push(object),
            // The user has deleted it.
            None => {}
        }
    }
    let after = text(&found);
    Some(if after == before { merge.found.to_owned() } else { after })
}

/// A layer that was given components or children in Unity stays, as an empty object that holds them.
fn remove(found: &mut Vec<Object>, gone: &[&Object]) {
    let is_gone = |id: &str| gone.iter().any(|it| it.id() == id);
    let holds_more =
        |object: &&Object| LISTS.iter().flat_map(|list| object.ids(list)).any(|id| !is_gone(&id));
    let kept = Vec::from_iter(found.iter().filter(holds_more).map(Object::owner));
    let removed = gone.iter().filter(|it| !(it.is_essential() && kept.contains(&it.owner())));
    let removed = Vec::from_iter(removed.map(|it| it.id()));
    found.retain(|it| !removed.contains(&it.id()));
    for object in found {
        for list in LISTS {
            let mut ids = object.ids(list);
            ids.retain(|id| !removed.contains(&id.as_str()));
            object.set_ids(list, &ids);
        }
    }
}
