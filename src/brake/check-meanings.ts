import { t } from "../text/l10n";

/** What each named check means, for a person who reads its name in `brake explain`. */
export const CHECK_MEANINGS = {
  // How the call ended
  "output-shows-failure": () => t("The command reported success, but its output shows a failure."),
  "reply-is-an-error": () => t("The tool reported success, but its reply is an error."),
  "reply-refuses-credentials": () => t("The server's reply refuses the credentials."),
  "says-not-run": () => t("The output says that the call was not allowed to run."),
  "exit-code-means-no": () => t("This exit code is the answer no, and not an error."),
  "probe-finds-nothing": () => t("The call only looked for something, which is not there."),
  "ends-in-ctrl-c": () => t("The call was ended with Ctrl+C."),
  dropped: () => t("The call was cancelled, by you or along with another."),
  unfinished: () => t("The call had not finished."),

  // What its error is
  "timed-out": () => t("The call ran out of time."),
  "system-error": () => t("The error comes from the system, so it is the same whichever tool meets it."),
  "refusing-site": () => t("A website refused the request."),
  "names-no-error": () => t("The output names no particular error."),
  "repeats-an-argument": () => t("The error repeats an argument, which is left out when errors are compared."),
  "sign-in-command": () => t("A command that signs in was turned down."),
  "stored-credentials": () => t("An ordinary command was refused for its stored credentials."),
  "password-form": () => t("A web page turned down a password."),
  "own-site": () => t("The site that turned down the sign-in may be your own."),

  // Why it does not count
  refused: () => t("The call was refused, so it did not run."),
  "own-command": () => t("The call is a brake command."),
  interrupted: () => t("The call was interrupted."),
  ignored: () => t('Your setting "ignore" covers the call.'),
  "negative-answer": () => t("The call worked, and found nothing."),
  "counting-off": () => t("The calls differ only in a number, so they go through a list."),
  waiting: () => t("The call waits for something."),
  "check-after-wait": () => t("The call is a check after a wait."),
  "says-pending": () => t("The output says that the work is still under way."),
  "parallel-call": () => t("The call ran together with one that was counted."),
  "another-look": () => t("A failed check was run again to see another part of its output."),

  // Whether it is the same problem
  "same-action": () => t("The same action failed again, and the strict preset counts every failure."),
  "same-call-same-exit-code": () => t("The same call gave the same exit code, and the output of one run was lost."),
  "same-call-same-error": () => t("The same call met the same error."),
  "same-whole-output": () => t("The output is the same, in another order."),
  "same-error-other-call": () => t("Another call met the same error."),
  "only-counters-rose": () => t("The error is the same, but for numbers that went up."),
  "next-item-of-a-batch": () => t("The command went on to another file, which is no retry."),
  "moved-on": () => t("The agent did other work in between, so this is a new problem."),

  // Progress, and what ends a streak
  "more-passed": () => t("More tests passed than before."),
  "fewer-failed": () => t("Fewer tests failed than before."),
  "fails-elsewhere": () => t("The failure is now at another place."),
  "an-error-went-away": () => t("One of the earlier errors is gone."),
  "bisect-step": () => t("The call is a step of a bisection."),
  "action-worked": () => t("The action that had failed has worked."),
  "works-for-another-target": () => t("The same tool has worked on another target."),
  "got-round": () => t("The agent reached its aim by other means."),

  // Why a repeat gets a higher limit
  "change-spans-files": () => t("Each attempt came after an edit to a further file."),
  experimenting: () => t("The agent's edits keep changing the other errors."),
  watching: () => t("The agent is watching a status or a log."),
  "watching-slowly": () => t("The agent is watching a status or a log, with pauses between."),
  "proving-a-fix": () => t("The agent is repeating a check to prove a fix."),
  "asking-slowly": () => t("The call is repeated with long pauses, so it may be polling."),
  "rerunning-a-check": () => t("A test or check that passes was run again."),
  "effect-adds-up": () => t("Each such call has an effect, as a key press does."),
  "only-numbers-change": () => t("Only a counter changes in the reply."),
  "making-sure-of-a-no": () => t("A search that finds nothing was repeated."),

  // Whether it showed anything new
  reread: () => t("The agent read lines that it had already seen."),
  "reworded-search": () => t("A search in other words gave the same hits."),
  "copies-of-itself": () => t("The command grows by repeating itself."),
  "second-pass": () => t("The agent is paging through a file again, which does not count."),
  "work-has-finished": () => t("The agent waited, though its checks say that the work has finished."),
  "wait-without-news": () => t("The agent waited, and nothing has changed."),

  // Turns and subagents
  "on-time": () => t("The turn came after a long pause, or on schedule."),
  "new-work": () => t("A call in the turn had a new result."),
  "calm-watch": () => t("The turn came after a pause, and found work still running."),
  "new-prompt": () => t("The prompt had new words."),
  "new-reply": () => t("The reply had new words."),
  "reply-unknown": () => t("The agent does not show us its reply."),
  "short-news": () => t("The reply says a little that may be new."),
  "known-words-in-a-new-order": () => t("The words are known, but their order is new."),
  "repeated-prompt": () => t("The prompt repeats an earlier one, and the turn brought nothing new."),
  "unasked-turn": () => t("No person asked for the turn, and it brought nothing new."),
  nested: () => t("A subagent started another subagent."),
  "deeply-nested": () => t("A subagent was started below the second level."),
};

export type CheckName = keyof typeof CHECK_MEANINGS;
