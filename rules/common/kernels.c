#include "rules/common/kernels.h"

enum {
    DATA_SIZED = 1024,
};

const Loop *data_loop(const Check *check, const KernelRun *run)
{
    vec_each (step, &run->steps) {
        const Sym *trips = sym_constant(check->symbols, 1);
        for (const Loop *loop = step->kind <= STEP_STORE ? step->loop : NULL; loop; loop = loop->outer) {
            if (!loop->trips || !loop_affects(loop, step->address))
                continue;
            trips = sym_multiply(check->symbols, trips, loop->trips);
            if (trips->range.high >= DATA_SIZED)
                return loop;
        }
    }
    return NULL;
}

bool has_one_thread(const KernelRun *run)
{
    for (int axis = 0; axis < 3; axis++)
        if (!sym_is(run->grid[axis], 1) || !sym_is(run->block[axis], 1))
            return false;
    return true;
}
