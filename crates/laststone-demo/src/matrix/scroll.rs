//! Text that scrolls across the LEDs.

use super::{Leds, leds};
use embedded_graphics::image::GetPixel;
use embedded_graphics::mono_font::ascii::FONT_4X6;
use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::prelude::*;

/// A text rests on its first letter, so that those who know it need not wait for the rest.
const FIRST_LETTER_MS: u32 = 700;
const SCROLL_MS: u32 = 110;

/// The time that the text takes to pass once.
pub(super) fn duration_ms(text: &[&str]) -> u32 {
    FIRST_LETTER_MS + SCROLL_MS * width_of(text) as u32
}

fn width_of(text: &[&str]) -> usize {
    let letters: usize = text.iter().map(|part| part.len()).sum();
    letters * FONT_4X6.character_size.width as usize
}

/// The parts of `text`, end to end and going round. This font's capitals are five rows high.
pub(super) fn scroll(text: &[&str], age_ms: u32) -> Leds {
    let size = FONT_4X6.character_size;
    let (width, glyphs_in_a_row) = (
        size.width as usize,
        (FONT_4X6.image.size().width / size.width) as usize,
    );
    let shift = (age_ms.saturating_sub(FIRST_LETTER_MS) / SCROLL_MS) as usize;
    let length = width_of(text);
    // A column at a time, since a Cortex-M0 divides slowly.
    let columns: [[bool; 5]; 5] = core::array::from_fn(|x| {
        let column = (shift + x + length - 1) % length;
        let letter = text
            .iter()
            .flat_map(|part| part.bytes())
            .nth(column / width);
        // A line break becomes a space.
        let glyph = usize::from(
            letter
                .unwrap_or(0)
                .to_ascii_uppercase()
                .saturating_sub(b' '),
        );
        let left = glyph % glyphs_in_a_row * width + column % width;
        let top = glyph / glyphs_in_a_row * size.height as usize;
        core::array::from_fn(|y| {
            FONT_4X6
                .image
                .pixel(Point::new(left as i32, (top + y) as i32))
                == Some(BinaryColor::On)
        })
    });
    leds(|x, y| columns[x][y])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::matrix::symbol;

    #[test]
    fn a_menu_rests_on_its_first_letter_and_then_scrolls() {
        let first = scroll(&["f", "ibonacci"], 0);
        assert_eq!(first, symbol([".###.", ".#...", ".##..", ".#...", ".#..."]));
        assert_eq!(scroll(&["f", "ibonacci"], FIRST_LETTER_MS), first);
        let later = scroll(&["f", "ibonacci"], FIRST_LETTER_MS + 4 * SCROLL_MS);
        assert_eq!(later, symbol([".###.", "..#..", "..#..", "..#..", ".###."]));
    }
}
