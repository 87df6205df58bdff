//! What Burgh promises a game, one module a subject. They are one program, to build once.

mod content;
mod dispatch;
mod format_2;
mod frame;
mod growth;
mod money;
mod networks;
mod services;
mod streets;
