//! What a person can do with any board.

use crate::{Log, Picture};

/// On a micro:bit these are A and B.
#[derive(Clone, Copy, Debug)]
pub enum Button {
    /// Steps, and confirms when held.
    Main,
    /// Confirms.
    Second,
}

/// A board that is switched on.
pub trait Board {
    /// Lets time pass, and collects what the firmware logs meanwhile.
    fn wait(&mut self, milliseconds: u32);

    /// Presses or releases a button.
    fn set(&mut self, button: Button, is_down: bool);

    /// The decoded defmt log.
    fn log(&mut self) -> &mut Log;

    /// What the display shows.
    fn picture(&mut self) -> Picture;

    /// Puts the core in its HardFault handler, where a panic ends, and waits for the restart.
    fn crash(&mut self);

    /// Holds a button for a time, lets go, and gives the display time to follow.
    fn press(&mut self, button: Button, milliseconds: u32) {
        self.set(button, true);
        self.wait(milliseconds);
        self.set(button, false);
        self.wait(90);
    }
}
