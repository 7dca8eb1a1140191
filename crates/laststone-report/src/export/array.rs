//! A table of exported code. It is written as it is read, so a long one takes no more memory.

use std::fmt::{self, Formatter};

use itertools::Itertools;
use laststone_host::player::Bits;

use super::source::{Source, WIDTH};

pub struct Array {
    pub name: String,
    pub about: &'static str,
    pub items: Items,
}

pub enum Items {
    /// They get the narrowest type that holds them.
    Numbers(Vec<u64>),
    Bits(Bits),
}

impl Source {
    pub fn add_table(&mut self, name: &str, about: &'static str, numbers: Vec<u64>) {
        let (name, items) = (name.into(), Items::Numbers(numbers));
        self.tables.push(Array { name, about, items });
    }
}

impl Array {
    pub fn write(&self, source: &Source, f: &mut Formatter) -> fmt::Result {
        let mut start = |section, bits: u32, len: usize| {
            let start = source.prefixed(&source.fill(section, &[&self.name, &bits, &len]));
            write!(f, "\n\n{}\n{start}", source.comment(self.about))
        };
        match &self.items {
            Items::Numbers(numbers) => {
                let bits = numbers.iter().fold(0xFF, |all, it| all | it).ilog2() + 1;
                start("table_start", bits.next_power_of_two(), numbers.len())?;
                rows(numbers.iter().map(|&it| source.number(it)), f)?;
            }
            Items::Bits(bits) if source.is_python() => {
                start("bits_start", 8, 0)?;
                for line in &bits.bytes().chunks(32) {
                    write!(f, "\n    \"{:02x}\"", line.format(""))?;
                }
            }
            Items::Bits(bits) => {
                start("table_start", 8, bits.bytes().len())?;
                rows(bits.bytes().map(|it| format!("{it:#04x}")), f)?;
            }
        }
        write!(f, "\n{}", source.fill("table_end", &[]))
    }
}

/// As many `items` on each line as fit.
fn rows(mut items: impl Iterator<Item = String>, f: &mut Formatter) -> fmt::Result {
    let mut used = WIDTH;
    items.try_for_each(|item| {
        let fits = used + item.len() + 1 < WIDTH;
        used = item.len() + if fits { used + 2 } else { 1 };
        write!(f, "{}{item},", if fits { " " } else { "\n    " })
    })
}
