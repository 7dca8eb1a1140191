//! Entering a number with one button: open a group of keys, and then press one of them.

use super::Turn;
use core::{iter::successors, ops::RangeInclusive};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Key {
    Ok,
    Digit(u32),
}

/// The rows of a telephone's keypad, after `OK`.
pub(crate) const GROUPS: [&[Key]; 5] = [
    &[Key::Ok],
    &[Key::Digit(1), Key::Digit(2), Key::Digit(3)],
    &[Key::Digit(4), Key::Digit(5), Key::Digit(6)],
    &[Key::Digit(7), Key::Digit(8), Key::Digit(9)],
    &[Key::Digit(0)],
];

#[derive(Clone, Debug)]
pub(crate) struct Keypad {
    pub(crate) range: RangeInclusive<u32>,
    /// It stays after a digit, so that a run of zeros takes one press each.
    pub(crate) group: usize,
    /// The place among the group's keys, while the group is open.
    pub(crate) opened: Option<usize>,
    /// Stands until the first digit replaces it.
    suggested: u32,
    pub(crate) typed: Option<u32>,
}

impl Keypad {
    pub(crate) fn new(range: RangeInclusive<u32>, suggested: u32) -> Self {
        let suggested = suggested.min(*range.end()).max(*range.start());
        Self {
            range,
            group: 0,
            opened: None,
            suggested,
            typed: None,
        }
    }

    pub(crate) fn value(&self) -> u32 {
        self.typed.unwrap_or(self.suggested)
    }

    /// Whether `key` keeps the number in range, or on its way there.
    pub(crate) fn offers(&self, key: Key) -> bool {
        let most = *self.range.end();
        match (key, self.typed) {
            (Key::Ok, _) => self.range.contains(&self.value()),
            (Key::Digit(digit), None) => (digit > 0 || self.range.contains(&0)) && digit <= most,
            (Key::Digit(digit), Some(typed)) => typed > 0 && typed * 10 + digit <= most,
        }
    }

    /// The key that confirming would press. `None` if it would open a group.
    pub(crate) fn key(&self) -> Option<Key> {
        let only_key = (self.keys(self.group).count() == 1).then_some(0);
        self.keys(self.group).nth(self.opened.or(only_key)?)
    }

    pub(crate) fn turn(&mut self, turn: Turn) {
        match self.opened {
            Some(place) => self.opened = Some(turn.from(place, self.keys(self.group).count())),
            None => self.seek(turn.from(self.group, GROUPS.len()), turn),
        }
    }

    /// Opens the group, or presses the key. `OK` gives the number.
    pub(crate) fn confirm(&mut self) -> Option<u32> {
        match self.key() {
            None => self.opened = Some(0),
            Some(Key::Ok) => return Some(self.value()),
            Some(Key::Digit(digit)) => self.append(digit),
        }
        None
    }

    /// Presses the digit if it is offered, and goes to `OK`.
    pub(crate) fn type_digit(&mut self, digit: u32) {
        if self.offers(Key::Digit(digit)) {
            self.append(digit);
            self.seek(0, Turn::Next);
        }
    }

    /// Closes the group, or erases a digit. `None` if there is neither to undo.
    pub(crate) fn undo(mut self) -> Option<Self> {
        if self.opened.take().is_none() {
            self.retype(Some(self.typed? / 10).filter(|&rest| rest > 0));
        }
        Some(self)
    }

    fn keys(&self, group: usize) -> impl Iterator<Item = Key> {
        let keys = GROUPS[group].iter().copied();
        keys.filter(|&key| self.offers(key))
    }

    fn append(&mut self, digit: u32) {
        log!("typed {}", digit);
        self.retype(Some(self.typed.unwrap_or(0) * 10 + digit));
    }

    fn retype(&mut self, typed: Option<u32>) {
        (self.typed, self.opened) = (typed, None);
        if self.keys(self.group).next().is_none() {
            self.seek(0, Turn::Next);
        }
    }

    /// Goes to `group`, and turns on from there to the first that has a key.
    fn seek(&mut self, group: usize, turn: Turn) {
        let ring = successors(Some(group), |&group| Some(turn.from(group, GROUPS.len())));
        let has_a_key = |&group: &usize| self.keys(group).next().is_some();
        self.group = ring.take(GROUPS.len()).find(has_a_key).unwrap_or(0);
    }

    /// Whether confirming now leads towards `key`.
    #[cfg(test)]
    pub(crate) fn is_on(&self, key: Key) -> bool {
        let is_in_group = GROUPS[self.group].contains(&key);
        self.key().map_or(is_in_group, |chosen| chosen == key)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn enter(keypad: &mut Keypad, digits: &[u32]) {
        for key in digits.iter().copied().map(Key::Digit) {
            assert!(keypad.offers(key));
            while keypad.key() != Some(key) {
                if keypad.is_on(key) {
                    keypad.confirm();
                } else {
                    keypad.turn(Turn::Tap);
                }
            }
            assert_eq!(keypad.confirm(), None);
        }
    }

    fn offered(keypad: &Keypad) -> impl Iterator<Item = Key> {
        (0..GROUPS.len()).flat_map(|group| keypad.keys(group))
    }

    #[test]
    fn the_limit_can_be_entered_and_nothing_above_it() {
        let mut keypad = Keypad::new(0..=1000, 24);
        enter(&mut keypad, &[1, 0, 0]);
        assert!(offered(&keypad).eq([Key::Ok, Key::Digit(0)]));
        enter(&mut keypad, &[0]);
        assert!(offered(&keypad).eq([Key::Ok]));
        assert_eq!(keypad.confirm(), Some(1000));
    }

    #[test]
    fn a_number_below_the_range_cannot_be_confirmed() {
        let mut keypad = Keypad::new(2..=99, 24);
        assert!(!keypad.offers(Key::Digit(0)));
        enter(&mut keypad, &[1]);
        assert!(!keypad.offers(Key::Ok));
        assert_eq!(offered(&keypad).count(), 10);
    }

    #[test]
    fn going_back_closes_the_group_and_then_erases_down_to_the_suggestion() {
        let mut keypad = Keypad::new(0..=999, 5000);
        enter(&mut keypad, &[4, 2]);
        keypad.confirm();
        let undone = successors(keypad.undo(), |keypad| keypad.clone().undo());
        assert!(undone.map(|keypad| keypad.value()).eq([42, 4, 999]));
    }
}
