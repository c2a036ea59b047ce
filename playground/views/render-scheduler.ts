/** This many consecutive slow frames lower the resolution in motion. One can have another cause. */
const [MIN_SLOW_FRAME_COUNT, SLOW_FRAME_MS] = [2, 40];
/** This many consecutive fast frames raise it. */
const [MIN_FAST_FRAME_COUNT, FAST_FRAME_MS] = [30, 20];
/** A step halves or doubles the number of pixels. */
const RESOLUTION_STEP = 0.7;
const MIN_RESOLUTION = 0.3;
/** After this long without motion, the view is rendered at full resolution. */
const REST_DELAY_MS = 250;

/** Renders at most once per animation frame, and at a lower resolution while motion is slow. */
export class RenderScheduler {
  readonly #render: (resolution: number) => void;
  #motionResolution = 1;
  #isMoving = false;
  #slowFrameCount = 0;
  #fastFrameCount = 0;
  #frameRequestId = 0;
  #restTimeoutId = 0;

  /** @param render Receives the fraction of the full number of pixels along each axis. */
  constructor(render: (resolution: number) => void) {
    this.#render = render;
  }

  requestFrame(): void {
    this.#frameRequestId ||= requestAnimationFrame(() => {
      this.#frameRequestId = 0;
      const startMs = performance.now();
      const isMoving = this.#isMoving;
      this.#render(isMoving ? this.#motionResolution : 1);
      // Drawing is asynchronous, so its cost shows only in when the next frame starts.
      if (isMoving) requestAnimationFrame(() => this.#recordFrame(performance.now() - startMs));
    });
  }

  /** Requests a frame because the camera has moved. */
  requestMotionFrame(): void {
    this.#isMoving = true;
    this.requestFrame();
    clearTimeout(this.#restTimeoutId);
    this.#restTimeoutId = window.setTimeout(() => {
      this.#isMoving = false;
      if (this.#motionResolution < 1) this.requestFrame();
    }, REST_DELAY_MS);
  }

  dispose(): void {
    cancelAnimationFrame(this.#frameRequestId);
    clearTimeout(this.#restTimeoutId);
  }

  #recordFrame(durationMs: number): void {
    this.#slowFrameCount = durationMs > SLOW_FRAME_MS ? this.#slowFrameCount + 1 : 0;
    this.#fastFrameCount = durationMs < FAST_FRAME_MS ? this.#fastFrameCount + 1 : 0;
    if (this.#slowFrameCount >= MIN_SLOW_FRAME_COUNT) {
      this.#motionResolution = Math.max(MIN_RESOLUTION, this.#motionResolution * RESOLUTION_STEP);
    } else if (this.#fastFrameCount >= MIN_FAST_FRAME_COUNT) {
      this.#motionResolution = Math.min(1, this.#motionResolution / RESOLUTION_STEP);
      this.#fastFrameCount = 0;
    }
  }
}
