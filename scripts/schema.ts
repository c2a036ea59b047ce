// Writes the published JSON Schema of recipes. A test fails when the file is out of date.
import { writeFileSync } from 'node:fs';
import { createRecipeJsonSchema } from '../src/recipe/schema.ts';
import { resolveProjectPath } from './project-path.ts';

const json = JSON.stringify(createRecipeJsonSchema(), null, 2);
writeFileSync(resolveProjectPath('recipe.schema.json'), `${json}\n`);
