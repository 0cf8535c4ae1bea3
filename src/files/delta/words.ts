import type { Localized } from '../../figure/language.ts';
import { WORDS } from '../../widgets/delta/words.ts';
import { say } from '../say.ts';

/** As the figure writes it. */
export const bytesText = (bytes: number): Localized => ({
  en: WORDS.en.bytes(bytes),
  pt: WORDS.pt.bytes(bytes),
});

const counter = (en: string, pt: string, ptPlural: string) => (n: number) =>
  n === 1 ? say(`1 ${en}`, `1 ${pt}`) : say(`{n} ${en}s`, `{n} ${ptPlural}`, { n });

export const fileCount = counter('file', 'arquivo', 'arquivos');
export const rowCount = counter('row', 'linha', 'linhas');
export const versionCount = counter('version', 'versão', 'versões');
