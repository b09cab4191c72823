#include "verify/jobs.h"

#include "support/files.h"
#include "support/process.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    OUTPUT_LIMIT_MIB = 16,
    POLL_NANOSECONDS = 50 * 1000 * 1000,
};

typedef struct {
    Job *job; // NULL while the slot is free
    pid_t process;
    double started;
    const char *out_path;
    const char *err_path;
} Slot;

double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static sigset_t awaited_signals(void)
{
    static const int SIGNALS[] = {SIGCHLD, SIGINT, SIGTERM, SIGHUP, SIGPIPE};
    sigset_t signals;
    sigemptyset(&signals);
    for (size_t i = 0; i < COUNT_OF(SIGNALS); i++) {
        struct sigaction action;
        sigaction(SIGNALS[i], NULL, &action);
        if (action.sa_handler != SIG_IGN) // as under nohup
            sigaddset(&signals, SIGNALS[i]);
    }
    return signals;
}

bool runner_open(Runner *runner, Arena *arena)
{
    signal(SIGCHLD, SIG_DFL);
    sigset_t signals = awaited_signals();
    sigprocmask(SIG_BLOCK, &signals, NULL);
    const char *parent = getenv("TMPDIR");
    char *pattern = text_format(arena, "%s/cudalint-verify-XXXXXX", parent && *parent ? parent : "/tmp");
    *runner = (Runner){.arena = arena, .scratch = mkdtemp(pattern)};
    // What a killed compiler leaves behind then goes with the folder.
    return runner->scratch && setenv("TMPDIR", runner->scratch, true) == 0;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    (void)status;
    (void)type;
    (void)walk;
    return remove(path);
}

void runner_close(Runner *runner)
{
    nftw(runner->scratch, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    if (runner->interruption)
        raise(runner->interruption);
    sigset_t signals = awaited_signals();
    sigprocmask(SIG_UNBLOCK, &signals, NULL);
}

static int spawn(Slot *slot, const char *const *command)
{
    int flags = O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC;
    int output = open(slot->out_path, flags, 0600);
    int errors = open(slot->err_path, flags, 0600);
    slot->process = output < 0 || errors < 0 ? -1 : process_start(command, output, errors);
    int cause = slot->process < 0 ? errno : 0;
    if (output >= 0)
        close(output);
    if (errors >= 0)
        close(errors);
    return cause;
}

static void start(Runner *runner, Slot *slot, Job *job)
{
    int cause = spawn(slot, job->command);
    job->failure = cause ? text_format(runner->arena, "could not start: %s", strerror(cause)) : NULL;
    slot->job = cause ? NULL : job;
    slot->started = seconds_now();
}

static bool is_too_long(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && status.st_size > (off_t)OUTPUT_LIMIT_MIB << 20;
}

static const char *read_output(Arena *arena, const char *path)
{
    Buffer contents;
    return !is_too_long(path) && file_read(arena, path, &contents) ? buffer_text(&contents) : "";
}

// The process stays a zombie, so that its group's number is not given away before we kill the group.
static bool has_ended(const Slot *slot)
{
    siginfo_t ending = {0};
    return waitid(P_PID, (id_t)slot->process, &ending, WEXITED | WNOHANG | WNOWAIT) != 0 || ending.si_pid;
}

static void finish(Arena *arena, Slot *slot, const char *failure)
{
    int status = 0;
    kill(-slot->process, SIGKILL);
    waitpid(slot->process, &status, 0);
    slot->job->signal = !failure && WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    if (slot->job->signal)
        failure = text_format(arena, "was ended by a signal: %s", strsignal(slot->job->signal));
    else if (!failure && WEXITSTATUS(status))
        failure = text_format(arena, "exited with %d", WEXITSTATUS(status));
    slot->job->failure = failure;
    slot->job->out = read_output(arena, slot->out_path);
    slot->job->err = read_output(arena, slot->err_path);
    slot->job = NULL;
}

static void watch(Runner *runner, Slot *slot, double seconds)
{
    Arena *arena = runner->arena;
    if (runner->interruption)
        finish(arena, slot, "was interrupted");
    else if (is_too_long(slot->out_path) || is_too_long(slot->err_path))
        finish(arena, slot, text_format(arena, "printed more than %d MiB", OUTPUT_LIMIT_MIB));
    else if (has_ended(slot))
        finish(arena, slot, NULL);
    else if (seconds_now() - slot->started > seconds)
        finish(arena, slot, text_format(arena, "timed out after %g s", seconds));
}

static void await_news(Runner *runner)
{
    sigset_t signals = awaited_signals();
    int received = sigtimedwait(&signals, NULL, &(struct timespec){.tv_nsec = POLL_NANOSECONDS});
    if (received > 0 && received != SIGCHLD)
        runner->interruption = received;
}

void jobs_run(Runner *runner, Job *jobs, size_t count, size_t at_once, double seconds_each)
{
    Slot *slots = arena_array(runner->arena, Slot, at_once);
    for (size_t i = 0; i < at_once; i++) {
        slots[i].out_path = text_format(runner->arena, "%s/%zu.out", runner->scratch, i);
        slots[i].err_path = text_format(runner->arena, "%s/%zu.err", runner->scratch, i);
    }
    for (size_t i = 0; i < count; i++)
        jobs[i] = (Job){.command = jobs[i].command, .out = "", .err = "", .failure = "was interrupted"};
    for (size_t next = 0;; await_news(runner)) {
        bool is_busy = false;
        for (Slot *slot = slots; slot < slots + at_once; slot++) {
            if (slot->job)
                watch(runner, slot, seconds_each);
            while (!slot->job && next < count && !runner->interruption)
                start(runner, slot, &jobs[next++]);
            is_busy |= slot->job != NULL;
        }
        if (!is_busy)
            return;
    }
}
