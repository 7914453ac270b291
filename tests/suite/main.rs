//! All integration tests, in one binary so that they link once. None needs a display.

mod bad_files;
mod changes;
mod checks;
mod command_line;
mod drawing;
mod engine_checks;
mod formats;
mod generated_files;
mod generic;
mod geometry;
mod image_formats;
mod listing;
mod mechanics;
mod ordinary_files;
mod outputs;
mod projects;
mod promises;
mod reach;
mod rewind;
mod rules;
mod saves;
mod settings;
mod support;
mod text_objects;
mod unheard_saves;
mod window;
