// What the program asks of the driver, and what the GPU then does, from CUPTI. The driver starts this part:
// it calls InitializeInjection in the library that CUDA_INJECTION64_PATH names.
#include "verify/probe/cupti.h"
#include "verify/probe/probe.h"

#include <dlfcn.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>

enum {
    DRIVER_FUNCTIONS = 2048, // CUDA 13 has 807
    BUFFER_BYTES = 256 << 10,
};

static struct {
#define X(name, parameters) int(*name) parameters;
    CUPTI_FUNCTIONS(X)
#undef X
    uint8_t kinds[DRIVER_FUNCTIONS]; // CallKind
} cupti;

static CallKind kind_of_function(const char *name)
{
    static const struct {
        const char *prefix;
        CallKind kind;
    } KINDS[] = {
        {"cuLaunchHostFunc", CALL_OTHER},
        {"cuLaunch", CALL_LAUNCH},
        {"cuGraphLaunch", CALL_LAUNCH},
        {"cuMemcpy", CALL_COPY},
        {"cuMemset", CALL_FILL},
        {"cuCtxSynchronize", CALL_WAIT},
        {"cuStreamSynchronize", CALL_WAIT},
        {"cuEventSynchronize", CALL_WAIT},
        {"cuMemFreeAsync", CALL_OTHER},
        {"cuMemFree", CALL_WAIT},
        {"cuEventRecord", CALL_MARK},
        {"cuEventElapsedTime", CALL_ELAPSED},
        {"cuDevicePrimaryCtxRetain", CALL_SETUP},
        {"cuCtxCreate", CALL_SETUP},
    };
    for (size_t i = 0; i < sizeof KINDS / sizeof *KINDS; i++)
        if (strncmp(name, KINDS[i].prefix, strlen(KINDS[i].prefix)) == 0)
            return KINDS[i].kind;
    return CALL_OTHER;
}

static void append(Entry entry)
{
    log_lock();
    log_append(entry);
    log_unlock();
}

static void begin_call(Entry *entry, CallKind kind, const DriverCall *call)
{
    *entry = (Entry){ENTRY_CALL, kind, thread_number(), call->correlation, .text = stack_of_caller()->text};
    log_unlock();
    entry->begin = probe_now();
}

static void end_call(Entry *entry, const DriverCall *call, uint64_t now)
{
    entry->end = now;
    if (*call->status)
        return;
    if (entry->detail == CALL_MARK) {
        memcpy(entry->events, call->arguments, sizeof(void *));
        entry->spent = this_thread()->spent;
    }
    if (entry->detail == CALL_ELAPSED) {
        const ElapsedArguments *arguments = call->arguments;
        entry->elapsed = *arguments->milliseconds;
        entry->events[0] = (uintptr_t)arguments->start;
        entry->events[1] = (uintptr_t)arguments->stop;
    }
    append(*entry);
}

static void observe(void *context, uint32_t domain, uint32_t id, const void *data)
{
    (void)context;
    if (!probe_enter())
        return;
    uint64_t now = probe_now();
    Thread *thread = this_thread();
    const DriverCall *call = data;
    if (domain == DOMAIN_RESOURCE) {
        thread->call.end = now;
        if (thread->call.detail == CALL_SETUP)
            append(thread->call);
    } else if (call->site == SITE_ENTER) {
        if (!thread->depth++)
            begin_call(&thread->call, cupti.kinds[id], call);
    } else if (thread->depth) {
        if (!--thread->depth)
            end_call(&thread->call, call, now);
    }
    probe_leave(now);
}

static void give_buffer(uint8_t **buffer, size_t *size, size_t *most_records)
{
    *buffer = malloc(BUFFER_BYTES);
    *size = *buffer ? BUFFER_BYTES : 0;
    *most_records = 0;
}

static void keep_overhead(const OverheadRecord *record)
{
    bool is_cuptis = record->cause == OVERHEAD_FLUSH || record->cause == OVERHEAD_INSTRUMENTATION ||
                     record->cause == OVERHEAD_RESOURCE || record->cause == OVERHEAD_BUFFER_REQUEST;
    if (is_cuptis && record->owner == OWNER_THREAD && record->begin && record->end > record->begin)
        log_append((Entry){ENTRY_OVERHEAD, .detail = record->cause >> 16, .thread = record->thread,
                           .begin = record->begin, .end = record->end});
}

static void keep_record(const void *data)
{
    const WorkRecord *record = data;
    Entry work = {ENTRY_WORK};
    switch (record->kind) {
    case RECORD_KERNEL:
        work.detail = CALL_LAUNCH;
        work.correlation = record->kernel_correlation;
        work.text =
            record->kernel_symbol ? log_text(record->kernel_symbol, strlen(record->kernel_symbol)) : 0;
        break;
    case RECORD_COPY:
    case RECORD_FILL:
        work.detail = record->kind == RECORD_COPY ? CALL_COPY : CALL_FILL;
        work.correlation = record->correlation;
        break;
    case RECORD_PEER_COPY:
        work.detail = CALL_COPY;
        work.correlation = record->peer_correlation;
        break;
    case RECORD_OVERHEAD:
        keep_overhead(data);
        return;
    default:
        return;
    }
    work.begin = record->begin;
    work.end = record->begin && record->end >= record->begin ? record->end : 0;
    log_append(work);
}

static void take_buffer(void *context, uint32_t stream, uint8_t *buffer, size_t size, size_t used)
{
    (void)size;
    if (probe_enter()) {
        size_t dropped = 0;
        cupti.ActivityGetNumDroppedRecords(context, stream, &dropped);
        log_header()->has_losses |= dropped > 0;
        // The lock is let go between records, so that the program's threads are not held up.
        for (void *record = NULL; !cupti.ActivityGetNextRecord(buffer, used, &record);) {
            log_lock();
            keep_record(record);
            log_unlock();
        }
        probe_leave(probe_now()); // this time is in CUPTI's own account
    }
    free(buffer);
}

static int find_loaded_cupti(struct dl_phdr_info *module, size_t size, void *path)
{
    (void)size;
    if (strstr(module->dlpi_name, "/libcupti.so"))
        *(const char **)path = module->dlpi_name;
    return 0;
}

// A process can have only one CUPTI, and PyTorch brings its own.
static const char *load_cupti(void)
{
    const char *path = getenv(CUPTI_VARIABLE);
    dl_iterate_phdr(find_loaded_cupti, (void *)&path);
    void *library = dlopen(path, RTLD_NOW);
    if (!library)
        return dlerror();
#define X(name, parameters)                     \
    cupti.name = dlsym(library, "cupti" #name); \
    if (!cupti.name)                            \
        return "it has no cupti" #name;
    CUPTI_FUNCTIONS(X)
#undef X
    return NULL;
}

static const char *start_cupti(void)
{
    static const RecordKind RECORDS[] = {RECORD_KERNEL, RECORD_COPY, RECORD_PEER_COPY, RECORD_FILL,
                                         RECORD_OVERHEAD};
    void *subscriber = NULL;
    int status = cupti.Subscribe(&subscriber, observe, NULL);
    status = status ? status : cupti.ActivityRegisterTimestampCallback(probe_now);
    status = status ? status : cupti.ActivityRegisterCallbacks(give_buffer, take_buffer);
    for (size_t i = 0; !status && i < sizeof RECORDS / sizeof *RECORDS; i++)
        status = cupti.ActivityEnable(RECORDS[i]);
    for (uint32_t id = 1; !status && id < DRIVER_FUNCTIONS; id++) {
        const char *name = NULL;
        cupti.kinds[id] =
            cupti.GetCallbackName(DOMAIN_DRIVER, id, &name) || !name ? CALL_OTHER : kind_of_function(name);
        if (cupti.kinds[id] != CALL_OTHER)
            status = cupti.EnableCallback(true, subscriber, DOMAIN_DRIVER, id);
    }
    status =
        status ? status : cupti.EnableCallback(true, subscriber, DOMAIN_RESOURCE, RESOURCE_DRIVER_STARTED);
    const char *problem = "it gave no reason";
    if (status)
        cupti.GetResultString(status, &problem);
    return status ? problem : NULL;
}

// NOLINTNEXTLINE(misc-use-internal-linkage): the driver finds it with dlsym
EXPORTED int InitializeInjection(void)
{
    const char *folder = getenv(LOGS_VARIABLE);
    if (!folder || !probe_enter())
        return true;
    uint64_t entered = probe_now();
    if (log_publish(folder)) {
        const char *problem = load_cupti();
        problem = problem ? problem : start_cupti();
        if (problem) {
            log_lock();
            log_append((Entry){ENTRY_PROBLEM, .text = log_text(problem, strlen(problem))});
            log_unlock();
        } else {
            keep_flushing(cupti.ActivityFlushAll);
        }
    }
    // We are inside the driver's start, of which only the end will be announced.
    this_thread()->call = (Entry){ENTRY_CALL, CALL_SETUP, thread_number(), .begin = probe_now()};
    probe_leave(entered);
    return true;
}
