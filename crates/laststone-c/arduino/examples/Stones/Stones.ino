// Take 1, 3, 7 or 8 stones, and try to get the last. Type your takes in the serial monitor.
#include <Arduino.h>
#include <laststone.h>

static const uint32_t TAKES[] = {1, 3, 7, 8};
static uint64_t storage[8];
static LaststoneSolver solver;
static LaststonePosition position = {100, 0};
static bool is_my_turn = true;

void setup() {
    Serial.begin(9600);
    laststone_init(&solver, storage, 8);
    laststone_set_takes(&solver, TAKES, 4);
    laststone_set_budget(&solver, 200);
}

// It never waits, so there is time for lights and buttons too.
void loop() {
    uint64_t take = 0;
    LaststoneAnswer answer;
    if (!is_my_turn && Serial.available() > 0) {
        take = Serial.read() - '0';
    } else if (is_my_turn && laststone_solve(&solver, &position, &answer) == LASTSTONE_OK) {
        take = answer.wins ? answer.take : 1;
    }
    if (laststone_play(&solver, &position, take) == LASTSTONE_OK) {
        Serial.print(is_my_turn ? F("I take ") : F("You take "));
        Serial.print(static_cast<unsigned>(take));
        Serial.print(F(", leaving "));
        Serial.println(static_cast<unsigned long>(position.stones));
        is_my_turn = !is_my_turn;
    }
}
