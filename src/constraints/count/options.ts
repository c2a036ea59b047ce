/** A number of positions, or a percentage of them such as `'20%'`. */
export type Amount = number | `${number}%`;

/** Either `exactly`, or one or both of `atLeast` and `atMost`. */
export interface CountOptions {
  atLeast?: Amount;
  atMost?: Amount;
  /** A percentage is rounded to the nearest integer number of positions. */
  exactly?: Amount;
}
