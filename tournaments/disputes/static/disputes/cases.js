// While the engine is at work, the page asks for news more often.

import { refresh } from "../ui/live.js";

setInterval(() => document.querySelector("#live [data-waiting]") && refresh(), 800);
