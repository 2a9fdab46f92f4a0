//! The `print` layer.
