// Keeps the second half of a double click from pressing a button that has taken the first one's
// place.

/** Two presses within this many milliseconds, and within so many pixels, are one double click. */
const DOUBLE_CLICK_TIME = 350;
const MOUSE_DISTANCE = 4;
const FINGER_DISTANCE = 24;

/**
 * Buttons say what they are in `data-control`. One that is marked `data-once` is never pressed
 * twice by a double click.
 */
export function guardAgainstDoubleClicks(root: HTMLElement): void {
  let last: { event: MouseEvent; control: string } | undefined;
  let isFinger = false;
  root.addEventListener("pointerdown", ({ pointerType }) => (isFinger = pointerType === "touch"), {
    capture: true,
  });
  root.addEventListener(
    "click",
    (event) => {
      // A key that presses a button makes a click with a count of 0.
      const pressed =
        event.detail > 0 && event.target instanceof Element ? event.target.closest("button") : null;
      if (!pressed) return;
      const control = pressed.dataset.control ?? pressed.textContent;
      const isQuickAndNear =
        last !== undefined &&
        event.timeStamp - last.event.timeStamp < DOUBLE_CLICK_TIME &&
        Math.hypot(event.clientX - last.event.clientX, event.clientY - last.event.clientY) <=
          (isFinger ? FINGER_DISTANCE : MOUSE_DISTANCE);
      const isOtherButton = last !== undefined && last.control !== control;
      if (
        event.detail > 1
          ? isOtherButton || "once" in pressed.dataset
          : isOtherButton && isQuickAndNear
      ) {
        event.stopPropagation();
      } else {
        last = { event, control };
      }
    },
    { capture: true },
  );
}
