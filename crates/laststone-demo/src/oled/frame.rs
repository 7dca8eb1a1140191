//! A picture in the controllers' own layout, and the strokes that the screens are made of.

use super::art::Sheet;
use core::convert::Infallible;
use core::fmt::{Display, Write};
use core::ops::Range;
use embedded_graphics::mono_font::{MonoFont, MonoTextStyle};
use embedded_graphics::text::{Alignment, Baseline, Text};
use embedded_graphics::{pixelcolor::BinaryColor, prelude::*};

pub(super) const WIDTH: i32 = 128;
pub(super) const HEIGHT: i32 = 64;
pub(super) const PAGES: usize = HEIGHT as usize / 8;

pub(super) type Font = &'static MonoFont<'static>;

/// A page is eight rows: one byte a column, with the top row in the lowest bit.
pub(super) struct Frame {
    pub(super) pages: [[u8; WIDTH as usize]; PAGES],
    /// The pages that the display has not been sent since they were last cleared.
    pub(super) unsent: [bool; PAGES],
}

impl Frame {
    pub(super) const fn new() -> Self {
        Self {
            pages: [[0; WIDTH as usize]; PAGES],
            unsent: [true; PAGES],
        }
    }

    /// Clears the pages from the one that holds row `top` down.
    pub(super) fn clear_from(&mut self, top: i32) {
        self.pages[top as usize / 8..].fill([0; WIDTH as usize]);
        self.unsent[top as usize / 8..].fill(true);
    }

    pub(super) fn text(&mut self, at: (i32, i32), side: Alignment, font: Font, text: impl Display) {
        // Longer than any line that fits the screen.
        let mut line = heapless::String::<32>::new();
        let fits = write!(line, "{text}").is_ok();
        debug_assert!(fits);
        let ink = MonoTextStyle::new(font, BinaryColor::On);
        let mut text = Text::with_baseline(&line, at.into(), ink, Baseline::Top);
        text.text_style.alignment = side;
        let Ok(_) = text.draw(self);
    }

    /// Lights the `#` of the picture that has this `place` in a `sheet`.
    pub(super) fn sprite(&mut self, (x, y): (i32, i32), sheet: Sheet, place: usize) {
        for (rows, y) in sheet.iter().zip(y..) {
            let row = rows.as_bytes().split(|&mark| mark == b' ').nth(place);
            for (&mark, x) in row.unwrap_or_default().iter().zip(x..) {
                if mark == b'#' {
                    self.change(x, y, |column, bit| column | bit);
                }
            }
        }
    }

    pub(super) fn invert(&mut self, xs: Range<i32>, ys: Range<i32>) {
        for y in ys {
            for x in xs.clone() {
                self.change(x, y, |column, bit| column ^ bit);
            }
        }
    }

    /// Inverts a box with round corners.
    pub(super) fn highlight(&mut self, xs: Range<i32>, ys: Range<i32>) {
        for x in [xs.start, xs.end - 1] {
            self.invert(x..x + 1, ys.start + 1..ys.end - 1);
        }
        self.invert(xs.start + 1..xs.end - 1, ys);
    }

    fn change(&mut self, x: i32, y: i32, change: impl Fn(u8, u8) -> u8) {
        let page = self.pages.get_mut(y as usize / 8);
        let column = page.and_then(|page| page.get_mut(x as usize));
        debug_assert!(column.is_some(), "({x}, {y}) is off the screen");
        if let Some(column) = column {
            *column = change(*column, 1 << (y & 7));
        }
    }
}

impl OriginDimensions for Frame {
    fn size(&self) -> Size {
        Size::new(WIDTH as u32, HEIGHT as u32)
    }
}

impl DrawTarget for Frame {
    type Color = BinaryColor;
    type Error = Infallible;

    /// Text has no background, so each pixel is lit.
    fn draw_iter<I>(&mut self, pixels: I) -> Result<(), Infallible>
    where
        I: IntoIterator<Item = Pixel<BinaryColor>>,
    {
        for Pixel(Point { x, y }, _) in pixels {
            self.change(x, y, |column, bit| column | bit);
        }
        Ok(())
    }
}
