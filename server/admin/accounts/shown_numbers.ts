/** A spreadsheet keeps the student number `000123` as 123 and a format, which its reader ignores. */
import { strFromU8, strToU8, type Unzipped } from "fflate";
import { format, getFormatInfo, isValidFormat } from "numfmt";

const STYLES = "xl/styles.xml";
/** Excel's own limit. */
const LONGEST_FORMAT = 255;
/** It bounds what a format can add to a cell. No student's number is longer. */
const LONGEST_SHOWN = 40;
/** A float holds 15 digits. */
const WHOLE_NUMBER =
  /<((?:\w+:)?)c(\s[^<>]*)>(?:<\1f[^<>]*(?:\/>|>[^<]*<\/\1f>))?<\1v>(\d{1,15})(?:\.0)?(?=<)/g;

/** The workbook's parts, with each whole number that has such a format turned into the text shown. */
export function withNumbersAsShown(parts: Unzipped): Unzipped {
  if (!parts[STYLES]) return parts;
  // The reader would take a date with no separators, as in `yyyymmdd`, for a count of days.
  const styles = strFromU8(parts[STYLES]).replace(
    /formatCode="[ymd]{5,8}"/gi,
    'formatCode="y-m-d"',
  );
  const formats = formatsOf(styles);
  function asText(whole: string, prefix: string, attributes: string, digits: string): string {
    const isNumber = (attribute(attributes, "t") ?? "n") === "n";
    const code = isNumber && formats[Number(attribute(attributes, "s") ?? 0)];
    const shown = code ? format(code, Number(digits)).trim() : "";
    if (!/\d/.test(shown) || /[<>&]/.test(shown) || shown.length > LONGEST_SHOWN) return whole;
    return `<${prefix}c${attributes.replace(/\st="n"/, "")} t="str"><${prefix}v>${shown}`;
  }
  const sheets = Object.entries(parts).filter(([name]) => name.startsWith("xl/worksheets/"))
    .map(([name, part]) => [name, strToU8(strFromU8(part).replace(WHOLE_NUMBER, asText))]);
  return { ...parts, [STYLES]: strToU8(styles), ...Object.fromEntries(sheets) };
}

/** By the number of a cell's style. Formats of amounts and dates are left out: they vary by country. */
function formatsOf(styles: string): (string | undefined)[] {
  const codes = new Map<string | undefined, string>();
  for (const tag of tags(styles.split("numFmts")[1], "numFmt")) {
    const code = (attribute(tag, "formatCode") ?? "")
      .replaceAll("&quot;", '"').replaceAll("&lt;", "<").replaceAll("&gt;", ">");
    if (code.length > LONGEST_FORMAT || !isValidFormat(code)) continue;
    const { type, maxDecimals } = getFormatInfo(code);
    if (type === "number" && maxDecimals === 0) codes.set(attribute(tag, "numFmtId"), code);
  }
  return tags(styles.split("cellXfs")[1], "xf").map((tag) => codes.get(attribute(tag, "numFmtId")));
}

function tags(xml: string | undefined, name: string): string[] {
  return xml?.match(new RegExp(`<(?:\\w+:)?${name}[\\s/][^<>]*>`, "g")) ?? [];
}

function attribute(tag: string, name: string): string | undefined {
  return new RegExp(`\\s${name}="([^"]*)"`).exec(tag)?.[1];
}
