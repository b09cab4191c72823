// Devices and their contexts.
//
// Roles: d device; f flags; o an output; n a name.
#include "analysis/api/api.h"

#include "analysis/host/timeline.h"

enum {
    SCHEDULE_BLOCKING_SYNC = 4,
};

static Value model_set_device(Walker *w, const Call *call)
{
    const Sym *device = api_argument(call, 'd').value.sym;
    w->state.timeline.device = device ? device : sym_opaque(w->symbols);
    return (Value){0};
}

static Value model_get_device(Walker *w, const Call *call)
{
    api_output(w, call, 'o', value_of(w->state.timeline.device));
    return (Value){0};
}

static void set_flags(Walker *w, const Sym *flags)
{
    w->state.timeline.blocks_when_waiting =
        sym_is_constant(flags) && (flags->constant & SCHEDULE_BLOCKING_SYNC);
}

static Value model_set_flags(Walker *w, const Call *call)
{
    set_flags(w, api_argument(call, 'f').value.sym);
    return (Value){0};
}

// Each version takes more arguments, and all end in the flags and the device.
static Value model_create_context(Walker *w, const Call *call)
{
    set_flags(w, call->arguments[call->count - 2].value.sym);
    model_outputs(w, call);
    return model_set_device(w, call);
}

// The next call creates the context again.
static Value model_reset(Walker *w, const Call *call)
{
    timeline_wait_for_device(w, call);
    w->state.timeline.has_context = false;
    return (Value){0};
}

// With CUDA_LAUNCH_BLOCKING set, every launch waits.
static Value model_set_environment(Walker *w, const Call *call)
{
    const char *name = api_literal(api_argument(call, 'n').value.sym);
    w->launches_wait |= name && strstr(name, "CUDA_LAUNCH_BLOCKING");
    return (Value){0};
}

enum {
    CONTEXT_FREE = API_CUDA | API_NO_CONTEXT,
};

const Api api_contexts[] = {
    {"cudaDeviceReset cudaThreadExit", model_reset, "", CONTEXT_FREE, 0},
    {"cuCtxDestroy cuDevicePrimaryCtxRelease cuDevicePrimaryCtxReset", model_wait_for_device, "",
     CONTEXT_FREE, 0},
    {"cudaSetDevice", model_set_device, "d", API_CUDA, 0},
    {"cuCtxSetCurrent cuCtxPushCurrent cuCtxPopCurrent", model_set_device, "", API_CUDA, 0},
    {"cuCtxCreate", model_create_context, "of", API_CUDA, 0},
    {"cudaGetDevice", model_get_device, "o", CONTEXT_FREE, 0},
    {"cudaSetDeviceFlags cuCtxSetFlags", model_set_flags, "f", API_CUDA, 0},
    {"cuDevicePrimaryCtxSetFlags", model_set_flags, ".f", API_CUDA, 0},
    {"cudaGetDeviceCount cudaChooseDevice cudaDeviceCanAccessPeer cudaDeviceGetPCIBusId cudaDeviceGetByPCIBusId cuInit cuDeviceGet cuDeviceGetCount cuDeviceGetName cuDeviceTotalMem cuDeviceComputeCapability",
     model_outputs, "", CONTEXT_FREE, 0},
    {"setenv putenv _putenv _putenv_s", model_set_environment, "n", 0, 0},
    {0},
};
