//! The `editor` layer.
