//! A save among many objects reads only what changed, and gives just what a fresh reading does.

use std::path::Path;

use proptest::prelude::*;
use serde_json::{Value, json};
use tilescope::read::{Dependency, Loader};
use tilescope::snapshot::{Request, Snapshot, new_loader};

use crate::support::*;

const COUNT: usize = 700;
const NAMES: [&str; 5] = ["coin", "spikes", "player", "wall", "crate"];

#[derive(Clone)]
struct Thing {
    id: usize,
    name: &'static str,
    x: String,
}

fn things() -> Vec<Thing> {
    (1..=COUNT).map(|id| Thing { id, name: NAMES[id % NAMES.len()], x: id.to_string() }).collect()
}

/// Every seventh is an instance of a template.
fn text_of(things: &[Thing], as_xml: bool) -> String {
    let template = |thing: &Thing| if thing.id.is_multiple_of(7) { "box.tj" } else { "" };
    if !as_xml {
        let object = |thing: &Thing| {
            json!({"id": thing.id, "name": thing.name, "x": thing.x, "width": 4, "height": 4, "template": template(thing),
                   "properties": [property("note", json!("a ] and a }"))]})
        };
        return format!("{:#}", map(200, 9, json!([objects(things.iter().map(object).collect::<Value>())])));
    }
    let object = |thing: &Thing| {
        let Thing { id, name, x } = thing;
        let comment = if *id == 300 { "<!-- <object id=\"9\"/> -->" } else { "" };
        let properties = r#"<properties><property name="note" value="a /> b"/></properties>"#;
        let template = template(thing);
        format!(
            "{comment}\n <object id=\"{id}\" name=\"{name}\" x=\"{x}\" width=\"4\" height=\"4\" template=\"{template}\">{properties}</object>"
        )
    };
    let head = r#"<map orientation="orthogonal" width="200" height="9" tilewidth="4" tileheight="4">"#;
    format!("{head}<objectgroup name=\"all\">{}\n</objectgroup></map>", things.iter().map(object).collect::<String>())
}

struct Session {
    folder: Folder,
    loader: Loader,
    snapshot: Snapshot,
}

impl Session {
    fn open(text: String) -> Self {
        let (folder, loader) = (Folder::new(), new_loader());
        folder.json("box.tj", &json!({"type": "template", "object": {"type": "old"}}));
        let snapshot =
            Snapshot::load(&loader, &Request { path: folder.write("map", text), ..Request::default() }, None);
        Self { folder, loader, snapshot }
    }

    fn save(&mut self, name: &str, bytes: impl AsRef<[u8]>) {
        let path: &Path = &self.folder.write(name, bytes);
        self.loader.invalidate(&[Dependency { path: path.into(), listing: None }].into_iter().collect());
        self.snapshot = Snapshot::load(&self.loader, &self.snapshot.request, Some(&self.snapshot));
    }
}

fn described(snapshot: &Snapshot) -> String {
    let level = &snapshot.parts[0].level;
    let problems = messages(&snapshot.trace.problems);
    format!("{:?} {:?} {:?} {problems:?}", level.map.objects, level.actors, level.spawn)
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(6))]

    #[test]
    fn any_edits_give_what_a_fresh_reading_does(as_xml: bool, edits in prop::collection::vec((0..5, 0..COUNT - 9), 1..5)) {
        let mut things = things();
        let mut session = Session::open(text_of(&things, as_xml));
        for (step, (edit, index)) in edits.into_iter().enumerate() {
            match edit {
                0 => things[index].x.push('0'),
                1 => _ = things.remove(index),
                2 => things.insert(index, Thing { id: 1000 + step, name: "coin", x: "5".to_owned() }),
                3 => things[index].x = "n/a".to_owned(),
                // The player, whose part passes to the next of that name.
                _ => things.iter_mut().find(|thing| thing.name == "player").unwrap().name = "wall",
            }
            session.save("map", text_of(&things, as_xml));
            prop_assert!(described(&session.snapshot) == described(&Snapshot::open(session.folder.at("map"))));
        }
    }
}

#[test]
fn a_long_list_is_read_whole_and_each_object_knows_its_place() {
    for as_xml in [false, true] {
        let mut things = things();
        let mut session = Session::open(text_of(&things, as_xml));
        things[0].x = "123456".to_owned();
        session.save("map", text_of(&things, as_xml));
        let map = &session.snapshot.parts[0].level.map;
        assert_eq!(
            map.objects.iter().map(|object| object.id as usize).collect::<Vec<_>>(),
            (1..=COUNT).collect::<Vec<_>>()
        );
        let last = &map.objects[COUNT - 1];
        assert!(map.source.text[last.at..][..12].contains("700"));
        assert!(map.source.text[last.properties.0[0].at..][..16].contains("note"));
    }
}

#[test]
fn a_saved_template_reaches_objects_whose_own_text_is_unchanged() {
    let mut session = Session::open(text_of(&things(), false));
    session.save("map", text_of(&things()[1..], false));
    session.save("box.tj", json!({"type": "template", "object": {"type": "new"}}).to_string());
    assert_eq!(session.snapshot.parts[0].level.map.objects[COUNT - 2].class, "new");
}

#[test]
fn a_fault_in_a_long_list_has_its_true_line() {
    for (as_xml, whole, broken) in [(false, "\"id\": 500,", "\"id\": 500,,"), (true, "id=\"500\"", "id=500")] {
        let text = text_of(&things(), as_xml);
        let line = text[..text.find(whole).unwrap()].lines().count();
        let problems = Session::open(text.replace(whole, broken)).snapshot.trace.problems;
        assert_eq!(problems[0].line_and_column().unwrap().0, line);
    }
}

#[test]
fn an_edit_of_an_embedded_tileset_or_its_image_reaches_unchanged_objects() {
    let text = |solid: bool| {
        let entry = json!({"id": 0, "properties": [property("solid", json!(solid))]});
        let embedded = with(tileset(), json!({"firstgid": 1, "tiles": [entry]}));
        with(map(9, 9, json!([objects(json!([{"id": 1, "gid": 1, "y": 4}]))])), json!({"tilesets": [embedded]}))
            .to_string()
    };
    let mut session = Session::open(text(false));
    session.save("map", text(true));
    assert!(session.snapshot.parts[0].level.actors[0].parts.blocks.is_some());
    let before = session.snapshot.parts[0].level.map.tilesets[0].tileset.clone();
    session.save("map", text(true) + " ");
    assert!(session.snapshot.parts[0].level.map.tilesets[0].tileset.is_same_as(&before));
    session.save("tiles.png", png(16, 4, |_, _| RED));
    assert!(!session.snapshot.parts[0].level.map.tilesets[0].tileset.is_same_as(&before));
}
