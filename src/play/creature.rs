//! How a patrol, a hover and a hopper decide where to go next.

use glam::Vec2;

use super::{Body, DT};
use crate::level::Behaviour;

/// What a creature remembers.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Creature {
    pub heads_right: bool,
    wait_secs: f32,
}

impl Creature {
    #[inline]
    pub(super) fn behave(&mut self, behaviour: Behaviour, body: &mut Body, home: Vec2, top_down: bool) {
        let at = body.position;
        let contacts = body.contacts;
        match behaviour {
            Behaviour::Patrol { speed, left, right } => {
                if contacts.right || at.x >= home.x + right {
                    self.heads_right = false;
                } else if contacts.left || at.x <= home.x - left {
                    self.heads_right = true;
                }
                body.velocity.x = self.heading() * speed;
            }
            Behaviour::Hover { speed, up, down } => {
                if contacts.above || at.y <= home.y - up {
                    body.velocity.y = speed;
                } else if contacts.below || at.y >= home.y + down || body.velocity.y == 0.0 {
                    body.velocity.y = -speed;
                }
            }
            Behaviour::Hop { speed, lift, wait_secs, range, margin } if contacts.below && !top_down => {
                self.wait_secs += DT;
                body.velocity.x = 0.0;
                if self.wait_secs >= wait_secs {
                    let right_end = home.x - margin;
                    self.heads_right ^= match self.heads_right {
                        true => contacts.right || at.x >= right_end,
                        false => contacts.left || at.x <= right_end - range,
                    };
                    self.wait_secs = 0.0;
                    body.velocity = Vec2::new(self.heading() * speed, -lift);
                }
            }
            Behaviour::Hop { .. } => {}
        }
    }

    fn heading(self) -> f32 {
        if self.heads_right { 1.0 } else { -1.0 }
    }
}
