/** For each table: Parquet files (and row groups), then rows. */
const GUARDRAILS = {
  F2: [1000, 3e8],
  F4: [1000, 3e8],
  F8: [1000, 3e8],
  F16: [1000, 3e8],
  F32: [1000, 3e8],
  F64: [5000, 15e8],
  F128: [5000, 3e9],
  F256: [5000, 6e9],
  F512: [10_000, 12e9],
  F1024: [10_000, 24e9],
  F2048: [10_000, 24e9],
} as const;

export type Sku = keyof typeof GUARDRAILS;
export const SKUS = Object.keys(GUARDRAILS) as Sku[];

export function directLake(sku: Sku, files: number, rows: number) {
  const [maxFiles, maxRows] = GUARDRAILS[sku];
  return { sku, files, maxFiles, rows, maxRows, withinGuardrails: files <= maxFiles && rows <= maxRows };
}
