//! Why an edit was refused, in words for the artist.

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EditError {
    #[error("there is no {what} {name}")]
    Missing { what: &'static str, name: String },
    #[error("the name {name:?} belongs to another {what}")]
    Taken { what: &'static str, name: String },
    #[error("{0}")]
    BadName(&'static str),
    #[error("this wire would make a loop: {}", chain(.0))]
    WireLoop(Vec<String>),
    #[error("a subgraph cannot contain itself: {}", chain(.0))]
    SubgraphLoop(Vec<String>),
    #[error("the subgraph {name:?} is still used by the node {user:?}")]
    InUse { name: String, user: String },
}

impl EditError {
    pub(super) fn missing(what: &'static str, name: &str) -> Self {
        Self::Missing { what, name: format!("{name:?}") }
    }

    pub(super) fn missing_index(what: &'static str, index: usize) -> Self {
        Self::Missing { what, name: index.saturating_add(1).to_string() }
    }
}

pub(super) fn check_name(what: &'static str, name: &str, taken: bool) -> Result<(), EditError> {
    if name.trim().is_empty() {
        Err(EditError::BadName("a name cannot be empty"))
    } else if taken {
        Err(EditError::Taken { what, name: name.to_owned() })
    } else {
        Ok(())
    }
}

/// The names in order, without the middle of a long chain.
fn chain(names: &[String]) -> String {
    const AT_EACH_END: usize = 6;
    if names.len() <= 2 * AT_EACH_END + 1 {
        return names.join(" → ");
    }
    let (first, last) = (&names[..AT_EACH_END], &names[names.len() - AT_EACH_END..]);
    format!("{} → … → {}", first.join(" → "), last.join(" → "))
}
