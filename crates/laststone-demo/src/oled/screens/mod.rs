//! What each screen looks like.

mod heaps;
mod numbers;
mod round;

use super::art::{self, Face, Look};
use super::frame::{Font, Frame, HEIGHT, WIDTH};
use crate::app::{App, Dial, Key, Menu, Motion, Offer, Phase, Question, Rival, Screen};
use crate::buttons::Hold;
use core::fmt::{Arguments, Display};
use embedded_graphics::mono_font::ascii::{FONT_5X8, FONT_6X10, FONT_9X15_BOLD};
use embedded_graphics::text::Alignment::{Center, Left, Right};

const SMALL: Font = &FONT_5X8;
const PLAIN: Font = &FONT_6X10;
const LARGE: Font = &FONT_9X15_BOLD;

const MIDDLE: i32 = WIDTH / 2;
const RIGHT: i32 = WIDTH - 1;
/// The middle of the space beside the robot.
const BESIDE_ROBOT: i32 = 80;
/// The top of the row of choices, and of the footer below it.
const CHOICES: i32 = 43;
const FOOTER: i32 = 56;
/// A longer rule is shown a page at a time.
const RULE_LINES: usize = 3;
const PAGE_MS: u32 = 4000;

pub(super) fn draw(frame: &mut Frame, app: &App) {
    frame.clear_from(0);
    match &app.screen {
        Screen::Menu(Menu::Home) => home(frame, app),
        Screen::Menu(menu @ (Menu::Game | Menu::AskGame)) => game(frame, app, *menu),
        Screen::Menu(menu) => list(frame, app, *menu),
        Screen::Paused(_) => paused(frame, app),
        Screen::Number(field, keypad) => numbers::keypad(frame, *field, keypad),
        Screen::Round(round) => match round.phase {
            Phase::Over => round::result(frame, app, round),
            _ => round::turn(frame, round),
        },
        Screen::Answer(advice) => numbers::answer(frame, app, *advice),
        Screen::Pile(number, _) => heaps::pile(frame, app, *number),
        Screen::Rule | Screen::Failed(_) => {
            frame.text((MIDDLE, 20), Center, PLAIN, "I cannot solve that")
        }
    }
}

/// What a tap, a hold and a long hold would do.
fn actions(app: &App) -> [&'static str; 3] {
    match (&app.screen, app.menu()) {
        (Screen::Number(_, keypad), _) => {
            let confirm = match keypad.key() {
                None => "open",
                Some(Key::Ok) => "OK",
                Some(Key::Digit(_)) => "type",
            };
            let back = keypad.typed.map_or("back", |_| "erase");
            ["next", confirm, keypad.opened.map_or(back, |_| "close")]
        }
        (Screen::Round(round), None) => {
            let Phase::Choosing(dial) = round.phase else {
                return ["skip", "skip", "pause"];
            };
            let confirm = match round.offer() {
                Some(Offer::Hint) => "hint",
                Some(Offer::Pick(_)) => "pick",
                _ => "take",
            };
            let [step, confirm, back] = match round.picker.is_narrowed() {
                true => counting(dial, confirm, "back"),
                false => counting(dial, confirm, "pause"),
            };
            let is_heaps = round.picker.question() == Question::Heaps;
            [if is_heaps { "next" } else { step }, confirm, back]
        }
        (Screen::Pile(_, dial), _) => counting(*dial, "OK", "back"),
        (Screen::Answer(_), _) => ["+1 stone", "edit", "back"],
        _ => ["next", "OK", "back"],
    }
}

fn counting(dial: Dial, confirm: &'static str, back: &'static str) -> [&'static str; 3] {
    match dial.motion {
        Motion::Still => ["more", confirm, back],
        Motion::Up => ["more", confirm, "undo"],
        Motion::Down => ["fewer", confirm, back],
    }
}

/// Says what the button does, and fills up while it is held.
pub(super) fn draw_footer(frame: &mut Frame, app: &App, hold: Hold) {
    let [step, confirm, back] = actions(app);
    frame.clear_from(FOOTER);
    let Hold { confirms, progress } = hold;
    let (now, action, later, other, lit) = match confirms {
        true => ("let go", confirm, "wait", back, progress..Hold::FULL),
        false => ("tap", step, "hold", confirm, 0..progress),
    };
    let mut say = |x, side, words: Arguments<'_>| frame.text((x, FOOTER), side, SMALL, words);
    say(1, Left, format_args!("{now}:{action}"));
    say(RIGHT, Right, format_args!("{later}:{other}"));
    let x = |progress| (progress * WIDTH as u32 / Hold::FULL) as i32;
    frame.invert(x(lit.start)..x(lit.end), FOOTER..HEIGHT);
}

fn home(frame: &mut Frame, app: &App) {
    robot(frame, (2, 2), Face::Friendly);
    frame.text((BESIDE_ROBOT, 2), Center, LARGE, Menu::Home.title());
    for stone in 0..7 {
        let look = [Look::Marked, Look::Resting][usize::from(stone == 6)];
        frame.sprite((39 + 12 * stone, 18), art::LARGE_STONES, look as usize);
    }
    frame.text((MIDDLE, 32), Center, SMALL, app.chosen_item(Menu::Home).1);
    row(frame, app, Menu::Home);
}

/// One game at a time, to leave room for its rule.
fn game(frame: &mut Frame, app: &App, menu: Menu) {
    let (name, explained) = app.chosen_item(menu);
    let (place, games) = (app.choice(menu) + 1, app.items(menu));
    title(frame, menu.title());
    frame.text((RIGHT, 0), Right, SMALL, format_args!("{place}/{games}"));
    frame.text((MIDDLE, 13), Center, PLAIN, name);
    frame.highlight(20..WIDTH - 20, 12..23);
    frame.text((RIGHT - 8, 13), Right, PLAIN, ">");
    rule(frame, app, 27, explained);
}

fn paused(frame: &mut Frame, app: &App) {
    let (name, explained) = app.chosen_item(Menu::Game);
    title(frame, Menu::Pause.title());
    frame.text((RIGHT, 0), Right, SMALL, name);
    rule(frame, app, 13, explained);
    row(frame, app, Menu::Pause);
}

/// Which page of the rule is due, on a screen that shows the rule of the game to play.
pub(super) fn rule_page(app: &App) -> usize {
    let lines = match app.screen {
        Screen::Menu(Menu::Game) | Screen::Paused(_) => app.game().rule.lines().count(),
        _ => 1,
    };
    (app.age_ms / PAGE_MS) as usize % lines.div_ceil(RULE_LINES)
}

/// Centres the page of `text` that is due.
fn rule(frame: &mut Frame, app: &App, top: i32, text: &str) {
    let lines = text.lines().skip(RULE_LINES * rule_page(app));
    let lines = lines.take(RULE_LINES);
    let top = top + 4 * (RULE_LINES - lines.clone().count()) as i32;
    for (line, y) in lines.zip((top..).step_by(9)) {
        frame.text((MIDDLE, y), Center, SMALL, line);
    }
}

fn list(frame: &mut Frame, app: &App, menu: Menu) {
    let (items, chosen) = (menu.items(), app.choice(menu));
    title(frame, menu.title());
    let top = 11 + 6 * (3 - items.len() as i32);
    for ((place, (name, _)), y) in items.iter().enumerate().zip((top..).step_by(11)) {
        frame.text((4, y + 1), Left, PLAIN, name);
        if place == chosen {
            frame.highlight(0..92, y..y + 11);
        }
    }
    match app.rival() {
        Rival::Hard => robot(frame, (98, 16), Face::Smug),
        _ => robot(frame, (98, 16), Face::Friendly),
    }
    frame.text((MIDDLE, 46), Center, SMALL, app.chosen_item(menu).1);
}

fn title(frame: &mut Frame, text: impl Display) {
    frame.text((0, 0), Left, SMALL, text);
    frame.invert(0..WIDTH, 8..9);
}

fn robot(frame: &mut Frame, (x, y): (i32, i32), face: Face) {
    let (right, down) = art::FACE_OFFSET;
    frame.sprite((x, y), art::ROBOT, 0);
    frame.sprite((x + right, y + down), art::FACES, face as usize);
}

/// A short menu, side by side.
fn row(frame: &mut Frame, app: &App, menu: Menu) {
    let width = (WIDTH - 2) / menu.items().len() as i32;
    for (place, (name, _)) in menu.items().iter().enumerate() {
        let left = 1 + width * place as i32;
        choice(frame, left, width, name, place == app.choice(menu));
    }
}

fn choice(frame: &mut Frame, left: i32, width: i32, label: impl Display, is_chosen: bool) {
    frame.text((left + width / 2, CHOICES + 1), Center, PLAIN, label);
    if is_chosen {
        frame.highlight(left..left + width, CHOICES..CHOICES + 11);
    }
}
