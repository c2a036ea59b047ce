// Preloaded with `node --require`. The variable FAULT is "<fault name> <call number, from 1>".
const fs = require('node:fs');
const workerThreads = require('node:worker_threads');

const [faultName, faultyCallNumber] = process.env.FAULT.split(' ');

/**
 * Replaces one call of `owner[method]` by `replacement(callOriginal, args)`. Any arguments of
 * `callOriginal` override the leading original ones.
 */
function interceptCall(owner, method, replacement) {
  const original = owner[method];
  let callCount = 0;
  owner[method] = function (...args) {
    const callOriginal = (...overrides) => original.apply(this, Object.assign(args, overrides));
    const isFaulty = ++callCount === Number(faultyCallNumber);
    return isFaulty ? replacement.call(this, callOriginal, args) : callOriginal();
  };
}

/** Calls `fail` during the job. With --workers, that is in the workers, which preload this file. */
function injectFailure(fail) {
  if (workerThreads.isMainThread && process.argv.includes('--workers')) {
    workerThreads.Worker = class extends workerThreads.Worker {
      constructor(url, options) {
        super(url, { ...options, execArgv: ['--require', __filename] });
      }
    };
    return;
  }
  interceptCall(fs, 'accessSync', fail);
  require('node:module').syncBuiltinESMExports();
}

const FAULTS = {
  interrupt: () =>
    interceptCall(fs, 'writeFileSync', (callOriginal) => {
      process.kill(process.pid, 'SIGINT');
      callOriginal();
    }),
  'full-disk': () =>
    interceptCall(fs, 'writeFileSync', (callOriginal, [path, data]) => {
      callOriginal(path, data.slice(0, 5));
      throw Object.assign(new Error('no space left on device'), { code: 'ENOSPC' });
    }),
  'dead-worker': () =>
    interceptCall(workerThreads.Worker.prototype, 'postMessage', function () {
      this.terminate();
    }),
  'internal-error': () =>
    injectFailure(() => {
      throw new TypeError('injected error', { cause: new Error('injected cause') });
    }),
  'long-string': () => injectFailure(() => 'x'.repeat(2 ** 30)),
  'large-buffer': () => injectFailure(() => new ArrayBuffer(2 ** 50)),
};

FAULTS[faultName]();
