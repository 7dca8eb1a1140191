//! Playing and asking.

use crate::heaps::{NIM, OWN, WYTHOFF};
use crate::person::{Looks, Person};
use crate::referee::{GAMES, Game, Heap};
use laststone_emulate::{Board, Button, Model, Module, Pico};

on_both_boards!(
    every_game_is_won_and_lost_with_one_button,
    the_largest_heap_is_played_against_the_easy_robot_on_an_sh1106,
    nim_and_wythoffs_game_are_won_and_lost,
    one_hold_starts_a_game,
    only_confirming_loses,
    two_people_play,
    ask_answers_the_founding_problems_at_their_limits,
    a_long_number_takes_few_presses,
    a_tour_shows_every_screen_and_the_way_back,
);

fn every_game_is_won_and_lost_with_one_button(model: Model) {
    let mut person = Person::with_one_button(model);
    person.choose("Set up");
    for (game, stones) in GAMES.into_iter().zip([13, 13, 10, 10]) {
        person.win_and_lose(game, stones);
    }
}

fn nim_and_wythoffs_game_are_won_and_lost(model: Model) {
    let mut person = Person::at(model);
    person.choose("Set up");
    person.win_and_lose_heaps(NIM);
    person.win_and_lose_heaps(WYTHOFF);
}

#[test]
fn a_written_game_is_won_and_lost_with_one_button() {
    let board = Pico::boot_image(Model::Pico, "-own", None);
    let mut person = Person::before(board, Model::Pico, Module::SSD1306);
    person.uses_second = false;
    person.snap("own-home", &["The last move wins"]);
    person.choose("Set up");
    person.snap("own-game", &["7/7", "a,b -> a-2*t,b+t;", "a+t,b-2*t"]);
    person.win_and_lose_heaps(OWN);
}

fn the_largest_heap_is_played_against_the_easy_robot_on_an_sh1106(model: Model) {
    let mut person = Person::with(model, Module::SH1106);
    person.choose("Set up");
    let game = Game::Multiple(2);
    let opening = person.start(game, 99, &["Easy robot", "You start"]);
    person.offer(game, opening, 11);
    person.back();
    person.board.expect_offer(opening, 10);
    person.snap("large-heap", &["tap:fewer"]);
    person.confirm();
    let heap = person.watch_robot(game, opening.after(10));
    assert!(person.finish(game, heap, false));
    let another = person.play_again(opening);
    person.board.expect_offer(another, 1);
}

fn one_hold_starts_a_game(model: Model) {
    let mut person = Person::with_one_button(model);
    let heap = person.start_quickly();
    assert_eq!(person.board.log().count("gesture"), 1);
    person.snap("first-turn", &["You start", "hint x3"]);

    // A hold that outlasts the robot's turn hurries it, and makes no take for the person.
    person.take(Game::Stones1378, heap, 1);
    person.board.wait(1_000);
    person.board.press(Button::Main, 1_200);
    person.board.wait(1_600);
    let takes = ["Human takes", "Computer takes"].map(|line| person.board.log().count(line));
    assert_eq!(takes, [1, 1]);
}

fn only_confirming_loses(model: Model) {
    let mut person = Person::at(model);
    person.lose_by_only_confirming();
    person.snap("lost", &["You 0-1 Me"]);
}

fn two_people_play(model: Model) {
    let mut person = Person::at(model);
    person.play_with_a_friend();
    person.snap("friend-won", &["P1 1-1 P2"]);
    person.confirm();
    person.confirm();
    person.snap("friend-turn", &["Player 2, go!"]);
}

fn ask_answers_the_founding_problems_at_their_limits(model: Model) {
    let mut person = Person::at(model);
    person.choose("Ask");
    let questions: [(_, &[_], _); 4] = [
        ("1, 3, 7, 8", &["10,000,000"], "8"),
        ("Squares", &["100,000"], "81"),
        ("Any k", &["100,000", "100,000,000", "0"], "912"),
        ("Fibonacci nim", &["31", "9"], "2"),
    ];
    for (game, numbers, take) in questions {
        person.choose(game);
        numbers.iter().for_each(|number| person.dial(number));
        person.board.wait(200);
        person.board.log().expect(&format!("answer: Take({take})"));
        person.snap(
            &format!("answer-{take}"),
            &["WINS", &format!("take {take}  ")],
        );
        person.back();
    }
    person.choose("1, 3, 7, 8");
    person.dial("300");
    person.snap("answer-lost", &["300 stones", "LOSES"]);
    person.step();
    person.board.picture().expect(&["301 stones", "take 1  "]);
}

fn a_long_number_takes_few_presses(model: Model) {
    let mut person = Person::at(model);
    person.choose("Ask");
    person.confirm();
    let before = person.board.log().count("gesture");
    person.dial("9,876,543");
    assert_eq!(person.board.log().count("gesture") - before, 34);
    person.board.picture().expect(&["9,876,543 stones"]);
}

fn a_tour_shows_every_screen_and_the_way_back(model: Model) {
    let mut person = Person::with_one_button(model);
    person.snap("home", &["LAST STONE"]);
    person.choose("Set up");
    for (name, rule) in [
        ("1378", "Take 1, 3, 7 or 8"),
        ("squares", "square number"),
        ("double", "up to 2 times"),
        ("triple", "up to 3 times"),
        ("nim", "from one heap"),
        ("wythoff", "from both"),
    ] {
        person.snap(&format!("game-{name}"), &["Play which game?", rule]);
        person.step();
    }
    for title in ["Play which game?", "How many stones?"] {
        person.confirm();
        person.back();
        person.board.picture().expect(&[title]);
        person.confirm();
    }
    person.step();
    person.confirm();
    person.snap("first", &["Who starts?"]);
    person.back();
    person.snap("rival", &["Play against", "Easy robot", "2 players"]);
    (0..2).for_each(|_| person.confirm());

    let game = Game::Stones1378;
    let heap = person.take(game, Heap::opening(24), 3);
    person.snap("thinking", &["You took 3", "Let me think"]);
    person.board.wait(500);
    person.snap("robot-takes", &["I take 1!"]);
    let heap = person.watch_robot(game, heap);
    person.offer(game, heap, 7);
    person.snap("turn", &["tap:more", "hold:take"]);
    person.step_to("offer: ", "Some(Hint)");
    person.snap("hint-offered", &[]);

    person.board.set(Button::Main, true);
    person.board.wait(530);
    let holding = person.board.picture();
    holding
        .save("pico-holding")
        .expect_chosen("let go:hint")
        .expect_chosen("wait:undo");
    person.board.press(Button::Main, 10);
    person.snap("hint", &["Psst! Take 1"]);
    person.back();
    person.snap("paused", &["Paused", "Take 1, 3, 7 or 8"]);
    person.choose("Go on");
    person.confirm();
    let heap = person.watch_robot(game, heap.after(1));
    assert!(person.finish(game, heap, true));
    person.snap("won", &["You 1-0 Me"]);

    person.choose("Again");
    person.back();
    person.choose("Stop");
    person.choose("Ask");
    person.step_to("menu ", "Any k");
    person.snap("ask", &["Ask about"]);
    person.confirm();
    (0..2).for_each(|_| person.step());
    person.snap("ask-k", &["1 to 100,000", "hold:open"]);
    person.confirm();
    person.step();
    person.snap("ask-k-open", &["hold:type"]);
    person.back();
    (0..2).for_each(|_| person.confirm_key("OK"));
    person.snap("ask-last-take", &["Last take?"]);
}
