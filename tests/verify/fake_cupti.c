// Stands in for CUPTI, and for the driver and the GPU behind it. Like CUPTI it keeps its records until they
// are asked for. With FAKE_CUPTI_BUSY set, another profiler has it.
#include "fake_gpu.h"
#include "verify/probe/cupti.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    LAUNCH = 1,
    COPY,
    WAIT,
    RECORD,
    ELAPSED,
    CONTEXT,
    FUNCTION_COUNT,
};

static const char *const NAMES[FUNCTION_COUNT] = {
    NULL,
    "cuLaunchKernel",
    "cuMemcpyDtoH_v2",
    "cuCtxSynchronize",
    "cuEventRecord",
    "cuEventElapsedTime",
    "cuDevicePrimaryCtxRetain",
};

typedef union {
    WorkRecord work;
    OverheadRecord overhead;
} Record;

static struct {
    pthread_mutex_t lock;
    uint64_t (*now)(void);
    CallObserver *observer;
    bool is_observed[FUNCTION_COUNT];
    BufferSource *source;
    BufferSink *sink;
    Record *records;
    size_t count;
    size_t delivered;
    _Atomic uint64_t busy_until;
    atomic_uint correlation;
} fake;

// NOLINTBEGIN(misc-use-internal-linkage,readability-non-const-parameter): the probe finds these with dlsym.
int cuptiGetResultString(int status, const char **text)
{
    *text = status ? "another profiler is subscribed" : "no error";
    return 0;
}

int cuptiGetCallbackName(uint32_t domain, uint32_t id, const char **name)
{
    *name = id < FUNCTION_COUNT ? NAMES[id] : NULL;
    return domain != DOMAIN_DRIVER || !*name;
}

int cuptiSubscribe(void **subscriber, CallObserver *observer, void *context)
{
    *subscriber = context;
    fake.observer = observer;
    return getenv("FAKE_CUPTI_BUSY") != NULL;
}

int cuptiEnableCallback(uint32_t on, void *subscriber, uint32_t domain, uint32_t id)
{
    if (domain == DOMAIN_DRIVER)
        fake.is_observed[id] = on;
    return subscriber != NULL;
}

int cuptiActivityRegisterTimestampCallback(uint64_t (*now)(void))
{
    fake.now = now;
    return 0;
}

int cuptiActivityRegisterCallbacks(BufferSource *source, BufferSink *sink)
{
    fake.source = source;
    fake.sink = sink;
    return 0;
}

int cuptiActivityEnable(uint32_t kind)
{
    return !kind || !fake.now;
}

int cuptiActivityGetNextRecord(uint8_t *buffer, size_t used, void **record)
{
    uint8_t *next = *record ? (uint8_t *)*record + sizeof(Record) : buffer;
    *record = next;
    return next >= buffer + used;
}

int cuptiActivityGetNumDroppedRecords(void *context, uint32_t stream, size_t *count)
{
    *count = 0;
    return context || stream;
}

static bool is_unfinished(const Record *record)
{
    return record->work.kind != RECORD_OVERHEAD && record->work.end > fake.now();
}

int cuptiActivityFlushAll(uint32_t flags)
{
    pthread_mutex_lock(&fake.lock);
    for (size_t used = 1; used;) {
        uint8_t *buffer = NULL;
        size_t size = 0;
        size_t most = 0;
        fake.source(&buffer, &size, &most);
        for (used = 0; fake.delivered < fake.count && used + sizeof(Record) <= size; used += sizeof(Record)) {
            Record record = fake.records[fake.delivered];
            if (is_unfinished(&record) && flags != FLUSH_FORCED)
                break;
            if (is_unfinished(&record))
                record.work.begin = record.work.end = 0;
            memcpy(buffer + used, &record, sizeof record);
            fake.delivered++;
        }
        fake.sink(NULL, 0, buffer, size, used);
    }
    pthread_mutex_unlock(&fake.lock);
    return 0;
}
// NOLINTEND(misc-use-internal-linkage,readability-non-const-parameter)

static uint64_t nanoseconds(double milliseconds)
{
    return (uint64_t)(milliseconds * 1e6);
}

static void sleep_until(uint64_t time)
{
    struct timespec end = {(time_t)(time / 1000000000), (long)(time % 1000000000)};
    while (clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &end, NULL))
        continue;
}

static void keep(Record record)
{
    if (!(fake.count & (fake.count + 1))) {
        Record *grown = realloc(fake.records, 2 * (fake.count + 1) * sizeof record);
        if (!grown)
            abort();
        fake.records = grown;
    }
    fake.records[fake.count++] = record;
}

static void queue(WorkRecord work, double milliseconds)
{
    pthread_mutex_lock(&fake.lock);
    uint64_t now = fake.now();
    work.begin = now > fake.busy_until ? now : fake.busy_until;
    work.end = fake.busy_until = work.begin + nanoseconds(milliseconds);
    keep((Record){work});
    pthread_mutex_unlock(&fake.lock);
}

static void call(uint32_t id, const void *arguments, double milliseconds)
{
    static const int SUCCESS = 0;
    if (!fake.is_observed[id])
        return;
    DriverCall data = {SITE_ENTER, NAMES[id], arguments, &SUCCESS, .correlation = ++fake.correlation};
    fake.observer(NULL, DOMAIN_DRIVER, id, &data);
    if (id == LAUNCH)
        queue((WorkRecord){RECORD_KERNEL, .kernel_correlation = data.correlation, .kernel_symbol = arguments},
              milliseconds);
    if (id == COPY)
        queue((WorkRecord){RECORD_COPY, .correlation = data.correlation}, milliseconds);
    if (id == COPY || id == WAIT)
        sleep_until(fake.busy_until);
    if (id == CONTEXT)
        sleep_until(fake.now() + nanoseconds(milliseconds));
    data.site = !SITE_ENTER;
    fake.observer(NULL, DOMAIN_DRIVER, id, &data);
}

void gpu_start(double milliseconds)
{
    void *library = dlopen(getenv("CUDA_INJECTION64_PATH"), RTLD_NOW);
    int (*initialise)(void) = dlsym(library, "InitializeInjection");
    initialise();
    call(CONTEXT, NULL, milliseconds);
}

void gpu_launch(const char *symbol, double milliseconds)
{
    call(LAUNCH, symbol, milliseconds);
}

void gpu_copy(double milliseconds)
{
    call(COPY, NULL, milliseconds);
}

void gpu_wait(void)
{
    call(WAIT, NULL, 0);
}

void gpu_overhead(double milliseconds)
{
    uint64_t begin = fake.now();
    sleep_until(begin + nanoseconds(milliseconds));
    pthread_mutex_lock(&fake.lock);
    keep((Record){.overhead = {RECORD_OVERHEAD, OVERHEAD_RESOURCE, OWNER_THREAD,
                               .thread = (uint32_t)pthread_self(), .begin = begin, .end = fake.now()}});
    pthread_mutex_unlock(&fake.lock);
}

void gpu_record(const void *event)
{
    call(RECORD, (const void *)&event, 0);
}

void gpu_elapsed(const void *start, const void *stop, float milliseconds)
{
    call(ELAPSED, &(ElapsedArguments){&milliseconds, start, stop}, 0);
}
