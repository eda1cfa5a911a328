//! What the flat arcade games share: a stage to paint on, scenery, brick digits and flying debris.

mod digits;
mod scenery;
pub mod shard;
mod stage;

pub use shard::Shard;
pub use stage::Stage;
