import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';

test('damaged SQL, logs, Parquet, zips and deletion vectors end in an answer or a refusal', () => {
  const script = fileURLToPath(new URL('run.ts', import.meta.url));
  const { stdout, stderr } = spawnSync(
    process.execPath,
    ['--import', 'tsx', script, '40', process.env.SEED ?? '1'],
    { encoding: 'utf8' },
  );
  expect(stdout, stderr).toBe('40 seeds passed.\n');
});
