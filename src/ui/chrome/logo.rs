//! fxloom's mark: three wires woven on a dark tile.

use egui::{
    Color32, ColorImage, Id, Image, Pos2, Response, TextureHandle, TextureOptions, Ui, Vec2, pos2,
};

const SIDE: usize = 96;
const TILE: Color32 = Color32::from_rgb(0x22, 0x25, 0x33);
/// Each wire's height at its left and right ends, and its colour; later ones cross over earlier.
const WIRES: [(f32, f32, Color32); 3] = [
    (0.29, 0.71, Color32::from_rgb(0x6c, 0x9e, 0xff)),
    (0.50, 0.29, Color32::from_rgb(0xf2, 0x83, 0xbd)),
    (0.71, 0.50, Color32::from_rgb(0xf7, 0xb4, 0x55)),
];

pub fn window_icon() -> egui::IconData {
    let rgba = pixels().flat_map(|pixel| pixel.to_srgba_unmultiplied()).collect();
    egui::IconData { rgba, width: SIDE as u32, height: SIDE as u32 }
}

pub fn show(ui: &mut Ui, side: f32) -> Response {
    let id = Id::new("logo");
    let texture = ui.data(|data| data.get_temp::<TextureHandle>(id)).unwrap_or_else(|| {
        let image = ColorImage::new([SIDE; 2], pixels().collect());
        let texture = ui.ctx().load_texture("logo", image, TextureOptions::LINEAR);
        ui.data_mut(|data| data.insert_temp(id, texture.clone()));
        texture
    });
    ui.add(Image::new((texture.id(), Vec2::splat(side))))
}

fn pixels() -> impl Iterator<Item = Color32> {
    let share = |index: usize| (index as f32 + 0.5) / SIDE as f32;
    (0..SIDE * SIDE).map(move |index| shade(pos2(share(index % SIDE), share(index / SIDE))))
}

fn shade(at: Pos2) -> Color32 {
    let cover = |distance: f32| (0.5 - distance * SIDE as f32).clamp(0.0, 1.0);
    let woven = WIRES.iter().fold(TILE, |under, &(left, right, color)| {
        let distance = distance_to_wire(at, left, right);
        under.lerp_to_gamma(TILE, cover(distance - 0.03)).lerp_to_gamma(color, cover(distance))
    });
    let corner = ((at - pos2(0.5, 0.5)).abs() - Vec2::splat(0.27)).max(Vec2::ZERO);
    woven.gamma_multiply(cover(corner.length() - 0.22))
}

/// A smoothstep between two round pins.
fn distance_to_wire(at: Pos2, left: f32, right: f32) -> f32 {
    const ENDS: (f32, f32) = (0.23, 0.77);
    let span = ENDS.1 - ENDS.0;
    let t = ((at.x - ENDS.0) / span).clamp(0.0, 1.0);
    let on_wire = pos2(ENDS.0 + t * span, left + (right - left) * t * t * (3.0 - 2.0 * t));
    let slope = (right - left) * 6.0 * t * (1.0 - t) / span;
    let pins = at.distance(pos2(ENDS.0, left)).min(at.distance(pos2(ENDS.1, right)));
    (at.distance(on_wire) / slope.hypot(1.0) - 0.042).min(pins - 0.072)
}
