/** A spreadsheet keeps the student number `000123` as 123 and a format, which its reader ignores. */
import { strFromU8, strToU8, type Unzipped } from "fflate";

/** Such as `000000` or `000\.000\-00`. A dot with no backslash would begin decimals. */
const ZEROS = /^0(?:[0 -]|\\[^0]|&quot;[./ -]&quot;){1,40}$/;
const NUMBER_CELL = /(<(?:\w+:)?c\s[^<>]*>)(<(?:\w+:)?v>)(\d+)(?:\.0)?(?=<)/g;

/** The workbook's parts, with each such number written out to the length that it is shown at. */
export function withLeadingZeros(parts: Unzipped): Unzipped {
  const widths = widthsOf(strFromU8(parts["xl/styles.xml"] ?? new Uint8Array()));
  function padded(whole: string, cell: string, open: string, digits: string): string {
    const isNumber = (attribute(cell, "t") ?? "n") === "n";
    const width = isNumber && widths[Number(attribute(cell, "s") ?? 0)];
    return width ? cell + open + digits.padStart(width, "0") : whole;
  }
  const sheets = Object.entries(parts).filter(([name]) => name.startsWith("xl/worksheets/"))
    .map(([name, part]) => [name, strToU8(strFromU8(part).replace(NUMBER_CELL, padded))]);
  return { ...parts, ...Object.fromEntries(sheets) };
}

/** By the number of a cell's style: how many digits it shows at least, if it has such a format. */
function widthsOf(styles: string): (number | undefined)[] {
  const formats = new Map(
    tags(styles, "numFmt").reverse()
      .map((tag) => [attribute(tag, "numFmtId"), attribute(tag, "formatCode")]),
  );
  return tags(styles.split("cellXfs")[1] ?? "", "xf").map((tag) => {
    const code = formats.get(attribute(tag, "numFmtId")) ?? "";
    return ZEROS.test(code) ? code.match(/0/g)!.length : undefined;
  });
}

function tags(xml: string, name: string): string[] {
  return xml.match(new RegExp(`<(?:\\w+:)?${name}[\\s/][^<>]*>`, "g")) ?? [];
}

function attribute(tag: string, name: string): string | undefined {
  return new RegExp(`\\s${name}="([^"]*)"`).exec(tag)?.[1];
}
