import type { ErrorCode } from "./types.js";

/** A call was refused. The city is as it was, and can be used on, unless the message says otherwise. */
export class BurghError extends Error {
  override readonly name = "BurghError";

  constructor(
    /** Why; `"disposed"` if the city was freed before. */
    readonly code: ErrorCode | "disposed",
    message: string,
    /** A word that never changes, to look up a translation by, such as `"no_lanes"`. Empty unless the city refused. */
    readonly reason: string = "",
  ) {
    super(message);
  }
}
