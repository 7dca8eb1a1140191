//! The page around every figure: a title and notes above it, and a legend below.

use svg::node::element::{Group, Rectangle, Text, Title};
use svg::{Document, Node};

use super::shading::{INK, Legend, MUTED, RULE, WHITE};

const MARGIN: i64 = 20;
/// A narrow figure still gets this much room for its words.
const LEAST_WIDTH: i64 = 560;
const TITLE_SIZE: i64 = 18;
const TITLE_LINES: usize = 4;
const LEGEND_LINE: i64 = 22;
pub const TEXT_SIZE: i64 = 13;

/// A drawing, with its upper left corner at the origin.
pub struct Figure {
    pub size: [i64; 2],
    pub marks: Group,
    pub legend: Legend,
}

impl Figure {
    pub fn page(self, title: String, notes: Vec<String>) -> String {
        let width = self.size[0].max(LEAST_WIDTH);
        let (mut content, mut y) = (shifted(MARGIN, 0), MARGIN / 2);
        let mut lines = textwrap::wrap(&title, letters(width, TITLE_SIZE));
        if lines.len() > TITLE_LINES {
            lines.truncate(TITLE_LINES);
            lines[TITLE_LINES - 1] += "…";
        }
        for line in lines {
            y += TITLE_SIZE + 6;
            content.append(text(0, y, line).set("font-size", TITLE_SIZE));
        }
        y += 4;
        for line in note_lines(notes, letters(width, TEXT_SIZE)) {
            y += TEXT_SIZE + 5;
            content.append(text(0, y, line).set("fill", MUTED));
        }
        content.append(shifted(0, y + 14).add(self.marks));
        y += 14 + self.size[1];
        let (legend, tall) = drawn(self.legend, width);
        content.append(shifted(0, y).add(legend));

        let (width, height) = (width + 2 * MARGIN, y + tall + MARGIN);
        let document = Document::new()
            .set("viewBox", (0, 0, width, height))
            .set("width", width)
            .set("height", height)
            .set("font-family", "Helvetica, Arial, sans-serif")
            .set("font-size", TEXT_SIZE)
            .set("fill", INK)
            .add(Title::new(title))
            // With a background of its own, the picture also reads on a dark page.
            .add(rectangle(0, 0, width, height).set("fill", WHITE))
            .add(content);
        format!("{document}\n")
    }
}

/// Its marks, and their height.
fn drawn(legend: Legend, width: i64) -> (Group, i64) {
    let (mut marks, mut x, mut height) = (Group::new().set("class", "legend"), 0, 0);
    if !legend.heading.is_empty() {
        height += LEGEND_LINE;
        marks.append(text(0, height, legend.heading));
    }
    for (colour, meaning) in legend.keys {
        let room = 21 + text_width(meaning.chars().count(), TEXT_SIZE);
        if x == 0 || x + room > width {
            (x, height) = (0, height + LEGEND_LINE);
        }
        let swatch = rectangle(x, height - 12, 15, 15).set("stroke", RULE);
        marks.append(swatch.set("fill", colour));
        marks.append(text(x + 21, height, meaning));
        x += room + 10;
    }
    (marks, height)
}

/// Lines break between sentences, and inside one only if it is too long.
fn note_lines(sentences: Vec<String>, letters: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for sentence in sentences {
        match lines.last_mut() {
            Some(line) if line.len() + sentence.len() < letters => *line += &format!(" {sentence}"),
            _ => lines.extend(textwrap::fill(&sentence, letters).lines().map(String::from)),
        }
    }
    lines
}

/// An estimate, since the viewer picks the font. A digit of the common ones is at most this wide.
pub fn text_width(letters: usize, size: i64) -> i64 {
    letters as i64 * size * 5 / 8
}

fn letters(width: i64, size: i64) -> usize {
    (width * 100 / text_width(100, size)) as usize
}

pub fn text(x: i64, y: i64, words: impl ToString) -> Text {
    Text::new(words.to_string()).set("x", x).set("y", y)
}

/// Reads upwards.
pub fn upright_text(x: i64, y: i64, words: &str) -> Text {
    Text::new(words).set("transform", format!("translate({x} {y}) rotate(-90)"))
}

pub fn rectangle(x: i64, y: i64, width: i64, height: i64) -> Rectangle {
    let corner = Rectangle::new().set("x", x).set("y", y);
    corner.set("width", width).set("height", height)
}

pub fn shifted(x: i64, y: i64) -> Group {
    Group::new().set("transform", format!("translate({x} {y})"))
}
