//! A monoid as the literature gives it: by generators and relations.

use itertools::Itertools;

use super::monoid::{IDENTITY, Monoid};

/// A product of generators, each by its place, in ascending order.
type Word = Vec<usize>;

impl Monoid {
    /// The least word of each element.
    pub fn words(&self) -> Vec<String> {
        self.least_words().iter().map(spelt).collect()
    }

    fn least_words(&self) -> Vec<Word> {
        let trees = Vec::from_iter(self.generators().flat_map(|g| self.least_position(g)));
        let place = |tree| trees.partition_point(|&other| other < tree);
        let word = |x| self.least_position(x).map(place).sorted().collect();
        self.elements().map(word).collect()
    }

    /// Each word that is not the least of its element though all its factors are, with that element.
    /// Applied from left to right, in any order, they turn every word into the least.
    pub fn relations(&self) -> Vec<(String, usize)> {
        let (generators, words) = (Vec::from_iter(self.generators()), self.least_words());
        let times = |x, &place: &usize| self.times(x, generators[place]);
        let element = |word: &[usize]| usize::from(word.iter().fold(IDENTITY, times));
        let is_least = |word: &[usize]| words[element(word)] == word;
        let mut relations = Vec::new();
        for place in 0..generators.len() {
            for start in words.iter().filter(|word| word.last() <= Some(&place)) {
                let word = [start, &[place][..]].concat();
                let without = |at| [&word[..at], &word[at + 1..]].concat();
                if !is_least(&word) && (0..start.len()).all(|at| is_least(&without(at))) {
                    relations.push((spelt(&word), element(&word)));
                }
            }
        }
        relations
    }
}

/// `ab^2c`, or `1`. After z come a', b' and so on.
fn spelt(word: &Word) -> String {
    let power = |(copies, place): (usize, &usize)| {
        let letter = char::from(b'a' + (place % 26) as u8);
        let primes = "'".repeat(place / 26);
        match copies {
            1 => format!("{letter}{primes}"),
            _ => format!("{letter}{primes}^{copies}"),
        }
    };
    match word.len() {
        0 => "1".into(),
        _ => word.iter().dedup_with_count().map(power).collect(),
    }
}
