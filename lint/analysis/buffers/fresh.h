// Device memory that is read although nothing has written it.
#pragma once

#include "analysis/buffers/buffers.h"

typedef struct {
    const Object *buffer; // NULL if there is none
    const Step *read;
    bool accumulates; // what it reads goes back into the buffer
    bool is_used;     // as opposed to multiplied by zero, or left in buffers that the program never looks at
} FreshRead;

// The first such buffer of a LAUNCH event that comes after `previous`, which may be NULL.
FreshRead find_fresh_read(const Trace *trace, const Event *event, const Step *previous);

typedef struct {
    const Object *buffer; // NULL if something has written it
    const Step *flag;     // a kernel's store that sets it only if the data says so; or NULL
} FreshDownload;

// For a TRANSFER event.
FreshDownload find_fresh_download(const Trace *trace, const Event *event);
