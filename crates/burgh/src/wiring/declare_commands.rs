//! The macro behind the table of commands.

use alloc::vec::Vec;

use crate::api::id::{Id, Key};
use crate::api::views::{Seeker, Split};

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

/// `Variant = fn method[any_id](by value; by reference => as owned) -> Output => handler;`
macro_rules! commands {
    ($(
        $(#[$doc:meta])*
        $variant:ident = fn $method:ident $([$thing:ident])?
            ($($arg:ident: $type:ty),* $(; $lent:ident: &$borrowed:ty => $owned:ty)?)
            -> $output:ty => $handler:path;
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

        /// A command's place in the table, which stands for it on the wire.
        enum Number {
            $($variant,)*
        }

        impl ToWire for Command {
            fn write(&self, bytes: &mut Vec<u8>) {
                match self {
                    $(Self::$variant { $($thing,)? $($arg,)* $($lent,)? } => {
                        write(Number::$variant, &[$($thing,)? $($arg,)* $($lent,)?], bytes)
                    })*
                }
            }
        }

        fn write(number: Number, arguments: &[&dyn ToWire], bytes: &mut Vec<u8>) {
            (number as u32).write(bytes);
            arguments.iter().for_each(|argument| argument.write(bytes));
        }

        impl Command {
            pub(crate) fn read(reader: &mut Reader<'_>) -> Result<Self, LoadError> {
                let number = u32::read(reader);
                reader.check("commands")?;
                let command = match number {
                    $(number if number == Number::$variant as u32 => Self::$variant {
                        $($thing: FromWire::read(reader),)?
                        $($arg: FromWire::read(reader),)*
                        $($lent: FromWire::read(reader),)?
                    },)*
                    tag => return Err(LoadError::UnknownAddition { tag }),
                };
                reader.check("commands").map(|()| command)
            }
        }

        impl City {
            /// Writes a command down before it is tried, which uses up its arguments.
            #[inline(never)]
            fn draft(&mut self, number: Number, arguments: &[&dyn ToWire]) {
                self.draft.clear();
                write(number, arguments, &mut self.draft);
            }

            #[inline]
            fn record_draft_if(&mut self, was_accepted: bool) {
                if let Some(recording) = self.recording.as_mut().filter(|_| was_accepted) {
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
                pub fn $method(
                    &mut self,
                    $($thing: impl Into<Id>,)?
                    $($arg: $type,)*
                    $($lent: &$borrowed,)?
                ) -> Result<$output, Error> {
                    $(let $thing: Id = $thing.into();)?
                    if self.recording.is_some() {
                        self.draft(Number::$variant, &[$(&$thing,)? $(&$arg,)* $(&$lent,)?]);
                    }
                    let output = $handler(self, $($thing,)? $($arg,)* $($lent,)?);
                    self.record_draft_if(output.is_ok());
                    output
                }
            )*
        }
    };
}

pub(super) use commands;
