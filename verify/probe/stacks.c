// Who called. Unwinding takes microseconds a frame, which is more than a launch does. So each stack is
// unwound once, and from then on recognised by its return addresses, which lie where they lay before.
#include "verify/probe/probe.h"

#include <inttypes.h>
#include <limits.h>
#include <link.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>
#include <unwind.h>

enum {
    MOST_FRAMES = 40,
    LARGEST_FRAME_WORDS = 1 << 12,
    CACHED_STACKS = 1 << 11,
    BUCKETS = 1021,
    TEXT_BYTES = 6 << 10,
};

typedef struct {
    uintptr_t address;
    const uintptr_t *slot; // where it is saved; NULL if that was not found
} Return;

typedef struct Cached {
    Stack stack;
    const uintptr_t *top; // the frame of stack_of_caller
    size_t count;
    Return returns[MOST_FRAMES];
    struct Cached *next;
} Cached;

static struct {
    Cached stacks[CACHED_STACKS];
    size_t count;
    Cached *buckets[BUCKETS];
} cache;

// Each address that matches shows that the next frame exists, so no slot outside the stack is read.
static bool is_current(const Cached *cached, const uintptr_t *top)
{
    bool matches = cached->top == top;
    for (const Return *at = cached->returns; matches && at < cached->returns + cached->count; at++)
        matches = at->slot && *at->slot == at->address;
    return matches;
}

static _Unwind_Reason_Code add_frame(struct _Unwind_Context *context, void *data)
{
    Cached *cached = data;
    uintptr_t address = _Unwind_GetIP(context);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the unwinder gives the callee's frame as a number
    const uintptr_t *callee = (const uintptr_t *)_Unwind_GetCFA(context);
    if (!address || callee <= cached->top)
        return _URC_NO_REASON;
    Return *frame = &cached->returns[cached->count++];
    *frame = (Return){address};
    for (size_t i = 1; !frame->slot && i < LARGEST_FRAME_WORDS && callee - i >= cached->top; i++)
        frame->slot = *(callee - i) == address ? callee - i : NULL;
    return cached->count < MOST_FRAMES ? _URC_NO_REASON : _URC_END_OF_STACK;
}

typedef struct {
    uintptr_t address;
    const char *module; // NULL until it is found; empty for the program itself
    uintptr_t offset;
} Search;

static int search_module(struct dl_phdr_info *module, size_t size, void *data)
{
    (void)size;
    Search *search = data;
    uintptr_t offset = search->address - module->dlpi_addr;
    for (const ElfW(Phdr) *part = module->dlpi_phdr; part < module->dlpi_phdr + module->dlpi_phnum; part++)
        if (part->p_type == PT_LOAD && offset - part->p_vaddr < part->p_memsz)
            *search = (Search){search->address, module->dlpi_name, offset};
    return search->module != NULL;
}

static Search module_of(uintptr_t address)
{
    Search search = {address};
    dl_iterate_phdr(search_module, &search);
    return search;
}

static bool is_nvidias(const char *module)
{
    return strstr(module, "/libcuda.so") || strstr(module, "/libcupti.so") || strstr(module, "/libnvidia-");
}

// The recorder reads the log from another folder, and later.
static const char *prefix_of(const char *module, char *prefix, size_t size)
{
    ssize_t length =
        *module == '/' ? 0 : readlink(*module ? "/proc/self/cwd" : "/proc/self/exe", prefix, size - 2);
    length = length < 0 ? 0 : length;
    if (length && *module)
        prefix[length++] = '/';
    prefix[length] = '\0';
    return prefix;
}

static size_t describe(Cached *cached, char *text)
{
    const char *probe = module_of((uintptr_t)describe).module;
    size_t size = 0;
    bool is_innermost = true;
    for (size_t i = 0; i < cached->count; i++) {
        Search frame = module_of(cached->returns[i].address - 1); // the call, not what follows it
        if (!frame.module || frame.module == probe)
            continue;
        cached->stack.is_drivers |= is_innermost && is_nvidias(frame.module);
        is_innermost = false;
        if (is_nvidias(frame.module))
            continue;
        char prefix[PATH_MAX];
        int length = snprintf(text + size, TEXT_BYTES - size, "%" PRIxPTR " %s%s\n", frame.offset,
                              prefix_of(frame.module, prefix, sizeof prefix), frame.module);
        if (length < 0 || (size_t)length >= TEXT_BYTES - size)
            break;
        size += (size_t)length;
    }
    return size;
}

// Unwinding takes the loader's lock, so ours is not held meanwhile.
__attribute__((noinline)) static Stack *add_stack(Cached **bucket, const uintptr_t *top)
{
    log_unlock();
    Cached found = {.top = top};
    _Unwind_Backtrace(add_frame, &found);
    char text[TEXT_BYTES];
    size_t size = describe(&found, text);
    log_lock();
    found.stack.text = log_text(text, size);
    if (cache.count == CACHED_STACKS) {
        cache.count = 0;
        memset((void *)cache.buckets, 0, sizeof cache.buckets);
    }
    found.next = *bucket;
    *bucket = &cache.stacks[cache.count++];
    **bucket = found;
    return &(*bucket)->stack;
}

__attribute__((noinline)) Stack *stack_of_caller(void)
{
    const uintptr_t *top = __builtin_frame_address(0);
    Cached **bucket = &cache.buckets[(uintptr_t)top % BUCKETS];
    log_lock();
    for (Cached *cached = *bucket; cached; cached = cached->next)
        if (is_current(cached, top))
            return &cached->stack;
    return add_stack(bucket, top);
}

// The unwinder's first use is slow, and would fall inside the program's first timed interval.
__attribute__((constructor)) static void warm_up(void)
{
    Cached unused = {.top = __builtin_frame_address(0)};
    char text[TEXT_BYTES];
    _Unwind_Backtrace(add_frame, &unused);
    describe(&unused, text);
}
