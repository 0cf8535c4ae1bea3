#!/usr/bin/env node
import type { Lang } from '../figure/language.ts';
import { harmless } from '../files/report-text.ts';
import { fileErrorText } from '../files/scene.ts';
import { HELP, readArguments } from './arguments.ts';
import { filesAt } from './disk.ts';
import { open } from './open.ts';
import { outcomeText } from './outcome.ts';
import { save } from './save.ts';
import { serve } from './serve.ts';

async function perform({ command, files, options }: ReturnType<typeof readArguments>): Promise<string> {
  if (options.help) return HELP;
  if (!command) return serve(options);
  const opened = await open(filesAt(files), options, command === 'export');
  if (options.out !== undefined) await save(options.out, opened, options.lang);
  return command === 'run' ? outcomeText(opened, options) : `Saved ${options.out}`;
}

let lang: Lang = 'en';
try {
  const asked = readArguments(process.argv.slice(2));
  ({ lang } = asked.options);
  console.log(await perform(asked));
} catch (error) {
  console.error(`fabric-playground: ${harmless(fileErrorText(error, lang))}`);
  process.exitCode = 1;
}
