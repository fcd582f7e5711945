// The pages work without this. It checks lineups while they are picked, keeps drafts, and hands a card to the outbox.
"use strict";

function checkWhileTyping(form) {
  let latest = 0;
  form.querySelector("[name=check]").hidden = true;
  form.addEventListener("change", async (event) => {
    if (!event.target.matches("select")) return;
    const ticket = ++latest;
    // Until the answer comes, and without a signal for good, nothing vouches for these picks.
    form.querySelectorAll("[data-live] .good").forEach((badge) => (badge.style.visibility = "hidden"));
    const answer = await fetch(form.dataset.check, { method: "POST", body: new URLSearchParams(new FormData(form)) })
      .then((response) => (response.ok && !response.redirected ? response.text() : null))
      .catch(() => null);
    if (ticket !== latest) return;
    form.querySelector("#unchecked").hidden = answer !== null;
    if (answer === null) return;
    for (const part of new DOMParser().parseFromString(answer, "text/html").querySelectorAll("[data-live]")) {
      const shown = document.getElementById(part.id);
      if (!shown) continue;
      if (shown.innerHTML !== part.innerHTML) shown.replaceChildren(...part.childNodes);
      const atProblem = part.dataset.live.split(" ");
      shown.closest("section")?.querySelectorAll("select").forEach((select, index) => {
        select.setAttribute("aria-invalid", atProblem.includes(String(index + 1)));
      });
    }
  });
}

function keepScore(form) {
  const points = (halves) => (halves % 2 ? `${halves >> 1 || ""}½` : String(halves >> 1));
  const button = form.querySelector("[data-complete]");
  const numbers = (text) => text.split(" ").map(Number);
  const [loss, draw, win, absent, absentAbove] = numbers(form.querySelector("output").dataset.worth);
  const update = () => {
    const taps = [...form.querySelectorAll("[data-halves]:checked")].map((tap) => tap.dataset);
    const lastPlayed = taps.map((tap) => tap.absent).lastIndexOf("0 0");
    const worth = (tap, index, side) => {
      if (numbers(tap.absent)[side]) return index < lastPlayed ? absentAbove : absent;
      return [loss, draw, win][numbers(tap.halves)[side]];
    };
    const total = (side) => points(Math.max(taps.reduce((sum, tap, index) => sum + worth(tap, index, side), 0), 0));
    form.querySelector("output").textContent = `${total(0)}–${total(1)}`;
    button.textContent = taps.length === Number(form.dataset.boards) ? button.dataset.complete : button.dataset.partial;
  };
  form.querySelector("output").hidden = false;
  form.addEventListener("change", update);
  update();
}

// What was picked outlives a reload, another page, a lost connection and a new login.
function draftOf(form) {
  const key = `draft:${loggedIn}:${location.pathname}`;
  for (const button of document.querySelectorAll("[data-discard]")) {
    button.addEventListener("click", () => {
      localStorage.removeItem(key);
      if (!button.href) location.replace(location.pathname);
    });
  }
  return {
    // A page that answers a form shows something newer than the draft.
    read: () => ("posted" in form.dataset ? null : JSON.parse(localStorage.getItem(key))),
    write: (draft) => localStorage.setItem(key, JSON.stringify(draft)),
    drop: () => localStorage.removeItem(key),
  };
}

// Each pick that differs from what the page started with, for as long as nobody saves that team.
function keepLineupDraft(form) {
  const draft = draftOf(form);
  const selects = [...form.querySelectorAll("select")];
  const revision = (select) => select.closest("section").dataset.revision;
  const kept = draft.read() ?? {};
  const restored = selects.filter((select) => {
    const [seen, player] = kept[select.name] ?? [];
    return seen === revision(select) && player !== select.value && [...select.options].some((one) => one.value === player);
  });
  restored.forEach((select) => (select.value = kept[select.name][1]));
  const write = () => {
    const changed = selects.filter((select) => select.value !== form.elements[`${select.name}-shown`].value);
    if (!changed.length) return draft.drop();
    draft.write(Object.fromEntries(changed.map((select) => [select.name, [revision(select), select.value]])));
  };
  form.addEventListener("change", write);
  write();
  document.querySelector("#restored").hidden = !restored.length;
  restored[0]?.dispatchEvent(new Event("change", { bubbles: true }));
}

// A closed select has one line. A label that lies over it shows the rating and the answer too.
function showPicks(form) {
  const labels = [...form.querySelectorAll(".seat select")].map((select) => {
    const label = element("span", { className: "pick", ariaHidden: "true" });
    select.after(label);
    return [select, label];
  });
  const update = () => labels.forEach(([select, label]) => (label.textContent = select.selectedOptions[0]?.text));
  form.addEventListener("change", update);
  update();
}

// Nothing says "saved" above picks that are not.
function markUnsaved(form) {
  form.addEventListener("change", () => {
    for (const team of form.querySelectorAll("section")) {
      const isSaved = (select) => select.value === form.elements[`${select.name}-shown`].dataset.saved;
      const state = [...team.querySelectorAll("select")].every(isSaved) ? "saved" : "changed";
      team.querySelectorAll("[data-when]").forEach((badge) => (badge.hidden = badge.dataset.when !== state));
    }
    document.querySelectorAll("main > .success").forEach((message) => (message.style.visibility = "hidden"));
  });
}

const cardValues = (form) => [...new FormData(form)].filter(([name]) => name !== "csrf_token");

function fillIn(form, values) {
  for (const [name, value] of values) if (form.elements[name]) form.elements[name].value = value;
  form.querySelectorAll("details").forEach((part) => (part.open ||= [...part.querySelectorAll("[type=text]")].some((box) => box.value)));
  form.dispatchEvent(new Event("change"));
}

// For as long as the card has not changed.
function keepCardDraft(form) {
  const draft = draftOf(form);
  const write = () => draft.write({ revision: form.revision.value, values: cardValues(form) });
  const kept = draft.read();
  if ("posted" in form.dataset) {
    write();
  } else if (kept?.revision !== form.revision.value) {
    draft.drop();
  } else if (JSON.stringify(kept.values) !== JSON.stringify(cardValues(form))) {
    fillIn(form, kept.values);
    document.querySelector("#restored").hidden = false;
  }
  form.addEventListener("input", write);
}

// The likeliest reason for a refusal, which must not come to light only when the signal is back.
function requirePlayers(form) {
  const check = () => {
    for (const select of form.querySelectorAll(".players select")) {
      const played = select.closest("fieldset").querySelector(".taps:not(.lesser) :checked");
      const named = select.value || form.elements[`${select.name}-typed`].value.trim();
      select.setCustomValidity(played && !named ? form.dataset.needsPlayers : "");
    }
  };
  ["input", "change"].forEach((type) => form.addEventListener(type, check));
  check();
}

// A card that is saved goes into the outbox first, so that it is not lost with the signal.
function sendThroughOutbox(form) {
  const title = document.querySelector("h1").textContent;
  const card = { user: loggedIn, address: location.pathname, session: form.dataset.session, title };
  const put = (state) => putCard({ ...card, state, values: cardValues(form) });
  let shown = false;
  let leaving = false;
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    shown = true;
    document.querySelector("#restored").hidden = true;
    put("sending").then(sendNow, () => form.submit());
  });
  // Only what stood on the card when its button was pressed is ever sent.
  form.addEventListener("input", () => {
    if (unsentCards.some((one) => one.user === card.user && one.address === card.address)) put("changed").then(showCards);
  });
  form.addEventListener("outbox", async ({ detail: queued }) => {
    if (leaving) return;
    if (!shown) {
      // With its own revision, so that the server notices if somebody else has saved since.
      fillIn(form, queued.values);
      document.querySelector("#restored").hidden = shown = true;
    }
    if (queued.state === "sent") {
      leaving = true;
      location.assign(queued.reply.next);
    } else if (queued.state === "refused") {
      // Sent as a plain form, it comes back with the reason, and with the other card if there is one.
      leaving = true;
      const session = await sessionFor(queued).catch(() => null);
      if (!(leaving = Boolean(session))) return;
      form.csrf_token.value = session.csrf_token;
      await dropCard(queued);
      form.submit();
    }
  });
  addEventListener("pageshow", () => (leaving = false));
  if (!("posted" in form.dataset)) keepCardPage(card.address, "force-cache");
}

for (const form of document.querySelectorAll("form[data-check]")) {
  [checkWhileTyping, showPicks, markUnsaved, keepLineupDraft].forEach((enhance) => enhance(form));
  // Without a draft these open beside the page, so that its picks stay.
  document.querySelectorAll("a[data-keeps-picks]").forEach((link) => link.removeAttribute("target"));
}
for (const form of document.querySelectorAll("form[data-boards]")) {
  [keepScore, requirePlayers, keepCardDraft, sendThroughOutbox].forEach((enhance) => enhance(form));
}
