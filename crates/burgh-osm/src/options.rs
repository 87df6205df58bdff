//! What the caller decides.

/// What to decide for the importer. It works out from the map whatever is left out.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub(crate) title: Option<String>,
    pub(crate) depots: Option<u32>,
    pub(crate) crews: Option<u32>,
    pub(crate) citizens: Option<u32>,
}

impl Options {
    /// The same, with the scenario's title.
    #[must_use]
    pub fn with_title(self, title: impl Into<String>) -> Self {
        Self { title: Some(title.into()), ..self }
    }

    /// The same, with so many depots of repair crews.
    #[must_use]
    pub fn with_depots(self, depots: u32) -> Self {
        Self { depots: Some(depots), ..self }
    }

    /// The same, with so many crews in each of those.
    #[must_use]
    pub fn with_crews(self, crews: u32) -> Self {
        Self { crews: Some(crews), ..self }
    }

    /// The same, with so many citizens, shared out among the homes that are drawn and those that are estimated.
    #[must_use]
    pub fn with_citizens(self, citizens: u32) -> Self {
        Self { citizens: Some(citizens), ..self }
    }
}
