// Graphs, as far as they are made by capturing a stream.
//
// Roles: p where the new handle goes; q stream; g a graph; x an executable graph.
#include "analysis/api/api.h"

#include "analysis/host/timeline.h"

static const char SOURCE[] = "(graph)";

static Value model_begin_capture(Walker *w, const Call *call)
{
    w->state.timeline.capture = new_object(w, OBJECT_HANDLE, call->place, NULL)->address;
    return (Value){0};
}

static Value model_end_capture(Walker *w, const Call *call)
{
    const Sym *graph = w->state.timeline.capture;
    w->state.timeline.capture = NULL;
    api_output(w, call, 'p', graph ? value_of(graph) : unknown_value(w));
    return (Value){0};
}

static Value model_instantiate(Walker *w, const Call *call)
{
    const Sym *executable = new_object(w, OBJECT_HANDLE, call->place, NULL)->address;
    set_property(w, executable, SOURCE, api_argument(call, 'g').value);
    api_output(w, call, 'p', value_of(executable));
    return (Value){0};
}

// After a change to one node, what the graph uses is no longer known.
static Value model_update(Walker *w, const Call *call)
{
    Value graph = api_argument(call, 'g').value;
    model_outputs(w, call);
    set_property(w, api_pointer(w, call, 'x'), SOURCE, graph.sym ? graph : unknown_value(w));
    return (Value){0};
}

static Value model_launch_graph(Walker *w, const Call *call)
{
    Work work = api_work(w, call, WORK_GRAPH, stream_of(w, api_argument(call, 'q')));
    Uses uses = graph_of(w, get_property(w, api_pointer(w, call, 'x'), SOURCE).sym)->uses;
    vec_each (use, &uses) {
        vec_push(w->arena, &work.uses, *use);
        vec_push(w->arena, &work.operands, (Operand){use->object, use->writes});
    }
    timeline_issue(w, work);
    return (Value){0};
}

const Api api_graphs[] = {
    {"cudaStreamBeginCapture cudaStreamBeginCaptureToGraph cuStreamBeginCapture", model_begin_capture, "q",
     API_CUDA, 0},
    {"cudaStreamEndCapture cuStreamEndCapture", model_end_capture, "qp", API_CUDA, 0},
    {"cudaGraphInstantiate cudaGraphInstantiateWithFlags cudaGraphInstantiateWithParams cuGraphInstantiate cuGraphInstantiateWithFlags",
     model_instantiate, "pg", API_CUDA, 0},
    {"cudaGraphExecUpdate cuGraphExecUpdate", model_update, "xg", API_CUDA, 0},
    {"cudaGraphExec*Set* cudaGraphNodeSetEnabled cuGraphExec*Set* cuGraphNodeSetEnabled", model_update, "x",
     API_CUDA, 0},
    {"cudaGraphLaunch cuGraphLaunch", model_launch_graph, "xq", API_CUDA, 0},
    {0},
};
