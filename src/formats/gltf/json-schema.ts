import type { GLTF } from '@gltf-transform/core';
import * as z from 'zod';
import { clamp } from '../../core/clamp.ts';

/** The largest value of a factor that glTF does not bound. It is finite in single precision. */
const MAX_FACTOR = 1e30;
const MAX_TEXTURE_SET = 9;

const createObject = (shape: z.ZodRawShape) => z.looseObject(shape).partial();
const createList = (shape: z.ZodRawShape) =>
  z.array(createObject({ name: z.string().nullable(), ...shape }));
/** Exporters exceed the range of a factor, often by a rounding error, so it is clamped. */
const createFactor = (min: number, max = MAX_FACTOR) =>
  z.number().transform((value) => clamp(value, min, max));
const createNumbers = (length: number, item: z.ZodType = z.number()) =>
  z.array(item).length(length);
const assignSchema = (keys: string, schema: z.ZodType) =>
  Object.fromEntries(keys.split(/\s+/).map((key) => [key, schema]));

const INDEX = z.int().nonnegative();
const FRACTION = createFactor(0, 1);
const TEXTURE_SET = INDEX.max(MAX_TEXTURE_SET);

const TEXTURE_INFO = createObject({
  texCoord: TEXTURE_SET,
  scale: z.number(),
  strength: FRACTION,
  extensions: createObject({
    KHR_texture_transform: createObject({
      offset: createNumbers(2),
      rotation: z.number(),
      scale: createNumbers(2),
      texCoord: TEXTURE_SET,
    }),
  }),
}).extend({ index: INDEX });

/** The keys of a material and of its extensions. Each has the same type wherever it occurs. */
const MATERIAL_PROPERTIES = {
  ...assignSchema(
    `metallicFactor roughnessFactor glossinessFactor clearcoatFactor clearcoatRoughnessFactor
    sheenRoughnessFactor transmissionFactor diffuseTransmissionFactor iridescenceFactor
    anisotropyStrength specularFactor`,
    FRACTION,
  ),
  ...assignSchema(
    `alphaCutoff emissiveStrength thicknessFactor dispersion iridescenceThicknessMinimum
    iridescenceThicknessMaximum`,
    createFactor(0),
  ),
  ...assignSchema('baseColorFactor diffuseFactor', createNumbers(4, FRACTION)),
  ...assignSchema(
    'emissiveFactor sheenColorFactor attenuationColor diffuseTransmissionColorFactor',
    createNumbers(3, FRACTION),
  ),
  specularColorFactor: createNumbers(3, createFactor(0)),
  attenuationDistance: createFactor(1 / MAX_FACTOR),
  anisotropyRotation: z.number(),
  iridescenceIor: createFactor(1),
  ior: z.union([z.literal(0), createFactor(1)]),
  ...assignSchema(
    `baseColorTexture metallicRoughnessTexture normalTexture occlusionTexture emissiveTexture
    diffuseTexture specularGlossinessTexture clearcoatTexture clearcoatRoughnessTexture
    clearcoatNormalTexture sheenColorTexture sheenRoughnessTexture transmissionTexture
    diffuseTransmissionTexture diffuseTransmissionColorTexture iridescenceTexture
    iridescenceThicknessTexture anisotropyTexture specularTexture specularColorTexture
    thicknessTexture`,
    TEXTURE_INFO,
  ),
};
const MATERIAL_PART = createObject(MATERIAL_PROPERTIES);
const WRAP_MODE = z.literal([33071, 33648, 10497]);

const DOCUMENT = createObject({
  extensionsUsed: z.array(z.string()),
  extensionsRequired: z.array(z.string()),
  scene: INDEX,
  scenes: createList({ nodes: z.array(INDEX) }),
  nodes: createList({
    children: z.array(INDEX),
    matrix: createNumbers(16),
    translation: createNumbers(3),
    rotation: createNumbers(4),
    scale: createNumbers(3),
  }),
  meshes: createList({
    primitives: createList({ attributes: z.record(z.string(), INDEX), mode: INDEX.max(6) }),
  }),
  accessors: createList({ normalized: z.boolean() }),
  bufferViews: createList({ byteStride: INDEX }),
  buffers: createList({ uri: z.string() }),
  images: createList({ uri: z.string(), mimeType: z.string(), bufferView: INDEX }),
  textures: createList({}),
  samplers: createList({
    magFilter: z.literal([9728, 9729]),
    minFilter: z.literal([9728, 9729, 9984, 9985, 9986, 9987]),
    wrapS: WRAP_MODE,
    wrapT: WRAP_MODE,
  }),
  materials: createList({
    ...MATERIAL_PROPERTIES,
    alphaMode: z.enum(['OPAQUE', 'MASK', 'BLEND']),
    doubleSided: z.boolean(),
    pbrMetallicRoughness: MATERIAL_PART,
    extensions: createObject({
      // Here `specularFactor` is a color.
      KHR_materials_pbrSpecularGlossiness: MATERIAL_PART.extend({
        specularFactor: createNumbers(3, FRACTION).optional(),
      }),
    }).catchall(MATERIAL_PART),
  }),
});

/**
 * Checks the type of each value that glTF-Transform would copy unchecked into a module or an
 * output. Returns a copy of `json` in which the factors of materials are in range.
 */
export function parseGltfJson(json: unknown): GLTF.IGLTF {
  const { data, error } = DOCUMENT.safeParse(json);
  if (!error) return data as unknown as GLTF.IGLTF;
  const [{ path, message }] = error.issues;
  throw new Error(`${z.core.toDotPath(path)}: ${message.replace(/^Invalid \w+: /, '')}`);
}
