//! What to draw, and through what view.

use glam::{DAffine2, DVec2, IVec2, Vec2};

use super::{Highlight, Overlays};
use crate::level::Level;
use crate::map::{Gid, IRect, Layer, Map, Object, Rect, Sprite, TileRef};
use crate::play::reach::Reach;
use crate::play::{TICKS_PER_SEC, World};
use crate::rules::Preset;

/// A window onto the screen space of a document.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct View {
    /// View pixels per map pixel.
    pub zoom: f64,
    /// The view's top-left corner in zoomed pixels. Whole numbers, so that panning only shifts the picture.
    pub corner: DVec2,
    pub size: IVec2,
}

impl View {
    pub fn centred_on(centre: DVec2, zoom: f64, size: IVec2) -> Self {
        Self { zoom, corner: (centre * zoom - size.as_dvec2() / 2.0).round(), size }
    }

    /// For something whose origin lies at `offset` on screen.
    pub fn view_from(&self, offset: DVec2) -> DAffine2 {
        DAffine2::from_scale_angle_translation(DVec2::splat(self.zoom), 0.0, offset * self.zoom - self.corner)
    }

    pub fn to_view(&self, screen: DVec2) -> DVec2 {
        screen * self.zoom - self.corner
    }

    pub fn to_screen(&self, point: DVec2) -> DVec2 {
        (point + self.corner) / self.zoom
    }

    pub fn area(&self) -> IRect {
        IRect::at(IVec2::ZERO, self.size)
    }

    pub fn screen_of(&self, area: IRect) -> Rect {
        Rect { min: self.to_screen(area.min.as_dvec2()), max: self.to_screen(area.max.as_dvec2()) }
    }
}

#[derive(Clone, Default)]
pub struct Scene<'a> {
    pub stages: Vec<Stage<'a>>,
    pub time_ms: u64,
    /// Premultiplied.
    pub background: u32,
    /// The screen point that the viewer looks at. An export has none, and so no parallax.
    pub eye: Option<DVec2>,
    pub overlays: Overlays,
    /// How many view pixels wide a thin line is.
    pub line_scale: f64,
}

/// One map of a scene.
#[derive(Clone)]
pub struct Stage<'a> {
    pub map: &'a Map,
    pub position: DVec2,
    /// For each layer.
    pub shown: Vec<bool>,
    /// Overlays and clips need it.
    pub level: Option<&'a Level>,
    pub playing: Option<Playing<'a>>,
    pub pin: Option<Pin>,
    pub reach: Option<&'a Reach>,
    pub highlight: Option<&'a Highlight>,
}

/// A moment between two ticks.
#[derive(Clone, Copy)]
pub struct Playing<'a> {
    pub before: &'a World,
    pub now: &'a World,
    /// From 0 at `before` to 1 at `now`.
    pub blend: f32,
}

/// Holds every use of a tile at one frame.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Pin {
    /// A rectangle of the tile's image.
    Clip { gid: u32, rect: IRect },
    /// Another tile of the same tileset.
    Tile { gid: u32, shown: u32 },
    /// Another frame of the tile's Aseprite file.
    Page { gid: u32, page: u16 },
}

impl Pin {
    fn holds(self, wanted: Gid) -> bool {
        let (Self::Clip { gid, .. } | Self::Tile { gid, .. } | Self::Page { gid, .. }) = self;
        gid == wanted.id()
    }

    /// What it makes its tile show.
    pub fn sprite(self, tile: TileRef<'_>) -> Option<Sprite<'_>> {
        match self {
            Self::Clip { rect, .. } => Some(Sprite { rect, ..tile.sprite()? }),
            Self::Tile { shown, .. } => TileRef { id: shown, ..tile }.sprite(),
            Self::Page { page, .. } => tile.sprite_on_page(page),
        }
    }
}

/// How an object looks just now.
#[derive(Default)]
pub struct Pose<'a> {
    pub shift: DVec2,
    pub mirrored: bool,
    /// None for a shape, or a tile that cannot be drawn.
    pub sprite: Option<Sprite<'a>>,
    pub blinks_off: bool,
    pub changes_in_ms: Option<u64>,
}

impl Playing<'_> {
    fn between(&self, before: Vec2, now: Vec2) -> DVec2 {
        before.lerp(now, self.blend).as_dvec2()
    }

    pub fn player_position(&self) -> DVec2 {
        self.between(self.before.player.body.position, self.now.player.body.position)
    }

    pub fn camera(&self) -> DVec2 {
        self.between(self.before.camera, self.now.camera)
    }
}

impl<'a> Stage<'a> {
    pub fn new(map: &'a Map, position: DVec2) -> Self {
        let shown = map.layers.iter().map(|layer| layer.total.visible).collect();
        Self { map, position, shown, level: None, playing: None, pin: None, reach: None, highlight: None }
    }

    /// Where a layer's origin lies on screen.
    pub fn offset_of(&self, layer: &Layer, eye: Option<DVec2>) -> DVec2 {
        self.position
            + layer.total.offset
            + eye.map_or(DVec2::ZERO, |eye| self.map.parallax_shift(layer, eye - self.position))
    }

    /// The frame that a tile shows, and the milliseconds until the next.
    pub(super) fn frame_of(&self, gid: Gid, tile: TileRef<'a>, time_ms: u64) -> (Option<Sprite<'a>>, Option<u64>) {
        if let Some(pin) = self.pin.filter(|pin| pin.holds(gid)) {
            return (pin.sprite(tile), None);
        }
        let (frame, changes_in_ms) = tile.shown_at(time_ms);
        (frame.sprite(), changes_in_ms)
    }

    /// How far play has moved an object; None if it is gone.
    pub fn shift_of(&self, object: usize) -> Option<DVec2> {
        let (Some(level), Some(playing)) = (self.level, self.playing) else { return Some(DVec2::ZERO) };
        let home = level.actors[object].position.as_dvec2();
        let shift_to = |position: DVec2| level.space().screen_from_play.transform_vector2(position - home);
        if level.spawn == Some(object) && !level.stand_in {
            return Some(shift_to(playing.player_position()));
        }
        let Some(now) = playing.now.crowd.member_of(object) else {
            let actor = &level.actors[object];
            let is_left_out = actor.parts.hurts.is_some_and(|hurts| hurts.enemy) && actor.collider.is_some();
            return (!is_left_out).then_some(DVec2::ZERO);
        };
        let before = playing.before.crowd.member_of(object).unwrap_or(now);
        (!playing.now.is_gone(level, object))
            .then(|| shift_to(playing.between(before.body.position, now.body.position)))
    }

    /// None if the object is gone.
    pub fn pose_of(&self, index: usize, time_ms: u64) -> Option<Pose<'a>> {
        let object = &self.map.objects[index];
        let mut pose = Pose { shift: self.shift_of(index)?, ..Pose::default() };
        let Some(tile) = self.map.tile_of(object) else { return Some(pose) };
        (pose.sprite, pose.changes_in_ms) = self.frame_of(object.gid, tile, time_ms);
        if self.pin.is_some_and(|pin| pin.holds(object.gid)) {
            return Some(pose);
        }
        let Some(level) = self.level else { return Some(pose) };
        let (actor, world) = (&level.actors[index], self.playing.map(|playing| playing.now));
        let (mut wanted, mut time_ms) = (None, time_ms);
        if let Some(player) = world.map(|world| &world.player)
            && level.spawn == Some(index)
        {
            (wanted, time_ms) =
                (Some(player.action.clip_name()), u64::from(player.clip_ticks) * 1000 / u64::from(TICKS_PER_SEC));
            pose.mirrored = player.faces_left != object.gid.has(Gid::HORIZONTAL);
            pose.blinks_off = player.blinks_off();
        } else if let Some(mover) = world.and_then(|world| world.crowd.member_of(index))
            && actor.behaviour.is_some()
        {
            (wanted, pose.mirrored) =
                (Some(mover.clip_name(level)), mover.creature.heads_right != object.gid.has(Gid::HORIZONTAL));
        }
        if let Some(clip) = wanted.and_then(|name| actor.clip(name)).or_else(|| actor.resting_clip())
            && let Some((frame, changes_in_ms)) = clip.frame_at(time_ms)
        {
            pose.sprite = clip.sprite(frame, tile);
            pose.changes_in_ms = changes_in_ms;
        }
        Some(pose)
    }

    /// Takes a posed tile object's pixels to its layer's screen space.
    pub(super) fn layer_from_sprite(&self, index: usize, pose: &Pose) -> (DAffine2, IVec2) {
        let object = &self.map.objects[index];
        let (placed, size) = match self.map.tile_of(object) {
            Some(tile) => (self.map.screen_from_tile(object, tile), tile.size()),
            None => (self.map.screen_from_box(object) * DAffine2::from_scale(object.size), IVec2::ONE),
        };
        let mirror = DAffine2::from_cols(-DVec2::X, DVec2::Y, DVec2::X * f64::from(size.x));
        (DAffine2::from_translation(pose.shift) * if pose.mirrored { placed * mirror } else { placed }, size)
    }

    /// The visible objects of a layer that may show in an area of its screen space, in drawing order.
    pub(super) fn objects_in(
        &self,
        layer: &Layer,
        area: Rect,
        as_editor: bool,
        is_wanted: impl Fn(&Object) -> bool,
    ) -> Vec<usize> {
        let objects = &self.map.objects;
        let shows = |&index: &usize| {
            objects[index].visible
                && is_wanted(&objects[index])
                && self.shift_of(index).is_some_and(|shift| objects[index].bounds.moved(shift).meets(area))
        };
        let mut found: Vec<_> = layer.objects().filter(shows).collect();
        if matches!(layer.content, crate::map::Content::Objects { top_down: true, .. }) {
            // Tiled's editor sorts by the y on screen, its exports by the y in the file.
            let project = if as_editor { self.map.grid.screen_from_pixel() } else { DAffine2::IDENTITY };
            let depth = |index: usize| {
                project.transform_point2(objects[index].position).y + self.shift_of(index).unwrap_or_default().y
            };
            let mut keyed: Vec<_> = found.iter().map(|&index| (depth(index), index)).collect();
            keyed.sort_by(|a, b| a.0.total_cmp(&b.0));
            found = keyed.into_iter().map(|(_, index)| index).collect();
        }
        found
    }
}

/// Where the viewer must be taken to look for Tiled's parallax to be that of a game with some view.
pub fn eye_of_game(level: &Level, game_view: Rect) -> DVec2 {
    match level.rules.preset {
        Preset::Sunnyland => game_view.min - level.map.added_parallax_origin(),
        _ => game_view.centre(),
    }
}

impl Scene<'_> {
    /// Of all its animations, whether or not they are in view.
    pub(super) fn shortest_frame_ms(&self) -> Option<u32> {
        let of_stage = |stage: &Stage| {
            let of_tiles = stage.map.listed_tiles().flat_map(|(_, tile)| tile.frames()).map(|frame| frame.ms);
            let actors = stage.level.iter().flat_map(|level| &level.actors);
            let of_clips = actors.filter_map(|actor| actor.clips.first()).flat_map(|clip| clip.durations().take(1));
            of_tiles.chain(of_clips).filter(|ms| *ms > 0).min()
        };
        self.stages.iter().filter_map(of_stage).min()
    }

    /// Whether moving the eye changes more than where the picture lies.
    pub fn has_parallax(&self) -> bool {
        let moves = |(layer, shown): (&Layer, &bool)| *shown && layer.total.parallax != DVec2::ONE;
        self.eye.is_some() && self.stages.iter().any(|stage| stage.map.layers.iter().zip(&stage.shown).any(moves))
    }
}
