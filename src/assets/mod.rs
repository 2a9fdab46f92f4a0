//! The `assets` layer.
