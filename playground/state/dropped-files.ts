import { InputError, LimitError } from '../../src/core/errors.ts';
import type { Project } from './project.ts';

/** A `File` from the file picker, or a file or directory from drag and drop. */
export type DroppedItem = File | FileSystemEntry;

const MEGABYTE = 2 ** 20;
const MAX_TOTAL_BYTES = 256 * MEGABYTE;

/** Reads `items` recursively, skipping hidden files. */
export async function readDroppedFiles(items: readonly DroppedItem[]): Promise<Project['files']> {
  const files = (await Promise.all(items.map((item) => listFiles(item, '')))).flat();
  if (files.length === 0) {
    throw new InputError('No files were found. Drop a sample or a tile set.', {
      code: 'file-not-found',
    });
  }
  const totalBytes = files.reduce((sum, [, file]) => sum + file.size, 0);
  if (totalBytes > MAX_TOTAL_BYTES) {
    throw new LimitError(
      `The files must total at most ${MAX_TOTAL_BYTES / MEGABYTE} MB; received ` +
        `${Math.ceil(totalBytes / MEGABYTE)} MB. Open fewer or smaller files.`,
    );
  }
  const entries = files.map(async ([path, file]) => [path, await file.bytes()] as const);
  return Object.fromEntries(await Promise.all(entries));
}

async function listFiles(item: DroppedItem, pathPrefix: string): Promise<[string, File][]> {
  const path = pathPrefix + item.name;
  if (item.name.startsWith('.')) return [];
  if (item instanceof File) return [[path, item]];
  if (item.isFile) {
    const entry = item as FileSystemFileEntry;
    return [[path, await new Promise((resolve, reject) => entry.file(resolve, reject))]];
  }
  const reader = (item as FileSystemDirectoryEntry).createReader();
  const files: [string, File][] = [];
  // `readEntries` returns a directory in batches, and then an empty batch.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (batch.length === 0) return files;
    for (const entry of batch) files.push(...(await listFiles(entry, `${path}/`)));
  }
}
