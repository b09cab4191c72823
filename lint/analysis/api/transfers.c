// Copies and fills: from each API's arguments to a Transfer.
//
// Roles: d, s destination and source; A, a the same as CUDA arrays; T, t the same as symbols;
// D, S their pitches; X, Y and x, y their positions; w width; h height; v what a fill writes; e an extent; k
// kind; q stream; P a cudaPitchedPtr; j a parameter block; n a number of copies. `detail` is the direction
// that the name fixes, or for a fill the size of one unit.
#include "analysis/api/geometry.h"

#include "analysis/host/copies.h"

static Direction direction_of_kind(const Sym *kind)
{
    bool is_named =
        sym_is_constant(kind) && kind->constant >= 0 && kind->constant < DIRECTION_DEVICE_TO_DEVICE;
    return is_named ? (Direction)(kind->constant + 1) : DIRECTION_UNKNOWN;
}

// `roles` names the side's pointer, array, symbol, pitch, x and y.
static TransferSide side_of_arguments(const Call *call, const char *roles)
{
    TransferSide side = {api_argument(call, roles[0]), api_argument(call, roles[3]),
                         .x = api_argument(call, roles[4]), .y = api_argument(call, roles[5])};
    side.is_array = api_argument(call, roles[1]).value.sym;
    if (side.is_array)
        side.pointer = api_argument(call, roles[1]);
    // A symbol stands for its own address, whatever value it holds.
    Argument symbol = api_argument(call, roles[2]);
    side.is_symbol = symbol.value.sym;
    if (side.is_symbol)
        side.pointer = symbol;
    return side;
}

static void resolve_symbol(Walker *w, const Call *call, char role, TransferSide *side)
{
    Site site = api_argument(call, role).site;
    if (!site.node)
        return;
    const Node *node = site.node;
    while (node->kind == NODE_ADDRESS || node->kind == NODE_CAST)
        node = child(node, 0);
    bool is_global =
        node->kind == NODE_VARIABLE && (site.unit->variables.items[node->ref].flags & VARIABLE_GLOBAL);
    const Sym *address = is_global ? global_object(w, site.unit, node->ref)->address
                                   : new_object(w, OBJECT_DEVICE, call->place, NULL)->address;
    side->pointer.value =
        value_of(side->x.value.sym ? sym_add(w->symbols, address, side->x.value.sym) : address);
    side->x = (Argument){0};
}

static void set_extent(Walker *w, Transfer *transfer, Argument extent)
{
    transfer->dimensions = 3;
    transfer->width = field_of(w, extent, "width");
    transfer->height = field_of(w, extent, "height");
    transfer->depth = field_of(w, extent, "depth");
}

static TransferSide side_of_pitched_pointer(Walker *w, Argument pitched)
{
    return (TransferSide){field_of(w, pitched, "ptr"), field_of(w, pitched, "pitch"),
                          .rows_per_slice = field_of(w, pitched, "ysize")};
}

static Transfer transfer_of_arguments(Walker *w, const Call *call)
{
    Argument height = api_argument(call, 'h');
    return (Transfer){
        .function = written_name(w, call),
        .dimensions = height.value.sym ? 2 : 1,
        .destination = side_of_arguments(call, "dATDXY"),
        .source = side_of_arguments(call, "satSxy"),
        .width = api_argument(call, 'w'),
        .height = height,
        .is_async = call->api->flags & API_ASYNC,
        .byte = api_argument(call, 'v'),
        .kind = api_argument(call, 'k'),
        .stream = api_argument(call, 'q'),
        .width_unit = 1,
    };
}

static Value model_copy(Walker *w, const Call *call)
{
    Transfer transfer = transfer_of_arguments(w, call);
    const Sym *kind = api_argument(call, 'k').value.sym;
    transfer.direction = kind ? direction_of_kind(kind) : (Direction)call->api->detail;
    resolve_symbol(w, call, 'T', &transfer.destination);
    resolve_symbol(w, call, 't', &transfer.source);
    perform_transfer(w, call, transfer, api_argument(call, 'q'));
    return (Value){0};
}

static Value model_copy_between_peers(Walker *w, const Call *call)
{
    Transfer transfer = transfer_of_arguments(w, call);
    transfer.direction = DIRECTION_DEVICE_TO_DEVICE;
    transfer.is_between_peers = true;
    perform_transfer(w, call, transfer, api_argument(call, 'q'));
    return (Value){0};
}

// Its operands are arrays with an entry for each copy. The first few stand for all.
static Value model_copy_batch(Walker *w, const Call *call)
{
    enum {
        MOST_COPIES = 8,
    };
    const Sym *count = api_argument(call, 'n').value.sym;
    for (int64_t i = 0; i < (sym_is_constant(count) ? count->constant : 1) && i < MOST_COPIES; i++) {
        Transfer transfer = transfer_of_arguments(w, call);
        Argument *tables[] = {&transfer.destination.pointer, &transfer.source.pointer, &transfer.width};
        for (size_t j = 0; j < COUNT_OF(tables); j++)
            tables[j]->value =
                memory_load(w->symbols, w->state.memory,
                            sym_offset(w->symbols, tables[j]->value.sym, i * (int64_t)sizeof(void *)));
        perform_transfer(w, call, transfer, api_stream_argument(call));
    }
    return (Value){0};
}

static Value model_fill(Walker *w, const Call *call)
{
    Transfer transfer = transfer_of_arguments(w, call);
    transfer.is_fill = true;
    transfer.width_unit = call->api->detail;
    transfer.counts_elements = transfer.width_unit > 1;
    if (api_argument(call, 'e').value.sym) {
        transfer.destination = side_of_pitched_pointer(w, api_argument(call, 'P'));
        set_extent(w, &transfer, api_argument(call, 'e'));
    }
    perform_transfer(w, call, transfer, api_argument(call, 'q'));
    return (Value){0};
}

static Argument side_field(Walker *w, Argument job, const char *side, const char *name)
{
    return field_of(w, job, text_format(w->arena, "%s%s", side, name));
}

static TransferSide side_of_runtime_job(Walker *w, Argument job, const char *prefix)
{
    Argument array = side_field(w, job, prefix, "Array");
    TransferSide side = side_of_pitched_pointer(w, side_field(w, job, prefix, "Ptr"));
    // A block that was never zeroed has unknowns in the fields that the program left alone.
    if (!sym_is(array.value.sym, 0) && !object_of(side.pointer.value.sym))
        side = (TransferSide){.pointer = array, .is_array = true};
    Argument position = side_field(w, job, prefix, "Pos");
    side.x = field_of(w, position, "x");
    side.y = field_of(w, position, "y");
    side.z = field_of(w, position, "z");
    return side;
}

static Value model_copy_3d(Walker *w, const Call *call)
{
    Argument job = {api_pointee(w, call, 'j'), api_argument(call, 'j').site};
    Transfer transfer = {
        .function = written_name(w, call),
        .direction = call->api->detail ? (Direction)call->api->detail
                                       : direction_of_kind(field_of(w, job, "kind").value.sym),
        .is_between_peers = call->api->detail,
        .destination = side_of_runtime_job(w, job, "dst"),
        .source = side_of_runtime_job(w, job, "src"),
    };
    set_extent(w, &transfer, field_of(w, job, "extent"));
    transfer.counts_elements = transfer.destination.is_array || transfer.source.is_array;
    const Object *array =
        object_of((transfer.destination.is_array ? transfer.destination : transfer.source).pointer.value.sym);
    transfer.width_unit = !transfer.counts_elements;
    if (transfer.counts_elements && array && array->kind == OBJECT_ARRAY)
        transfer.width_unit = array->element_size;
    perform_transfer(w, call, transfer, api_argument(call, 'q'));
    return (Value){0};
}

static TransferSide side_of_driver_job(Walker *w, Argument job, const char *prefix, int dimensions)
{
    enum {
        MEMORY_HOST = 1,
        MEMORY_ARRAY = 3,
    };
    const Sym *memory = side_field(w, job, prefix, "MemoryType").value.sym;
    TransferSide side = {.x = side_field(w, job, prefix, "XInBytes"), .y = side_field(w, job, prefix, "Y")};
    side.is_array = sym_is(memory, MEMORY_ARRAY);
    side.pointer = side_field(w, job, prefix, sym_is(memory, MEMORY_HOST) ? "Host" : "Device");
    if (side.is_array)
        side.pointer = side_field(w, job, prefix, "Array");
    else if (sym_is_constant(memory))
        side.pitch = side_field(w, job, prefix, "Pitch");
    if (dimensions == 3) {
        side.z = side_field(w, job, prefix, "Z");
        side.rows_per_slice = side_field(w, job, prefix, "Height");
    }
    // The driver takes 0 for "not specified", which means dense.
    if (sym_is(side.pitch.value.sym, 0))
        side.pitch.value = field_of(w, job, "WidthInBytes").value;
    if (sym_is(side.rows_per_slice.value.sym, 0))
        side.rows_per_slice.value = field_of(w, job, "Height").value;
    return side;
}

// `detail` is the number of dimensions.
static Value model_driver_copy(Walker *w, const Call *call)
{
    Argument job = {api_pointee(w, call, 'j'), api_argument(call, 'j').site};
    int dimensions = (int)call->api->detail;
    Transfer transfer = {
        .function = written_name(w, call),
        .dimensions = dimensions,
        .destination = side_of_driver_job(w, job, "dst", dimensions),
        .source = side_of_driver_job(w, job, "src", dimensions),
        .width = field_of(w, job, "WidthInBytes"),
        .height = field_of(w, job, "Height"),
        .depth = dimensions == 3 ? field_of(w, job, "Depth") : (Argument){0},
        .width_unit = 1,
    };
    perform_transfer(w, call, transfer, api_argument(call, 'q'));
    return (Value){0};
}

enum {
    ASYNC = API_CUDA | API_ASYNC,
    UP = DIRECTION_HOST_TO_DEVICE,
    DOWN = DIRECTION_DEVICE_TO_HOST,
    ACROSS = DIRECTION_DEVICE_TO_DEVICE,
};

const Api api_transfers[] = {
    {"cudaMemcpy", model_copy, "dswk", API_CUDA, 0},
    {"cudaMemcpyAsync", model_copy, "dswk|q", ASYNC, 0},
    {"cudaMemcpyToSymbol", model_copy, "Tsw|Xk", API_CUDA, UP},
    {"cudaMemcpyToSymbolAsync", model_copy, "Tsw|Xkq", ASYNC, UP},
    {"cudaMemcpyFromSymbol", model_copy, "dtw|xk", API_CUDA, DOWN},
    {"cudaMemcpyFromSymbolAsync", model_copy, "dtw|xkq", ASYNC, DOWN},
    {"cudaMemcpyPeer cuMemcpyPeer", model_copy_between_peers, "d.s.w", API_CUDA, 0},
    {"cudaMemcpyPeerAsync cuMemcpyPeerAsync", model_copy_between_peers, "d.s.w|q", ASYNC, 0},
    {"cudaMemcpyBatchAsync cuMemcpyBatchAsync", model_copy_batch, "dswn", ASYNC, 0},
    {"cudaMemcpy3DBatchAsync cuMemcpy3DBatchAsync", model_queue_work, "", ASYNC, 0},
    {"cudaMemcpyToArray", model_copy, "AXYswk", API_CUDA, 0},
    {"cudaMemcpyToArrayAsync", model_copy, "AXYswk|q", ASYNC, 0},
    {"cudaMemcpyFromArray", model_copy, "daxywk", API_CUDA, 0},
    {"cudaMemcpyFromArrayAsync", model_copy, "daxywk|q", ASYNC, 0},
    {"cudaMemcpyArrayToArray", model_copy, "AXYaxyw", API_CUDA, ACROSS},
    {"cudaMemcpy2D", model_copy, "dDsSwhk", API_CUDA, 0},
    {"cudaMemcpy2DAsync", model_copy, "dDsSwhk|q", ASYNC, 0},
    {"cudaMemcpy2DToArray", model_copy, "AXYsSwhk", API_CUDA, 0},
    {"cudaMemcpy2DToArrayAsync", model_copy, "AXYsSwhk|q", ASYNC, 0},
    {"cudaMemcpy2DFromArray", model_copy, "dDaxywhk", API_CUDA, 0},
    {"cudaMemcpy2DFromArrayAsync", model_copy, "dDaxywhk|q", ASYNC, 0},
    {"cudaMemcpy2DArrayToArray", model_copy, "AXYaxywh", API_CUDA, ACROSS},
    {"cudaMemcpy3D", model_copy_3d, "j", API_CUDA, 0},
    {"cudaMemcpy3DAsync", model_copy_3d, "j|q", ASYNC, 0},
    {"cudaMemcpy3DPeer", model_copy_3d, "j", API_CUDA, ACROSS},
    {"cudaMemcpy3DPeerAsync", model_copy_3d, "j|q", ASYNC, ACROSS},
    {"cudaMemset", model_fill, "dvw", API_CUDA, 1},
    {"cudaMemsetAsync", model_fill, "dvw|q", ASYNC, 1},
    {"cudaMemset2D", model_fill, "dDvwh", API_CUDA, 1},
    {"cudaMemset2DAsync", model_fill, "dDvwh|q", ASYNC, 1},
    {"cudaMemset3D", model_fill, "Pve", API_CUDA, 1},
    {"cudaMemset3DAsync", model_fill, "Pve|q", ASYNC, 1},

    {"cuMemcpy", model_copy, "dsw", API_CUDA, 0},
    {"cuMemcpyAsync", model_copy, "dswq", ASYNC, 0},
    {"cuMemcpyHtoD", model_copy, "dsw", API_CUDA, UP},
    {"cuMemcpyHtoDAsync", model_copy, "dswq", ASYNC, UP},
    {"cuMemcpyDtoH", model_copy, "dsw", API_CUDA, DOWN},
    {"cuMemcpyDtoHAsync", model_copy, "dswq", ASYNC, DOWN},
    {"cuMemcpyDtoD", model_copy, "dsw", API_CUDA, ACROSS},
    {"cuMemcpyDtoDAsync", model_copy, "dswq", ASYNC, ACROSS},
    {"cuMemcpy2D cuMemcpy2DUnaligned", model_driver_copy, "j", API_CUDA, 2},
    {"cuMemcpy2DAsync", model_driver_copy, "jq", ASYNC, 2},
    {"cuMemcpy3D", model_driver_copy, "j", API_CUDA, 3},
    {"cuMemcpy3DAsync", model_driver_copy, "jq", ASYNC, 3},
    {"cuMemsetD8", model_fill, "dvw", API_CUDA, 1},
    {"cuMemsetD16", model_fill, "dvw", API_CUDA, 2},
    {"cuMemsetD32", model_fill, "dvw", API_CUDA, 4},
    {"cuMemsetD8Async", model_fill, "dvwq", ASYNC, 1},
    {"cuMemsetD16Async", model_fill, "dvwq", ASYNC, 2},
    {"cuMemsetD32Async", model_fill, "dvwq", ASYNC, 4},
    {"cuMemsetD2D8", model_fill, "dDvwh", API_CUDA, 1},
    {"cuMemsetD2D16", model_fill, "dDvwh", API_CUDA, 2},
    {"cuMemsetD2D32", model_fill, "dDvwh", API_CUDA, 4},
    {"cuMemsetD2D8Async", model_fill, "dDvwhq", ASYNC, 1},
    {"cuMemsetD2D16Async", model_fill, "dDvwhq", ASYNC, 2},
    {"cuMemsetD2D32Async", model_fill, "dDvwhq", ASYNC, 4},
    {0},
};
