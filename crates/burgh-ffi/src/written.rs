//! The commands that a city writes down instead of carrying them out.

use burgh::{City, Command, Id, Made, Order, Outcome};

#[derive(Default)]
pub(crate) struct Written {
    order: Order,
    /// Each command as it was given, with what stands for the things that it makes.
    given: Vec<(Command, Made)>,
    draft: Option<Draft>,
    /// Whether the call under way has only written a command down or read the draft.
    is_city_untouched: bool,
}

/// A branch of the city that has been given some of the commands.
struct Draft {
    city: Box<City>,
    commands: usize,
    /// The ids that stand for the things made so far, each with the one that it has in the draft.
    made: Vec<[Id; 2]>,
}

/// Looks an id up on one side of some pairs, and gives the other side, or else the id itself.
fn across(pairs: &[[Id; 2]], side: usize, id: Id) -> Id {
    pairs.iter().find(|pair| pair[side] == id).map_or(id, |pair| pair[1 - side])
}

impl Written {
    pub(crate) fn commands(&self) -> &[Command] {
        &self.order
    }

    /// What stands for the things that the last command makes.
    pub(crate) fn last(&self) -> Option<Made> {
        self.given.last().map(|it| it.1)
    }

    pub(crate) fn push(&mut self, mut command: Command) {
        // A change that was filled in from the draft may name its things, whose ids would be guesses elsewhere.
        if let Some(draft) = &self.draft {
            command = command.with_ids(&|id| across(&draft.made, 1, id));
        }
        self.given.push((command.clone(), self.order.push(command)));
        self.is_city_untouched = true;
    }

    /// `city` as these commands would leave it. One that it would refuse is passed over.
    pub(crate) fn draft<'a>(&'a mut self, city: &'a mut City) -> &'a City {
        self.is_city_untouched = true;
        if self.given.is_empty() {
            return city;
        }
        let draft = self.draft.get_or_insert_with(|| Draft {
            city: Box::new(city.snapshot().city().clone()),
            commands: 0,
            made: Vec::new(),
        });
        for (command, made) in &self.given[draft.commands..] {
            let command = command.with_ids(&|id| across(&draft.made, 0, id));
            let ids = match draft.city.apply_all(&[command]).as_deref() {
                Ok(&[Outcome::Added(id)]) => vec![id],
                Ok([Outcome::Split(split)]) => vec![split.node.into(), split.road.into()],
                _ => Vec::new(),
            };
            draft
                .made
                .extend(ids.into_iter().filter_map(|id| Some([made.of_kind(id.kind()?), id])));
        }
        draft.commands = self.given.len();
        &draft.city
    }

    /// The id that a thing has in the draft.
    pub(crate) fn drafted(&mut self, city: &mut City, id: Id) -> Id {
        self.draft(city);
        self.draft.as_ref().map_or(id, |draft| across(&draft.made, 0, id))
    }

    /// Ends a call that was free to change the city. If it may have, the draft is out of date.
    pub(crate) fn end_call(&mut self) {
        if !std::mem::take(&mut self.is_city_untouched) {
            self.draft = None;
        }
    }
}
