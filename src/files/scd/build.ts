import { groups, least } from 'd3-array';
import type { AnyDataset } from '../../../sims/core/dataset.ts';
import { part, type Task } from '../../../sims/core/task.ts';
import { LIMITS, rowLayout, scd, type Scenario } from '../../../sims/scd/index.ts';
import { HOUSEKEEPING } from '../../../sims/scd/scenario.ts';
import { FileError, type Imported } from '../importer.ts';
import { dateText, say, verbatim } from '../say.ts';
import { each } from '../table/cells.ts';
import type { Interview } from '../table/interview.ts';
import { findColumn, looseName, type Sheet } from '../table/sheet.ts';
import { attributeOf } from './attributes.ts';
import { areNumbered } from './days.ts';
import {
  askEnvelope,
  askFactColumns,
  extractsOf,
  factsOf,
  feedOf,
  joined,
  type Batch,
  type Envelope,
} from './loads.ts';
import { rejectionError, reportOf } from './report.ts';
import { askKey, holdsMembers, NAMES, varietyOf, type Source } from './roles.ts';
import { idReader, type IdReader } from './zeros.ts';

const TYPES = {
  '0': say('type 0: keep the first', 'tipo 0: mantém o primeiro'),
  '1': say('type 1: overwrite', 'tipo 1: sobrescreve'),
  '2': say('type 2: new version', 'tipo 2: nova versão'),
  '3': say('type 3: keep the previous', 'tipo 3: guarda o anterior'),
  '6': say('type 6: version and current', 'tipo 6: versão e atual'),
  ignore: say('left out', 'deixada de fora'),
};
const WHEN_IT_CHANGES = say('When a column changes', 'Quando uma coluna muda');
const LOADING = say('How to load', 'Como carregar');

function askSettings(interview: Interview, { kind, sheets: [sheet] }: Source, envelope: Envelope) {
  const names = sheet.names.filter((name) => !Object.values(envelope).includes(name));
  const key = askKey(interview, sheet, names, LIMITS.keyColumns);
  const columns = names
    .filter((name) => !key.includes(name))
    .flatMap((name) => {
      // Type 2 loses nothing. The loader writes its own housekeeping, and a column with no name is a row counter.
      const isOwn =
        (HOUSEKEEPING as readonly string[]).includes(name.toLowerCase()) ||
        /^\(\d+\)$|^__\$|^_commit/.test(name);
      const type = interview.require({
        id: `type:${name}`,
        label: verbatim(name),
        options: TYPES,
        guess: isOwn ? 'ignore' : '2',
        group: WHEN_IT_CHANGES,
      });
      return type === 'ignore' ? [] : [{ name, type: Number(type) }];
    });
  if (columns.length === 0)
    throw new FileError(
      sheet.name,
      say('a dimension needs a column beside its key.', 'uma dimensão precisa de uma coluna além da chave.'),
    );
  const options = columns.map(({ name }) => name);
  const grouping = findColumn(options, ...NAMES.report) ?? least(options, (name) => varietyOf(sheet, name));
  const reportBy = interview.require({
    id: 'report-by',
    label: say('Report by', 'Relatório por'),
    options,
    guess: grouping,
    group: LOADING,
  });
  const firstFrom = interview.require({
    id: 'first-from',
    label: say('A first version starts', 'A primeira versão começa'),
    options: {
      dawn: say('at the dawn of time', 'no início dos tempos'),
      event: say('when it is first seen', 'quando aparece'),
    },
    guess: kind === 'cdc' ? 'event' : 'dawn',
    group: LOADING,
  });
  return { key, columns, reportBy, firstFrom };
}

function* memberBatches(
  interview: Interview,
  sources: Source[],
  envelopes: Envelope[],
  settings: ReturnType<typeof askSettings>,
  keyReaders: IdReader[],
  mayMakeUpDays: boolean,
): Task<Batch[]> {
  const sheets = sources.flatMap((source) => source.sheets);
  const parts = settings.columns.length + 2;
  const keysOf = (sheet: Sheet) =>
    each(settings.key, (name, index) =>
      keyReaders[index]!(sheet, interview.use(sheet, name, say('Business key', 'Chave de negócio'))),
    );
  const members: Batch['columns'][] = yield* part(each(sheets, keysOf), 0, parts);
  for (const [column, { name, type }] of settings.columns.entries()) {
    for (const { sheets } of sources)
      interview.use(sheets[0], name, say('Type {type}', 'Tipo {type}', { type }));
    const cellsBySheet = yield* part(attributeOf(interview, sheets, name), column + 1, parts);
    cellsBySheet.forEach((cells, index) => members[index]!.push(cells));
  }
  const batches: Batch[] = [];
  for (const [source, { kind, sheets: own }] of sources.entries()) {
    for (const sheet of own) {
      const [index, envelope] = [sheets.indexOf(sheet), envelopes[source]!];
      const reading =
        kind === 'cdc'
          ? feedOf(interview, sheet, envelope, members[index]!)
          : extractsOf(
              interview,
              kind as Batch['kind'],
              sheet,
              envelope,
              members[index]!,
              mayMakeUpDays ? index : undefined,
            );
      for (const batch of yield* reading) batches.push(batch);
      if (batches.length > LIMITS.loads)
        throw new FileError(
          sheet.name,
          say(
            'it makes more than {limit} loads, which is the limit.',
            'ele gera mais de {limit} cargas, que é o limite.',
            { limit: LIMITS.loads },
          ),
        );
    }
  }
  // Batches of a feed keep their order of arrival, which is the whole point of them.
  if (sources.every(({ kind }) => kind === 'cdc')) return batches;
  const loads = groups(batches, (batch) => (batch.kind === 'cdc' ? batch : `${batch.kind} ${batch.atMs}`));
  return (yield* each(loads, ([, parts]) => joined(parts))).sort((a, b) => a.atMs - b.atMs);
}

function* withFacts(
  interview: Interview,
  members: Batch[],
  facts: Source[],
  dimension: Sheet,
  key: string[],
  keyReaders: IdReader[],
): Task<Batch[]> {
  const isFeed = members.every(({ kind }) => kind === 'cdc');
  const last = String(members.length);
  const options = Object.fromEntries(members.map(({ name }, index) => [index + 1, verbatim(name)]));
  const following = members.map((): Batch[] => []);
  for (const { sheets } of facts) {
    const names = yield* askFactColumns(interview, sheets[0], dimension, key);
    const label = say('Load facts after', 'Carregar fatos depois de');
    const after =
      members.length > 1 && (isFeed || !names.loaded)
        ? interview.require({ id: 'facts-after', label, options, guess: last, group: LOADING })
        : last;
    const extractTimes = isFeed ? [] : members.map(({ atMs }) => atMs);
    interview.requireComplete();
    for (const sheet of sheets)
      for (const [index, batch] of yield* factsOf(
        interview,
        sheet,
        names,
        keyReaders,
        extractTimes,
        Number(after) - 1,
      ))
        following[index]!.push(batch);
  }
  return members.flatMap((batch, index) => [batch, ...following[index]!]);
}

const askMissing = (interview: Interview, { kind }: Source) =>
  interview.require({
    id: 'missing',
    label: say('A fact with an unseen key', 'Um fato com chave desconhecida'),
    options: {
      infer: say('infers a member', 'infere um membro'),
      unknown: say('goes to Unknown', 'vai para Unknown'),
    },
    guess: kind === 'cdc' ? 'unknown' : 'infer',
    group: LOADING,
  });

/** Loads a dimension from extracts or a feed, with any facts. Cells stay in datasets, so none is in the scenario. */
export function* build(interview: Interview, sources: Source[]): Task<Imported> {
  const members = sources.filter(({ kind }) => holdsMembers(kind));
  const facts = sources.filter(({ kind }) => kind === 'facts');
  const envelopes = members.map((source) => askEnvelope(interview, source));
  const settings = askSettings(interview, members[0]!, envelopes[0]!);
  const sheets = members.flatMap((source) => source.sheets);
  // With no facts to line up with, numbered extracts can be taken for consecutive days.
  const daysAreMadeUp =
    facts.length === 0 &&
    areNumbered(sheets) &&
    members.every(({ kind }, index) => kind !== 'cdc' && !envelopes[index]!.snapshot);
  const keyReaders = settings.key.map((name) => idReader(interview, sheets, name));
  const missing = facts.length > 0 && askMissing(interview, members[0]!);
  const own = yield* part(
    memberBatches(interview, members, envelopes, settings, keyReaders, daysAreMadeUp),
    0,
    4,
  );
  const batches = yield* part(withFacts(interview, own, facts, sheets[0]!, settings.key, keyReaders), 1, 4);
  interview.requireComplete();

  const bare = scd.parse({ format: 1, sim: 'scd', table: 'dim', ...settings });
  const datasets = new Map<string, AnyDataset>();
  const loads: object[] = batches.map(({ kind, atMs, columns, rowNumbers }, index) => {
    // Names of our own, since a feed may have a column called "operation" among its attributes.
    const names = rowLayout(bare, kind).map((name, column, all) =>
      all.lastIndexOf(name) === column ? name : `_${name}`,
    );
    const dataset = `load ${index + 1}`;
    datasets.set(dataset, {
      rowCount: rowNumbers.length,
      columns: new Map(names.map((name, column) => [name, columns[column]!])),
    });
    return { kind, dataset, columns: names, ...(kind === 'facts' ? { missing } : { at: dateText(atMs) }) };
  });
  const lateChanges =
    batches.findLastIndex(({ kind }) => kind === 'cdc') > batches.findIndex(({ kind }) => kind === 'facts');
  if (facts.length > 0 && lateChanges) loads.push({ kind: 'rekey' });
  const scenario: Scenario = scd.parse({ ...bare, loads });
  const run = yield* part(scd.simulation(scenario, datasets), 1, 2);
  for (const { index, rejection } of run.loads)
    if (rejection) throw rejectionError(batches[index]!, rejection);
  const known = [...sheets[0]!.names, ...envelopes.flatMap((envelope) => Object.values(envelope))].map(
    (name) => looseName(name ?? ''),
  );
  const newColumns = [...new Set(sheets.flatMap(({ names }) => names))].filter(
    (name) => !known.includes(looseName(name)),
  );
  return {
    scenario,
    datasets,
    run,
    step: Infinity,
    report: reportOf(run, batches, daysAreMadeUp, newColumns),
  };
}
