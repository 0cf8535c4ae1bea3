import { readFile, writeFile } from 'node:fs/promises';
import { extname } from 'node:path';
import { finish } from '../../sims/core/task.ts';
import type { Lang } from '../figure/language.ts';
import { svgText } from '../figure/svg-text.ts';
import { hasImporter, loadReaders } from '../files/discovery.ts';
import { reportFile } from '../files/report-text.ts';
import type { Session } from '../player/session.ts';
import { pageHtml, picture } from '../player/share/documents.ts';
import { viewOf } from '../player/view.ts';
import { either } from './arguments.ts';
import type { Opened } from './open.ts';
import { builtFile } from './serve.ts';

type Content = string | (string | Uint8Array)[];
type Writers = Map<string, () => Content | Promise<Content>>;

/** By the ending of the name. */
async function writersOf(session: Session, lang: Lang): Promise<Writers> {
  const { sim } = session.widget.about;
  const writers: Writers = new Map();
  writers.set('.html', async () => {
    if (session.usesOwnData)
      throw new Error('this run uses your own rows, which never enter a page; save its figure as .svg.');
    return pageHtml(session, lang, await readFile(builtFile(`embed/${sim}.js`), 'utf8'));
  });
  writers.set('.svg', () => svgText(picture(session, lang)));
  for (const { name, write } of (hasImporter(sim) && (await loadReaders(sim)).importer.exports) || [])
    writers.set(extname(name), () => finish(write(viewOf(session, { lang, width: 0 }))));
  return writers;
}

export async function save(out: string, { session, report }: Opened, lang: Lang): Promise<void> {
  const writers: Writers = session ? await writersOf(session, lang) : new Map<never, never>();
  if (report) writers.set('.txt', () => reportFile(report, lang));
  const write = writers.get(extname(out).toLowerCase());
  if (!write) throw new Error(`--out needs a name that ends in ${either([...writers.keys()])}.`);
  // A slip of the hand must not write the dimension over one of its extracts.
  await writeFile(out, await write(), { flag: 'wx' }).catch((error: NodeJS.ErrnoException) => {
    if (error.code === 'ENOENT') throw new Error(`${out} is in a folder that does not exist.`);
    throw error.code === 'EEXIST'
      ? new Error(`${out} exists already; remove it or choose another name.`)
      : error;
  });
}
