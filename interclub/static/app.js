// The pages work without this. It installs the service worker, sends the cards of outbox.js, and says how they stand.
"use strict";

const RETRY_MS = 15_000;
const outboxBar = document.getElementById("outbox");
const loggedIn = outboxBar.dataset.user;
// Whose cards this phone holds: also after the login has expired, and on the offline page.
const phoneUser = loggedIn ?? (navigator.cookieEnabled ? localStorage.getItem("user") : null);
let unsentCards = [];
let retry;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// From the browser's own cache, if the page has just been loaded.
async function keepCardPage(address, cache = "default") {
  const page = self.caches && (await fetch(address, { cache, redirect: "manual" }).catch(() => null));
  if (page?.ok) await (await cardPages()).put(new Request(address, { headers: { "X-Kept-At": Date.now() } }), page);
}

function cardNote(card) {
  const words = outboxBar.dataset;
  const tone = { sending: "info", waiting: "warn" }[card.state] ?? "bad";
  const title = element(card.address === location.pathname ? "strong" : "a", { href: card.address }, card.title);
  const note = element("p", { className: `note small ${tone}` }, title, ": ", words[card.state], " ");
  if (card.state === "login") {
    note.append(element("a", { href: `${words.loginAddress}?next=${encodeURIComponent(card.address)}` }, words.logIn));
  } else if (card.state !== "sending") {
    const onclick = () => confirm(words.discardQuestion) && dropCard(card).then(showCards);
    note.append(element("button", { className: "link", onclick }, words.discard));
  }
  return note;
}

// The server's answer stays on the page, as any other message does.
async function showAnswer(card) {
  await dropCard(card);
  const elsewhere = card.reply.next !== location.pathname;
  for (const [category, message] of card.reply.messages) {
    const title = elsewhere ? [element("a", { href: card.reply.next }, card.title), ": "] : [];
    outboxBar.before(element("p", { className: `note ${category}`, role: "status" }, ...title, message));
  }
  if (card.reply.unfinished) await keepCardPage(card.address);
}

async function drawCards() {
  const cards = await allCards();
  unsentCards = cards.filter((card) => card.state !== "sent");
  if (document.hidden) return;
  const shown = unsentCards.filter((card) => card.user === phoneUser);
  outboxBar.replaceChildren(...shown.map(cardNote));
  outboxBar.hidden = !shown.length;
  for (const card of cards.filter((one) => one.user === phoneUser)) {
    const form = card.address === location.pathname && document.querySelector("form[data-boards]");
    if (form) form.dispatchEvent(new CustomEvent("outbox", { detail: card }));
    else if (card.state === "sent") await showAnswer(card);
  }
}

// One at a time, so that no answer is shown twice.
let drawing = Promise.resolve();
const showCards = () => (drawing = drawing.then(drawCards, drawCards));

function sendInBackground() {
  if (!unsentCards.some((card) => TO_SEND.includes(card.state))) return;
  navigator.serviceWorker?.ready.then((worker) => worker.sync?.register("outbox")).catch(() => {}); // if it is allowed
}

async function sendNow() {
  clearTimeout(retry);
  await showCards();
  const waiting = await sendCards();
  await showCards();
  if (!waiting) return;
  clearTimeout(retry);
  retry = setTimeout(sendNow, RETRY_MS);
  sendInBackground();
}

async function listCardPages(list) {
  const pages = await cardPages();
  for (const request of await pages.keys()) {
    const page = await pages.match(request, { ignoreVary: true });
    const title = new DOMParser().parseFromString(await page.text(), "text/html").querySelector("h1").textContent;
    list.append(element("li", {}, element("a", { href: request.url }, title)));
    list.parentElement.hidden = false;
  }
}

// Sending, reading or importing a file takes a while. A bar shows that, until the answer replaces the page.
addEventListener("submit", ({ target: form, submitter, defaultPrevented }) => {
  const hasFile = form.elements.upload || [...form.querySelectorAll("[type=file]")].some((input) => input.value);
  if (defaultPrevented || !hasFile || !submitter) return;
  document.querySelector("#working")?.remove();
  submitter.after(element("progress", { id: "working", ariaLabel: submitter.textContent }));
});
addEventListener("pageshow", () => document.querySelector("#working")?.remove());

if (loggedIn) {
  if (localStorage.getItem("user") !== loggedIn) self.caches?.delete(CARD_PAGES);
  localStorage.setItem("user", loggedIn);
  // It fails without a signal, and the next page tries again.
  navigator.serviceWorker?.register(outboxBar.dataset.worker, { scope: outboxBar.dataset.scope, updateViaCache: "all" }).catch(() => {});
}
if (phoneUser) {
  outboxNews.onmessage = showCards;
  addEventListener("online", sendNow);
  addEventListener("DOMContentLoaded", sendNow);
  document.addEventListener("visibilitychange", () => (document.hidden ? sendInBackground() : sendNow()));
  // Logging out wipes all that the phone holds.
  addEventListener("submit", (event) => {
    const leaving = event.target.getAttribute("action") === outboxBar.dataset.logoutAddress;
    if (leaving && unsentCards.length && !confirm(outboxBar.dataset.logoutQuestion)) event.preventDefault();
  });
  document.querySelectorAll("#open-cards").forEach(listCardPages);
}
