//! The page around every figure: a title and notes above it, and a legend below.

use svg::node::element::{Group, Rectangle, Text, Title};
use svg::{Document, Node};

use super::colours::{Colour, INK, MUTED, RULE, WHITE};

const MARGIN: i64 = 20;
/// A narrow figure still gets this much room for its words.
const LEAST_WIDTH: i64 = 560;
const TITLE_SIZE: i64 = 18;
const TITLE_LINES: usize = 4;
pub const TEXT_SIZE: i64 = 13;

/// A drawing, with its upper left corner at the origin.
pub struct Figure {
    pub width: i64,
    pub height: i64,
    pub marks: Group,
}

#[derive(Default)]
pub struct Legend {
    pub heading: String,
    pub keys: Vec<(Colour, String)>,
}

pub struct Page {
    pub title: String,
    pub notes: Vec<String>,
    pub figure: Figure,
    pub legend: Legend,
}

impl Page {
    pub fn svg(self) -> String {
        let width = self.figure.width.max(LEAST_WIDTH);
        let (mut content, mut y) = (shifted(MARGIN, 0), MARGIN / 2);
        for line in title_lines(&self.title, width) {
            y += TITLE_SIZE + 6;
            content.append(text(0, y, line).set("font-size", TITLE_SIZE));
        }
        y += 4;
        for line in note_lines(self.notes, width) {
            y += TEXT_SIZE + 5;
            content.append(text(0, y, line).set("fill", MUTED));
        }
        y += 14;
        content.append(shifted(0, y).add(self.figure.marks));
        y += self.figure.height;
        let legend = self.legend.figure(width);
        content.append(shifted(0, y).add(legend.marks));

        let (width, height) = (width + 2 * MARGIN, y + legend.height + MARGIN);
        let document = Document::new()
            .set("viewBox", (0, 0, width, height))
            .set("width", width)
            .set("height", height)
            .set("font-family", "Helvetica, Arial, sans-serif")
            .set("font-size", TEXT_SIZE)
            .set("fill", INK)
            .add(Title::new(self.title))
            // With a background of its own, the picture also reads on a dark page.
            .add(rectangle(0, 0, width, height).set("fill", WHITE))
            .add(content);
        format!("{document}\n")
    }
}

impl Legend {
    fn figure(self, width: i64) -> Figure {
        const LINE: i64 = 22;
        let (mut marks, mut x, mut height) = (Group::new().set("class", "legend"), 0, 0);
        if !self.heading.is_empty() {
            height += LINE;
            marks.append(text(0, height, self.heading));
        }
        for (colour, meaning) in self.keys {
            let room = 21 + text_width(meaning.chars().count(), TEXT_SIZE);
            if x == 0 || x + room > width {
                (x, height) = (0, height + LINE);
            }
            let swatch = rectangle(x, height - 12, 15, 15).set("stroke", RULE);
            marks.append(swatch.set("fill", colour));
            marks.append(text(x + 21, height, meaning));
            x += room + 10;
        }
        Figure {
            width,
            height,
            marks,
        }
    }
}

fn title_lines(title: &str, width: i64) -> Vec<String> {
    let lines = textwrap::wrap(title, letters(width, TITLE_SIZE));
    let mut lines = Vec::from_iter(lines.into_iter().map(String::from));
    if lines.len() > TITLE_LINES {
        lines.truncate(TITLE_LINES);
        lines[TITLE_LINES - 1].push('…');
    }
    lines
}

/// Lines break between sentences, and inside one only if it is too long.
fn note_lines(sentences: Vec<String>, width: i64) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for sentence in sentences {
        match lines.last_mut() {
            Some(line) if line.len() + sentence.len() < letters(width, TEXT_SIZE) => {
                *line += &format!(" {sentence}");
            }
            _ => {
                let parts = textwrap::wrap(&sentence, letters(width, TEXT_SIZE));
                lines.extend(parts.into_iter().map(String::from));
            }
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

pub fn text(x: i64, y: i64, words: impl Into<String>) -> Text {
    Text::new(words).set("x", x).set("y", y)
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
