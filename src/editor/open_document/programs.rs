//! Keeps an open document's compiled programs in step with its edits.

use std::sync::Arc;

use imbl::OrdMap;

use super::OpenDocument;
use super::changes::value_changes;
use super::drawn_part::drawn_part;
use super::navigation::Breadcrumbs;
use super::preview::Focus;
use crate::compile::{Compiled, Mode, Output, Place, ValueChange, compile};
use crate::document::{Effect, Input, Link, Node, Param, Pass, Scope, fresh_id};
use crate::editor::subgraph::{changes_in_context, in_context};
use crate::library::Library;

#[derive(Clone, Default)]
pub(super) struct Programs {
    pub whole: Arc<Compiled>,
    /// The graph on the canvas: the same as `whole`, except inside a subgraph.
    pub scoped: Arc<Compiled>,
    /// What `scoped` was compiled for: see [`Breadcrumbs::entered`].
    entered: Vec<(String, Option<String>)>,
}

/// What the preview shows, with the base's values.
#[derive(Default)]
pub(super) struct Focused {
    pub compiled: Arc<Compiled>,
    /// It comes from the graph on the canvas, and not from the whole effect.
    is_scoped: bool,
}

/// The effect with the chosen variant's values.
#[derive(Default)]
pub(super) struct Shown {
    programs: Programs,
    pub params: OrdMap<String, Param>,
}

impl Programs {
    pub fn compile(effect: &Effect, breadcrumbs: &Breadcrumbs, library: &Library) -> Self {
        let whole = Arc::new(compile(effect, library, Mode::Preview));
        Self::with_whole(whole, effect, breadcrumbs, library)
    }

    fn with_whole(
        whole: Arc<Compiled>,
        effect: &Effect,
        breadcrumbs: &Breadcrumbs,
        library: &Library,
    ) -> Self {
        let scoped = match breadcrumbs.entered(effect).as_slice() {
            [] => whole.clone(),
            entered => {
                Arc::new(compile(&in_context(effect, entered, library), library, Mode::Preview))
            }
        };
        Self { whole, scoped, entered: entered(effect, breadcrumbs) }
    }

    pub fn preview(&self, effect: &Effect, library: &Library, focus: &Focus) -> Focused {
        let shown = focus.shown.as_ref().and_then(|link| self.output(link));
        if let Some(output) = shown.filter(|output| output.ty.width().is_some()) {
            let mut compiled = Compiled::clone(&self.scoped);
            compiled.program = Arc::new(compiled.program.showing(output.step));
            return Focused { compiled: Arc::new(compiled), is_scoped: true };
        }
        let Some(solo) = &focus.solo else {
            return Focused { compiled: self.whole.clone(), is_scoped: false };
        };
        // Compiled anew, since the soloed pass may be a disabled one.
        let mut alone = effect.clone();
        for pass in &mut alone.passes {
            pass.enabled = pass.name == *solo || pass.enabled && pass.target.is_some();
        }
        let target =
            effect.passes.iter().find(|it| it.name == *solo).and_then(|it| it.target.as_ref());
        if let Some(buffer) = target {
            let [kind, _] = Node::BUFFER_KINDS;
            let id = fresh_id(kind, |id| effect.graph.nodes.contains_key(id));
            let pass = Pass::new(solo).with("color", Input::link(&id));
            let reader = Node::new(kind).with_setting(Node::BUFFER_SETTING, buffer);
            alone = alone.with_node(id, reader).with_pass(pass);
        }
        let alone = drawn_part(&alone, &[], None, library).unwrap_or(alone);
        Focused { compiled: Arc::new(compile(&alone, library, Mode::Preview)), is_scoped: false }
    }

    /// These and `focused` after the changes that led to `effect`, unless those take compiling.
    fn patched(
        &self,
        focused: &Focused,
        effect: &Effect,
        library: &Library,
        changes: &[ValueChange<'_>],
    ) -> Option<(Self, Focused)> {
        let patch = |old: &Compiled, changes| old.patched(effect, changes).map(Arc::new);
        let in_scope = changes_in_context(effect, &self.entered, library, changes)?;
        let whole = patch(&self.whole, changes)?;
        let scoped =
            if self.entered.is_empty() { whole.clone() } else { patch(&self.scoped, &in_scope)? };
        let compiled = match focused.is_scoped {
            true => patch(&focused.compiled, &in_scope)?,
            false if Arc::ptr_eq(&focused.compiled, &self.whole) => whole.clone(),
            false => patch(&focused.compiled, changes)?,
        };
        let programs = Self { whole, scoped, entered: self.entered.clone() };
        Some((programs, Focused { compiled, ..*focused }))
    }

    fn with_values_of(&self, variant: &Effect) -> Self {
        let varied = |base: &Compiled| {
            let mut varied = base.clone();
            varied.program = Arc::new(base.program.with_values_of(variant));
            Arc::new(varied)
        };
        let whole = varied(&self.whole);
        let scoped = if self.entered.is_empty() { whole.clone() } else { varied(&self.scoped) };
        Self { whole, scoped, entered: self.entered.clone() }
    }

    fn output(&self, link: &Link) -> Option<Output> {
        let info = self.scoped.nodes.get(&link.node)?;
        info.outputs.get(info.definition.output_index(link.output.as_deref())?).copied()
    }
}

fn entered(effect: &Effect, breadcrumbs: &Breadcrumbs) -> Vec<(String, Option<String>)> {
    let entered = breadcrumbs.entered(effect).into_iter();
    entered.map(|(name, user)| (name.into(), user.map(String::from))).collect()
}

impl OpenDocument {
    /// Reads the artist's own nodes and subgraph files again.
    pub fn reload_library(&mut self) {
        self.library = Library::for_folder(&self.folder);
        self.revision += 1;
        self.background.job = None;
        if !self.is_large() || self.compile_later().is_none() {
            self.recompile();
        }
    }

    /// The whole effect, wherever the canvas is. This and the next have the chosen variant's values.
    pub fn compiled(&self) -> &Arc<Compiled> {
        &self.shown.programs.whole
    }

    /// The graph on the canvas, which inside a subgraph is fed by the node that was entered.
    pub fn scope_compiled(&self) -> &Arc<Compiled> {
        &self.shown.programs.scoped
    }

    /// Recompiles after a change, unless only values or the layout changed.
    pub(super) fn refresh(&mut self, before: &Effect) {
        self.refresh_drafted(before, false);
    }

    /// The same, where `is_drafted` says whether the cards show the change already.
    pub(super) fn refresh_drafted(&mut self, before: &Effect, is_drafted: bool) {
        if before.exports != self.effect().exports {
            self.read_projects();
        }
        if before == self.effect() {
            return;
        }
        self.revision += 1;
        self.dirty = !self.history.is_saved();
        self.follow_variants(before);
        self.follow(before, is_drafted);
    }

    /// Brings the programs and the cards from `before` up to date.
    pub(super) fn follow(&mut self, before: &Effect, is_drafted: bool) {
        if !self.is_compiling() && self.patch(before).is_some() {
            let has_same_links =
                before.scene == self.effect().scene && before.exports == self.effect().exports;
            self.links_revision += u64::from(!has_same_links);
        } else if self.defer(before, is_drafted).is_none() {
            let former = (!self.is_compiling()).then(|| (before.clone(), self.programs.clone()));
            let known = std::mem::replace(&mut self.former, former);
            self.renew(known);
        }
    }

    /// `None` if the change takes compiling. Some cards may then have been renewed already.
    fn patch(&mut self, before: &Effect) -> Option<()> {
        let effect = self.effect().clone();
        let changes = value_changes(before, &effect)?;
        let (scope, graph) = (self.scope().clone(), self.graph().clone());
        // Outside a subgraph, its nodes' cards show its defaults.
        let is_default_elsewhere = |change: &ValueChange<'_>| matches!(&change.place, Place::Param(own @ Scope::Subgraph(_), _) if *own != scope);
        if changes.iter().any(is_default_elsewhere) {
            return None;
        }
        let graph_view = Arc::make_mut(&mut self.graph_view);
        for change in &changes {
            match &change.place {
                Place::Input(own, port) if *own == scope => {
                    graph_view.follow_value(&graph, port, change.new)?;
                }
                _ => {}
            }
        }
        graph_view.follow_moves(before.scope(&scope)?, &graph);
        self.selection.forget_missing(&self.graph_view, &graph);
        if !changes.is_empty() || before.variants != effect.variants {
            (self.programs, self.preview.focused) =
                self.programs.patched(&self.preview.focused, &effect, &self.library, &changes)?;
            self.show_variant();
        }
        Some(())
    }

    pub(super) fn recompile(&mut self) {
        self.former = None;
        self.renew(None);
    }

    /// Follows the canvas into or out of a subgraph, which leaves the whole effect's program as it is.
    pub(super) fn follow_scope(&mut self) {
        let is_known = *self.scope() == Scope::Root && !self.is_compiling();
        if !is_known && self.defer_scope().is_some() {
            return;
        }
        let (effect, whole) = (self.effect(), self.programs.whole.clone());
        let programs = || Programs::with_whole(whole, effect, &self.breadcrumbs, &self.library);
        let known = (!self.is_compiling()).then(|| (effect.clone(), programs()));
        self.former = None;
        self.renew(known);
    }

    /// Takes the `known` programs if they are the effect's, and otherwise compiles it.
    fn renew(&mut self, known: Option<(Effect, Programs)>) {
        let effect = self.history.effect();
        self.background.job = None;
        self.links_revision += 1;
        self.breadcrumbs.forget_missing(effect);
        let entered = entered(effect, &self.breadcrumbs);
        let known = known.filter(|(own, programs)| {
            value_changes(own, effect).is_some_and(|changes| changes.is_empty())
                && own.variants == effect.variants
                && programs.entered == entered
        });
        let compile = || Programs::compile(effect, &self.breadcrumbs, &self.library);
        self.programs = known.map_or_else(compile, |(_, programs)| programs);
        let former = Arc::into_inner(std::mem::take(&mut self.graph_view)).unwrap_or_default();
        let graph_view =
            former.renewed(effect, self.scope(), &self.library, Some(&self.programs.scoped));
        self.graph_view = Arc::new(graph_view);
        self.selection.forget_missing(
            &self.graph_view,
            effect.scope(&self.breadcrumbs.scope).unwrap_or(&effect.graph),
        );
        self.refocus();
        self.show_variant();
    }

    pub(super) fn show_variant(&mut self) {
        self.shown = match self.varied(self.variant()) {
            Some(it) => {
                Shown { programs: self.programs.with_values_of(&it), params: it.graph.params }
            }
            None => Shown {
                programs: self.programs.clone(),
                params: self.effect().graph.params.clone(),
            },
        };
        self.preview.trial = None;
        self.vary_preview();
    }
}
