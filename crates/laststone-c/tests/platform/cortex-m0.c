// Start-up, and the emulator's console, for QEMU's micro:bit. QEMU itself loads and clears the RAM.
#include "platform.h"

#include <stdint.h>

enum { WRITE_TEXT = 0x04, EXIT = 0x18, FINISHED = 0x20026, FAILED = 0x20023 };

extern char stack_top[];
int main(void);

static void semihost(uintptr_t operation, uintptr_t argument) {
    __asm__ volatile("mov r0, %0\n mov r1, %1\n bkpt 0xAB"
                     :
                     : "r"(operation), "r"(argument)
                     : "r0", "r1", "memory");
}

void print(const char *text) { semihost(WRITE_TEXT, (uintptr_t)text); }

void finish(bool passed) {
    for (;;) {
        semihost(EXIT, passed ? FINISHED : FAILED);
    }
}

static void fault(void) { finish(false); }

__attribute__((used, section(".vectors"))) static const uintptr_t VECTORS[] = {
    (uintptr_t)stack_top, (uintptr_t)main, (uintptr_t)fault, (uintptr_t)fault};
