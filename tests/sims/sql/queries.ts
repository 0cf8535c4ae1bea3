// Random, well-typed Spark SQL over two small tables.
import fc from 'fast-check';

export const VIEWS = [
  `CREATE OR REPLACE TEMP VIEW o AS SELECT id, cust, qty, CAST(price AS DECIMAL(8,2)) AS price, rate, day, seen, paid FROM VALUES
    (1, 'Ana', 2, 10.50, 0.5D, DATE'2024-01-31', TIMESTAMP'2024-01-31 23:59:59', true),
    (2, 'ana ', NULL, 3.33, -1.25D, DATE'2024-02-29', TIMESTAMP'2024-03-01 00:00:00.5', false),
    (3, 'São Bob', 5, NULL, NULL, DATE'2024-02-01', NULL, NULL),
    (4, NULL, 0, 99.99, 100D, NULL, TIMESTAMP'1999-12-31 12:00:00', true),
    (5, '', -3, -0.05, 0D, DATE'2023-12-31', TIMESTAMP'2024-02-29 08:15:00', true),
    (6, 'C_d%', 5, 10.50, 2.5D, DATE'2024-01-31', TIMESTAMP'2024-01-31 23:59:59', false)
    AS v(id, cust, qty, price, rate, day, seen, paid)`,
  "CREATE OR REPLACE TEMP VIEW c AS SELECT * FROM VALUES ('Ana', 2), ('Ana', NULL), ('Eva', 5), (NULL, 0) AS v(name, size)",
];

// Each letter in braces stands for an expression: integer, number, text, date, moment (timestamp) or boolean.
const LEAVES = {
  i: 'id;qty;qty;-1;0;2;7',
  n: 'id;qty;price;price;rate;1.5;0.25;3;2L',
  t: "cust;cust;'a';'Ana';' x y ';''",
  d: "day;day;DATE'2024-02-29'",
  m: "seen;seen;TIMESTAMP'2024-02-01 10:30:00'",
  b: 'paid;paid;true;qty > 1',
};
const FORMS = {
  i: `({i} + {i});({i} * {i});({i} - {i});abs({i});length({t});instr({t}, {t});year({d});dayofweek({d});weekofyear({d});dayofyear({d});hour({m});second({m});
    datediff({d}, {d});CAST({n} AS INT);CAST({b} AS INT);try_cast({t} AS INT);coalesce({i}, {i});nullif({i}, {i});if({b}, {i}, {i});ascii({t});locate({t}, {t})`,
  n: `({n} + {n});({n} - {n});({n} * {n});({n} / {n});({n} % {n});pmod({n}, {n});({i} DIV {i});try_divide({n}, {n});(- {n});abs({n});sign({n});round({n});round({n}, 1);round({n}, -1);
    bround({n}, 1);floor({n});ceil({n});sqrt({n});greatest({n}, {n});least({n}, {n});coalesce({n}, {n});nvl2({t}, {n}, {n});CASE WHEN {b} THEN {n} ELSE {n} END;
    CAST({n} AS DECIMAL(6,1));CAST({n} AS DOUBLE);CAST({n} AS BIGINT);months_between({d}, {d});unix_timestamp({m});timestampdiff(HOUR, {m}, {m});{i}`,
  t: `upper({t});lower({t});initcap({t});trim({t});ltrim({t});reverse({t});concat({t}, {t});({t} || {i});concat_ws('-', {t}, {t});substring({t}, {i}, {i});substr({t}, {i});
    left({t}, {i});right({t}, {i});lpad({t}, {i}, {t});rpad({t}, {i}, '*');replace({t}, {t}, {t});repeat({t}, {i});translate({t}, 'an', 'X');split_part({t}, ' ', 1);
    substring_index({t}, 'a', {i});regexp_replace({t}, '[aA]+', '<$0>');regexp_extract({t}, '([a-z]+)', 1);CAST({n} AS STRING);CAST({d} AS STRING);CAST({m} AS STRING);
    date_format({m}, 'yyyy-MM-dd HH:mm');date_format({d}, 'EEE d MMM yy');md5({t});nullif({t}, {t});CASE {i} WHEN 2 THEN {t} WHEN 5 THEN {t} END`,
  d: `date_add({d}, {i});date_sub({d}, {i});add_months({d}, {i});last_day({d});trunc({d}, 'MM');trunc({d}, 'WEEK');CAST({m} AS DATE);({d} + INTERVAL 1 MONTH);
    ({d} - {i});greatest({d}, {d});coalesce({d}, {d})`,
  m: `date_trunc('HOUR', {m});date_trunc('QUARTER', {m});({m} + INTERVAL 90 MINUTES);({m} - INTERVAL 1 YEAR);CAST({d} AS TIMESTAMP);timestampadd(DAY, {i}, {m});coalesce({m}, {d})`,
  b: `({n} < {n});({n} = {n});({n} >= {n});({n} <=> {n});({t} < {t});({t} <> {t});({d} <= {m});({b} AND {b});({b} OR {b});(NOT {b});({n} IS NULL);({b} IS NOT TRUE);
    ({n} BETWEEN {n} AND {n});({i} IN ({i}, {i}));({n} NOT IN (2, 5, NULL));({t} LIKE '%a_');({t} ILIKE 'a%');({t} RLIKE '^[A-Z]');contains({t}, {t});startswith({t}, {t});
    ({t} IS DISTINCT FROM {t})`,
};
const QUERIES = `SELECT id, {n}, {t} FROM o;SELECT id, {i}, {d}, {m} FROM o;SELECT id, {b} FROM o;SELECT id, {n} FROM o WHERE {b};SELECT DISTINCT {t} FROM o;
  SELECT paid, count({n}), sum({n}), min({t}), max({d}) FROM o GROUP BY paid;SELECT {b} AS k, avg({n}), count(DISTINCT {t}) FROM o GROUP BY k HAVING count(*) > 1;
  SELECT paid, stddev({n}), var_pop({n}), percentile({n}, 0.3) FROM o GROUP BY paid;
  SELECT id, k FROM (SELECT id, paid, qty, {n} AS k, {i} AS unused FROM o) WHERE paid AND qty > 1;
  SELECT paid, day, sum({i}), count_if({b}) FROM o GROUP BY ROLLUP (paid, day);
  SELECT id, rank() OVER (PARTITION BY paid ORDER BY {n} DESC), sum({i}) OVER (ORDER BY {d}), lag({t}) OVER (ORDER BY id) FROM o;
  SELECT id, max({n}) OVER (ORDER BY id ROWS BETWEEN 1 PRECEDING AND 1 FOLLOWING), dense_rank() OVER (ORDER BY {t} NULLS LAST) FROM o;
  SELECT id, name, size FROM o LEFT JOIN c ON {i} = size AND {b};SELECT id, name FROM o FULL JOIN c ON {t} = name;SELECT id FROM o WHERE {i} NOT IN (SELECT size FROM c WHERE name = 'Eva');
  SELECT {n} FROM o UNION SELECT {n} FROM o;SELECT {i} FROM o EXCEPT ALL SELECT size FROM c;SELECT id, {n} AS k FROM o ORDER BY k, id LIMIT 3`;

function filled(templates, depth) {
  return fc.constantFrom(...templates.split(/;\s*/)).chain((template) => {
    const pieces = template.split(/\{(\w)\}/);
    const expression = (kind) =>
      depth === 0
        ? filled(LEAVES[kind], 0)
        : fc.oneof(filled(LEAVES[kind], 0), filled(FORMS[kind], depth - 1), filled(FORMS[kind], depth - 1));
    return fc
      .tuple(...pieces.map((piece, index) => (index % 2 ? expression(piece) : fc.constant(piece))))
      .map((parts) => parts.join(''));
  });
}

export const queries = filled(QUERIES, 2);
