//! `fxloom bake`.

use super::Failure;

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args) -> Result<(), Failure> {
    Err("`bake` is not built yet".into())
}
