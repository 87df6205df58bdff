//! The state of this folder. Whoever removes a thing erases it here too.

use alloc::string::String;

use super::columns::Columns;
use super::successors::Successors;
use crate::store::{Shared, state};

state! {
    #[derive(Clone, Default)]
    pub(crate) struct Game {
        nested 1000 columns: Columns,
        nested 900 successors: Successors,
        /// What the loader of content remembers. The city never reads it.
        history 999 content_record: Shared<String>,
    }
}
