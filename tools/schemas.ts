import { mkdirSync, writeFileSync } from 'node:fs';
import { toJsonSchema, type JsonSchema } from '@valibot/to-json-schema';
import type { GenericSchema } from 'valibot';
import { classSchema } from '../src/classroom/class.ts';
import { lessonSchema } from '../src/player/lesson/schema.ts';
import { SIMS } from './sims.ts';

/** The checks of sims/core/schema.ts that are functions, by the name that each gives as its message. */
const CUSTOM: Record<string, JsonSchema> = {
  list: { type: 'array' },
  span: {
    type: ['string', 'number'],
    examples: ['90s', '15m', '1h 30m'],
    description: 'A length of time. A number is seconds.',
  },
  instant: {
    type: ['string', 'number'],
    examples: ['09:30', 'day 2 09:30'],
    description: 'A time. A number is seconds after the start.',
  },
};

function write(name: string, schema: GenericSchema): void {
  const converted = toJsonSchema(schema, {
    errorMode: 'ignore',
    overrideSchema: ({ valibotSchema }) =>
      valibotSchema.type === 'custom' && !('pipe' in valibotSchema) && 'message' in valibotSchema
        ? CUSTOM[String(valibotSchema.message)]
        : undefined,
  });
  writeFileSync(
    `dist/schemas/${name}.json`,
    JSON.stringify({ title: `Fabric Playground ${name}`, ...converted }, null, 2),
  );
}

/** JSON Schemas, so that editors complete scenarios, lessons and classes. */
export async function writeSchemas(): Promise<void> {
  mkdirSync('dist/schemas', { recursive: true });
  write('lesson', lessonSchema);
  write('class', classSchema);
  for (const sim of SIMS)
    write(
      sim,
      ((await import(`../sims/${sim}/scenario.ts`)) as { scenarioSchema: GenericSchema }).scenarioSchema,
    );
}
