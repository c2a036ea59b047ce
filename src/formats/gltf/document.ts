import {
  type Document,
  GLB_BUFFER,
  type GLTF,
  type JSONDocument,
  Logger,
  PlatformIO,
  VertexLayout,
} from '@gltf-transform/core';
import { ALL_EXTENSIONS } from '@gltf-transform/extensions';
import { InputError } from '../../core/errors.ts';
import { convertDecodeError, type InputFile, readJson, wrapDecodeErrors } from '../file.ts';
import { unpackGlb } from '../glb/container.ts';
import { checkStructure } from './check-structure.ts';
import { parseGltfJson } from './json-schema.ts';

/** Extensions that change geometry, and that are not decoded. */
const UNSUPPORTED_EXTENSIONS = ['KHR_draco_mesh_compression', 'EXT_mesh_gpu_instancing'];
/** A URI with a scheme, or a network path. A single letter is a Windows drive. */
const REMOTE_URI = /^([a-z][a-z\d+.-]+:|[/\\]{2})/i;
const ABSOLUTE_PATH = /^([a-z]:|[/\\])/i;

/** Converts between documents and JSON. It has no access to files or to the network. */
class MemoryIO extends PlatformIO {
  protected readURI(uri: string): never {
    throw new Error(`the resource "${uri}" is not loaded`);
  }

  protected resolve(_base: string, path: string): string {
    return path;
  }

  protected dirname(): string {
    return '';
  }
}

export function createGltfIO(): PlatformIO {
  return new MemoryIO()
    .setLogger(new Logger(Logger.Verbosity.SILENT))
    .setVertexLayout(VertexLayout.SEPARATE)
    .registerExtensions(ALL_EXTENSIONS);
}

/** The JSON of a `.glb` or `.gltf` file, whichever its contents are, and its binary chunk. */
export function readGltfJson(file: InputFile): { json: GLTF.IGLTF; binary?: Uint8Array } {
  return wrapDecodeErrors(file, 'glTF', () => {
    const bytes = file.bytes();
    const { json: text = bytes, binary } = unpackGlb(bytes) ?? {};
    if (!/^\s*\{/.test(new TextDecoder().decode(text.subarray(0, 1024)))) {
      throw new Error('expected the signature "glTF" or a JSON object');
    }
    const json = readJson({ ...file, bytes: () => text }) as GLTF.IGLTF;
    const version = json.asset?.version;
    if (version !== '2.0') throw new Error(`expected asset version 2.0; received ${version}`);
    return { json, binary };
  });
}

/** Reads a glTF file and the local files that it names. */
export async function readGltfDocument(file: InputFile): Promise<Document> {
  const { json: uncheckedJson, binary } = readGltfJson(file);
  try {
    const json = parseGltfJson(uncheckedJson);
    checkExtensions(json);
    const resources = loadResources(json, file);
    if (binary) resources[GLB_BUFFER] = binary as Uint8Array<ArrayBuffer>;
    checkStructure(
      json,
      json.buffers?.map(({ uri }) => resources[uri ?? GLB_BUFFER]?.length) ?? [],
    );
    const io = createGltfIO();
    if (json.extensionsUsed?.some((name) => name.endsWith('_meshopt_compression'))) {
      const { MeshoptDecoder } = await import('meshoptimizer/decoder');
      await MeshoptDecoder.ready;
      io.registerDependencies({ 'meshopt.decoder': MeshoptDecoder });
    }
    return await io.readJSON({ json, resources });
  } catch (cause) {
    throw convertDecodeError(file, 'glTF', cause);
  }
}

function checkExtensions({ extensionsUsed = [], extensionsRequired = [] }: GLTF.IGLTF): void {
  const name =
    [...extensionsUsed, ...extensionsRequired].find((used) =>
      UNSUPPORTED_EXTENSIONS.includes(used),
    ) ??
    extensionsRequired.find(
      (required) => !ALL_EXTENSIONS.some(({ EXTENSION_NAME }) => EXTENSION_NAME === required),
    );
  if (name === undefined) return;
  throw new InputError(`The glTF extension ${name} is not supported. Export the file without it.`, {
    code: 'unsupported-format',
  });
}

/** Reads every external buffer and image, and decodes every data URI. */
function loadResources({ buffers = [], images = [] }: GLTF.IGLTF, file: InputFile) {
  const resources: JSONDocument['resources'] = Object.create(null);
  for (const [index, resource] of [...buffers, ...images].entries()) {
    const { uri } = resource;
    if (uri === undefined) continue;
    if (uri.startsWith('data:')) {
      resource.uri = `data-uri-${index}`;
      resources[resource.uri] = Uint8Array.fromBase64(uri.slice(uri.indexOf(',') + 1));
      continue;
    }
    const path = decodePath(uri);
    if (REMOTE_URI.test(path)) {
      throw new InputError(
        `The file names the URL "${uri}", and only local files are read. ` +
          'Embed the resource, or name it by a relative path.',
        { code: 'unsupported-format' },
      );
    }
    if (ABSOLUTE_PATH.test(path)) {
      throw new InputError(
        `The file names the absolute path "${uri}". Embed the resource, or name it by a relative path.`,
        { code: 'unsupported-format' },
      );
    }
    resources[uri] ??= file.openSibling(path).bytes() as Uint8Array<ArrayBuffer>;
  }
  return resources;
}

/** Some exporters do not escape the percent sign. */
function decodePath(uri: string): string {
  try {
    return decodeURIComponent(uri);
  } catch {
    return uri;
  }
}
