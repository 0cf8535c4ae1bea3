import { stepAtTime } from '../../../sims/core/run.ts';
import { isOpen, type Door, type Pipeline, type Scenario } from '../../../sims/medallion/index.ts';
import { DASHBOARD, optimizeFrom } from './examples.ts';
import type { MedallionView } from './look.ts';

/** An edit adds and removes steps, so the reader is kept at the same time rather than the same step. */
export function change(view: MedallionView, fields: Partial<Record<keyof Scenario, unknown>>): void {
  const timeMs = view.run.timeAt(view.step);
  view.edit(
    { ...view.scenario, ...fields },
    { step: (run) => stepAtTime(run, timeMs), ui: { at: undefined } },
  );
}

/** The view for controls: with the scenario as it was last edited, even if that is still being run. */
export const edited = (view: MedallionView): MedallionView => ({
  ...view,
  scenario: view.pending ?? view.scenario,
});

type Section = 'lake' | 'ingest' | 'silver' | 'gold' | 'costs' | 'stream' | 'shop';

/** Gives the handler for one field of one section. */
export const setter = (view: MedallionView, section: Section) => (field: string) => (value: unknown) =>
  change(view, { [section]: { ...view.scenario[section], [field]: value } });

const onlyDoes =
  (...kinds: string[]) =>
  ({ activities }: Pipeline) =>
    activities.every((activity) => kinds.includes(activity.do));

export const optimizer = ({ pipelines }: Scenario): Pipeline | undefined =>
  pipelines.find(onlyDoes('optimize'));

/** An empty time takes it off the schedule. */
export function scheduleOptimize(view: MedallionView, at: string): void {
  const { pipelines } = view.scenario;
  const old = optimizer(view.scenario);
  const others = pipelines.filter((pipeline) => pipeline !== old);
  change(view, { pipelines: at ? [...others, old ? { ...old, at } : optimizeFrom(at)] : others });
}

/** The stream comes with the dashboard that reads it, and takes its readers away when it goes. */
export function setTrigger(view: MedallionView, trigger: string | undefined): void {
  const { stream, pipelines } = view.scenario;
  if (trigger === undefined)
    return change(view, {
      stream: undefined,
      pipelines: pipelines.filter((pipeline) => !onlyDoes('dashboard', 'optimize')(pipeline)),
    });
  const isRead = stream !== undefined || pipelines.some(onlyDoes('dashboard'));
  change(view, { stream: { ...stream, trigger }, pipelines: isRead ? pipelines : [...pipelines, DASHBOARD] });
}

/** Undefined where there is nothing to open, or where it would give away a lesson's answer. */
export const opener = (view: MedallionView, door: Door): (() => void) | undefined =>
  !view.hideFuture && isOpen(view.run, view.step, door) ? () => view.setUi({ door }) : undefined;

export const follow = (view: MedallionView, row: string): void => view.setUi({ panel: 'row', row });

/** The step whose report is being explained. It holds still while the reader visits the steps of its causes. */
export function tracedStep({ ui, step, run }: MedallionView): number {
  const from = Number(ui.from);
  return ui.at === String(step) && from >= step && from < run.length ? Math.floor(from) : step;
}

export function visit(view: MedallionView, step: number): void {
  view.setUi({ from: String(tracedStep(view)), at: String(step) });
  view.seek(step);
}
