// One process, so that one browser serves every test.

import "./solve.js";
import "./table.js";
import "./rule.js";
import "./play.js";
import "./links.js";
import "./work.js";
import "./phone.js";
import "./access.js";
import "./browsers.js";
