//! The toy in a terminal: the boards' own `laststone-demo`, with keys for its buttons.

mod oled;
mod own;
mod terminal;
mod toy;

use crossterm::event::{self, KeyCode, KeyEvent, KeyModifiers};
use laststone_demo::{Display, Shortcut};
use std::io::{self, IsTerminal};
use std::process::ExitCode;
use std::time::{Duration, Instant};
use std::{env, ffi::OsString};
use terminal::Terminal;
use toy::{Press, Toy};

const FRAME: Duration = Duration::from_millis(20);

const USAGE: &str = "Plays the toy in this terminal, on the Pico's OLED or the micro:bit's LEDs

Usage: cargo simulate [oled|matrix] [--game <GAME> [--misere] [--start <NUMBERS>]]

Options:
      --game <GAME>      Add a game of your own, such as 2,5,7 or 'a,b -> a-t,b; a,b-2*t'
      --misere           In it, whoever cannot move wins
      --start <NUMBERS>  Its first position, such as 7,10";

fn main() -> ExitCode {
    // An argument parser would take longer to build than all the rest.
    let arguments = Vec::from_iter(env::args_os().skip(1));
    let has = |word: &str| arguments.iter().any(|argument| argument == word);
    if has("--help") || has("-h") {
        println!("{USAGE}");
        return ExitCode::SUCCESS;
    }
    let (name, display) = match has("matrix") {
        true => ("matrix", Display::Matrix),
        false => ("oled", Display::Oled),
    };
    let is_game = |word: &OsString| word.to_string_lossy().starts_with("--game");
    let ended = if arguments.is_empty() || arguments == [name] {
        run(display)
    } else if arguments.iter().any(is_game) {
        own::simulate(name, &arguments)
    } else {
        eprintln!("{USAGE}");
        return ExitCode::from(2);
    };
    ended.unwrap_or_else(|error| {
        eprintln!("error: {error}");
        ExitCode::FAILURE
    })
}

fn run(display: Display) -> io::Result<ExitCode> {
    if !(io::stdin().is_terminal() && io::stdout().is_terminal()) {
        let fault = "the simulator needs a terminal, not a pipe or a file";
        return Err(io::Error::other(fault));
    }
    let help = match display {
        Display::Oled => "Arrows, 0-9: choose  Enter: OK  Backspace: back  Q: quit",
        Display::Matrix => "A, B: the buttons  Arrows, 0-9: choose  Backspace: back  Q: quit",
    };
    let (mut toy, mut terminal) = (Toy::new(display), Terminal::open()?);
    loop {
        terminal.show(|size| toy.lines(size), help)?;
        let start = Instant::now();
        while event::poll(FRAME.saturating_sub(start.elapsed()))? {
            match event::read()?.as_key_press_event() {
                Some(key) if is_quit(key) => return Ok(ExitCode::SUCCESS),
                Some(key) => follow(&mut toy, key.code),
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
fn follow(toy: &mut Toy, key: KeyCode) {
    match key {
        KeyCode::Char(' ' | 'a' | 'A') => toy.press(Press::Tap),
        KeyCode::Enter => toy.press(Press::Hold),
        KeyCode::Char('b' | 'B') => toy.press(Press::TapSecond),
        // Some terminals send Backspace as Ctrl-H.
        KeyCode::Backspace | KeyCode::Char('h') | KeyCode::Esc => toy.press(Press::LongHold),
        KeyCode::Right | KeyCode::Down => toy.follow(Shortcut::Next),
        KeyCode::Left | KeyCode::Up => toy.follow(Shortcut::Previous),
        KeyCode::Char(digit @ '0'..='9') => toy.follow(Shortcut::Digit(digit as u32 - '0' as u32)),
        _ => {}
    }
}
