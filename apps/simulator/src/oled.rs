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
        Self(Rc::new(RefCell::new(Ram {
            pages: [[0; WIDTH]; HEIGHT / 8],
            page: 0,
        })))
    }

    /// Half blocks where there is room for them, and otherwise Braille dots.
    pub(crate) fn lines(&self, room: Size) -> Vec<String> {
        let fits = |(wide, high)| WIDTH / wide <= room.columns && HEIGHT / high <= room.rows;
        if fits((1, 2)) {
            self.characters((1, 2), &[(0, 0), (0, 1)], |bits| {
                [' ', '▀', '▄', '█'][bits as usize]
            })
        } else if fits((2, 4)) {
            let dots = [
                (0, 0),
                (0, 1),
                (0, 2),
                (1, 0),
                (1, 1),
                (1, 2),
                (0, 3),
                (1, 3),
            ];
            self.characters((2, 4), &dots, |bits| {
                char::from_u32(0x2800 + bits).unwrap_or(' ')
            })
        } else {
            vec!["Enlarge the terminal to 64x18.".into()]
        }
    }

    /// A character for each cell of pixels. `dots` are the places of its bits, lowest first.
    fn characters(
        &self,
        (wide, high): (usize, usize),
        dots: &[(usize, usize)],
        character: impl Fn(u32) -> char,
    ) -> Vec<String> {
        let ram = self.0.borrow();
        let pixel = |x: usize, y: usize| u32::from(ram.pages[y / 8][x] >> (y % 8) & 1);
        let cell = |left, top| {
            let bits = dots.iter().map(|(x, y)| pixel(left + x, top + y));
            character(bits.rev().fold(0, |cell, bit| cell << 1 | bit))
        };
        let line = |top| {
            (0..WIDTH)
                .step_by(wide)
                .map(|left| cell(left, top))
                .collect()
        };
        (0..HEIGHT).step_by(high).map(line).collect()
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
