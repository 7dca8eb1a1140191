//! A captured display: finding words and shapes in it, and saving it.

use embedded_graphics::image::GetPixel;
use embedded_graphics::mono_font::MonoFont;
use embedded_graphics::mono_font::ascii::{FONT_4X6, FONT_5X8, FONT_6X10, FONT_9X15_BOLD};
use embedded_graphics::prelude::*;
use std::error::Error;
use std::ops::Range;
use std::path::Path;
use std::{env, fmt, fs};

const FONTS: &[MonoFont<'_>] = &[FONT_4X6, FONT_5X8, FONT_6X10, FONT_9X15_BOLD];

/// Pixels, row by row: `#` is lit, `+` dim and `.` dark.
#[derive(Clone, PartialEq, Eq)]
pub struct Picture {
    width: usize,
    pixels: String,
}

impl Picture {
    pub(crate) fn new(width: usize, pixels: String) -> Self {
        Self { width, pixels }
    }

    /// The text that `frames` of the LEDs show, each a column on from the one before. A dark row
    /// goes below it, as in its font.
    pub fn from_scrolled(frames: &[Self]) -> Self {
        let (width, mut pixels) = (frames.len() + 4, String::new());
        for left in (0..25).step_by(5) {
            pixels += &frames[0].pixels[left..][..4];
            pixels.extend(frames.iter().map(|frame| &frame.pixels[left + 4..][..1]));
        }
        Self::new(width, pixels + &".".repeat(width))
    }

    /// All the rows, end to end.
    pub fn pixels(&self) -> &str {
        &self.pixels
    }

    /// A band of the picture.
    pub fn rows(&self, rows: Range<usize>) -> Self {
        let band = &self.pixels[rows.start * self.width..rows.end * self.width];
        Self::new(self.width, band.into())
    }

    /// Checks that each text is legible somewhere, light on dark.
    #[track_caller]
    pub fn expect(&self, texts: &[&str]) -> &Self {
        for text in texts {
            let is_there = self.has_text(text, '#', '.');
            assert!(is_there, "`{text}` is not on the screen:{self:?}");
        }
        self
    }

    /// Whether `text` is legible somewhere, dark on light.
    pub fn has_chosen(&self, text: &str) -> bool {
        self.has_text(text, '.', '#')
    }

    /// Checks [`Picture::has_chosen`].
    #[track_caller]
    pub fn expect_chosen(&self, text: &str) -> &Self {
        assert!(self.has_chosen(text), "`{text}` is not lit:{self:?}");
        self
    }

    /// How often a shape appears. A space in it matches any pixel.
    pub fn count(&self, shape: &[impl AsRef<str>]) -> usize {
        let rows: Vec<_> = self.pixels.as_bytes().chunks(self.width).collect();
        let fits = |band: &[&[u8]], left: usize| {
            band.iter().zip(shape).all(|(row, wanted)| {
                let mut wanted = wanted.as_ref().bytes().zip(left..);
                wanted.all(|(pixel, x)| pixel == b' ' || *row.get(x).unwrap_or(&b'.') == pixel)
            })
        };
        let count = |band| (0..self.width).filter(|&left| fits(band, left)).count();
        rows.windows(shape.len()).map(count).sum()
    }

    fn has_text(&self, text: &str, ink: char, paper: char) -> bool {
        let row = |font, y| {
            let pixels = text.chars().flat_map(|letter| glyph_row(font, letter, y));
            let row = String::from_iter(pixels.map(|is_ink| if is_ink { ink } else { paper }));
            // Neighbouring lines may reach into a line's blank rows.
            if row.contains(ink) { row } else { "".into() }
        };
        FONTS.iter().any(|font| {
            let rows = (0..font.character_size.height).map(|y| row(font, y));
            self.count(&Vec::from_iter(rows)) > 0
        })
    }

    /// Saves it as `name.png`, if `cargo xtask emulate --screens` named a folder.
    pub fn save(&self, name: &str) -> &Self {
        if let Some(folder) = env::var_os("LASTSTONE_SCREENS") {
            let saved = self.write_png(Path::new(&folder), name);
            saved.unwrap_or_else(|error| panic!("cannot save in {}: {error}", folder.display()));
        }
        self
    }

    fn write_png(&self, folder: &Path, name: &str) -> Result<(), Box<dyn Error>> {
        // The colours of the board, a dark pixel, a dim one and a lit one.
        let leds = [[16, 16, 16], [52, 44, 44], [140, 36, 30], [255, 70, 50]];
        let oled = [[8, 10, 18], [8, 10, 18], [0, 0, 0], [200, 235, 255]];
        let height = self.pixels.len() / self.width;
        let (scale, dot, margin, palette) = match height {
            5 => (20, 12, 16, leds),
            6 => (6, 5, 8, leds),
            _ => (2, 2, 8, oled),
        };
        let [wide, high] = [self.width, height].map(|count| (count - 1) * scale + dot + 2 * margin);
        let mut image = vec![0; wide * high];
        for (at, pixel) in self.pixels.char_indices() {
            let [left, top] = [at % self.width, at / self.width].map(|cell| margin + cell * scale);
            for y in top..top + dot {
                image[y * wide + left..][..dot].fill(1 + ".+#".find(pixel).unwrap_or(0) as u8);
            }
        }
        let mut file = Vec::new();
        let mut png = png::Encoder::new(&mut file, wide as u32, high as u32);
        png.set_color(png::ColorType::Indexed);
        png.set_palette(palette.as_flattened());
        png.write_header()?.write_image_data(&image)?;
        fs::create_dir_all(folder)?;
        Ok(fs::write(folder.join(format!("{name}.png")), file)?)
    }
}

fn glyph_row(font: &MonoFont<'_>, letter: char, y: u32) -> impl Iterator<Item = bool> {
    let Size { width, height } = font.character_size;
    let index = font.glyph_mapping.index(letter) as u32;
    let in_a_row = font.image.size().width / width;
    let (left, y) = (index % in_a_row * width, index / in_a_row * height + y);
    let pixel = move |x: u32| font.image.pixel(Point::new(x as i32, y as i32));
    (left..left + width).map(move |x| pixel(x).is_some_and(|pixel| pixel.is_on()))
}

impl fmt::Debug for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut rows = self.pixels.as_bytes().chunks(self.width);
        rows.try_for_each(|row| write!(f, "\n{}", String::from_utf8_lossy(row)))
    }
}
