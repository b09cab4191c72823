// Inline assembly. PTX is read as far as it tells which thread runs it, whether it waits for other
// threads, and whether it touches memory. Any instruction that is not known may do all three.
#include "analysis/walk/device.h"

#include <ctype.h>

typedef enum {
    PTX_COMPUTES, // its outputs depend on its inputs alone
    PTX_IN_WARP,
    PTX_WARP_BARRIER,
    PTX_BLOCK_BARRIER,
    PTX_UNKNOWN,
} PtxEffect;

typedef struct {
    Strings instructions; // none if the text is not known
    size_t outputs;       // they come first among the operands
    uint64_t updated;     // a bit for each output that is read too
} Assembly;

static const char *end_of_string(const char *at)
{
    for (at++; *at && *at != '"'; at++)
        at += at[0] == '\\' && at[1];
    return at;
}

static void append_code(Arena *arena, Buffer *code, const char *at, const char *end)
{
    for (; at < end; at++) {
        bool is_blank = strchr("\\{}", *at);
        buffer_append(arena, code, is_blank ? " " : at, 1);
        at += *at == '\\';
    }
}

// From `asm volatile("code" "more" : "=r"(a), "+f"(b) : "r"(c))`.
static Assembly parse_assembly(Arena *arena, const char *text)
{
    Assembly assembly = {0};
    Buffer code = {0};
    int section = 0;
    int depth = 0;
    for (const char *at = strchr(text, '('); at && *at && section < 2; at++) {
        depth += (*at == '(') - (*at == ')');
        section += *at == ':' && depth == 1;
        if (!section && (isalpha((unsigned char)*at) || *at == '_')) // a macro stands for some of the code
            return (Assembly){0};
        if (*at != '"')
            continue;
        const char *end = end_of_string(at);
        if (!section)
            append_code(arena, &code, at + 1, end);
        else if (depth == 1 && assembly.outputs < 64)
            assembly.updated |= (uint64_t)(at[1] == '+') << assembly.outputs++;
        at = *end ? end : end - 1;
    }
    if (*text)
        assembly.instructions = text_split(arena, text_format(arena, "%s; ", buffer_text(&code)), ';');
    return assembly;
}

static const char *without_predicate(const char *instruction)
{
    instruction += strspn(instruction, " \t");
    return *instruction == '@' ? without_predicate(instruction + strcspn(instruction, " \t")) : instruction;
}

static PtxEffect barrier_effect(const char *instruction)
{
    if (strstr(instruction, ".warp"))
        return PTX_WARP_BARRIER;
    // With a thread count, only some of the block's threads meet.
    bool is_whole = strstr(instruction, ".sync") && !strchr(instruction, ',');
    return is_whole ? PTX_BLOCK_BARRIER : PTX_UNKNOWN;
}

static PtxEffect effect_of(Arena *arena, const char *instruction)
{
    const char *bare = without_predicate(instruction);
    const char *opcode = text_slice(arena, bare, strcspn(bare, ". \t"));
    if (text_among(opcode, "bar barrier"))
        return strchr(instruction, '@') ? PTX_UNKNOWN : barrier_effect(bare);
    if (text_among(opcode, "shfl vote match redux activemask elect mma movmatrix"))
        return PTX_IN_WARP;
    bool computes =
        !*opcode || // nothing, or a declaration
        text_among(
            opcode,
            "mov add addc sub subc mul mul24 mad madc mad24 fma div rem abs neg min max sad dp2a dp4a rcp "
            "sqrt rsqrt sin cos tanh ex2 lg2 copysign testp and or xor not cnot lop3 shl shr shf bfe bfi "
            "bfind brev bmsk szext clz popc fns prmt cvt cvta isspacep set setp selp slct vadd vsub "
            "vabsdiff vmin vmax vshl vshr vmad vset vadd2 vsub2 vabsdiff2 vmin2 vmax2 vset2 vadd4 vsub4 "
            "vabsdiff4 vmin4 vmax4 vset4 membar fence prefetch prefetchu nanosleep");
    return computes ? PTX_COMPUTES : PTX_UNKNOWN;
}

// The value of the special register that the instruction reads; without `sym` if it reads none.
static Value special_register(Walker *w, const char *instruction)
{
    static const char *const geometry[] = {
        [GEOMETRY_THREAD_INDEX] = "%tid.",
        [GEOMETRY_BLOCK_INDEX] = "%ctaid.",
        [GEOMETRY_BLOCK_SIZE] = "%ntid.",
        [GEOMETRY_GRID_SIZE] = "%nctaid.",
    };
    for (size_t i = 0; i < COUNT_OF(geometry); i++) {
        const char *name = strstr(instruction, geometry[i]);
        int axis = name ? name[strlen(geometry[i])] - 'x' : -1;
        if (axis >= 0 && axis < 3)
            return evaluate_geometry(w, (Geometry)i, axis);
    }
    if (strstr(instruction, "%laneid"))
        return lane_index(w);
    for (const char *at = strchr(instruction, '%'); at; at = strchr(at + 1, '%')) {
        if (isalpha((unsigned char)at[1]) && isalpha((unsigned char)at[2])) { // %smid, %clock and the like
            w->run->reads |= text_starts_with(at, "%lanemask") ? VARIES_THREAD : VARIES_UNKNOWN;
            return thread_dependent_value(w, NULL);
        }
    }
    return (Value){0};
}

// Returns a value that varies as the instruction's result does, given that of all before it.
static const Sym *run_instruction(Walker *w, Place place, const char *instruction, const Sym *inputs)
{
    switch (effect_of(w->arena, instruction)) {
    case PTX_COMPUTES: {
        Value special = special_register(w, instruction);
        if (special.sym && !inputs && text_starts_with(without_predicate(instruction), "mov"))
            return special.sym;
        return *without_predicate(instruction) ? sym_derived(w->symbols, inputs, special.sym) : inputs;
    }
    case PTX_IN_WARP:
        lanes_meet(w, place);
        return thread_dependent_value(w, inputs).sym;
    case PTX_WARP_BARRIER:
        emit_step(w, (Step){.kind = STEP_WARP_BARRIER, .place = place});
        return inputs;
    case PTX_BLOCK_BARRIER:
        emit_step(w, (Step){.kind = STEP_BLOCK_BARRIER, .place = place});
        return inputs;
    default:
        anything_may_happen(w, place);
        return thread_dependent_value(w, inputs).sym;
    }
}

static void evaluate_unread(Walker *w, const Node *node)
{
    if (w->run)
        anything_may_happen(w, here(w, node));
    for (size_t i = 0; i < node->child_count; i++) {
        const Node *operand = child(node, i);
        if (assigned_variable(w->frame->unit, operand))
            clobber(w, evaluate_address(w, operand), false);
        else
            evaluate(w, operand);
    }
}

Value evaluate_assembly(Walker *w, const Node *node)
{
    Assembly assembly =
        w->run ? parse_assembly(w->arena, unit_string(w->frame->unit, node->ref)) : (Assembly){0};
    if (!assembly.instructions.count || assembly.outputs > node->child_count) {
        evaluate_unread(w, node);
        return constant_value(w, 0);
    }
    const Sym *result = NULL;
    for (size_t i = 0; i < node->child_count; i++)
        if (i >= assembly.outputs || (assembly.updated >> i & 1))
            result = sym_derived(w->symbols, result, evaluate(w, child(node, i)).sym);
    vec_each (instruction, &assembly.instructions)
        result = run_instruction(w, here(w, node), *instruction, result);
    for (size_t i = 0; i < assembly.outputs; i++) {
        const Node *output = child(node, i);
        const Sym *own = assembly.outputs == 1 && result ? result : sym_derived(w->symbols, result, NULL);
        store(w, evaluate_address(w, output), value_of(own), output);
    }
    return constant_value(w, 0);
}
