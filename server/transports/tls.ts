import { createPrivateKey, X509Certificate } from "node:crypto";
import type { Tls } from "./binding.ts";
import type { Config } from "../node/config.ts";
import { UserError } from "../node/user_error.ts";

/** Reads and checks the certificate and its key, if the settings name any. */
export async function loadTls(
  { tlsCert, tlsKey, tlsPort = "off" }: Config,
): Promise<Tls | undefined> {
  if (tlsCert === undefined && tlsKey === undefined && tlsPort === "off") return undefined;
  if (tlsCert === undefined || tlsKey === undefined) {
    throw new UserError("TLS needs both --tls-cert and --tls-key.");
  }
  const [cert, certificate] = await readPem(
    "--tls-cert",
    tlsCert,
    (pem) => new X509Certificate(pem),
  );
  const [key, privateKey] = await readPem("--tls-key", tlsKey, (pem) => createPrivateKey(pem));
  if (!certificate.checkPrivateKey(privateKey)) {
    throw new UserError(`The key in ${tlsKey} does not belong to the certificate in ${tlsCert}.`);
  }
  return { cert, key };
}

async function readPem<Parsed>(
  flag: string,
  path: string,
  parse: (pem: string) => Parsed,
): Promise<[string, Parsed]> {
  try {
    const pem = (await Deno.readTextFile(path)).replace(/^\uFEFF/, "");
    return [pem, parse(pem)];
  } catch (error) {
    throw new UserError(`Cannot read ${path} (${flag}) as PEM: ${(error as Error).message}`);
  }
}
