// The Parquet decoder trusts the counts in a page, so one damaged byte can keep it busy for minutes.
// They are checked here first.
import type { ColumnMetaData, Compressors, SchemaElement } from 'hyparquet';
import { parquetHeader } from 'hyparquet/src/column.js';
import { decompressPage } from 'hyparquet/src/datapage.js';
import { getMaxDefinitionLevel, getMaxRepetitionLevel, getSchemaPath } from 'hyparquet/src/schema.js';
import { readVarInt } from 'hyparquet/src/thrift.js';

/** Writers fill up their last run to a round number of values. */
const PADDING = 1024;

const viewOf = (bytes: Uint8Array) => new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
const bitsFor = (level: number) => 32 - Math.clz32(level);

function within(amount: number, most: number, what: string): void {
  if (!(amount >= 0 && amount <= most)) throw new Error(what);
}

/** Repeated and bit-packed runs, which together hold at most `count` values. */
function checkRuns(bytes: Uint8Array, bits: number, count: number): void {
  const reader = { view: viewOf(bytes), offset: 0 };
  for (let seen = 0; bits && seen < count && reader.offset < bytes.length;) {
    const header = readVarInt(reader) >>> 0;
    const length = (header >>> 1) * (header & 1 ? 8 : 1);
    within((seen += length), count + PADDING, 'run length');
    reader.offset += header & 1 ? (length * bits) / 8 : Math.ceil(bits / 8);
  }
}

export function checkPages(
  file: Uint8Array,
  schema: SchemaElement[],
  chunk: ColumnMetaData,
  compressors: Compressors,
): void {
  const path = getSchemaPath(schema, chunk.path_in_schema);
  const levelBits = [getMaxRepetitionLevel(path), getMaxDefinitionLevel(path)].map(bitsFor);
  const start = Number(chunk.dictionary_page_offset || chunk.data_page_offset);
  const bytes = file.subarray(start, start + Number(chunk.total_compressed_size));
  const reader = { view: viewOf(bytes), offset: 0 };
  let valuesLeft = Number(chunk.num_values);
  while (reader.offset < bytes.length - 1) {
    const header = parquetHeader(reader);
    const { data_page_header: first, data_page_header_v2: second, uncompressed_page_size: size } = header;
    within(header.compressed_page_size, bytes.length - reader.offset, 'page size');
    within(size, Number(chunk.total_uncompressed_size), 'page size');
    within(header.dictionary_page_header?.num_values ?? 0, 8 * size, 'dictionary size');
    let page = bytes.subarray(reader.offset, (reader.offset += header.compressed_page_size));
    const data = header.type === 'DATA_PAGE' ? first : header.type === 'DATA_PAGE_V2' ? second : undefined;
    if (!data) continue;
    within(data.num_values, valuesLeft, 'value count');
    valuesLeft -= data.num_values;
    // The first kind of page packs its levels with its values; the second leaves them in front.
    const plain = data === second && [
      second.repetition_levels_byte_length,
      second.definition_levels_byte_length,
    ];
    if (!plain) page = decompressPage(page, size, chunk.codec, compressors);
    levelBits.forEach((bits, index) => {
      const [from, length] = plain
        ? [0, plain[index]!]
        : bits
          ? [4, viewOf(page).getUint32(0, true)]
          : [0, 0];
      within(length, page.length, 'level size');
      checkRuns(page.subarray(from), bits, data.num_values);
      page = page.subarray(from + length);
    });
    if (!/DICTIONARY|RLE/.test(data.encoding)) continue;
    if (plain) within(second.num_nulls, second.num_values, 'null count');
    if (plain && second.is_compressed !== false && page.length)
      page = decompressPage(page, size - plain[0]! - plain[1]!, chunk.codec, compressors);
    if (chunk.type === 'BOOLEAN') checkRuns(page.subarray(4), 1, data.num_values);
    else checkRuns(page.subarray(1), page[0] ?? 0, data.num_values);
  }
}
