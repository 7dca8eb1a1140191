//! A table of exported code. It is written as it is read, so a long one takes no more memory.

use std::fmt::{self, Write};

use laststone_host::player::Bits;

use super::source::{Source, WIDTH};
use super::template::Syntax;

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

impl Array {
    pub fn numbers(name: impl Into<String>, about: &'static str, numbers: Vec<u64>) -> Self {
        let (name, items) = (name.into(), Items::Numbers(numbers));
        Self { name, about, items }
    }

    pub fn write(&self, source: &Source, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (len, bits) = match &self.items {
            Items::Bits(bits) => (bits.bytes().len(), 8),
            Items::Numbers(numbers) => (numbers.len(), width(numbers)),
        };
        let is_text = matches!(self.items, Items::Bits(_)) && source.is(Syntax::Python);
        let start = if is_text { "bits_start" } else { "table_start" };
        let start = source.prefixed(&source.fill(start, &[&self.name, &bits, &len]));
        write!(f, "{}\n{start}", source.comment(self.about))?;
        match &self.items {
            Items::Numbers(numbers) => rows(numbers.iter().map(|&it| source.number(it)), f),
            Items::Bits(bits) if !is_text => rows(bits.bytes().map(|it| format!("{it:#04x}")), f),
            Items::Bits(bits) => {
                for (at, byte) in bits.bytes().enumerate() {
                    let lead = if at % 32 == 0 { "\n    \"" } else { "" };
                    let end = if at % 32 == 31 || at + 1 == len {
                        "\""
                    } else {
                        ""
                    };
                    write!(f, "{lead}{byte:02x}{end}")?;
                }
                Ok(())
            }
        }?;
        write!(f, "\n{}", source.fill("table_end", &[]))
    }
}

fn width(numbers: &[u64]) -> u32 {
    let largest = numbers.iter().max().map_or(0, |&largest| largest) | 0xFF;
    (largest.ilog2() + 1).next_power_of_two()
}

/// As many `items` on each line as fit.
fn rows(items: impl Iterator<Item = String>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let mut used = WIDTH;
    for item in items {
        if used + item.len() + 1 < WIDTH {
            f.write_char(' ')?;
            used += item.len() + 2;
        } else {
            f.write_str("\n    ")?;
            used = item.len() + 1;
        }
        write!(f, "{item},")?;
    }
    Ok(())
}
