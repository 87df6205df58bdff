//! From a map's ways to the town's roads.
//!
//! Every way that can be driven or walked is first split wherever two meet. The town's own roads are all used. Of the others,
//! only those are that join its parts or shorten a walk. Last, the splits that nothing came of are undone.

mod links;
mod reach;
pub(crate) mod roads;
mod search;
mod simplify;
mod split;
mod turns;

use self::roads::Streets;
use crate::Error;
use crate::map::Map;
use crate::notes::Notes;

pub(crate) fn streets<'a>(
    map: &'a Map,
    depots: Option<u32>,
    notes: &mut Notes,
) -> Result<Streets<'a>, Error> {
    let mut streets = split::at_junctions(map, notes)?;
    links::join_parts(&mut streets);
    turns::join_cut_ends(&mut streets);
    reach::settle(&mut streets, depots);
    links::shorten_walks(&mut streets);
    simplify::undo_idle_splits(&mut streets);
    simplify::straighten(&mut streets);
    links::note(&streets, notes);
    turns::note(&streets, notes);
    reach::note(&streets, notes);
    Ok(streets)
}
