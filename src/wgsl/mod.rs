//! The `wgsl` layer.
