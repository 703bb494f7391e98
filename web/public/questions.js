// Votes and invitations, with the time that is left to answer each.

import { actionButton, commandButton } from "./actions.js";
import { deadline, latest, onAny } from "./bus.js";
import { byId, countdown, html, patch, settle } from "./dom.js";
import { capitalised } from "./game.js";

const panel = byId("questions");
let lastKeys = "";

function open() {
  const votes = (latest["Mudlark.Votes"] ?? []).map(({ number, question, answers, seconds }) => ({
    key: `vote ${number}`,
    question,
    until: deadline("Mudlark.Votes", seconds),
    buttons: answers.map((answer) => commandButton(capitalised(answer), `${answer} ${number}`)),
  }));
  const invitations = (latest["Page.Invitations"] ?? []).map(({ question, answers, seconds }) => ({
    key: question,
    question,
    until: deadline("Page.Invitations", seconds),
    buttons: answers.map((answer) => actionButton(answer)),
  }));
  // An invitation lapses without a word.
  return [...votes, ...invitations.filter(({ until }) => until > Date.now())];
}

function draw() {
  const questions = open();
  const rows = questions.map(({ key, question, until, buttons }) =>
    html("div", { class: "row", "data-key": key }, html("p", {}, question, " ", countdown(until)), ...buttons),
  );
  panel.hidden = rows.length === 0;
  patch(answers, ...rows);
  const keys = questions.map(({ key }) => key).join("\n");
  if (keys !== lastKeys) settle(answers);
  lastKeys = keys;
}

const answers = html("div", { role: "group" });
panel.append(answers);
onAny(["Mudlark.Votes", "Page.Invitations"], draw);
setInterval(() => panel.hidden || draw(), 1000);
