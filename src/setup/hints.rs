//! What designers call things. These words only put proposals in order, and never decide a meaning.

use crate::rules::Kind;

/// Whether some word of a name, such as `mainPlayer` or `dest_map`, starts with one of the stems.
pub(super) fn has_word(name: &str, stems: &[&str]) -> bool {
    let mut spaced = String::new();
    let mut follows_small_letter = false;
    for letter in name.chars() {
        if letter.is_uppercase() && follows_small_letter {
            spaced.push(' ');
        }
        follows_small_letter = letter.is_lowercase();
        spaced.extend(letter.to_lowercase());
    }
    let mut words = spaced.split(|letter: char| !letter.is_alphabetic());
    words.any(|word| stems.iter().any(|stem| word.starts_with(stem)))
}

pub(super) fn suggests(name: &str, kind: Kind, top_down: bool) -> bool {
    let stems: &[&str] = match kind {
        Kind::Nothing => &[],
        // Seen from above, the ground is what one walks over.
        Kind::Solid if top_down => &["solid", "colli", "wall", "block", "obstacle", "border"],
        Kind::Solid => &["solid", "colli", "wall", "block", "obstacle", "terrain", "ground", "floor"],
        Kind::OneWay => &["one", "platform", "ledge", "semi", "through"],
        Kind::Slope => &["slope", "ramp"],
        Kind::Ladder => &["ladder", "climb", "vine", "rope"],
        Kind::Hazard => &["hazard", "spike", "lava", "danger", "dea", "kill", "lethal", "hurt", "damag", "trap"],
        Kind::Spawn => &["spawn", "start", "player", "hero"],
        Kind::Exit | Kind::Door => &["exit", "door", "warp", "goal", "finish", "portal", "flag"],
        Kind::Teleporter => &["teleport", "warp", "portal"],
        Kind::Lift => &["lift", "elevator", "platform"],
        Kind::Spring => &["spring", "bounc", "trampoline"],
        Kind::Key => &["key"],
        Kind::Lock => &["lock", "gate"],
        Kind::Switch => &["switch", "lever", "button"],
        Kind::Checkpoint => &["check", "save"],
        Kind::Breakable => &["break", "destr", "crumbl"],
        Kind::Item => &["item", "coin", "collect", "pickup"],
        Kind::Enemy => &["enem", "monster", "mob"],
    };
    has_word(name, stems) && !has_word(name, &["back", "fore", "bg", "fg", "deco"])
}
