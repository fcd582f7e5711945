// Puts the hall's next screen in the place of this one. Without this, the page reloads as a whole.
"use strict";

const period = Number(document.querySelector("#hall").dataset.seconds) * 1000;

async function advance() {
  const hall = document.querySelector("#hall");
  try {
    const response = await fetch(hall.dataset.next, { cache: "no-cache", signal: AbortSignal.timeout?.(period) });
    const next = new DOMParser().parseFromString(await response.text(), "text/html").querySelector("#hall");
    if (!response.ok || !next) throw new Error(response.statusText);
    const focused = [...hall.querySelectorAll("a")].indexOf(document.activeElement);
    // A picture that is loaded anew would blink.
    const [shown, coming] = [hall, next].map((one) => one.querySelector("img"));
    if (shown.src === coming.src) coming.replaceWith(shown);
    hall.replaceWith(next);
    next.querySelectorAll("a")[focused]?.focus({ preventScroll: true });
  } catch {
    hall.querySelector("#stale").hidden = false;
  }
  setTimeout(advance, period);
}

setTimeout(advance, period);
