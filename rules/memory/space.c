#include "analysis/buffers/spaces.h"
#include "analysis/pitch/blame.h"
#include "rules/rule.h"
#include "wording/buffer.h"

static const char *const KINDS[] = {
    [DIRECTION_UNKNOWN] = "cudaMemcpyDefault",
    [DIRECTION_HOST_TO_HOST] = "cudaMemcpyHostToHost",
    [DIRECTION_HOST_TO_DEVICE] = "cudaMemcpyHostToDevice",
    [DIRECTION_DEVICE_TO_HOST] = "cudaMemcpyDeviceToHost",
    [DIRECTION_DEVICE_TO_DEVICE] = "cudaMemcpyDeviceToDevice",
};

static Finding *report_copy(Check *check, const Transfer *copy, Misplaced misplaced, const char *name,
                            Site site)
{
    bool is_on_device = misplaced.is_on_device;
    const char *kind = source_text(check, copy->kind.site);
    Finding *finding =
        report(check, kind ? copy->kind.site : site, "%s%s%s takes its %s for %s memory, but %s is %s memory",
               copy->function, kind ? " with " : "", kind ? kind : "",
               misplaced.is_source ? "source" : "destination", is_on_device ? "host" : "device", name,
               is_on_device ? "device" : "pageable host");
    // With unified addressing the driver sees through the first, and the second may be managed memory.
    if (misplaced.due == DIRECTION_DEVICE_TO_DEVICE || misplaced.use)
        finding->severity = SEVERITY_WARNING;
    if (!kind)
        return finding;
    set_help(check, finding,
             "check the order of the pointers, destination first; as they stand they call for %s",
             KINDS[misplaced.due]);
    if (misplaced.due == DIRECTION_DEVICE_TO_DEVICE && copy->kind.site.node->kind == NODE_INTEGER &&
        always_holds(check->event->place, copy->source.pointer.site,
                     object_of(copy->source.pointer.value.sym)) &&
        always_holds(check->event->place, copy->destination.pointer.site,
                     object_of(copy->destination.pointer.value.sym)))
        fix_by_replacing(check, finding, copy->kind.site, KINDS[misplaced.due]);
    return finding;
}

static const char *user_name(const Check *check, const Event *event)
{
    switch (event->kind) {
    case EVENT_LAUNCH:
        return launched_name(check, event->launch);
    case EVENT_WORK:
        return event->work->name;
    case EVENT_NEW_BUFFER:
        return event->buffer->origin->function;
    default:
        return event->transfer->function;
    }
}

static Finding *report_misplaced(Check *check, const Event *event, Misplaced misplaced)
{
    // A parameter block's pointer has the site of its assignment, which may be anywhere.
    if (event->kind == EVENT_TRANSFER && !is_argument_of(event->place.site, misplaced.site))
        misplaced.site = (Site){0};
    const char *name = buffer_name(check, (Argument){value_of(misplaced.buffer->address),
                                                     misplaced.upload ? (Site){0} : misplaced.site});
    Site site = location_of(check, misplaced.site).source ? misplaced.site : own_site(check, event->place);
    Finding *finding;
    if (misplaced.kind == MISPLACED_COPY)
        return report_copy(check, event->transfer, misplaced, name, site);
    if (misplaced.kind == MISPLACED_DEVICE_MEMORY) {
        finding = report(check, site, "the host %s %s, which is device memory",
                         event->touch->use.writes ? "writes" : "reads", name);
        set_help(check, finding, "go through cudaMemcpy, or allocate it with cudaMallocManaged");
        return finding;
    }
    const char *user = user_name(check, event);
    if (misplaced.kind == MISPLACED_OUTPUT) {
        finding = report(check, site, "%s is given the pointer %s, and not its address", user,
                         buffer_name(check, (Argument){.site = site}));
        set_help(check, finding, "put '&' before it");
    } else if (misplaced.kind == MISPLACED_REFERENCE) {
        finding = report(check, site, "%s takes %s by reference, and so reads the host's memory", user, name);
        set_help(check, finding, "make the kernel's parameter a value");
    } else if (misplaced.kind == MISPLACED_HOST_MEMORY) {
        finding = report(check, site, "%s uses %s, which is pageable host memory", user, name);
        set_help(check, finding, "give it a copy in device memory, or allocate it with cudaMallocManaged");
    } else if (misplaced.kind == MISPLACED_SYMBOL) {
        finding =
            report(check, site,
                   "%s is given the host's address for the device variable %s, which is no device pointer",
                   user, name);
        set_help(
            check, finding,
            "get its address from cudaGetSymbolAddress, or use cudaMemcpyToSymbol and cudaMemcpyFromSymbol");
    } else {
        finding = report(check, site, "%s is given the CUDA array %s as if it were a pointer", user, name);
        set_help(check, finding,
                 "use cudaMemcpy2DToArray or cudaMemcpy2DFromArray, and a texture or surface in kernels");
    }
    return finding;
}

static void check_event(Check *check, const Event *event)
{
    Misplaced misplaced = find_misplaced(check->trace, event);
    if (!misplaced.kind)
        return;
    Finding *finding = report_misplaced(check, event, misplaced);
    if (misplaced.upload)
        add_note(check, finding, misplaced.upload->place.site,
                 "this copies the host's pointer, and not what it points to");
    if (misplaced.access)
        add_note(check, finding, own_site(check, misplaced.access->place),
                 "the kernel follows the pointer here");
    if (misplaced.use)
        add_note(check, finding, own_site(check, misplaced.use->place), "it is used on the device here");
    if (misplaced.slot)
        note_slot(check, finding, misplaced.slot);
    note_origin(check, finding, misplaced.buffer);
}

const Rule memory_space = {
    .name = "memory-space",
    .severity = SEVERITY_ERROR,
    .subject = SUBJECT_BUFFERS,
    .yields_to = "memory-size",
    .summary = "host memory is used on the device, or device memory on the host",
    .explanation =
        "A pointer's type does not say which side can follow it. A kernel, cuBLAS or CUB ends with an "
        "illegal address if it is given memory from `malloc`, `new`, a vector or the stack: as a pointer, "
        "by reference, or within a struct or a table. The host crashes on memory from `cudaMalloc`, in a "
        "Thrust algorithm with raw pointers too. A copy whose kind contradicts its pointers fails and "
        "copies nothing. Neither a CUDA array's handle nor the host's address of a `__device__` variable is "
        "a device pointer.\n\n"
        "Copy the data across, or use managed memory. `cudaMemcpyDefault` takes the kind from the pointers.\n\n"
        "A member or a global is taken to hold what all the code in sight allocates for it. The rule stays "
        "quiet for managed, pinned and registered memory, for a pointer that the kernel never follows, for "
        "memory that code out of sight may have registered, and where the program has tested the device's "
        "`pageableMemoryAccess`.",
    .events = ON(EVENT_LAUNCH) | ON(EVENT_WORK) | ON(EVENT_TRANSFER) | ON(EVENT_TOUCH) | ON(EVENT_NEW_BUFFER),
    .check = check_event,
};
