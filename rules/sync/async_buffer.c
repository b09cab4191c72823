#include "rules/rule.h"
#include "wording/hazard.h"

static void check_touch(Check *check, const Event *event)
{
    Hazard hazard = hazard_of(check->trace, event);
    if (!hazard.work || hazard.is_by_kernel || gives_up_on(check, hazard.grounds, hazard.work))
        return;
    Finding *finding = report_hazard(check, event, hazard, "");
    if (!hazard.is_staged)
        return;
    add_note(check, finding, hazard.work->place.site,
             "this works today only because the memory is pageable, which makes the driver copy it "
             "before returning; CUDA does not promise that, and pinned memory breaks it");
    make_pedantic(finding);
}

const Rule sync_async_buffer = {
    .name = "sync-async-buffer",
    .severity = SEVERITY_ERROR,
    .subject = SUBJECT_HOST_ORDER,
    .summary = "the host reads, overwrites, frees or sends a buffer that a pending copy or kernel still uses",
    .explanation =
        "An asynchronous copy returns before it has moved the data. Until its stream has been waited for, "
        "the host must not read the destination, nor change or free either side. MPI knows nothing of "
        "streams, so a device buffer that is handed to it must be finished too. `cudaStreamWaitEvent` "
        "orders streams and does not make the host wait.\n\n"
        "Wait for the stream or an event first. With pageable memory the driver happens to finish with the "
        "host buffer before it returns, so the program works until someone pins that buffer; the finding "
        "is then pedantic.\n\n"
        "The rule stays quiet when the host only reads what is being uploaded, when it cannot show that "
        "the two ranges overlap, and when anything in between may have waited.",
    .events = ON(EVENT_TOUCH),
    .check = check_touch,
};
