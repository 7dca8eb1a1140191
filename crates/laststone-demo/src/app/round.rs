//! One game, turn by turn.

use super::dial::{Dial, Turn};
use super::picker::{Answer, Picker};
use crate::game::{Change, Game, Position};
use crate::kind::Advice;
use laststone_play::{Opponent, Player};

const THINKING_MS: u32 = 500;
const TAKING_MS: u32 = 1000;
/// Apart from the winning move, the robot looks at this many.
const MOVES_CONSIDERED: usize = 8;

/// The hint comes after this many answers, so that it is near however many there are.
pub(crate) const ANSWERS_IN_A_ROW: usize = 5;

/// Who plays the side of [`Player::Computer`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(crate) enum Rival {
    Easy,
    Hard,
    Friend,
}

/// What confirming would do, in a person's turn.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(crate) enum Offer {
    Take(Change),
    /// Leads to another question, among several moves. This is the smallest of them.
    Pick(Change),
    Hint,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Phase {
    /// A person goes through the picker's answers, and the hint.
    Choosing(Dial),
    Thinking,
    /// The robot shows its move before making it.
    Taking(Change),
    Over,
}

#[derive(Clone, Debug)]
pub(crate) struct Round {
    pub(crate) game: &'static Game,
    pub(crate) start: Position,
    pub(crate) position: Position,
    pub(crate) last: Option<Change>,
    pub(crate) turn: Player,
    pub(crate) picker: Picker,
    robot: Option<Opponent>,
    pub(crate) phase: Phase,
    /// The one on offer. It is kept, since the LEDs ask for it at every scan.
    answer: Option<Answer>,
    pub(crate) hints_left: u8,
    /// The hint given in this turn.
    pub(crate) hint: Option<Advice<Change>>,
}

impl Round {
    pub(crate) fn new(
        game: &'static Game,
        start: Position,
        rival: Rival,
        first: Player,
        seed: u32,
    ) -> Self {
        let stones = game.shown(&start);
        log!("new game: {}, {} stones, {}", game.name, stones, rival);
        let (robot, hints_left) = match rival {
            Rival::Easy => (Some(Opponent::fallible(seed)), 3),
            Rival::Hard => (Some(Opponent::perfect()), 1),
            Rival::Friend => (None, 0),
        };
        let mut round = Self {
            game,
            start,
            position: start,
            last: None,
            turn: first,
            picker: Picker::new(game, start),
            robot,
            phase: Phase::Thinking,
            answer: None,
            hints_left,
            hint: None,
        };
        round.begin_turn();
        round
    }

    pub(crate) fn winner(&self) -> Option<Player> {
        matches!(self.phase, Phase::Over).then(|| match self.game.is_misere {
            true => self.turn,
            false => self.turn.other(),
        })
    }

    /// Which of two people is to move, or has won: 1 or 2. `None` against a robot.
    pub(crate) fn player_number(&self) -> Option<u8> {
        let player = self.winner().unwrap_or(self.turn);
        self.robot.is_none().then_some(1 + player as u8)
    }

    pub(crate) fn offers_hint(&self) -> bool {
        self.hints_left > 0 && self.hint.is_none()
    }

    pub(crate) fn offer(&self) -> Option<Offer> {
        matches!(self.phase, Phase::Choosing(_)).then(|| match &self.answer {
            Some(answer) if answer.is_one_move() => Offer::Take(answer.first),
            Some(answer) => Offer::Pick(answer.first),
            None => Offer::Hint,
        })
    }

    /// The place, among the picker's answers, of the one that is on offer.
    pub(crate) fn answer_place(&self) -> Option<usize> {
        let Phase::Choosing(Dial { place, places, .. }) = self.phase else {
            return None;
        };
        let hint_place = ANSWERS_IN_A_ROW.min(places - 1);
        match self.offers_hint() && place >= hint_place {
            true => (place > hint_place).then(|| place - 1),
            false => Some(place),
        }
    }

    /// The move that either player is looking at. It changes nothing if there is none.
    pub(crate) fn marked(&self) -> Change {
        match (self.phase, &self.answer) {
            (Phase::Taking(change), _) => change,
            (_, Some(answer)) => answer.first,
            _ => self.picker.change(self.position),
        }
    }

    /// How long the robot lingers in this phase, if it is the robot's.
    pub(crate) fn pause_ms(&self) -> Option<u32> {
        match self.phase {
            Phase::Thinking => Some(THINKING_MS),
            Phase::Taking(_) => Some(TAKING_MS),
            Phase::Choosing(_) | Phase::Over => None,
        }
    }

    pub(crate) fn turn(&mut self, turn: Turn) {
        if let Phase::Choosing(dial) = self.phase {
            self.turn_to(dial.turned(turn));
        }
    }

    pub(crate) fn confirm(&mut self) {
        match (self.phase, self.answer.take()) {
            (Phase::Taking(change), _) => self.play(change),
            (_, Some(answer)) if answer.is_one_move() => self.play(answer.first),
            (_, Some(answer)) => {
                self.picker.narrow(answer);
                self.offer_answer(0);
            }
            (Phase::Choosing(_), None) => self.give_hint(),
            (Phase::Thinking, _) => self.think(),
            (Phase::Over, _) => {}
        }
    }

    /// Undoes a tap, or else the answers given, and says whether there was either to undo.
    pub(crate) fn undo(&mut self) -> bool {
        let Phase::Choosing(dial) = self.phase else {
            return false;
        };
        let (turned, is_narrowed) = (dial.turn_round(), self.picker.is_narrowed());
        self.turn_to(turned.unwrap_or(Dial::new(dial.place, dial.places)));
        if turned.is_none() && is_narrowed {
            self.picker.widen();
            self.offer_answer(0);
        }
        turned.is_some() || is_narrowed
    }

    /// Puts the dial on one of the picker's answers.
    pub(crate) fn offer_answer(&mut self, place: usize) {
        let hints = usize::from(self.offers_hint());
        let place = place + if place < ANSWERS_IN_A_ROW { 0 } else { hints };
        self.turn_to(Dial::new(place, self.picker.answers().count() + hints));
    }

    fn turn_to(&mut self, dial: Dial) {
        self.phase = Phase::Choosing(dial);
        let place = self.answer_place();
        self.answer = place.and_then(|place| self.picker.answers().nth(place));
    }

    /// Leaves the winning move on offer.
    fn give_hint(&mut self) {
        let best = (self.game.best_move)(self.position);
        let hint = Advice::from(best.map(|to| self.picker.change(to)));
        log!("hint: {}", hint);
        (self.hint, self.hints_left) = (Some(hint), self.hints_left - 1);
        self.picker.widen();
        while let Some(answer) = best.and_then(|to| self.picker.answer_for(to))
            && !answer.is_one_move()
        {
            self.picker.narrow(answer);
        }
        let is_best = |answer: Answer| Some(answer.first.to) == best;
        let place = self.picker.answers().position(is_best);
        self.offer_answer(place.unwrap_or(0));
    }

    /// With no winning move, the robot makes the game last, so that the person can go wrong.
    fn think(&mut self) {
        let game = self.game;
        let winning = (game.best_move)(self.position).map(|to| self.picker.change(to));
        let candidates = || self.picker.small_moves().take(MOVES_CONSIDERED);
        let rank = |change: Change| {
            let loses_soon = match game.is_misere {
                true => game.is_over(change.to),
                false => (game.any_move)(change.to, &mut |reply| game.is_over(reply)),
            };
            (loses_soon, change.size())
        };
        let robot = self.robot.as_mut();
        if let Some(reply) = robot.and_then(|robot| robot.choose_among(candidates, winning, rank)) {
            log!("the robot picks {}", reply);
            self.phase = Phase::Taking(reply);
        }
    }

    fn play(&mut self, change: Change) {
        let left = self.game.shown(&change.to);
        log!("{} takes {}, leaving {}", self.turn, change, left);
        (self.position, self.last, self.turn) = (change.to, Some(change), self.turn.other());
        (self.picker, self.hint) = (Picker::new(self.game, change.to), None);
        self.begin_turn();
    }

    fn begin_turn(&mut self) {
        if !self.picker.has_moves() {
            self.phase = Phase::Over;
            self.winner().inspect(|winner| log!("{} wins", winner));
        } else if self.turn == Player::Computer && self.robot.is_some() {
            self.phase = Phase::Thinking;
        } else {
            self.offer_answer(0);
        }
    }
}
