import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import Ajv from 'ajv';
import { expect, test } from 'vitest';
import { createFiles } from '../../../src/formats/file-system.ts';
import { readLdtk } from '../../../src/formats/ldtk/source.ts';

/** Contains LDtk's schema and sample projects, which this repository does not redistribute. */
const SAMPLE_DIRECTORY = process.env.LDTK_SAMPLES;

test("LDtk's sample projects with a generated level conform to LDtk's schema", ({ skip }) => {
  skip(!SAMPLE_DIRECTORY, 'LDTK_SAMPLES is not set');
  const schema = JSON.parse(readFileSync(join(SAMPLE_DIRECTORY, 'JSON_SCHEMA.json'), 'utf8'));
  const validate = new Ajv({ strict: false, validateSchema: false }).compile(schema);
  const disk = createFiles({
    readFile: readFileSync,
    listDirectory: () => undefined,
    toAbsolutePath: resolve,
  });
  const names = readdirSync(SAMPLE_DIRECTORY).filter((name) => name.endsWith('.ldtk'));
  expect(names).not.toEqual([]);
  for (const name of names) {
    const { samples, codecs } = readLdtk([disk.open(join(SAMPLE_DIRECTORY, name))], { warn() {} });
    const grid = samples[0].crop([3, 3], [40, 30]);
    const [{ data }] = codecs.ldtk.write(grid, disk.target('new.ldtk'), () => {});
    validate(JSON.parse(data));
    expect(validate.errors, name).toBeNull();
  }
});
