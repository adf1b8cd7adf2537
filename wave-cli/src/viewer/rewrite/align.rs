//! Finds which tables of a list are still there after some were added, removed or edited.

use std::collections::HashSet;
use toml_edit::Table;

/// The keys that say what a table is. Two tables that differ in one are different things.
const IDENTITY: &[&str] = &["model", "mesh", "box", "sphere", "capsule", "frequency"];

/// The most pairs of tables that are compared. Longer lists are matched in order.
const PAIRS: usize = 1 << 18;

/// A table's identity, and its other keys with their values.
type Summary = (Vec<String>, HashSet<String>);

fn summary(table: &&Table) -> Summary {
    let line = |key: &str| Some(format!("{key}={}", table.get(key)?.as_value()?));
    let identity = IDENTITY.iter().filter_map(|key| line(key)).collect();
    (identity, table.iter().filter_map(|(key, _)| line(key)).collect())
}

/// For each table of `after`, the index of the one in `before` that it was. This is the common
/// subsequence with the most equal values, by dynamic programming.
pub fn matches(before: &[&Table], after: &[&Table]) -> Vec<Option<usize>> {
    let [before, after] = [before, after].map(|list| Vec::from_iter(list.iter().map(summary)));
    let score = |i: usize, j: usize| {
        let ((identity, values), (other_identity, other_values)) = (before.get(i)?, &after[j]);
        (identity == other_identity).then(|| 1 + values.intersection(other_values).count())
    };
    if before.len() * after.len() > PAIRS {
        return (0..after.len()).map(|j| score(j, j).map(|_| j)).collect();
    }
    // The best score of the tables from i and from j on.
    let mut best = vec![vec![0; after.len() + 1]; before.len() + 1];
    for i in (0..before.len()).rev() {
        for j in (0..after.len()).rev() {
            let paired = score(i, j).map_or(0, |score| score + best[i + 1][j + 1]);
            best[i][j] = paired.max(best[i + 1][j]).max(best[i][j + 1]);
        }
    }
    let (mut found, mut i, mut j) = (vec![None; after.len()], 0, 0);
    while i < before.len() && j < after.len() {
        if score(i, j).is_some_and(|score| score + best[i + 1][j + 1] == best[i][j]) {
            found[j] = Some(i);
            (i, j) = (i + 1, j + 1);
        } else if best[i + 1][j] == best[i][j] {
            i += 1;
        } else {
            j += 1;
        }
    }
    found
}
