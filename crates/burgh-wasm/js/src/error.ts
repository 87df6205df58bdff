import type { ErrorCode } from "./types.js";

/** A call was refused. The city is as it was, and can be used on. */
export class BurghError extends Error {
  override readonly name = "BurghError";

  constructor(
    /** Why; `"disposed"` if the city was freed before. */
    readonly code: ErrorCode | "disposed",
    message: string,
  ) {
    super(message);
  }
}
