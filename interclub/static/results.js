// The results sheet: saves each tap at once, and takes results from the keyboard.
(() => {
  const form = document.getElementById("sheet");
  const save = document.getElementById("save");
  if (!save) return;
  const byId = (id) => document.getElementById(id);
  const words = form.dataset;
  const boards = [...form.querySelectorAll(".sheet-board")];
  // A cell's `seen` holds what the server had when it last answered.
  const cells = [...form.querySelectorAll("[name^=seen-]")].map((seen) => {
    const name = seen.name.slice("seen-".length);
    const cell = { name, seen, field: form.elements[name], board: seen.closest(".sheet-board") };
    // A conflict is held back until its user chooses again.
    cell.held = cell.field.value !== seen.value && cell.board.classList.contains("bad");
    cell.problem = cell.held ? cell.board.dataset.problem : "";
    return cell;
  });
  const isDirty = (cell) => cell.field.value !== cell.seen.value;
  let sending = null;

  function tint(element, tone) {
    for (const one of ["good", "warn", "bad"]) element.classList.toggle(one, one === tone);
  }

  function showBoard(board) {
    const open = cells.filter((cell) => cell.board === board && isDirty(cell));
    const problem = open.find((cell) => cell.problem)?.problem;
    tint(board, problem ? "bad" : open.length ? "warn" : "good");
    board.querySelector(".state").textContent = problem ? `${words.unsaved}. ${problem}` : open.length ? words.saving : words.saved;
  }

  function show(touched) {
    new Set(touched.map((cell) => cell.board)).forEach(showBoard);
    const open = cells.filter(isDirty);
    const failed = open.some((cell) => cell.problem);
    Object.assign(byId("state"), { hidden: false, textContent: failed ? words.unsaved : open.length ? words.saving : words.saved });
    tint(byId("state"), failed ? "bad" : open.length ? "warn" : "good");
    byId("pair").disabled = open.length > 0;
  }

  async function post(sent) {
    const body = new URLSearchParams({ csrf_token: form.elements.csrf_token.value });
    for (const [cell, value] of sent) {
      body.set(cell.name, value);
      body.set(cell.seen.name, cell.seen.value);
    }
    try {
      return await (await fetch(words.save, { method: "POST", body, signal: AbortSignal.timeout?.(20000) })).json();
    } catch {
      return { message: words.failed };
    }
  }

  function adopt(cell, value) {
    cell.seen.value = value;
    if (cell.field.tagName === "SELECT") cell.field.value = value;
    else for (const radio of cell.field) radio.checked = radio.value === value;
  }

  function take(answer, sent) {
    for (const cell of cells) {
      const stored = answer.values[cell.name];
      if (sent.has(cell)) {
        cell.problem = stored === undefined ? words.gone : answer.refused[cell.name] ?? "";
        cell.held = Boolean(cell.problem) && stored !== cell.seen.value;
        cell.seen.value = cell.problem ? stored ?? cell.seen.value : sent.get(cell);
      }
      if (stored !== undefined && stored !== cell.seen.value && !isDirty(cell)) adopt(cell, stored);
    }
  }

  function showRound(answer) {
    for (const [id, score] of Object.entries(answer.scores)) byId(id)?.replaceChildren(score);
    for (const link of form.querySelectorAll(".change")) {
      link.hidden = Boolean(link.closest("li").querySelector("input:checked:not([value=''])"));
    }
    if (form.querySelector("select")) {
      const items = answer.warnings.map((text) => Object.assign(document.createElement("li"), { textContent: text }));
      byId("warnings").querySelector("ul").replaceChildren(...items);
      byId("warnings").hidden = !items.length;
    }
    if (answer.outdated) Object.assign(byId("outdated"), { hidden: false, textContent: answer.outdated });
    byId("progress").textContent = answer.progress;
    byId("pair").hidden = !answer.pairable;
    byId("reload").hidden = answer.mark === words.mark;
    if (byId("undo")) byId("undo").hidden = Boolean(form.querySelector("input:checked:not([value=''])"));
  }

  // One request at a time, so that a quick correction cannot overtake what it corrects.
  async function flush() {
    for (let again = true; again; ) {
      const sent = new Map(cells.filter((cell) => isDirty(cell) && !cell.held).map((cell) => [cell, cell.field.value]));
      if (!sent.size) return;
      const answer = await post(sent);
      const waiting = cells.filter((cell) => (sent.has(cell) ? cell.field.value !== sent.get(cell) : isDirty(cell) && !cell.held));
      if (answer.values) {
        take(answer, sent);
        showRound(answer);
      } else {
        for (const cell of [...sent.keys(), ...waiting]) cell.problem = answer.message;
      }
      show([...sent.keys(), ...waiting]);
      again = Boolean(answer.values) && waiting.length > 0;
    }
  }

  function send(chosen) {
    for (const cell of chosen) Object.assign(cell, { held: false, problem: "" });
    show(chosen);
    sending ??= flush().finally(() => (sending = null));
  }

  const named = (name) => cells.filter((cell) => cell.name === name);
  // A click also comes from a button that was checked already, which is how a user insists after a conflict.
  form.addEventListener("click", ({ target }) => target.type === "radio" && send(named(target.name)));
  form.addEventListener("change", ({ target }) => target.tagName === "SELECT" && send(named(target.name)));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (event.submitter === save) send(cells.filter(isDirty));
  });
  addEventListener("online", () => send(cells.filter((cell) => isDirty(cell) && !cell.held)));
  addEventListener("beforeunload", (event) => cells.some(isDirty) && event.preventDefault());

  // On an AZERTY keyboard, the keys 1, 5 and 0 give & ( and à without Shift.
  const KEYS = {
    1: "1-0", "&": "1-0", 0: "0-1", à: "0-1", 5: "1/2-1/2", "(": "1/2-1/2", "=": "1/2-1/2",
    "+": "1-0F", "-": "0-1F", x: "0-0F", X: "0-0F", Delete: "", Backspace: "",
  };
  const STEPS = { ArrowDown: 1, Enter: 1, ArrowUp: -1 };
  const focus = (board) => board?.querySelector("input:checked").focus({ preventScroll: true });

  form.addEventListener("keydown", (event) => {
    const { key, target } = event;
    const index = target === save ? boards.length : target.type === "radio" ? boards.indexOf(target.closest(".sheet-board")) : -1;
    if (index < 0 || event.ctrlKey || event.metaKey || event.altKey || !(key in KEYS || key in STEPS)) return;
    if (target === save && key !== "ArrowUp") return;
    event.preventDefault();
    if (key in KEYS) {
      if (event.repeat) return;
      boards[index].querySelector(`[type=radio][value="${KEYS[key]}"]`).click();
    }
    const next = boards[Math.max(0, index + (STEPS[key] ?? (KEYS[key] ? 1 : 0)))];
    if (!next) return save.focus();
    focus(next);
    next.scrollIntoView({ block: "nearest" });
  });

  byId("keys").hidden = false;
  focus(boards.find((board) => board.querySelector("input:checked").value === ""));
})();
