import type { CapacityFact } from './facts.ts';
import { debtChange, GAUGE_WINDOWS, gaugePct, isOver, TOLERANCE_PCT } from './gauges.ts';
import { History, type Settings } from './history.ts';
import { InFlight } from './in-flight.ts';
import { Ledger } from './ledger.ts';
import { smoothingTimepoints, wasAdmitted, type Operation, type Request } from './operation.ts';
import type { Action } from './scenario.ts';
import { budgetCuSeconds, CU_SECONDS_A_CU_HOUR, TIMEPOINTS_A_DAY, type Sku } from './sku.ts';
import { State } from './stages.ts';
import { Sum } from './sum.ts';
import type { Period } from './workload.ts';

const OVERAGE_CHECK_TIMEPOINTS = 10;

/**
 * A capacity's bookkeeping for the open timepoint. The order within one is assumed: the admin acts,
 * new operations meet the state that the last timepoint left, and then the timepoint is closed.
 */
export class Books {
  readonly history: History;
  readonly inFlight: InFlight;
  step = 0;

  readonly #background = new Ledger();
  readonly #interactive = new Ledger();
  readonly #nonBillable = new Ledger();
  readonly #carryforward = new Sum();
  readonly #overageLastDay = new Sum();
  #settings: Settings;
  #state = State.initial;
  #reason = State.initial.reason;
  #pauseBill = 0;
  #overageChanged = false;
  readonly #autoSmoothing: boolean;

  constructor(sku: Sku, period: Period, autoSmoothing: boolean, expectedOperations: number) {
    this.#autoSmoothing = autoSmoothing;
    this.history = new History(period, expectedOperations);
    this.inFlight = new InFlight(this.history);
    this.#settings = { sku, budgetCuSeconds: budgetCuSeconds(sku), overagePays: false, settledAtStep: 0 };
  }

  act(action: Action): void {
    switch (action.do) {
      case 'resize':
        this.#note({ kind: 'resized', from: this.#settings.sku, to: action.sku });
        return this.#set({ sku: action.sku, budgetCuSeconds: budgetCuSeconds(action.sku) });
      case 'surge':
        this.#note({ kind: 'surge-set', reject: action.reject, recover: action.recover });
        return this.#set({ surge: { reject: action.reject, recover: action.recover } });
      case 'surgeOff':
        this.#note({ kind: 'surge-unset' });
        this.#state = this.#state.after({ type: 'surge-off' });
        return this.#set({ surge: undefined });
      case 'overage':
        this.#note({ kind: 'overage-set', cuHours: action.cuHours });
        this.#overageChanged = true;
        return this.#set({ overageCuHours: action.cuHours });
      case 'overageOff':
        this.#note({ kind: 'overage-unset' });
        this.#overageChanged = true;
        return this.#set({ overageCuHours: undefined });
      case 'pause':
        return this.#pause();
      case 'resume':
        return this.#resume();
    }
  }

  admit({ spec, atMs, durationMs, cuSeconds, reportEveryMs, job }: Request): Operation {
    const outcome = this.#state.admit(spec);
    const index = this.history.operations.length;
    const operation: Operation = {
      index,
      spec,
      atMs,
      durationMs,
      cuSeconds,
      reportEveryMs,
      job: job ?? index,
      outcome,
      cancelledMs: undefined,
    };
    this.history.operations.write(operation);
    if (wasAdmitted(outcome)) this.inFlight.add(operation);
    return operation;
  }

  close(): void {
    const { history, step } = this;
    const background = this.#background;
    const interactive = this.#interactive;
    const carryforward = this.#carryforward;
    const budget = this.#settings.budgetCuSeconds;
    this.inFlight.report(this.step, this.#book);

    const debt = carryforward.value;
    const owed10m = debt + background.tenMinutes.booked.value + interactive.tenMinutes.booked.value;
    const owed60m = debt + background.hour.booked.value + interactive.hour.booked.value;
    const owed24h = debt + background.day.booked.value + interactive.day.booked.value;
    const pct10m = gaugePct(owed10m, GAUGE_WINDOWS.pct10m, budget);
    const pct60m = gaugePct(owed60m, GAUGE_WINDOWS.pct60m, budget);
    const pct24h = gaugePct(owed24h, GAUGE_WINDOWS.pct24h, budget);

    const paid = this.#payOverage(pct10m);
    this.#read(pct10m, pct60m, pct24h);

    const change = debtChange(debt - paid, background.usageCuSeconds + interactive.usageCuSeconds, budget);
    if (change === paid - debt) carryforward.clear();
    else carryforward.add(change);

    history.reserve(step + 1);
    history.background[step] = background.usageCuSeconds;
    history.interactive[step] = interactive.usageCuSeconds;
    history.nonBillable[step] = this.#nonBillable.usageCuSeconds;
    history.carryforward[step] = debt;
    history.debtChange[step] = change;
    history.overagePaid[step] = paid;
    history.pauseBilled[step] = this.#pauseBill;
    history.pct10m[step] = pct10m;
    history.pct60m[step] = pct60m;
    history.pct24h[step] = pct24h;
    history.states.push(this.#state);
    history.settings.push(this.#settings);

    background.advance();
    interactive.advance();
    this.#nonBillable.advance();
    this.#pauseBill = 0;
    this.step++;
  }

  readonly #book = (operation: Operation, cuSeconds: number): void => {
    const { spec } = operation;
    const timepoints = smoothingTimepoints(
      spec,
      cuSeconds / this.#settings.budgetCuSeconds,
      this.#autoSmoothing,
    );
    const billed = spec.type === 'background' ? this.#background : this.#interactive;
    (spec.billable === false ? this.#nonBillable : billed).book(cuSeconds, timepoints);
    this.history.bookings.add(this.step, timepoints, cuSeconds, operation.index);
  };

  /** Overage pays the whole debt instead of throttling. Its threshold is checked only now and then, so it is no cap. */
  #payOverage(pct10m: number): number {
    const { overageCuHours, overagePays } = this.#settings;
    if (this.#overageChanged || this.step % OVERAGE_CHECK_TIMEPOINTS === 0) {
      const billedCuSeconds = this.#overageLastDay.value;
      const hasRoom =
        overageCuHours !== undefined && billedCuSeconds < overageCuHours * CU_SECONDS_A_CU_HOUR - 1e-6;
      if (hasRoom !== overagePays) {
        this.#set({ overagePays: hasRoom });
        if (!this.#overageChanged) this.#note({ kind: 'overage-checked', hasRoom, billedCuSeconds });
      }
      this.#overageChanged = false;
    }
    const paid = this.#settings.overagePays && isOver(pct10m) ? this.#carryforward.value : 0;
    if (paid > 0) {
      this.#carryforward.clear();
      this.#overageLastDay.add(paid);
    }
    if (this.step >= TIMEPOINTS_A_DAY)
      this.#overageLastDay.add(-this.history.overagePaid[this.step - TIMEPOINTS_A_DAY]!);
    return paid;
  }

  #read(pct10m: number, pct60m: number, pct24h: number): void {
    const { surge, overagePays } = this.#settings;
    this.#state = this.#state.after({
      type: 'reading',
      pct10m: isOver(pct10m),
      pct60m: isOver(pct60m),
      pct24h: isOver(pct24h),
      overagePays,
      surgeReached: surge !== undefined && pct24h >= surge.reject - TOLERANCE_PCT,
      surgeRecovered: surge !== undefined && pct24h < surge.recover - TOLERANCE_PCT,
    });
    if (this.#state.reason !== this.#reason) this.#announce(this.#state.reason);
  }

  #pause(): void {
    if (this.#state.stage === 'ManuallyPaused') return;
    const debtCuSeconds = this.#carryforward.value;
    const bookedCuSeconds = this.#background.day.booked.value + this.#interactive.day.booked.value;
    const { cancelled, inFlightCuSeconds } = this.inFlight.cancelAll(this.history.timeAt(this.step));
    const billedCuSeconds = debtCuSeconds + bookedCuSeconds + inFlightCuSeconds;
    this.#pauseBill += billedCuSeconds;
    for (const owed of [this.#carryforward, this.#background, this.#interactive, this.#nonBillable])
      owed.clear();
    this.#set({ settledAtStep: this.step });
    this.#note({
      kind: 'paused',
      billedCuSeconds,
      debtCuSeconds,
      bookedCuSeconds,
      inFlightCuSeconds,
      cancelled,
    });
    this.#state = this.#state.after({ type: 'pause' });
    this.#announce('ManuallyPaused');
  }

  #resume(): void {
    if (this.#state.stage !== 'ManuallyPaused') return;
    this.#note({ kind: 'resumed' });
    this.#state = this.#state.after({ type: 'resume' });
    this.#announce('ManuallyResumed');
  }

  #set(change: Partial<Settings>): void {
    this.#settings = { ...this.#settings, ...change };
  }

  #note(fact: CapacityFact): void {
    const { adminFacts } = this.history;
    if (!adminFacts.get(this.step)?.push(fact)) adminFacts.set(this.step, [fact]);
  }

  #announce(reason: string): void {
    this.history.systemEvents.push({ step: this.step, reason });
    this.#reason = this.#state.reason;
  }
}
