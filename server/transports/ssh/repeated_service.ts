import type { Protocol } from "./internals.ts";

const SIGN_IN = "ssh-userauth";

/** paramiko asks for the sign-in service before each attempt, and the library allows it only once. */
export function allowRepeatedService(protocol: Protocol): void {
  const { _handlers: handlers } = protocol;
  const first = handlers.SERVICE_REQUEST;
  handlers.SERVICE_REQUEST = (_, service) => {
    first(protocol, service);
    handlers.SERVICE_REQUEST = (_, service) =>
      service === SIGN_IN ? protocol.serviceAccept(service) : first(protocol, service);
  };
}
