// The C library's clocks, wrapped. std::chrono, omp_get_wtime and MPI_Wtime come through these too.
#include "verify/probe/probe.h"

#include <dlfcn.h>
#include <errno.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
    MICROSECOND = 1000,
    SECOND = 1000 * 1000 * 1000,
};

static int (*next_clock_gettime)(clockid_t, struct timespec *);

__attribute__((constructor)) static void find_clock(void)
{
    next_clock_gettime = dlsym(RTLD_NEXT, "clock_gettime");
}

// Other libraries read clocks before our constructor has run.
static int read_clock(clockid_t id, struct timespec *time)
{
    return next_clock_gettime ? next_clock_gettime(id, time) : (int)syscall(SYS_clock_gettime, id, time);
}

static uint64_t nanoseconds(struct timespec time)
{
    return (uint64_t)time.tv_sec * SECOND + (uint64_t)time.tv_nsec;
}

uint64_t probe_now(void)
{
    struct timespec now = {0};
    read_clock(CLOCK_MONOTONIC, &now);
    return nanoseconds(now);
}

// Of the readings at one place with no CUDA call between them, only the first and the last can border on GPU
// work. Keeping no others lets a program spin on a clock without filling the log.
static void keep_reading(Stack *stack, Entry reading)
{
    bool repeats = stack->reading && stack->reading->epoch == reading.epoch;
    if (repeats && stack->is_repeated)
        *stack->reading = reading;
    else
        stack->reading = log_append(reading);
    stack->is_repeated = repeats;
}

static void note_reading(ClockKind kind, uint64_t value)
{
    Thread *thread = this_thread();
    if (thread->depth || !probe_enter())
        return;
    int saved_errno = errno;
    uint64_t now = probe_now();
    Stack *stack = stack_of_caller();
    if (!stack->is_drivers)
        keep_reading(stack, (Entry){ENTRY_READING, kind, thread_number(), .begin = now, .text = stack->text,
                                    .value = value, .spent = thread->spent, .epoch = log_epoch()});
    log_unlock();
    errno = saved_errno;
    probe_leave(now);
}

int wrap_clock_gettime(clockid_t id, struct timespec *time)
{
    int status = read_clock(id, time);
    // A negative id is the CPU clock of some thread or process.
    bool is_cpu = id == CLOCK_PROCESS_CPUTIME_ID || id == CLOCK_THREAD_CPUTIME_ID || id < 0;
    if (!status)
        note_reading(is_cpu ? CLOCK_KIND_CPU : CLOCK_KIND_WALL, nanoseconds(*time));
    return status;
}

int wrap_gettimeofday(struct timeval *time, void *zone)
{
    struct timespec now;
    if ((zone && syscall(SYS_gettimeofday, NULL, zone)) || wrap_clock_gettime(CLOCK_REALTIME, &now))
        return -1;
    if (time)
        *time = (struct timeval){now.tv_sec, now.tv_nsec / MICROSECOND};
    return 0;
}

int wrap_timespec_get(struct timespec *time, int base)
{
    return base == TIME_UTC && !wrap_clock_gettime(CLOCK_REALTIME, time) ? base : 0;
}

clock_t wrap_clock(void)
{
    struct timespec used;
    if (wrap_clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used))
        return (clock_t)-1;
    return (clock_t)(nanoseconds(used) / (SECOND / CLOCKS_PER_SEC));
}

int wrap_getrusage(int who, struct rusage *usage)
{
    if (syscall(SYS_getrusage, who, usage))
        return -1;
    struct timeval used;
    timeradd(&usage->ru_utime, &usage->ru_stime, &used);
    note_reading(CLOCK_KIND_CPU, nanoseconds((struct timespec){used.tv_sec, used.tv_usec * MICROSECOND}));
    return 0;
}
