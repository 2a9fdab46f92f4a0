//! Autosave. Each tab with unsaved edits has a recovery file on disk, and holds a lock beside it.
//!
//! The system drops a process's locks however it ends. So a recovery file whose lock is free was left by
//! a window that died, and a recovery file of a window that still runs is never offered.

use std::collections::btree_map::{BTreeMap, Entry};
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::JoinHandle;
use std::time::{Duration, Instant, SystemTime};

use serde::{Deserialize, Serialize};

use crate::disk::write_atomically;
use crate::document::{self, Effect};

/// How long an edit may go unwritten.
const DELAY: Duration = Duration::from_secs(1);

/// What a tab needs, beside its graph, to carry on after a restart.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TabInfo {
    pub name: String,
    pub path: Option<PathBuf>,
    /// What the graph's relative paths start from.
    pub folder: PathBuf,
    /// The fingerprint of the file that the edits started from.
    pub base: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct RecoveryFile {
    identity: TabInfo,
    graph: String,
}

/// A dead window's recovery file. No other window is offered it while this value lives.
pub struct Orphan {
    pub identity: TabInfo,
    pub effect: Effect,
    pub written: SystemTime,
    slot: Slot,
}

/// A recovery file, and the lock that shows it is in use.
struct Slot {
    file: PathBuf,
    lock: File,
}

impl Slot {
    fn take(file: PathBuf) -> io::Result<Self> {
        let lock = File::create(file.with_extension("lock"))?;
        lock.try_lock()?;
        Ok(Self { file, lock })
    }

    /// A recovery file that cannot be removed is only offered once more.
    fn remove(self) {
        fs::remove_file(&self.file).ok();
        drop(self.lock);
        fs::remove_file(self.file.with_extension("lock")).ok();
    }
}

impl Orphan {
    /// In the order in which their tabs were opened. Files that this version cannot read are left.
    pub fn find(home: &Path) -> Vec<Self> {
        let files =
            fs::read_dir(folder(home)).into_iter().flatten().flatten().map(|entry| entry.path());
        let mut orphans: Vec<Self> = files
            .filter(|file| file.extension().is_some_and(|extension| extension == "draft"))
            .filter_map(Self::claim)
            .collect();
        orphans.sort_by(|a, b| a.slot.file.cmp(&b.slot.file));
        orphans
    }

    fn claim(file: PathBuf) -> Option<Self> {
        let slot = Slot::take(file).ok()?;
        let written = fs::metadata(&slot.file).ok()?.modified().ok()?;
        let RecoveryFile { identity, graph } =
            serde_json::from_slice(&fs::read(&slot.file).ok()?).ok()?;
        Some(Self { identity, effect: document::read(&graph).ok()?, written, slot })
    }

    pub fn discard(self) {
        self.slot.remove();
    }
}

fn folder(home: &Path) -> PathBuf {
    home.join("recovery")
}

enum Message {
    Keep(Box<(TabInfo, Effect)>),
    Adopt(Slot),
    Forget,
}

type TabMessage = (u64, Message);

/// Writes recovery files on a thread of its own. Dropping it writes what is still waiting.
pub struct Autosave {
    worker: Option<(Sender<TabMessage>, JoinHandle<()>)>,
    failures: Receiver<String>,
}

impl Autosave {
    pub fn start(home: &Path) -> Self {
        let (messages, received) = mpsc::channel();
        let (report, failures) = mpsc::channel();
        let writer = Writer {
            folder: folder(home),
            window: fastrand::u64(..),
            report,
            slots: BTreeMap::new(),
            is_failing: false,
        };
        Self {
            worker: Some((messages, std::thread::spawn(move || writer.run(&received)))),
            failures,
        }
    }

    /// Why recovery files cannot be written, once each time that starts.
    pub fn take_failure(&self) -> Option<String> {
        self.failures.try_recv().ok()
    }

    pub fn keep(&self, tab: u64, identity: TabInfo, effect: Effect) {
        self.send(tab, Message::Keep(Box::new((identity, effect))));
    }

    /// The orphan's recovery file becomes the tab's, so the work is on disk at every moment.
    pub fn adopt(&self, tab: u64, orphan: Orphan) {
        self.send(tab, Message::Adopt(orphan.slot));
    }

    pub fn forget(&self, tab: u64) {
        self.send(tab, Message::Forget);
    }

    fn send(&self, tab: u64, message: Message) {
        if let Some((messages, _)) = &self.worker {
            messages.send((tab, message)).ok();
        }
    }
}

impl Drop for Autosave {
    fn drop(&mut self) {
        if let Some((messages, thread)) = self.worker.take() {
            drop(messages);
            thread.join().ok();
        }
    }
}

struct Writer {
    folder: PathBuf,
    /// Keeps this window's file names apart from the others'.
    window: u64,
    report: Sender<String>,
    slots: BTreeMap<u64, Slot>,
    is_failing: bool,
}

impl Writer {
    fn run(mut self, messages: &Receiver<TabMessage>) {
        while let Ok(first) = messages.recv() {
            let due = Instant::now() + DELAY;
            let more = std::iter::from_fn(|| {
                messages.recv_timeout(due.checked_duration_since(Instant::now())?).ok()
            });
            let mut newest = BTreeMap::new();
            for (tab, message) in std::iter::once(first).chain(more) {
                match message {
                    Message::Keep(state) => drop(newest.insert(tab, state)),
                    Message::Adopt(slot) => drop(self.slots.insert(tab, slot)),
                    Message::Forget => {
                        newest.remove(&tab);
                        self.slots.remove(&tab).into_iter().for_each(Slot::remove);
                    }
                }
            }
            for (tab, state) in newest {
                let result = self.write(tab, state.0, &state.1);
                if let (Err(error), false) = (&result, self.is_failing) {
                    let folder = self.folder.display();
                    self.report.send(format!("Autosave cannot write to {folder}: {error}")).ok();
                }
                self.is_failing = result.is_err();
            }
        }
    }

    fn write(&mut self, tab: u64, identity: TabInfo, effect: &Effect) -> io::Result<()> {
        fs::create_dir_all(&self.folder)?;
        let slot = match self.slots.entry(tab) {
            Entry::Occupied(held) => held.into_mut(),
            Entry::Vacant(free) => free.insert(Slot::take(
                self.folder.join(format!("{:016x}-{tab:06}.draft", self.window)),
            )?),
        };
        let bytes = serde_json::to_vec(&RecoveryFile { identity, graph: document::write(effect) })?;
        write_atomically(&slot.file, &bytes)
    }
}
