//! Requests for work, and the depots and crews that serve them. It knows roads, parks and buildings
//! only as assets. Each file builds on those above it:
//!
//! | File | Job |
//! |---|---|
//! | `work` | What a request asks for |
//! | `state` | Requests, depots and crews |
//! | `requests` | Opening and closing them, and who has them |
//! | `queues` | Which depots can serve a request, kept current under edits |
//! | `backlog` | The work that is ready for a crew |
//! | `money` | Costs, and the daily budget |
//! | `depots` | Hiring and letting go |
//! | `jobs` | What a crew takes on, and the repair |
//! | `next_job` | How a crew that is out chooses what to do next |
//! | `trips` | A crew's way out, from job to job, and home |
//! | `dispatch` | Who gets the request that ranks first |
//! | `edits` | What becomes of crews when the streets change under them, or their work is called off |

pub(crate) mod backlog;
pub(crate) mod checks;
pub(crate) mod depots;
pub(crate) mod dispatch;
pub(crate) mod edits;
pub(crate) mod jobs;
pub(crate) mod money;
pub(crate) mod next_job;
pub(crate) mod queues;
pub(crate) mod requests;
pub(crate) mod state;
pub(crate) mod trips;

pub(crate) mod work;
