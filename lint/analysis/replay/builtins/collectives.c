// CUB's collectives and WMMA. What they compute is a stand-in; what matters is which memory they use, and
// where their threads meet.
#include "analysis/replay/builtins/builtins.h"

typedef enum {
    READERS_FIRST_THREAD,
    READERS_ALL,
    READERS_OF_SCAN,       // all, perhaps twice
    READERS_UNLESS_DIRECT, // BlockLoad and BlockStore use their storage only to transpose
} StorageReaders;

enum {
    FIRST_TRANSPOSING_ALGORITHM = 3,
    ALGORITHM_ARGUMENT = 3,
};

static Datum rough_result(const Machine *m, const Invocation *call)
{
    return datum_stand_in(DOUBT_ROUGH | DOUBT_DATA, result_format(m, call));
}

// The object is a handle to its storage. With none given, each class has a variable of its own.
static Datum run_collective_constructor(Machine *m, const Invocation *call)
{
    Region private = {SPACE_SHARED, "the collective's own storage"};
    Datum storage = call->count > 1
                        ? call->arguments[1]
                        : region_pointer(common_region(m, (uintptr_t)type_at(m, call->node), private));
    memory_write(m, call->node, call->arguments[0],
                 (Action){.size = size_of_type(m->routine->unit, type_at(m, call->node))},
                 datum_handle(datum_force(m, storage)));
    return datum_integer(0);
}

static void use_operands(Machine *m, const Invocation *call, size_t first)
{
    for (size_t i = first; i < call->count; i++) {
        Datum argument = call->arguments[i];
        Region *region = argument.format == FORMAT_POINTER ? region_of_pointer(m, argument) : NULL;
        datum_use(m, argument);
        if (region && region->space == SPACE_LOCAL) {
            vec_each (cell, &region->contents->cells)
                datum_use(m, cell->value);
            if (argument_is_writable(m, call, i))
                forget_local(m, call, i, datum_stand_in(DOUBT_ROUGH | DOUBT_DATA, FORMAT_BYTES));
        } else if (region) {
            region->has_unseen_writes |= argument_is_writable(m, call, i);
        }
    }
}

// The writers leave something in the storage, the block meets, and the readers take it. No barrier follows.
static void hand_over(Machine *m, const Invocation *call, Datum storage, Numbers place,
                      const Threads *writers, const Threads *readers, int64_t size)
{
    const Threads *active = m->active;
    Datum part = datum_calculate(m, OP_ADD, FORMAT_POINTER, storage, datum_of(place, FORMAT_I64));
    m->active = writers;
    memory_write(m, call->node, part, (Action){.size = 1, .is_modelled = true},
                 datum_stand_in(DOUBT_ROUGH, FORMAT_U8));
    m->active = active;
    log_barrier(m, call->node, MEETING_BLOCK, 0, 0);
    m->active = readers;
    datum_use(m,
              memory_read(m, call->node, storage, (Action){.size = size, .is_modelled = true}, FORMAT_BYTES));
    m->active = active;
}

// A scan may end with a functor that the first warp asks for the whole block's prefix.
static bool takes_prefix_callback(const Machine *m, const Invocation *call)
{
    const Node *last = call->written[call->count - 1];
    if (call->detail != READERS_OF_SCAN || call->count < 3 || !last || !(last->flags & NODE_BY_REFERENCE))
        return false;
    const Type *type = argument_type(m, call, call->count - 1);
    const Unit *unit = call->callee.unit;
    TemplateArguments arguments = unit_type(unit, call->callee.function->owner)->arguments;
    const Type *item = unit_type(unit, unit_template_argument(unit, arguments, 0)->type);
    return type->kind == TYPE_UNKNOWN || (type->kind == TYPE_RECORD && type->name != item->name);
}

static void pass_through_storage(Machine *m, const Invocation *call, Datum storage)
{
    Calculator *c = m->calculator;
    const Threads *first_lanes = threads_without(c, m->active, threads_where(c, lane_numbers(m)));
    const Threads *first_thread = threads_without(c, m->active, threads_where(c, m->rank));
    int64_t warps = (c->thread_count + WARP_SIZE - 1) / WARP_SIZE;
    hand_over(m, call, storage, numbers_calculate(c, OP_DIVIDE, FORMAT_I64, m->rank, numbers_of(WARP_SIZE)),
              first_lanes, call->detail == READERS_FIRST_THREAD ? first_thread : m->active, warps);
    if (takes_prefix_callback(m, call))
        hand_over(
            m, call,
            datum_calculate(m, OP_ADD, FORMAT_POINTER, storage, datum_of(numbers_of(warps), FORMAT_I64)),
            numbers_of(0), first_thread, m->active, 1);
    Region *region = region_of_pointer(m, storage);
    if (region)
        region->has_unseen_writes = true;
}

static Datum run_block_collective(Machine *m, const Invocation *call)
{
    Datum object = argument_value(m, call, 0);
    use_operands(m, call, 1);
    int64_t algorithm = template_number(call, ALGORITHM_ARGUMENT, 0);
    if (call->detail == READERS_UNLESS_DIRECT && algorithm <= FIRST_TRANSPOSING_ALGORITHM) {
        // The algorithms that transpose within a warp make no block meet.
        if (algorithm < FIRST_TRANSPOSING_ALGORITHM)
            return rough_result(m, call);
    } else if (call->detail == READERS_UNLESS_DIRECT) {
        log_warp_barrier(m, call->node, active_lanes(m));
        return rough_result(m, call);
    }
    if (object.kind != DATUM_HANDLE)
        log_barrier(m, call->node, MEETING_BLOCK, 0, 0);
    else if (m->calculator->thread_count > WARP_SIZE)
        pass_through_storage(m, call, datum_of(object.numbers, FORMAT_POINTER));
    else
        log_warp_barrier(m, call->node, active_lanes(m));
    return rough_result(m, call);
}

static Datum run_warp_collective(Machine *m, const Invocation *call)
{
    use_operands(m, call, call->callee.function->flags & FUNCTION_METHOD ? 1 : 0);
    log_action(m, call->node, (Action){ACTION_WARP_EXCHANGE, .offset = active_lanes(m)});
    return rough_result(m, call);
}

static Datum run_thread_function(Machine *m, const Invocation *call)
{
    use_operands(m, call, 0);
    return rough_result(m, call);
}

// In memory, a fragment is so many lines of so many elements.
static bool fragment_extent(Machine *m, const Invocation *call, size_t fragment, int64_t *lines,
                            int64_t *length)
{
    const Unit *unit = m->routine->unit;
    TemplateArguments arguments = argument_type(m, call, fragment)->arguments;
    const char *use =
        unit_string(unit, unit_type(unit, unit_template_argument(unit, arguments, 0)->type)->name);
    const char *layout =
        unit_string(unit, unit_type(unit, unit_template_argument(unit, arguments, 5)->type)->name);
    int64_t rows = unit_template_argument(unit, arguments, text_ends_with(use, "matrix_b") ? 3 : 1)->number;
    int64_t columns =
        unit_template_argument(unit, arguments, text_ends_with(use, "matrix_a") ? 3 : 2)->number;
    bool by_columns = text_ends_with(layout, "col_major") ||
                      (text_ends_with(use, "accumulator") && call->count > 3 && argument_number(m, call, 3));
    *lines = by_columns ? columns : rows;
    *length = by_columns ? rows : columns;
    return rows > 0 && columns > 0 && *lines <= WARP_SIZE;
}

// `detail` says whether it stores. The lanes take a part of a line each, and meet before and after.
static Datum run_fragment_access(Machine *m, const Invocation *call)
{
    Calculator *c = m->calculator;
    size_t pointer = !call->detail;
    int64_t lines;
    int64_t length;
    if (!fragment_extent(m, call, !pointer, &lines, &length))
        lines = length = 8;
    int64_t element = size_of_type(m->routine->unit, argument_pointee(m, call, pointer));
    Action model = {.size = length * element * lines / WARP_SIZE, .is_modelled = true};
    Numbers lane = lane_numbers(m);
    Numbers stride = numbers_calculate(c, OP_MULTIPLY, FORMAT_I64, argument_numbers(m, call, 2, FORMAT_I64),
                                       numbers_of(element));
    Numbers line = numbers_calculate(c, OP_REMAINDER, FORMAT_I64, lane, numbers_of(lines));
    Numbers part = numbers_calculate(c, OP_DIVIDE, FORMAT_I64, lane, numbers_of(lines));
    Numbers offset =
        numbers_calculate(c, OP_ADD, FORMAT_I64, numbers_calculate(c, OP_MULTIPLY, FORMAT_I64, line, stride),
                          numbers_calculate(c, OP_MULTIPLY, FORMAT_I64, part, numbers_of(model.size)));
    Datum address =
        datum_calculate(m, OP_ADD, FORMAT_POINTER, call->arguments[pointer], datum_of(offset, FORMAT_I64));
    log_action(m, call->node,
               (Action){ACTION_WARP_BARRIER, .offset = numbers_of(UINT32_MAX), .is_modelled = true});
    if (call->detail)
        memory_write(m, call->node, address, model, datum_stand_in(DOUBT_ROUGH | DOUBT_DATA, FORMAT_BYTES));
    else
        datum_use(m, memory_read(m, call->node, address, model, FORMAT_BYTES));
    log_action(m, call->node,
               (Action){ACTION_WARP_BARRIER, .offset = numbers_of(UINT32_MAX), .is_modelled = true});
    return datum_integer(0);
}

// A fragment's elements are never set, so they read as stand-ins.
static Datum run_fragment_arithmetic(Machine *m, const Invocation *call)
{
    (void)m;
    (void)call;
    return datum_integer(0);
}

#define CUB_CLASS(name) "cub::" name "::" name " "
#define WMMA(name) "nvcuda::wmma::" name " wmma::" name " " name " "

enum {
    HOLDS_COLLECTIVE = HOLDS_BARRIER | HOLDS_SHARED | HOLDS_THREAD_X,
};

const Builtin builtin_collectives[] = {
    {CUB_CLASS("Block*") CUB_CLASS("Warp*"), run_collective_constructor, 1},
    {"cub::BlockReduce::*", run_block_collective, 1, HOLDS_COLLECTIVE, READERS_FIRST_THREAD},
    {"cub::BlockLoad::* cub::BlockStore::*", run_block_collective, 1, HOLDS_COLLECTIVE,
     READERS_UNLESS_DIRECT},
    {"cub::BlockExchange::*Warp*", run_warp_collective, 1, HOLDS_THREAD_X},
    {"cub::BlockScan::*", run_block_collective, 1, HOLDS_COLLECTIVE, READERS_OF_SCAN},
    {"cub::BlockExchange::* cub::BlockRadixSort::* cub::BlockMergeSort*::* cub::BlockDiscontinuity::* "
     "cub::BlockAdjacentDifference::* cub::BlockShuffle::*",
     run_block_collective, 1, HOLDS_COLLECTIVE, READERS_ALL},
    {"cub::Warp*::* cub::Shuffle*", run_warp_collective, 1, HOLDS_THREAD_X},
    {"cub::LoadDirect* cub::StoreDirect*", run_thread_function, 0, HOLDS_THREAD_X},
    {WMMA("load_matrix_sync"), run_fragment_access, 3, HOLDS_THREAD_X, false},
    {WMMA("store_matrix_sync"), run_fragment_access, 3, HOLDS_THREAD_X, true},
    {WMMA("mma_sync") WMMA("bmma_sync") WMMA("fill_fragment") "nvcuda::wmma::*fragment::*fragment",
     run_fragment_arithmetic},
    {0},
};
