import * as z from 'zod';
import { InputError, LimitError } from '../../src/core/errors.ts';
import { memoryFiles } from '../../src/formats/file-system.ts';
import { readRecipe } from '../../src/recipe/recipe-file.ts';
import type { Project } from './project.ts';

/*
 * The URL fragment is `#v1.` followed by a zlib stream in unpadded base64url. The stream holds one
 * line of JSON, `{ recipe, strokes, files: [[path, byteLength]] }`, and then the concatenated file
 * contents. Links are permanent: a new layout needs a new version, and version 1 must stay readable.
 */

const LINK_VERSION = 1;
/** In base64 characters. Messaging programs truncate URLs that are much longer. */
const MAX_PAYLOAD_LENGTH = 64_000;
const NEWLINE_BYTE = 10;

const pointSchema = z.tuple([z.int(), z.int(), z.int().optional()]);
/** Rejects absolute paths and `..`, which would escape the directory of an exported ZIP archive. */
const pathSchema = z
  .string()
  .refine((path) => !/^([a-z]:)?[\\/]|(^|[\\/])\.\.([\\/]|$)/i.test(path));
const headerSchema = z.object({
  recipe: z.looseObject({}),
  strokes: z.array(
    z.union([
      z.object({ pin: z.string(), at: z.array(pointSchema) }),
      z.object({ erase: pointSchema, size: pointSchema }),
    ]),
  ),
  files: z.array(z.tuple([pathSchema, z.int().min(0)])),
});

/** Encodes a project as a URL fragment, including the `#`. */
export async function writeLink({ recipe, strokes, files }: Project): Promise<string> {
  const fileLengths = Object.entries(files).map(([path, bytes]) => [path, bytes.length]);
  const header = `${JSON.stringify({ recipe, strokes, files: fileLengths })}\n`;
  const parts = [header, ...Object.values(files).map((bytes) => new Uint8Array(bytes))];
  const compressed = await transformBytes(new CompressionStream('deflate'), parts);
  const payloadLength = Math.ceil((compressed.length * 4) / 3);
  if (payloadLength > MAX_PAYLOAD_LENGTH) {
    throw new LimitError(
      `A link holds at most ${MAX_PAYLOAD_LENGTH} characters; this project needs ` +
        `${payloadLength}. Export the recipe with its inputs instead.`,
    );
  }
  return `#v${LINK_VERSION}.${compressed.toBase64({ alphabet: 'base64url', omitPadding: true })}`;
}

/** Decodes a URL fragment that `writeLink` wrote, in this or an earlier release. */
export async function readLink(fragment: string): Promise<Project> {
  const [, version, payload = ''] = /^#v(\d+)\.(.*)/.exec(fragment) ?? [];
  if (Number(version) > LINK_VERSION) {
    throw new InputError(
      `The link's version must be at most ${LINK_VERSION}; received ${version}. ` +
        'Open it in a later release of Tilewave.',
      { code: 'unsupported-version' },
    );
  }
  const { recipe, strokes, files } = await decodePayload(payload).catch((cause) => {
    throw new InputError('The link is corrupt or truncated. Request the complete link.', {
      code: 'malformed-link',
      cause,
    });
  });
  const recipeFile = memoryFiles({ link: JSON.stringify(recipe) }).open('link');
  return { recipe: readRecipe(recipeFile), strokes, files };
}

async function decodePayload(payload: string) {
  if (payload.length > MAX_PAYLOAD_LENGTH) {
    throw new RangeError(
      `Expected at most ${MAX_PAYLOAD_LENGTH} characters; received ${payload.length}.`,
    );
  }
  const compressed = Uint8Array.fromBase64(payload, { alphabet: 'base64url' });
  const bytes = await transformBytes(new DecompressionStream('deflate'), [compressed]);
  let offset = bytes.indexOf(NEWLINE_BYTE) + 1;
  const headerText = new TextDecoder().decode(bytes.subarray(0, offset));
  const header = headerSchema.parse(JSON.parse(headerText));
  const files = header.files.map(([path, byteLength]) => {
    offset += byteLength;
    return [path, bytes.slice(offset - byteLength, offset)] as const;
  });
  if (offset !== bytes.length) {
    throw new RangeError(`Expected ${offset} bytes; received ${bytes.length}.`);
  }
  return { ...header, files: Object.fromEntries(files) };
}

function transformBytes(transform: CompressionStream | DecompressionStream, parts: BlobPart[]) {
  return new Response(new Blob(parts).stream().pipeThrough(transform)).bytes();
}
