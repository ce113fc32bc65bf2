// What only some devices have. The game works fully without any of it, as over plain HTTP.

/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let lock;

// The browser lets go of the lock whenever the page is hidden.
document.addEventListener("visibilitychange", () => keepAwake(false));

/** @param {boolean} wanted */
export function keepAwake(wanted) {
  if (wanted && document.visibilityState === "visible") {
    lock ??= navigator.wakeLock?.request("screen").catch(() => undefined);
  } else {
    lock?.then((held) => held?.release());
    lock = undefined;
  }
}

export function prepareForOffline() {
  navigator.serviceWorker?.register("/worker.js").catch(() => {});
}
