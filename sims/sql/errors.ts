/** Character offsets into the statement: `from` is inclusive and `to` exclusive. */
export interface Position {
  from: number;
  to: number;
}

/** What the simulated engine answers with. `errorClass` is Spark's, or null where Spark gives none. */
export class SqlError extends Error {
  constructor(
    readonly errorClass: string | null,
    message: string,
    public position?: Position,
  ) {
    super(message);
  }
}

/** Valid Spark SQL that is not simulated. `feature` is its spelling in SQL. */
export class Unsupported extends SqlError {
  constructor(
    readonly feature: string,
    position?: Position,
  ) {
    super(null, `${feature} is not simulated.`, position);
  }
}

export const SQL_LIMITS = {
  /** Brackets, subqueries and views inside one another. */
  nesting: 100,
  /** Operators, joins or unions in one chain. */
  chain: 500,
  columns: 1000,
  /** In any result, final or intermediate. */
  rows: 1_000_000,
  /** In any one string. */
  characters: 1_000_000,
  /** Rows visited by one statement, weighted by their width and the size of its expressions. */
  work: 20_000_000,
};

/** The playground's own limit, which the real engine does not have. */
export class LimitExceeded extends SqlError {
  constructor(
    readonly limit: string,
    readonly maximum: number,
    position?: Position,
  ) {
    super(null, `The limit on ${limit} is ${maximum}.`, position);
  }
}

export function checkLimit(limit: keyof typeof SQL_LIMITS, amount: number, position?: Position): void {
  if (amount > SQL_LIMITS[limit]) throw new LimitExceeded(limit, SQL_LIMITS[limit], position);
}

export function fail(errorClass: string | null, message: string, position?: Position): never {
  throw new SqlError(errorClass, message, position);
}

/** Gives an error the place where it surfaced, unless it already knows a more exact one. */
export function located(error: unknown, position: Position): unknown {
  if (error instanceof SqlError) error.position ??= position;
  return error;
}
