// The queue works without this. It ticks all findings at once, and counts the ticks.
"use strict";

const boxes = [...document.querySelectorAll("[type=checkbox][form=bulk]")];
const all = document.querySelector("#tick-all");
if (all) {
  const bar = document.querySelector("#bulk");
  const count = () => {
    const ticked = boxes.filter((box) => box.checked).length;
    bar.querySelector("output").textContent = `(${ticked})`;
    bar.hidden = ticked === 0;
  };
  all.closest("label").hidden = false;
  all.addEventListener("change", () => boxes.forEach((box) => (box.checked = all.checked)));
  document.addEventListener("change", count);
  count();
}
