//! Two axes, and the dots or blocks of colour between them.

use std::collections::BTreeMap;

use laststone_base::units::Grouped;
use svg::Node;
use svg::node::element::{Group, Path};

use super::bins::Block;
use super::page::{Figure, TEXT_SIZE, rectangle, shifted, text, text_width, upright_text};
use super::shading::{Colour, LOSES, Legend, MUTED};

/// The fewest pixels between two labels that stand above each other.
const Y_GAP: i64 = 36;

/// The whole numbers from 0 to a last one, along some pixels.
pub struct Axis {
    title: String,
    last: u64,
    length: i64,
    pub scale: Scale,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Scale {
    Linear,
    /// Rows of so many heaps from the top down, each named by its first heap.
    Rows(u64),
    /// It begins at 1.
    Logarithmic,
}

impl Axis {
    /// It is linear. Its length changes a little, so that `cells` of one size are each as many
    /// pixels long.
    pub fn new(title: &str, last: u64, length: i64, cells: u64) -> Self {
        let cells = cells as i64;
        Self {
            title: title.into(),
            last,
            length: cells * ((length + cells / 2) / cells).max(1),
            scale: Scale::Linear,
        }
    }

    /// A number takes up a stretch of the axis, and `part` is how far through that to go.
    fn pixel(&self, value: u64, part: f64) -> f64 {
        let (value, last) = (value as f64, self.last as f64);
        self.length as f64
            * match self.scale {
                Scale::Linear => (value + part) / (last + 1.0),
                Scale::Rows(_) => 1.0 - (value + part) / (last + 1.0),
                Scale::Logarithmic => value.ln() / last.ln(),
            }
    }

    /// Where a range begins and ends. It gets two pixels at least, so that it can be seen.
    fn extent(&self, first: u64, last: u64) -> [i64; 2] {
        let [a, b] = [self.pixel(first, 0.0), self.pixel(last, 1.0)].map(|end| end.round() as i64);
        let low = a.min(b).min(self.length - 2);
        [low, a.max(b).max(low + 2)]
    }

    /// Round numbers that are at least `gap` pixels apart.
    fn ticks(&self, gap: i64) -> Vec<u64> {
        let most = (self.length / gap).max(1) as u64;
        let powers = (0..=self.last.max(1).ilog10()).map(|power| 10u64.pow(power));
        if self.scale == Scale::Logarithmic {
            let step = self.last.ilog10().div_ceil(most as u32).max(1);
            return powers.step_by(step as usize).collect();
        }
        let mut steps = powers.flat_map(|power| [1, 2, 5].map(|digit| power.saturating_mul(digit)));
        let step = steps.find(|step| self.last / step < most);
        let step = step.unwrap_or(self.last.max(1));
        (0..=self.last / step).map(|tick| tick * step).collect()
    }

    fn label(&self, tick: u64) -> String {
        match self.scale {
            Scale::Rows(fold) => Grouped(tick * fold).to_string(),
            _ if tick >= 1000 && self.last >= 10_000_000_000 => format!("{tick:e}"),
            _ => Grouped(tick).to_string(),
        }
    }

    /// For the page, which turns a click into a position.
    fn meaning(&self) -> String {
        match self.scale {
            Scale::Linear => format!("linear {}", self.last),
            Scale::Rows(fold) => format!("rows {} {fold}", self.last),
            Scale::Logarithmic => format!("logarithmic {}", self.last),
        }
    }

    fn label_width(&self) -> i64 {
        let labels = self.ticks(Y_GAP).into_iter().map(|it| self.label(it).len());
        text_width(labels.max().unwrap_or(1), TEXT_SIZE)
    }
}

pub struct Chart {
    x: Axis,
    y: Axis,
    marks: Group,
}

impl Chart {
    pub fn new(x: Axis, y: Axis) -> Self {
        let marks = Group::new();
        Self { x, y, marks }
    }

    fn place(&self, [x, y]: [u64; 2]) -> [f64; 2] {
        let down = self.y.length as f64 - self.y.pixel(y, 0.5);
        [self.x.pixel(x, 0.5), down]
    }

    /// The more there are, the smaller they are drawn.
    pub fn dots(mut self, points: &[[u64; 2]]) -> Self {
        let diameter = match points.len() {
            0..100 => 7,
            100..250 => 5,
            250..4_000 => 3,
            _ => 2,
        };
        let dot = |&point| {
            let [x, y] = self.place(point);
            format!("M{x:.1} {y:.1}h0")
        };
        let dots = Path::new()
            .set("class", "dots")
            .set("d", String::from_iter(points.iter().map(dot)))
            .set("stroke", LOSES)
            .set("stroke-width", diameter)
            .set("stroke-linecap", "round");
        self.marks.append(dots);
        self
    }

    /// Writes `words` beside a point, on the side where there is more room.
    pub fn label(mut self, point: [u64; 2], words: impl ToString) -> Self {
        let [x, y] = self.place(point).map(|pixel| pixel as i64);
        let y = (y + 4).clamp(10, self.y.length - 2);
        let label = match x > self.x.length / 2 {
            true => text(x - 12, y, words).set("text-anchor", "end"),
            false => text(x + 12, y, words),
        };
        self.marks.append(label.set("font-size", 11));
        self
    }

    /// One path for each colour keeps the file small, as does joining neighbours in a row.
    pub fn blocks(mut self, blocks: impl IntoIterator<Item = (Block, Colour)>) -> Self {
        let mut layers = BTreeMap::<Colour, Vec<[i64; 4]>>::new();
        for ([[x0, y0], [x1, y1]], colour) in blocks {
            let ([left, right], [low, high]) = (self.x.extent(x0, x1), self.y.extent(y0, y1));
            let (top, tall) = (self.y.length - high, high - low);
            let layer = layers.entry(colour).or_default();
            match layer.last_mut() {
                Some([x, y, w, h]) if (*x + *w, *y, *h) == (left, top, tall) => *w += right - left,
                _ => layer.push([left, top, right - left, tall]),
            }
        }
        // The darkest goes on top.
        for (colour, layer) in layers.into_iter().rev() {
            let mut pen = (0, 0);
            let outline = |[x, y, wide, tall]: [i64; 4]| {
                let (from_x, from_y) = std::mem::replace(&mut pen, (x, y));
                format!("m{} {}h{wide}v{tall}h-{wide}z", x - from_x, y - from_y)
            };
            let path = Path::new()
                .set("class", "blocks")
                .set("d", String::from_iter(layer.into_iter().map(outline)))
                .set("fill", colour)
                // Smoothed edges would leave seams between the blocks.
                .set("shape-rendering", "crispEdges");
            self.marks.append(path);
        }
        self
    }

    pub fn figure(self, legend: Legend) -> Figure {
        let (width, height) = (self.x.length, self.y.length);
        let (left, top) = (self.y.label_width() + 32, 6);
        let (mut labels, mut grid) = (Group::new().set("text-anchor", "middle"), String::new());
        for tick in self.x.ticks(self.x.label_width() + 24) {
            let x = self.x.pixel(tick, 0.5).round() as i64;
            grid += &format!("M{x} 0v{}", height + 5);
            labels.append(text(x, height + 19, self.x.label(tick)).set("class", "x"));
        }
        for tick in self.y.ticks(Y_GAP) {
            let y = height - self.y.pixel(tick, 0.5).round() as i64;
            grid += &format!("M-5 {y}h{}", width + 5);
            let label = text(-9, y + 4, self.y.label(tick)).set("class", "y");
            labels.append(label.set("text-anchor", "end"));
        }
        labels.append(text(width / 2, height + 39, &self.x.title));
        labels.append(upright_text(11 - left, height / 2, &self.y.title));
        let frame = rectangle(0, 0, width, height).set("class", "frame");
        let frame = frame.set("data-x", self.x.meaning());
        let frame = frame.set("data-y", self.y.meaning());
        let marks = shifted(left, top)
            .add(Path::new().set("d", grid).set("stroke", "#e0e3e8"))
            .add(frame.set("fill", "none").set("stroke", MUTED))
            .add(self.marks)
            .add(labels);
        let size = [left + width + self.x.label_width() / 2, top + height + 44];
        Figure {
            size,
            marks,
            legend,
        }
    }
}
