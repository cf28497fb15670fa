//! One binary for all integration tests, since each link against polars is slow.

mod attack;
mod custom;
mod docs;
mod every_system;
mod exact;
mod fates;
mod files;
mod flags;
mod gate;
mod generated;
mod languages;
mod layers;
mod limits;
mod posts;
mod prices;
mod release;
mod reports;
mod sensitivity;
mod series;
mod shards;
mod shipped;
mod spreadsheets;
mod standard_input;
mod studies;
mod support;
mod sweeps;
mod training;
mod tuning;
#[allow(dead_code)]
#[path = "../../examples/turn_duel.rs"]
mod turn_duel;
