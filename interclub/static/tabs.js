// The tabs work without this. Where they do not all fit, it brings the current one to the middle.
"use strict";

{
  const current = document.querySelector(".tabs [aria-current]");
  if (current) {
    const bar = current.parentElement;
    bar.scrollLeft = current.offsetLeft - (bar.clientWidth - current.offsetWidth) / 2;
  }
}
