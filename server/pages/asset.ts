import { Buffer } from "node:buffer";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import { getMimeType } from "hono/utils/mime";
import { digest } from "./digest.ts";

/** A file that is compressed once and served many times. */
export interface Asset {
  readonly type: string;
  readonly etag: string;
  readonly plain: Uint8Array<ArrayBuffer>;
  readonly gzipped: Uint8Array<ArrayBuffer>;
}

/** A page may use what its own server offers, and nothing inline or from elsewhere. */
export const PAGE_HEADERS = {
  "Content-Security-Policy": [
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "img-src 'self'",
    "font-src 'self'",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join("; "),
  "Referrer-Policy": "same-origin",
  "X-Content-Type-Options": "nosniff",
} as const;

export async function makeAsset(name: string, content: string | Uint8Array): Promise<Asset> {
  const plain = Buffer.from(content);
  return {
    type: getMimeType(name) ?? "application/octet-stream",
    // Weak, since it stands for both encodings.
    etag: `W/"${digest(plain)}"`,
    plain,
    gzipped: new Uint8Array(await promisify(gzip)(plain, { level: 9 })),
  };
}

export function assetResponse(asset: Asset, request: Request): Response {
  const headers = new Headers({
    ...PAGE_HEADERS,
    "Cache-Control": "no-cache",
    "Content-Type": asset.type,
    ETag: asset.etag,
    Vary: "Accept-Encoding",
  });
  if (listed(request, "If-None-Match").includes(asset.etag)) {
    return new Response(null, { status: 304, headers });
  }
  const takesGzip = listed(request, "Accept-Encoding")
    .some((coding) => /^gzip(?!\s*;\s*q=0(\.0*)?$)/i.test(coding));
  if (takesGzip) headers.set("Content-Encoding", "gzip");
  return new Response(takesGzip ? asset.gzipped : asset.plain, { headers });
}

function listed(request: Request, header: string): string[] {
  return (request.headers.get(header) ?? "").split(",").map((item) => item.trim());
}
