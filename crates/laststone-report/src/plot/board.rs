//! A grid whose squares are large enough to be numbered. What is no position has no square.

use svg::Node;
use svg::node::element::Group;

use super::page::{Figure, TEXT_SIZE, rectangle, text, text_width, upright_text};
use super::shading::{Colour, INK, LOSES, Legend, MUTED, RULE, WHITE};

/// The most squares across, and down.
pub const MAX_SIDE: u64 = 41;
const SMALL_SIZE: i64 = 10;

#[derive(Clone)]
pub struct Square {
    pub colour: Colour,
    pub label: String,
    /// In small print, above the label.
    pub heap: Option<u64>,
}

/// Rows of `fold` heaps, which read like a calendar.
pub fn of_heaps(squares: Vec<Option<Square>>, fold: u64, legend: Legend) -> Figure {
    let columns = (fold as i64).min(squares.len() as i64);
    let rows = (squares.len() as u64).div_ceil(fold) as i64;
    let has_heaps = squares.iter().flatten().any(|square| square.heap.is_some());
    let wide = square_width(&squares, columns);
    let tall = if has_heaps { 36 } else { 28 };
    let mut marks = Group::new().set("text-anchor", "middle");
    let top = if rows > 1 { 40 } else { 0 };
    if rows > 1 {
        marks.append(text(0, 14, format!("heap mod {fold}")).set("text-anchor", "start"));
        for column in 0..columns {
            marks.append(line_number(column * wide + wide / 2, top - 7, column));
        }
    }
    for (place, square) in (0..).zip(squares) {
        let (x, y) = (place % columns * wide, top + place / columns * tall);
        let square = square.unwrap_or(Square::new(RULE, ""));
        marks.append(square.drawn(x, y, wide, tall));
    }
    let size = [columns * wide, top + rows * tall + 6];
    Figure {
        size,
        marks,
        legend,
    }
}

/// Rows of `side` pairs, with the first row at the bottom.
pub fn of_pairs(
    squares: Vec<Option<Square>>,
    side: u64,
    titles: [&str; 2],
    legend: Legend,
) -> Figure {
    const LEFT: i64 = 44;
    let (side, rows) = (side as i64, squares.len() as i64 / side as i64);
    let size = square_width(&squares, side.max(rows));
    // The titles of a very small board are longer than it is.
    let middle = (rows * size / 2).max(40);
    let (length, bottom) = (side * size, middle + rows * size / 2);
    let mut marks = Group::new().set("text-anchor", "middle");
    for heap in 0..side.max(rows) {
        let centre = heap * size + size / 2;
        if heap < side {
            marks.append(line_number(LEFT + centre, bottom + 15, heap));
        }
        if heap < rows {
            marks.append(line_number(LEFT - 12, bottom - centre + 4, heap));
        }
    }
    marks.append(text(LEFT + length / 2, bottom + 34, titles[0]));
    marks.append(upright_text(11, middle, titles[1]));
    for (at, square) in (0..).zip(squares) {
        let Some(square) = square else { continue };
        let (x, y) = (LEFT + at % side * size, bottom - (at / side + 1) * size);
        marks.append(square.drawn(x, y, size, size));
    }
    let size = [LEFT + length, bottom + 40];
    Figure {
        size,
        marks,
        legend,
    }
}

/// A width that holds every label. A few columns get more room than they need.
fn square_width(squares: &[Option<Square>], columns: i64) -> i64 {
    let needed = |square: &Square| {
        let heap = square.heap.map_or(0, |heap| heap.to_string().len());
        text_width(square.label.len(), square.label_size()).max(text_width(heap, SMALL_SIZE)) + 4
    };
    let roomy = (600 / columns).clamp(20, 44);
    squares.iter().flatten().map(needed).fold(roomy, i64::max)
}

fn line_number(x: i64, y: i64, number: i64) -> impl Node {
    text(x, y, number).set("font-size", 11).set("fill", MUTED)
}

impl Square {
    pub fn new(colour: Colour, label: impl ToString) -> Self {
        let (label, heap) = (label.to_string(), None);
        Self {
            colour,
            label,
            heap,
        }
    }

    fn label_size(&self) -> i64 {
        let is_pair = self.label.contains(',');
        if is_pair { SMALL_SIZE } else { TEXT_SIZE }
    }

    fn drawn(self, x: i64, y: i64, wide: i64, tall: i64) -> Group {
        let ink = if self.colour == LOSES { WHITE } else { INK };
        let outline = rectangle(x, y, wide, tall).set("stroke", RULE);
        let mut marks = Group::new().set("class", "square").set("fill", ink);
        marks.append(outline.set("fill", self.colour));
        let (middle, size) = (x + wide / 2, self.label_size());
        if let Some(heap) = self.heap {
            marks.append(text(middle, y + 12, heap).set("font-size", SMALL_SIZE));
            marks.append(text(middle, y + 29, self.label).set("font-weight", "bold"));
        } else if !self.label.is_empty() {
            marks.append(text(middle, y + tall / 2 + size / 3, self.label).set("font-size", size));
        }
        marks
    }
}
