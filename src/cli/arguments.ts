import { parseArgs } from 'node:util';

export const HELP = `Simulators for Microsoft Fabric and the lakehouse.

  fabric-playground [--port N]                 Serve the site on this computer only (port 4700)
  fabric-playground run FILE [--json]          Print the outcome of a scenario or lesson
  fabric-playground export FILE --out X.html   Save it as one page that runs offline
  fabric-playground export FILE --out X.svg    Save its figure

  --step N       The step to show. By default, the last
  --lang en|pt   English or Brazilian Portuguese
  --help         This text`;

const OPTIONS = {
  help: { type: 'boolean', short: 'h' },
  port: { type: 'string' },
  json: { type: 'boolean' },
  out: { type: 'string' },
  step: { type: 'string' },
  lang: { type: 'string' },
} as const;

export function readArguments(args: string[]) {
  const { values: options, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  const [command, ...files] = positionals;
  if (command !== undefined && command !== 'run' && command !== 'export') {
    throw new Error(`"${command}" is not a command; use run or export, or see --help.`);
  }
  if (command && files.length === 0 && !options.help) throw new Error(`${command} needs a file; see --help.`);
  if (options.lang !== undefined && !/^(en|pt)\b/i.test(options.lang))
    throw new Error(`--lang is "${options.lang}"; use en or pt.`);
  return { command, files, options };
}

export type Options = ReturnType<typeof readArguments>['options'];

export function wholeNumber(name: string, typed: string, most: number): number {
  if (/^\d+$/.test(typed) && Number(typed) <= most) return Number(typed);
  throw new Error(`--${name} is "${typed}"; use a whole number from 0 to ${most}.`);
}
