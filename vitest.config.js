// No test measures speed. The timeouts only end a test that hangs, so they allow for a loaded machine.
export default { test: { testTimeout: 60_000, hookTimeout: 60_000, maxWorkers: '100%' } };
