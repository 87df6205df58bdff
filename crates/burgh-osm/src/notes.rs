//! What the importer tells its user. No text from the map gets in here.

#[derive(Default)]
pub(crate) struct Notes {
    assumed: Vec<String>,
    left_out: Vec<String>,
}

/// `1 road`, `2 roads`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

impl Notes {
    pub(crate) fn assume(&mut self, what: impl AsRef<str>) {
        self.assumed.push(format!("Assumed: {}.", what.as_ref()));
    }

    /// Notes `what` for `count` of the `noun`, if there are any.
    pub(crate) fn assume_for(&mut self, count: usize, noun: &str, which: &str, what: &str) {
        if count > 0 {
            self.assume(format!("for {} {which}, {what}", counted(count, noun)));
        }
    }

    pub(crate) fn leave_out(&mut self, count: usize, noun: &str, which: &str) {
        if count > 0 {
            self.left_out.push(format!("Left out: {} {which}.", counted(count, noun)));
        }
    }

    pub(crate) fn lack(&mut self, what: &str) {
        self.left_out.push(format!("Not on the map: {what}."));
    }

    pub(crate) fn doubt(&mut self, what: &str) {
        self.left_out.push(format!("In doubt: {what}."));
    }

    pub(crate) fn into_sentences(self) -> Vec<String> {
        [self.assumed, self.left_out].concat()
    }
}
