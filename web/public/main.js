// Joins the page's parts. Every control sends an ordinary command, so the game has one way in.

import "./bar.js";
import "./bestiary.js";
import "./chat.js";
import "./clicks.js";
import "./compass.js";
import "./editor.js";
import "./here.js";
import "./input.js";
import "./map.js";
import "./nav.js";
import "./questions.js";
import "./share.js";
import "./sheet.js";
import "./sign-in.js";
import "./trade.js";
import "./vitals.js";
import { start } from "./session.js";

start();
