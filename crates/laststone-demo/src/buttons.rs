//! Turns the levels of one or two bouncing buttons into gestures.

use State::{Down, Spent, Up};

const SETTLE_MS: u32 = 20;
/// A tap is over before this, so taps show no progress bar.
const HOLD_SHOWN_MS: u32 = 150;
const CONFIRM_MS: u32 = 450;
const BACK_MS: u32 = 1800;
const SECOND_BACK_MS: u32 = 900;

/// Which buttons are down at this instant, bounce and all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pressed {
    /// Does everything: a tap steps, a hold confirms, and a much longer hold goes back.
    pub main: bool,
    /// Optional: a tap confirms, and a hold goes back.
    pub second: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(crate) enum Gesture {
    Step,
    Confirm,
    Back,
}

/// A press in progress, for the screen to show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Hold {
    /// Whether letting go now would confirm.
    pub(crate) confirms: bool,
    /// How near the next gesture is, out of [`Hold::FULL`].
    pub(crate) progress: u32,
}

impl Hold {
    pub(crate) const FULL: u32 = 16;
}

pub(crate) struct Buttons([Button; 2]);

impl Buttons {
    pub(crate) const fn new() -> Self {
        Self([
            Button::new(CONFIRM_MS, BACK_MS),
            Button::new(0, SECOND_BACK_MS),
        ])
    }

    pub(crate) fn poll(&mut self, elapsed_ms: u32, pressed: Pressed) -> Option<Gesture> {
        let [main, second] = &mut self.0;
        main.poll(elapsed_ms, pressed.main)
            .or(second.poll(elapsed_ms, pressed.second))
    }

    /// Whether a press is under way that has yet to make its gesture.
    pub(crate) fn is_held(&self) -> bool {
        let is_down = |button: &Button| matches!(button.state, Down(_));
        self.0.iter().any(is_down)
    }

    pub(crate) fn hold(&self) -> Hold {
        self.0.iter().find_map(Button::hold).unwrap_or_default()
    }
}

struct Button {
    confirm_ms: u32,
    back_ms: u32,
    level: bool,
    level_age_ms: u32,
    state: State,
}

#[derive(Clone, Copy)]
enum State {
    Up,
    /// For so many milliseconds.
    Down(u32),
    /// Still down after going back, or since power-on: letting go means nothing.
    Spent,
}

impl Button {
    const fn new(confirm_ms: u32, back_ms: u32) -> Self {
        Self {
            confirm_ms,
            back_ms,
            level: true,
            level_age_ms: 0,
            state: Spent,
        }
    }

    fn poll(&mut self, elapsed_ms: u32, level: bool) -> Option<Gesture> {
        let age_ms = self.level_age_ms.saturating_add(elapsed_ms);
        self.level_age_ms = if level == self.level { age_ms } else { 0 };
        self.level = level;
        let settled = (self.level_age_ms >= SETTLE_MS).then_some(level);

        let (state, gesture) = match (self.state, settled) {
            (Up, Some(true)) => (Down(0), None),
            (Spent, Some(false)) => (Up, None),
            (Down(ms), Some(false)) if ms < self.confirm_ms => (Up, Some(Gesture::Step)),
            (Down(_), Some(false)) => (Up, Some(Gesture::Confirm)),
            (Down(ms), _) if ms >= self.back_ms => (Spent, Some(Gesture::Back)),
            (Down(ms), _) => (Down(ms.saturating_add(elapsed_ms)), None),
            (unchanged, _) => (unchanged, None),
        };
        self.state = state;
        gesture
    }

    fn hold(&self) -> Option<Hold> {
        let (confirms, ms, from, to) = match self.state {
            Down(..HOLD_SHOWN_MS) | Up | Spent => return None,
            Down(ms) if ms < self.confirm_ms => (false, ms, HOLD_SHOWN_MS, self.confirm_ms),
            Down(ms) => (true, ms, self.confirm_ms, self.back_ms),
        };
        let progress = (ms.min(to) - from) * Hold::FULL / (to - from);
        Some(Hold { confirms, progress })
    }
}

#[cfg(test)]
mod tests {
    use super::Gesture::{Back, Confirm, Step};
    use super::*;
    use heapless::Vec;

    /// The gestures from a button that is up, down, up and so on, for each of `spans` milliseconds.
    fn gestures(is_main: bool, spans: &[u32]) -> Vec<Gesture, 8> {
        let mut buttons = Buttons::new();
        let levels = spans.iter().zip([false, true].into_iter().cycle());
        let poll = |down: bool| {
            let (main, second) = (down && is_main, down && !is_main);
            buttons.poll(1, Pressed { main, second })
        };
        let levels = levels.flat_map(|(&ms, down)| (0..ms).map(move |_| down));
        levels.filter_map(poll).collect()
    }

    #[test]
    fn the_length_of_a_press_decides_its_gesture() {
        assert_eq!(gestures(true, &[50, 40, 50, 400, 50]), [Step, Step]);
        assert_eq!(gestures(true, &[50, 500, 50, 1700, 50]), [Confirm, Confirm]);
        assert_eq!(gestures(true, &[50, 9000, 50]), [Back]);
        assert_eq!(gestures(false, &[50, 40, 50, 1000, 50]), [Confirm, Back]);
    }

    #[test]
    fn a_bouncing_press_and_release_are_one_gesture() {
        let bouncing = |ms| [50, 1, 3, 8, 2, 15, 5, ms, 4, 2, 15, 9, 1, 1, 50];
        assert_eq!(gestures(true, &bouncing(80)), [Step]);
        assert_eq!(gestures(true, &bouncing(600)), [Confirm]);
        assert_eq!(gestures(true, &bouncing(2500)), [Back]);
    }

    #[test]
    fn a_spike_or_a_button_held_at_power_on_is_no_gesture() {
        assert_eq!(gestures(true, &[50, 10, 50]), []);
        assert_eq!(gestures(true, &[0, 3000, 50]), []);
    }
}
