// prettier-ignore
export const SKUS = [
  'F2', 'F4', 'F8', 'F16', 'F32', 'F64', 'F128', 'F256', 'F512', 'F1024', 'F2048', 'F4096', 'F8192',
] as const;
export type Sku = (typeof SKUS)[number];

export const TIMEPOINT_SECONDS = 30;
export const TIMEPOINT_MS = TIMEPOINT_SECONDS * 1000;
export const TIMEPOINTS_A_MINUTE = 2;
export const TIMEPOINTS_A_DAY = 2880;
export const CU_SECONDS_A_CU_HOUR = 3600;

export const capacityUnits = (sku: Sku): number => Number(sku.slice(1));

/** What one timepoint may use. What it leaves unused pays off debt or is lost. */
export const budgetCuSeconds = (sku: Sku): number => capacityUnits(sku) * TIMEPOINT_SECONDS;

export const cuHoursPerDay = (sku: Sku): number => capacityUnits(sku) * 24;

export interface BurstLimits {
  sparkVCores: number;
  sparkBurstVCores: number;
  sparkQueue: number;
  warehouseMaxScale: number;
}

/** Microsoft's tables: the two smallest SKUs get extra room, and nothing is published above F2048. */
export function burstLimits(sku: Sku): BurstLimits | undefined {
  const cus = capacityUnits(sku);
  if (cus > 2048) return undefined;
  return {
    sparkVCores: 2 * cus,
    sparkBurstVCores: Math.max(20, 6 * cus),
    sparkQueue: Math.max(4, cus),
    warehouseMaxScale: Math.max(12, 64 / cus),
  };
}

/** How many times faster than the SKU's own rate an operation ran. */
export const burstFactor = (sku: Sku, cuSeconds: number, durationSeconds: number): number =>
  cuSeconds / durationSeconds / capacityUnits(sku);

export const workspaceLimitCuHours = (sku: Sku, pctOfDay: number): number =>
  (cuHoursPerDay(sku) * pctOfDay) / 100;

export const DEFAULT_PRICE_PER_CU_HOUR = 0.18;
export const METER_FACTORS = { payg: 1, overage: 3 } as const;

export const cost = (cuSeconds: number, pricePerCuHour: number, meter: keyof typeof METER_FACTORS): number =>
  (cuSeconds / CU_SECONDS_A_CU_HOUR) * pricePerCuHour * METER_FACTORS[meter];
