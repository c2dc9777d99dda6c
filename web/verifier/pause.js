// A browser may hash and verify without ever drawing or taking a tap, unless it is let.

const maxBusyMilliseconds = 20;
let lastPause = 0;

export async function pauseNowAndThen() {
  if (performance.now() - lastPause < maxBusyMilliseconds) return;
  const { port1, port2 } = new MessageChannel(); // a timer would be slowed down in a hidden tab
  await new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(0);
  });
  port1.close();
  lastPause = performance.now();
}
