#!/usr/bin/env node
import { errorText } from '../player/error-text.ts';
import { HELP, readArguments } from './arguments.ts';
import { exportFile } from './export.ts';
import { run } from './run.ts';
import { serve } from './serve.ts';

try {
  const { command, files, options } = readArguments(process.argv.slice(2));
  if (options.help) console.log(HELP);
  else if (command === 'run') console.log(await run(files, options));
  else if (command === 'export') console.log(await exportFile(files, options));
  else console.log(await serve(options));
} catch (error) {
  console.error(`fabric-playground: ${errorText(error, 'en')}`);
  process.exitCode = 1;
}
