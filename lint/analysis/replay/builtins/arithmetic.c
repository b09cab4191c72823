// The functions that indices and bounds are computed with. `detail` is mostly a Calculation.
#include "analysis/replay/builtins/builtins.h"

static Datum run_binary(Machine *m, const Invocation *call)
{
    Datum a = argument_value(m, call, 0);
    Datum b = argument_value(m, call, 1);
    Format format = result_format(m, call);
    if (format == FORMAT_BYTES && type_at(m, call->node)->kind != TYPE_UNKNOWN)
        return call_result(m, call, datum_calculate(m, CALCULATE_MIX, format, a, b));
    format = format == FORMAT_BYTES ? format_for_both(a.format, b.format) : format;
    return call_result(m, call,
                       datum_calculate(m, (int)call->detail, format, datum_convert(m, a, format),
                                       datum_convert(m, b, format)));
}

// In the type of the parameter, whatever that of the result.
static Datum run_unary(Machine *m, const Invocation *call)
{
    Datum a = argument_value(m, call, 0);
    Format format = format_of(unit_type(m->routine->unit, node_used_type(call->written[0])));
    if (format == FORMAT_BYTES && argument_type(m, call, 0)->kind == TYPE_RECORD)
        return run_library(m, call);
    format = format_for_both(format, format == FORMAT_BYTES ? a.format : format);
    return call_result(
        m, call,
        datum_calculate(m, (int)call->detail, format, datum_convert(m, a, format), datum_integer(0)));
}

static Datum run_real(Machine *m, const Invocation *call)
{
    if (argument_type(m, call, 0)->kind == TYPE_RECORD)
        return run_library(m, call);
    Format format = result_format(m, call) == FORMAT_F32 ? FORMAT_F32 : FORMAT_F64;
    Datum a = datum_convert(m, argument_value(m, call, 0), format);
    Datum b = call->count > 1 ? datum_convert(m, argument_value(m, call, 1), format) : a;
    return call_result(m, call, datum_calculate(m, (int)call->detail, format, a, b));
}

static Datum run_conversion(Machine *m, const Invocation *call)
{
    return call_result(m, call, argument_value(m, call, 0));
}

static Datum run_reinterpretation(Machine *m, const Invocation *call)
{
    Format format = result_format(m, call);
    return datum_part(m, argument_value(m, call, 0), format_size(format), 0, format_size(format), format);
}

static Datum run_divide_up(Machine *m, const Invocation *call)
{
    Datum a = argument_value(m, call, 0);
    Datum b = argument_value(m, call, 1);
    Datum sum = datum_calculate(m, OP_ADD, FORMAT_I64, a,
                                datum_calculate(m, OP_SUBTRACT, FORMAT_I64, b, datum_integer(1)));
    return call_result(m, call, datum_calculate(m, OP_DIVIDE, FORMAT_I64, sum, b));
}

// The arguments are the fields of a vector. A constructor's first is the vector's address.
static Datum run_vector(Machine *m, const Invocation *call)
{
    size_t first = call->node->kind == NODE_CONSTRUCT;
    int64_t size = type_at(m, call->node)->size;
    int64_t count = (int64_t)(call->count - first);
    if (!size || !count || size % count)
        return run_library(m, call);
    Cells *fields = arena_array(m->arena, Cells, 1);
    for (int64_t i = 0; i < count; i++) {
        size_t index = first + (size_t)i;
        Format format = format_of(unit_type(m->routine->unit, node_used_type(call->written[index])));
        Datum value = datum_convert(m, argument_value(m, call, index), format);
        if (value.kind == DATUM_RECORD)
            return run_library(m, call);
        vec_push(m->arena, fields, (Cell){i * size / count, size / count, value});
    }
    Datum vector = {.cells = fields, DATUM_RECORD, FORMAT_BYTES};
    if (first)
        memory_write(m, call->node, call->arguments[0], (Action){.size = size}, vector);
    return vector;
}

static Datum run_shared_address(Machine *m, const Invocation *call)
{
    return datum_convert(m, datum_convert(m, call->arguments[0], FORMAT_U32), FORMAT_U64);
}

static Datum run_generic_address(Machine *m, const Invocation *call)
{
    return pointer_into_shared(m, call->arguments[0]);
}

static Datum run_subscript(Machine *m, const Invocation *call)
{
    const Unit *unit = m->routine->unit;
    Datum size = datum_integer(size_of_type(unit, unit_type(unit, type_at(m, call->node)->element)));
    Datum index = datum_convert(m, call->arguments[1], FORMAT_I64);
    return datum_calculate(m, OP_ADD, FORMAT_POINTER, call->arguments[0],
                           datum_calculate(m, OP_MULTIPLY, FORMAT_I64, index, size));
}

const Builtin builtin_arithmetic[] = {
    {"min umin llmin ullmin std::min thrust::min fmin fminf std::fmin", run_binary, 2, 0, CALCULATE_MINIMUM},
    {"max umax llmax ullmax std::max thrust::max fmax fmaxf std::fmax", run_binary, 2, 0, CALCULATE_MAXIMUM},
    {"__mul24 __umul24 __[fd]mul_r?", run_binary, 2, 0, OP_MULTIPLY},
    {"__[fd]add_r?", run_binary, 2, 0, OP_ADD},
    {"__[fd]sub_r?", run_binary, 2, 0, OP_SUBTRACT},
    {"__[fd]div_r? __fdividef fdividef", run_binary, 2, 0, OP_DIVIDE},
    {"__mulhi __umulhi __mul64hi __umul64hi", run_binary, 2, 0, CALCULATE_HIGH_PRODUCT},
    {"abs labs llabs fabs fabsf std::abs std::fabs", run_unary, 1, 0, CALCULATE_ABSOLUTE},
    {"__popc __popcll __builtin_popcount*", run_unary, 1, 0, CALCULATE_COUNT_ONES},
    {"__clz __clzll __builtin_clz*", run_unary, 1, 0, CALCULATE_LEADING_ZEROS},
    {"__ffs __ffsll __builtin_ffs*", run_unary, 1, 0, CALCULATE_FIRST_ONE},
    {"__brev __brevll", run_unary, 1, 0, CALCULATE_REVERSE},
    {"floor floorf std::floor __float2*int_rd __double2*int_rd", run_real, 1, 0, CALCULATE_FLOOR},
    {"ceil ceilf std::ceil __float2*int_ru __double2*int_ru", run_real, 1, 0, CALCULATE_CEILING},
    {"round roundf lround lroundf rint rintf lrint lrintf nearbyint nearbyintf std::round __float2*int_rn "
     "__double2*int_rn",
     run_real, 1, 0, CALCULATE_ROUND},
    {"sqrt sqrtf std::sqrt __[fd]sqrt_r?", run_real, 1, 0, CALCULATE_ROOT},
    {"log2 log2f __log2f std::log2", run_real, 1, 0, CALCULATE_LOG2},
    {"pow powf __powf std::pow", run_real, 2, 0, CALCULATE_POWER},
    {"fmod fmodf std::fmod", run_real, 2, 0, OP_REMAINDER},
    {"__float2*int_rz __double2*int_rz __*int2float_r? __*int2double_rn __cvta_generic_to_global "
     "__cvta_global_to_generic",
     run_conversion, 1},
    {"__float_as_*int __*int_as_float __double_as_longlong __longlong_as_double", run_reinterpretation, 1},
    {"cuda::ceil_div", run_divide_up, 2},
    {"make_*char[1-4] make_*short[1-4] make_*int[1-4] make_*long[1-4] make_float[1-4] make_double[1-4] dim3::dim3",
     run_vector, 1},
    {"__cvta_generic_to_shared __nvvm_get_smem_pointer", run_shared_address, 1},
    {"__cvta_shared_to_generic", run_generic_address, 1},
    {"std::array::operator?? std::array::at", run_subscript, 2},
    {0},
};
