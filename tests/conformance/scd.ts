import { date, dayOf, factsAt, rowsAt, runOf } from '../sims/scd/helpers.ts';

const fields = (value) =>
  value !== null && typeof value === 'object' ? Object.values(value).flatMap(fields) : [value];

function byFields(a, b) {
  const [left, right] = [fields(a), fields(b)];
  const place = left.findIndex((value, index) => value !== right[index]);
  if (place < 0) return 0;
  return left[place] === null || (right[place] !== null && left[place] < right[place]) ? -1 : 1;
}

function loadOf({ op, at, full, rows, lookup, missing }, names, rival) {
  const values = (attrs) => names.map((name) => attrs?.[name] ?? null);
  if (op === 'rekey') return { kind: op };
  if (op === 'cdc')
    return {
      kind: op,
      rows: rows.map(({ key, seq, attrs }) => [
        date(seq),
        attrs ? 'upsert' : 'delete',
        key,
        ...values(attrs),
      ]),
    };
  if (op === 'facts') {
    return {
      kind: op,
      ...(rival ? { rivalLookup: lookup } : { lookup, missing }),
      rows: rows.map(({ id, key, at }) => [id, date(at), key, 1]),
    };
  }
  const kind = op === 'placeholder' ? 'placeholders' : full ? 'full' : 'incremental';
  return { kind, at: date(at), rows: rows.map(({ key, attrs }) => [key, ...values(attrs)]) };
}

/** The versions and facts after a load, with each fact's version beside it. */
function stateAfter(run, { lastStep }, side) {
  const names = run.frame(0)[side].columns;
  const versions = new Map(
    rowsAt(run, lastStep, side).map((row) => [
      row.surrogate_key,
      {
        key: row.id,
        from: dayOf(row.valid_from) ?? 0,
        to: dayOf(row.valid_to),
        deleted: row.is_deleted,
        inferred: row.is_inferred,
        attrs: Object.fromEntries(names.map((name) => [name, row[name]])),
      },
    ]),
  );
  const facts = factsAt(run, lastStep, side).map(({ fact_id: id, surrogate_key }) => {
    const { from = null, to = null, attrs = null } = versions.get(surrogate_key) ?? {};
    return side === 'rival' ? { id, from, to, attrs } : { id, from };
  });
  return { versions: [...versions.values()].sort(byFields), facts: facts.sort(byFields) };
}

function loader({ columns, steps, ...settings }) {
  const run = runOf({
    ...settings,
    columns: Object.entries(columns).map(([name, type]) => ({ name, type })),
    loads: steps.map((step) => loadOf(step, Object.keys(columns), false)),
  });
  return {
    steps: run.loads.map((load) => ({
      rejected: load.rejection?.reason ?? null,
      ...stateAfter(run, load, 'loader'),
    })),
  };
}

function textbook({ steps }) {
  const names = ['name', 'category'];
  const run = runOf({
    columns: names.map((name) => ({ name })),
    rival: { softDelete: 'full-only' },
    loads: steps.map((step) => loadOf(step, names, true)),
  });
  return { steps: run.loads.map((load) => stateAfter(run, load, 'rival')) };
}

function highWaterMark({ runs, ...settings }) {
  const run = runOf({
    columns: [{ name: 'value' }],
    highWaterMark: { type: 'number', ...settings },
    loads: runs.map((rows) => ({
      kind: 'source',
      rows: rows.map(({ key, modified, value }) => [modified, key, value]),
    })),
  });
  return {
    runs: run.loads.map(({ lastStep, rejection }) => ({
      mark: run.measure('mark', lastStep) || 0,
      read: run.measure('rowsRead', lastStep),
      rejected: rejection?.reason ?? null,
      target: rowsAt(run, lastStep)
        .map(({ id, modified, value, is_deleted }) => ({ key: id, modified, value, deleted: is_deleted }))
        .sort(byFields),
    })),
  };
}

export const answers = {
  'scd.snapshot': loader,
  'scd.cdc': loader,
  'scd.facts': loader,
  'scd.textbook': textbook,
  'scd.high-water-mark': highWaterMark,
};
