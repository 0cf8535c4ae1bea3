// The rules followed slowly and literally: every slice of every report is written into its own timepoint.

const DAY = 2880;
const WINDOWS = { AllRejected: DAY, InteractiveRejected: 120, InteractiveDelay: 20 };
const sum = (values) => values.reduce((total, value) => total + value, 0);

function admit(job, stage, surgeOn) {
  if (stage === 'ManuallyPaused') return 'rejectedPaused';
  if (stage === 'AllRejected') return 'rejected';
  if (job.type === 'background') return surgeOn ? 'rejectedSurge' : 'ran';
  if (stage === 'InteractiveRejected') return 'rejected';
  return stage === 'InteractiveDelay' && !job.realTime ? 'delayed' : 'ran';
}

function reportsOf(job, start) {
  if (!job.duration) return [{ job, from: start, to: start, cu: job.cuSeconds }];
  const reports = [];
  for (let from = start, end = start + job.duration; from < end; from += job.reportEvery ?? job.duration) {
    const to = Math.min(end, from + (job.reportEvery ?? job.duration));
    reports.push({ job, from, to, cu: (job.cuSeconds * (to - from)) / job.duration });
  }
  return reports;
}

/** Takes a scenario of single jobs in order, with all times in seconds. */
export function reference({ sku, duration, jobs, actions = [] }) {
  const booked = new Float64Array(duration / 30 + DAY);
  const [rows, outcomes, paid] = [[], [], []];
  let [budget, debt, stage, surgeOn, overageOpen] = [sku.slice(1) * 30, 0, 'NotOverloaded', false, false];
  let [running, surge, overage] = [[], undefined, undefined];

  for (let k = 0; k < duration / 30; k++) {
    let [pauseBilled, recheck] = [0, k % 10 === 0];
    for (const action of actions.filter(({ at }) => Math.ceil(at / 30) === k)) {
      if (action.do === 'resize') budget = action.sku.slice(1) * 30;
      if (action.do === 'surge') surge = action;
      if (action.do === 'surgeOff') [surge, surgeOn] = [undefined, false];
      if (action.do.startsWith('overage')) [overage, recheck] = [action.cuHours, true];
      if (action.do === 'resume' && stage === 'ManuallyPaused') stage = 'NotOverloaded';
      if (action.do === 'pause' && stage !== 'ManuallyPaused') {
        const begun = running.filter(({ job, from }) => job.billable !== false && from < k * 30);
        pauseBilled += debt + sum(booked.subarray(k, k + DAY));
        pauseBilled += sum(begun.map(({ from, to, cu }) => (cu * (k * 30 - from)) / (to - from)));
        booked.fill(0);
        [debt, running, stage, surgeOn] = [0, [], 'ManuallyPaused', false];
      }
    }
    while (jobs[outcomes.length]?.at < (k + 1) * 30) {
      const job = jobs[outcomes.length];
      const outcome = admit(job, stage, surgeOn);
      outcomes.push(outcome);
      if (!outcome.startsWith('rejected'))
        running.push(...reportsOf(job, job.at + (outcome === 'delayed' ? 20 : 0)));
    }
    for (const { job, to, cu } of running) {
      const slices = job.smoothing ?? (job.type === 'background' ? DAY : 10);
      if (to >= (k + 1) * 30 || job.billable === false) continue;
      for (let slice = 0; slice < slices; slice++) booked[k + slice] += cu / slices;
    }
    running = running.filter(({ to }) => to >= (k + 1) * 30);

    const [pct24h, pct60m, pct10m] = Object.values(WINDOWS).map((window) => {
      let owed = debt;
      for (let ahead = 0; ahead < window; ahead++) owed += booked[k + ahead];
      return (100 * owed) / (window * budget);
    });
    const carryforward = debt;
    if (recheck) overageOpen = overage !== undefined && sum(paid.slice(-DAY)) < overage * 3600 - 1e-6;
    paid.push(overageOpen && pct10m > 100 + 1e-7 ? debt : 0);
    if (stage !== 'ManuallyPaused') {
      const worst = [pct24h, pct60m, pct10m].findIndex((pct) => pct > 100 + 1e-7);
      stage = (!overageOpen && Object.keys(WINDOWS)[worst]) || 'NotOverloaded';
      if (surge) surgeOn = pct24h >= surge.reject - 1e-7 || (surgeOn && pct24h >= surge.recover - 1e-7);
    }
    debt = Math.max(0, debt - paid[k] + booked[k] - budget);
    rows.push({
      usage: booked[k],
      carryforward,
      pct10m,
      pct60m,
      pct24h,
      paid: paid[k],
      pauseBilled,
      stage,
      surgeOn,
    });
  }
  return { rows, outcomes };
}
