//! Levels loaded as a game loads them. Each fixture is written beside the test that needs it.

mod art;
mod bad_input;
mod builtin;
mod ldtk;
mod meaning;
mod menu;
mod objects;
mod one_way;
mod projects;
mod refusals;
mod support;
mod text;
mod tiled_formats;
mod tiled_shapes;
mod tiled_solid;
