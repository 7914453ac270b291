//! Any bytes as a tileset's image: decoded, cut into clips and drawn.
//!
//! The seeds decide which decoder is worked: `cargo fuzz run --fuzz-dir .fuzz -s none images FOLDER_OF_IMAGES`.
#![no_main]

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tilescope::draw::{Picture, Scene, Stage, View};
use tilescope::problem::Code;
use tilescope::read::{Child, Entry, EntryKind, Storage};
use tilescope::snapshot::{Request, Snapshot, new_loader};

/// TGA is the one format that goes by its name. The others are known by their bytes.
const MAP: &str = r#"<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">
 <tileset firstgid="1" tilewidth="8" tileheight="8"><image source="art.tga" trans="ff00ff"/></tileset>
 <layer width="2" height="1"><data encoding="csv">1,2</data></layer>
 <objectgroup><object id="1" gid="1" y="8"/></objectgroup>
</map>"#;

struct TwoFiles {
    image: Vec<u8>,
}

impl Storage for TwoFiles {
    fn entry(&self, path: &Path) -> io::Result<Entry> {
        Ok(Entry { kind: EntryKind::File, length: self.read(path)?.len() as u64, modified: None })
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        match path.to_str() {
            Some("/map.tmx") => Ok(MAP.into()),
            Some("/art.tga") => Ok(self.image.clone()),
            _ => Err(io::ErrorKind::NotFound.into()),
        }
    }

    fn children(&self, _folder: &Path) -> io::Result<Vec<Child>> {
        Ok(Vec::new())
    }

    fn real_path(&self, path: &Path) -> io::Result<PathBuf> {
        Ok(path.to_owned())
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let loader = new_loader().reading_from(Arc::new(TwoFiles { image: bytes.to_vec() }));
    let snapshot = Snapshot::load(&loader, &Request { path: "/map.tmx".into(), ..Request::default() }, None);
    assert!(snapshot.trace.problems.iter().all(|problem| problem.code != Code::InternalError));
    let part = &snapshot.parts[0];
    tilescope::check::check_part(part);
    for (zoom, time_ms) in [(0.1, 0), (1.0, 130), (2.5, 1000)] {
        let stage = Stage { level: Some(&part.level), ..Stage::new(&part.level.map, Default::default()) };
        let scene = Scene { stages: vec![stage], time_ms, ..Scene::default() };
        let view = View { zoom, corner: Default::default(), size: glam::IVec2::new(32, 16) };
        Picture::default().update(&scene, view, false);
    }
});
