import { useEffect, useState } from 'preact/hooks';
import { showError } from '../state/store.ts';

/**
 * The latest result of `loadResult`, which runs again whenever one of `dependencies` changes. The
 * previous result stays until the next resolves, unless `loadResult` returns `undefined`.
 */
export function useAsyncResult<T>(
  loadResult: () => Promise<T> | undefined,
  dependencies: unknown[],
): T | undefined {
  const [result, setResult] = useState<T>();
  useEffect(() => {
    let isCurrent = true;
    const promise = loadResult();
    if (promise) promise.then((value) => isCurrent && setResult(() => value), showError);
    else setResult(undefined);
    return () => {
      isCurrent = false;
    };
  }, dependencies);
  return result;
}
