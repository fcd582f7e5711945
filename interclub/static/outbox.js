// Cards that were saved on this phone and have not reached the server. Pages and the service worker share this.
//
// A card's state is "sending" at first, "waiting" for a signal, "login" while its user is not logged in, "refused" by
// the server, "changed" since it was saved, or "sent" until a page has shown the server's answer.
"use strict";

const TO_SEND = ["sending", "waiting", "login"];
const BUSY_SERVER = [429, 502, 503, 504];
const SEND_TIMEOUT_MS = 20_000;
// The cache with a copy of each open card's page, for a reload without a signal.
const CARD_PAGES = "card-pages";
const CARD_PAGE_LIFETIME_MS = 2 * 24 * 3600 * 1000;
const outboxNews = new BroadcastChannel("outbox");

function inOutbox(act) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("interclub");
    opening.onupgradeneeded = () => opening.result.createObjectStore("cards", { keyPath: ["user", "address"] });
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      const transaction = opening.result.transaction("cards", "readwrite");
      const request = act(transaction.objectStore("cards"));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
      opening.result.close();
    };
  });
}

const allCards = () => inOutbox((cards) => cards.getAll());
const putCard = (card) => inOutbox((cards) => cards.put({ ...card, ticket: Math.random() }));
const dropCard = (card) => inOutbox((cards) => cards.delete([card.user, card.address]));

// Unless the card was changed, discarded or sent by another tab meanwhile.
function recordOutcome(card, outcome) {
  return inOutbox((cards) => {
    const request = cards.get([card.user, card.address]);
    request.onsuccess = () => {
      if (request.result?.ticket === card.ticket && request.result.state !== "sent") cards.put({ ...card, ...outcome });
    };
    return request;
  });
}

function ask(address, options) {
  const signal = AbortSignal.timeout(SEND_TIMEOUT_MS);
  return fetch(address, { headers: { Accept: "application/json" }, redirect: "manual", signal, ...options });
}

// The page's own CSRF token may have expired, and on a shared phone somebody else may be logged in by now.
async function sessionFor(card) {
  const answer = await ask(card.session);
  const session = answer.type === "opaqueredirect" ? {} : await answer.json();
  return session.user === card.user ? session : null;
}

// Sending twice does no harm: the server stores nothing for a card that it has already.
async function send(card) {
  const session = await sessionFor(card);
  if (!session) return { state: "login" };
  const body = new URLSearchParams([...card.values, ["csrf_token", session.csrf_token]]);
  if (card.state !== "sending") body.set("waited", "1");
  const answer = await ask(card.address, { method: "POST", body });
  if (!answer.ok) return { state: BUSY_SERVER.includes(answer.status) ? "waiting" : "refused" };
  const reply = await answer.json();
  if (self.caches) await (await cardPages()).delete(card.address, { ignoreVary: true });
  return { state: "sent", reply };
}

// Tells whether any is still waiting for a signal.
async function sendCards() {
  let waiting = false;
  for (const card of (await allCards()).filter((one) => TO_SEND.includes(one.state))) {
    const outcome = await send(card).catch(() => ({ state: "waiting" }));
    await recordOutcome(card, outcome);
    outboxNews.postMessage(null);
    waiting ||= outcome.state === "waiting";
  }
  return waiting;
}

// The cache, without the copies that have outlived their match day.
async function cardPages() {
  const pages = await caches.open(CARD_PAGES);
  for (const request of await pages.keys()) {
    const keptAt = Number(request.headers.get("X-Kept-At"));
    if (Date.now() - keptAt > CARD_PAGE_LIFETIME_MS) await pages.delete(request, { ignoreVary: true });
  }
  return pages;
}
