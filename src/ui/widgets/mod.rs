//! Editors for values.
