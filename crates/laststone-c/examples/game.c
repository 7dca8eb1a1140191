#include "game.h" // Declares your board_draw and board_chosen_take. Neither may wait.
#include "laststone.h"

static const uint32_t TAKES[] = {1, 8, 31, 38, 39};
static uint64_t storage[32];
static LaststoneSolver solver;

LaststoneStatus game_play(uint64_t stones, bool *computer_won) {
    LaststonePosition position = {stones, 0};
    bool is_computers_turn = false;

    // A mistake in the set-up also makes the first question fail.
    laststone_init(&solver, storage, sizeof storage / sizeof *storage);
    laststone_set_takes(&solver, TAKES, sizeof TAKES / sizeof *TAKES);
    laststone_set_budget(&solver, 200);

    for (;;) {
        uint64_t take = 0;
        LaststoneStatus status = laststone_legal_move_above(&solver, &position, 0, &take);
        if (status != LASTSTONE_OK || take == 0) {
            *computer_won = !is_computers_turn;
            return status;
        }
        board_draw(position.stones, is_computers_turn);
        if (is_computers_turn) {
            LaststoneAnswer answer;
            status = laststone_solve(&solver, &position, &answer);
            if (status == LASTSTONE_UNFINISHED) {
                continue; // It goes on in the next pass.
            }
            if (status != LASTSTONE_OK) {
                return status;
            }
            take = answer.take != 0 ? answer.take : take;
        } else {
            take = board_chosen_take();
        }
        if (laststone_play(&solver, &position, take) == LASTSTONE_OK) {
            is_computers_turn = !is_computers_turn;
        }
    }
}
