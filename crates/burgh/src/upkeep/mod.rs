//! Requests for work, and the depots and crews that serve them. It knows roads, parks and buildings
//! only as assets. Each file builds on those above it:
//!
//! | File | Job |
//! |---|---|
//! | `work` | What a request asks for |
//! | `responses` | How the calls of one type have fared |
//! | `pace` | How long the crews of a trade take to drive |
//! | `filing` | What requests and depots are filed under |
//! | `state` | Requests, depots and crews |
//! | `requests` | Opening and closing them, and who has them |
//! | `calls` | What a call has besides: a deadline, an arrival and an end |
//! | `queues` | Which depots can serve a request, kept current under edits |
//! | `books` | The daily budgets |
//! | `backlog` | The work that is ready for a crew |
//! | `money` | Costs, and paying for them |
//! | `depots` | Hiring and letting go |
//! | `jobs` | What a crew takes on, and the repair |
//! | `next_job` | How a crew that is out chooses what to do next |
//! | `trips` | A crew's way out, from job to job, and home |
//! | `edits` | What becomes of crews when the streets change under them |
//! | `call_off` | The same when the host closes their work, takes it over or moves it |
//! | `dispatch` | Who gets the routine request that ranks first |
//! | `soonest`, `urgent` | Who can be at urgent work soonest, and sending them |
//! | `firing` | The order of all that |

pub(crate) mod backlog;
pub(crate) mod books;
pub(crate) mod call_off;
pub(crate) mod calls;
pub(crate) mod checks;
pub(crate) mod depots;
pub(crate) mod dispatch;
pub(crate) mod edits;
pub(crate) mod filing;
pub(crate) mod firing;
pub(crate) mod jobs;
pub(crate) mod money;
pub(crate) mod next_job;
pub(crate) mod pace;
pub(crate) mod queues;
pub(crate) mod requests;
pub(crate) mod responses;
pub(crate) mod soonest;
pub(crate) mod state;
pub(crate) mod trips;
pub(crate) mod urgent;
pub(crate) mod work;
