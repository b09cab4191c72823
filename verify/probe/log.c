// The log is a shared mapping of a file, so it outlives a crash and needs no descriptor.
#include "verify/probe/probe.h"

#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    LOG_BYTES = 1 << 30, // about eight million launches
    GROWTH_BYTES = 1 << 20,
    TEXT_SLOTS = 1 << 16,
};

static struct {
    pthread_mutex_t lock;
    atomic_bool is_on;
    LogHeader *header;
    size_t room; // the bytes that can be written without a fault
    uint64_t epoch;
    char path[PATH_MAX]; // empty while the log is private
    uint64_t texts[TEXT_SLOTS];
} state;

static _Thread_local Thread thread __attribute__((tls_model("initial-exec")));

Thread *this_thread(void)
{
    return &thread;
}

uint32_t thread_number(void)
{
    return (uint32_t)pthread_self();
}

bool probe_enter(void)
{
    if (!state.is_on || thread.is_in_probe)
        return false;
    thread.is_in_probe = true;
    return true;
}

void probe_leave(uint64_t entered)
{
    thread.spent += probe_now() - entered;
    thread.is_in_probe = false;
}

void log_lock(void)
{
    pthread_mutex_lock(&state.lock);
}

void log_unlock(void)
{
    pthread_mutex_unlock(&state.lock);
}

static void before_fork(void)
{
    thread.is_in_probe = true;
    log_lock();
}

static void after_fork(void)
{
    log_unlock();
    thread.is_in_probe = false;
}

// The child of a process that has started CUDA cannot use it, and must not write to its parent's log.
static void after_fork_in_child(void)
{
    state.is_on = state.is_on && !*state.path;
    after_fork();
}

__attribute__((constructor)) static void open_log(void)
{
    if (!getenv(LOGS_VARIABLE))
        return;
    void *memory =
        mmap(NULL, LOG_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (memory == MAP_FAILED)
        return;
    state.header = memory;
    state.room = LOG_BYTES;
    pthread_atfork(before_fork, after_fork, after_fork_in_child);
    state.is_on = true;
}

LogHeader *log_header(void)
{
    return state.header;
}

static size_t bytes_for(uint64_t entries)
{
    return sizeof(LogHeader) + entries * sizeof(Entry);
}

bool log_publish(const char *folder)
{
    log_lock();
    snprintf(state.path, sizeof state.path, "%s/XXXXXX", folder);
    int file = mkostemp(state.path, O_CLOEXEC);
    size_t size = bytes_for(state.header->count);
    bool is_published =
        file >= 0 && write(file, state.header, size) == (ssize_t)size &&
        mmap(state.header, LOG_BYTES, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_FIXED, file, 0) != MAP_FAILED;
    if (file >= 0)
        close(file);
    state.room = size;
    state.is_on = is_published;
    log_unlock();
    return is_published;
}

// Blocks are taken ahead of their use, since a full disk would otherwise end the program with a signal.
static bool grow(size_t needed)
{
    size_t room = needed + GROWTH_BYTES;
    int file = room <= LOG_BYTES ? open(state.path, O_WRONLY | O_CLOEXEC) : -1;
    if (file < 0)
        return false;
    if (posix_fallocate(file, (off_t)state.room, (off_t)(room - state.room)) == 0)
        state.room = room;
    close(file);
    return state.room == room;
}

static Entry *reserve(uint64_t count)
{
    size_t needed = bytes_for(state.header->count + count);
    if (!state.header->is_full && (needed <= state.room || grow(needed)))
        return (Entry *)(state.header + 1) + state.header->count;
    state.header->is_full = true;
    state.is_on = false;
    return NULL;
}

static void commit(uint64_t count)
{
    atomic_thread_fence(memory_order_release);
    state.header->count += count;
}

Entry *log_append(Entry entry)
{
    Entry *slot = reserve(1);
    if (!slot)
        return NULL;
    *slot = entry;
    commit(1);
    state.epoch += entry.kind == ENTRY_CALL;
    return slot;
}

// A text that loses its slot to another is merely written again.
uint64_t log_text(const char *text, size_t size)
{
    uint64_t digest = digest_of(text, size);
    uint64_t *seen = &state.texts[digest % TEXT_SLOTS];
    uint64_t count = 1 + entries_for_text(size);
    Entry *slot = *seen == digest ? NULL : reserve(count);
    if (slot) {
        *slot = (Entry){ENTRY_TEXT, .text = digest, .value = size};
        memcpy(slot + 1, text, size);
        commit(count);
        *seen = digest;
    }
    return digest;
}

uint64_t log_epoch(void)
{
    return state.epoch;
}
