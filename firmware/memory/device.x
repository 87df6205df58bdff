/* `cortex-m-rt` looks here for the handlers of the board's interrupts. There are none. */
