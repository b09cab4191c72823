#include "verify/recorder/program.h"

#include "support/process.h"

#include <errno.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    EXIT_SIGNALLED = 128,
};

static sigset_t relayed_signals(void)
{
    static const int SIGNALS[] = {SIGCHLD, SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGUSR1, SIGUSR2, SIGALRM};
    sigset_t signals;
    sigemptyset(&signals);
    for (size_t i = 0; i < COUNT_OF(SIGNALS); i++)
        sigaddset(&signals, SIGNALS[i]);
    return signals;
}

Program program_prepare(Arena *arena)
{
    Program program = {0};
    for (char **variable = environ; *variable; variable++)
        vec_push(arena, &program.environment, *variable);
    sigset_t signals = relayed_signals();
    sigprocmask(SIG_BLOCK, &signals, &program.mask);
    return program;
}

void program_set(Arena *arena, Program *program, const char *name, const char *value)
{
    const char *prefix = text_format(arena, "%s=", name);
    size_t kept = 0;
    vec_each (variable, &program->environment)
        if (!text_starts_with(*variable, prefix))
            program->environment.items[kept++] = *variable;
    program->environment.count = kept;
    vec_push(arena, &program->environment, text_format(arena, "%s%s", prefix, value));
}

// The terminal's signals reach the program by themselves, as it is in our process group.
static int await(pid_t process)
{
    sigset_t signals = relayed_signals();
    int status = 0;
    while (waitpid(process, &status, WNOHANG) == 0) {
        siginfo_t received;
        if (sigwaitinfo(&signals, &received) > 0 && received.si_signo != SIGCHLD &&
            received.si_code != SI_KERNEL)
            kill(process, received.si_signo);
    }
    // The Ctrl-C that ended the program must not also end the writing of its recording.
    while (sigtimedwait(&signals, NULL, &(struct timespec){0}) > 0)
        ;
    return status;
}

int program_run(Arena *arena, Program *program, char *const *command, int *status)
{
    vec_push(arena, &program->environment, NULL);
    pid_t process =
        process_start_attached((const char *const *)command, program->environment.items, &program->mask);
    if (process < 0)
        return errno;
    *status = await(process);
    return 0;
}

int program_end_alike(int status)
{
    if (!WIFSIGNALED(status))
        return WEXITSTATUS(status);
    int number = WTERMSIG(status);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0}); // our core would replace the program's
    signal(number, SIG_DFL);
    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, number);
    raise(number);
    sigprocmask(SIG_UNBLOCK, &only, NULL);
    return EXIT_SIGNALLED + number;
}
