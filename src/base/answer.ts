/** Yes, no, or undefined for a maybe. Whoever asks takes the side of a maybe that does harm. */
export type Answer = boolean | undefined;

export const not = (answer: Answer): Answer => (answer === undefined ? undefined : !answer);

export const all = (answers: readonly Answer[]): Answer =>
  answers.includes(false) ? false : answers.includes(undefined) ? undefined : true;
