//! Burgh in Bevy.
