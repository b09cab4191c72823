// Inline PTX: a table of instructions, the reader of an `asm` statement, and its execution.
#pragma once

#include "analysis/replay/survey.h"

typedef enum {
    PTX_UNKNOWN,    // it may do anything
    PTX_NOTHING,    // a declaration, a prefetch, a branch that only repeats a wait
    PTX_COMPUTES,   // something that no index depends on
    PTX_CALCULATES, // `detail` is an Operator or a Calculation
    PTX_MOVES,
    PTX_COMPARES,
    PTX_SELECTS,
    PTX_EXTRACTS,
    PTX_CONVERTS_ADDRESS,
    PTX_LOADS,
    PTX_STORES,
    PTX_ALLOCATES, // tensor memory, whose address it stores
    PTX_ATOMIC,
    PTX_MATRIX_ACCESS, // `detail` says whether it stores
    PTX_IN_WARP,       // the lanes compute something together
    PTX_SHUFFLES,
    PTX_VOTES,
    PTX_ACTIVE_MASK,
    PTX_ELECTS,
    PTX_FENCE,
    PTX_WARP_BARRIER,
    PTX_BARRIER, // `detail` is the Meeting
    PTX_COPIES,  // `detail` is the Completion, and so for the next two
    PTX_COMMITS,
    PTX_AWAITS,
    PTX_PHASE, // `detail` is the PhaseStep
    PTX_COPIES_ARRIVE,
    PTX_UNFOLLOWED, // it accesses shared memory at addresses that a descriptor holds
    PTX_EXITS,
} PtxEffect;

typedef enum {
    PTX_CONSTANT,
    PTX_BOUND,    // `number` is the operand of the `asm` statement
    PTX_REGISTER, // `name` is declared in the statement, or is a special one such as %laneid
    PTX_VECTOR,
} PtxOperandKind;

typedef struct PtxOperand {
    PtxOperandKind kind;
    int64_t number;
    const char *name;
    bool is_address; // in brackets; `parts` then holds what is added to it
    bool is_negated;
    VEC(struct PtxOperand) parts;
} PtxOperand;

typedef struct {
    const char *opcode; // with its qualifiers, and a dot at the end: "ld.shared.v2.f32."
    PtxEffect effect;
    int detail;
    const PtxOperand *predicate; // or NULL
    VEC(PtxOperand) operands;
} PtxInstruction;

typedef struct {
    VEC(PtxInstruction) instructions;
    Strings constraints;
    unsigned holds; // as in survey.h
} PtxProgram;

// ptx_text.c. A statement whose text is not known is one unknown instruction.
PtxProgram ptx_read(Arena *arena, const Unit *unit, const Node *node);
const PtxProgram *ptx_program(Surveys *surveys, const Unit *unit, const Node *node);
bool ptx_has(const PtxInstruction *instruction, const char *qualifier);

// The Geometry and axis of a register such as %tid.x.
bool ptx_geometry(const char *name, Geometry *geometry, int *axis);

// ptx_run.c
struct Machine;
void ptx_run(struct Machine *m, const Node *node);
