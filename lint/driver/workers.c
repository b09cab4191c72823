#include "driver/workers.h"

#include "support/files.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    TIME_LIMIT_SECONDS = 120,
    EXIT_WITH_MESSAGE = 3,
};

typedef struct {
    pid_t process;
    TaskResult *result;
} Worker;

static _Noreturn void work(Task *task, void *context, size_t index, int descriptor)
{
    alarm(TIME_LIMIT_SECONDS);
    Arena arena = {0};
    Buffer output = {0};
    bool succeeded = task(context, index, &arena, &output);
    _exit(file_write_all(descriptor, output.items, output.count) && succeeded ? 0 : EXIT_WITH_MESSAGE);
}

// Returns the descriptor that the output comes on, or -1.
static int start(Task *task, void *context, size_t index, Worker *worker)
{
    int ends[2];
    if (pipe(ends) != 0)
        return -1;
    fflush(NULL);
    worker->process = fork();
    if (!worker->process) {
        close(ends[0]);
        work(task, context, index, ends[1]);
    }
    close(ends[1]);
    if (worker->process < 0)
        close(ends[0]);
    return worker->process < 0 ? -1 : ends[0];
}

static const char *outcome(Arena *arena, const Worker *worker)
{
    int status = 0;
    while (waitpid(worker->process, &status, 0) < 0 && errno == EINTR)
        continue;
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM)
        return text_format(arena, "it took more than %d seconds", TIME_LIMIT_SECONDS);
    if (WIFSIGNALED(status))
        return text_format(arena, "its worker crashed (%s)", strsignal(WTERMSIG(status)));
    if (WEXITSTATUS(status) == EXIT_WITH_MESSAGE)
        return buffer_text(&worker->result->output);
    return WEXITSTATUS(status) ? text_format(arena, "its worker ended with code %d", WEXITSTATUS(status))
                               : NULL;
}

// Returns false once the worker has finished.
static bool receive(Arena *arena, int descriptor, Worker *worker)
{
    char chunk[1 << 16];
    ssize_t size = read(descriptor, chunk, sizeof chunk);
    if (size > 0)
        buffer_append(arena, &worker->result->output, chunk, (size_t)size);
    if (size > 0 || (size < 0 && errno == EINTR))
        return true;
    close(descriptor);
    worker->result->error = outcome(arena, worker);
    return false;
}

TaskResult *run_tasks(Arena *arena, Task *task, void *context, size_t count, int jobs)
{
    TaskResult *results = arena_array(arena, TaskResult, count);
    Worker *workers = arena_array(arena, Worker, (size_t)jobs);
    struct pollfd *pipes = arena_array(arena, struct pollfd, (size_t)jobs);
    size_t running = 0;
    for (size_t next = 0; next < count || running;) {
        for (; next < count && running < (size_t)jobs; next++) {
            workers[running].result = &results[next];
            pipes[running] =
                (struct pollfd){.fd = start(task, context, next, &workers[running]), .events = POLLIN};
            if (pipes[running].fd < 0)
                results[next].error = text_format(arena, "no worker could be started (%s)", strerror(errno));
            else
                running++;
        }
        if (!running || poll(pipes, running, -1) < 0)
            continue;
        for (size_t i = running; i-- > 0;) {
            if (pipes[i].revents && !receive(arena, pipes[i].fd, &workers[i])) {
                pipes[i] = pipes[--running];
                workers[i] = workers[running];
            }
        }
    }
    return results;
}
