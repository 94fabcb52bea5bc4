// The page, in a headless browser. Its tests run in one process, so that they share one browser.
import "./page/play.mjs";
import "./page/mouse.mjs";
import "./page/figures.mjs";
import "./page/keeping.mjs";
import "./page/newest.mjs";
import "./page/releases.mjs";
import "./page/phone.mjs";
import "./page/learn.mjs";
import "./page/review.mjs";
import "./page/analyse.mjs";
import "./page/endless.mjs";
import "./page/trouble.mjs";
