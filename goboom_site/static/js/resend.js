// Sends a move again until the site answers. That is safe: the server plays a move only once.

const FIRST_PAUSE = 700;
const LONGEST_PAUSE = 5000; // well within what a clock has left after an outage
const GIVE_UP_AFTER = 90000;
const NO_ANSWER = [0, 408, 502, 503, 504];

export function resendUnanswered(form, isRepeatable, say) {
  let timer = 0;
  let firstSentAt = 0; // of the move that is being repeated
  let repeats = 0;
  let repeatedPath = null; // set only while a repeat is being sent

  function repeat(path, values) {
    // htmx would drop it while another button's request is unanswered.
    if (form.matches(".htmx-request")) {
      timer = setTimeout(repeat, 100, path, values);
      return;
    }
    repeats += 1;
    repeatedPath = path;
    htmx.ajax("POST", path, { source: form, values }).catch(() => {});
    repeatedPath = null;
  }

  // htmx would send it to the address of whichever button was tapped last.
  form.addEventListener("htmx:configRequest", ({ detail }) => {
    if (repeatedPath) detail.path = repeatedPath;
  });

  form.addEventListener("htmx:beforeSend", ({ detail }) => {
    if (detail.elt !== form || repeatedPath || !isRepeatable(detail.requestConfig.path)) return;
    clearTimeout(timer); // a new move takes its place
    firstSentAt = Date.now();
    repeats = 0;
  });

  form.addEventListener("htmx:afterRequest", ({ detail }) => {
    if (detail.elt !== form) return;
    const { path, formData } = detail.requestConfig;
    const { status } = detail.xhr;
    const reason = reasonOf(detail.xhr);
    if (
      NO_ANSWER.includes(status) &&
      isRepeatable(path) &&
      Date.now() - firstSentAt < GIVE_UP_AFTER
    ) {
      say(`${reason} ${form.dataset.resending}`.trim());
      timer = setTimeout(repeat, pauseAfter(repeats), path, Object.fromEntries(formData));
    } else if (!detail.successful) {
      say(reason || form.dataset.unsent);
    } else if (isRepeatable(path) && repeats && (status < 300 || status === 409)) {
      say(""); // "already moved on" only means that an earlier try got through
    }
  });
}

// The site gives its reason for a 503 as plain text. A proxy's own page is not shown.
function reasonOf(xhr) {
  const isPlain = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  return xhr.status === 503 && isPlain ? xhr.responseText : "";
}

// Partly random, so that the pages which one outage stopped do not all come back at once.
function pauseAfter(repeats) {
  return Math.min(FIRST_PAUSE * 2 ** repeats, LONGEST_PAUSE) * (1 - Math.random() / 2);
}
