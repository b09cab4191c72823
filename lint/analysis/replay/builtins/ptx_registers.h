// The registers of one `asm` statement while it runs, and the instructions that only compute with them.
#pragma once

#include "analysis/replay/builtins/builtins.h"
#include "analysis/replay/builtins/ptx.h"

enum {
    MOST_BOUND = 160,
    MOST_DECLARED = 16,
};

typedef struct {
    Machine *m;
    const Node *node;
    const PtxInstruction *instruction; // the one being run
    const Threads *entering;
    Datum *bound;
    size_t bound_count;
    struct {
        const char *name;
        Datum value;
    } declared[MOST_DECLARED];
    size_t declared_count;
} Registers;

// Of the instruction's last type, or FORMAT_BYTES.
Format ptx_format(const PtxInstruction *instruction);

// A blank constant if there are not that many.
const PtxOperand *ptx_operand(const Registers *r, size_t index);
Datum ptx_value(Registers *r, const PtxOperand *operand);
Numbers ptx_numbers(Registers *r, size_t index);
void ptx_assign(Registers *r, const PtxOperand *operand, Datum value);

// Gives the first operand a stand-in, and notes that the others are used.
void ptx_assign_stand_in(Registers *r, unsigned doubt);

// Returns false if the instruction does more than compute.
bool ptx_compute(Registers *r);
