//! Text that scrolls across the LEDs.

use super::{Leds, leds};
use embedded_graphics::image::GetPixel;
use embedded_graphics::mono_font::ascii::FONT_4X6;
use embedded_graphics::prelude::*;

/// A text rests on its first letter, so that those who know it need not wait for the rest.
const FIRST_LETTER_MS: u32 = 700;
const SCROLL_MS: u32 = 110;
const GLYPH: Size = FONT_4X6.character_size;

/// The time that the text takes to pass once.
pub(super) fn duration_ms(text: &[&str]) -> u32 {
    FIRST_LETTER_MS + SCROLL_MS * width_of(text)
}

fn width_of(text: &[&str]) -> u32 {
    GLYPH.width * text.iter().map(|part| part.len() as u32).sum::<u32>()
}

/// The parts of `text`, end to end and going round. This font's capitals are five rows high.
pub(super) fn scroll(text: &[&str], age_ms: u32) -> Leds {
    let (glyphs, length) = (FONT_4X6.image, width_of(text));
    let in_a_row = glyphs.size().width / GLYPH.width;
    let shift = age_ms.saturating_sub(FIRST_LETTER_MS) / SCROLL_MS;
    // A column at a time, since a Cortex-M0 divides slowly.
    let tops: [Point; 5] = core::array::from_fn(|x| {
        let column = (shift + x as u32 + length - 1) % length;
        let mut letters = text.iter().flat_map(|part| part.bytes());
        let letter = letters.nth((column / GLYPH.width) as usize).unwrap_or(0);
        // A line break becomes a space.
        let glyph = u32::from(letter.to_ascii_uppercase().saturating_sub(b' '));
        let left = glyph % in_a_row * GLYPH.width + column % GLYPH.width;
        Point::new(left as i32, (glyph / in_a_row * GLYPH.height) as i32)
    });
    let pixel = |x: usize, y: usize| glyphs.pixel(tops[x] + Point::new(0, y as i32));
    leds(|x, y| pixel(x, y).is_some_and(|pixel| pixel.is_on()))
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
