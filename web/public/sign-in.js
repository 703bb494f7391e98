// The first screen. Its forms answer the game's ordinary questions, all at once, so nothing times out under a reader.

/** @import { Calling } from "../types.js" */
/** @import { Prompt } from "./bus.js" */
import { latest, on } from "./bus.js";
import { byId, html, patch } from "./dom.js";
import { capitalised } from "./game.js";
import { connect, postLine } from "./link.js";
import { isOutside, lastWords } from "./session.js";
import * as store from "./store.js";

/** The list of who is playing is fetched anew after this long without a link. */
const REFRESH_MS = 15_000;
const signInForm = /** @type {HTMLFormElement} */ (byId("sign-in"));
const createForm = /** @type {HTMLFormElement} */ (byId("create"));

/**
 * The form that is being sent, with the answer that it has for each of the questions to come.
 * @type {?{ form: HTMLFormElement, answers: [Prompt["asks"], string][] }}
 */
let attempt = null;
let refresh = 0;

/**
 * @param {HTMLFormElement} form
 * @param {string} name
 */
const field = (form, name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

/**
 * @param {HTMLFormElement} form
 * @param {string} name
 */
const valueOf = (form, name) => String(new FormData(form).get(name) ?? "");

/** @param {HTMLFormElement} form */
function show(form) {
  signInForm.hidden = form !== signInForm;
  createForm.hidden = form !== createForm;
  byId("show-sign-in").ariaPressed = String(form === signInForm);
  byId("show-create").ariaPressed = String(form === createForm);
}

/** @param {string} news */
function tell(news) {
  byId("news").textContent = news;
  byId("news").hidden = !news;
}

/**
 * @param {HTMLFormElement} form
 * @param {string} message
 */
function setError(form, message) {
  /** @type {HTMLElement} */ (form.querySelector(".error")).textContent = message;
}

/**
 * @param {HTMLFormElement} form
 * @param {string} name The field to mend.
 * @param {string} message
 */
function fail(form, name, message) {
  attempt = null;
  setError(form, message);
  field(form, name).focus();
}

/**
 * @param {string} id
 * @param {string} name
 * @param {Calling[]} callings
 */
function drawChoices(id, name, callings) {
  const options = callings.map((calling) =>
    html(
      "label",
      { class: "choice", "data-key": calling.name },
      html("input", { type: "radio", name, value: calling.name }),
      html("span", {}, html("strong", {}, capitalised(calling.name)), " ", html("small", {}, calling.about)),
    ),
  );
  patch(byId(id), html("legend", {}, capitalised(name)), ...options);
  byId(id).hidden = callings.length === 0;
  const first = byId(id).querySelector("input");
  if (first && !valueOf(createForm, name)) first.checked = true;
}

function drawCallings() {
  const { races = [], classes = [] } = latest["Page.Welcome"] ?? {};
  drawChoices("races", "race", races);
  const race = races.find(({ name }) => name === valueOf(createForm, "race"));
  drawChoices("classes", "class", race ? classes.filter(({ name }) => race.classes.includes(name)) : classes);
}

on("Page.Welcome", ({ about, players, player_count: count, shortest_password: shortest }) => {
  if (!isOutside()) return;
  byId("about").textContent = about;
  const more = count > players.length ? `, and ${count - players.length} more` : "";
  byId("online").textContent =
    count === 0 ? "Nobody is playing just now." : `Playing now: ${players.join(", ")}${more}.`;
  field(createForm, "password").minLength = shortest;
  field(createForm, "password").placeholder = `${shortest} characters or more`;
  drawCallings();
});

/**
 * Each attempt has a socket of its own, which starts at the first question with all its time ahead.
 * @param {HTMLFormElement} form
 * @param {[Prompt["asks"], string][]} answers
 */
function submit(form, answers) {
  if (attempt) return;
  attempt = { form, answers };
  setError(form, "");
  tell("");
  clearTimeout(refresh);
  connect();
}

signInForm.addEventListener("submit", (event) => {
  event.preventDefault();
  const replacement = valueOf(signInForm, "replacement");
  /** @type {[Prompt["asks"], string][]} */
  const answers = [
    ["name", valueOf(signInForm, "username")],
    ["password", valueOf(signInForm, "password")],
  ];
  if (replacement) answers.push(["new-password", replacement], ["new-password", replacement]);
  submit(signInForm, answers);
});

createForm.addEventListener("submit", (event) => {
  event.preventDefault();
  const password = valueOf(createForm, "password");
  if (password !== valueOf(createForm, "again")) return fail(createForm, "again", "The two passwords do not match.");
  /** @type {[Prompt["asks"], string][]} */
  const answers = [
    ["name", valueOf(createForm, "username")],
    ["yes-or-no", "yes"],
    ["new-password", password],
    ["new-password", password],
  ];
  if (!byId("races").hidden) answers.push(["race", valueOf(createForm, "race")]);
  answers.push(["class", valueOf(createForm, "class")]);
  submit(createForm, answers);
});

on("prompt", ({ asks }) => {
  if (!attempt) return;
  const [expected, answer] = attempt.answers.shift() ?? [];
  if (asks === expected) postLine(answer ?? "", "");
  else explain(attempt.form, asks);
});

/**
 * Says why the game has asked a question that the form had no answer for.
 * @param {HTMLFormElement} form
 * @param {Prompt["asks"]} asks
 */
function explain(form, asks) {
  const said = lastWords();
  if (asks === "name") fail(form, "username", said);
  else if (asks === "yes-or-no") fail(form, "username", "There is no character of that name. You can make a new one.");
  else if (form === createForm && asks === "password") fail(form, "username", "That name is taken. Try another.");
  else if (form === createForm) fail(form, "password", said);
  else if (asks === "password") fail(form, "password", said.startsWith("Wrong") ? "Wrong password." : said);
  else {
    byId("replacement").hidden = false;
    fail(form, "replacement", said);
  }
}

on("entered", () => {
  if (!attempt) return;
  store.begin(field(attempt.form, "remember").checked);
  attempt = null;
  byId("welcome").hidden = true;
  store.noteVisit();
  // A password manager has read the forms by then, and the page has no more use for what is in them.
  setTimeout(() => {
    signInForm.reset();
    createForm.reset();
    byId("welcome").replaceChildren();
  });
});

on("closed", ({ mayReturn }) => {
  if (!isOutside()) return;
  const unreachable = "The game cannot be reached just now.";
  if (attempt) fail(attempt.form, "username", lastWords() || `${unreachable} Please try again.`);
  else if (!latest["Page.Welcome"]) tell(mayReturn ? unreachable : lastWords());
  refresh = setTimeout(refreshIfSeen, REFRESH_MS);
});

function refreshIfSeen() {
  if (document.hidden) refresh = setTimeout(refreshIfSeen, REFRESH_MS);
  else connect();
}

byId("races").addEventListener("change", drawCallings);
byId("show-sign-in").addEventListener("click", () => show(signInForm));
byId("show-create").addEventListener("click", () => show(createForm));

if (isOutside()) {
  byId("welcome").hidden = false;
  show(store.hasVisited() ? signInForm : createForm);
  tell(store.takeNews());
} else {
  byId("welcome").replaceChildren();
}
