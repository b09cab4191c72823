// Runs an `asm` statement: the instructions that access memory, or that threads execute together.
#include "analysis/replay/builtins/ptx_registers.h"

enum {
    MATRIX_ROWS = 8,
    MATRIX_ROW_BYTES = 16,
};

static int64_t first_number(Registers *r, size_t index)
{
    return number_at(ptx_numbers(r, index), threads_next(r->m->active, 0));
}

// An address of shared memory has 32 bits, and any other is a pointer.
static Datum pointer_at(Registers *r, size_t index)
{
    Datum address = ptx_value(r, ptx_operand(r, index));
    return ptx_has(r->instruction, "shared") ? pointer_into_shared(r->m, address)
                                             : datum_convert(r->m, address, FORMAT_POINTER);
}

static size_t address_operand(const Registers *r)
{
    size_t index = 0;
    while (index < r->instruction->operands.count && !ptx_operand(r, index)->is_address)
        index++;
    return index;
}

static int64_t element_bytes(const PtxInstruction *instruction)
{
    Format format = ptx_format(instruction);
    if (format != FORMAT_BYTES)
        return format_size(format);
    if (ptx_has(instruction, "b128"))
        return 16;
    return ptx_has(instruction, "f16") || ptx_has(instruction, "bf16") ? 2 : 4;
}

// `data` is a register or a vector of them.
static void access_memory(Registers *r, const PtxOperand *data, bool stores)
{
    Machine *m = r->m;
    const PtxInstruction *instruction = r->instruction;
    int64_t size = element_bytes(instruction);
    size_t count = data->kind == PTX_VECTOR ? data->parts.count : 1;
    const PtxOperand *parts = data->kind == PTX_VECTOR ? data->parts.items : data;
    Action model = {.size = size * (int64_t)count,
                    .is_volatile = ptx_has(instruction, "volatile") || ptx_has(instruction, "cg") ||
                                   ptx_has(instruction, "cv")};
    Datum pointer = pointer_at(r, address_operand(r));
    if (ptx_has(instruction, "acquire") || ptx_has(instruction, "release") ||
        ptx_has(instruction, "relaxed")) {
        if (ptx_has(instruction, "release"))
            log_action(m, r->node, (Action){ACTION_FENCE});
        Datum old = run_atomic(m, r->node, pointer, model.size, stores ? ATOMIC_EXCHANGE : ATOMIC_LOAD,
                               datum_integer(0));
        if (!stores)
            ptx_assign(r, data, old);
    } else if (stores) {
        Cells *cells = arena_array(m->arena, Cells, 1);
        for (size_t i = 0; i < count; i++)
            vec_push(m->arena, cells, (Cell){(int64_t)i * size, size, ptx_value(r, &parts[i])});
        memory_write(m, r->node, pointer, model,
                     count == 1 ? cells->items->value : (Datum){.cells = cells, DATUM_RECORD, FORMAT_BYTES});
    } else {
        Datum whole = memory_read(m, r->node, pointer, model, FORMAT_BYTES);
        for (size_t i = 0; i < count; i++)
            ptx_assign(r, &parts[i],
                       datum_part(m, whole, model.size, (int64_t)i * size, size, ptx_format(instruction)));
    }
}

static void run_ptx_atomic(Registers *r)
{
    const PtxInstruction *instruction = r->instruction;
    size_t address = address_operand(r);
    AtomicKind kind = ptx_has(instruction, "add") ? ATOMIC_ADD : ATOMIC_COMBINE;
    kind = ptx_has(instruction, "inc") ? ATOMIC_INCREMENT : kind;
    kind = ptx_has(instruction, "cas") ? ATOMIC_COMPARE : kind;
    kind = ptx_has(instruction, "exch") ? ATOMIC_EXCHANGE : kind;
    if (ptx_has(instruction, "release") || ptx_has(instruction, "acq_rel"))
        log_action(r->m, r->node, (Action){ACTION_FENCE});
    Datum operand = datum_convert(r->m, ptx_value(r, ptx_operand(r, address + 1)), ptx_format(instruction));
    Datum old = run_atomic(r->m, r->node, pointer_at(r, address), element_bytes(instruction), kind, operand);
    if (address)
        ptx_assign(r, ptx_operand(r, 0), old);
}

// Each of the first lanes names a row, and the lanes meet before and after.
static void access_matrices(Registers *r)
{
    Machine *m = r->m;
    Calculator *c = m->calculator;
    bool stores = r->instruction->detail;
    const PtxOperand *data = ptx_operand(r, stores);
    Numbers rows = numbers_of(MATRIX_ROWS * (int64_t)(data->parts.count ? data->parts.count : 1));
    const Threads *active = m->active;
    Action meeting = {ACTION_WARP_BARRIER, .offset = numbers_of(UINT32_MAX), .is_modelled = true};
    Action model = {.size = MATRIX_ROW_BYTES, .is_modelled = true};
    Datum pointer = pointer_into_shared(m, ptx_value(r, ptx_operand(r, !stores)));
    log_action(m, r->node, meeting);
    m->active = threads_both(
        c, active, threads_where(c, numbers_calculate(c, OP_LESS, FORMAT_I64, lane_numbers(m), rows)));
    if (stores)
        memory_write(m, r->node, pointer, model, ptx_value(r, data));
    else
        datum_use(m, memory_read(m, r->node, pointer, model, FORMAT_BYTES));
    m->active = active;
    log_action(m, r->node, meeting);
    if (!stores)
        ptx_assign(r, data, datum_stand_in(DOUBT_ROUGH | DOUBT_DATA, FORMAT_BYTES));
}

// The operands are the result, perhaps a predicate, the value, the lane, the segments' mask and the lanes.
static void run_ptx_shuffle(Registers *r)
{
    static const char *const modes[] = {
        [SHUFFLE_INDEX] = "idx", [SHUFFLE_UP] = "up", [SHUFFLE_DOWN] = "down", [SHUFFLE_XOR] = "bfly"};
    bool has_mask = ptx_has(r->instruction, "sync");
    size_t value = r->instruction->operands.count > 4U + has_mask ? 2 : 1;
    ShuffleKind kind = SHUFFLE_INDEX;
    while (kind < SHUFFLE_XOR && !ptx_has(r->instruction, modes[kind]))
        kind++;
    Numbers mask =
        has_mask ? datum_force(r->m, datum_convert(r->m, ptx_value(r, ptx_operand(r, value + 3)), FORMAT_U32))
                 : active_lanes(r->m);
    Datum result =
        run_shuffle(r->m, r->node, kind, mask, ptx_value(r, ptx_operand(r, value)), ptx_numbers(r, value + 1),
                    WARP_SIZE - (first_number(r, value + 2) >> 8 & (WARP_SIZE - 1)));
    ptx_assign(r, ptx_operand(r, 0), result);
    if (value == 2)
        ptx_assign(r, ptx_operand(r, 1), datum_stand_in(DOUBT_ROUGH, FORMAT_BOOL));
}

static void run_ptx_vote(Registers *r)
{
    VoteKind kind = ptx_has(r->instruction, "ballot") ? VOTE_BALLOT : VOTE_ALL;
    kind = ptx_has(r->instruction, "any") ? VOTE_ANY : kind;
    ptx_assign(r, ptx_operand(r, 0),
               run_vote(r->m, r->node, kind, active_lanes(r->m), ptx_value(r, ptx_operand(r, 1))));
}

static void run_ptx_barrier(Registers *r)
{
    Meeting meeting = (Meeting)r->instruction->detail;
    int64_t count = first_number(r, 1);
    if ((ptx_numbers(r, 0).doubt | ptx_numbers(r, 1).doubt) & ~DOUBT_SIZE) {
        log_unknown_code(r->m, r->node, "the threads that this barrier counts could not be told");
        return;
    }
    if (meeting == MEETING_BLOCK && count)
        meeting = MEETING_UNALIGNED;
    Action barrier = {ACTION_BARRIER, .offset = ptx_numbers(r, 0), .size = count, .detail = meeting};
    if (count)
        log_action(r->m, r->node, barrier);
    else
        log_barrier(r->m, r->node, meeting, first_number(r, 0), 0);
}

static void run_ptx_copy(Registers *r)
{
    Action model = {.size = first_number(r, 2),
                    .path_doubt = ptx_numbers(r, 2).doubt,
                    .detail = (uint8_t)r->instruction->detail};
    if (ptx_has(r->instruction, "mbarrier")) {
        model.detail = COMPLETION_PHASE;
        model.mbarrier = mbarrier_address(r->m, pointer_at(r, 3));
    }
    if (model.size > 0 && model.size <= INT32_MAX)
        copy_asynchronously(r->m, r->node, pointer_at(r, 0), pointer_at(r, 1), model);
}

static void run_ptx_phase(Registers *r)
{
    PhaseStep step = (PhaseStep)r->instruction->detail;
    size_t address = address_operand(r);
    bool has_amount = step != PHASE_WAIT && address + 1 < r->instruction->operands.count &&
                      !ptx_has(r->instruction, "expect_tx");
    log_phase(r->m, r->node, pointer_at(r, address), step,
              has_amount ? ptx_numbers(r, address + 1) : numbers_of(1));
    if (address)
        ptx_assign(r, ptx_operand(r, 0), datum_integer(1));
}

static void run_waiting_instruction(Registers *r)
{
    Machine *m = r->m;
    const PtxInstruction *instruction = r->instruction;
    switch (instruction->effect) {
    case PTX_FENCE:
        log_action(m, r->node, (Action){ACTION_FENCE});
        break;
    case PTX_WARP_BARRIER:
        log_warp_barrier(m, r->node,
                         datum_force(m, datum_convert(m, ptx_value(r, ptx_operand(r, 0)), FORMAT_U32)));
        break;
    case PTX_BARRIER:
        run_ptx_barrier(r);
        break;
    case PTX_COMMITS:
        log_action(m, r->node, (Action){ACTION_COMMIT, .detail = (uint8_t)instruction->detail});
        break;
    case PTX_AWAITS:
        log_await(m, r->node, (Completion)instruction->detail,
                  instruction->operands.count && !ptx_numbers(r, 0).doubt ? first_number(r, 0) : AWAIT_ALL);
        break;
    case PTX_PHASE:
        run_ptx_phase(r);
        break;
    case PTX_COPIES_ARRIVE:
        log_await(m, r->node, COMPLETION_GROUP, AWAIT_ALL);
        log_phase(m, r->node, pointer_at(r, 0), PHASE_ARRIVE, numbers_of(ptx_has(instruction, "noinc")));
        break;
    case PTX_UNFOLLOWED:
        stop_short(m, r->node, "the memory that a descriptor names is not followed");
        vec_each (region, &m->shared)
            (*region)->has_unseen_writes = true;
        break;
    case PTX_EXITS:
        m->replay->is_rejected |= !text_starts_with(instruction->opcode, "exit");
        leave_kernel(m);
        break;
    default:
        log_unknown_code(m, r->node,
                         instruction->opcode[1]
                             ? text_format(m->arena, "the PTX instruction '%.*s' is not known",
                                           (int)strlen(instruction->opcode) - 1, instruction->opcode)
                             : "the text of this assembly is not known");
        ptx_assign_stand_in(r, DOUBT_UNKNOWN);
    }
}

static void run_instruction(Registers *r)
{
    Machine *m = r->m;
    switch (r->instruction->effect) {
    case PTX_NOTHING:
        break;
    case PTX_LOADS:
        access_memory(r, ptx_operand(r, 0), false);
        break;
    case PTX_STORES:
        access_memory(r, ptx_operand(r, 1), true);
        break;
    case PTX_ALLOCATES:
        memory_write(m, r->node, pointer_at(r, 0), (Action){.size = sizeof(uint32_t), .is_modelled = true},
                     datum_stand_in(DOUBT_ROUGH, FORMAT_U32));
        break;
    case PTX_ATOMIC:
        run_ptx_atomic(r);
        break;
    case PTX_MATRIX_ACCESS:
        access_matrices(r);
        break;
    case PTX_IN_WARP:
        ptx_assign_stand_in(r, DOUBT_ROUGH | DOUBT_DATA);
        break;
    case PTX_SHUFFLES:
        run_ptx_shuffle(r);
        break;
    case PTX_VOTES:
        run_ptx_vote(r);
        break;
    case PTX_ACTIVE_MASK:
        ptx_assign(r, ptx_operand(r, 0), datum_of(active_lanes(m), FORMAT_U32));
        break;
    case PTX_ELECTS:
        ptx_assign(r, ptx_operand(r, 1),
                   datum_calculate(m, OP_EQUAL, FORMAT_U32, datum_of(lane_numbers(m), FORMAT_U32),
                                   datum_integer(0)));
        break;
    case PTX_COPIES:
        run_ptx_copy(r);
        break;
    default:
        if (!ptx_compute(r))
            run_waiting_instruction(r);
    }
}

static void run_predicated(Registers *r)
{
    Machine *m = r->m;
    unsigned doubt = m->doubt;
    if (r->instruction->predicate) {
        Numbers holds = datum_force(m, ptx_value(r, r->instruction->predicate));
        m->doubt |= holds.doubt;
        m->active = threads_both(m->calculator, m->active, threads_where(m->calculator, holds));
    }
    if (m->active->count)
        run_instruction(r);
    m->doubt = doubt;
    m->active = threads_both(m->calculator, r->entering, m->alive);
}

void ptx_run(Machine *m, const Node *node)
{
    const PtxProgram *program = ptx_program(m->surveys, m->routine->unit, node);
    Datum bound[MOST_BOUND];
    Registers r = {m, node, .entering = m->active, bound};
    r.bound_count = program->constraints.count == node->child_count && node->child_count <= MOST_BOUND
                        ? node->child_count
                        : 0;
    for (size_t i = 0; i < r.bound_count; i++)
        bound[i] = program->constraints.items[i][0] == '=' ? datum_stand_in(DOUBT_ROUGH, FORMAT_BYTES)
                                                           : compute(m, child(node, i));
    vec_each (instruction, &program->instructions) {
        r.instruction = instruction;
        run_predicated(&r);
    }
    for (size_t i = 0;
         i < r.bound_count && m->active->count && strchr("=+", program->constraints.items[i][0]); i++) {
        const Type *type = type_at(m, child(node, i));
        int64_t size = size_of_type(m->routine->unit, type);
        bool is_same_kind = format_is_real(format_of(type)) == format_is_real(bound[i].format);
        memory_write(m, child(node, i), compute_target(m, child(node, i)), (Action){.size = size},
                     is_same_kind ? datum_convert(m, bound[i], format_of(type))
                                  : datum_part(m, bound[i], size, 0, size, format_of(type)));
    }
}
