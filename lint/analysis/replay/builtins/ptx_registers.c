#include "analysis/replay/builtins/ptx_registers.h"

Format ptx_format(const PtxInstruction *instruction)
{
    static const struct {
        const char *ending;
        Format format;
    } types[] = {
        {".s32.", FORMAT_I32}, {".u32.", FORMAT_U32}, {".b32.", FORMAT_U32},   {".s64.", FORMAT_I64},
        {".u64.", FORMAT_U64}, {".b64.", FORMAT_U64}, {".f32.", FORMAT_F32},   {".f64.", FORMAT_F64},
        {".s16.", FORMAT_I16}, {".u16.", FORMAT_U16}, {".b16.", FORMAT_U16},   {".s8.", FORMAT_I8},
        {".u8.", FORMAT_U8},   {".b8.", FORMAT_U8},   {".pred.", FORMAT_BOOL},
    };
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (text_ends_with(instruction->opcode, types[i].ending))
            return types[i].format;
    return FORMAT_BYTES;
}

const PtxOperand *ptx_operand(const Registers *r, size_t index)
{
    static const PtxOperand blank = {0};
    return index < r->instruction->operands.count ? &r->instruction->operands.items[index] : &blank;
}

static Datum special_register(Machine *m, const char *name)
{
    Calculator *c = m->calculator;
    Geometry geometry;
    int axis;
    if (ptx_geometry(name, &geometry, &axis))
        return compute_geometry(m, geometry, (size_t)axis);
    if (text_equal(name, "laneid"))
        return datum_of(lane_numbers(m), FORMAT_U32);
    if (text_equal(name, "WARP_SZ"))
        return datum_integer(WARP_SIZE);
    if (!text_starts_with(name, "lanemask_"))
        return datum_stand_in(DOUBT_ROUGH, FORMAT_U32);
    const char *relation = name + strlen("lanemask_");
    Numbers bit = numbers_calculate(c, OP_SHIFT_LEFT, FORMAT_U32,
                                    numbers_of(text_among(relation, "le gt") ? 2 : 1), lane_numbers(m));
    if (*relation == 'l')
        bit = numbers_calculate(c, OP_SUBTRACT, FORMAT_U32, bit, numbers_of(1));
    else if (*relation == 'g')
        bit = numbers_calculate(c, OP_SUBTRACT, FORMAT_U32, numbers_of(0), bit);
    return datum_of(bit, FORMAT_U32);
}

static Datum *register_of(Registers *r, const PtxOperand *operand)
{
    if (operand->kind == PTX_BOUND)
        return (uint64_t)operand->number < r->bound_count ? &r->bound[operand->number] : NULL;
    for (size_t i = 0; operand->kind == PTX_REGISTER && i < r->declared_count; i++)
        if (text_equal(r->declared[i].name, operand->name))
            return &r->declared[i].value;
    return NULL;
}

Datum ptx_value(Registers *r, const PtxOperand *operand)
{
    Machine *m = r->m;
    const Datum *held = register_of(r, operand);
    Datum value = held ? *held : datum_of(numbers_of(operand->number), FORMAT_I64);
    if (!held && operand->kind == PTX_REGISTER)
        value = special_register(m, operand->name);
    vec_each (part, &operand->parts) {
        Datum term = ptx_value(r, part);
        datum_use(m, term);
        value = operand->is_address
                    ? datum_calculate(m, OP_ADD, FORMAT_U64, value, datum_convert(m, term, FORMAT_U64))
                    : datum_stand_in(DOUBT_ROUGH, FORMAT_BYTES);
    }
    return operand->is_negated ? datum_calculate(m, OP_EQUAL, FORMAT_I64, value, datum_integer(0)) : value;
}

Numbers ptx_numbers(Registers *r, size_t index)
{
    return datum_force(r->m, ptx_value(r, ptx_operand(r, index)));
}

void ptx_assign(Registers *r, const PtxOperand *operand, Datum value)
{
    vec_each (part, &operand->parts)
        ptx_assign(r, part, datum_stand_in(value.numbers.doubt | DOUBT_ROUGH, FORMAT_BYTES));
    Datum *held = register_of(r, operand);
    if (held) {
        *held = r->m->active == r->entering ? value : datum_select(r->m, r->m->active, value, *held);
    } else if (operand->kind == PTX_REGISTER && r->declared_count < MOST_DECLARED) {
        r->declared[r->declared_count].name = operand->name;
        r->declared[r->declared_count++].value = value;
    }
}

void ptx_assign_stand_in(Registers *r, unsigned doubt)
{
    for (size_t i = 1; i < r->instruction->operands.count; i++)
        datum_use(r->m, ptx_value(r, ptx_operand(r, i)));
    ptx_assign(r, ptx_operand(r, 0), datum_stand_in(doubt, FORMAT_BYTES));
}

// Registers have no type: an instruction reads their bits as its own.
static Datum source(Registers *r, size_t index, Format format)
{
    Datum value = ptx_value(r, ptx_operand(r, index));
    if (format_is_real(format) == format_is_real(value.format))
        return datum_convert(r->m, value, format);
    return datum_part(r->m, value, format_size(format), 0, format_size(format), format);
}

static Operator comparison_of(const PtxInstruction *instruction)
{
    static const char *const names[] = {"lt", "le", "gt", "ge", "eq", "ne"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (ptx_has(instruction, names[i]))
            return (Operator)(OP_LESS + i);
    return OP_NONE;
}

static Datum extract_bits(Registers *r, Format format)
{
    Machine *m = r->m;
    Datum top = datum_calculate(m, OP_SHIFT_LEFT, FORMAT_U64, datum_integer(1), source(r, 3, FORMAT_U8));
    return datum_calculate(
        m, OP_BIT_AND, format,
        datum_calculate(m, OP_SHIFT_RIGHT, format, source(r, 1, format), source(r, 2, FORMAT_U8)),
        datum_calculate(m, OP_SUBTRACT, format, top, datum_integer(1)));
}

static Datum result_of_instruction(Registers *r, Format format)
{
    Machine *m = r->m;
    const PtxInstruction *instruction = r->instruction;
    Datum first = ptx_value(r, ptx_operand(r, 1));
    switch (instruction->effect) {
    case PTX_CALCULATES: {
        Datum result =
            datum_calculate(m, instruction->detail, format, source(r, 1, format), source(r, 2, format));
        return instruction->operands.count > 3
                   ? datum_calculate(m, OP_ADD, format, result, source(r, 3, format))
                   : result;
    }
    case PTX_COMPARES:
        return datum_calculate(m, (int)comparison_of(instruction), format, source(r, 1, format),
                               source(r, 2, format));
    case PTX_SELECTS: {
        Numbers condition = ptx_numbers(r, 3);
        Datum result = datum_select(m, threads_where(m->calculator, condition), source(r, 1, format),
                                    source(r, 2, format));
        result.numbers.doubt |= condition.doubt;
        return result;
    }
    case PTX_EXTRACTS:
        return extract_bits(r, format);
    case PTX_CONVERTS_ADDRESS:
        if (!ptx_has(instruction, "shared"))
            return first;
        return ptx_has(instruction, "to") ? datum_convert(m, first, FORMAT_U32)
                                          : pointer_into_shared(m, first);
    default:
        return text_starts_with(instruction->opcode, "cvt.u32.") ? datum_convert(m, first, FORMAT_U32)
                                                                 : first;
    }
}

bool ptx_compute(Registers *r)
{
    const PtxInstruction *instruction = r->instruction;
    if (instruction->effect < PTX_COMPUTES || instruction->effect > PTX_CONVERTS_ADDRESS)
        return false;
    Format format = ptx_format(instruction);
    bool is_plain = format != FORMAT_BYTES && !ptx_has(instruction, "sat") && !ptx_has(instruction, "cc") &&
                    (instruction->effect != PTX_COMPARES ||
                     (comparison_of(instruction) && instruction->operands.count == 3));
    if (instruction->effect == PTX_COMPUTES || !is_plain)
        ptx_assign_stand_in(r, DOUBT_ROUGH | DOUBT_DATA);
    else
        ptx_assign(r, ptx_operand(r, 0), result_of_instruction(r, format));
    return true;
}
