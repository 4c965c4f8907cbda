// HTMX leaves the page as it was when a request fails, so say that it did.
const trouble = document.getElementById("trouble");

for (const failure of ["htmx:sendError", "htmx:responseError", "htmx:timeout"]) {
  document.addEventListener(failure, () => { trouble.hidden = false; });
}
document.addEventListener("htmx:beforeOnLoad", () => { trouble.hidden = true; });
