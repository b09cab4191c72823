// CUPTI keeps its records until it is asked for them, and must not be asked from a signal handler. So a
// thread of ours does the asking, and whoever is about to end the process waits a little for it.
#include "verify/probe/cupti.h"
#include "verify/probe/probe.h"

#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

enum {
    PERIOD_SECONDS = 1,
    PAUSE_NANOSECONDS = 500 * 1000,
    MOST_PAUSES = 6000, // the thread may be stuck behind a lock that the crashed one holds
};

EXPORTED _Noreturn void wrap_iso_exit(int status) __asm__("_Exit") __attribute__((alias("_exit")));

static struct {
    int (*flush_all)(uint32_t flags);
    pid_t process; // the one that has the thread
    sem_t is_ending;
    atomic_bool is_done;
} flusher;

static void *flush_until_the_end(void *unused)
{
    for (;;) {
        struct timespec deadline;
        syscall(SYS_clock_gettime, CLOCK_REALTIME, &deadline);
        deadline.tv_sec += PERIOD_SECONDS;
        if (sem_timedwait(&flusher.is_ending, &deadline) == 0)
            break;
        flusher.flush_all(0);
    }
    uint64_t now = probe_now();
    if (!flusher.flush_all(FLUSH_FORCED))
        log_header()->flushed_at = now;
    flusher.is_done = true;
    return unused;
}

static void flush_before_the_end(void)
{
    if (flusher.process != getpid())
        return;
    sem_post(&flusher.is_ending);
    for (int pauses = 0; !flusher.is_done && pauses < MOST_PAUSES; pauses++)
        nanosleep(&(struct timespec){.tv_nsec = PAUSE_NANOSECONDS}, NULL);
}

static void on_fatal_signal(int number)
{
    flush_before_the_end();
    sigaction(number, &(struct sigaction){.sa_handler = SIG_DFL}, NULL);
    raise(number);
}

// Python's worker processes end this way.
void wrap_exit(int status)
{
    flush_before_the_end();
    for (;;)
        syscall(SYS_exit_group, status);
}

// A signal that the program handles or ignores is left to it.
static void catch_fatal_signals(void)
{
    static const int SIGNALS[] = {SIGINT,  SIGTERM, SIGHUP, SIGQUIT, SIGPIPE, SIGALRM,
                                  SIGABRT, SIGSEGV, SIGBUS, SIGFPE,  SIGILL};
    for (size_t i = 0; i < sizeof SIGNALS / sizeof *SIGNALS; i++) {
        struct sigaction action;
        if (sigaction(SIGNALS[i], NULL, &action) == 0 && action.sa_handler == SIG_DFL)
            sigaction(SIGNALS[i], &(struct sigaction){.sa_handler = on_fatal_signal}, NULL);
    }
}

void keep_flushing(int (*flush_all)(uint32_t flags))
{
    flusher.flush_all = flush_all;
    sem_init(&flusher.is_ending, false, 0);
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before); // the thread must take none of the program's signals
    pthread_t thread;
    int cause = pthread_create(&thread, NULL, flush_until_the_end, NULL);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (cause)
        return;
    pthread_detach(thread);
    flusher.process = getpid();
    atexit(flush_before_the_end);
    catch_fatal_signals();
}
