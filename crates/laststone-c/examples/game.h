#ifndef GAME_H
#define GAME_H

#include "laststone.h"

// Your hardware. Neither function may wait. No take yet is a take of 0.
uint64_t board_chosen_take(void);
void board_draw(uint64_t stones, bool is_thinking);

// The person moves first.
LaststoneStatus game_play(uint64_t stones, bool *computer_won);

#endif
