import { parseArgs } from 'node:util';
import { langOf } from '../figure/language.ts';

export const HELP = `Simulators for Microsoft Fabric and the lakehouse.

  fabric-playground [--port N]               Serve the site on this computer only (port 4700)
  fabric-playground run FILES... [--json]    Print the outcome
  fabric-playground export FILES... --out X  Save it as a file

FILES is a scenario, a lesson or a saved run; or your own exports, extracts, events or Delta table.

  --set PATH=VALUE  What if? Change the scenario first, such as --set sku=F16. May be repeated
  --step N          The step to show. By default, the last
  --lang en|pt      English or Brazilian Portuguese
  --help            This text

With your own files:
  --sim NAME        capacity, delta, scd or streaming. By default, the files decide
  --ID VALUE        Answer a question or change a guess, such as --date-order day-first. Each run lists its own

--out also goes with run, and never overwrites a file:
  X.html            One page that runs offline
  X.svg             The figure
  X.txt             The report on your files, without e-mail addresses
  X.jsonl           The run with its data and without e-mail addresses, to open again
  X.csv             The dimension (scd)
  X.zip             The simulated tables, as real Delta tables (delta)`;

const OPTIONS = {
  help: { type: 'boolean', short: 'h' },
  port: { type: 'string' },
  json: { type: 'boolean' },
  out: { type: 'string' },
  step: { type: 'string' },
  lang: { type: 'string' },
  sim: { type: 'string' },
  set: { type: 'string', multiple: true },
} as const;

export function readArguments(args: string[]) {
  // The files decide which questions there are, so with files any other option is an answer.
  const ids = (args.includes('run') || args.includes('export') ? args : [])
    .flatMap((arg) => /^--([^=]+)/.exec(arg)?.[1] ?? [])
    .filter((id) => !Object.hasOwn(OPTIONS, id));
  const asked = Object.fromEntries(ids.map((id) => [id, { type: 'string' } as const]));
  const { values, positionals } = parseArgs({
    args,
    options: { ...asked, ...OPTIONS },
    allowPositionals: true,
  });
  const answers = new Map(ids.map((id) => [id, (values as Record<string, string>)[id]!]));
  const options = { ...values, answers, lang: langOf(values.lang) };
  const [command, ...files] = positionals;
  if (command !== undefined && command !== 'run' && command !== 'export') {
    throw new Error(`"${command}" is not a command; use run or export, or see --help.`);
  }
  if (command && files.length === 0 && !options.help) throw new Error(`${command} needs a file; see --help.`);
  if (command === 'export' && options.out === undefined && !options.help)
    throw new Error('export needs --out; see --help.');
  if (values.lang !== undefined && !/^(en|pt)\b/i.test(values.lang))
    throw new Error(`--lang is "${values.lang}"; use en or pt.`);
  return { command, files, options };
}

export type Options = ReturnType<typeof readArguments>['options'];

export const either = (options: string[]): string =>
  new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(options);

export function wholeNumber(name: string, typed: string, most: number): number {
  if (/^\d+$/.test(typed) && Number(typed) <= most) return Number(typed);
  throw new Error(`--${name} is "${typed}"; use a whole number from 0 to ${most}.`);
}
