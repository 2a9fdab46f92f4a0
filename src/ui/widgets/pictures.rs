//! Small pictures of image files, decoded off the UI thread and read again when a file changes.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::SystemTime;

use egui::{ColorImage, Context, Id, TextureHandle, TextureOptions};

use crate::assets::{AssetError, ImageFile};
use crate::types::Dimension;

const SIDE: u32 = 192;
const SECONDS_BETWEEN_CHECKS: f64 = 0.5;

#[derive(Clone)]
pub enum Picture {
    Loading,
    Ready { small: TextureHandle, size: [u32; 2] },
    Failed(String),
}

#[derive(Clone)]
struct Entry {
    picture: Picture,
    modified: Option<SystemTime>,
    checked: f64,
}

fn with_entries<R>(ctx: &Context, change: impl FnOnce(&mut HashMap<PathBuf, Entry>) -> R) -> R {
    ctx.data_mut(|data| change(data.get_temp_mut_or_default(Id::new("pictures"))))
}

pub fn picture(ctx: &Context, file: PathBuf) -> Picture {
    let now = ctx.input(|input| input.time);
    let known = with_entries(ctx, |entries| entries.get(&file).cloned());
    if let Some(entry) = known.as_ref().filter(|entry| now < entry.checked + SECONDS_BETWEEN_CHECKS)
    {
        return entry.picture.clone();
    }
    let modified = file.metadata().and_then(|metadata| metadata.modified()).ok();
    let is_current = known.as_ref().is_some_and(|entry| entry.modified == modified);
    let picture = known.map_or(Picture::Loading, |entry| entry.picture);
    let entry = Entry { picture: picture.clone(), modified, checked: now };
    with_entries(ctx, |entries| entries.insert(file.clone(), entry));
    if !is_current {
        let ctx = ctx.clone();
        std::thread::spawn(move || {
            let picture =
                decode(&ctx, &file).unwrap_or_else(|error| Picture::Failed(error.to_string()));
            with_entries(&ctx, |entries| {
                entries.get_mut(&file).map(|entry| entry.picture = picture)
            });
            ctx.request_repaint();
        });
    }
    picture
}

fn decode(ctx: &Context, file: &Path) -> Result<Picture, AssetError> {
    // One at a time, so that a graph with many large textures does not hold them all at once.
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    let read = ImageFile::read(file)?;
    let layers = |dimension| read.decode_layers(dimension, None, true).map(|it| it.layer(0));
    let image = read.decode(true).or_else(|error| {
        layers(Dimension::Cube).or_else(|_| layers(Dimension::D3)).map_err(|_| error)
    })?;
    let small = image.thumbnail(SIDE);
    let size = [small.width() as usize, small.height() as usize];
    let small = ColorImage::from_rgba_unmultiplied(size, &small);
    let small = ctx.load_texture(file.to_string_lossy(), small, TextureOptions::LINEAR);
    Ok(Picture::Ready { small, size: image.size() })
}
