//! Finding, reading, writing and watching files, whatever they hold.

mod atomic;
mod guard;
mod path;
mod text;
#[cfg(feature = "cli")]
mod walk;
#[cfg(feature = "cli")]
mod watch;

#[cfg(feature = "editor")]
pub use atomic::stop_writes;
pub use atomic::{
    WriteScope, check_replaceable, exit_after_writes, remove_leftovers, write_atomically,
};
pub use guard::{Conflict, FileKey, Inputs};
#[cfg(feature = "cli")]
pub use path::stem_of;
pub use path::{
    absolute, base_folder, canonicalize, folder_of, has_extension, is_device_name, locate, located,
    real, resolve,
};
pub use text::{decode, fingerprint, read_at_most};
#[cfg(feature = "cli")]
pub use {
    atomic::write_new,
    walk::{Listing, files_under},
    watch::watch,
};
