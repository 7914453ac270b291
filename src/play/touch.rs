//! What each part of a thing does to a player who touches it.

use super::keys::Input;
use super::mover::Bump;
use super::step::Sighting;
use super::{Action, DT, Event, Harm, Keys, Outcome, Player, TICKS_PER_SEC};
use crate::level::{Aabb, Destination, Hurts, Leads, Level, Pickup, Sides, Switch};
use crate::rules::Controller;

/// The touches of one tick.
pub struct Touch<'a> {
    level: &'a Level,
    tick: u32,
    input: Input,
    /// The player's box before it moved.
    before: Aabb,
    in_doorway: bool,
    on_switch: bool,
    outcome: Option<Outcome>,
}

impl<'a> Touch<'a> {
    pub fn new(level: &'a Level, tick: u32, input: Input, before: Aabb) -> Self {
        Self { level, tick, input, before, in_doorway: false, on_switch: false, outcome: None }
    }

    /// Of two exits, the later in the file counts.
    pub fn apply(
        mut self,
        player: &mut Player,
        bumps: &[Bump],
        touched: &[Sighting],
        emit: &mut impl FnMut(Event),
    ) -> Option<Outcome> {
        for &bump in bumps {
            self.run_into(player, bump, emit);
        }
        for &sighting in touched {
            self.overlap(player, sighting, emit);
        }
        player.in_doorway = self.in_doorway;
        player.on_switch = self.on_switch;
        self.outcome
    }

    /// A thing that blocks acts on whoever it stops.
    fn run_into(&mut self, player: &mut Player, Bump { actor, side }: Bump, emit: &mut impl FnMut(Event)) {
        let parts = &self.level.actors[actor as usize].parts;
        if let Some(speed) = parts.bounces
            && side == Sides::TOP
        {
            self.bounce(player, actor, speed, emit);
        }
        if let Some(breaks) = parts.breaks.filter(|breaks| breaks.from.contains(side))
            && player.changes.wear_of(actor).is_none()
        {
            player.changes.wear(actor).gone_at = Some(self.tick + (breaks.delay_secs * TICKS_PER_SEC as f32) as u32);
            emit(Event::Broke(actor as usize));
        }
        if let Some(hurts) = parts.hurts {
            self.meet_danger(player, actor, hurts, side == Sides::TOP, emit);
        }
        self.use_parts(player, actor, emit);
    }

    fn overlap(&mut self, player: &mut Player, sighting: Sighting, emit: &mut impl FnMut(Event)) {
        let actor = &self.level.actors[sighting.actor as usize];
        let is_falling = player.body.velocity.y >= 0.0;
        if let Some(speed) = actor.parts.bounces
            && is_falling
            && actor.parts.blocks.is_none()
        {
            self.bounce(player, sighting.actor, speed, emit);
        }
        let is_open = actor.parts.lock.is_some_and(|lock| player.changes.opens(lock));
        if let Some(hurts) = actor.parts.hurts
            && !is_open
        {
            let is_above = self.is_above(player, sighting);
            self.meet_danger(player, sighting.actor, hurts, is_above, emit);
        }
        self.use_parts(player, sighting.actor, emit);
    }

    fn use_parts(&mut self, player: &mut Player, actor: u32, emit: &mut impl FnMut(Event)) {
        let parts = &self.level.actors[actor as usize].parts;
        if let Some(pickup) = parts.pickup
            && !player.changes.is_gone(actor, self.tick)
        {
            self.collect(player, actor, pickup, emit);
        }
        if let Some(switch) = parts.switch {
            self.flip(player, actor, switch, emit);
        }
        if parts.checkpoint && player.changes.checkpoint() != Some(actor) {
            player.changes.set_checkpoint(actor);
            emit(Event::Checkpoint(actor as usize));
        }
        if let Some(leads) = parts.leads.as_ref()
            && parts.lock.is_none_or(|lock| player.changes.opens(lock))
        {
            self.go_through(player, actor, leads, emit);
        }
    }

    fn is_above(&self, player: &Player, enemy: Sighting) -> bool {
        let own = player.bounds(self.level);
        let other = self.level.actors[enemy.actor as usize].bounds_at(enemy.position);
        let overlap = own.overlap(other);
        let is_on_top = overlap.x > overlap.y && own.centre().y < other.centre().y;
        // A fast fall goes deep in one tick, which SunnyLand's own test would take for a hit.
        let came_from_above = self.before.max().y <= other.min.y - enemy.moved.y;
        match player.memory.controller() {
            Controller::Sunnyland => is_on_top,
            Controller::Platformer => is_on_top || came_from_above,
            Controller::TopDown | Controller::Grid => false,
        }
    }

    fn meet_danger(&self, player: &mut Player, actor: u32, hurts: Hurts, is_above: bool, emit: &mut impl FnMut(Event)) {
        if !hurts.enemy || !is_above || self.level.rules.top_down {
            return player.take_hit(self.level, hurts.damage, Harm::Actor(actor), emit);
        }
        let Some(health) = self.level.actors[actor as usize].health else { return };
        let numbers = &self.level.numbers;
        player.launch(numbers.stomp_bounce);
        player.score = player.score.saturating_add(numbers.stomp_score as i32);
        let wear = player.changes.wear(actor);
        if self.tick >= wear.safe_until {
            wear.hits += 1;
            wear.safe_until = self.tick + ticks_to_run_down(numbers.invincible_secs);
            wear.gone_at = (wear.hits >= health).then_some(self.tick);
        }
        emit(Event::Stomped(actor as usize));
    }

    fn bounce(&self, player: &mut Player, actor: u32, speed: f32, emit: &mut impl FnMut(Event)) {
        if self.level.rules.top_down || player.action == Action::Dead {
            return;
        }
        player.launch(speed);
        player.body.contacts.below = false;
        player.act(Action::Jump);
        emit(Event::Bounced(actor as usize));
    }

    fn collect(&self, player: &mut Player, actor: u32, pickup: Pickup, emit: &mut impl FnMut(Event)) {
        player.heal(self.level, pickup.heals);
        player.score = player.score.saturating_add(pickup.score);
        if let Some(channel) = pickup.key {
            player.changes.set(channel, true);
        }
        player.changes.wear(actor).gone_at = Some(self.tick);
        emit(Event::Collected(actor as usize));
    }

    /// Whether the player, who is at a handle, uses it on this tick.
    fn uses_handle(&self, player: &mut Player) -> bool {
        player.body.contacts.at_handle = true;
        self.input.pressed.intersects(handle_keys(self.level))
    }

    fn flip(&mut self, player: &mut Player, actor: u32, switch: Switch, emit: &mut impl FnMut(Event)) {
        let is_used = if switch.on_key { self.uses_handle(player) } else { !(switch.toggles && player.on_switch) };
        self.on_switch |= !switch.on_key && switch.toggles;
        let is_on = player.changes.is_on(switch.channel);
        if is_used && (switch.toggles || !is_on) {
            player.changes.set(switch.channel, !is_on);
            emit(Event::Switched(actor as usize));
        }
    }

    fn go_through(&mut self, player: &mut Player, actor: u32, leads: &Leads, emit: &mut impl FnMut(Event)) {
        let is_used = match leads.on_key {
            true => self.uses_handle(player),
            false => !player.in_doorway || leads.to == Destination::Win,
        };
        self.in_doorway |= !leads.on_key && player.in_doorway;
        if !is_used {
            return;
        }
        match leads.to {
            Destination::Win => self.outcome = Some(Outcome::Win(actor as usize)),
            Destination::Map { .. } => self.outcome = Some(Outcome::NextLevel(actor as usize)),
            Destination::Here(_) if player.action == Action::Dead => {}
            Destination::Here(feet) => {
                player.teleport(self.level, feet);
                self.in_doorway = true;
                emit(Event::Teleported(actor as usize));
            }
        }
    }
}

/// The keys that open a door or flip a switch. Seen from above, Up would also walk away from it.
pub fn handle_keys(level: &Level) -> Keys {
    if level.rules.top_down { Keys::JUMP | Keys::UP } else { Keys::UP }
}

/// Counted as SunnyLand does, whose rounding can add a tick.
fn ticks_to_run_down(secs: f32) -> u32 {
    std::iter::successors(Some(secs), |left| Some(left - DT)).take_while(|left| *left > 0.0).count() as u32
}
