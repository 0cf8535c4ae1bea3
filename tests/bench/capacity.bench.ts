import { finish, parseScenario, simulate, smallestSku, waysOut } from '../../sims/capacity/index.ts';
import { seededRandom } from '../../sims/core/random.ts';
import { instantText, DEFAULT_DAY_MS } from '../../sims/core/time.ts';
import { measure } from './measure.ts';

/** Operations listed one by one, in no order, with a long tail of sizes: enough to throttle now and then. */
function listed(days, count, spell = (seconds) => seconds) {
  const random = seededRandom(days);
  const jobs = Array.from({ length: count }, (_, index) => ({
    name: `Item ${index % 500}`,
    type: random() < 0.3 ? 'background' : 'interactive',
    at: spell(Math.floor(random() * days * 86_400)),
    duration: Math.floor(random() ** 4 * 3600),
    cuSeconds: 200 / (random() + 0.001),
  }));
  return { format: 1, sim: 'capacity', sku: 'F64', duration: `${days}d`, jobs };
}

const generated = {
  format: 1,
  sim: 'capacity',
  sku: 'F64',
  duration: '30d',
  jobs: [
    {
      name: 'Reports',
      type: 'interactive',
      at: '08:00',
      for: '10h',
      every: '1d',
      perHour: 310,
      cuSeconds: 500,
      spread: 0.9,
    },
    {
      name: 'Loads',
      type: 'background',
      at: '00:00',
      every: '6m',
      duration: '4m',
      cuSeconds: 9000,
      spread: 0.5,
    },
  ],
};

const month = listed(30, 100_000);
const workloads = {
  'capacity-30d-100k-listed': () => month,
  'capacity-30d-100k-clock-times': () =>
    listed(30, 100_000, (seconds) => instantText(DEFAULT_DAY_MS + seconds * 1000)),
  'capacity-30d-100k-iso-dates': () =>
    listed(30, 100_000, (seconds) => new Date(DEFAULT_DAY_MS + seconds * 1000).toISOString()),
  'capacity-30d-100k-generated': () => generated,
  'capacity-300d-1m-listed': () => listed(300, 1_000_000),
};
for (const [name, make] of Object.entries(workloads)) {
  const data = make();
  measure(name, () => simulate(parseScenario(data)).history.systemEvents.length);
}

const scenario = parseScenario(month);
const run = simulate(scenario);
let step = 0;
measure('capacity-30d-100k-seek', () => {
  step = (step + 60_013) % run.length;
  return run.frame(step).stage + run.facts(step).length + run.past(0, step, 200).length;
});
measure('capacity-30d-100k-smallest-sku', () => finish(smallestSku(scenario)).fits.sku);
measure('capacity-30d-100k-ways-out', () => finish(waysOut(scenario, 5000)).length);
