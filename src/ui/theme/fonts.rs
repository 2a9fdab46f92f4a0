//! Inter in two weights, the icons, and the system's font for Chinese, Japanese and Korean.

use egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily, VariationCoords};
use egui::{Context, FontData, FontDefinitions, FontFamily, FontId, FontTweak, RichText};

/// Families with Chinese on Windows, macOS and Linux, the best first.
const CJK_FAMILIES: [&str; 10] = [
    "Microsoft YaHei",
    "PingFang SC",
    "Hiragino Sans GB",
    "Noto Sans CJK SC",
    "Noto Sans SC",
    "Source Han Sans SC",
    "Source Han Sans CN",
    "WenQuanYi Micro Hei",
    "Droid Sans Fallback",
    "SimSun",
];

fn title_family() -> FontFamily {
    FontFamily::Name("title".into())
}

/// The heavier weight, for titles.
pub fn title_font(size: f32) -> FontId {
    FontId::new(size, title_family())
}

/// A text size at a zoom. Half-point steps keep a smooth zoom from filling the glyph atlas.
pub fn zoomed(size: f32, zoom: f32) -> f32 {
    ((size * zoom * 2.0).round() / 2.0).max(1.0)
}

/// Text in the heavier weight, at the ordinary size.
pub fn title(text: impl Into<String>) -> RichText {
    RichText::new(text).family(title_family()).strong()
}

pub fn install(ctx: &Context) {
    let mut fonts = FontDefinitions::default();
    let mut inter = damascene_fonts_inter::INTER_VARIABLE.to_vec();
    drop_private_glyphs(&mut inter);
    let icons = FontData::from_static(egui_phosphor::Variant::Regular.font_bytes())
        .tweak(FontTweak { scale: 1.12, ..FontTweak::default() });
    fonts.font_data.insert("icons".into(), icons.into());
    let fallbacks = fonts.families.remove(&FontFamily::Proportional).unwrap_or_default();
    for (family, name, weight) in
        [(FontFamily::Proportional, "regular", 420.0), (title_family(), "semibold", 600.0)]
    {
        let coords = VariationCoords::new([(b"wght", weight)]);
        let face =
            FontData::from_owned(inter.clone()).tweak(FontTweak { coords, ..FontTweak::default() });
        fonts.font_data.insert(name.into(), face.into());
        fonts
            .families
            .insert(family, [vec![name.into(), "icons".into()], fallbacks.clone()].concat());
    }
    ctx.set_fonts(fonts);
}

/// Inter keeps alternate letters at the private code points that the icons use, and would be
/// asked first. This ends its character map (the table of 32-bit ranges) before them.
fn drop_private_glyphs(font: &mut [u8]) -> Option<()> {
    const FIRST_PRIVATE: usize = 0xe000;
    const FULL_UNICODE: usize = 0x0003_000a;
    let word = |at: usize| Some(u32::from_be_bytes(*font.get(at..)?.first_chunk()?) as usize);
    let record = (12..font.len()).step_by(16).find(|&at| font[at..].starts_with(b"cmap"))?;
    let table = word(record + 8)?;
    let encoding = (table + 4..font.len()).step_by(8).find(|&at| word(at) == Some(FULL_UNICODE))?;
    let count_at = table + word(encoding + 4)? + 12;
    let is_public = |range: &usize| word(count_at + 4 + range * 12) < Some(FIRST_PRIVATE);
    let kept = (0..word(count_at)?).take_while(is_public).count() as u32;
    font.get_mut(count_at..count_at + 4)?.copy_from_slice(&kept.to_be_bytes());
    Some(())
}

/// Listing the system's fonts can take a second, so a thread does it.
pub fn add_system_fallback(ctx: &Context) {
    let ctx = ctx.clone();
    std::thread::spawn(move || {
        let Some(face) = system_cjk_face() else { return };
        let families = [FontFamily::Proportional, FontFamily::Monospace, title_family()]
            .map(|family| InsertFontFamily { family, priority: FontPriority::Lowest });
        ctx.add_font(FontInsert::new("cjk", face, families.into()));
        ctx.request_repaint();
    });
}

fn system_cjk_face() -> Option<FontData> {
    let mut system = fontdb::Database::new();
    system.load_system_fonts();
    let families = CJK_FAMILIES.map(fontdb::Family::Name);
    let face = system.query(&fontdb::Query { families: &families, ..fontdb::Query::default() })?;
    system.with_face_data(face, |bytes, index| FontData {
        index,
        ..FontData::from_owned(bytes.to_vec())
    })
}
