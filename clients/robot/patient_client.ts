import { setTimeout as sleep } from "node:timers/promises";
import {
  type Answer,
  type Arguments,
  Client,
  type ParlorError,
  type RequestType,
} from "../sdk/mod.ts";

const BUSY_TRIES = 100;
const BUSY_GAP_MS = 200;

/** Asks again while the server answers `busy`, which says nothing of its rules. */
export class PatientClient extends Client {
  override async request<Type extends RequestType>(
    type: Type,
    ...fields: Arguments<Type>
  ): Promise<Answer<Type>> {
    for (let tries = 1;; tries++) {
      try {
        return await super.request(type, ...fields);
      } catch (error) {
        if ((error as ParlorError).code !== "busy" || tries === BUSY_TRIES) throw error;
      }
      await sleep(BUSY_GAP_MS);
    }
  }
}
