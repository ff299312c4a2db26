//! Watches some spins to learn which changes never meet.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::Direction;
use crate::kernel::spinner::Token;

/// A union-find over tokens: two are joined if they ever enter the same run the same way.
pub struct Window {
    pub start: u64,
    pub end: u64,
    first_visitor: FxHashMap<(Direction, u32), u32>,
    parent: Vec<Token>,
}

impl Window {
    pub fn new(start: u64, length: u64, tokens: usize) -> Self {
        let parent = (0..tokens).collect();
        Self { start, end: start + length, first_visitor: FxHashMap::default(), parent }
    }

    pub fn enter(&mut self, token: Token, direction: Direction, run: usize) {
        let first = *self.first_visitor.entry((direction, run as u32)).or_insert(token as u32);
        let (own, other) = (self.root(token), self.root(first as Token));
        self.parent[own] = other;
    }

    /// The tokens, in groups that shared no run.
    pub fn groups(&mut self) -> impl Iterator<Item = Vec<Token>> + use<> {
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
