//! Seats things on a grid so that those which are tied lie near each other, by simulated annealing.

use glam::{IVec2, Vec2};

use crate::map::IRect;

/// Seats for each thing that is tied. The spare ones let arrows through.
const ROOMINESS: f32 = 1.25;
const TRIES_A_THING: usize = 1500;
const START_HEAT: f32 = 6.0;
/// How much a tie's heading counts beside its length.
const HEADING_WEIGHT: f32 = 0.4;

#[derive(Debug, Clone, Copy)]
pub struct Tie {
    pub other: usize,
    /// Where the other should lie; zero for anywhere.
    pub heading: Vec2,
}

struct Hall<'a> {
    ties: &'a [Vec<Tie>],
    size: IVec2,
    seats: Vec<IVec2>,
    /// Row by row.
    sitters: Vec<Option<usize>>,
}

/// A seat for each thing. Those with no ties must come last; they get rows of their own, in their order.
pub fn seat(ties: &[Vec<Tie>]) -> Vec<IVec2> {
    let tied = ties.iter().take_while(|ties| !ties.is_empty()).count();
    let room = tied as f32 * ROOMINESS;
    let columns = ((room + (ties.len() - tied) as f32) * 1.1).sqrt().ceil().max(1.0) as i32;
    let mut hall = Hall::new(&ties[..tied], IVec2::new(columns, (room / columns as f32).ceil() as i32));
    let in_order = hall.seats.clone();
    let cost_in_order = hall.total_cost();
    hall.anneal();
    // A chain of levels reads best as it is.
    let mut seats = if hall.total_cost() < cost_in_order - 0.5 { hall.seats } else { in_order };
    let first_free_row = seats.iter().map(|seat| seat.y + 1).max().unwrap_or(0);
    seats.extend((0..(ties.len() - tied) as i32).map(|nth| IVec2::new(nth % columns, first_free_row + nth / columns)));
    seats
}

impl<'a> Hall<'a> {
    /// Everyone sits in order, along one row and back along the next.
    fn new(ties: &'a [Vec<Tie>], size: IVec2) -> Self {
        let mut hall = Self { ties, size, seats: Vec::new(), sitters: vec![None; size.element_product() as usize] };
        for thing in 0..ties.len() {
            let (row, along) = (thing as i32 / size.x, thing as i32 % size.x);
            let seat = IVec2::new(if row % 2 == 0 { along } else { size.x - 1 - along }, row);
            let slot = hall.slot(seat);
            hall.sitters[slot] = Some(thing);
            hall.seats.push(seat);
        }
        hall
    }

    fn slot(&self, seat: IVec2) -> usize {
        (seat.y * self.size.x + seat.x) as usize
    }

    /// It grows faster than the distance, so that no arrow is left very long.
    fn cost_of(&self, thing: usize) -> f32 {
        let cost = |tie: &Tie| {
            let span = (self.seats[tie.other] - self.seats[thing]).as_vec2() - tie.heading * HEADING_WEIGHT;
            span.length() * span.length().sqrt()
        };
        self.ties[thing].iter().map(cost).sum()
    }

    fn total_cost(&self) -> f32 {
        (0..self.ties.len()).map(|thing| self.cost_of(thing)).sum()
    }

    fn swap(&mut self, a: IVec2, b: IVec2) {
        let slots = [self.slot(a), self.slot(b)];
        self.sitters.swap(slots[0], slots[1]);
        for (slot, seat) in slots.into_iter().zip([a, b]) {
            if let Some(thing) = self.sitters[slot] {
                self.seats[thing] = seat;
            }
        }
    }

    fn cost_at(&self, seats: [IVec2; 2]) -> f32 {
        seats.into_iter().filter_map(|seat| self.sitters[self.slot(seat)]).map(|thing| self.cost_of(thing)).sum()
    }

    fn anneal(&mut self) {
        for round in 0..TRIES_A_THING {
            let heat = START_HEAT * (1.0 - round as f32 / TRIES_A_THING as f32).powi(2);
            for thing in 0..self.ties.len() {
                // A hash serves as chance that is the same on every machine.
                let chance = xxhash_rust::xxh3::xxh3_64_with_seed(&(thing as u64).to_le_bytes(), round as u64);
                self.try_move(thing, heat, chance.to_le_bytes());
            }
        }
    }

    /// Tries a seat near to that of something which it is tied to.
    fn try_move(&mut self, thing: usize, heat: f32, chance: [u8; 8]) {
        let tie = self.ties[thing][usize::from(chance[0]) % self.ties[thing].len()];
        let from = self.seats[thing];
        let near = if chance[1] < 128 { self.seats[tie.other] } else { from };
        let to = near + IVec2::new(i32::from(chance[2] % 5), i32::from(chance[3] % 5)) - 2;
        if !IRect::at(IVec2::ZERO, self.size).contains(to) {
            return;
        }
        let before = self.cost_at([from, to]);
        self.swap(from, to);
        if self.cost_at([from, to]) - before > heat * f32::from(chance[4]) / 255.0 {
            self.swap(from, to);
        }
    }
}
