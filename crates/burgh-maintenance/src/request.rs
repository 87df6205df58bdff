/// The groups that requests are dealt into, so that a host can spread dispatch over ticks.
pub const GROUPS: u32 = 32;

/// The group of a request, given how many were opened before it.
#[inline]
pub fn group(opened_before: u64) -> u8 {
    (opened_before % GROUPS as u64) as u8
}

/// A request's hold on a road along its crew's way. `R` is whatever names a request.
///
/// ```
/// let claim = burgh_maintenance::Claim::new("mend the bridge", 1);
/// assert!(claim.holds(Some(1)));
/// assert!(!claim.holds(Some(2))); // Dispatched again.
/// assert!(!claim.holds(None)); // Closed.
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Claim<R> {
    request: R,
    dispatch: u32,
}

impl<R: Copy> Claim<R> {
    /// The claim that `request` makes while its dispatch index is `dispatch`.
    pub const fn new(request: R, dispatch: u32) -> Self {
        Self { request, dispatch }
    }

    /// The request that made it.
    pub fn request(&self) -> R {
        self.request
    }

    /// Whether it still covers its road, given the request's dispatch index; `None` if closed.
    #[inline]
    pub fn holds(&self, dispatch: Option<u32>) -> bool {
        dispatch == Some(self.dispatch)
    }
}
