//! What all hosts must agree on.

use anyhow::{Context, Result, ensure};

/// A replay of earlier rules, which the hosts' tests must play and call unverified.
pub(super) const EARLIER_REPLAY: &str = "tests/fixtures/v1-crews.replay";

/// Each host's name, and the hash that its example printed.
pub(super) type Hashes = Vec<(&'static str, u64)>;

pub(super) fn require_agreement(hashes: &[(&str, u64)]) -> Result<()> {
    let (first, expected) = hashes.first().context("no host ran")?;
    for (host, hash) in hashes {
        ensure!(hash == expected, "{host} does not agree with {first}");
    }
    Ok(())
}

#[test]
fn one_hash_that_differs_fails_the_run() {
    assert!(require_agreement(&[("rust", 1), ("c", 1)]).is_ok());
    let error = require_agreement(&[("rust", 1), ("c", 1), ("js", 2)]).unwrap_err();
    assert_eq!(error.to_string(), "js does not agree with rust");
}
