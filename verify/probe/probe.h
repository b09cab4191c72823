// What the probe's files share. The probe is called by programs that know nothing of it, from any thread,
// from signal handlers and from inside malloc. So its state is static, and the clocks' path allocates
// nothing.
#pragma once

#include "verify/probe/log.h"

#include <stdbool.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <time.h>

#define EXPORTED __attribute__((visibility("default")))

typedef struct {
    bool is_in_probe; // whatever is called meanwhile passes through unrecorded
    uint32_t depth;   // of calls to the driver
    uint64_t spent;
    Entry call; // the outermost one that is under way
} Thread;

// log.c

Thread *this_thread(void);
uint32_t thread_number(void); // as CUPTI gives it

// Returns false if nothing is to be recorded now. Else probe_leave must follow, which counts the time since
// `entered` as the probe's own.
bool probe_enter(void);
void probe_leave(uint64_t entered);

// Until then the log is private memory, so a process that never uses CUDA leaves nothing behind.
bool log_publish(const char *folder);

// The lock guards the log and the cache of stacks. All that follows needs it.
void log_lock(void);
void log_unlock(void);
LogHeader *log_header(void);
Entry *log_append(Entry entry); // NULL if there is no room
uint64_t log_text(const char *text, size_t size);
uint64_t log_epoch(void);

// clocks.c

uint64_t probe_now(void);

// Under names of our own, since the library's declarations vary with its version.
EXPORTED int wrap_clock_gettime(clockid_t id, struct timespec *time) __asm__("clock_gettime");
EXPORTED int wrap_gettimeofday(struct timeval *time, void *zone) __asm__("gettimeofday");
EXPORTED int wrap_timespec_get(struct timespec *time, int base) __asm__("timespec_get");
EXPORTED clock_t wrap_clock(void) __asm__("clock");
EXPORTED int wrap_getrusage(int who, struct rusage *usage) __asm__("getrusage");

// stacks.c

typedef struct {
    uint64_t text;
    bool is_drivers; // the innermost frame outside the probe is in one of NVIDIA's libraries
    // The latest reading of a clock here, which the next may replace.
    Entry *reading;
    bool is_repeated; // it is not the first of its epoch
} Stack;

// The calls that led here. Takes the lock, and returns with it held.
Stack *stack_of_caller(void);

// flush.c

EXPORTED _Noreturn void wrap_exit(int status) __asm__("_exit");

// From now on CUPTI is made to hand its records over every second, and before the process ends in any way
// that can be noticed.
void keep_flushing(int (*flush_all)(uint32_t flags));
