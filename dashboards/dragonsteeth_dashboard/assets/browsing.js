// Links and tables work without this script. It saves loading Streamlit anew for each link, sorts tables,
// and scrolls each excerpt to its line.
if (!window.dragonsteethBrowsing) {
  window.dragonsteethBrowsing = true;

  const follow = (link) => {
    const samePage = link.pathname === location.pathname && link.closest("nav.tabs, nav.more");
    history.pushState({}, "", link.href);
    dispatchEvent(new PopStateEvent("popstate"));
    if (!samePage) document.querySelector('[data-testid="stMain"]').scrollTo(0, 0);
  };

  const sortBy = (heading) => {
    const body = heading.closest("table").tBodies[0];
    const key = (row) => row.cells[heading.cellIndex].dataset.sort ?? row.cells[heading.cellIndex].textContent;
    const numeric = [...body.rows].every((row) => !isNaN(key(row)));
    const descending = heading.ariaSort ? heading.ariaSort === "ascending" : numeric;
    const compare = (a, b) => (descending ? -1 : 1) * (numeric ? a - b : a.localeCompare(b));
    const blanksLast = (a, b) => (a === "") - (b === "") || compare(a, b);
    body.append(...[...body.rows].sort((a, b) => blanksLast(key(a), key(b))));
    for (const other of heading.parentElement.cells) other.ariaSort = null;
    heading.ariaSort = descending ? "descending" : "ascending";
  };

  const showCitedLines = () => {
    for (const excerpt of document.querySelectorAll(".excerpt:not([data-placed])")) {
      const line = excerpt.querySelector(".cited") ?? excerpt.querySelector(".repair");
      excerpt.dataset.placed = "";
      if (line) excerpt.scrollTop = line.offsetTop - excerpt.clientHeight / 2;
    }
  };

  addEventListener("follow", (event) => follow(event.detail));
  new MutationObserver(showCitedLines).observe(document.body, { childList: true, subtree: true });
  showCitedLines();

  document.addEventListener("click", (event) => {
    const link = event.target.closest(".stHtml a[href]");
    const heading = event.target.closest(".sortable thead th");
    if (link && !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey)) {
      event.preventDefault();
      follow(link);
    } else if (heading) {
      sortBy(heading);
    }
  });
}
