//! What the flat arcade games share: a stage to paint on, scenery, brick digits, flying debris and pictures as ground.

mod digits;
pub mod pixels;
mod scenery;
pub mod shard;
mod stage;

pub use shard::Shard;
pub use stage::Stage;
