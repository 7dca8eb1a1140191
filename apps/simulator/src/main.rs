//! The toy in a terminal: the boards' own `laststone-demo`, with keys for its buttons.

mod oled;
mod terminal;
mod toy;

use clap::Parser;
use crossterm::event::{self, KeyCode, KeyEvent, KeyModifiers};
use std::io::{self, IsTerminal};
use std::process::ExitCode;
use std::time::{Duration, Instant};
use terminal::Terminal;
use toy::{Display, Press, Toy};

const FRAME: Duration = Duration::from_millis(20);

/// Plays the toy in this terminal
#[derive(Parser)]
#[command(bin_name = "cargo xtask simulate")]
struct Options {
    #[arg(default_value = "oled")]
    display: Display,
}

fn main() -> ExitCode {
    match run(Options::parse().display) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run(display: Display) -> io::Result<()> {
    if !(io::stdin().is_terminal() && io::stdout().is_terminal()) {
        return Err(io::Error::other(
            "the simulator needs a terminal, not a pipe or a file",
        ));
    }
    let help = match display {
        Display::Oled => "Space: tap   Enter: hold   Backspace: long hold   Q: quit",
        Display::Matrix => "A: button A   B: button B   Backspace: hold B   Q: quit",
    };
    let (mut toy, mut terminal) = (Toy::new(display), Terminal::open()?);
    loop {
        terminal.show(|size| toy.lines(size), help)?;
        let start = Instant::now();
        while event::poll(FRAME.saturating_sub(start.elapsed()))? {
            match event::read()?.as_key_press_event() {
                Some(key) if is_quit(key) => return Ok(()),
                Some(key) => press_for(key.code)
                    .into_iter()
                    .for_each(|press| toy.press(press)),
                None => {}
            }
        }
        toy.run(FRAME.as_millis() as u32);
    }
}

fn is_quit(key: KeyEvent) -> bool {
    let is_interrupt = key.code == KeyCode::Char('c') && key.modifiers == KeyModifiers::CONTROL;
    is_interrupt || matches!(key.code, KeyCode::Char('q' | 'Q'))
}

/// A terminal does not tell when a key is let go, so each length of press has its own key.
fn press_for(key: KeyCode) -> Option<Press> {
    match key {
        KeyCode::Char(' ' | 'a' | 'A') | KeyCode::Right | KeyCode::Down => Some(Press::TAP),
        KeyCode::Enter => Some(Press::HOLD),
        KeyCode::Char('b' | 'B') => Some(Press::TAP_SECOND),
        // Some terminals send Backspace as Ctrl-H.
        KeyCode::Backspace | KeyCode::Char('h') | KeyCode::Esc => Some(Press::LONG_HOLD),
        _ => None,
    }
}
