//! Letting go of large things.

use crate::watch::AFTER_THE_PICTURE;

/// Freeing a large map takes milliseconds that the frame which shows the next one does not have.
pub fn release(large: impl Send + 'static) {
    std::thread::spawn(move || {
        std::thread::sleep(AFTER_THE_PICTURE);
        drop(large);
    });
}
