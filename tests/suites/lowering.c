// The IR of awkward C++, as `cudalint dump-ir` prints it.
#include "harness/samples.h"

typedef struct {
    const char *source;
    const char *expected; // a run of nodes in the order printed, without their types
} Example;

static const Example EXAMPLES[] = {
    {"__global__ void k(int *p) { *p = threadIdx.y + gridDim.z; }",
     "BINARY +, GEOMETRY threadIdx 1, GEOMETRY gridDim 2"},
    {"#define AT(v) v.z\n__global__ void k(int *p) { *p = AT(blockIdx); }", "GEOMETRY blockIdx 2"},
    {"__global__ void k(int); void f(cudaStream_t s) { k<<<dim3(2, 3), 4, 5, s>>>(6); }",
     "INTEGER 2, INTEGER 3, INTEGER 1, CONSTRUCT dim3::dim3, INTEGER 4, INTEGER 1, INTEGER 1, INTEGER 5, "
     "VARIABLE s, INTEGER 6"},
    {"template <class T> int f(T t) { return t.field; }", "RETURN, MEMBER field, ADDRESS, VARIABLE t"},
    {"struct P { int a, b; }; int f(P p) { auto [x, y] = p; return y; }",
     "DECLARE y, ADDRESS, MEMBER b, ADDRESS, VARIABLE whole, RETURN, DEREFERENCE, VARIABLE y"},
    {"void f(int n) { auto g = [k = n + 1] { return k; }; }",
     "DECLARE k, BINARY +, VARIABLE n, INTEGER 1, LAMBDA"},
    {"void g(int, int); template <class... A> void f(A... a) { g(a...); } void h() { f(1, 2); }",
     "CALL g, VARIABLE a, VARIABLE a"},
    {"template <int N> int f() { if constexpr (N) return 7; else return 8; } int g() { return f<0>(); }",
     "IF, CAST, INTEGER 0, BLOCK, RETURN, INTEGER 8"},
    {"template <class T> __global__ void k(T *p) { *p = sizeof(T); } template __global__ void k(double *);",
     "SIZEOF 8"},
    {"struct U { union { int i; float f; }; }; int f(U *u) { return u->i; }", "RETURN, MEMBER i"},
    {"struct V { int operator[](int); }; void f(V v) { int x = v[3]; }",
     "DECLARE x, CALL V::operator[], ADDRESS, VARIABLE v, INTEGER 3"},
    {"struct S { int *begin(), *end(); }; void f(S s) { for (int &x : s) x = 0; }",
     "BINARY <, VARIABLE index, BINARY -, VARIABLE end"},
    {"struct I { int operator*(); void operator++(); bool operator!=(I); }; struct R { I begin(), end(); };"
     "void f(R r) { for (int x : r); }",
     "LOOP, CALL I::operator!="},
    {"class V; struct H { V *v; }; class V { public: V(); int n = 5; }; struct W { V v; }; void f() { W w; }",
     "FIELD v, CONSTRUCT V::V"},
    {"void (*pick())(int); void f() { pick()(4); }", "CALL_INDIRECT, CALL pick, INTEGER 4"},
    {"void g(int = 9); void f() { g(); }", "CALL g, INTEGER 9"},
    {"void f(int i) { for (; i < 3;) i++; }", "LOOP, BINARY <, VARIABLE i, INTEGER 3, NONE, ASSIGN +"},
    {"int f(int a) { return a ?: 2; }", "CONDITIONAL, VARIABLE a, VARIABLE a, INTEGER 2"},
    {"void g(); void f() { g(); 1 +* ; g(); }", "CALL g, LOST, CALL g"},
    {"struct S {}; void f(int x, S s) { x = s; }", "function f, BLOCK, LOST"},
    {"__global__ void k(int *p) {\n#if __CUDA_ARCH__ >= 9000\n*p = 1;\n#endif\n}", "kernel k, BLOCK, LOST"},
    {"void g(); void f() {\n#if 0\ng(); g();\n#endif\n} int broken = ;", "function f, BLOCK, end"},
};

static const char *lowered(Workspace *w, const char *source)
{
    workspace_open_with(w, source);
    Strings lines = text_split(&w->arena, workspace_run(w, "cudalint dump-ir a.cu").out, '\n');
    Buffer nodes = {0};
    vec_each (line, &lines) {
        const char *node = *line + strspn(*line, " ");
        const char *type = strstr(node, " : ");
        buffer_format(&w->arena, &nodes, "%.*s, ", (int)(type ? (size_t)(type - node) : strlen(node)), node);
    }
    buffer_format(&w->arena, &nodes, "end");
    return nodes.items;
}

START_TEST(source_is_lowered_to)
{
    Workspace w;
    const char *nodes = lowered(&w, EXAMPLES[_i].source);
    assert_contains(nodes, EXAMPLES[_i].expected);
    workspace_close(&w);
}
END_TEST

Suite *lowering_suite(void)
{
    Suite *suite = suite_create("lowering");
    TCase *tests = tcase_create("all");
    tcase_add_loop_test(tests, source_is_lowered_to, 0, COUNT_OF(EXAMPLES));
    suite_add_tcase(suite, tests);
    return suite;
}
