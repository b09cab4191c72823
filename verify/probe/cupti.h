// As much of CUPTI's binary interface as the probe uses, so that it builds without the toolkit. Each record
// is given up to the last field that we read. Newer versions of CUPTI have only added fields behind those.
#pragma once

#include <stddef.h>
#include <stdint.h>

enum {
    DOMAIN_DRIVER = 1,
    DOMAIN_RESOURCE = 3,
    RESOURCE_DRIVER_STARTED = 5,
    SITE_ENTER = 0,
    FLUSH_FORCED = 1,
    OWNER_THREAD = 2,
};

typedef enum {
    RECORD_COPY = 1,
    RECORD_FILL = 2,
    RECORD_KERNEL = 10,
    RECORD_OVERHEAD = 17,
    RECORD_PEER_COPY = 22,
} RecordKind;

// The other causes are the driver's, and are there without CUPTI too.
typedef enum {
    OVERHEAD_FLUSH = 1 << 16,
    OVERHEAD_INSTRUMENTATION = 2 << 16,
    OVERHEAD_RESOURCE = 3 << 16,
    OVERHEAD_BUFFER_REQUEST = 7 << 16,
} OverheadCause;

// Every record that we ask for but an overhead's. Kinds differ in where the correlation lies.
typedef struct {
    uint32_t kind;
    uint32_t unread_a[3];
    uint64_t begin;
    uint64_t end;
    uint32_t unread_b[3];
    uint32_t correlation; // of a copy or a fill
    uint32_t unread_c[3];
    uint32_t peer_correlation;
    uint32_t unread_d[7];
    uint32_t kernel_correlation;
    uint64_t unread_e;
    const char *kernel_symbol;
} WorkRecord;

typedef struct {
    uint32_t kind;
    uint32_t cause;
    uint32_t owner;
    uint32_t process;
    uint32_t thread;
    uint32_t unread;
    uint64_t begin;
    uint64_t end;
} OverheadRecord;

typedef struct {
    uint32_t site;
    const char *function;
    const void *arguments;
    const int *status;
    const void *unread_a[2];
    uint32_t unread_b;
    const void *unread_c;
    uint32_t correlation;
} DriverCall;

typedef struct {
    const float *milliseconds;
    const void *start;
    const void *stop;
} ElapsedArguments;

typedef void CallObserver(void *context, uint32_t domain, uint32_t id, const void *data);
typedef void BufferSource(uint8_t **buffer, size_t *size, size_t *most_records);
typedef void BufferSink(void *context, uint32_t stream, uint8_t *buffer, size_t size, size_t used);

// X(name after "cupti", parameters); each returns 0 on success.
#define CUPTI_FUNCTIONS(X)                                                           \
    X(GetResultString, (int status, const char **text))                              \
    X(GetCallbackName, (uint32_t domain, uint32_t id, const char **name))            \
    X(Subscribe, (void **subscriber, CallObserver *observer, void *context))         \
    X(EnableCallback, (uint32_t on, void *subscriber, uint32_t domain, uint32_t id)) \
    X(ActivityRegisterTimestampCallback, (uint64_t (*now)(void)))                    \
    X(ActivityRegisterCallbacks, (BufferSource * source, BufferSink * sink))         \
    X(ActivityEnable, (uint32_t kind))                                               \
    X(ActivityGetNextRecord, (uint8_t *buffer, size_t used, void **record))          \
    X(ActivityGetNumDroppedRecords, (void *context, uint32_t stream, size_t *count)) \
    X(ActivityFlushAll, (uint32_t flags))
