//! Orders: lists of commands in which one can name what an earlier one makes.
//!
//! Such a name is an id with an index that no thing can have. [`Order::push`] hands out one that holds the
//! place of the maker, and turns it into one that holds how far *back* the maker lies. So orders can be
//! joined end to end, as lists or as bytes, and each still means what it did.

use alloc::vec::Vec;
use core::ops::Deref;

use crate::api::encoding::Reader;
use crate::api::error::Error;
use crate::api::id::{Id, Kind, Origin, TypedId};
use crate::api::wire::ToWire;
use crate::api::{Split, features};
use crate::city::City;
use crate::wiring::commands::Command;
use crate::wiring::declare_commands::Outcome;

/// Commands that go together, such as a node and the road to it. It is a list of [`Command`]s for
/// [`apply_all`](City::apply_all), [`what_if`](City::what_if) and [`Command::encode`].
///
/// ```
/// use burgh::*;
///
/// let mut city = City::new(7);
/// let start = city.add_node(0.0, 0.0)?;
/// let mut order = Order::new();
/// let end: NodeId = order.push(Command::AddNode { x: 0.0, y: 500.0 }).id();
/// order.push(Command::AddRoad { road: RoadDef::default().with_street(Street::new(start, end)) });
///
/// city.add_node(9000.0, 9000.0)?; // Another player was first.
/// let road: RoadId = city.apply_all(&order)?[1].id().unwrap();
/// assert_eq!(city.road(road)?.length, 500.0);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Order(Vec<Command>);

/// Stands for what one command of an [`Order`] will make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Made(u32);

impl Made {
    /// A name for it, which only the later commands of the same order understand. A split makes both a
    /// node and a road.
    pub fn id<K: TypedId>(self) -> K {
        K::of(self.of_kind(K::KIND))
    }

    /// Both of those names for a split.
    pub fn split(self) -> Split {
        Split { node: self.id(), road: self.id() }
    }

    /// A name of a kind that is only known at run time.
    pub fn of_kind(self, kind: Kind) -> Id {
        Id::made(kind, Origin::Place(self.0))
    }
}

impl Order {
    /// An order with no commands.
    pub fn new() -> Self {
        Self::default()
    }

    /// Appends a command, which may name what earlier ones make.
    pub fn push(&mut self, command: Command) -> Made {
        let here = self.0.len() as u32;
        self.0.push(command.with_ids(&|id| match (id.kind(), id.origin()) {
            (Some(kind), Some(Origin::Place(place))) if place < here => {
                Id::made(kind, Origin::Back(here - place))
            }
            _ => id,
        }));
        Made(here)
    }
}

impl Deref for Order {
    type Target = [Command];

    fn deref(&self) -> &[Command] {
        &self.0
    }
}

impl From<Vec<Command>> for Order {
    fn from(commands: Vec<Command>) -> Self {
        Self(commands)
    }
}

impl From<Order> for Vec<Command> {
    fn from(order: Order) -> Self {
        order.0
    }
}

impl Command {
    /// The same command with each id that it names replaced.
    #[must_use]
    pub fn with_ids(&self, rename: &dyn Fn(Id) -> Id) -> Self {
        // The wire form already knows where every id lies.
        let mut bytes = Vec::new();
        self.write(&mut bytes);
        let mut reader = Reader::new(&bytes, "commands").renaming(rename);
        let renamed = reader.take().and_then(|number| Self::read(number, &mut reader));
        renamed.unwrap_or_else(|_| self.clone())
    }
}

impl City {
    /// Carries out the next command of a batch, whose `earlier` ones gave those outcomes.
    pub(super) fn apply_after(
        &mut self,
        earlier: &[Outcome],
        command: &Command,
    ) -> Result<Outcome, Error> {
        // A command that names anything but a present thing is refused as it stands, and changes nothing.
        // So only a refused one need be looked through.
        self.apply_borrowed(command).or_else(|_| self.apply(self.resolve(earlier, command)))
    }

    /// A command with the ids of the things that it means.
    pub(super) fn resolve(&self, earlier: &[Outcome], command: &Command) -> Command {
        command.with_ids(&|id| {
            let found = match id.origin() {
                Some(Origin::Back(back)) => {
                    let maker = earlier.len().checked_sub(back as usize);
                    maker.and_then(|place| earlier.get(place)?.of_kind(id.kind()?))
                }
                _ => features::UNDO.is_built.then(|| self.current(id)).flatten(),
            };
            found.unwrap_or(id)
        })
    }
}
