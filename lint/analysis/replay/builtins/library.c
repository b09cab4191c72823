// Finding a function's row, what the models share, and the model of all that has no row.
#include "analysis/replay/builtins/builtins.h"

#include <fnmatch.h>

static const Builtin *const TABLES[] = {builtin_arithmetic, builtin_memory, builtin_warps,
                                        builtin_groups,     builtin_copies, builtin_collectives,
                                        builtin_others};

static bool row_names(const Builtin *row, const char *name)
{
    char pattern[128];
    for (const char *at = row->names; *at;) {
        size_t length = strcspn(at, " ");
        size_t fixed = strcspn(at, "*?[ ");
        if (length && length < sizeof pattern && !strncmp(at, name, fixed)) {
            memcpy(pattern, at, length);
            pattern[length] = '\0';
            if (!fnmatch(pattern, name, 0))
                return true;
        }
        at += length + (at[length] == ' ');
    }
    return false;
}

static const Builtin *search_tables(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(TABLES); i++)
        for (const Builtin *row = TABLES[i]; row->names; row++)
            if (row_names(row, name))
                return row;
    return NULL;
}

const Builtin *builtin_find(Surveys *surveys, Callee callee)
{
    static const Builtin none = {0};
    const char *name = callee_name(callee);
    if (!callee_is_provided(callee) && !(callee.function->flags & FUNCTION_UNDECLARED))
        return NULL;
    name += text_starts_with(name, "cuda::std::") ? strlen("cuda::") : 0;
    name += text_starts_with(name, "::") ? strlen("::") : 0;
    MapValue *slot = map_slot_text(surveys->arena, &surveys->builtins, name);
    if (!slot->constant) {
        const Builtin *row = search_tables(name);
        slot->constant = row ? row : &none;
    }
    return slot->constant == &none ? NULL : slot->constant;
}

static bool is_reference(const Invocation *call, size_t index)
{
    const Node *written = call->written[index];
    bool is_object = !index && call->callee.function && (call->callee.function->flags & FUNCTION_METHOD);
    return !written || is_object || (written->flags & NODE_BY_REFERENCE);
}

const Type *argument_pointee(const Machine *m, const Invocation *call, size_t index)
{
    const Node *written = call->written[index];
    if (!written)
        return type_at(m, call->node);
    return written->kind == NODE_ADDRESS ? type_at(m, child(written, 0))
                                         : unit_type(m->routine->unit, type_at(m, written)->element);
}

const Type *argument_type(const Machine *m, const Invocation *call, size_t index)
{
    return is_reference(call, index) ? argument_pointee(m, call, index) : type_at(m, call->written[index]);
}

Datum argument_value(Machine *m, const Invocation *call, size_t index)
{
    const Type *type = argument_type(m, call, index);
    if (!is_reference(call, index) || type->kind == TYPE_ARRAY)
        return call->arguments[index];
    return memory_read(
        m, call->node, call->arguments[index],
        (Action){.size = size_of_type(m->routine->unit, type), .is_volatile = type->is_volatile},
        format_of(type));
}

Numbers argument_numbers(Machine *m, const Invocation *call, size_t index, Format format)
{
    return datum_force(m, datum_convert(m, argument_value(m, call, index), format));
}

int64_t argument_number(Machine *m, const Invocation *call, size_t index)
{
    Datum value = argument_value(m, call, index);
    value = value.format == FORMAT_BYTES ? datum_convert(m, value, FORMAT_I32) : value;
    return number_at(datum_force(m, value), threads_next(m->active, 0));
}

// `index` counts a method's object too.
static bool is_left_as_it_is(const Unit *unit, const Function *function, size_t index)
{
    size_t first = function->flags & FUNCTION_METHOD ? 1 : 0;
    if (index < first)
        return function->flags & FUNCTION_CONST;
    if (index - first >= function->parameter_count)
        return false;
    const Type *type =
        unit_type(unit, unit->variables.items[unit_parameter(unit, function, index - first)].type);
    return unit_type(unit, type->element)->is_const;
}

static bool is_left_by_all_candidates(const Unit *unit, const Invocation *call, size_t index)
{
    const Node *candidates = call_candidates(unit, call->node);
    for (size_t i = 0; candidates && i < candidates->child_count; i++) {
        const Function *function = &unit->functions.items[child(candidates, i)->ref];
        // An indirect call has what it calls first, where a method has its object.
        bool skips_first = call->node->kind == NODE_CALL_INDIRECT && !(function->flags & FUNCTION_METHOD);
        if (index < skips_first || !is_left_as_it_is(unit, function, index - skips_first))
            return false;
    }
    return candidates;
}

bool argument_is_writable(const Machine *m, const Invocation *call, size_t index)
{
    const Function *function = call->callee.function;
    if (function && is_left_as_it_is(call->callee.unit, function, index))
        return false;
    if (function && !index && (function->flags & FUNCTION_METHOD))
        return true;
    return !argument_pointee(m, call, index)->is_const &&
           !is_left_by_all_candidates(m->routine->unit, call, index);
}

Region *region_of_pointer(Machine *m, Datum pointer)
{
    return region_at(m, number_at(datum_force(m, pointer), threads_next(m->active, 0)));
}

void forget_local(Machine *m, const Invocation *call, size_t index, Datum value)
{
    const Region *region = region_of_pointer(m, call->arguments[index]);
    bool is_whole = !is_reference(call, index) && call->written[index]->kind != NODE_ADDRESS && region->size;
    Action model = {.size = is_whole ? region->size
                                     : size_of_type(m->routine->unit, argument_pointee(m, call, index))};
    memory_write(m, call->node, is_whole ? region_pointer(region) : call->arguments[index], model, value);
}

Format result_format(const Machine *m, const Invocation *call)
{
    const Type *type = type_at(m, call->node);
    return format_of(type->kind == TYPE_REFERENCE ? unit_type(m->routine->unit, type->element) : type);
}

Datum call_result(Machine *m, const Invocation *call, Datum value)
{
    const Type *type = type_at(m, call->node);
    value = datum_convert(m, value, result_format(m, call));
    if (type->kind != TYPE_REFERENCE)
        return value;
    Region *copy = temporary_region(m, call->node, 0);
    local_store(m, copy, 0, size_of_type(m->routine->unit, unit_type(m->routine->unit, type->element)),
                value);
    return region_pointer(copy);
}

int64_t template_number(const Invocation *call, size_t index, int64_t otherwise)
{
    const Function *function = call->callee.function;
    const Unit *unit = call->callee.unit;
    const TemplateArgument *argument = unit_template_argument(
        unit, function->owner ? unit_type(unit, function->owner)->arguments : function->arguments, index);
    return argument->is_number ? argument->number : otherwise;
}

// Whether the function only gives the object a new value.
static bool overwrites(const Invocation *call, size_t index)
{
    return !index &&
           (call->node->kind == NODE_CONSTRUCT || text_ends_with(callee_name(call->callee), "operator="));
}

static bool points_to_value(const Machine *m, const Invocation *call, size_t index)
{
    // A constructor only keeps what it is given to write to.
    if (call->node->kind == NODE_CONSTRUCT && index && argument_is_writable(m, call, index))
        return false;
    return call->arguments[index].format == FORMAT_POINTER &&
           argument_pointee(m, call, index)->kind != TYPE_VOID &&
           (!call->written[index] || call->written[index]->kind != NODE_STRING);
}

Datum run_library(Machine *m, const Invocation *call)
{
    Datum mixed = datum_of(numbers_of(0), FORMAT_BYTES);
    bool is_of_data = false;
    for (size_t i = 0; i < call->count; i++) {
        Datum operand = call->arguments[i];
        if (overwrites(call, i))
            continue;
        if (points_to_value(m, call, i)) {
            const Type *type = argument_pointee(m, call, i);
            operand = memory_read(m, call->node, operand,
                                  (Action){.size = size_of_type(m->routine->unit, type)}, format_of(type));
        }
        is_of_data |= operand.kind != DATUM_NUMBERS || (operand.numbers.doubt & (DOUBT_DATA | DOUBT_ROUGH));
        mixed = i ? datum_calculate(m, CALCULATE_MIX, FORMAT_BYTES, mixed, operand) : operand;
    }
    Format format = result_format(m, call);
    // Noise will do for a real or a record, but an index that is computed from it would be wrong.
    bool is_index = format < FORMAT_F32;
    if (is_index || !is_of_data)
        mixed.numbers.doubt |= DOUBT_ROUGH;
    mixed = datum_calculate(m, CALCULATE_MIX, FORMAT_BYTES, mixed, datum_integer(0));
    for (size_t i = 0; i < call->count; i++)
        if (points_to_value(m, call, i) && argument_is_writable(m, call, i) &&
            (type_at(m, call->node)->kind != TYPE_REFERENCE || argument_pointee(m, call, i)->size <= 8))
            memory_write(m, call->node, call->arguments[i],
                         (Action){.size = size_of_type(m->routine->unit, argument_pointee(m, call, i))},
                         mixed);
    if (is_index || type_at(m, call->node)->kind == TYPE_REFERENCE)
        return datum_stand_in(DOUBT_ROUGH | DOUBT_DATA, format_of(type_at(m, call->node)));
    return datum_convert(m, mixed, format);
}

static Datum run_nothing(Machine *m, const Invocation *call)
{
    for (size_t i = 0; i < call->count; i++)
        datum_use(m, call->arguments[i]);
    return datum_stand_in(DOUBT_ROUGH, format_of(type_at(m, call->node)));
}

static Datum run_fetch(Machine *m, const Invocation *call)
{
    Datum texel = run_nothing(m, call);
    texel.numbers.doubt |= DOUBT_DATA;
    return texel;
}

static Datum run_first_argument(Machine *m, const Invocation *call)
{
    (void)m;
    return call->arguments[0];
}

static Datum run_trap(Machine *m, const Invocation *call)
{
    (void)call;
    fail_assertion(m);
    return datum_integer(0);
}

static Datum run_fence(Machine *m, const Invocation *call)
{
    log_action(m, call->node, (Action){ACTION_FENCE});
    return datum_integer(0);
}

static Datum run_unseen(Machine *m, const Invocation *call)
{
    return run_unknown(m, call);
}

const Builtin builtin_others[] = {
    {"printf std::printf vprintf assert __nanosleep __builtin_assume __assume __builtin_prefetch clock clock64 "
     "cudaGridDependencySynchronize cudaTriggerProgrammaticLaunchCompletion __threadfence_block __threadfence_cluster "
     "malloc free std::numeric_limits* cuda::ptx::fence* __cluster_barrier_arrive* cute::cluster_arrive* cutlass::arch::warpgroup_reg_* "
     "cutlass::arch::fence_* cute::prefetch_tma_descriptor",
     run_nothing},
    {"tex[123]D* texCubemap* surf[123]D*", run_fetch},
    {"__builtin_expect __builtin_assume_aligned __builtin_addressof std::addressof std::launder std::begin "
     "std::array::data std::array::begin",
     run_first_argument, 1},
    {"__trap __builtin_trap __brkpt __assert_fail __assertfail abort", run_trap, 0, HOLDS_EXIT},
    {"__threadfence __threadfence_system cuda::atomic_thread_fence std::atomic_thread_fence __nv_atomic_thread_fence",
     run_fence},
    // What these libraries have besides their rows may wait, or move data.
    {"cub::Block* cub::Warp* cub::Agent* cub::Grid* cub::Load* cub::Store* cute::* cutlass::arch::* cuda::ptx::* "
     "cuda::device::* cuda::latch::* cuda::*semaphore* cuda::pipeline* cuda::barrier* std::barrier* std::latch::* "
     "std::*semaphore* cooperative_groups::* __nvvm_bar* __nvvm_mbarrier* __nvvm_cp_* nvshmem*",
     run_unseen, 0, HOLDS_OTHER_WAIT},
    {0},
};
