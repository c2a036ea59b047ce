import { existsSync } from 'node:fs';
import { InputError, LimitError } from '../core/errors.ts';
import { type OutputFile, readText, removeExtension } from '../formats/file.ts';
import type { Files } from '../formats/file-system.ts';
import type { Box } from '../grid/box.ts';
import { createVector, type Vector } from '../grid/vector.ts';

const MANIFEST_NAME = 'pieces.json';
const MAX_PIECE_COUNT = 1_000_000;

export interface PiecePlan {
  readonly directory: string;
  readonly pieceCount: number;
  readonly missingPieces: readonly (Box & { path: string })[];
  /** Absent if it exists. Write it with the first piece, so that a rejected job leaves no file. */
  readonly manifest: OutputFile | undefined;
}

/** Splits `region` into boxes of `partSize`, in row-major order, clipped at its far edges. */
export function splitRegion({ from, size }: Box, partSize: Vector): Box[] {
  const partCount = Math.ceil(size[0] / partSize[0]) * Math.ceil(size[1] / partSize[1]);
  if (partCount > MAX_PIECE_COUNT) {
    throw new LimitError(
      `The region has ${partCount} pieces, and the limit is ${MAX_PIECE_COUNT}. Write it in ` +
        'several runs.',
    );
  }
  const parts: Box[] = [];
  for (let y = 0; y < size[1]; y += partSize[1]) {
    for (let x = 0; x < size[0]; x += partSize[0]) {
      const offset = [x, y, 0];
      parts.push({
        from: createVector((axis) => from[axis] + offset[axis]),
        size: createVector((axis) => Math.min(partSize[axis], size[axis] - offset[axis])),
      });
    }
  }
  return parts;
}

/**
 * The directory of pieces that replaces the output `file`, and the pieces that it lacks. Writes are
 * atomic, so an existing file is complete. The manifest identifies the job, so that the pieces of
 * two worlds are never mixed.
 *
 * @param worldHash The result of `hashPieceInputs`.
 */
export function planPieces(
  { open }: Files,
  file: string,
  region: Box,
  pieceSize: Vector,
  worldHash: string,
): PiecePlan {
  const stem = removeExtension(file);
  const [directory, extension] = [stem.replace(/\/+$/, ''), file.slice(stem.length)];
  const contents = {
    version: 1,
    ...region,
    piece: pieceSize,
    names: `x{x}_y{y}${extension}`,
    world: worldHash,
  };
  const manifest = { path: `${directory}/${MANIFEST_NAME}`, data: `${JSON.stringify(contents)}\n` };
  const isResuming = existsSync(manifest.path);
  const hasOtherContent = isResuming
    ? readText(open(manifest.path)) !== manifest.data
    : open(directory).entries()?.length;
  if (hasOtherContent) {
    const content = isResuming
      ? 'pieces of different input files, options, region or format'
      : 'other files';
    throw new InputError(`This directory contains ${content}. Remove it, or use another name.`, {
      code: 'protected-file',
      path: directory,
    });
  }
  const pieces = splitRegion(region, pieceSize).map((box) => ({
    ...box,
    path: `${directory}/x${box.from[0]}_y${box.from[1]}${extension}`,
  }));
  const isWritten = pieces.map(({ path }) => existsSync(path));
  // A killed run can leave its last piece without some of its files, so that piece is rewritten.
  const lastWrittenIndex = isWritten.lastIndexOf(true);
  return {
    directory,
    pieceCount: pieces.length,
    missingPieces: pieces.filter((_, index) => !isWritten[index] || index === lastWrittenIndex),
    manifest: isResuming ? undefined : manifest,
  };
}
