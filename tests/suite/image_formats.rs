//! Every kind of image that Tiled opens.

use std::io::Cursor;
use std::sync::Arc;

use image::ImageFormat;
use serde_json::json;
use tilescope::map::{Content, Image, Tag};
use tilescope::snapshot::Snapshot;

use crate::support::aseprite::{self, Layer, PLAIN, cel, linked_cel, tags, tilemap_cel};
use crate::support::*;

fn with_backdrop(folder: &Folder, written: &str) -> Snapshot {
    folder.open(&map(1, 1, json!([layer("sky", "imagelayer", json!({"image": written}))])))
}

#[track_caller]
fn image_of(snapshot: &Snapshot) -> Arc<Image> {
    assert_eq!(messages(&snapshot.trace.problems), [""; 0]);
    let Content::Image { image: Some(named), .. } = &snapshot.parts[0].level.map.layers[0].content else { panic!() };
    named.image.clone().unwrap()
}

fn open(name: &str, bytes: impl AsRef<[u8]>) -> Snapshot {
    let folder = Folder::new();
    folder.write(name, bytes);
    with_backdrop(&folder, name)
}

fn colors(image: &Image) -> Vec<[u8; 4]> {
    image.bitmap.pixels.iter().map(|pixel| pixel.to_le_bytes()).collect()
}

#[test]
fn the_image_crates_formats_open() {
    for format in [ImageFormat::Tga, ImageFormat::Tiff, ImageFormat::Qoi, ImageFormat::Ico, ImageFormat::Pnm] {
        let mut bytes = Cursor::new(Vec::new());
        image::RgbaImage::from_pixel(2, 1, image::Rgba(GREEN)).write_to(&mut bytes, format).unwrap();
        let name = format!("art.{}", format.extensions_str()[0].to_uppercase());
        assert_eq!(colors(&image_of(&open(&name, bytes.into_inner()))), [GREEN; 2], "{name}");
    }
}

#[test]
fn a_file_url_is_a_path() {
    let folder = Folder::new();
    let path = folder.write("my art/地.png", sheet()).to_string_lossy().replace('\\', "/").replace(' ', "%20");
    let path = path.trim_start_matches('/');
    for url in [format!("file:///{path}"), format!("file://localhost/{path}"), format!("FILE:/{path}")] {
        assert_eq!(colors(&image_of(&with_backdrop(&folder, &url)))[0], RED, "{url}");
    }
}

#[test]
fn an_svg_is_drawn_at_its_own_size_with_the_pictures_that_it_names() {
    let folder = Folder::new();
    folder.write("dot.png", png(1, 1, |_, _| BLUE));
    let inside = r#"<rect width="10" height="10" fill="red"/><image x="10" width="10" height="10" href="dot.png"/>"#;
    folder.write(
        "art.svg",
        format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="2" height="1" viewBox="0 0 20 10">{inside}</svg>"#),
    );
    let snapshot = with_backdrop(&folder, "art.svg");
    assert_eq!(colors(&image_of(&snapshot)), [RED, BLUE]);
    assert!(snapshot.trace.dependencies.keys().any(|watched| watched.path.ends_with("dot.png")));
}

#[test]
fn an_aseprite_file_shows_its_first_frame_and_keeps_the_others_with_their_tags() {
    let tagged = tags(&[("walk", 0, 1, 0), ("back", 1, 2, 1), ("sway", 0, 2, 2)]);
    let first = vec![aseprite::layer(PLAIN), tagged, cel(0, 255, 1, &[RED])];
    let frames = [(100, first), (50, vec![cel(0, 255, 1, &[GREEN])]), (70, vec![linked_cel(0, 0)])];
    let image = image_of(&open("hero.aseprite", aseprite::file(1, 1, &frames)));
    assert_eq!(colors(&image), [RED]);
    let flipbook = image.flipbook.as_ref().unwrap();
    let pages: Vec<_> = flipbook.pages.iter().map(|page| (colors(&page.image)[0], page.ms)).collect();
    assert_eq!(pages, [(RED, 100), (GREEN, 50), (RED, 70)]);
    let tag = |name: &str, frames: &[u16]| Tag { name: name.to_owned(), frames: frames.to_vec() };
    assert_eq!(flipbook.tags, [tag("walk", &[0, 1]), tag("back", &[2, 1]), tag("sway", &[0, 1, 2, 1])]);
}

#[test]
fn aseprite_layers_fade_blend_and_hide_with_their_group() {
    let over_orange = |layers: &[Layer], opacity: u8, top: [u8; 4]| {
        let mut chunks = vec![aseprite::layer(PLAIN), cel(0, 255, 1, &[[200, 100, 0, 255]])];
        chunks.extend(layers.iter().copied().map(aseprite::layer));
        chunks.push(cel(layers.len() as u16, opacity, 1, &[top]));
        colors(&image_of(&open("a.ase", aseprite::file(1, 1, &[(100, chunks)]))))[0]
    };
    let (multiply, luminosity, subtract) = (1, 15, 17);
    assert_eq!(over_orange(&[PLAIN], 51, BLUE), [160, 80, 51, 255]);
    assert_eq!(over_orange(&[Layer { mode: multiply, ..PLAIN }], 255, GREEN), [0, 100, 0, 255]);
    assert_eq!(over_orange(&[Layer { mode: subtract, ..PLAIN }], 255, [50, 150, 0, 255]), [150, 0, 0, 255]);
    assert_eq!(over_orange(&[Layer { mode: luminosity, ..PLAIN }], 255, [139, 139, 139, 255]), [220, 120, 20, 255]);
    let hidden_group = Layer { visible: false, kind: 1, ..PLAIN };
    assert_eq!(over_orange(&[hidden_group, Layer { depth: 1, ..PLAIN }], 255, BLUE), [200, 100, 0, 255]);
}

#[test]
fn an_aseprite_tilemap_flips_its_tiles() {
    let tiles = aseprite::tileset(&[CLEAR, CLEAR, RED, GREEN]);
    let chunks = vec![tiles, aseprite::layer(Layer { kind: 2, ..PLAIN }), tilemap_cel(0, &[1, 0, 1 | 1 << 31])];
    let image = image_of(&open("a.aseprite", aseprite::file(6, 1, &[(100, chunks)])));
    assert_eq!(colors(&image), [RED, GREEN, CLEAR, CLEAR, GREEN, RED]);
}

#[test]
fn damaged_and_vast_images_are_refused_with_the_cause() {
    let whole = aseprite::file(1, 1, &[(100, vec![aseprite::layer(PLAIN), cel(0, 255, 1, &[RED])])]);
    let no_layer = aseprite::file(1, 1, &[(100, vec![cel(0, 255, 1, &[RED])])]);
    let cases = [
        (whole[..whole.len() - 5].to_vec(), "damaged or cut short"),
        (no_layer, "damaged or cut short"),
        (aseprite::file(60_000, 60_000, &[(100, Vec::new())]), "claims 60000x60000 pixels"),
        (br#"<svg xmlns="http://www.w3.org/2000/svg" width="60000" height="60000"/>"#.to_vec(), "claims 60000x60000"),
        (b"<svg".to_vec(), "cannot be read as an image"),
        (b"plain words".to_vec(), "any other format"),
    ];
    for (bytes, cause) in cases {
        let said = messages(&open("art", bytes).trace.problems);
        assert!(said[0].contains(cause), "{said:?}");
    }
}
