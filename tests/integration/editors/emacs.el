;;; Visits the source of write_source as a user would, and prints what Emacs made of it.  -*- lexical-binding: t -*-

(defun wait-for (what condition)
  (let ((deadline (+ (float-time) 240)))
    (while (not (funcall condition))
      (when (> (float-time) deadline)
        (error "Waited in vain for %s" what))
      (accept-process-output nil 0.05))))

(package-initialize)

(let ((buffer (compile "cudalint src")))
  (wait-for "cudalint" (lambda () (not (get-buffer-process buffer)))))
(next-error)
(set-buffer (window-buffer))
(message "compile visits %s:%d:%d" (buffer-name) (line-number-at-pos) (current-column))

;; Batch mode has no command loop, whose hook starts Eglot, and no idle time, in which it sends edits.
(run-hooks 'post-command-hook)
(wait-for "Eglot" #'eglot-current-server)
(wait-for "a finding" (lambda () (flymake-start) (flymake-diagnostics)))
(goto-char (flymake-diagnostic-beg (car (flymake-diagnostics))))
(message "eglot shows a finding on line %d" (line-number-at-pos))

(let ((last-nonmenu-event t)
      (completing-read-function
       (lambda (_prompt choices &rest _) (car (all-completions "Fix" choices)))))
  (call-interactively #'eglot-code-actions))
(goto-char (point-min))
(forward-line 9)
(message "the fix wrote %s" (string-trim (thing-at-point 'line)))
(eglot-shutdown (eglot-current-server))
