/* 1 MB of flash and 256 KB of RAM, though the emulated boards have more. */
MEMORY {
  FLASH : ORIGIN = 0x00000000, LENGTH = 1M
  /* The stack comes first, so that an overflow leaves RAM instead of corrupting the heap. */
  STACK : ORIGIN = 0x20000000, LENGTH = 36K
  RAM : ORIGIN = 0x20009000, LENGTH = 220K
}
_stack_start = ORIGIN(STACK) + LENGTH(STACK);
_stack_end = ORIGIN(STACK);
