#include "support/process.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

pid_t process_fork(int *channel)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return -1;
    fflush(NULL);
    pid_t parent = getpid();
    pid_t process = fork();
    int cause = errno;
    close(ends[process ? 1 : 0]);
    *channel = ends[process ? 0 : 1];
    if (process < 0)
        close(*channel);
    if (!process && prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && getppid() != parent)
        _exit(EXIT_FAILURE);
    errno = cause;
    return process;
}

static void redirect(posix_spawn_file_actions_t *files, int stream, int descriptor)
{
    if (descriptor < 0)
        posix_spawn_file_actions_addopen(files, stream, "/dev/null", O_RDWR, 0);
    else
        posix_spawn_file_actions_adddup2(files, descriptor, stream);
}

static pid_t spawn(const char *const *command, const char *const *environment, const sigset_t *mask,
                   const posix_spawn_file_actions_t *files, short flags)
{
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, mask);
    posix_spawnattr_setflags(&attributes, (short)(flags | POSIX_SPAWN_SETSIGMASK));
    pid_t process = 0;
    int cause = posix_spawnp(&process, command[0], files, &attributes, (char *const *)command,
                             (char *const *)environment);
    posix_spawnattr_destroy(&attributes);
    errno = cause;
    return cause ? -1 : process;
}

pid_t process_start_attached(const char *const *command, const char *const *environment, const sigset_t *mask)
{
    return spawn(command, environment, mask, NULL, 0);
}

pid_t process_start(const char *const *command, int output, int errors)
{
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    redirect(&files, STDOUT_FILENO, output);
    redirect(&files, STDERR_FILENO, errors);
    redirect(&files, STDIN_FILENO, -1);
    sigset_t none;
    sigemptyset(&none);
    pid_t process = spawn(command, (const char *const *)environ, &none, &files, POSIX_SPAWN_SETPGROUP);
    posix_spawn_file_actions_destroy(&files);
    return process;
}

int process_wait(pid_t process)
{
    int status = 0;
    while (waitpid(process, &status, 0) < 0 && errno == EINTR)
        continue;
    return status;
}

const char *process_ending(Arena *arena, int status)
{
    return WIFSIGNALED(status) ? text_format(arena, "crashed (%s)", strsignal(WTERMSIG(status)))
                               : text_format(arena, "ended with code %d", WEXITSTATUS(status));
}

bool process_output(Arena *arena, const char *const *command, Buffer *output)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return false;
    pid_t process = process_start(command, ends[1], -1);
    close(ends[1]);
    char chunk[1 << 16];
    for (ssize_t size; (size = read(ends[0], chunk, sizeof chunk)) > 0 || (size < 0 && errno == EINTR);)
        buffer_append(arena, output, chunk, size > 0 ? (size_t)size : 0);
    close(ends[0]);
    return process > 0 && process_wait(process) == 0;
}
