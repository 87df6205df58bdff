//! What Burgh promises a game, one module a subject. They are one program, to build once.

mod assets;
mod calls;
mod carriers;
mod columns;
mod content;
mod defaults;
mod demand;
mod dispatch;
mod frame;
mod game_systems;
mod growth;
mod junctions;
mod money;
mod networks;
mod orders;
mod pace;
mod queueing;
mod routes;
mod rules;
mod services;
mod streets;
mod trades;
mod undo;
mod urgent;
mod waits;
