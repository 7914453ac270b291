//! Animated GIFs from `render`.

use std::io::Cursor;

use image::codecs::gif::GifDecoder;
use image::{AnimationDecoder, RgbaImage};
use serde_json::{Value, json};

use crate::support::*;

/// As a viewer shows them, each with its milliseconds.
pub fn frames_of(folder: &Folder, name: &str) -> Vec<(RgbaImage, u32)> {
    let gif = GifDecoder::new(Cursor::new(std::fs::read(folder.at(name)).unwrap())).unwrap();
    let frames = gif.into_frames().map(Result::unwrap);
    frames.map(|frame| (frame.buffer().clone(), frame.delay().numer_denom_ms().0)).collect()
}

fn animated(id: u32, frames: &[(u32, u32)]) -> Value {
    let frames: Vec<_> = frames.iter().map(|(tile, ms)| json!({"tileid": tile, "duration": ms})).collect();
    json!({"id": id, "animation": frames})
}

/// The left cell turns from red to green each 100 ms, and the right from blue to red each 150.
pub fn blinking() -> Folder {
    let folder = Folder::new();
    let entries = [animated(0, &[(0, 100), (1, 100)]), animated(2, &[(2, 150), (0, 150)])];
    folder.json("tiles.tsj", &with(tileset(), json!({"tiles": entries})));
    folder.json("map.tmj", &map(2, 1, json!([tiles("ground", 2, &[1, 3])])));
    folder
}

#[track_caller]
fn rendered(folder: &Folder, options: &[&str]) -> Vec<(RgbaImage, u32)> {
    let output = folder.run(&[&["render", "map.tmj", "out.gif"], options].concat());
    assert_eq!(output.status, 0, "{}", output.err);
    frames_of(folder, "out.gif")
}

#[test]
fn a_maps_gif_lasts_until_its_animations_line_up_again() {
    let seen: Vec<_> =
        rendered(&blinking(), &[]).iter().map(|(frame, ms)| (frame[(0, 0)].0, frame[(4, 0)].0, *ms)).collect();
    let wanted = [
        (RED, BLUE, 100),
        (GREEN, BLUE, 50),
        (GREEN, RED, 50),
        (RED, RED, 100),
        (GREEN, BLUE, 100),
        (RED, BLUE, 50),
        (RED, RED, 50),
        (GREEN, RED, 100),
    ];
    assert_eq!(seen, wanted);
}

#[test]
fn a_gif_takes_a_region_a_scale_a_start_and_a_duration() {
    let frames = rendered(&blinking(), &["--region", "4,0,4,4", "--scale", "3", "--time", "100", "--duration", "150"]);
    let seen: Vec<_> = frames.iter().map(|(frame, ms)| (frame.dimensions(), frame[(11, 11)].0, *ms)).collect();
    assert_eq!(seen, [((12, 12), BLUE, 50), ((12, 12), RED, 100)]);
}

#[test]
fn what_turns_transparent_is_wiped_and_what_stays_stays() {
    let folder = blinking();
    folder.write("tiles.png", png(16, 4, |x, _| [RED, CLEAR, BLUE, BLUE][x as usize / 4]));
    folder.json("map.tmj", &map(2, 1, json!([tiles("ground", 2, &[1, 4])])));
    let seen: Vec<_> = rendered(&folder, &[]).iter().map(|(frame, _)| (frame[(0, 0)].0[3], frame[(4, 0)].0)).collect();
    assert_eq!(seen, [(255, BLUE), (0, BLUE)]);
}

#[test]
fn art_of_many_colours_stays_near_them() {
    let folder = Folder::new();
    let color = |x: u32, y: u32| [x as u8 * 4, y as u8 * 4, 90, 255];
    folder.write("sky.png", png(64, 64, color));
    folder.json("map.tmj", &map(16, 16, json!([layer("sky", "imagelayer", json!({"image": "sky.png"}))])));
    let frames = rendered(&folder, &[]);
    assert_eq!(frames.len(), 1);
    let error = |(x, y, seen): (u32, u32, &image::Rgba<u8>)| {
        (0..4).map(|i| u32::from(seen[i].abs_diff(color(x, y)[i]))).sum::<u32>()
    };
    assert!(frames[0].0.enumerate_pixels().map(error).sum::<u32>() / (64 * 64) < 24);
}

#[test]
fn a_runs_gif_shows_the_player_moving_at_the_games_pace() {
    let game = Game::new("P....... ########");
    game.save();
    game.folder.write("walk.json", r#"{"inputs": [{"ticks": 30, "keys": ["right"]}]}"#);
    let frames = rendered(&game.folder, &["--replay", "walk.json", "--region", "0,0,128,32"]);
    assert_eq!(frames.iter().map(|(_, ms)| ms).sum::<u32>(), 500 + 800);
    let background = frames[0].0[(127, 8)];
    let left_edge = |frame: &RgbaImage| (0..128).find(|&x| frame[(x, 8)] != background).unwrap();
    assert!(left_edge(&frames[frames.len() - 1].0) > left_edge(&frames[0].0) + 16);
}

#[test]
fn a_gif_that_cannot_be_made_is_refused_with_the_cause() {
    let folder = blinking();
    let cases: [(&[&str], &str); 4] = [
        (&["out.png", "--duration", "100"], "must end in .gif"),
        (&["out.gif", "--scale", "1000"], "the GIF would be 8000x4000"),
        (&["out.gif", "--duration", "700000"], "over ten minutes"),
        (&["out.gif", "--replay", "gone.json"], "gone.json does not exist"),
    ];
    for (options, cause) in cases {
        let output = folder.run(&[&["render", "map.tmj"], options].concat());
        assert_eq!(output.status, 1);
        assert!(output.err.contains(cause), "{}", output.err);
    }
}
