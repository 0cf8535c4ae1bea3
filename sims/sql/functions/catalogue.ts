import { fail, Unsupported } from '../errors.ts';
import { words } from '../syntax/cursor.ts';
import { DATES } from './dates.ts';
import { LOGIC } from './logic.ts';
import { NUMBERS } from './numbers.ts';
import { byName } from './signature.ts';
import { TEXT } from './text.ts';

export const SCALARS = byName({ ...LOGIC, ...NUMBERS, ...TEXT, ...DATES });

// The rest of Spark 4.1's functions, so that a real one is never called unknown.
const FAMILIES =
  /^(array|map|bit|bitmap|hll|kll|theta|st|regr|xpath|variant|json|approx|make|try|to|from|unix|schema_of|regexp|current|collect|url|aes|input_file|time|timestamp)_/;
const OTHERS = words(
  'acos acosh aggregate array arrays_overlap arrays_zip asin asinh assert_true atan atan2 atanh base64 ' +
    'bin binary cardinality cbrt collate collation collations conv convert_timezone corr cos cosh cot ' +
    'count_min_sketch covar_pop covar_samp crc32 csc date_from_unix_date decimal decode degrees e ' +
    'element_at elt encode exists explode explode_outer expm1 factorial filter find_in_set flatten forall ' +
    'format_string get get_json_object getbit hash hex histogram_numeric hypot inline inline_outer ' +
    'is_valid_utf8 is_variant_null isnan java_method kurtosis levenshtein localtimestamp log1p luhn_check ' +
    'map mask mode monotonically_increasing_id named_struct nanvl next_day nullifzero octet_length ' +
    'overlay parse_json parse_url percentile_approx percentile_cont percentile_disc posexplode ' +
    'posexplode_outer printf python_worker_logs quote radians randn randstr reduce reflect rint sec ' +
    'sentences sequence session_user session_window sha sha1 shiftleft shiftright shiftrightunsigned ' +
    'shuffle sin sinh size skewness slice sort_array soundex space spark_partition_id split sql_keywords ' +
    'stack str_to_map struct tan tanh time transform transform_keys transform_values unbase64 unhex ' +
    'uniform user validate_utf8 version width_bucket window window_time xpath xxhash64 zeroifnull ' +
    'zip_with',
);

export function refuseFunction(name: string): never {
  if (FAMILIES.test(name) || OTHERS.has(name)) throw new Unsupported(`${name}()`);
  return fail(
    'UNRESOLVED_ROUTINE',
    `Cannot resolve routine \`${name}\` on search path [\`system\`.\`builtin\`, \`system\`.\`session\`].`,
  );
}
