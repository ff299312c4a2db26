//! Sorts the tokens of a watch into groups that never met.

use crate::Direction;
use crate::kernel::Token;

/// A union-find over tokens: two are joined if they ever enter the same run the same way.
pub struct Groups {
    /// By direction and then by run: the first token to enter, counting from 1 so that 0 is none.
    visitors: [Vec<u32>; 4],
    parent: Vec<Token>,
}

impl Groups {
    pub fn new(tokens: usize, runs: usize) -> Self {
        Self { visitors: std::array::from_fn(|_| vec![0; runs]), parent: (0..tokens).collect() }
    }

    /// Notes the run that each token enters in one tilt.
    pub fn enter(&mut self, direction: Direction, runs: &[u32]) {
        for (token, &run) in runs.iter().enumerate() {
            let visitor = &mut self.visitors[direction as usize][run as usize];
            if *visitor == 0 {
                *visitor = token as u32 + 1;
            }
            let first = *visitor as Token - 1;
            // Most tokens that meet have met before.
            if self.parent[token] != self.parent[first] {
                let (own, other) = (self.root(token), self.root(first));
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
            self.parent[token] = self.parent[self.parent[token]];
            token = self.parent[token];
        }
        token
    }
}
