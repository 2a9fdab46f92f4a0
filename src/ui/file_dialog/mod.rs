//! Lets any widget ask for a file: [`ask`] on a click, then [`answer`] on every frame.
//!
//! Where the system has no dialog, ours takes over.

mod browser;
mod system;

use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use egui::mutex::Mutex;
use egui::{Context, Id};

use super::controls::{dialog, dialog_buttons, secondary_button};
use crate::disk::has_extension;
use browser::{Browser, Outcome};
use system::{Parent, Reply};

/// Without a portal rfd gives up at once, which looks like Cancel; nobody cancels this fast.
const TOO_QUICK_FOR_A_PERSON: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Mode {
    Open,
    Save,
    Folder,
}

#[derive(Clone, Debug)]
pub struct Request {
    mode: Mode,
    title: String,
    folder: Option<PathBuf>,
    name: String,
    kind: String,
    extensions: Vec<String>,
}

impl Request {
    /// A file that exists.
    pub fn open(title: impl Into<String>) -> Self {
        Self::new(Mode::Open, title.into())
    }

    /// A file to write, starting from `name`. The artist has agreed if the answer exists.
    pub fn save(title: impl Into<String>, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::new(Mode::Save, title.into()) }
    }

    /// A folder, which may not exist yet.
    pub fn folder(title: impl Into<String>) -> Self {
        Self::new(Mode::Folder, title.into())
    }

    /// Starts in this folder if there is one, rather than in the last one used.
    pub fn in_folder<'a>(self, folder: impl Into<Option<&'a Path>>) -> Self {
        Self { folder: folder.into().and_then(|folder| std::path::absolute(folder).ok()), ..self }
    }

    /// Lists only these extensions. A saved name without one of them gets the first.
    pub fn filter(self, kind: &str, extensions: &[&str]) -> Self {
        let extensions = extensions.iter().map(|&extension| extension.to_owned()).collect();
        Self { kind: kind.to_owned(), extensions, ..self }
    }

    fn new(mode: Mode, title: String) -> Self {
        Self {
            mode,
            title,
            folder: None,
            name: String::new(),
            kind: String::new(),
            extensions: Vec::new(),
        }
    }

    fn admits(&self, path: &Path) -> bool {
        self.extensions.is_empty() || self.extensions.iter().any(|known| has_extension(path, known))
    }
}

enum Phase {
    /// Waits for [`open_system`], as a widget does not know its window.
    Requested(Request, PathBuf),
    System {
        browser: Browser,
        reply: mpsc::Receiver<Reply>,
        /// A dialog that really opens takes it. On a busy machine, giving up is slow too.
        has_lost_focus: bool,
    },
    Browsing(Browser),
}

#[derive(Default)]
struct State {
    use_system: bool,
    avoided_folder: Option<PathBuf>,
    last_folder: Option<PathBuf>,
    open: Option<(Id, Phase)>,
    answer: Option<(Id, PathBuf)>,
}

fn state(ctx: &Context) -> Arc<Mutex<State>> {
    ctx.data_mut(|data| Arc::clone(data.get_temp_mut_or_default(Id::new("file dialog"))))
}

/// A double click starts a program in its own folder or the root, where nobody keeps their work.
fn working_folder() -> Option<PathBuf> {
    let program = std::env::current_exe().unwrap_or_default();
    let is_chosen = |it: &PathBuf| it.parent().is_some() && program.parent() != Some(it);
    std::env::current_dir().ok().filter(is_chosen).or_else(std::env::home_dir)
}

/// Opens a dialog, whose result [`answer`] gives for the same `id`.
pub fn ask(ctx: &Context, id: Id, request: Request) {
    let state = state(ctx);
    let mut state = state.lock();
    let folder = [request.folder.clone(), state.last_folder.clone(), working_folder()]
        .into_iter()
        .flatten()
        .find(|folder| folder.is_dir() && Some(folder) != state.avoided_folder.as_ref())
        .unwrap_or_default();
    let phase = if state.use_system {
        Phase::Requested(request, folder)
    } else {
        Phase::Browsing(Browser::new(request, folder))
    };
    state.open = Some((id, phase));
    state.answer = None;
    ctx.request_repaint();
}

/// The absolute path that was chosen for `id`, once.
pub fn answer(ctx: &Context, id: Id) -> Option<PathBuf> {
    state(ctx).lock().answer.take_if(|(asker, _)| *asker == id).map(|(_, path)| path)
}

pub fn is_open(ctx: &Context) -> bool {
    state(ctx).lock().open.is_some()
}

pub(super) fn use_system(ctx: &Context, on: bool) {
    state(ctx).lock().use_system = on;
}

/// Untitled graphs lie in a folder of the editor's own, which is no place for the artist's files.
pub(super) fn never_start_in(ctx: &Context, folder: &Path) {
    state(ctx).lock().avoided_folder = Some(folder.to_owned());
}

/// Whether this is that folder, which the artist does not know.
pub(super) fn is_avoided(ctx: &Context, folder: &Path) -> bool {
    state(ctx).lock().avoided_folder.as_deref() == Some(folder)
}

/// Opens the system's dialog over `window`, if one was asked for. Call it on the main thread.
pub(super) fn open_system(ctx: &Context, window: &impl Parent) {
    let state = state(ctx);
    let requested = state.lock().open.take_if(|(_, phase)| matches!(phase, Phase::Requested(..)));
    if let Some((id, Phase::Requested(request, folder))) = requested {
        let reply = system::wait_for(system::dialog(&request, &folder, window), ctx);
        let browser = Browser::new(request, folder);
        state.lock().open = Some((id, Phase::System { browser, reply, has_lost_focus: false }));
    }
}

pub(super) fn show(ctx: &Context) {
    let state = state(ctx);
    let Some((id, phase)) = state.lock().open.take() else { return };
    let (outcome, phase) = match phase {
        Phase::Requested(..) => (Outcome::Waiting, phase),
        Phase::Browsing(mut browser) => (browser.show(ctx), Phase::Browsing(browser)),
        Phase::System { mut browser, reply, has_lost_focus } => match reply.try_recv() {
            Ok((Some(path), _)) => (browser.take_from_system(path), Phase::Browsing(browser)),
            Ok((None, waited)) if has_lost_focus && waited > TOO_QUICK_FOR_A_PERSON => {
                (Outcome::Cancelled, Phase::Browsing(browser))
            }
            Err(mpsc::TryRecvError::Empty) if !wants_to_type(ctx) => {
                let has_lost_focus = has_lost_focus || !ctx.input(|input| input.focused);
                (Outcome::Waiting, Phase::System { browser, reply, has_lost_focus })
            }
            _ => {
                ctx.request_repaint();
                (Outcome::Waiting, Phase::Browsing(browser))
            }
        },
    };
    let mut state = state.lock();
    match outcome {
        Outcome::Waiting => return state.open = Some((id, phase)),
        Outcome::Cancelled => {}
        Outcome::Chosen(path) => {
            state.last_folder = path.parent().map(PathBuf::from);
            state.answer = Some((id, path));
        }
    }
    ctx.request_repaint();
}

/// Blocks the window while the system's dialog is up, with a way out in case it never shows.
fn wants_to_type(ctx: &Context) -> bool {
    dialog(ctx, "Choosing a file", 300.0, |ui| {
        ui.label("Carry on in the system's file dialog.");
        dialog_buttons(ui, |ui| secondary_button(ui, "Choose Here Instead").clicked())
    })
    .inner
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether our dialog takes over after the system's has slowly given no file.
    fn takes_over(focused: bool) -> bool {
        let (ctx, (send, reply)) = (Context::default(), mpsc::channel());
        crate::ui::theme::install(&ctx);
        let browser = Browser::new(Request::open("Open"), PathBuf::new());
        let phase = Phase::System { browser, reply, has_lost_focus: false };
        state(&ctx).lock().open = Some((Id::NULL, phase));
        let frame = |focused| {
            let input = egui::RawInput { focused, ..Default::default() };
            ctx.run_ui(input, |ui| show(ui)).textures_delta.clear();
        };
        frame(focused);
        send.send((None, 10 * TOO_QUICK_FOR_A_PERSON)).unwrap();
        frame(true);
        is_open(&ctx)
    }

    #[test]
    fn only_a_dialog_that_took_the_focus_can_have_been_cancelled() {
        assert!(takes_over(true));
        assert!(!takes_over(false));
    }
}
