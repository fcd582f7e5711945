// The editor works without this. It flags a rating that is shared or out of range as it is typed.
"use strict";

const form = document.querySelector("#strength-list");
const rows = [...form.querySelectorAll("[data-ranges]")].map((row) => ({
  name: row.dataset.name,
  ranges: JSON.parse(row.dataset.ranges),
  listed: row.querySelector("[name^=listed-]"),
  input: row.querySelector("[name^=rating-]"),
  problem: row.querySelector(".problem"),
}));
const rating = (row) => (/^\d{1,4}$/.test(row.input.value.trim()) ? Number(row.input.value) : NaN);

function problemsOf(row) {
  const own = rating(row);
  const allowed = row.ranges.some(([low, high]) => low <= own && own <= high);
  const sharing = rows.filter((other) => other !== row && other.listed.checked && rating(other) === own);
  const clash = form.dataset.clash && sharing.length > 0 && `${form.dataset.clash} ${sharing.map((other) => other.name).join(", ")}`;
  return [!allowed && form.dataset.range, clash].filter(Boolean).join(" ");
}

function flag() {
  for (const row of rows) {
    const text = row.listed.checked ? problemsOf(row) : "";
    if (row.problem.textContent !== text) row.problem.textContent = text;
    row.problem.hidden = !text;
    row.input.setAttribute("aria-invalid", Boolean(text));
  }
}

form.addEventListener("input", flag);
flag();
