// Reads an `asm` statement into instructions, and looks each up in the table.
#include "analysis/replay/builtins/ptx.h"

#include "analysis/replay/replay.h"
#include "analysis/replay/scalar.h"

#include <ctype.h>

typedef struct {
    const char *opcodes; // each is the start of an opcode, up to a dot
    PtxEffect effect;
    int detail;
    unsigned holds;
} PtxRow;

// An earlier row wins over a later.
static const PtxRow TABLE[] = {
    {"add", PTX_CALCULATES, OP_ADD},
    {"sub", PTX_CALCULATES, OP_SUBTRACT},
    {"mul.hi", PTX_CALCULATES, CALCULATE_HIGH_PRODUCT},
    {"mul.lo mul24.lo mad.lo", PTX_CALCULATES, OP_MULTIPLY},
    {"div", PTX_CALCULATES, OP_DIVIDE},
    {"rem", PTX_CALCULATES, OP_REMAINDER},
    {"shl", PTX_CALCULATES, OP_SHIFT_LEFT},
    {"shr", PTX_CALCULATES, OP_SHIFT_RIGHT},
    {"and", PTX_CALCULATES, OP_BIT_AND},
    {"or", PTX_CALCULATES, OP_BIT_OR},
    {"xor", PTX_CALCULATES, OP_BIT_XOR},
    {"min", PTX_CALCULATES, CALCULATE_MINIMUM},
    {"max", PTX_CALCULATES, CALCULATE_MAXIMUM},
    {"popc", PTX_CALCULATES, CALCULATE_COUNT_ONES},
    {"clz", PTX_CALCULATES, CALCULATE_LEADING_ZEROS},
    {"brev", PTX_CALCULATES, CALCULATE_REVERSE},
    {"mov cvt.u32.u64 cvt.u64.u32", PTX_MOVES},
    {"setp", PTX_COMPARES},
    {"selp", PTX_SELECTS},
    {"bfe", PTX_EXTRACTS},
    {"cvta", PTX_CONVERTS_ADDRESS},
    {"addc subc mul mul24 mad madc mad24 fma abs neg sad dp2a dp4a rcp sqrt rsqrt sin cos tanh ex2 lg2 copysign testp "
     "not cnot lop3 shf bfi bfind bmsk szext fns prmt cvt isspacep set slct vadd vsub vabsdiff vmin vmax vshl vshr vmad "
     "vset vadd2 vsub2 vabsdiff2 vmin2 vmax2 vset2 vadd4 vsub4 vabsdiff4 vmin4 vmax4 vset4 createpolicy tex tld4 suld "
     "tcgen05.ld",
     PTX_COMPUTES},
    {"membar.gl membar.sys fence.acq_rel.gpu fence.acq_rel.sys fence.sc.gpu fence.sc.sys", PTX_FENCE},
    {"reg pragma membar fence prefetch prefetchu nanosleep griddepcontrol setmaxnreg discard applypriority sust "
     "cp.async.bulk.prefetch mbarrier.inval mbarrier.expect_tx wgmma.fence wgmma.commit_group wgmma.wait_group "
     "barrier.cluster.arrive tcgen05.dealloc tcgen05.relinquish_alloc_permit tcgen05.fence tcgen05.wait tcgen05.st",
     PTX_NOTHING},
    {"ld ldu", PTX_LOADS},
    {"st.async red.async", PTX_UNKNOWN},
    {"st", PTX_STORES},
    {"tcgen05.alloc", PTX_ALLOCATES, 0, HOLDS_SHARED},
    {"atom red", PTX_ATOMIC},
    {"ldmatrix", PTX_MATRIX_ACCESS, false, HOLDS_THREAD_X | HOLDS_WARP_EXCHANGE},
    {"stmatrix", PTX_MATRIX_ACCESS, true, HOLDS_THREAD_X | HOLDS_WARP_EXCHANGE},
    {"mma movmatrix redux match wmma.mma", PTX_IN_WARP, 0, HOLDS_THREAD_X | HOLDS_WARP_EXCHANGE},
    {"shfl", PTX_SHUFFLES, 0, HOLDS_WARP_EXCHANGE},
    {"vote", PTX_VOTES, 0, HOLDS_WARP_EXCHANGE},
    {"activemask", PTX_ACTIVE_MASK},
    {"elect", PTX_ELECTS, 0, HOLDS_THREAD_X},
    {"bar.warp", PTX_WARP_BARRIER, 0, HOLDS_WARP_BARRIER},
    {"barrier.cluster.wait", PTX_BARRIER, MEETING_CLUSTER, HOLDS_BARRIER},
    {"bar.arrive barrier.arrive bar.cta.arrive barrier.cta.arrive", PTX_BARRIER, MEETING_ARRIVAL,
     HOLDS_BARRIER},
    {"bar.sync bar.cta.sync barrier.sync.aligned barrier.cta.sync.aligned", PTX_BARRIER, MEETING_BLOCK,
     HOLDS_BARRIER},
    {"barrier.sync barrier.cta.sync", PTX_BARRIER, MEETING_UNALIGNED, HOLDS_BARRIER},
    {"cp.async.commit_group", PTX_COMMITS, COMPLETION_GROUP},
    {"cp.async.bulk.commit_group", PTX_COMMITS, COMPLETION_BULK_GROUP},
    {"cp.async.wait_group cp.async.wait_all", PTX_AWAITS, COMPLETION_GROUP},
    {"cp.async.bulk.wait_group", PTX_AWAITS, COMPLETION_BULK_GROUP},
    {"cp.async.mbarrier.arrive", PTX_COPIES_ARRIVE, 0, HOLDS_BARRIER},
    {"cp.async.bulk.tensor cp.reduce.async wgmma.mma_async tcgen05.mma tcgen05.cp", PTX_UNFOLLOWED, 0,
     HOLDS_SHARED},
    {"cp.async.bulk", PTX_COPIES, COMPLETION_BULK_GROUP, HOLDS_SHARED},
    {"cp.async", PTX_COPIES, COMPLETION_GROUP, HOLDS_SHARED},
    {"mbarrier.init", PTX_PHASE, PHASE_INITIALISE},
    {"mbarrier.arrive tcgen05.commit", PTX_PHASE, PHASE_ARRIVE, HOLDS_BARRIER},
    {"mbarrier.try_wait.parity mbarrier.test_wait.parity", PTX_PHASE, PHASE_WAIT_PARITY, HOLDS_BARRIER},
    {"mbarrier.try_wait mbarrier.test_wait", PTX_PHASE, PHASE_WAIT, HOLDS_BARRIER},
    {"trap brkpt exit", PTX_EXITS, 0, HOLDS_EXIT},
};

static const char BLANKS[] = " \t\r\n";

static const PtxRow *row_of(const char *opcode)
{
    static const PtxRow unknown = {0};
    for (size_t i = 0; i < COUNT_OF(TABLE); i++) {
        for (const char *at = TABLE[i].opcodes; *at; at += strspn(at, " ")) {
            size_t length = strcspn(at, " ");
            if (!strncmp(opcode, at, length) && strchr(".:", opcode[length]))
                return &TABLE[i];
            at += length;
        }
    }
    return &unknown;
}

bool ptx_has(const PtxInstruction *instruction, const char *qualifier)
{
    size_t length = strlen(qualifier);
    for (const char *at = strchr(instruction->opcode, '.'); at; at = strchr(at + 1, '.'))
        if (!strncmp(at + 1, qualifier, length) && strchr(".:", at[length + 1]))
            return true;
    return false;
}

bool ptx_geometry(const char *name, Geometry *geometry, int *axis)
{
    static const char *const registers[] = {
        [GEOMETRY_THREAD_INDEX] = "tid.",
        [GEOMETRY_BLOCK_INDEX] = "ctaid.",
        [GEOMETRY_BLOCK_SIZE] = "ntid.",
        [GEOMETRY_GRID_SIZE] = "nctaid.",
    };
    for (size_t i = 0; i < COUNT_OF(registers); i++) {
        if (text_starts_with(name, registers[i])) {
            *geometry = (Geometry)i;
            *axis = name[strlen(registers[i])] - 'x';
            return *axis >= 0 && *axis < 3;
        }
    }
    return false;
}

static PtxOperand read_operand(Arena *arena, const char **cursor)
{
    const char *at = *cursor + strspn(*cursor, BLANKS);
    PtxOperand operand = {.is_negated = *at == '!'};
    at += operand.is_negated;
    if (*at == '{' || *at == '[') {
        operand.kind = PTX_VECTOR;
        operand.is_address = *at == '[';
        for (at++; *at && !strchr("}]", *at); at += strspn(at, ", +\t\r\n"))
            vec_push(arena, &operand.parts, read_operand(arena, &at));
        *cursor = at + (*at != '\0');
        return operand;
    }
    size_t length = strcspn(at, ",+|]} \t\r\n");
    *cursor = at + (length || !*at ? length : 1);
    if (at[0] == '%' && isdigit((unsigned char)at[1])) {
        operand.kind = PTX_BOUND;
        operand.number = strtol(at + 1, NULL, 10);
    } else if (isdigit((unsigned char)at[at[0] == '-'])) {
        operand.number = (int64_t)strtoull(at, NULL, 0);
    } else {
        size_t signs = strspn(at, "%");
        operand.kind = PTX_REGISTER;
        operand.name = text_slice(arena, at + signs, length > signs ? length - signs : 0);
    }
    return operand;
}

static unsigned indices_read(const PtxInstruction *instruction)
{
    unsigned holds = 0;
    Geometry geometry;
    int axis;
    vec_each (operand, &instruction->operands) {
        if (operand->name && ptx_geometry(operand->name, &geometry, &axis) &&
            geometry <= GEOMETRY_BLOCK_INDEX)
            holds |= (geometry == GEOMETRY_THREAD_INDEX ? HOLDS_THREAD_X : HOLDS_BLOCK_X) << axis;
        else if (operand->name && text_starts_with(operand->name, "lane"))
            holds |= HOLDS_THREAD_X;
    }
    return holds;
}

// Past braces, comments and labels.
static const char *start_of_instruction(const char *at)
{
    at += strspn(at, "{} \t\r\n");
    size_t word = strcspn(at, ":. \t\r\n");
    if (text_starts_with(at, "//"))
        return start_of_instruction(at + strcspn(at, "\n"));
    return word && at[word] == ':' ? start_of_instruction(at + word + 1) : at + (*at == '.');
}

static void read_instruction(Arena *arena, PtxProgram *program, const char *text)
{
    const char *at = start_of_instruction(text);
    PtxInstruction instruction = {0};
    if (*at == '@') {
        at++;
        PtxOperand predicate = read_operand(arena, &at);
        instruction.predicate = arena_copy(arena, &predicate, sizeof predicate);
        at += strspn(at, BLANKS);
    }
    size_t length = strcspn(at, " \t\r\n{[%");
    if (!length)
        return;
    instruction.opcode = text_format(arena, "%.*s.", (int)length, at);
    for (at += length; *(at += strspn(at, ",| \t\r\n"));)
        vec_push(arena, &instruction.operands, read_operand(arena, &at));
    const PtxRow *row = row_of(instruction.opcode);
    instruction.effect = row->effect;
    instruction.detail = row->detail;
    // A wait for an mbarrier is done once and for all here, so the loop around it can go.
    bool has_waited = false;
    vec_each (earlier, &program->instructions)
        has_waited |= earlier->effect == PTX_PHASE;
    if (has_waited && text_starts_with(instruction.opcode, "bra."))
        instruction.effect = PTX_NOTHING;
    program->holds |= row->holds | indices_read(&instruction);
    vec_push(arena, &program->instructions, instruction);
}

PtxProgram ptx_read(Arena *arena, const Unit *unit, const Node *node)
{
    const AsmText *text = &unit->assemblies.items[node->value];
    PtxProgram program = {.constraints = text_split(arena, unit_string(unit, text->constraints), ' ')};
    Strings statements = text_split(arena, unit_string(unit, text->code), ';');
    vec_each (statement, &statements)
        read_instruction(arena, &program, *statement);
    if (!node->value || program.constraints.count != node->child_count) {
        program.instructions.count = 0;
        vec_push(arena, &program.instructions, (PtxInstruction){"."});
    }
    vec_each (instruction, &program.instructions)
        if (instruction->effect == PTX_UNKNOWN || instruction->effect == PTX_AWAITS)
            program.holds |= HOLDS_OTHER_WAIT;
    return program;
}

const PtxProgram *ptx_program(Surveys *surveys, const Unit *unit, const Node *node)
{
    void **slot = table_slot(surveys->arena, &surveys->programs, (uintptr_t)node);
    if (!*slot) {
        PtxProgram program = ptx_read(surveys->arena, unit, node);
        *slot = arena_copy(surveys->arena, &program, sizeof program);
    }
    return *slot;
}
