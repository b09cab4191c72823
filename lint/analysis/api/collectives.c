// Communication between processes and threads: NCCL, NVSHMEM, MPI and OpenMP.
//
// Roles: s what is sent; d what is received; r the root; c the communicator; p where a new one goes;
// n the number of ranks; k this process's rank.
#include "analysis/api/api.h"

#include "analysis/host/team.h"
#include "analysis/host/timeline.h"

static const char RANK[] = "(rank)";

// What an open group holds back, the latest first. An entry without work is the start of a group.
typedef struct Deferred {
    const Work *work;
    const struct Deferred *earlier;
} Deferred;

static void defer(Walker *w, const Work *work)
{
    w->state.timeline.group = arena_new(w->arena, Deferred, work, w->state.timeline.group);
}

static void issue_or_defer(Walker *w, Work work)
{
    if (w->state.timeline.group)
        defer(w, arena_copy(w->arena, &work, sizeof work));
    else
        timeline_issue(w, work);
}

static Value model_start_group(Walker *w, const Call *call)
{
    (void)call;
    defer(w, NULL);
    return (Value){0};
}

// Groups nest, so what the inner one held may pass to the outer.
static void release(Walker *w, const Deferred *entry)
{
    if (!entry || !entry->work) {
        w->state.timeline.group = entry ? entry->earlier : NULL;
        return;
    }
    release(w, entry->earlier);
    issue_or_defer(w, *entry->work);
}

static Value model_end_group(Walker *w, const Call *call)
{
    (void)call;
    release(w, w->state.timeline.group);
    return (Value){0};
}

static Work collective_work(Walker *w, const Call *call)
{
    return library_work(w, call, library_stream_of(w, call->arguments[call->count - 1]));
}

static Value model_collective(Walker *w, const Call *call)
{
    issue_or_defer(w, collective_work(w, call));
    return (Value){0};
}

static Value model_join(Walker *w, const Call *call)
{
    const Sym *communicator = new_object(w, OBJECT_HANDLE, call->place, NULL)->address;
    bool is_alone = sym_is(api_argument(call, 'n').value.sym, 1);
    set_property(w, communicator, RANK, is_alone ? constant_value(w, 0) : api_argument(call, 'k').value);
    api_output(w, call, 'p', value_of(communicator));
    return (Value){0};
}

// The root only reads its buffer. With a communicator from elsewhere, this process may be the root.
static Value model_broadcast_in_place(Walker *w, const Call *call)
{
    Work work = collective_work(w, call);
    const Sym *communicator = api_pointer(w, call, 'c');
    const Sym *is_root =
        sym_equal(w->symbols, get_property(w, communicator, RANK).sym, api_argument(call, 'r').value.sym);
    bool receives = object_is_handle(object_of(communicator)) && !sym_is(decide(w, is_root), 1);
    vec_each (use, &work.uses)
        use->writes = receives;
    issue_or_defer(w, work);
    return (Value){0};
}

static Value model_message(Walker *w, const Call *call)
{
    // A rank that receives uses the buffer of a broadcast, and the root alone that of a gather,
    // so only what every rank does for certain is recorded.
    touch(w, call->place, TOUCH_SEND, api_pointer(w, call, 's'), NULL);
    touch(w, call->place, TOUCH_RECEIVE, api_pointer(w, call, 'd'), NULL);
    w->host_work++;
    return model_outputs(w, call);
}

static Value model_thread_number(Walker *w, const Call *call)
{
    (void)call;
    return value_of(team_rank(w));
}

const Api api_collectives[] = {
    {"ncclAllReduce ncclBroadcast ncclReduce ncclAllGather ncclReduceScatter ncclAlltoAll ncclGather ncclScatter",
     model_collective, "sd", API_CUDA, 0},
    {"ncclSend", model_collective, "s", API_CUDA, 0},
    {"ncclRecv", model_collective, "d", API_CUDA, 0},
    {"ncclBcast", model_broadcast_in_place, "d..rc", API_CUDA, 0},
    {"ncclGroupStart", model_start_group, "", API_CUDA | API_NO_CONTEXT, 0},
    {"ncclGroupEnd", model_end_group, "", API_CUDA | API_NO_CONTEXT, 0},
    {"ncclCommInitRank", model_join, "pn.k", API_CUDA, 0},
    {"ncclGet* ncclCommCount ncclCommUserRank ncclCommCuDevice", model_outputs, "", API_STATUS, 0},
    {"nccl[A-Z]*", model_may_wait, "", API_CUDA | API_BY_DEFAULT, 0},

    // A barrier of the hosts waits for NVSHMEM's own stream, and not for the program's.
    {"nvshmem_barrier_all nvshmem_sync_all nvshmem_my_pe nvshmem_n_pes nvshmem_team_my_pe nvshmem_team_n_pes",
     model_outputs, "", API_GPU, 0},
    {"nvshmemx_*_on_stream", model_queue_work, "", API_GPU, 0},
    {"nvshmem*", model_may_wait, "", API_GPU | API_BY_DEFAULT, 0},

    {"MPI_Send MPI_Isend MPI_Ssend MPI_Issend MPI_Bsend MPI_Rsend MPI_Bcast MPI_Ibcast MPI_Put MPI_Reduce MPI_Gather MPI_Gatherv",
     model_message, "s", API_STATUS, 0},
    {"MPI_Recv MPI_Irecv MPI_Sendrecv_replace MPI_Get", model_message, "d", API_STATUS, 0},
    {"MPI_Sendrecv", model_message, "s....d", API_STATUS, 0},
    {"MPI_Allreduce MPI_Iallreduce MPI_Scan MPI_Reduce_scatter", model_message, "sd", API_STATUS, 0},
    {"MPI_Allgather MPI_Allgatherv MPI_Alltoall", model_message, "s..d", API_STATUS, 0},
    {"omp_get_thread_num", model_thread_number, "", 0, 0},
    {"MPI_[A-Z]* omp_* nvtx[A-Z]*", model_outputs, "", 0, 0},
    {0},
};
