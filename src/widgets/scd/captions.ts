import {
  OUTCOMES,
  RULES,
  type Outcome,
  type RejectionReason,
  type ScdFact,
  type Trap,
  type Verdict,
} from '../../../sims/scd/index.ts';
import { plural, type Lang } from '../../figure/language.ts';
import type { Colour } from '../../figure/palette.ts';
import type { Caption } from '../../player/widget.ts';
import { revenueRows } from './figure/revenue.ts';
import { dateText, EFFECT_COLOURS, markText, valueText, type ScdView } from './look.ts';
import { MEASURE_TEXT } from './measures.ts';
import { TEXT } from './text.ts';

type Pair = [en: string, pt: string];

const TRAPS: Record<Trap, Pair> = {
  'null-blind': [
    'misses the change, as <> is never true against NULL',
    'não vê a mudança, pois <> nunca é verdadeiro contra NULL',
  ],
  'duplicate-inserted': [
    'inserts every staged copy, leaving several current rows',
    'insere todas as cópias do staging e deixa várias linhas atuais',
  ],
  'null-key-inserted': ['inserts a row that no join can find', 'insere uma linha que nenhum join encontra'],
  'empty-interval': [
    'closes a version at the instant when it began',
    'fecha uma versão no instante em que ela começou',
  ],
  'deleted-for-absence': [
    'deletes the row only because this batch does not mention it',
    'exclui a linha só porque este lote não a menciona',
  ],
  'placeholder-versioned': [
    'expires the placeholder instead of filling it in, and its sales stay behind',
    'expira o placeholder em vez de preenchê-lo, e as vendas ficam para trás',
  ],
  'placeholder-never-filled': [
    'never fills in a placeholder that holds NULL',
    'nunca preenche um placeholder que guarda NULL',
  ],
  'placeholder-deleted': [
    'deletes the placeholder for being absent',
    'exclui o placeholder por estar ausente',
  ],
  'deleted-flag-null': [
    'leaves is_deleted NULL, so is_deleted = 0 finds nothing',
    'deixa is_deleted NULL, e is_deleted = 0 não acha nada',
  ],
  'fact-doubled': [
    'joins one sale to several rows, and counts it once for each',
    'liga uma venda a várias linhas e a conta uma vez para cada',
  ],
  'fact-reloaded': ['loads the same sale again', 'carrega a mesma venda de novo'],
  'fact-on-wrong-version': [
    'joins a sale to a version that does not cover its date',
    'liga uma venda a uma versão que não cobre a data dela',
  ],
  'fact-before-history': [
    'has no version as old as the sale, which goes to Unknown',
    'não tem versão tão antiga quanto a venda, que vai para Unknown',
  ],
  'too-many-fact-rows': [
    'makes more fact rows than the simulator keeps',
    'gera mais linhas de fato do que o simulador guarda',
  ],
};

const REJECTIONS: Record<RejectionReason, Pair> = {
  'stale-load': ['it is older than the last extract', 'ela é mais antiga que a última extração'],
  'null-key': ['a row has a NULL key', 'uma linha tem chave NULL'],
  'null-sequence': ['an event has no time', 'um evento não tem data'],
  'duplicate-key': ['two rows disagree about one key', 'duas linhas divergem sobre uma chave'],
  'sequence-conflict': ['two events disagree about one instant', 'dois eventos divergem sobre um instante'],
  'multiple-source-rows': [
    'several source rows match one target row',
    'várias linhas da origem dão match com uma do destino',
  ],
  'unresolved-column': [
    'UPDATE SET * needs is_deleted in the source',
    'UPDATE SET * exige is_deleted na origem',
  ],
  'outside-predicate': ['a row lies outside the slice', 'uma linha está fora da fatia'],
};

/** "versioned: city is type 2". */
export function verdictText({ outcome, effect, changes }: Verdict, lang: Lang): string {
  const t = TEXT[lang];
  const types = outcome === 'versioned' ? [2, 6] : outcome === 'overwritten' ? [1, 3] : [];
  const cause = changes.find(({ type }) => types.includes(type));
  return `${t.effects[effect]}: ${cause ? `${cause.column} ${t.isType} ${cause.type}` : t.reasons[outcome]}`;
}

/** ": 1 versioned, 2 ignored". */
function tally({ run, step, lang, formats }: ScdView): string {
  const counts = new Map<string, number>();
  for (const [outcome, count] of Object.entries(run.frame(step, { lanes: 1 }).load!.outcomes)) {
    const effect = TEXT[lang].effects[OUTCOMES[outcome as Outcome][0]];
    counts.set(effect, (counts.get(effect) ?? 0) + count);
  }
  return [...counts]
    .map(
      ([effect, count], index) =>
        `${index ? ',' : ':'} ${formats.number(count)} ${effect}${lang === 'pt' && count > 1 ? 's' : ''}`,
    )
    .join('');
}

function sentence(view: ScdView, fact: ScdFact): string {
  const { lang, run, step, formats } = view;
  const t = TEXT[lang];
  const say = (...pair: Pair) => pair[lang === 'en' ? 0 : 1];
  const n = (count: number) => formats.number(count);
  const rows = (count: number) => `${n(count)} ${plural(count, t.row, `${t.row}s`)}`;
  const who = (key: string | null, count: number) =>
    valueText(key) + (count > 1 ? ` (${say('and', 'e mais')} ${n(count - 1)}${say(' more', '')})` : '');
  const now = dateText(view, run.timeAt(step));
  const lost = 'unknown' in fact && fact.unknown ? `, ${n(fact.unknown)} ${t.reasons['joined-unknown']}` : '';
  switch (fact.kind) {
    case 'started':
      return view.scenario.highWaterMark
        ? `${say('The target is empty, so there is no mark yet.', 'O destino está vazio, então ainda não há marca.')} ${t.notStreaming}.`
        : say(
            'The dimension holds only its Unknown member, #-1.',
            'A dimensão só tem o membro Unknown, #-1.',
          );
    case 'staged':
      return `${say('Staged on', 'No staging em')} ${dateText(view, fact.atMs)}: ${t.kinds[fact.load]}, ${rows(fact.rows)}. ${say('Nothing is written yet.', 'Nada foi gravado ainda.')}`;
    case 'empty-extract':
      return say(
        `The extract is empty, so every key (${n(fact.keys)}) counts as deleted. Did the source fail?`,
        `A extração está vazia, então toda chave (${n(fact.keys)}) conta como excluída. A origem falhou?`,
      );
    case 'rejected':
      return `${say('The whole load is rejected', 'A carga inteira é rejeitada')}: ${say(...REJECTIONS[fact.reason])}${fact.key === null ? '' : ` (${fact.key})`}.`;
    case 'skipped':
      return say(
        'The load was rejected, so it writes nothing.',
        'A carga foi rejeitada, então não grava nada.',
      );
    case 'row-judged': {
      const changes = fact.changes
        .slice(0, 2)
        .map(({ column, from, to }) => `${column}: ${valueText(from)} → ${valueText(to)}`);
      return `${say('The row of', 'A linha de')} ${who(fact.key, fact.count)} ${say('is', 'é')} ${verdictText(fact, lang)}${changes[0] ? ` (${changes.join('; ')})` : ''}.`;
    }
    case 'compared':
      return `${say('Matched by key', 'Comparação pela chave')}: ${rows(fact.rows)}.`;
    case 'keys-absent':
      return `${who(fact.key, fact.count)}: ${say('absent from a full extract, which means deleted.', 'ausente de uma extração completa, o que vale como exclusão.')}`;
    case 'expired':
      return fact.rows
        ? say(
            `Expired: ${rows(fact.rows)}. The old version gets an end date, and keeps its values and its sales.`,
            `A carga expira ${rows(fact.rows)}. A versão antiga ganha data de fim e mantém os valores e as vendas.`,
          )
        : say('No version expires.', 'Nenhuma versão expira.');
    case 'inserted':
      return fact.rows
        ? say(
            `Inserted: ${rows(fact.rows)}. Each version gets a surrogate key (#) of its own, for facts to point at.`,
            `A carga insere ${rows(fact.rows)}. Cada versão ganha a sua surrogate key (#), para a qual os fatos apontam.`,
          )
        : say('No new version is needed.', 'Nenhuma versão nova é necessária.');
    case 'overwritten':
      return fact.rows
        ? say(
            `Values from ${rows(fact.rows)} are written in place, under the same surrogate keys.`,
            `Os valores de ${rows(fact.rows)} são gravados por cima, com as mesmas surrogate keys.`,
          )
        : say('No value is overwritten.', 'Nenhum valor é sobrescrito.');
    case 'deleted':
    case 'soft-deleted': {
      const count = fact.kind === 'deleted' ? fact.keys : fact.rows;
      return count > 0
        ? say(
            `Flagged as deleted on ${now}: ${rows(count)}. Nothing is removed from the table.`,
            `Soft delete em ${now}: ${rows(count)}. Nada sai da tabela.`,
          )
        : `${say('The load is done', 'Carga concluída')}${tally(view)}.`;
    }
    case 'inferred':
      return fact.rows
        ? say(
            `Placeholders for keys never seen before: ${rows(fact.rows)}.`,
            `Placeholders para chaves nunca vistas: ${rows(fact.rows)}.`,
          )
        : say('No placeholder is added.', 'Nenhum placeholder é criado.');
    case 'looked-up': {
      const asOf = fact.lookup === 'as-of';
      return say(
        `Each sale joins the ${asOf ? 'version that covers its date' : 'current version'}: ${n(fact.loaded)} loaded${lost}.`,
        `Cada venda se liga à versão ${asOf ? 'que cobre a sua data' : 'atual'}: ${n(fact.loaded)} ${plural(fact.loaded, 'carregada', 'carregadas')}${lost}.`,
      );
    }
    case 'rekeyed':
      return say(
        `Every sale is looked up again by its date: ${n(fact.moved)} moved${lost}.`,
        `Cada venda refaz o lookup pela sua data: ${n(fact.moved)} ${plural(fact.moved, 'movida', 'movidas')}${lost}.`,
      );
    case 'slice-replaced':
      return say(
        `The slice is replaced whole, by ${rows(fact.rows)}. A rerun gives the same table.`,
        `A fatia inteira é trocada por ${rows(fact.rows)}. Rodar de novo dá a mesma tabela.`,
      );
    case 'rival-trap':
      return `${who(fact.key, fact.count)}: ${say('the recipe', 'o script')} ${say(...TRAPS[fact.trap])}.`;
    case 'mark-read':
      return `${
        fact.mark === null
          ? say(
              'The target has no mark yet, so every dated row is read.',
              'O destino ainda não tem marca, então toda linha com data é lida.',
            )
          : `${say('The mark is the greatest value in the target', 'A marca é o maior valor no destino')}: ${markText(view, fact.mark)}.`
      } ${t.notStreaming}.`;
    case 'filtered':
      return say(
        `The filter passes ${n(fact.read)} of ${rows(fact.rows)}. The MERGE will see no others.`,
        `O filtro deixa passar ${n(fact.read)} de ${rows(fact.rows)}. O MERGE não verá as outras.`,
      );
    case 'drift':
      return `${who(fact.key, fact.count)}: ${t.drifts[fact.drift]}. ${say('The target now differs from the source, and no error was raised.', 'O destino agora difere da origem, e nenhum erro apareceu.')}`;
  }
}

/** What a finished load means for the report: where the recipe is wrong, or else where history matters. */
function consequence({ run, step, lang, formats: { number } }: ScdView): string | undefined {
  if (!run.loads.some(({ lastStep }) => lastStep === step)) return undefined;
  const frame = run.frame(step, { lanes: 1 });
  const rows = revenueRows(frame);
  const faults = frame.rival ? rows.filter(({ asWas, rival }) => rival !== asWas) : [];
  const wrong = faults.find(({ asWas }) => asWas) ?? faults[0];
  const misplaced = wrong ? 0 : Number(run.measure('misplacedFacts', step));
  if (misplaced > 0) return `${MEASURE_TEXT.misplacedFacts.label[lang]}: ${number(misplaced)}.`;
  const row = wrong ?? rows.find(({ asWas, asIs }) => asWas > asIs);
  if (!row) return undefined;
  const [right, other] = [number(row.asWas, 2), number(wrong ? row.rival : row.asIs, 2)];
  return lang === 'en'
    ? `${row.name} earned ${right}; ${wrong ? 'the recipe reports' : 'by today’s values it would show'} ${other}.`
    : `${row.name} faturou ${right}; ${wrong ? 'o script da apostila mostra' : 'pelos valores de hoje, mostraria'} ${other}.`;
}

const SHORT_CAPTION = 170;

/** The most telling fact and, if there is room, its consequence or the next verdict. */
export function captionOf(view: ScdView): Caption {
  const [fact, ...others] = view.run.facts(view.step) as [ScdFact, ...ScdFact[]];
  const verdict = others.find(({ kind }) => kind === 'row-judged' || kind === 'keys-absent');
  const text = sentence(view, fact);
  const next = consequence(view) ?? (verdict && fact.kind !== 'looked-up' ? sentence(view, verdict) : '');
  return {
    text: `${text} ${text.length + next.length > SHORT_CAPTION ? '' : next}`.trim(),
    rule: RULES[fact.rule],
  };
}

export function momentColour(fact: ScdFact): Colour {
  if (fact.kind === 'row-judged') return EFFECT_COLOURS[fact.effect];
  if (fact.kind === 'rival-trap') return 'plum';
  if (fact.kind === 'keys-absent' || fact.kind === 'empty-extract') return 'amber';
  return fact.kind === 'rejected' || fact.kind === 'drift' ? 'brick' : 'water';
}
