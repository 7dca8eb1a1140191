// Plays the manual's game loop, against a person who tries each take from 0 to 40 in turn.
#include "../examples/game.h"
#include "check.h"

static uint64_t next_take;
static uint32_t thinking_frames;
static uint32_t longest_thought;

uint64_t board_chosen_take(void) {
    next_take = next_take < 40 ? next_take + 1 : 0;
    return next_take;
}

void board_draw(uint64_t stones, bool is_thinking) {
    CHECK(stones > 0);
    thinking_frames = is_thinking ? thinking_frames + 1 : 0;
    longest_thought = thinking_frames > longest_thought ? thinking_frames : longest_thought;
}

int main(void) {
    // Heap 0 loses, and so does the heap one period on.
    bool computer_won = false;
    CHECK(game_play(11757, &computer_won) == LASTSTONE_OK && computer_won);
    CHECK(longest_thought > 100);
    CHECK(game_play(1, &computer_won) == LASTSTONE_OK && !computer_won);
    print("ok: the manual's game loop\n");
    finish(true);
}
