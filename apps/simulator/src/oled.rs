//! Just enough of an SSD1306 to catch the driver's picture, and the characters that show it.

use crate::terminal::Size;
use embedded_hal::i2c::{ErrorType, I2c, Operation};
use std::{cell::RefCell, convert::Infallible, rc::Rc};

const WIDTH: usize = 128;
const HEIGHT: usize = 64;
const DATA: u8 = 0x40;

/// A clone is the same module.
#[derive(Clone)]
pub(crate) struct Oled(Rc<RefCell<Ram>>);

struct Ram {
    pages: [[u8; WIDTH]; HEIGHT / 8],
    page: usize,
}

impl Oled {
    pub(crate) fn new() -> Self {
        let pages = [[0; WIDTH]; HEIGHT / 8];
        Self(Rc::new(RefCell::new(Ram { pages, page: 0 })))
    }

    /// Half blocks where there is room for them, and otherwise Braille dots.
    pub(crate) fn lines(&self, room: Size) -> Vec<String> {
        let fits = |wide, high| WIDTH / wide <= room.columns && HEIGHT / high <= room.rows;
        let block = |bits| [' ', '▀', '▄', '█'][bits as usize];
        let braille = |bits| char::from_u32(0x2800 + bits).unwrap_or(' ');
        if fits(1, 2) {
            self.characters(&[&[1], &[2]], block)
        } else if fits(2, 4) {
            self.characters(&[&[1, 8], &[2, 16], &[4, 32], &[64, 128]], braille)
        } else {
            vec!["Enlarge the terminal to 64x18.".into()]
        }
    }

    /// A character for each cell of pixels, from the sum of the `bits` of those that are lit.
    fn characters(&self, bits: &[&[u32]], character: fn(u32) -> char) -> Vec<String> {
        let (ram, wide, high) = (self.0.borrow(), bits[0].len(), bits.len());
        let mut cells = vec![vec![0; WIDTH / wide]; HEIGHT / high];
        for (x, y) in (0..WIDTH).flat_map(|x| (0..HEIGHT).map(move |y| (x, y))) {
            let pixel = u32::from(ram.pages[y / 8][x] >> (y % 8) & 1);
            cells[y / high][x / wide] += pixel * bits[y % high][x % wide];
        }
        let line = |cells: Vec<_>| cells.into_iter().map(character).collect();
        cells.into_iter().map(line).collect()
    }
}

impl ErrorType for Oled {
    type Error = Infallible;
}

impl I2c for Oled {
    /// The driver names a page, and then fills it from its first column.
    fn transaction(&mut self, _: u8, operations: &mut [Operation<'_>]) -> Result<(), Infallible> {
        let Ram { pages, page } = &mut *self.0.borrow_mut();
        match operations {
            [Operation::Write([DATA]), Operation::Write(bytes)] => {
                pages[*page][..bytes.len()].copy_from_slice(bytes);
            }
            [_, Operation::Write([command @ 0xB0..=0xB7, ..])] => *page = usize::from(command & 7),
            _ => {}
        }
        Ok(())
    }
}
