//! Named sets of the platformer's numbers, to tune from.

/// Lengths suit tiles of 16 px, and grow with the map's.
#[derive(Debug)]
pub struct StartingPoint {
    pub name: &'static str,
    pub about: &'static str,
    pub(super) physics: &'static [(&'static str, f32)],
}

/// The first is what a map gets when nothing is stated.
pub const STARTING_POINTS: &[StartingPoint] = &[
    StartingPoint {
        name: "All-round",
        about: "Quick to turn and forgiving: a jump of nearly four tiles, lower if let go",
        physics: &[
            ("fall_gravity_factor", 1.3),
            ("max_fall_speed", 450.0),
            ("acceleration", 1300.0),
            ("deceleration", 1700.0),
            ("air_acceleration", 1000.0),
            ("air_deceleration", 600.0),
            ("step_height", 3.0),
            ("jump_cut_factor", 0.45),
            ("grace_secs", 0.1),
            ("jump_buffer_secs", 0.1),
            ("climb_speed", 90.0),
            ("ladder_needs_key", 1.0),
            ("drop_through", 1.0),
        ],
    },
    StartingPoint {
        name: "Phaser tutorial",
        about: "Gravity 300, speed 160 and take-off 330, on tiles of 32 px",
        physics: &[("gravity", 150.0), ("walk_speed", 80.0), ("jump_speed", 165.0), ("jump_repeats_while_held", 1.0)],
    },
    StartingPoint {
        name: "Arcade tutorial",
        about: "Gravity 1, speed 5 and take-off 20 a frame, on tiles of 64 px",
        physics: &[
            ("gravity", 900.0),
            ("walk_speed", 75.0),
            ("jump_speed", 300.0),
            ("climb_speed", 75.0),
            ("first_axis", 1.0),
        ],
    },
    StartingPoint {
        name: "Precision",
        about: "A short, tight jump, with wall jumps and a dash",
        physics: &[
            ("gravity", 1800.0),
            ("max_fall_speed", 340.0),
            ("walk_speed", 170.0),
            ("acceleration", 2200.0),
            ("deceleration", 2200.0),
            ("air_acceleration", 1500.0),
            ("air_deceleration", 1500.0),
            ("jump_speed", 230.0),
            ("jump_hold_secs", 0.18),
            ("grace_secs", 0.1),
            ("jump_buffer_secs", 0.08),
            ("wall_slide_speed", 60.0),
            ("wall_jump_speed_x", 170.0),
            ("wall_jump_speed_y", 230.0),
            ("wall_jump_lock_secs", 0.15),
            ("dash_speed", 460.0),
            ("dash_cooldown_secs", 0.25),
            ("climb_speed", 90.0),
            ("ladder_needs_key", 1.0),
            ("drop_through", 1.0),
        ],
    },
    StartingPoint {
        name: "Floaty",
        about: "A slow, high jump, with a second in the air",
        physics: &[
            ("gravity", 480.0),
            ("max_fall_speed", 200.0),
            ("walk_speed", 105.0),
            ("acceleration", 520.0),
            ("deceleration", 600.0),
            ("air_acceleration", 340.0),
            ("air_deceleration", 120.0),
            ("step_height", 3.0),
            ("jump_speed", 255.0),
            ("jump_cut_factor", 0.6),
            ("grace_secs", 0.15),
            ("jump_buffer_secs", 0.15),
            ("air_jumps", 1.0),
            ("air_jump_speed", 200.0),
            ("climb_speed", 70.0),
            ("ladder_needs_key", 1.0),
            ("drop_through", 1.0),
        ],
    },
];
