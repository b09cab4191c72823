// Symbolic values. The seeded tests check every simplification against plain arithmetic.
#include "analysis/symbolic/sym.h"
#include "harness/workspace.h"
#include "ir/unit.h"

enum {
    VARIABLES = 3,
    LARGEST = 300,
};

typedef struct {
    Symbols *symbols;
    unsigned seed;
    const Atom *atoms[VARIABLES];
    int64_t values[VARIABLES];
} Sampler;

typedef struct {
    const Sym *sym;
    int64_t value;
} Sample;

static const Sym *named(Symbols *s, const char *name)
{
    return sym_fresh_atom(s, (Atom){.name = name})->sym;
}

START_TEST(equal_sizes_are_one_value)
{
    Arena arena = {0};
    Symbols *s = &(Symbols){.arena = &arena};
    const Sym *w = named(s, "w");
    const Sym *h = named(s, "h");
    const Sym *row = sym_scale(s, w, 4);
    ck_assert_ptr_eq(row, sym_operate(s, OP_SHIFT_LEFT, w, sym_constant(s, 2)));
    ck_assert_ptr_eq(sym_multiply(s, row, h), sym_scale(s, sym_multiply(s, h, w), 4));
    ck_assert_ptr_eq(sym_divide(s, sym_multiply(s, row, sym_offset(s, h, 1)), sym_offset(s, h, 1)), row);
    ck_assert_ptr_eq(sym_pitch(s, row), sym_pitch(s, sym_add(s, sym_scale(s, w, 3), w)));
    ck_assert_ptr_ne(sym_pitch(s, row), sym_pitch(s, w));
    ck_assert_ptr_null(sym_divide_exactly(s, sym_pitch(s, row), sym_constant(s, 12)));
    ck_assert_str_eq(sym_text(s, sym_offset(s, sym_multiply(s, row, h), -1)), "4 * w * h - 1");
    ck_assert_ptr_null(sym_text(s, sym_opaque(s)));
    arena_free(&arena);
}
END_TEST

START_TEST(conditions_imply_weaker_ones_only)
{
    Arena arena = {0};
    Symbols *s = &(Symbols){.arena = &arena};
    const Sym *n = named(s, "n");
    const Sym *is_one = sym_equal(s, n, sym_constant(s, 1));
    const Sym *above_five = sym_less(s, sym_constant(s, 5), n);
    ck_assert(sym_implies(s, is_one, sym_not(s, sym_equal(s, n, sym_constant(s, 2)))));
    ck_assert(sym_implies(s, above_five, sym_not(s, is_one)));
    ck_assert(sym_implies(s, above_five, sym_less(s, sym_constant(s, 4), n)));
    ck_assert(!sym_implies(s, above_five, sym_less(s, sym_constant(s, 6), n)));
    ck_assert(!sym_implies(s, sym_or(s, is_one, above_five), above_five));
    ck_assert_ptr_eq(sym_not(s, sym_not(s, sym_and(s, is_one, above_five))), sym_and(s, is_one, above_five));
    arena_free(&arena);
}
END_TEST

START_TEST(overflow_leaves_an_unknown)
{
    Arena arena = {0};
    Symbols *s = &(Symbols){.arena = &arena};
    const Sym *huge = sym_constant(s, INT64_MAX);
    ck_assert(!sym_is_constant(sym_add(s, huge, huge)));
    ck_assert(!sym_is_constant(sym_multiply(s, huge, huge)));
    ck_assert(!sym_is_constant(sym_divide(s, huge, sym_constant(s, 0))));
    ck_assert(!sym_is_constant(sym_divide(s, sym_constant(s, INT64_MIN), sym_constant(s, -1))));
    arena_free(&arena);
}
END_TEST

static int64_t compute(Operator op, int64_t a, int64_t b)
{
    const int64_t results[] = {
        [OP_ADD] = a + b,
        [OP_MULTIPLY] = a * b,
        [OP_DIVIDE] = b ? a / b : 0,
        [OP_REMAINDER] = b ? a % b : 0,
        [OP_BIT_AND] = a & b,
        [OP_BIT_OR] = a | b,
        [OP_BIT_XOR] = a ^ b,
        [OP_LESS] = a < b,
        [OP_LESS_EQUAL] = a <= b,
        [OP_EQUAL] = a == b,
        [OP_NOT_EQUAL] = a != b,
        [OP_AND] = a && b,
        [OP_OR] = a || b,
    };
    return results[op];
}

static Sample sample(Sampler *sampler, int depth)
{
    static const Operator operators[] = {OP_ADD,     OP_ADD,       OP_MULTIPLY, OP_DIVIDE, OP_REMAINDER,
                                         OP_BIT_AND, OP_BIT_OR,    OP_BIT_XOR,  OP_LESS,   OP_LESS_EQUAL,
                                         OP_EQUAL,   OP_NOT_EQUAL, OP_AND,      OP_OR};
    static const int64_t constants[] = {0, 1, 2, 3, 4, 31, 32, 256};
    size_t choice = (size_t)rand_r(&sampler->seed);
    if (!depth && choice % 2)
        return (Sample){sampler->atoms[choice / 2 % VARIABLES]->sym, sampler->values[choice / 2 % VARIABLES]};
    int64_t constant = constants[choice / 2 % COUNT_OF(constants)];
    if (!depth)
        return (Sample){sym_constant(sampler->symbols, constant), constant};
    Operator op = operators[choice % COUNT_OF(operators)];
    Sample a = sample(sampler, depth - 1);
    Sample b = sample(sampler, rand_r(&sampler->seed) % depth);
    if (!b.value && (op == OP_DIVIDE || op == OP_REMAINDER))
        return a;
    return (Sample){sym_operate(sampler->symbols, op, a.sym, b.sym), compute(op, a.value, b.value)};
}

START_TEST(simplifying_keeps_the_value_and_its_range)
{
    Arena arena = {0};
    Sampler sampler = {&(Symbols){.arena = &arena}, (unsigned)_i};
    for (size_t i = 0; i < VARIABLES; i++) {
        sampler.atoms[i] = sym_fresh_atom(sampler.symbols, (Atom){.range = {0, i ? LARGEST : 31}});
        sampler.values[i] = rand_r(&sampler.seed) % (sampler.atoms[i]->range.high + 1);
    }
    for (int round = 0; round < 500; round++) {
        Sample result = sample(&sampler, 3);
        ck_assert(result.sym->range.low <= result.value && result.value <= result.sym->range.high);
        for (size_t i = 0; i < VARIABLES; i++)
            result.sym = sym_substitute(sampler.symbols, result.sym, sampler.atoms[i],
                                        sym_constant(sampler.symbols, sampler.values[i]));
        ck_assert_msg(sym_is(result.sym, result.value), "seed %d, round %d", _i, round);
    }
    arena_free(&arena);
}
END_TEST

Suite *symbolic_suite(void)
{
    Suite *suite = suite_create("symbolic");
    TCase *tests = tcase_create("symbolic");
    tcase_add_test(tests, equal_sizes_are_one_value);
    tcase_add_test(tests, conditions_imply_weaker_ones_only);
    tcase_add_test(tests, overflow_leaves_an_unknown);
    tcase_add_loop_test(tests, simplifying_keeps_the_value_and_its_range, 0, 20);
    suite_add_tcase(suite, tests);
    return suite;
}
