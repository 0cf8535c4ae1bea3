import { sum } from 'd3-array';
import { shown } from '../../../sims/core/input-error.ts';
import type { Rejection, ScdRun } from '../../../sims/scd/index.ts';
import type { Localized } from '../../figure/language.ts';
import { FileError, type Report } from '../importer.ts';
import { say } from '../say.ts';
import type { Batch } from './loads.ts';

export function rejectionError({ files, rowNumbers }: Batch, { reason, key, row }: Rejection): FileError {
  const values = { key: shown(key) };
  const causes: Partial<Record<typeof reason, Localized>> = {
    'null-key': say(
      'the key is empty. Fill it in, or choose another key.',
      'a chave está vazia. Preencha-a ou escolha outra chave.',
    ),
    'duplicate-key': say(
      'key {key} has two different rows. Keep one, or add a part to the key.',
      'a chave {key} tem duas linhas diferentes. Fique com uma ou acrescente uma parte à chave.',
      values,
    ),
    'sequence-conflict': say(
      'key {key} has two different changes at one instant. Choose a finer time column.',
      'a chave {key} tem duas mudanças diferentes no mesmo instante. Escolha uma coluna de hora mais fina.',
      values,
    ),
  };
  const otherwise = say(
    'it is older than the load before it. Check its date.',
    'ele é mais antigo que a carga anterior. Confira a data.',
  );
  const { name } = files.findLast(({ firstRow }) => firstRow <= (row ?? 0))!;
  return new FileError(name, causes[reason] ?? otherwise, row === null ? undefined : rowNumbers[row]);
}

export function reportOf(
  run: ScdRun,
  batches: Batch[],
  daysAreMadeUp: boolean,
  newColumns: string[],
): Report {
  const count = (name: Parameters<ScdRun['measure']>[0]) => run.measure(name, Infinity) as number;
  const values = {
    loads: run.loads.length,
    rows: count('rows'),
    live: count('liveRows'),
    inferred: count('inferredRows'),
  };
  const found = [
    say(
      'Loads: {loads}. Rows in the dimension: {rows}, of which live: {live}.',
      'Cargas: {loads}. Linhas na dimensão: {rows}, das quais vigentes: {live}.',
      values,
    ),
  ];
  const factRows = sum(batches, ({ kind, rowNumbers }) => (kind === 'facts' ? rowNumbers.length : 0));
  if (factRows > 0) {
    const facts = { facts: count('facts'), total: count('revenue'), lost: count('unknownRevenue') };
    found.push(
      say(
        'Facts: {facts}, worth {total}, with {lost} on Unknown.',
        'Fatos: {facts}, somando {total}, com {lost} em Unknown.',
        facts,
      ),
    );
    const repeated = factRows - facts.facts;
    if (repeated > 0)
      found.push(
        say(
          'Facts left out for repeating an id: {repeated}.',
          'Fatos ignorados por repetirem um id: {repeated}.',
          { repeated },
        ),
      );
  }
  if (values.inferred > 0)
    found.push(
      say(
        'Keys that only the facts know: {inferred}.',
        'Chaves que só os fatos conhecem: {inferred}.',
        values,
      ),
    );
  const unknown = batches.some(({ kind }) => kind === 'full' || kind === 'incremental')
    ? [
        say(
          'What changed, and changed back, between two extracts. A change takes the date of the extract that shows it.',
          'O que mudou, e voltou, entre duas extrações. A mudança leva a data da extração que a mostra.',
        ),
      ]
    : [];
  if (daysAreMadeUp)
    unknown.push(
      say(
        'When the extracts were taken: their names have no dates.',
        'Quando as extrações foram feitas: os nomes não trazem datas.',
      ),
    );
  if (newColumns.length > 0)
    unknown.push(
      say(
        'The history of {names}: the first extract has no such column, so it is left out.',
        'O histórico de {names}: a primeira extração não tem essa coluna, então ela fica de fora.',
        { names: newColumns.join(', ') },
      ),
    );
  return { found, unknown };
}
