import assert from "node:assert/strict";
import { tictactoe } from "../../../games/tictactoe/game.ts";
import { browserTest, launchBrowser, PHONE } from "../../support/browser.ts";
import { liveServer } from "../../support/live.ts";
import { accountsAndRecords, languagesAndDeadEnds, sharedComputer } from "./account_scenes.ts";
import {
  backDuringAMatch,
  countInAndChat,
  formsAndAims,
  linkWhileSigningIn,
  rematchOfThreeAndBack,
} from "./fault_scenes.ts";
import { friendsAndSeats, matchesElsewhere, offersAndAbort } from "./friend_scenes.ts";
import {
  battleshipByEveryInput,
  bombmanByKeysAndPads,
  treasureAcrossRestart,
} from "./live_scenes.ts";
import { everyGameFitsAPhone } from "./phone_scenes.ts";
import { everyGameFitsATelevision, partyAcrossRestart } from "./screen_scenes.ts";
import { inspect, stageFor } from "./stage.ts";
import { noIdOnAScreen, termsAndThePast } from "./terms_scenes.ts";
import { daraAgainstText, textOnlyGameAgainstBot, tictactoeInTwoTabs } from "./turn_scenes.ts";

/** A game that the page has never heard of. */
const noughts = {
  ...tictactoe,
  id: "noughts",
  board: undefined,
  text: { ...tictactoe.text, describe: ({ type }: { type: string }) => `It was ${type}.` },
  strings: { en: { ...tictactoe.strings.en, name: "Noughts" } },
};

const SCENES = {
  "slips: in a form, and in aiming": formsAndAims,
  "slips: a rematch of three, and the Back button": rematchOfThreeAndBack,
  "slips: the Back button during a match": backDuringAMatch,
  "slips: a link that is opened while signing in": linkWhileSigningIn,
  "slips: a language chosen early, a count-in, and chat while walking": countInAndChat,
  "every game fits a small phone": everyGameFitsAPhone,
  "every game fits a television": everyGameFitsATelevision,
  "tic-tac-toe between two tabs, by an invitation, to a rematch": tictactoeInTwoTabs,
  "Dara against a text client": daraAgainstText,
  "battleship by keys, mouse and fingers": battleshipByEveryInput,
  "BombMan by keys and pads, with a spectator": bombmanByKeysAndPads,
  "a game with no board, against a bot": textOnlyGameAgainstBot,
  "accounts, quick play, leaderboards and replays": accountsAndRecords,
  "friends: a whisper, a challenge, two tabs and a missed result": friendsAndSeats,
  "a match elsewhere stays in sight": matchesElsewhere,
  "terms before a seat, and stepping back": termsAndThePast,
  "terms in other languages show no id": noIdOnAScreen,
  "offers: a takeback, a declined draw, an abort and a rematch": offersAndAbort,
  "a shared computer keeps nobody signed in unasked": sharedComputer,
  "languages, a dead invitation and a dead token": languagesAndDeadEnds,
};

/** With this set, only the scenes whose names contain it are played. */
const ONLY = Deno.env.get("PARLOR_SCENE") ?? "";

browserTest("the play page", async (test) => {
  await using browser = await launchBrowser();
  await using server = await liveServer({ games: [noughts] });
  const step = (name: string, fn: () => Promise<void>) =>
    test.step({ name, fn, ignore: !name.includes(ONLY) });
  for (const [name, scene] of Object.entries(SCENES)) {
    await step(name, async () => {
      await using stage = stageFor(browser, server.ports);
      await scene(stage);
    });
  }
  await step("a title is whole on a phone, before signing in", async () => {
    await using club = await liveServer({ title: "The Stone Club" });
    await using stage = stageFor(browser, club.ports);
    const page = await stage.browser.open(stage.url, PHONE);
    await inspect(page, "title-on-a-phone");
    const title = page.locator(".brand .clipped");
    assert.ok(await title.evaluate((it) => it.scrollWidth <= it.clientWidth));
  });
  await step("treasure across a killed server", () => treasureAcrossRestart(browser));
  await step("a television and phones across a killed server", () => partyAcrossRestart(browser));
});
