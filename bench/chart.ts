// Usage: npm run --silent bench -- ... --json | node bench/chart.ts > chart.svg
// Plots each problem's speedup over its fastest peer against that peer's time, on log scales.
import { findFastestPeer, getSpeedup, readResults } from './results.ts';

const comparisons = readResults().flatMap((result) => {
  const speedup = getSpeedup(result);
  return speedup === null ? [] : [{ peerMs: findFastestPeer(result).ms, speedup }];
});

const [LEFT, TOP, WIDTH, HEIGHT] = [64, 20, 620, 360];
const getX = (ms: number) => LEFT + (WIDTH * (Math.log10(ms) + 1.5)) / 6;
const getY = (speedup: number) => TOP + HEIGHT - (HEIGHT * (Math.log10(speedup) + 0.5)) / 4;
const renderText = (x: number, y: number, text: string, anchor = 'middle') =>
  `<text x="${x.toFixed(1)}" y="${y.toFixed(1)}" text-anchor="${anchor}">${text}</text>`;

const gridLines = [1, 10, 100, 1000].map(
  (speedup) =>
    `<path d="M${LEFT} ${getY(speedup)}h${WIDTH}" stroke="${speedup === 1 ? '#c2562f' : '#ddd'}"/>` +
    renderText(LEFT - 8, getY(speedup) + 4, `${speedup}x`, 'end'),
);
const tickLabels = [0.1, 1, 10, 100, 1000, 10000].map((ms) =>
  renderText(getX(ms), TOP + HEIGHT + 18, ms < 1000 ? `${ms} ms` : `${ms / 1000} s`),
);
const points = comparisons.map(
  ({ peerMs, speedup }) =>
    `<circle cx="${getX(peerMs).toFixed(1)}" cy="${getY(speedup).toFixed(1)}" r="4"/>`,
);

console.log(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 710 430" font-family="sans-serif" font-size="13">
<title>Speed against the fastest other solver</title>
<rect width="710" height="430" rx="6" fill="#fff"/>
${[...gridLines, ...tickLabels].join('\n')}
${renderText(LEFT, TOP + 6, 'How many times faster Tilewave is. Each dot is a problem.', 'start')}
${renderText(LEFT + WIDTH / 2, TOP + HEIGHT + 40, 'Time of the fastest other solver')}
<g fill="#1d5b96" fill-opacity="0.65">
${points.join('\n')}
</g>
</svg>`);
