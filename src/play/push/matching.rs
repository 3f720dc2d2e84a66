//! A bound on the pushes that are left: the cheapest way to give each box a target of its own.

use super::puzzle::{Puzzle, Spot};

/// The Hungarian method, with a row for each box and a column for each target. `None` where there is no such way.
pub fn fewest_pushes(puzzle: &Puzzle, boxes: &[Spot]) -> Option<u32> {
    let (count, distances) = (boxes.len(), puzzle.distances());
    let cost = |row: usize, column: usize| i32::from(distances[column][boxes[row] as usize]);
    // The extra column holds the row that is being placed.
    let (mut row_price, mut column_price, mut owner) = (vec![0; count], vec![0; count + 1], vec![None; count + 1]);
    let (mut slack, mut before, mut is_used) = (vec![0; count], vec![0; count], vec![false; count + 1]);
    for placed in 0..count {
        owner[count] = Some(placed);
        slack.fill(i32::MAX);
        is_used.fill(false);
        let mut column = count;
        while let Some(row) = owner[column] {
            is_used[column] = true;
            let (mut least, mut next) = (i32::MAX, count);
            for other in (0..count).filter(|&other| !is_used[other]) {
                let reduced = cost(row, other) - row_price[row] - column_price[other];
                if reduced < slack[other] {
                    (slack[other], before[other]) = (reduced, column);
                }
                if slack[other] < least {
                    (least, next) = (slack[other], other);
                }
            }
            for other in 0..=count {
                match owner[other].filter(|_| is_used[other]) {
                    Some(row) => {
                        (row_price[row], column_price[other]) = (row_price[row] + least, column_price[other] - least)
                    }
                    None => slack[other] -= least,
                }
            }
            column = next;
        }
        while column != count {
            owner[column] = owner[before[column]];
            column = before[column];
        }
    }
    let mut costs = (0..count).filter_map(|column| Some(cost(owner[column]?, column)));
    costs.try_fold(0, |sum, cost| (cost < i32::from(u16::MAX)).then_some(sum + cost as u32))
}
