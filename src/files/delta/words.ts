import type { Localized } from '../../figure/language.ts';
import { WORDS } from '../../widgets/delta/words.ts';
import { FileError } from '../importer.ts';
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

/** `detail` is a decoder's own word on it. */
export const damaged = (path: string, detail: unknown) =>
  detail instanceof FileError
    ? detail
    : new FileError(
        path,
        say(
          'is cut short or damaged ({detail}); copy it again.',
          'está incompleto ou danificado ({detail}); copie-o de novo.',
          { detail: (detail instanceof Error ? detail.message : String(detail)).slice(0, 200) },
        ),
      );

export const tooLarge = (path: string, limit: Localized) =>
  new FileError(path, say('is over the limit of {limit}.', 'passa do limite de {limit}.', { limit }));
