#include "driver/worker.h"

#include "support/files.h"
#include "support/heap.h"
#include "support/process.h"

#include <errno.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    STACK_SIZE = 100 << 20, // Linux leaves at least 128 MB free below the stack
};

typedef struct {
    size_t succeeded;
    size_t size; // of the output that follows
} Answer;

static bool receive(int channel, void *data, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t received = read(channel, (char *)data + done, size - done);
        if (!received || (received < 0 && errno != EINTR))
            return false;
        if (received > 0)
            done += (size_t)received;
    }
    return true;
}

static void grow_stack(void)
{
    struct rlimit stack;
    if (getrlimit(RLIMIT_STACK, &stack) == 0 && stack.rlim_cur < STACK_SIZE) {
        stack.rlim_cur = stack.rlim_max < STACK_SIZE ? stack.rlim_max : STACK_SIZE;
        setrlimit(RLIMIT_STACK, &stack);
    }
}

static _Noreturn void serve(const Tasks *tasks, int channel)
{
    bool is_wanted = true;
    grow_stack();
    heap_expect_growth();
    size_t index;
    while (is_wanted && receive(channel, &index, sizeof index)) {
        Arena arena = {0};
        Buffer output = {0};
        Answer answer = {tasks->run(tasks->context, index, &arena, &output)};
        answer.size = output.count;
        is_wanted = file_write_all(channel, &answer, sizeof answer) &&
                    file_write_all(channel, output.items, output.count);
        arena_free(&arena);
    }
    _exit(0);
}

bool worker_start(Worker *worker, const Tasks *tasks)
{
    int channel;
    pid_t process = process_fork(&channel);
    if (!process)
        serve(tasks, channel);
    if (process > 0)
        *worker = (Worker){process, channel};
    return process > 0;
}

void worker_assign(const Worker *worker, size_t index)
{
    // If the worker is gone, collecting its answer says so.
    send(worker->channel, &index, sizeof index, MSG_NOSIGNAL);
}

int worker_stop(Worker *worker)
{
    kill(worker->process, SIGKILL);
    int status = process_wait(worker->process);
    close(worker->channel);
    *worker = (Worker){0};
    return status;
}

static const char *cause_of_death(Arena *arena, int status)
{
    bool may_be_overflow = WIFSIGNALED(status) && WTERMSIG(status) == SIGSEGV;
    return text_format(arena, "its worker %s%s", process_ending(arena, status),
                       may_be_overflow ? "; code that is nested very deeply can cause that" : "");
}

const char *worker_collect(Arena *arena, Worker *worker, Buffer *output)
{
    Answer answer;
    if (receive(worker->channel, &answer, sizeof answer)) {
        *output = (Buffer){arena_alloc(arena, answer.size + 1), answer.size, answer.size + 1};
        if (receive(worker->channel, output->items, answer.size))
            return answer.succeeded ? NULL : output->items;
    }
    return cause_of_death(arena, worker_stop(worker));
}

double worker_processor_seconds(const Worker *worker)
{
    clockid_t clock;
    struct timespec used = {0};
    if (clock_getcpuclockid(worker->process, &clock) == 0)
        clock_gettime(clock, &used);
    return (double)used.tv_sec + (double)used.tv_nsec / 1e9;
}

Megabytes worker_megabytes(const Worker *worker)
{
    Arena arena = {0};
    Buffer text;
    unsigned long pages[3] = {0}; // mapped, resident, resident and shared
    if (file_read(&arena, text_format(&arena, "/proc/%d/statm", (int)worker->process), &text))
        for (size_t i = 0; i < COUNT_OF(pages); i++)
            pages[i] = strtoul(text.items, &text.items, 10);
    arena_free(&arena);
    size_t pages_per_megabyte = (1 << 20) / (size_t)sysconf(_SC_PAGESIZE);
    return (Megabytes){pages[1] / pages_per_megabyte,
                       pages[1] > pages[2] ? (pages[1] - pages[2]) / pages_per_megabyte : 0};
}
