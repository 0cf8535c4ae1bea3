// Reads {kind, input} lines and writes one JSON answer a line. The kind "capacity.sku" is answered by ./capacity.ts.
import { createInterface } from 'node:readline';

function refuseNaN(key, value) {
  if (Number.isNaN(value)) throw new Error(`${key} is NaN`);
  return value;
}

for await (const line of createInterface({ input: process.stdin })) {
  if (!line.trim()) continue;
  try {
    const { kind, input } = JSON.parse(line);
    const { answers } = await import(`./${/^[a-z]*/.exec(kind)[0]}.ts`);
    if (!answers[kind]) throw new Error(`unknown kind ${kind}`);
    console.log(JSON.stringify(await answers[kind](input), refuseNaN));
  } catch (error) {
    console.log(JSON.stringify({ threw: error.message }));
  }
}
