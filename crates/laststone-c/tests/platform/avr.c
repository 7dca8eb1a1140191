// The serial port of an ATmega328P. simavr has no exit status, so xtask reads it from a line.
#include "platform.h"

#include <avr/io.h>

void print(const char *text) {
    UCSR0B = _BV(TXEN0);
    for (; *text != '\0'; text++) {
        loop_until_bit_is_set(UCSR0A, UDRE0);
        UDR0 = (uint8_t)*text;
    }
}

void finish(bool passed) {
    print(passed ? "=0\n" : "=1\n");
    for (;;) {
    }
}
