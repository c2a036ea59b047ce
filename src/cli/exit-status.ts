export const EXIT_STATUS = {
  success: 0,
  /** There is no output, or `verify` found a violation. */
  failure: 1,
  invalidInput: 2,
  /** `EX_SOFTWARE` in sysexits.h. */
  internalError: 70,
  /** 128 plus the number of SIGINT. */
  interrupted: 130,
} as const;
