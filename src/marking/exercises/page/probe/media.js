// Lets animations and sounds end in the page's own time, since a page may wait for that to go on.

/** How long each sound lasts, in the page's milliseconds. */
const SOUND_LENGTH = 500;
const END_EVENTS = ["animationend", "transitionend"];

let hasEndListener = false;

/** @param {() => void} onAnimate called when a script begins an animation, which changes no node */
export function watchAnimations(onAnimate) {
  const { addEventListener: listen } = EventTarget.prototype;
  const { animate } = Element.prototype;
  /** @param {string} type @param {[EventListener, AddEventListenerOptions?]} rest */
  EventTarget.prototype.addEventListener = function (type, ...rest) {
    hasEndListener ||= END_EVENTS.includes(type);
    return listen.call(this ?? globalThis, type, ...rest);
  };
  Element.prototype.animate = function (/** @type {any} */ keyframes, /** @type {any} */ options) {
    onAnimate();
    return animate.call(this, keyframes, options);
  };
}

/**
 * The events at an animation's end come only with a real frame, which is slow to wait for.
 * @param {Animation} animation
 */
export function isAwaited(animation) {
  if (hasEndListener || !(animation instanceof CSSAnimation || animation instanceof CSSTransition))
    return true;
  /** @param {object} target */
  const hasHandler = (target) => END_EVENTS.some((type) => Reflect.get(target, `on${type}`));
  /** @type {Node | null} */
  let node = animation.effect instanceof KeyframeEffect ? animation.effect.target : null;
  while (node && !hasHandler(node)) node = node.parentNode;
  return node !== null || hasHandler(globalThis);
}

/** Call it once the clock has been replaced. */
export function replaceSounds() {
  /** @param {EventTarget} sound @param {string} type */
  const endSoon = (sound, type) => {
    if (!Reflect.get(sound, "loop"))
      setTimeout(() => sound.dispatchEvent(new Event(type)), SOUND_LENGTH);
  };
  HTMLMediaElement.prototype.play = async function () {
    endSoon(this, "ended");
  };
  for (const { prototype } of [AudioScheduledSourceNode, AudioBufferSourceNode])
    prototype.start = function () {
      endSoon(this, "ended");
    };
  AudioScheduledSourceNode.prototype.stop = () => {};
  speechSynthesis.speak = (words) => endSoon(words, "end");
}
