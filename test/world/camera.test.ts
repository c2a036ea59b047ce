import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';

test('the example game loop renders the world around its camera, and exits', () => {
  const screen = execFileSync('node', ['examples/camera.js', '3'], { encoding: 'utf8' });
  expect(screen).toContain('Camera at 2,1');
  expect(new Set(screen.match(/38;2;\d+;\d+;\d+/g)).size).toBeGreaterThan(3);
});
