//! The macro behind the table of commands.

use alloc::vec::Vec;

use crate::api::id::{Id, Key, Kind, TypedId};
use crate::api::{Seeker, Split};

/// What a [`Command`](crate::Command) gave back.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Outcome {
    /// Nothing.
    Done,
    /// The id of the thing that it defined or added.
    Added(Id),
    /// The seekers that it took.
    Seekers(Vec<Seeker>),
    /// The junction and the road that it made.
    Split(Split),
}

impl Outcome {
    /// The thing of one kind that the command made, if it made one.
    pub fn id<K: TypedId>(&self) -> Option<K> {
        self.of_kind(K::KIND).map(K::of)
    }

    pub(crate) fn of_kind(&self, kind: Kind) -> Option<Id> {
        let made = match *self {
            Self::Added(id) => [id; 2],
            Self::Split(Split { node, road }) => [node.into(), road.into()],
            _ => return None,
        };
        made.into_iter().find(|id| id.kind() == Some(kind))
    }
}

pub(super) trait IntoOutcome {
    fn into_outcome(self) -> Outcome;
}

impl IntoOutcome for () {
    fn into_outcome(self) -> Outcome {
        Outcome::Done
    }
}

impl<K: Key> IntoOutcome for K {
    fn into_outcome(self) -> Outcome {
        Outcome::Added(self.into())
    }
}

impl IntoOutcome for Vec<Seeker> {
    fn into_outcome(self) -> Outcome {
        Outcome::Seekers(self)
    }
}

impl IntoOutcome for Split {
    fn into_outcome(self) -> Outcome {
        Outcome::Split(self)
    }
}

/// A row is `number: Variant = pub fn method[any_id](by value; by reference => as owned) -> Output =>
/// |city| handler;`. The handler has the arguments by their names, and changes nothing if it fails.
macro_rules! commands {
    ($(
        $(#[$doc:meta])*
        $number:literal: $variant:ident = $visibility:vis fn $method:ident $([$thing:ident])?
            ($($arg:ident: $type:ty),* $(; $lent:ident: &$borrowed:ty => $owned:ty)?)
            -> $output:ty => $handler:expr;
    )*) => {
        /// A change to a city as plain data, to send, log or replay. Each variant has a method of
        /// [`City`] with the same name and arguments.
        ///
        /// To keep commands in a file or send them to another release, use
        /// [`encode`](Self::encode): unlike serde's binary formats, it lets a `Def` gain fields.
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[non_exhaustive]
        pub enum Command {
            $(
                $(#[$doc])*
                $variant {
                    $(#[doc = "As in the method."] $thing: Id,)?
                    $(#[doc = "As in the method."] $arg: $type,)*
                    $(#[doc = "As in the method."] $lent: $owned,)?
                },
            )*
        }

        impl ToWire for Command {
            fn write(&self, bytes: &mut Vec<u8>) {
                match self {
                    $(Self::$variant { $($thing,)? $($arg,)* $($lent,)? } => {
                        write($number, &[$($thing,)? $($arg,)* $($lent,)?], bytes)
                    })*
                }
            }
        }

        fn write(number: u32, arguments: &[&dyn ToWire], bytes: &mut Vec<u8>) {
            number.write(bytes);
            arguments.iter().for_each(|argument| argument.write(bytes));
        }

        impl Command {
            /// Reads the arguments of the command with this number.
            pub(crate) fn read(number: u32, reader: &mut Reader<'_>) -> Result<Self, LoadError> {
                Ok(match number {
                    $($number => Self::$variant {
                        $($thing: FromWire::read(reader)?,)?
                        $($arg: FromWire::read(reader)?,)*
                        $($lent: FromWire::read(reader)?,)?
                    },)*
                    tag => return Err(LoadError::UnknownAddition { tag }),
                })
            }
        }

        impl City {
            /// Writes a command down before it is tried, which uses up its arguments.
            #[inline(never)]
            fn draft(&mut self, number: u32, arguments: &[&dyn ToWire]) {
                self.draft.clear();
                write(number, arguments, &mut self.draft);
            }

            #[inline]
            fn carry_out<R>(
                &mut self,
                handler: impl FnOnce(&mut Self) -> Result<R, Error>,
            ) -> Result<R, Error> {
                self.forget_preview();
                let output = handler(self)?;
                if self.recording.is_some() {
                    self.keep_draft();
                }
                Ok(output)
            }

            #[inline(never)]
            fn keep_draft(&mut self) {
                if let Some(recording) = &mut self.recording {
                    recording.commands.push((self.journal.tick, core::mem::take(&mut self.draft)));
                    recording.command_count += 1;
                }
            }
        }

        /// # Commands
        ///
        /// Each is checked when it is given. On an [`Error`], nothing has changed.
        impl City {
            /// Carries out a command that is given as data.
            pub fn apply(&mut self, command: Command) -> Result<Outcome, Error> {
                self.apply_borrowed(&command)
            }

            /// Copies no list of bulk writes, as a clone of the command would.
            #[allow(clippy::clone_on_copy, reason = "only some arguments are `Copy`")]
            pub(crate) fn apply_borrowed(&mut self, command: &Command) -> Result<Outcome, Error> {
                match command {
                    $(Command::$variant { $($thing,)? $($arg,)* $($lent,)? } => {
                        self.$method($(*$thing,)? $($arg.clone(),)* $($lent,)?).map(IntoOutcome::into_outcome)
                    })*
                }
            }

            $(
                $(#[$doc])*
                $visibility fn $method(
                    &mut self,
                    $($thing: impl Into<Id>,)?
                    $($arg: $type,)*
                    $($lent: &$borrowed,)?
                ) -> Result<$output, Error> {
                    $(let $thing: Id = $thing.into();)?
                    if self.recording.is_some() {
                        self.draft($number, &[$(&$thing,)? $(&$arg,)* $(&$lent,)?]);
                    }
                    self.carry_out($handler)
                }
            )*
        }
    };
}

pub(super) use commands;
