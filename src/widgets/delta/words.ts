import { DAY_MS, HOUR_MS } from '../../../sims/core/time.ts';
import type { DeltaFact, FactOf, Readability, Writer } from '../../../sims/delta/index.ts';
import { FORMATS } from '../../figure/format.ts';
import { plural, type Lang } from '../../figure/language.ts';

const UNITS = ['B', 'KB', 'MB', 'GB', 'TB', 'PB'];

function wordsFor(lang: Lang) {
  const { number, duration } = FORMATS[lang];
  /** Both languages stand side by side where they are used, so neither can be left out. */
  const say = <T = string>(en: T, pt: T): T => (lang === 'en' ? en : pt);
  const counted =
    (en: string, pt: string, ptPlural = `${pt}s`) =>
    (count: number) =>
      `${number(count)} ${say(plural(count, en, `${en}s`), plural(count, pt, ptPlural))}`;
  const days = counted('day', 'dia');
  return {
    say,
    number,
    files: counted('file', 'arquivo'),
    rows: counted('row', 'linha'),
    commits: counted('commit', 'commit'),
    versions: counted('version', 'versão', 'versões'),
    /** In powers of 1,024, as Delta's own size settings are. */
    bytes: (bytes: number): string => {
      const power = Math.min(UNITS.length - 1, Math.floor(Math.log2(Math.max(1, bytes)) / 10));
      return `${number(bytes / 1024 ** power)} ${UNITS[power]}`;
    },
    /** Retention is a matter of days, so the seconds that statements take are left out. */
    span: (ms: number): string =>
      ms > 23.5 * HOUR_MS
        ? days(Math.round((10 * ms) / DAY_MS) / 10)
        : duration(ms > HOUR_MS ? Math.round(ms / HOUR_MS) * HOUR_MS : ms),
    unreadable: {
      readable: '',
      'files-missing': say('files vacuumed', 'arquivos apagados'),
      'beyond-retention': say('past the file retention', 'além da retenção'),
      'log-expired': say('gone from the log', 'fora do log'),
    } satisfies Record<Readability, string>,
    states: {
      live: say('live', 'ativo'),
      tombstone: 'tombstone',
      vacuumed: say('vacuumed', 'apagado'),
      untracked: say('in no commit', 'sem commit'),
      'change-data': 'change feed',
    },
  };
}

export type Words = ReturnType<typeof wordsFor>;
export const WORDS = { en: wordsFor('en'), pt: wordsFor('pt') };

export const WRITERS: Record<Writer, string> = { first: 'A', second: 'B' };

/** "2026-01-05 09:00:02", in UTC. */
export const stamp = (timeMs: number): string =>
  new Date(timeMs).toISOString().slice(0, 19).replace('T', ' ');

/** Orders cells, which are text, as people would: 9 before 10. */
export const byText = new Intl.Collator('en', { numeric: true });

/** A wording for every kind of fact. */
export type FactTexts = { [Kind in DeltaFact['kind']]: (fact: FactOf<Kind>, words: Words) => string };
