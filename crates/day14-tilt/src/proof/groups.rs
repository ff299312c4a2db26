//! Sorts the tokens of a watch into groups that never met.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::Direction;
use crate::kernel::Token;

/// A union-find over tokens: two are joined if they ever enter the same run the same way.
pub struct Groups {
    first_visitor: FxHashMap<(Direction, u32), u32>,
    parent: Vec<Token>,
}

impl Groups {
    pub fn new(tokens: usize) -> Self {
        Self { first_visitor: FxHashMap::default(), parent: (0..tokens).collect() }
    }

    pub fn enter(&mut self, token: Token, direction: Direction, run: usize) {
        let first = *self.first_visitor.entry((direction, run as u32)).or_insert(token as u32);
        let (own, other) = (self.root(token), self.root(first as Token));
        self.parent[own] = other;
    }

    /// The tokens of each group.
    pub fn members(&mut self) -> impl Iterator<Item = Vec<Token>> + use<> {
        (0..self.parent.len()).into_group_map_by(|&token| self.root(token)).into_values()
    }

    fn root(&mut self, mut token: Token) -> Token {
        while self.parent[token] != token {
            self.parent[token] = self.parent[self.parent[token]];
            token = self.parent[token];
        }
        token
    }
}
