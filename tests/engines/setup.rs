//! Finds what the setup scripts installed.

use std::env;
use std::path::PathBuf;

/// A program that the script of this name in `scripts/setup.d` installs.
pub fn installed(setup: &str, program: &str) -> PathBuf {
    let cache = env::var_os("XDG_CACHE_HOME").map(PathBuf::from);
    let cache = cache.unwrap_or_else(|| env::home_dir().unwrap().join(".cache"));
    let path = cache.join("fxloom").join(setup).join(program);
    assert!(path.exists(), "{program} is not set up; run scripts/setup.d/{setup}");
    path
}
