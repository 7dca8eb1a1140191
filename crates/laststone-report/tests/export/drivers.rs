//! Programs that hold many exported players, each under the prefix `gN`.
//!
//! They read lines of a player's N, a task and some numbers. Task 0 prints the value, the best take
//! and the best move; task 1 every move; and task 2 the best move of a sum. Each ends with `;`.

use laststone_report::export::Language;

pub struct Driver {
    pub lang: Language,
    pub extension: &'static str,
    /// How to name the file of the player `gN`, and how to give it a task.
    include: &'static str,
    player: &'static str,
    sum: &'static str,
    main: &'static str,
}

pub const ALL: [Driver; 3] = [C, RUST, PYTHON];

const C: Driver = Driver {
    lang: Language::C,
    extension: "c",
    include: r#"
#include "gN.c"
#include <inttypes.h>
#include <stdio.h>
static bool showN(GNLeaves leaves, void *unused) {
    (void)unused;
    for (size_t at = 0; at < leaves.count; at++) printf(" %" PRIu64, leaves.numbers[at]);
    printf(";");
    return false;
}
"#,
    player: r#"
    if (game == N) {
        GNLeaves leaves;
        if (task == 0) printf("%" PRIu64 ";%" PRIu64 ";", (uint64_t)VALUE, (uint64_t)TAKE);
        if (task == 0 && gN_best_move(POSITION, &leaves)) showN(leaves, NULL);
        if (task == 1) gN_moves(POSITION, showN, NULL);
        SUM
    }"#,
    sum: r#"size_t which;
        if (task == 2 && gN_best_sum_move(n, count, &which, &leaves)) {
            printf("%d;", (int)which);
            showN(leaves, NULL);
        }"#,
    main: r#"
int main(void) {
    unsigned game, task, count;
    uint64_t n[16] = {0};
    while (scanf("%u %u %u", &game, &task, &count) == 3) {
        for (unsigned at = 0; at < count; at++) {
            if (scanf("%" SCNu64, &n[at]) != 1) return 2;
        }
        PLAYERS
        printf("\n");
    }
    return 0;
}
"#,
};

const RUST: Driver = Driver {
    lang: Language::Rust,
    extension: "rs",
    include: "include!(\"gN.rs\");\n",
    player: r#"
        if *game == N {
            if *task == 0 {
                let (value, take) = (VALUE, TAKE);
                print!("{};{take};", u128::from(value));
                gN_best_move(POSITION).map(|leaves| show(&leaves));
            } else if *task == 1 {
                gN_moves(POSITION, |leaves| show(&leaves));
            }
            SUM
        }"#,
    sum: r#"if *task == 2 && let Some((which, leaves)) = gN_best_sum_move(n) {
                print!("{which};");
                show(&leaves);
            }"#,
    main: r#"
fn show(leaves: &[u64]) -> bool {
    leaves.iter().for_each(|number| print!(" {number}"));
    print!(";");
    false
}

fn main() {
    for line in std::io::stdin().lines() {
        let words = Vec::from_iter(line.unwrap().split(' ').map(|word| word.parse::<u64>().unwrap()));
        let [game, task, _, n @ ..] = &words[..] else { panic!() };
        PLAYERS
        println!();
    }
}
"#,
};

const PYTHON: Driver = Driver {
    lang: Language::Python,
    extension: "py",
    include: "from gN import *\n",
    player: r#"
    if game == N:
        if task == 0:
            show([int(VALUE)], [TAKE], gN_best_move(POSITION))
        elif task == 1:
            show(*gN_moves(POSITION))
        SUM"#,
    sum: r#"elif found := gN_best_sum_move(n):
            show(found[:1], found[1])"#,
    main: r#"
import sys
def show(*rows):
    print("".join(" ".join(map(str, row)) + ";" for row in rows if row is not None), end="")
for line in sys.stdin:
    game, task, _, *n = map(int, line.split())
    PLAYERS
    print()
"#,
};

/// What a player's code has.
pub struct Functions {
    /// How many numbers `best_move` takes, and how many `wins` or `grundy`.
    pub width: usize,
    pub value_width: usize,
    pub value: &'static str,
    pub has_takes: bool,
    pub has_sums: bool,
}

impl Driver {
    /// The lines that name the files of `count` players.
    pub fn includes(&self, count: usize) -> String {
        String::from_iter((0..count).map(|number| numbered(self.include, number)))
    }

    pub fn program(&self, players: &[&Functions]) -> String {
        let numbers = |count| Vec::from_iter((0..count).map(|at| format!("n[{at}]"))).join(", ");
        let each = players.iter().enumerate().map(|(number, has)| {
            let text = self
                .player
                .replace("SUM", if has.has_sums { self.sum } else { "" });
            let text = text.replace("POSITION", &numbers(has.width));
            let text = text.replace(
                "VALUE",
                &format!("gN_{}({})", has.value, numbers(has.value_width)),
            );
            let take = if has.has_takes {
                "gN_best_take(n[0])"
            } else {
                "0"
            };
            numbered(&text.replace("TAKE", take), number)
        });
        self.includes(players.len()) + &self.main.replace("PLAYERS", &String::from_iter(each))
    }
}

fn numbered(text: &str, number: usize) -> String {
    let marks = ["gN", "GN", "showN", "== N"].into_iter();
    marks.fold(text.into(), |text: String, mark| {
        text.replace(mark, &mark.replace('N', &number.to_string()))
    })
}
