//! Sorts the tokens of a watch into groups that never met.

use crate::Direction;
use crate::kernel::Token;

/// A union-find over tokens: two are joined if they ever enter the same run the same way.
#[derive(Default)]
pub struct Groups {
    /// By direction and then by run, the badge of the first token to enter.
    visitors: [Vec<u32>; 4],
    /// A token's badge is this plus the token. Lower badges are from earlier watches, so the
    /// table, which is as large as the board, needs no clearing. The budget of work keeps
    /// this far below 2^32.
    first_badge: u32,
    parent: Vec<Token>,
}

impl Groups {
    /// Begins a watch, with each token in a group of its own.
    pub fn restart(&mut self, tokens: usize, runs: usize) {
        for visitors in &mut self.visitors {
            visitors.resize(runs, 0);
        }
        let badges_of_last_watch = self.parent.len() as u32;
        // Start above every earlier badge, and above the 0 of a run that was never entered.
        self.first_badge += badges_of_last_watch + 1;
        self.parent = (0..tokens).collect();
    }

    /// Notes the run that each token enters in one tilt.
    pub fn enter(&mut self, direction: Direction, runs: &[u32]) {
        for (token, &run) in runs.iter().enumerate() {
            let visitor = &mut self.visitors[direction as usize][run as usize];
            let is_first_in_this_watch = *visitor < self.first_badge;
            if is_first_in_this_watch {
                *visitor = self.first_badge + token as u32;
            }
            let first_token = (*visitor - self.first_badge) as Token;
            // Most tokens that meet have met before, and a shared parent shows that cheaply.
            if self.parent[token] != self.parent[first_token] {
                let (own, other) = (self.root(token), self.root(first_token));
                self.parent[own] = other;
            }
        }
    }

    /// The tokens of each group.
    pub fn members(&mut self) -> impl Iterator<Item = Vec<Token>> + use<> {
        let mut by_root = vec![Vec::new(); self.parent.len()];
        for token in 0..self.parent.len() {
            by_root[self.root(token)].push(token);
        }
        by_root.into_iter().filter(|tokens| !tokens.is_empty())
    }

    fn root(&mut self, mut token: Token) -> Token {
        while self.parent[token] != token {
            // Pointing at the grandparent shortens the path for next time.
            self.parent[token] = self.parent[self.parent[token]];
            token = self.parent[token];
        }
        token
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Direction::{North, South};

    #[test]
    fn tokens_meet_only_in_one_run_one_direction_and_one_watch() {
        let mut groups = Groups::default();
        let mut watch = |tilts: &[(Direction, [u32; 4])]| {
            groups.restart(4, 8);
            tilts.iter().for_each(|(direction, runs)| groups.enter(*direction, runs));
            let mut members = Vec::from_iter(groups.members());
            members.sort();
            members
        };
        assert_eq!(watch(&[(North, [0, 1, 2, 3]), (North, [2, 3, 4, 5])]), [[0, 2], [1, 3]]);
        assert_eq!(watch(&[(North, [3, 2, 1, 0]), (South, [0, 1, 2, 3])]), [[0], [1], [2], [3]]);
        assert_eq!(watch(&[(North, [0, 1, 2, 3]), (North, [1, 2, 3, 4])]), [[0, 1, 2, 3]]);
    }
}
