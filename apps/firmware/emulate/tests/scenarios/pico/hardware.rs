//! Modules, wires and chips that misbehave as real ones are reported to.

use crate::person::Person;
use crate::referee::{Game, Heap};
use laststone_emulate::{Board, Model, Module, Pico, Picture};

on_both_boards!(
    both_controllers_work_at_both_addresses_at_the_real_bus_speed,
    an_ssd1306_lights_up_whatever_its_status,
    an_sh1106_is_centred_whatever_its_status,
    an_odd_offset_shows_no_noise_and_a_jumper_mends_it,
    a_missing_display_blinks_the_led_until_one_comes,
    the_game_survives_a_display_that_drops_out,
    the_game_survives_bus_errors,
    a_crash_restarts_the_toy,
    a_bouncing_button_is_one_gesture,
    a_log_that_nobody_reads_does_not_stop_the_game,
);

impl Person<Pico> {
    /// A game that has had a move from each side.
    fn in_mid_game(model: Model) -> (Self, Heap) {
        let mut person = Self::at(model);
        person.choose("Set up");
        let heap = person.start(Game::Stones1378, 13, &["Hard robot", "You start"]);
        let heap = person.take(Game::Stones1378, heap, 7);
        let heap = person.watch_robot(Game::Stones1378, heap);
        (person, heap)
    }

    fn expect_blinking(&mut self, is_blinking: bool) {
        let before = self.board.led_flashes();
        self.board.wait(1_100);
        let flashes = self.board.led_flashes() - before;
        assert!(if is_blinking {
            flashes >= 2
        } else {
            flashes == 0 && !self.board.led_is_on()
        });
    }
}

fn first_screen(model: Model, module: Module, jumper: Option<u8>) -> Picture {
    let mut board = Pico::boot(model, jumper);
    board.plug(module);
    board.wait(300);
    board.picture()
}

fn right_first_screen(model: Model) -> Picture {
    let picture = first_screen(model, Module::SSD1306, None);
    picture.expect(&["LAST STONE"]);
    picture
}

fn both_controllers_work_at_both_addresses_at_the_real_bus_speed(model: Model) {
    let expected = right_first_screen(model);
    for (module, logged) in [(Module::SSD1306, "Ssd1306"), (Module::SH1106, "Sh1106")] {
        for address in [0x3C, 0x3D] {
            let mut board = Pico::boot(model, None);
            board.use_real_bus_speed();
            board.plug(Module { address, ..module });
            board.wait(300);
            board
                .log()
                .expect(&format!("display: {logged} at {address:#x}"));
            assert_eq!(board.picture(), expected);
            assert_eq!(board.led_flashes(), 0);
        }
    }
}

fn an_ssd1306_lights_up_whatever_its_status(model: Model) {
    let expected = right_first_screen(model);
    for status in [Some(0x00), Some(0x08), Some(0xFF), None] {
        let module = Module {
            status,
            ..Module::SSD1306
        };
        assert_eq!(first_screen(model, module, None), expected, "{module:?}");
    }
}

fn an_sh1106_is_centred_whatever_its_status(model: Model) {
    let expected = right_first_screen(model);
    for status in [Some(0x03), Some(0x06)] {
        let module = Module {
            status,
            ..Module::SH1106
        };
        assert_eq!(first_screen(model, module, None), expected, "{module:?}");
    }
}

fn an_odd_offset_shows_no_noise_and_a_jumper_mends_it(model: Model) {
    let expected = right_first_screen(model);
    for (offset, jumper, spare) in [(0, 10, 0), (4, 12, 126)] {
        let module = Module {
            offset,
            ..Module::SH1106
        };
        let shifted = first_screen(model, module, None);
        let mut rows = shifted.pixels().as_bytes().chunks(128);
        assert!(
            rows.all(|row| row[spare..].starts_with(b"..")),
            "{shifted:?}"
        );
        assert_ne!(shifted.expect(&["LAST STONE"]), &expected);
        assert_eq!(first_screen(model, module, Some(jumper)), expected);
    }
    let unreadable = Module {
        status: None,
        ..Module::SH1106
    };
    first_screen(model, unreadable, None).expect(&["LAST STONE"]);
    assert_eq!(first_screen(model, unreadable, Some(11)), expected);
}

fn a_missing_display_blinks_the_led_until_one_comes(model: Model) {
    let mut person = Person {
        board: Pico::boot(model, None),
        uses_second: true,
    };
    person.expect_blinking(true);
    person.board.log().expect("display: none answers");
    person.board.plug(Module::SH1106);
    person.board.wait(300);
    person.expect_blinking(false);
    person.choose("Play");
}

fn the_game_survives_a_display_that_drops_out(model: Model) {
    let (mut person, heap) = Person::in_mid_game(model);
    let before = person.board.picture();
    person.board.fail_after("unplug", 60);
    person.board.wait(300);
    person
        .board
        .log()
        .expect("display lost: NoAcknowledge(Unknown)");
    person.expect_blinking(true);
    person.step();
    person.confirm();

    let other = Module {
        address: 0x3D,
        ..Module::SH1106
    };
    person.board.plug(other);
    person.board.wait(300);
    person.expect_blinking(false);
    assert_eq!(
        person.board.picture(),
        before,
        "presses in the dark must count for nothing"
    );

    // It loses power for so short a time that no transfer fails.
    person.board.plug(other);
    person.board.wait(1_000);
    assert_eq!(person.board.picture(), before);
    assert!(person.finish(Game::Stones1378, heap, true));
}

fn the_game_survives_bus_errors(model: Model) {
    let (mut person, heap) = Person::in_mid_game(model);
    let before = person.board.picture();
    // An error at each of these bytes cuts every kind of command short.
    let faults = (0..32)
        .map(|bytes| ("nack", bytes))
        .chain([("hold-data", 40), ("hold-clock", 40)]);
    for (count, (fault, bytes)) in faults.enumerate() {
        person.board.fail_after(fault, bytes);
        person.board.wait(200);
        assert_eq!(person.board.log().count("display lost"), count + 1);
        if fault == "hold-clock" {
            person.expect_blinking(true);
            person.board.release_clock();
        }
        person.board.wait(300);
        assert_eq!(
            person.board.picture(),
            before,
            "after {fault} at byte {bytes}"
        );
    }
    assert!(person.finish(Game::Stones1378, heap, true));
}

fn a_crash_restarts_the_toy(model: Model) {
    Person::at(model).survive_a_crash();
}

fn a_bouncing_button_is_one_gesture(model: Model) {
    Person::at(model).bounce();
}

fn a_log_that_nobody_reads_does_not_stop_the_game(model: Model) {
    let mut person = Person::at(model);
    person.overflow_the_log();
    person.confirm();
    person.board.picture().expect(&["You start"]);
}
