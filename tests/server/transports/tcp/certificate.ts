const REQUEST = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=parlor " +
  "-addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE";

/** Has `openssl` write a certificate for 127.0.0.1 and its key. Returns their paths and texts. */
export async function makeCertificate(folder: string) {
  const [tlsCert, tlsKey] = ["cert", "key"].map((name) => `${folder}/${name}.pem`);
  const args = [...REQUEST.split(" "), "-out", tlsCert, "-keyout", tlsKey];
  await new Deno.Command("openssl", { args }).output();
  const [cert, key] = [tlsCert, tlsKey].map((path) => Deno.readTextFileSync(path));
  return { tlsCert, tlsKey, cert, key };
}
