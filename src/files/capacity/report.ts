import { sum } from 'd3-array';
import { TIMEPOINT_MS, wasAdmitted, type CapacityRun } from '../../../sims/capacity/index.ts';
import { midnightMs } from '../../../sims/core/time.ts';
import type { Lang, Localized } from '../../figure/language.ts';
import type { Table } from '../../figure/table.ts';
import type { Report } from '../importer.ts';
import { dateText, say } from '../say.ts';
import { looseName } from '../table/sheet.ts';
import type { Operations } from './operations.ts';
import type { StateChange } from './readings.ts';
import type { Incident } from './replay.ts';

const MOST_CHANGES = 40;

export interface Sources {
  operations: Operations;
  stateChanges: StateChange[];
  /** The names of exports that the app cut off at its limit. */
  cutOff: string[];
}

const when = (holds: unknown, sentence: () => Localized): Localized[] => (holds ? [sentence()] : []);

const clockText = (timeMs: number) => dateText(timeMs).slice(11, 19) || '00:00:00';

/** Within one day, the time of day is enough. */
const timeWriter = (run: CapacityRun) =>
  midnightMs(run.timeAt(0)) === midnightMs(run.timeAt(run.length)) ? clockText : dateText;

function found({ sku, operations, usage, pauses }: Incident, run: CapacityRun): Localized[] {
  const timeText = timeWriter(run);
  const firstOf = (reason: RegExp) => run.history.systemEvents.find((event) => reason.test(event.reason));
  const began = (reason: RegExp, en: string, pt: string) =>
    when(firstOf(reason), () => say(en, pt, { time: timeText(run.timeAt(firstOf(reason)!.step)) }));
  const throttling = [
    ...began(
      /^InteractiveDelay/,
      'In the replay, delays begin at {time}.',
      'Na reprodução, os atrasos começam em {time}.',
    ),
    ...began(
      /Rejected/,
      'In the replay, rejection begins at {time}.',
      'Na reprodução, a rejeição começa em {time}.',
    ),
  ];
  const period = { sku, from: dateText(run.timeAt(0)), to: timeText(run.timeAt(run.length)) };
  const cuSeconds = sum(operations, (each) => (each.billable ? each.cuSeconds : 0));
  return [
    say('An {sku}, from {from} to {to}.', 'Um {sku}, de {from} a {to}.', period),
    ...when(operations.length, () =>
      say(
        'Operations: {count}, with {cuSeconds} billable CU-s.',
        'Operações: {count}, com {cuSeconds} CU-s faturáveis.',
        { count: operations.length, cuSeconds },
      ),
    ),
    ...when(usage.length, () =>
      say('Timepoints of usage: {count}.', 'Timepoints de uso: {count}.', { count: usage.length }),
    ),
    ...throttling,
    ...when(throttling.length === 0, () =>
      say('The replay is never throttled.', 'A reprodução nunca sofre throttling.'),
    ),
    ...pauses.slice(0, 3).flatMap(({ fromMs }) => {
      const billed = run.history.pauseBilled[run.history.stepAt(fromMs)];
      return when(billed, () =>
        say(
          'Paused at {time}, for a bill of {billed} CU-s.',
          'Pausada em {time}, com uma conta de {billed} CU-s.',
          { time: timeText(fromMs), billed: billed! },
        ),
      );
    }),
  ];
}

function unknown({ operations, usage, pauses }: Incident, run: CapacityRun, sources: Sources): Localized[] {
  const { fromTimepoints, fromEvents } = sources.operations;
  const alone = usage.length === 0;
  // A paused capacity sends nothing, and nor does one that has just resumed and is idle.
  const missing = sum(usage.slice(1), ({ timeMs }, index) => {
    const beforeMs = usage[index]!.timeMs;
    const wasPaused = pauses.some(({ fromMs }) => fromMs > beforeMs && fromMs < timeMs);
    return wasPaused ? 0 : (timeMs - beforeMs) / TIMEPOINT_MS - 1;
  });
  let refused = 0;
  run.history.eachOperationIn(0, run.length, ({ job, outcome }) => {
    if (operations[job]?.rejected === false && !wasAdmitted(outcome)) refused++;
  });
  const has = (type: string) => operations.some((each) => each.type === type);
  return [
    ...sources.cutOff.map((name) =>
      say(
        'The rest of {name}: the app cut the export off at its limit of rows.',
        'O resto de {name}: o app cortou a exportação no limite de linhas.',
        { name },
      ),
    ),
    ...when(alone && fromTimepoints, () =>
      say(
        'The whole load. A timepoint lists a day of background work but only minutes of interactive work, and no carryforward, so this replay is partial. Add the utilization chart to fill it in.',
        'A carga inteira. Um timepoint lista um dia de background, mas só minutos de trabalho interativo, e nenhum carryforward; a reprodução é parcial. Junte o gráfico de utilização para completá-la.',
      ),
    ),
    ...when(alone && !has('background'), () =>
      say(
        'Background work: none is in these files.',
        'O trabalho de background: não há nenhum nestes arquivos.',
      ),
    ),
    ...when(alone && !has('interactive'), () =>
      say(
        'Interactive work: none is in these files.',
        'O trabalho interativo: não há nenhum nestes arquivos.',
      ),
    ),
    ...when(alone && fromEvents && sources.stateChanges.length === 0, () =>
      say(
        'Pauses, resizes and what was owed before the first event. Add the overview events to get them.',
        'Pausas, mudanças de SKU e o que se devia antes do primeiro evento. Junte os eventos de visão geral para obtê-los.',
      ),
    ),
    ...when(!alone && operations.length === 0, () =>
      say(
        'Which operations ran. Each rise in usage became a stand-in job; add a timepoint’s tables or the operation events to get their names.',
        'Quais operações rodaram. Cada subida de uso virou um job substituto; junte as tabelas de um timepoint ou os eventos de operação para ter os nomes.',
      ),
    ),
    ...when(!alone && Number.isNaN(usage[0]!.carryforward), () =>
      say(
        'Any carryforward from before the chart begins: the replay starts with none.',
        'Se havia carryforward antes do início do gráfico: a reprodução começa sem nenhum.',
      ),
    ),
    ...when(missing, () =>
      say(
        'Missing timepoints: {missing}. The usage before each gap is carried across it.',
        'Timepoints ausentes: {missing}. O uso anterior a cada lacuna é mantido nela.',
        { missing },
      ),
    ),
    ...when(refused, () =>
      say(
        'Why Fabric ran operations that the replay rejects: {count}.',
        'Por que o Fabric rodou operações que a reprodução rejeita: {count}.',
        { count: refused },
      ),
    ),
    ...when(fromTimepoints && (fromEvents || sources.stateChanges.length > 1), () =>
      say(
        'The app’s time zone. Events are in UTC, and its times are taken to be too.',
        'O fuso do app. Os eventos vêm em UTC, e os horários dele são tomados como UTC também.',
      ),
    ),
    say(
      'What rejected work would have used, so a larger SKU may look better than it is; nor whether surge protection or overage was on.',
      'Quanto o trabalho rejeitado teria usado, então um SKU maior pode parecer melhor do que é; nem se surge protection ou overage estavam ligados.',
    ),
  ];
}

/** Each change of state that Fabric recorded, beside the nearest one of the same kind in the replay. */
function statesTable(stateChanges: StateChange[], run: CapacityRun, lang: Lang): Table {
  const clock = timeWriter(run);
  const rows = stateChanges.slice(0, MOST_CHANGES).map(({ timeMs, reason }) => {
    const [nearestMs] = run.history.systemEvents
      .filter((event) => looseName(event.reason) === looseName(reason))
      .map(({ step }) => run.timeAt(step))
      .sort((a, b) => Math.abs(a - timeMs) - Math.abs(b - timeMs));
    return { cells: [reason, clock(timeMs), nearestMs === undefined ? '–' : clock(nearestMs)] };
  });
  const columns = [say('State', 'Estado'), say('#Fabric', '#Fabric'), say('#Replay', '#Reprodução')];
  const note = say('The first {count} changes.', 'As primeiras {count} mudanças.', { count: MOST_CHANGES });
  return {
    title: say('The replay beside the record', 'A reprodução ao lado do registro')[lang],
    columns: columns.map((name) => name[lang]),
    rows,
    note: stateChanges.length > MOST_CHANGES ? note[lang] : undefined,
  };
}

export const reportOf = (incident: Incident, run: CapacityRun, sources: Sources): Report => ({
  found: found(incident, run),
  unknown: unknown(incident, run, sources),
  tables: (lang) => (sources.stateChanges.length > 0 ? [statesTable(sources.stateChanges, run, lang)] : []),
});
