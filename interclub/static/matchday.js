// The pages work without this. It makes the lineup check live, and keeps the card's running score.
"use strict";

function checkWhileTyping(form) {
  let latest = 0;
  form.querySelector("[name=check]").hidden = true;
  form.addEventListener("change", async (event) => {
    if (!event.target.matches("select")) return;
    const ticket = ++latest;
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
  const update = () => {
    const taps = [...form.querySelectorAll("[data-halves]:checked")].map((tap) => tap.dataset.halves.split(" "));
    const total = (side) => points(taps.reduce((sum, halves) => sum + Number(halves[side]), 0));
    form.querySelector("output").textContent = `${total(0)}–${total(1)}`;
    button.textContent = taps.length === Number(form.dataset.boards) ? button.dataset.complete : button.dataset.partial;
  };
  form.querySelector("output").hidden = false;
  form.addEventListener("change", update);
  update();
}

// What was tapped outlives a reload, a lost connection and a new login, as long as the card has not changed.
function keepDraft(form) {
  const key = `draft:${location.pathname}`;
  const values = () => [...new FormData(form)].filter(([name]) => name !== "csrf_token");
  const draft = JSON.parse(localStorage.getItem(key));
  if (draft?.revision !== form.revision.value) {
    localStorage.removeItem(key);
  } else if (JSON.stringify(draft.values) !== JSON.stringify(values())) {
    for (const [name, value] of draft.values) form.elements[name].value = value;
    form.querySelectorAll("details").forEach((part) => (part.open ||= [...part.querySelectorAll("[type=text]")].some((box) => box.value)));
    document.querySelector("#restored").hidden = false;
  }
  form.addEventListener("input", () => localStorage.setItem(key, JSON.stringify({ revision: form.revision.value, values: values() })));
  document.querySelector("#restored button").addEventListener("click", () => {
    localStorage.removeItem(key);
    location.replace(location.pathname);
  });
}

document.querySelectorAll("form[data-check]").forEach(checkWhileTyping);
for (const form of document.querySelectorAll("form[data-boards]")) {
  try {
    keepDraft(form);
  } finally {
    keepScore(form); // also where the browser allows no storage
  }
}
