import { max } from 'd3-array';
import { budgetCuSeconds, capacity, TIMEPOINT_MS, TIMEPOINTS_A_DAY } from '../../../sims/capacity/index.ts';
import type { CapacityRun, CapacityScenario, Job, Sku, TimedAction } from '../../../sims/capacity/index.ts';
import { part, type Task } from '../../../sims/core/task.ts';
import { HOUR_MS, instantText, spanText } from '../../../sims/core/time.ts';
import { dateText } from '../say.ts';
import { joinRepeats, layersOf, type Layer } from './layers.ts';
import { USUAL_SMOOTHING, type Recorded } from './operations.ts';
import type { Pause, Usage } from './readings.ts';

export interface Incident {
  sku: Sku;
  operations: Recorded[];
  usage: Usage[];
  pauses: Pause[];
}

const BANDS = ['background', 'interactive', 'nonBillable'] as const;
type Band = (typeof BANDS)[number];

/** Usage that the chart shows and no listed operation explains. Steps count from the start of the scenario. */
interface StandIn extends Layer {
  band: Band;
  /** The step since which the capacity has been running. */
  openedAt: number;
}

const NAMES = { background: 'background', interactive: 'interactive', nonBillable: 'preview' };
/** With only operations to go by, the least time to watch what follows each. */
const AFTERMATH_MS = 2 * HOUR_MS;
/** Through a longer gap, the last reading says nothing of interactive usage. */
const HELD_TIMEPOINTS = 2;

const floorToTimepoint = (timeMs: number) => Math.floor(timeMs / TIMEPOINT_MS) * TIMEPOINT_MS;
const rounded = (cuSeconds: number) => Number(cuSeconds.toFixed(6));

export function periodOfIncident({ operations, usage }: Omit<Incident, 'sku'>) {
  // One timepoint before the chart begins is room for the debt that it begins with.
  const firstMs = Math.min(operations[0]?.atMs ?? Infinity, (usage[0]?.timeMs ?? Infinity) - TIMEPOINT_MS);
  const lastReportMs = max(operations, ({ reportedMs }) => reportedMs) ?? -Infinity;
  const settledMs = max(
    operations,
    ({ reportedMs, smoothing }) => reportedMs + Math.max(AFTERMATH_MS, smoothing * TIMEPOINT_MS),
  );
  const lastMs = Math.max(usage.at(-1)?.timeMs ?? settledMs!, lastReportMs);
  return { startMs: floorToTimepoint(firstMs), endMs: floorToTimepoint(lastMs) + TIMEPOINT_MS };
}

/** Turns what was recorded into a scenario that gives the same usage, timepoint by timepoint. */
class Replay {
  readonly startMs: number;
  readonly length: number;

  constructor(private readonly incident: Incident) {
    const { startMs, endMs } = periodOfIncident(incident);
    this.startMs = startMs;
    this.length = this.stepAt(endMs);
  }

  stepAt(timeMs: number): number {
    return Math.floor((timeMs - this.startMs) / TIMEPOINT_MS);
  }

  /** With no `draft`, stand-ins start when the capacity did, so none is refused; with one, as late as they get in. */
  scenario(standIns: StandIn[], draft?: CapacityRun): CapacityScenario {
    const { sku, operations } = this.incident;
    const jobs = operations.map(({ name, type, atMs, durationMs, cuSeconds, smoothing, billable }): Job => ({
      ...(name ? { name } : {}),
      ...{ type, at: this.at(atMs), duration: spanText(durationMs), cuSeconds: rounded(cuSeconds) },
      ...(smoothing === USUAL_SMOOTHING[type] ? {} : { smoothing }),
      ...(billable ? {} : { billable }),
    }));
    const admitted = draft && {
      background: lastAdmissions(draft, 'background'),
      interactive: lastAdmissions(draft, 'interactive'),
    };
    for (const { band, from, to, height, openedAt } of standIns.toSorted((a, b) => a.from - b.from)) {
      const type = band === 'interactive' ? band : 'background';
      const step = Math.max(openedAt, admitted?.[type][from] ?? 0);
      jobs.push({
        name: from < this.firstStep ? 'carryforward' : NAMES[band],
        ...{
          type,
          at: this.at(this.startMs + step * TIMEPOINT_MS),
          cuSeconds: rounded(height * (to - from)),
        },
        ...(step < from ? { duration: spanText((from - step) * TIMEPOINT_MS) } : {}),
        ...(to - from === USUAL_SMOOTHING[type] ? {} : { smoothing: to - from }),
        ...(band === 'nonBillable' ? { billable: false } : {}),
      });
    }
    const duration = spanText(this.length * TIMEPOINT_MS);
    return {
      format: 1,
      sim: 'capacity',
      sku,
      start: dateText(this.startMs),
      duration,
      jobs,
      actions: this.actions(),
    };
  }

  get firstStep(): number {
    return this.stepAt(this.incident.usage[0]!.timeMs);
  }

  standIns(): StandIn[] {
    const { usage, pauses } = this.incident;
    const opens = [this.startMs, ...pauses.map(({ toMs }) => toMs)];
    return opens.flatMap((openMs, index) => {
      const closeMs = pauses[index]?.fromMs ?? Infinity;
      const readings = usage.filter(({ timeMs }) => timeMs >= openMs && timeMs < closeMs);
      if (readings.length === 0) return [];
      const [openedAt, offset] = [Math.max(0, this.stepAt(openMs)), this.stepAt(readings[0]!.timeMs)];
      return BANDS.flatMap((band) => {
        const rest = this.unexplained(band, readings, openMs);
        const layers =
          band === 'interactive'
            ? joinRepeats(layersOf(rest, USUAL_SMOOTHING[band]))
            : layersOf(rest, TIMEPOINTS_A_DAY);
        return layers.map(({ from, to, height }) => ({
          band,
          openedAt,
          from: offset + from,
          to: offset + to,
          height,
        }));
      });
    });
  }

  /** One band of an unbroken stretch of readings, less the operations that are known by name. */
  private unexplained(band: Band, readings: Usage[], openMs: number): Float64Array {
    const indexOf = (timeMs: number) => this.stepAt(timeMs) - this.stepAt(readings[0]!.timeMs);
    const rest = new Float64Array(indexOf(readings.at(-1)!.timeMs) + 1);
    readings.forEach((reading, index) => {
      const [from, next] = [indexOf(reading.timeMs), indexOf(readings[index + 1]?.timeMs ?? Infinity)];
      rest.fill(
        reading[band],
        from,
        band === 'interactive' ? Math.min(next, from + 1 + HELD_TIMEPOINTS) : next,
      );
    });
    const changes = new Float64Array(rest.length + 1);
    const place = (index: number) => Math.max(0, Math.min(rest.length, index));
    for (const { type, billable, reportedMs, cuSeconds, smoothing } of this.incident.operations) {
      if ((billable ? type : 'nonBillable') !== band || reportedMs < openMs) continue;
      changes[place(indexOf(reportedMs))]! += cuSeconds / smoothing;
      changes[place(indexOf(reportedMs) + smoothing)]! -= cuSeconds / smoothing;
    }
    let explained = 0;
    return rest.map((cuSeconds, index) => Math.max(0, cuSeconds - (explained += changes[index]!)));
  }

  private actions(): TimedAction[] {
    const { usage, pauses } = this.incident;
    const timed = (timeMs: number, action: { do: 'pause' | 'resume' } | { do: 'resize'; sku: Sku }) =>
      timeMs >= this.startMs && this.stepAt(timeMs) < this.length ? [{ at: this.at(timeMs), ...action }] : [];
    return [
      ...pauses.flatMap(({ fromMs, toMs }) => [
        ...timed(fromMs, { do: 'pause' }),
        ...timed(toMs, { do: 'resume' }),
      ]),
      ...usage.flatMap(({ timeMs, sku }, index) =>
        index > 0 && sku !== usage[index - 1]!.sku ? timed(timeMs, { do: 'resize', sku }) : [],
      ),
    ];
  }

  private at(timeMs: number): string {
    return instantText(timeMs, this.startMs);
  }
}

/** For each step, the latest one up to it in which a job of this type gets in. */
function lastAdmissions({ history, length }: CapacityRun, type: Job['type']): Int32Array {
  const steps = new Int32Array(length);
  for (let step = 1; step < length; step++)
    steps[step] = history.states[step - 1]!.admit({ type }).startsWith('rejected') ? steps[step - 1]! : step;
  return steps;
}

/** The debt that the chart begins with, as one timepoint of usage just before it. */
function openingDebt({ usage: [first] }: Incident, replay: Replay, { history }: CapacityRun): StandIn[] {
  const step = replay.firstStep - 1;
  const missing = first!.carryforward - history.carryforward[step + 1]!;
  if (!(missing > budgetCuSeconds(first!.sku) / 100)) return [];
  const used = history.carryforward[step]! + history.background[step]! + history.interactive[step]!;
  const height = missing + Math.max(0, budgetCuSeconds(first!.sku) - used);
  return [{ band: 'background', openedAt: 0, from: step, to: step + 1, height }];
}

/**
 * The chart begins on a band of older background work, and does not show when that runs out. The bill of a pause
 * or the 24-hour gauge tells how much of it was left. With neither, half a day's is, as under a steady load.
 */
function fitOpeningBand(
  { usage, pauses }: Incident,
  replay: Replay,
  { history }: CapacityRun,
  standIns: StandIn[],
): StandIn[] {
  const { firstStep } = replay;
  const band = standIns.find(
    (each) =>
      each.band === 'background' && each.from === firstStep && each.to === firstStep + TIMEPOINTS_A_DAY,
  );
  if (!band) return standIns;
  const pause = pauses.find(({ fromMs }) => fromMs > usage[0]!.timeMs);
  const seenUntil = replay.stepAt(pause?.fromMs ?? usage.at(-1)!.timeMs + TIMEPOINT_MS);
  const { pct24h, sku } = usage[0]!;
  const excesses = [
    pause ? history.pauseBilled[replay.stepAt(pause.fromMs)]! - pause.billedCuSeconds : NaN,
    ((history.pct24h[firstStep]! - pct24h) / 100) * TIMEPOINTS_A_DAY * budgetCuSeconds(sku),
    (band.height * TIMEPOINTS_A_DAY) / 2,
  ];
  const end = Math.min(band.to, Math.max(seenUntil, band.to - excesses.find(Number.isFinite)! / band.height));
  // A window is a whole number of timepoints, so two layers share the fraction.
  const longer = band.height * (end % 1);
  const fitted = [
    { ...band, to: Math.floor(end), height: band.height - longer },
    { ...band, to: Math.ceil(end), height: longer },
  ];
  return [...standIns.filter((each) => each !== band), ...fitted.filter(({ height }) => height > 1e-9)];
}

export function* replayOf(incident: Incident): Task<{ scenario: CapacityScenario; run: CapacityRun }> {
  const replay = new Replay(incident);
  const passes = incident.usage.length > 0 ? 4 : 1;
  const simulate = (scenario: CapacityScenario, pass: number) =>
    part(capacity.simulation(scenario), pass, passes);
  let standIns = replay.standIns();
  let draft: CapacityRun | undefined;
  if (incident.usage.length > 0) {
    standIns = standIns.concat(openingDebt(incident, replay, yield* simulate(replay.scenario(standIns), 0)));
    standIns = fitOpeningBand(incident, replay, yield* simulate(replay.scenario(standIns), 1), standIns);
    draft = yield* simulate(replay.scenario(standIns), 2);
  }
  const scenario = capacity.parse(replay.scenario(standIns, draft));
  return { scenario, run: yield* simulate(scenario, passes - 1) };
}
