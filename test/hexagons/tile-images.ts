import { encodePng } from '../../src/formats/index.ts';
import { Grid } from '../../src/index.ts';
import { memoryFiles } from '../../src/job/index.ts';
import { loadInputs } from '../../src/job/load-inputs.ts';
import { resolvePlan } from '../../src/job/resolve-plan.ts';
import { runPlan } from '../../src/job/run-plan.ts';
import { TRANSPARENT } from '../../src/render/color.ts';

export const [GRASS, ROAD, OUTLINE] = ['#40a040', '#c09050', '#202020'];

/** The outward normal of side `index`, counterclockwise from east or, on a flat hexagon, northeast. */
export function getNormal(cell, index) {
  const angle = ((index + (cell === 'hex' ? 0 : 0.5)) * Math.PI) / 3;
  return [Math.cos(angle), -Math.sin(angle)];
}

/**
 * A regular hexagon 52 pixels from side to side, with `padding` above it and to its left.
 *
 * @param getColor Takes the nearest side, the distance along it from its middle, and the depth.
 */
export function drawHexagon(cell, getColor, padding = 0) {
  const size = cell === 'hex' ? [52, 60] : [60, 52];
  return Grid.from([size[0] + padding, size[1] + padding], (column, row) => {
    const [x, y] = [column, row].map((it, axis) => it + 0.5 - padding - size[axis] / 2);
    const normals = [0, 1, 2, 3, 4, 5].map((side) => getNormal(cell, side));
    const heights = normals.map(([normalX, normalY]) => x * normalX + y * normalY);
    const side = heights.indexOf(Math.max(...heights));
    const along = x * normals[side][1] - y * normals[side][0];
    return heights[side] > 26 ? TRANSPARENT : getColor(side, along, 26 - heights[side]);
  });
}

/** A directory `tiles` of grass, a straight road, a bend and a dead end, each in one orientation. */
export function createRoadFiles(cell, { padding = 0, outlineWidth = 0 } = {}) {
  const roadSides = { grass: [], road: [0, 3], bend: [0, 2], end: [1] };
  const entries = Object.entries(roadSides).map(([name, sides]) => {
    const getColor = (side, along, depth) => {
      if (depth < outlineWidth) return OUTLINE;
      return sides.includes(side) && Math.abs(along) < 6 ? ROAD : GRASS;
    };
    return [`tiles/${name}.png`, encodePng(drawHexagon(cell, getColor, padding))];
  });
  return Object.fromEntries(entries);
}

/** Runs a recipe, and returns its inputs, its files by path and the codes of its warnings. */
export async function runRecipe(recipe, contents = {}) {
  const codes = [];
  const warn = ({ code }) => codes.push(code);
  const inputs = await loadInputs({ version: 1, ...recipe }, memoryFiles(contents), warn);
  const [result] = await Array.fromAsync(runPlan(await resolvePlan(inputs, warn), warn));
  const files = Object.fromEntries(result.files.map(({ path, data }) => [path, data]));
  return { inputs, files, codes };
}
