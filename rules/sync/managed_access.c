#include "rules/rule.h"
#include "wording/hazard.h"

static void check_touch(Check *check, const Event *event)
{
    Hazard hazard = hazard_of(check->trace, event);
    if (!hazard.work || !hazard.is_by_kernel || gives_up_on(check, hazard.grounds, hazard.work))
        return;
    ObjectKind kind = hazard.use->object->kind;
    const char *memory = kind == OBJECT_MANAGED ? "managed memory " : "";
    report_hazard(check, event, hazard, kind == OBJECT_PINNED ? "mapped memory " : memory);
}

const Rule sync_managed_access = {
    .name = "sync-managed-access",
    .severity = SEVERITY_ERROR,
    .subject = SUBJECT_HOST_ORDER,
    .summary = "the host touches managed or mapped memory that a pending kernel uses, and one of them writes",
    .explanation =
        "Managed and mapped memory need no copy, so they lack the wait that a copy brings. Touching them "
        "does not wait for the kernel: the host reads old values, or changes the kernel's input under it. "
        "On Windows, WSL and GPUs before Pascal the access can also crash.\n\n"
        "Wait for the stream or the device first.\n\n"
        "The rule stays quiet when both sides only read, when it cannot show that they use the same "
        "elements, and when the memory is a volatile or atomic flag that they share on purpose.",
    .events = ON(EVENT_TOUCH),
    .check = check_touch,
};
