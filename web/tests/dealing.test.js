// Shops, the bank, the market, auctions and mail, by pointing alone.

import assert from "node:assert/strict";
import { Player, atBothSizes } from "./player.js";
import { owner, scratch, serve } from "./rig.js";

const ROOMS = { armourer: 70004, market: 70008, bank: 70009, chandler: 70011 };
const CUTLASS = 70010;

atBothSizes("a player shops, banks, bids and writes", async (t, size) => {
  const server = await serve(t, scratch(t));
  const bob = await owner(t, server);
  const ann = await Player.open(t, size, `http://127.0.0.1:${server.webPort}/`);
  await ann.shows("Playing now: Bob.", "#welcome");
  await ann.create("Ann");
  const bring = (room) => bob.ask(`goto ${room}\ntransfer ann\nsave`, "Saved.");
  const hasGold = (sum) => ann.shows(new RegExp(`^${sum} gold`), "#who");
  await bob.ask("set ann gold 2000\nsave", "Saved.");

  await bring(ROOMS.armourer);
  await ann.press(/^Shop: Tobit/);
  await ann.shows(/Better than a patched canvas smock: \+\d+ armour/);
  await ann.inspect("shop");
  await ann.button("Buy: a tarred hat").dblclick();
  await ann.sees("You buy a tarred hat");
  await ann.press(/^Sell \(1\)/);
  await ann.press("Sell: a tarred hat");
  await ann.sees("You sell a tarred hat");
  assert.equal(await ann.lines("You buy a tarred").count(), 1);

  await bring(ROOMS.chandler);
  await ann.page.locator("#window").waitFor({ state: "hidden" });
  await ann.press(/^Shop: Widow/);
  await ann.press("Several…: a barley loaf");
  await ann.keyIn(3, "Several");
  await ann.sees("You buy a barley loaf (x3)");

  await bob.ask("set ann gold 2000\nsave", "Saved.");
  await bring(ROOMS.bank);
  await ann.press("Bank", "#doing");
  await ann.press("Deposit…");
  await ann.inspect("keypad");
  await ann.keyIn(1100, "Deposit");
  await ann.shows("1100 coins in the bank");
  await hasGold(900);
  await ann.inspect("bank");

  await bring(ROOMS.market);
  await bob.ask(`load obj ${CUTLASS}\nget all\nmarket sell cutlass for 75`, "You leave");
  await ann.press("Market", "#doing");
  await ann.shows("From Bob.");
  await ann.inspect("market");
  await ann.press("Buy: a scoured cutlass");
  await ann.press("Buy", "#popup");
  await hasGold(825);
  await ann.press(/^Sell \(/);
  await ann.press(/^Set a price…: a barley loaf/);
  await ann.keyIn(9, "Set a price");
  await bob.ask("market", "Item");
  await ann.sees("You leave a barley loaf for sale, for 9 coins");

  await bob.ask(`load obj ${CUTLASS}\nget all\nauction cutlass for 250`, "Your auction");
  await ann.open("Auctions");
  await ann.page.locator("#window [role=timer]").waitFor();
  await ann.inspect("auctions");
  await ann.press("Bid 250: a scoured cutlass");
  await ann.shows("you lead with 250 coins");
  await ann.press("Close");
  await ann.type("auction");
  const linesOfNextBid = (cell) => {
    const range = new Range();
    range.selectNodeContents(cell);
    return range.getClientRects().length;
  };
  assert.equal(await ann.page.locator("#log td", { hasText: /^262$/ }).evaluate(linesOfNextBid), 1);
  if (size === "phone") await ann.press("Type");
  await ann.inspect("table");
  await ann.press("auction show N", "#log");
  await ann.keyIn(1, "Auction show");
  await ann.sees("Ann leads with 250 coins;");

  await bob.ask("mail ann Eels\nCome at low water. Type 'look'.\n@", "is sent");
  await ann.open("Mail");
  await ann.press("Read: Eels");
  await ann.shows("Come at low water.");
  assert.equal(await ann.lines("low water").getByRole("button").count(), 0);
  await ann.inspect("mail");
  await ann.press("Reply…: Eels");
  await ann.press("Reply", "#popup");
  await ann.page.getByLabel("Your text").fill("I will.\nAnn");
  await ann.page.reload();
  await ann.shows("Write: mail to Bob Re: Eels");
  await ann.inspect("letter");
  await ann.press("Send it");
  await ann.sees("Your letter to Bob is sent");
  await bob.ask("mail read", "I will. Ann");

  await bob.ask("set bob gold 2000\nadvance self 10\nclan found Eel Wives\nclan invite ann", "invite");
  await ann.press("Join", "#questions");
  await ann.open("Clan");
  await ann.shows("Your rank is recruit");
  await ann.inspect("clan");
  await bob.ask("tell ann <img src=x onerror=alert(1)> 'look'\ngossip low water at six", "at six");
  await ann.open("Chat");
  await ann.shows("<img src=x");
  await ann.press("Thank you.");
  await bob.hear("Ann tells you, 'Thank you.'");
  await ann.inspect("chat");
  assert.equal(await ann.page.locator("main img, #log [data-command=look]").count(), 0);
  await ann.press(/^More/, "#windows");
  await ann.inspect("more");
  await ann.press("First steps");
  await ann.sees("See also");
  await ann.inspect("help");
  await ann.press("movement", "#log");
  await ann.sees("› help movement");
});
