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
    {"void g(int); template <void (*F)(int)> void f() { F(3); } void h() { f<g>(); }", "CALL g, INTEGER 3"},
    {"template <class T> int f() { return T::size; }", "RETURN, UNKNOWN T::size"},
    {"void g(), h(); void f() { try { g(); } catch (int) { h(); } }", "TRY, BLOCK, CALL g, BLOCK, CALL h"},
};

// These are compared with the print as it is.
static const Example DETAILS[] = {
    {"bool f(int t) { return t < 255u; }", "VARIABLE t : int as unsigned int\n"},
    {"float f(float x) { return x * 0.5; }",
     "BINARY * : double as float\n        VARIABLE x : float as double\n        REAL 0.5 : double\n"},
    {"int f(float x) { return reinterpret_cast<int &>(x); }", "CAST : int &\n"},
    {"int f(float x) { return (int)x; }", "CAST : int\n        CAST : int\n"},
    {"struct M { void *operator new(size_t); }; struct D : M {}; D *f() { return new D; }",
     "NEW : D * by its own allocator\n"},
    {"int *f() { return new int; }", "NEW : int *\n"},
    {"void g(); void f() {\n#pragma omp parallel\n{ g(); }\n}", "BLOCK in parallel\n      CALL g : void\n"},
    {"float f(float4 v) { return v.z; }", "MEMBER z : float at 8\n"},
    {"struct U { int a; union { int i; struct { short l, h; }; }; }; int f(U u) { return u.h; }",
     "MEMBER h : short as int at 6\n"},
    {"struct B { int a : 3, b : 5; }; int f(B b) { return b.b; }", "MEMBER b : int\n"},
    {"struct P { char c; double d; }; P f() { return {1, 2}; }", "FIELD d : double at 8\n"},
    {"long f() { return sizeof(unsigned short); }", "as long of unsigned short\n"},
    {"struct P { int a, b; }; long f() { return sizeof(P *); }", "of P *\n"},
    {"long f(float *p) { return sizeof *p; }", "of float\n"},
    {"template <class T, int N> struct Tile {}; void f() { Tile<float, 32> t; }",
     "DECLARE t : Tile<float, 32>\n"},
    {"template <int N> __global__ void __launch_bounds__(N * 2, 1) k() {} template __global__ void k<64>();",
     "kernel k<64> threads 128\n"},
    {"__global__ void __launch_bounds__(96) k(); __global__ void k() {}", "kernel k threads 96\n"},
    {"__global__ void __cluster_dims__(2, 4) k() {}", "kernel k cluster 2 4 1\n"},
    {"#define LOAD(space, v, p) asm volatile(\"ld.\" #space \".b32 %0, [%1];\\n\" : \"=r\"(v) : \"l\"(p) : \"memory\")\n"
     "__global__ void k(int *p) { int v; asm(\"exit;\"); LOAD(shared, v, p); }",
     "ASSEMBLY {ld.shared.b32 %0, [%1]; } (=r l) memory\n"},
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

START_TEST(details_are_kept)
{
    Workspace w;
    workspace_open_with(&w, DETAILS[_i].source);
    assert_contains(workspace_run(&w, "cudalint dump-ir a.cu").out, DETAILS[_i].expected);
    workspace_close(&w);
}
END_TEST

Suite *lowering_suite(void)
{
    Suite *suite = suite_create("lowering");
    TCase *tests = tcase_create("all");
    tcase_add_loop_test(tests, source_is_lowered_to, 0, COUNT_OF(EXAMPLES));
    tcase_add_loop_test(tests, details_are_kept, 0, COUNT_OF(DETAILS));
    suite_add_tcase(suite, tests);
    return suite;
}
