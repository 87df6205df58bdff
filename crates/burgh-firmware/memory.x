/* 256 KB each of flash and RAM, though the emulated boards have more. */
MEMORY {
  FLASH : ORIGIN = 0x00000000, LENGTH = 256K
  /* The stack comes first, so that an overflow leaves RAM instead of corrupting the heap. */
  STACK : ORIGIN = 0x20000000, LENGTH = 40K
  RAM : ORIGIN = 0x2000A000, LENGTH = 216K
}
_stack_start = ORIGIN(STACK) + LENGTH(STACK);
_stack_end = ORIGIN(STACK);
