// Sends a move again until the site answers. That is safe: the server plays a move only once.

const PAUSE = 700;
const GIVE_UP_AFTER = 90000;
const NO_ANSWER = [0, 408, 502, 503, 504];

export function resendUnanswered(form, isRepeatable, say) {
  let timer = 0;
  let firstSentAt = 0; // of the move that is being repeated
  let repeating = false;

  form.addEventListener("htmx:beforeSend", ({ detail }) => {
    if (detail.elt !== form) return;
    clearTimeout(timer); // a new click takes its place
    if (!repeating) firstSentAt = Date.now();
    detail.xhr.isRepeat = repeating;
    repeating = false;
  });

  form.addEventListener("htmx:afterRequest", ({ detail }) => {
    if (detail.elt !== form) return;
    const { path, formData } = detail.requestConfig;
    const { status, isRepeat } = detail.xhr;
    if (
      NO_ANSWER.includes(status) &&
      isRepeatable(path) &&
      Date.now() - firstSentAt < GIVE_UP_AFTER
    ) {
      say(form.dataset.resending);
      timer = setTimeout(() => {
        repeating = true;
        htmx
          .ajax("POST", path, { source: form, values: Object.fromEntries(formData) })
          .catch(() => {});
      }, PAUSE);
    } else if (!detail.successful) {
      say(form.dataset.unsent);
    } else if (isRepeat && status !== 422) {
      say(""); // "already moved on" only means that an earlier try got through
    }
  });
}
