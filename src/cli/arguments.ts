import { parseArgs } from 'node:util';

export const HELP = `Simulators for Microsoft Fabric and the lakehouse.

  fabric-playground [--port N]                 Serve the site on this computer only (port 4700)
  fabric-playground run FILE [--json]          Print the outcome of a scenario or lesson
  fabric-playground run FILES... [--json]      Replay your own exports, extracts, events or Delta table
  fabric-playground export FILE --out X.html   Save it as one page that runs offline
  fabric-playground export FILE --out X.svg    Save its figure

  --step N       The step to show. By default, the last
  --lang en|pt   English or Brazilian Portuguese
  --help         This text

With your own files:
  --sim NAME     capacity, delta, scd or streaming. By default, the files decide
  --ID VALUE     Answer a question or change a guess, such as --date-order day-first. Each run lists its own
  --out X.csv    Save the dimension (scd)
  --out X.zip    Save the simulated tables as real Delta files (delta)
  --out X.jsonl  Save the run with its data and without e-mail addresses, to open again`;

const OPTIONS = {
  help: { type: 'boolean', short: 'h' },
  port: { type: 'string' },
  json: { type: 'boolean' },
  out: { type: 'string' },
  step: { type: 'string' },
  lang: { type: 'string' },
  sim: { type: 'string' },
} as const;

export function readArguments(args: string[]) {
  // The files decide which questions there are, so `run` takes any other option as an answer.
  const ids = (args.includes('run') ? args : [])
    .flatMap((arg) => /^--([^=]+)/.exec(arg)?.[1] ?? [])
    .filter((id) => !Object.hasOwn(OPTIONS, id));
  const asked = Object.fromEntries(ids.map((id) => [id, { type: 'string' } as const]));
  const { values, positionals } = parseArgs({
    args,
    options: { ...asked, ...OPTIONS },
    allowPositionals: true,
  });
  const answers = new Map(ids.map((id) => [id, (values as Record<string, string>)[id]!]));
  const options = { ...values, answers };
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
