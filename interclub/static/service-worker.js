// Every page comes from the server. Without a signal this gives an open card's copy, or else the offline page.
// Its address names the files that those need, so a new version of any of them installs it anew.
"use strict";

const settings = new URL(location).searchParams;
importScripts(settings.get("outbox"));

const SHELL = "shell";
const OFFLINE = settings.get("offline");
const ASSETS = [settings.get("outbox"), ...settings.getAll("asset")];
// A weak signal does not fail: it hangs.
const CARD_TIMEOUT_MS = 6000;
const ANY_VERSION = { ignoreSearch: true, ignoreVary: true };

async function install() {
  await caches.delete(SHELL);
  const shell = await caches.open(SHELL);
  // Without cookies, so that the offline page is nobody's.
  await shell.addAll([new Request(OFFLINE, { credentials: "omit" }), ...ASSETS]);
  await skipWaiting();
}

const fromShell = async (request) => (await caches.match(request, { cacheName: SHELL, ...ANY_VERSION })) ?? Response.error();

async function page(request) {
  const fresh = fetch(request).catch(() => null);
  const copy = await cardPages().then((pages) => pages.match(request, ANY_VERSION), () => null);
  if (!copy) return (await fresh) ?? fromShell(OFFLINE);
  const answer = await Promise.race([fresh, new Promise((resolve) => setTimeout(resolve, CARD_TIMEOUT_MS))]);
  return answer && !BUSY_SERVER.includes(answer.status) ? answer : copy;
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(clients.claim()));

addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET") return;
  if (request.destination === "document") {
    event.respondWith(page(request));
  } else if (ASSETS.some((asset) => asset.split("?")[0] === new URL(request.url).pathname)) {
    event.respondWith(fetch(request).catch(() => fromShell(request)));
  }
});

// Where the browser has background sync, a card also goes while the phone is in a pocket. A failure is tried again.
addEventListener("sync", (event) => {
  event.waitUntil(sendCards().then((waiting) => waiting && Promise.reject(new Error("No signal"))));
});
