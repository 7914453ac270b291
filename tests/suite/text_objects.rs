//! Text objects, as `render` sets them.

use image::RgbaImage;
use serde_json::{Value, json};

use crate::support::*;

/// Pure red text in a box at 20,20, on a map of 200x120 pixels.
fn rendered(size: [u32; 2], text: Value, scale: &str) -> RgbaImage {
    let folder = Folder::new();
    let text = with(json!({"color": "#ff0000", "pixelsize": 20}), text);
    let object = json!({"id": 1, "x": 20, "y": 20, "width": size[0], "height": size[1], "text": text});
    folder.json("map.tmj", &map(50, 30, json!([objects(json!([object]))])));
    assert_eq!(folder.run(&["render", "map.tmj", "out.png", "--overlay", "all", "--scale", scale]).err, "");
    folder.image("out.png")
}

fn inked(image: &RgbaImage) -> Vec<(u32, u32)> {
    let is_red = |[red, green, _, alpha]: [u8; 4]| red > 200 && green < 60 && alpha > 200;
    image.enumerate_pixels().filter(|(_, _, pixel)| is_red(pixel.0)).map(|(x, y, _)| (x, y)).collect()
}

#[test]
fn text_is_cut_off_at_its_box_at_any_scale() {
    for scale in [1, 4, 16] {
        let ink = inked(&rendered([50, 30], json!({"text": "HHHHHHHHHHHH\nHHHHHHHHHHHH\nHHH"}), &scale.to_string()));
        let right = ink.iter().map(|(x, _)| x / scale).max().unwrap();
        let bottom = ink.iter().map(|(_, y)| y / scale).max().unwrap();
        assert!((58..70).contains(&right), "{right} at {scale}");
        assert!((46..50).contains(&bottom), "{bottom} at {scale}");
    }
}

#[test]
fn underline_runs_below_the_letters_and_strike_out_through_them() {
    // Only a line has ink in the gap between the two letters.
    let rows_in_gap = |style: &str| {
        let ink = inked(&rendered([150, 60], json!({"text": "H      H", style: true}), "1"));
        ink.into_iter().filter(|(x, _)| *x == 45).map(|(_, y)| y).collect::<Vec<_>>()
    };
    let letters = inked(&rendered([150, 60], json!({"text": "H"}), "1"));
    let letter_rows = letters[0].1..=letters[letters.len() - 1].1;
    assert_eq!(rows_in_gap("wrap"), [0; 0]);
    assert!(rows_in_gap("underline")[0] > *letter_rows.end());
    assert!(letter_rows.contains(&rows_in_gap("strikeout")[0]));
}

#[test]
fn each_line_of_centred_text_is_centred() {
    let ink = inked(&rendered([160, 90], json!({"text": "HHHHHHHH\nH", "halign": "center"}), "1"));
    let last_row = ink[ink.len() - 1].1;
    assert!(ink.iter().filter(|(_, y)| *y == last_row).all(|(x, _)| (92..108).contains(x)));
}
