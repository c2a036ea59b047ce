// The members of the untyped `wavefunctioncollapse` package that the benchmarks use.

declare module 'wavefunctioncollapse/model.js' {
  export default class Model {
    /** The output's width, height and cell count. */
    FMX: number;
    FMY: number;
    FMXxFMY: number;
    /** The tile count. */
    T: number;
    onBoundary(x: number, y: number): boolean;
    initialize(): void;
    clear(): void;
    ban(cell: number, tile: number): void;
    propagate(): void;
    iterate(maxIterations: number, random: () => number): boolean;
    generate(random: () => number): boolean;
  }
}

declare module 'wavefunctioncollapse/overlapping-model.js' {
  import Model from 'wavefunctioncollapse/model.js';

  export default class OverlappingModel extends Model {
    constructor(
      rgba: Uint8Array,
      sampleWidth: number,
      sampleHeight: number,
      window: number,
      width: number,
      height: number,
      wrapsSample: boolean,
      wrapsOutput: boolean,
      symmetryCount: number,
    );
    graphics(rgba: Uint8Array): Uint8Array;
  }
}
