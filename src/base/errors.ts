/** A mistake in the inputs, config or environment. Its message names the cause and the fix, and needs no stack. */
export class UsageError extends Error {}

export const errorMessage = (error: unknown): string => (error instanceof Error ? error.message : String(error));
