// Shown by the service worker when the server cannot be reached. It has no imports to fetch.

const retry = () => location.replace(location.pathname === "/offline" ? "/" : location.href);

async function watch() {
  const answer = await fetch("/manifest.webmanifest", { cache: "no-store" }).catch(() => null);
  if (answer?.ok) retry();
  else setTimeout(watch, 2000 + 2000 * Math.random());
}

document.getElementById("retry")?.addEventListener("click", retry);
setTimeout(watch, 3000);

export {};
