// Keeps the match-day page up to date. Without this, the page reloads as a whole.
"use strict";

const scores = document.querySelector("#scores");
const toggle = document.querySelector("#toggle");
const problem = document.querySelector("#stale");
const period = Number(scores.dataset.seconds) * 1000;
let stopped = "stopped" in scores.dataset;
let last = Date.now();
let timer;

function show(html) {
  const { scrollX, scrollY } = window;
  const focused = scores.contains(document.activeElement) && document.activeElement.getAttribute("href");
  scores.innerHTML = html;
  [...scores.querySelectorAll("a")].find((link) => link.getAttribute("href") === focused)?.focus({ preventScroll: true });
  window.scrollTo(scrollX, scrollY);
}

async function refresh() {
  last = Date.now();
  try {
    const response = await fetch(scores.dataset.source, { cache: "no-cache", signal: AbortSignal.timeout?.(period / 2) });
    const html = await response.text();
    if (response.ok && !stopped) show(html);
    problem.hidden = response.ok;
  } catch {
    problem.hidden = false;
  }
  plan();
}

function plan() {
  clearTimeout(timer);
  toggle.textContent = stopped ? toggle.dataset.start : toggle.dataset.stop;
  if (!stopped && !document.hidden) timer = setTimeout(refresh, last + period - Date.now());
}

toggle.addEventListener("click", () => {
  stopped = !stopped;
  last = 0;
  plan();
});
document.addEventListener("visibilitychange", plan);
toggle.hidden = false;
plan();
