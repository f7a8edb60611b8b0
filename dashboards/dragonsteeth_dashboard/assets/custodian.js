// After a deed the server empties the form. Keys and clicks that came sooner would be lost with it, or would cut the
// deed short, so they are held back until the page has answered.
if (!window.dragonsteethCustodian) {
  window.dragonsteethCustodian = true;
  const DEED = '[data-testid="stButton"] button:not([data-testid$="tertiary"])';
  let attempts = "0";
  let held = null;
  let timer;

  const release = () => {
    const [steps, focused] = [held ?? [], document.activeElement];
    held = null;
    document.body.classList.remove("busy");
    for (const step of steps) step();
    focused.focus({ preventScroll: true });
  };

  const releaseIn = (milliseconds) => {
    clearTimeout(timer);
    timer = setTimeout(() => requestAnimationFrame(release), milliseconds);
  };

  new MutationObserver(() => {
    const now = document.querySelector("[data-attempts]")?.dataset.attempts ?? attempts;
    if (now !== attempts) releaseIn(100); // the fields take their new values a moment after they are drawn
    attempts = now;
  }).observe(document.body, { childList: true, subtree: true });

  addEventListener("beforeinput", (event) => {
    if (!held || !event.cancelable) return;
    event.preventDefault();
    const { target, data, inputType } = event;
    held.push(() => {
      target.focus({ preventScroll: true });
      document.execCommand(inputType.startsWith("delete") ? "delete" : "insertText", false, data ?? "");
    });
  }, true);

  addEventListener("click", (event) => {
    const link = event.target.closest(".stHtml a[href]");
    const button = event.target.closest(DEED);
    if (held && (link || button)) {
      event.preventDefault();
      event.stopPropagation();
      if (link) held.push(() => dispatchEvent(new CustomEvent("follow", { detail: link })));
    } else if (button) {
      held = [];
      document.body.classList.add("busy");
      releaseIn(60_000); // should the server never answer
    }
  }, true);
}
