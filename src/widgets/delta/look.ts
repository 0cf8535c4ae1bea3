import type {
  DeltaFact,
  DeltaFrame,
  DeltaRun,
  DeltaScenario,
  FactOf,
  Strata,
  TableView,
} from '../../../sims/delta/index.ts';
import type { Panel, Ui, View } from '../../player/widget.ts';

export type DeltaView = View<DeltaScenario, DeltaRun>;
export type DeltaPanel = Panel<DeltaScenario, DeltaRun>;

/** What is on show: a step, and one table in it at one version. */
export interface Look {
  frame: DeltaFrame;
  facts: DeltaFact[];
  table?: TableView;
  strata?: Strata;
  /** The files that this step's query chose from that table. */
  scan?: FactOf<'scan'>;
  /** The column whose min and max the files are labelled with. */
  column?: string;
}

export type TableLook = Look & Required<Pick<Look, 'table' | 'strata'>>;
export const hasTable = (look: Look): look is TableLook => look.table !== undefined;

export const factIn = <Kind extends DeltaFact['kind']>(facts: DeltaFact[], kind: Kind) =>
  facts.find((fact): fact is FactOf<Kind> => fact.kind === kind);

type Picks = Partial<Record<'name' | 'version' | 'tab' | 'checkpoint', string>>;
export const NO_PICKS: Picks = { name: undefined, version: undefined, tab: undefined, checkpoint: undefined };

/** A pick holds for the step where it was made, so that stepping on shows what the next statement did. */
export const picksOf = ({ ui, step }: DeltaView): Picks => ((ui.at ?? `${step}`) === `${step}` ? ui : {});

export const pick = (view: DeltaView, change: Ui): void =>
  view.setUi({ ...NO_PICKS, ...picksOf(view), ...change, at: `${view.step}` });

export const pickVersion = (view: DeltaView, version: number): void =>
  pick(view, { version: `${version}`, tab: 'rows', checkpoint: undefined });

/** The first column that a query filters or an OPTIMIZE orders by, or else the one that the table is clustered by. */
function tellingColumn({ at, clusterBy }: TableView, sql = ''): string | undefined {
  const [, clause = ''] = /\b(?:WHERE|ZORDER\s+BY)\b([^]{0,300})/i.exec(sql) ?? [];
  const named = (word: string) => at.columns.find(({ name }) => name.toLowerCase() === word.toLowerCase());
  return clause.match(/\w+/g)?.map(named).find(Boolean)?.name ?? clusterBy[0];
}

const recent = new WeakMap<DeltaRun, { key: string; step: number; look: Look }>();

/** The figure, the tables and the panels all ask for this on each drawing, so the last one is kept. */
export function lookOf(view: DeltaView): Look {
  const { run, step } = view;
  const { name, version } = picksOf(view);
  const key = [step, name, version].join();
  const known = recent.get(run);
  if (known?.key === key) return known.look;

  const [frame, facts] = [known?.step === step ? known.look.frame : run.frame(step), run.facts(step)];
  const shown = frame.tables.find((each) => each.name === name)?.name ?? frame.table?.name;
  const about = facts.filter((fact) => 'table' in fact && fact.table === shown);
  const travelled = factIn(about, 'committed') ? undefined : factIn(about, 'time-travel');
  const wanted = version === undefined ? travelled?.version : Number(version);
  const table =
    wanted === undefined && shown === frame.table?.name ? frame.table : run.table(step, shown, wanted);
  const scan = frame.result && factIn(about, 'scan');
  const look = {
    frame,
    facts,
    table,
    strata: run.strata(step, shown),
    scan,
    column: table && tellingColumn(table, (scan ?? factIn(about, 'optimized')) ? frame.sql : ''),
  };
  recent.set(run, { key, step, look });
  return look;
}
