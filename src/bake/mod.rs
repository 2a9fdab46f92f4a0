//! The `bake` layer.
