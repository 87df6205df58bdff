/* 192 KB of flash and 64 KB of RAM, though the emulated boards have more. */
MEMORY {
  FLASH : ORIGIN = 0x00000000, LENGTH = 192K
  /* The stack comes first, so that an overflow leaves RAM instead of corrupting the heap. */
  STACK : ORIGIN = 0x20000000, LENGTH = 12288
  RAM : ORIGIN = 0x20003000, LENGTH = 53248
}
_stack_start = ORIGIN(STACK) + LENGTH(STACK);
_stack_end = ORIGIN(STACK);
/* Storage apart from the program's, such as a memory-mapped flash chip. A save is read where it lies. */
SAVE = 0x00100000;
