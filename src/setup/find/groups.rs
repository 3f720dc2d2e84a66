//! Which level files can share a format.

use std::collections::HashMap;

use super::found::{LevelFile, kind_of, share_in, tally};

/// A file is held against this many groups in its own folder, and as many others. A game has far fewer formats.
const MOST_TRIED: usize = 32;

struct Group<'a> {
    levels: Vec<&'a LevelFile>,
    legend: HashMap<&'a str, usize>,
}

/// Levels go together if they are laid out alike, and one's cells are mostly of the other's values.
pub fn grouped(levels: &[LevelFile]) -> Vec<Vec<&LevelFile>> {
    let mut groups: Vec<Group> = Vec::new();
    let mut by_kind: HashMap<_, Vec<usize>> = HashMap::new();
    for level in levels {
        let (values, beside) = (tally(&level.boards), by_kind.entry(kind_of(&level.path)).or_default());
        let is_alike = |&index: &usize| {
            let (group, least) = (&groups[index], if beside.contains(&index) { 0.5 } else { 0.9 });
            group.levels[0].layout == level.layout
                && (share_in(&values, &group.legend) >= least || share_in(&group.legend, &values) >= least)
        };
        let found = (0..groups.len().min(MOST_TRIED)).chain(beside.iter().copied()).find(is_alike);
        let index = found.unwrap_or_else(|| {
            groups.push(Group { levels: Vec::new(), legend: HashMap::new() });
            groups.len() - 1
        });
        groups[index].levels.push(level);
        values.into_iter().for_each(|(value, count)| *groups[index].legend.entry(value).or_default() += count);
        if !beside.contains(&index) && beside.len() < MOST_TRIED {
            beside.push(index);
        }
    }
    groups.into_iter().map(|group| group.levels).collect()
}
