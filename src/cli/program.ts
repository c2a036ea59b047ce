import { createRequire } from 'node:module';
import { Command, type Option } from 'commander';
import { EXIT_STATUS } from './exit-status.ts';
import { createCommandOption, createJobOptions, createWorldOptions } from './flags.ts';
import { runGenerateCommand } from './generate.ts';
import { reportError } from './report-error.ts';
import type { Terminal } from './terminal.ts';

const GENERATE_EXAMPLES = `
Examples:
  tilewave generate cave.png -o out.png
  tilewave generate cave.png -o out.png --size 128x96 --symmetry all --seed 7
  tilewave generate brick.png -o texture.png --wrap xy --scale 4
  tilewave generate tiles/ --match edges -o board.png --size 20
  tilewave generate level.tmx -o bigger.tmx --size 200
  tilewave generate level.tmx -o road.tmx --size 200 --connected 5,10:190,185=Road
  tilewave generate island.vox -o world.glb
  tilewave generate recipe.yaml --count 4`;

const VERIFY_EXAMPLES = `
Example:
  tilewave verify out.png --against cave.png --symmetry all`;

/**
 * Runs the command line `args`, which excludes the program's name, and returns its exit status.
 * Every command except `generate` is imported on demand, to keep start-up short.
 */
export async function runCommand(args: readonly string[], terminal: Terminal): Promise<number> {
  let status: number = EXIT_STATUS.success;
  // A command that `args` does not name can neither run nor print its help.
  const addOptions = (command: Command, createOptions: () => Option[]) => {
    if (!args.includes(command.name())) return;
    for (const option of createOptions()) command.addOption(option);
  };
  const program = new Command('tilewave')
    .description(
      'Generates images, maps and voxel models from a sample, by Wave Function Collapse.',
    )
    .version(createRequire(import.meta.url)('../../package.json').version)
    .configureOutput({ writeOut: terminal.out, writeErr: terminal.err })
    .addHelpText('after', GENERATE_EXAMPLES)
    .exitOverride();

  const generateCommand = program
    .command('generate')
    .description('learn from samples, a tile set or a recipe, and write an output')
    .argument('<input...>', 'images, maps, voxels, text or CSV grids, a tile set, or a recipe')
    .option('-o, --output <file>', 'where to write; the extension selects the format')
    .addOption(createCommandOption('saveRecipe'))
    .addOption(createCommandOption('saveModel'))
    .option('--json', 'print the outcome and statistics as JSON')
    .addOption(createCommandOption('workers'))
    .addOption(createCommandOption('force'))
    .addHelpText('after', GENERATE_EXAMPLES)
    .action(async (inputPaths, flags) => {
      status = await runGenerateCommand(inputPaths, flags, terminal);
    });
  addOptions(generateCommand, () => createJobOptions({ isSearching: true }));

  const worldCommand = program
    .command('world')
    .description('write any region of an endless world')
    .argument('<input...>', 'as for generate')
    .option('-o, --output <file>', 'where to write; the extension selects the format')
    .option('--json', 'print the outcome as JSON')
    .addOption(createCommandOption('workers'))
    .addOption(createCommandOption('force'))
    .action(async (inputPaths, flags) => {
      const { runWorldCommand } = await import('./world.ts');
      status = await runWorldCommand(inputPaths, flags, terminal);
    });
  addOptions(worldCommand, () => createWorldOptions());

  const inspectCommand = program
    .command('inspect')
    .description('measure the model, and find problems that would degrade an output')
    .argument('<input...>', 'as for generate')
    .option('-o, --output <file.html>', 'write an HTML report of the tiles and their adjacency')
    .option('--json', 'print the measurements and findings as JSON')
    .action(async (inputPaths, flags) => {
      const { runInspectCommand } = await import('./inspect.ts');
      status = await runInspectCommand(inputPaths, flags, terminal);
    });
  addOptions(inspectCommand, () => createJobOptions({ isSearching: false }));

  const verifyCommand = program
    .command('verify')
    .description('check that an output contains only what its inputs allow')
    .argument('<file>', 'the output to check')
    .requiredOption('--against <input...>', 'the inputs, with the flags that generated it')
    .option('--json', 'print the violations as JSON')
    .addOption(createCommandOption('from'))
    .addHelpText('after', VERIFY_EXAMPLES)
    .action(async (file, flags) => {
      const { runVerifyCommand } = await import('./verify.ts');
      status = await runVerifyCommand(file, flags, terminal);
    });
  addOptions(verifyCommand, () => createJobOptions({ isSearching: false }));

  const playCommand = program
    .command('play')
    .description('open the playground in a browser, from a server on this machine')
    .argument('[input...]', 'what to open instead of the first example')
    .addOption(createCommandOption('port'))
    .action(async (inputPaths, flags) => {
      const { runPlayCommand } = await import('./play.ts');
      status = await runPlayCommand(inputPaths, flags, terminal);
    });
  addOptions(playCommand, () => createJobOptions({ isSearching: true }));

  try {
    await program.parseAsync(args, { from: 'user' });
    return status;
  } catch (error) {
    return reportError(error, terminal);
  }
}
